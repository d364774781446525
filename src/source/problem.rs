//! A fault in a data file, worded the same in the terminal and in the window.

use std::{fmt, ops::Range, path::Path, sync::Arc};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// A file, and a line of it where there is one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub file: Arc<str>,
    pub line: Option<usize>,
}

impl Place {
    pub fn whole_file(file: &str) -> Self {
        Self { file: file.into(), line: None }
    }

    pub fn problem(&self, cause: impl Into<String>) -> Problem {
        Problem { place: self.clone(), cause: cause.into(), help: None, excerpt: None }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}", self.file),
            None => write!(f, "{}", self.file),
        }
    }
}

/// The faulty line, with the part of it to point at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Excerpt {
    pub line: String,
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub place: Place,
    pub cause: String,
    pub help: Option<String>,
    pub(super) excerpt: Option<Box<Excerpt>>,
}

impl Problem {
    pub fn in_file(file: &str, cause: impl Into<String>) -> Self {
        Place::whole_file(file).problem(cause)
    }

    pub fn unwritten(path: &Path, error: impl fmt::Display) -> Self {
        Self::in_file(&path.display().to_string(), format!("the file cannot be written: {error}"))
    }

    pub fn with_help(self, help: impl Into<Option<String>>) -> Self {
        Self { help: help.into(), ..self }
    }

    /// The one-line message, followed by the faulty line with a mark under the fault.
    pub fn report(&self) -> String {
        let title = self.to_string();
        let (Some(excerpt), Some(line)) = (&self.excerpt, self.place.line) else { return format!("error: {title}") };
        let mark = AnnotationKind::Primary.span(excerpt.span.clone());
        let snippet = Snippet::source(&excerpt.line).line_start(line).annotation(mark);
        Renderer::plain().render(&[Level::ERROR.primary_title(title).element(snippet)])
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.cause)?;
        self.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

impl std::error::Error for Problem {}

/// Everything that one run found wrong.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Problems(Vec<Problem>);

impl Problems {
    /// Adds a problem unless it is there already, as when a faulty scene is used twice.
    pub fn push(&mut self, problem: Problem) {
        const MOST_KEPT: usize = 500;
        if self.0.len() < MOST_KEPT && !self.0.contains(&problem) {
            self.0.push(problem);
        }
    }

    /// Unwraps a result, keeping its problems for later.
    pub fn take<T>(&mut self, result: Result<T, impl Into<Self>>) -> Option<T> {
        result.map_err(|problems| self.extend(problems.into())).ok()
    }

    /// The value if nothing was found wrong, else the problems in the order of their places.
    pub fn or_value<T>(mut self, value: T) -> Result<T, Self> {
        self.0.sort_by(|a, b| a.place.cmp(&b.place));
        if self.0.is_empty() { Ok(value) } else { Err(self) }
    }

    pub fn report(&self) -> String {
        self.iter().map(Problem::report).collect::<Vec<_>>().join("\n")
    }
}

impl std::ops::Deref for Problems {
    type Target = [Problem];

    fn deref(&self) -> &[Problem] {
        &self.0
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl Extend<Problem> for Problems {
    fn extend<I: IntoIterator<Item = Problem>>(&mut self, problems: I) {
        problems.into_iter().for_each(|problem| self.push(problem));
    }
}

impl FromIterator<Problem> for Problems {
    fn from_iter<I: IntoIterator<Item = Problem>>(problems: I) -> Self {
        let mut all = Self::default();
        all.extend(problems);
        all
    }
}

impl IntoIterator for Problems {
    type Item = Problem;
    type IntoIter = std::vec::IntoIter<Problem>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Problems {}

/// Suggests the known word nearest to a misspelt one, if any is near.
pub fn did_you_mean<S: AsRef<str>>(typed: &str, known: impl IntoIterator<Item = S>) -> Option<String> {
    const LONGEST_WORD: usize = 200;
    let typed = typed.get(..typed.len().min(LONGEST_WORD))?.to_lowercase();
    let likeness = |word: &S| strsim::normalized_damerau_levenshtein(&typed, &word.as_ref().to_lowercase());
    let scored = known.into_iter().map(|word| (likeness(&word), word));
    let (score, best) = scored.reduce(|best, next| if next.0 > best.0 { next } else { best })?;
    (score >= 0.55).then(|| format!("did you mean \"{}\"?", best.as_ref()))
}

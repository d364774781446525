//! A fault in a data file, worded the same in the terminal and in the window.

use derive_more::{Deref, Display, Error, IntoIterator};
use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// A file, and a line of it where there is one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display)]
#[display("{file}{}", line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct SourceLocation {
    pub file: Arc<str>,
    pub line: Option<usize>,
}

impl SourceLocation {
    pub fn whole_file(file: &str) -> Self {
        Self { file: file.into(), line: None }
    }

    pub fn problem(&self, cause: impl Into<String>) -> Problem {
        Problem { location: self.clone(), cause: cause.into(), help: None, excerpt: None }
    }
}

/// The faulty line, with the part of it to point at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Excerpt {
    pub line: String,
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Display, Error)]
#[display("{location}: {cause}{}", as_suffix(help.clone()))]
pub struct Problem {
    pub location: SourceLocation,
    pub cause: String,
    pub help: Option<String>,
    pub(super) excerpt: Option<Box<Excerpt>>,
}

impl Problem {
    pub fn in_file(file: &str, cause: impl Into<String>) -> Self {
        SourceLocation::whole_file(file).problem(cause)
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
        let (Some(excerpt), Some(line)) = (&self.excerpt, self.location.line) else { return format!("error: {title}") };
        let mark = AnnotationKind::Primary.span(excerpt.span.clone());
        let snippet = Snippet::source(&excerpt.line).line_start(line).annotation(mark);
        Renderer::plain().render(&[Level::ERROR.primary_title(title).element(snippet)])
    }
}

/// Everything that one run found wrong.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deref, Display, IntoIterator)]
#[display("{}", _0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
pub struct Problems(Vec<Problem>);

impl Problems {
    /// Adds a problem unless it is there already, as when a faulty scene is used twice.
    pub fn push(&mut self, problem: Problem) {
        const MAX_KEPT: usize = 500;
        if self.0.len() < MAX_KEPT && !self.0.contains(&problem) {
            self.0.push(problem);
        }
    }

    /// Unwraps a result, keeping its problems for later.
    pub fn take<T>(&mut self, result: Result<T, impl Into<Self>>) -> Option<T> {
        result.map_err(|problems| self.extend(problems.into())).ok()
    }

    /// The value if nothing was found wrong, else the problems in the order of their places.
    pub fn or_value<T>(mut self, value: T) -> Result<T, Self> {
        self.0.sort_by(|a, b| a.location.cmp(&b.location));
        if self.0.is_empty() { Ok(value) } else { Err(self) }
    }

    pub fn report(&self) -> String {
        self.iter().map(Problem::report).collect::<Vec<_>>().join("\n")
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

impl std::error::Error for Problems {}

/// A piece of help as the end of a message.
pub fn as_suffix(help: Option<String>) -> String {
    help.map(|help| format!("; {help}")).unwrap_or_default()
}

/// Suggests the known word nearest to a misspelt one, if any is near.
pub fn did_you_mean<S: AsRef<str>>(typed: &str, known: impl IntoIterator<Item = S>) -> Option<String> {
    const MAX_WORD_BYTES: usize = 200;
    let typed = typed.get(..typed.len().min(MAX_WORD_BYTES))?.to_lowercase();
    let likeness = |word: &S| strsim::normalized_damerau_levenshtein(&typed, &word.as_ref().to_lowercase());
    let scored = known.into_iter().map(|word| (likeness(&word), word));
    let (score, best) = scored.reduce(|best, next| if next.0 > best.0 { next } else { best })?;
    (score >= 0.55).then(|| format!("did you mean \"{}\"?", best.as_ref()))
}

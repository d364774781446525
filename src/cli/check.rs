//! `check`: validates the data and proves the story.

use std::io::Write;
use std::path::PathBuf;

use super::failure::{Failure, write_file};
use crate::check::{Coverage, Findings, check_translation, messages};
use crate::check::{Proof, Report, chart, prerequisites};
use crate::replay::script;
use crate::source::TextFiles;
use crate::source::{DataSource, Problem, Problems, log};
use crate::story::{Story, StoryId, compile};
use crate::text::{languages, translation_file};
use crate::tuning::Tuning;

#[derive(clap::Args)]
pub struct Arguments {
    /// Print a winning replay script
    #[arg(long)]
    solution: bool,
    /// Draw which puzzle opens which
    #[arg(long, value_name = "FILE.svg")]
    chart: Option<PathBuf>,
    /// Print counts of the content
    #[arg(long)]
    stats: bool,
}

pub fn run(
    arguments: &Arguments,
    data: &DataSource,
    only: Option<&StoryId>,
    language: Option<String>,
) -> Result<(), Failure> {
    let is_of_one = only.is_some() || arguments.solution || arguments.stats || arguments.chart.is_some();
    let chosen = compile(data).into_iter().filter(|it| !is_of_one || it.id == only.cloned().unwrap_or_default());
    let (mut errors, mut warnings, mut proofs) = (Problems::default(), Problems::default(), Vec::new());
    for (report, story) in chosen.map(|compiled| Report::of_compiled(compiled, data)) {
        proofs.extend(story.zip(report.proof).map(|(story, proof)| (story, proof, report.errors.is_empty())));
        errors.extend(report.errors);
        warnings.extend(report.warnings);
    }
    let codes =
        language.map_or(if is_of_one { Vec::new() } else { Vec::from_iter(languages(data)) }, |code| vec![code]);
    let mut found = Findings::default();
    let counts = if errors.is_empty() { check_translations(data, codes, &mut found) } else { Vec::new() };
    errors.extend(found.errors);
    warnings.extend(found.warnings);
    warnings.iter().for_each(|warning| log(format_args!("warning: {warning}")));
    // The script that shows a dead end must have standard output to itself.
    if let Some(stranded) = proofs.iter().position(|(_, proof, _)| proof.dead_end.is_some()) {
        proofs = vec![proofs.swap_remove(stranded)];
    }
    let is_read_by_program = arguments.solution || arguments.stats;
    let mut out: Box<dyn Write> =
        if is_read_by_program { Box::new(std::io::stderr()) } else { Box::new(std::io::stdout()) };
    let counted = counts.iter().try_for_each(|line| writeln!(out, "{line}"));
    let shown = proofs.iter().try_for_each(|(story, proof, is_sound)| show(arguments, data, story, proof, *is_sound));
    // A closed pipe must not hide that the check failed.
    errors.or_value(())?;
    counted?;
    shown
}

/// Returns a line for each of these that the folder has a file for. The built-in ones are not its to mend.
fn check_translations(data: &DataSource, mut codes: Vec<String>, found: &mut Findings) -> Vec<String> {
    codes.retain(|code| data.has_file(&translation_file(code)));
    let all = || Story::load_all(data).and_then(|stories| messages(&stories, data));
    let Some(messages) = (!codes.is_empty()).then(all).and_then(|all| found.errors.take(all)) else {
        return Vec::new();
    };
    let count = |code: String| {
        let Coverage { untranslated, all } = check_translation(&messages, data, &code, found)?;
        Some(format!("{}: {untranslated} of {all} texts are untranslated", translation_file(&code)))
    };
    codes.into_iter().filter_map(count).collect()
}

fn show(arguments: &Arguments, data: &DataSource, story: &Story, proof: &Proof, is_sound: bool) -> Result<(), Failure> {
    if let Some(path) = &arguments.chart {
        let order = prerequisites(story, &Tuning::load(data)?).map_err(|why| Problem::unwritten(path, why))?;
        write_file(path, &chart(story, &order))?;
    }
    let margins = proof.trials.iter().map(|verdict| {
        let margin = verdict.margin.map_or("none".to_owned(), |margin| margin.to_string());
        let (id, name) = (story.trials.name(verdict.trial), &story.trials[verdict.trial].name);
        format!("trial {id}: margin {margin} ({name} {})", verdict.summary)
    });
    let states = if proof.states < 1e15 { proof.states.to_string() } else { format!("{:.1e}", proof.states) };
    let proved = is_sound.then(|| format!("proved: the ending can be reached from each of the {states} states"));
    let summary = story.id.0.iter().map(|name| format!("with --story {name}")).chain(margins).chain(proved);
    let commands = match &proof.dead_end {
        Some(dead_end) => Some(("This leaves the player with no way to the ending.", &dead_end.script)),
        None => proof.solution.as_ref().filter(|_| arguments.solution).map(|it| ("This wins the game.", it)),
    };

    // Standard output stays something that a program can read: the counts, or a script, or else the summary.
    let mut out = std::io::stdout().lock();
    if arguments.stats {
        counts(story).iter().try_for_each(|(name, count)| writeln!(out, "{name}: {count}"))?;
        writeln!(out, "states: {}", proof.states)?;
    }
    match commands {
        Some((heading, commands)) => {
            let mut comments = summary.chain([heading.to_owned()]);
            comments.try_for_each(|line| writeln!(out, "# {}", line.replace(['\n', '\r'], " ")))?;
            write!(out, "{}", script(commands))?;
        }
        None if arguments.stats || arguments.solution => summary.for_each(log),
        None => summary.into_iter().try_for_each(|line| writeln!(out, "{line}"))?,
    }
    Ok(())
}

/// The hero counts as a character. Lines and words are the spoken ones, without the hints and the to-do list.
fn counts(story: &Story) -> [(&'static str, usize); 7] {
    [
        ("rooms", story.rooms.count()),
        ("characters", story.characters.count()),
        ("items", story.items.count()),
        ("puzzles", story.puzzles.count()),
        ("hotspots", story.rooms.values().map(|room| room.things.count()).sum()),
        ("lines", story.lines.count()),
        ("words", story.lines.values().map(|line| line.text.split_whitespace().count()).sum()),
    ]
}

//! `check`: validates the data and proves the story.

use std::{io::Write, path::PathBuf};

use super::{Failure, write_file};
use crate::{
    check::{Proof, Report, Stats, chart},
    replay::script,
    source::{DataSource, log},
    story::Story,
};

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

pub fn run(arguments: &Arguments, data: &DataSource) -> Result<(), Failure> {
    let (report, story) = Report::of_files(data);
    report.warnings.iter().for_each(|warning| log(format_args!("warning: {warning}")));
    let is_sound = report.errors.is_empty();
    let shown = story.zip(report.proof).map_or(Ok(()), |(story, proof)| show(arguments, &story, &proof, is_sound));
    // A closed pipe must not hide that the check failed.
    report.errors.or_value(())?;
    shown
}

fn show(arguments: &Arguments, story: &Story, proof: &Proof, is_sound: bool) -> Result<(), Failure> {
    if let Some(path) = &arguments.chart {
        write_file(path, &chart(story, &proof.prerequisites))?;
    }
    let margins = proof.trials.iter().map(|verdict| {
        let margin = verdict.margin.map_or("none".to_owned(), |margin| margin.to_string());
        format!(
            "trial {}: margin {margin} ({} {})",
            story.trials.name(verdict.trial),
            story.trials[verdict.trial].name,
            verdict.summary
        )
    });
    let proved =
        is_sound.then(|| format!("proved: the ending can be reached from each of the {} states", proof.states));
    let summary = margins.chain(proved);
    let commands = match &proof.stranding {
        Some(stranding) => Some(("This leaves the player with no way to the ending.", &stranding.script)),
        None => {
            proof.solution.as_ref().filter(|_| arguments.solution).map(|solution| ("This wins the game.", solution))
        }
    };

    // Standard output stays something that a program can read: the counts, or a script, or else the summary.
    let mut out = std::io::stdout().lock();
    if arguments.stats {
        write!(out, "{}", Stats::new(story, proof.states))?;
    }
    match commands {
        Some((heading, commands)) => {
            summary
                .chain([heading.to_owned()])
                .try_for_each(|line| writeln!(out, "# {}", line.replace(['\n', '\r'], " ")))?;
            write!(out, "{}", script(commands))?;
        }
        None if arguments.stats || arguments.solution => summary.for_each(log),
        None => summary.into_iter().try_for_each(|line| writeln!(out, "{line}"))?,
    }
    Ok(())
}

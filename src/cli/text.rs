//! `text`: writes the template for a translation.

use std::path::PathBuf;

use super::failure::{Failure, write_file};
use crate::check::messages;
use crate::source::DataSource;
use crate::story::Story;
use crate::text::template;

#[derive(clap::Args)]
pub struct Arguments {
    /// The gettext template to write
    #[arg(long, value_name = "FILE.pot")]
    out: PathBuf,
}

pub fn run(Arguments { out }: &Arguments, data: &DataSource) -> Result<(), Failure> {
    if out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("po")) && out.exists() {
        return Err(Failure::Usage(
            "--out names a translation, which would be lost; write a .pot, and merge it in".into(),
        ));
    }
    let stories = Story::load_all(data)?;
    Ok(write_file(out, &template(&stories[0].title, &messages(&stories, data)?))?)
}

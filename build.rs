//! Picks the game's two typefaces out of the font crate, so that only they are embedded.

use std::{env, error::Error, fs, path::PathBuf};

const FACES: [(&str, &str); 2] = [("LibertinusSerif-Bold", "bold.otf"), ("LibertinusSerif-BoldItalic", "italic.otf")];

fn main() -> Result<(), Box<dyn Error>> {
    // `include_dir!` cannot tell Cargo which files it has read.
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=levels");

    let out = PathBuf::from(env::var("OUT_DIR")?);
    for (face, file) in FACES {
        let font = typst_assets::fonts().find(|font| postscript_name(font) == Some(face.as_bytes()));
        fs::write(out.join(file), font.ok_or(format!("the font crate has no {face}"))?)?;
    }
    Ok(())
}

/// The first entry of the name index that opens an OpenType font's `CFF ` table.
fn postscript_name(font: &[u8]) -> Option<&[u8]> {
    let record = font.get(12..)?.chunks_exact(16).take(32).find(|record| record.starts_with(b"CFF "))?;
    let table = font.get(u32::from_be_bytes(record[8..12].try_into().ok()?) as usize..)?;
    let [0, 1, 1, 1, end, name @ ..] = table.get(usize::from(*table.get(2)?)..)? else { return None };
    name.get(..usize::from(*end).checked_sub(1)?)
}

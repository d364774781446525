//! Picks the game's two typefaces out of the font crate, so that only they are embedded, and sets what a release needs of the linker.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider};

const FACES: [(&str, &str); 2] = [("LibertinusSerif-Bold", "bold.otf"), ("LibertinusSerif-BoldItalic", "italic.otf")];

fn main() -> Result<(), Box<dyn Error>> {
    // `include_dir!` cannot tell Cargo which files it has read.
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=levels");
    println!("cargo::rerun-if-changed=template");
    // Without the outside meshes, their test is reported as ignored instead of passing on nothing.
    println!("cargo::rustc-check-cfg=cfg(outside_meshes)");
    if Path::new("../shared/nav").is_dir() {
        println!("cargo::rustc-cfg=outside_meshes");
        println!("cargo::rerun-if-changed=../shared/nav");
    }

    if env::var("CARGO_CFG_TARGET_OS")? == "windows" {
        winresource::WindowsResource::new()
            .set_icon("packaging/icon.ico")
            .set("FileDescription", "Second Wind")
            .compile()?;
    }
    // Only the `dist` profile is built for size, and only on this target is rustup's linker LLD, which can fold code.
    if env::var("OPT_LEVEL")? == "s" && env::var("TARGET")? == "x86_64-unknown-linux-gnu" {
        println!("cargo::rustc-link-arg-bins=-Wl,--icf=all,-O2");
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    for (face, file) in FACES {
        let font = typst_assets::fonts().find(|font| postscript_name(font).is_some_and(|name| name == face));
        fs::write(out.join(file), font.ok_or(format!("the font crate has no {face}"))?)?;
    }
    Ok(())
}

fn postscript_name(font: &[u8]) -> Option<String> {
    Some(FontRef::new(font).ok()?.localized_strings(StringId::POSTSCRIPT_NAME).english_or_first()?.to_string())
}

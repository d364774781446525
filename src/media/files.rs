//! The files of one picture: an SVG, PNG or JPEG, the painted layers in the folder of its name, and the bitmaps that it links to.

use super::lettering::{Lettering, lettering};
use std::collections::BTreeMap;
use std::sync::Arc;

use percent_encoding::percent_decode_str;

use super::bitmap::BitmapFile;
use super::omissions::omissions;
use super::parts::layer_names;
use super::svg::{image_href, read_xml};
use crate::source::{DataSource, Problem, Problems, SourceFile, TextFiles, id_from, picture_stem};

pub const MAX_PICTURE_BYTES: usize = 32 << 20;

#[derive(Debug)]
pub(super) enum Base {
    Svg(SourceFile),
    Painted(BitmapFile),
}

/// It is kept as it was saved, since shapes and pixels take many times the memory.
#[derive(Debug)]
pub struct PictureFiles {
    pub(super) base: Base,
    /// Each with its name as an id, in the order of the alphabet.
    pub(super) layers: Vec<(String, BitmapFile)>,
    /// By their `href`.
    pub(super) links: BTreeMap<String, Result<BitmapFile, Problem>>,
    omissions: Problems,
}

impl PictureFiles {
    /// `name` ends in `.svg`, whichever kind of file is there.
    pub fn read(data: &DataSource, name: &str) -> Result<Self, Problem> {
        let file = data.picture_file(name);
        Self::from_bytes(data, &file, data.read_bytes(&file, MAX_PICTURE_BYTES)?.into_owned())
    }

    /// From the bytes of the file that has this very name.
    pub fn from_bytes(data: &DataSource, name: &str, bytes: Vec<u8>) -> Result<Self, Problem> {
        let bitmap =
            |name: &str| BitmapFile::new(name, Arc::new(data.read_bytes(name, MAX_PICTURE_BYTES)?.into_owned()));
        let (mut links, mut lost) = (BTreeMap::new(), Problems::default());
        let base = if name.to_lowercase().ends_with(".svg") {
            let file = SourceFile::decode_up_to(name, &bytes, MAX_PICTURE_BYTES)?;
            let document = read_xml(&file)?;
            for href in
                document.descendants().filter_map(image_href).filter(|href| !href.trim_start().starts_with("data:"))
            {
                links.insert(href.to_owned(), linked_name(name, href).and_then(|name| bitmap(&name)));
            }
            lost.extend(omissions(&file, &document, &links));
            Base::Svg(file)
        } else {
            Base::Painted(BitmapFile::new(name, Arc::new(bytes))?)
        };
        lost.extend(data.picture_files(name).iter().skip(1).map(|unused| {
            Problem::in_file(unused, format!("this is not drawn, since {name} is there"))
                .with_help("remove one of the two".to_owned())
        }));
        let folder = picture_stem(name).map_or(name, |(stem, _)| stem);
        let layer = |file: &String| Some((id_from(picture_stem(file)?.0), format!("{folder}/{file}")));
        // A bitmap that the drawing links to is drawn where the link puts it.
        let is_linked = |name: &str| links.values().flatten().any(|link| link.name == name);
        let names = Vec::from_iter(data.list(folder).iter().filter_map(layer).filter(|(_, name)| !is_linked(name)));
        let layers = names.into_iter().map(|(id, name)| Ok((id, bitmap(&name)?))).collect::<Result<_, Problem>>()?;
        Ok(Self { base, layers, links, omissions: lost })
    }

    pub fn name(&self) -> &str {
        match &self.base {
            Base::Svg(file) => file.name(),
            Base::Painted(file) => &file.name,
        }
    }

    /// What cannot be drawn as its artist saw it.
    pub fn omissions(&self) -> &Problems {
        &self.omissions
    }

    /// Whether it links to this file, there or not.
    pub fn links_to(&self, name: &str) -> bool {
        self.links.keys().any(|href| linked_name(self.name(), href).is_ok_and(|linked| linked == name))
    }

    pub fn lettering(&self) -> Result<Vec<Lettering>, Problem> {
        self.svg().map_or(Ok(Vec::new()), lettering)
    }

    /// The layers that could be made parts.
    pub fn layer_names(&self) -> Vec<String> {
        let drawn = self.svg().and_then(|file| read_xml(file).ok()).map(|document| layer_names(&document));
        drawn.into_iter().flatten().chain(self.layers.iter().map(|(id, _)| id.clone())).collect()
    }

    pub(super) fn svg(&self) -> Option<&SourceFile> {
        if let Base::Svg(file) = &self.base { Some(file) } else { None }
    }
}

/// The name within the data folder of what a drawing links to.
fn linked_name(drawing: &str, href: &str) -> Result<String, Problem> {
    let path = percent_decode_str(href).decode_utf8_lossy();
    let outside = || Problem::in_file(&format!("{path:.100}"), "it lies outside the data folder");
    let mut parts = Vec::from_iter(drawing.split('/'));
    parts.pop();
    for (position, part) in path.split(['/', '\\']).enumerate() {
        match part {
            _ if part.contains(':') || (position, part) == (0, "") => return Err(outside()),
            ".." => _ = parts.pop().ok_or_else(outside)?,
            "." | "" => {}
            part => parts.push(part),
        }
    }
    Ok(parts.join("/"))
}

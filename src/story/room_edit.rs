//! Changes to a room that reach across its files, such as a hotspot and its thing. Each must leave the story whole.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::DVec2;
use serde::de::IgnoredAny;

use super::compile::{compile, is_id};
use super::geometry_edit::{Geometry, GeometryEdit, LOST, Shape, polygon};
use super::ids::RoomId;
use super::model::Story;
use super::room::{ROOM_HEIGHT, WIDTHS};
use crate::media::font::capitalised;
use crate::source::Step::{Field, Index, Key};
use crate::source::ron::{self, Named, quoted};
use crate::source::{
    DataSource, FileChange, Problem, Problems, SourceFile, Spanned, Splice, TextFiles, WithChanges, id_from,
};

#[derive(Clone, Debug, PartialEq)]
pub enum RoomEdit {
    /// A hotspot's thing and an area's condition come and go with them.
    Geometry(Vec<GeometryEdit>),
    /// To a name as it was typed. Every file that gives the old id follows.
    Rename(Shape, String),
    /// Makes a hotspot an exit, or none.
    Lead { hotspot: String, to: Option<Arrival> },
    /// Makes a layer hide people whose feet are above `y`, or nobody.
    Baseline { part: String, y: Option<f64> },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Arrival {
    pub room: String,
    pub spot: String,
}

/// The files as they are, and as the edit leaves them.
struct Draft<'a> {
    data: &'a DataSource,
    changes: Vec<FileChange>,
}

impl Draft<'_> {
    /// Of a room's files, only the scenery can be absent.
    fn edit(&mut self, name: &str, change: impl FnOnce(&SourceFile) -> Option<SourceFile>) -> Result<(), Problem> {
        let FileChange { before, after, .. } = match self.changes.extract_if(.., |change| change.name == name).next() {
            Some(earlier) => earlier,
            None => {
                let file = self.data.has_file(name).then(|| self.data.read_text(name)).transpose()?;
                FileChange { name: name.to_owned(), before: file.clone(), after: file }
            }
        };
        let present = after.unwrap_or_else(|| SourceFile::new(name, "(\n    parts: [\n    ],\n)\n"));
        ron::read::<IgnoredAny>(&present)?;
        self.changes.push(FileChange::new(before, change(&present).ok_or_else(|| Problem::in_file(name, LOST))?));
        Ok(())
    }
}

impl RoomEdit {
    /// What it does to the files, unless that would give the story a fault that it does not have now.
    pub fn changes(&self, data: &DataSource, story: &Story, room: RoomId) -> Result<Vec<FileChange>, Problem> {
        let (mut draft, files) = (Draft { data, changes: Vec::new() }, &story.rooms[room]);
        let room_file = &*files.location.file;
        match self {
            Self::Geometry(edits) => edit_geometry(&mut draft, story, room, edits)?,
            Self::Rename(shape, name) => rename(&mut draft, story, room, shape, name)?,
            Self::Lead { hotspot, to } => draft.edit(room_file, |file| {
                let path = [Field("things"), Key(hotspot), Field("exit")];
                let exit = to.as_ref().map(|to| format!("(to: {}, at: {})", quoted(&to.room), quoted(&to.spot)));
                exit.map_or_else(|| file.without_value(&path), |exit| file.with_value(&path, &exit))
            })?,
            Self::Baseline { part, y } => draft.edit(&files.scenery_file, |file| set_baseline(file, part, *y))?,
        }
        draft.changes.retain(|change| !change.changes_nothing());
        let faults =
            |files: &dyn TextFiles| Problems::from_iter(compile(files).into_iter().flat_map(|story| story.problems));
        let (after, mut before) = (faults(&WithChanges(data, &draft.changes)), None);
        let mut is_old =
            |fault: &Problem| before.get_or_insert_with(|| faults(data)).iter().any(|old| old.cause == fault.cause);
        match after.into_iter().find(|fault| !is_old(fault)) {
            Some(fault) => Err(fault.location.problem(format!("not changed, since this would break: {}", fault.cause))),
            None => Ok(draft.changes),
        }
    }
}

fn edit_geometry(draft: &mut Draft, story: &Story, room: RoomId, edits: &[GeometryEdit]) -> Result<(), Problem> {
    let (files, room_id) = (&story.rooms[room], story.rooms.name(room));
    let old = Geometry::parse(draft.data.read_text(&files.geometry_file)?)?;
    let new = old.edited(edits)?;
    draft.changes.push(FileChange::new(Some(old.source.clone()), new.source.clone()));
    let thing = |id: &str| {
        format!("(name: {}, look: \"There is nothing to say about it yet.\")", quoted(&id.replace('-', " ")))
    };
    let things = differences(&old.file.hotspots, &new.file.hotspots)
        .map(|(id, is_new)| ("things", id, is_new.then(|| thing(id))));
    // It is open until the designer writes when it should be.
    let areas = differences(&old.file.areas, &new.file.areas)
        .map(|(id, is_new)| ("areas", id, is_new.then(|| format!("\"in {room_id}\""))));
    for (map, id, value) in things.chain(areas) {
        if !files.geometry_file.starts_with(&format!("{}/{room_id}/", story.id.folder())) {
            let help = format!("copy it into {}/{room_id} to give this story its own", story.id.folder());
            return Err(Problem::in_file(&files.geometry_file, "this file is the first story's").with_help(help));
        }
        let path = [Field(map), Key(id)];
        draft.edit(&files.location.file, |file| {
            value.map_or_else(|| file.without_value(&path), |value| file.with_value(&path, &value))
        })?;
    }
    Ok(())
}

/// The ids that only one of the two has, and whether that is the new one.
fn differences<'a, T>(old: &'a Named<T>, new: &'a Named<T>) -> impl Iterator<Item = (&'a str, bool)> {
    let only_in = |own: &'a Named<T>, other: &'a Named<T>, is_new| {
        own.ids().filter(|id| other.get(id).is_none()).map(move |id| (id, is_new))
    };
    only_in(old, new, false).chain(only_in(new, old, true))
}

fn rename(draft: &mut Draft, story: &Story, room: RoomId, shape: &Shape, name: &str) -> Result<(), Problem> {
    let (files, new) = (&story.rooms[room], id_from(name));
    let Some((map, old)) = shape.entry() else { return Ok(()) };
    if !is_id(&new) {
        return Err(Problem::in_file(
            &files.geometry_file,
            format!("\"{name:.40}\" makes no id; use letters or digits"),
        ));
    }
    if matches!(shape, Shape::Hotspot(_) | Shape::Spot(_)) {
        for (file, spans) in mentions(draft.data, &files.geometry_file) {
            let is_old = |file: &SourceFile, &(start, end): &(usize, usize)| file.text().get(start..end) == Some(old);
            draft.edit(&file, |file| {
                Some(
                    file.spliced(
                        spans
                            .iter()
                            .filter(|span| is_old(file, span))
                            .map(|&(start, end)| Splice::new(start..end, &new))
                            .collect(),
                    ),
                )
            })?;
        }
    }
    draft.edit(&files.geometry_file, |file| file.with_key(&[Field(map), Key(old)], &new))?;
    match shape {
        Shape::Floor { .. } => {
            draft.edit(&files.location.file, |file| file.with_key(&[Field("areas"), Key(old)], &new))
        }
        // The name that the player sees follows too, unless it was written by hand.
        Shape::Hotspot(_) => draft.edit(&files.location.file, |file| {
            let path = [Field("things"), Key(&new), Field("name")];
            let follows = id_from(&file.text()[Spanned::of(file.text()).at(&path)?.span.clone()]) == old;
            if follows { file.with_value(&path, &quoted(name)) } else { Some(file.clone()) }
        }),
        _ => Ok(()),
    }
}

/// Where each file, of any story, names a hotspot or a spot of this geometry.
fn mentions(data: &DataSource, geometry_file: &str) -> BTreeMap<Arc<str>, BTreeSet<(usize, usize)>> {
    let mut found = BTreeMap::<_, BTreeSet<_>>::new();
    for story in compile(data).into_iter().filter_map(|compiled| compiled.story) {
        for mention in story.references.mentions.iter().filter(|it| story.rooms[it.room].geometry_file == geometry_file)
        {
            found.entry(mention.file.clone()).or_default().insert((mention.span.start, mention.span.end));
        }
    }
    found
}

fn set_baseline(file: &SourceFile, part: &str, y: Option<f64>) -> Option<SourceFile> {
    let (root, id, depth) =
        (Spanned::of(file.text()), quoted(part), y.map_or("Back".to_owned(), |y| format!("Floor({y})")));
    let parts = root.get("parts").map_or(&[][..], |parts| &parts.items);
    match parts.iter().position(|it| it.get("id").is_some_and(|own| file.text()[own.span.clone()] == id)) {
        Some(index) => file.with_value(&[Field("parts"), Index(index), Field("depth")], &depth),
        None => file.with_value(&[Field("parts"), Index(parts.len())], &format!("(id: {id}, depth: {depth})")),
    }
}

/// The files of a room for a picture of this size, with a plain floor to reshape.
pub fn new_room(story: &Story, picture: &str, id: &str, size: DVec2) -> Result<Vec<FileChange>, Problem> {
    let width = (size.x * ROOM_HEIGHT / size.y).round();
    if !is_id(id) {
        let help = format!("name it with lower-case letters, digits and hyphens, such as {}", id_from(id));
        return Err(Problem::in_file(picture, "a room takes its picture's name as its id").with_help(help));
    } else if !WIDTHS.contains(&width) {
        let height = size.x * ROOM_HEIGHT / width.clamp(*WIDTHS.start(), *WIDTHS.end());
        let cause = format!("a room is from {} to {} wide for {ROOM_HEIGHT} high", WIDTHS.start(), WIDTHS.end());
        return Err(Problem::in_file(picture, cause)
            .with_help(format!("crop or extend this picture to {:.0} by {height:.0}", size.x)));
    }
    let floor = polygon(&[(60.0, 420.0), (width - 60.0, 420.0), (width - 60.0, 525.0), (60.0, 525.0)].map(DVec2::from));
    let geometry = format!(
        "(\n    width: {width},\n    scale: [(420, 0.85), (525, 1)],\n    walk: [\n        {floor},\n    ],\n    \
         spots: {{\n        \"middle\": (at: ({}, 480), face: Down),\n    }},\n)\n",
        (width / 2.0).round()
    );
    let name = capitalised(&id.replace('-', " "));
    let room = format!("(\n    name: \"{name}\",\n    things: {{\n    }},\n    rules: [\n    ],\n)\n");
    // A folder is a room once it has its room.ron, so that comes last.
    let file =
        |(name, text)| FileChange::new(None, SourceFile::new(&format!("{}/{id}/{name}", story.id.folder()), text));
    Ok([("geometry.ron", geometry), ("room.ron", room)].map(file).into())
}

//! Whether the pictures, sounds and letters that the story names are there, and can be shown as they were made.

use std::collections::BTreeSet;

use crate::media::{Drawing, MAX_SOUND_BYTES, PictureFiles, Sound, font};
use crate::motion::Direction;
use crate::source::{DataSource, Problem, Problems, SourceLocation, TextFiles, did_you_mean, interface_files};
use crate::story::{ROOM_HEIGHT, SpriteSheet, Story, VIEW_WIDTH};

#[derive(Debug, Default)]
pub struct Findings {
    pub errors: Problems,
    pub warnings: Problems,
}

/// What a picture must have to stand for a room or a close-up.
struct Scene<'a> {
    width: f64,
    parts: Vec<(&'a String, &'a SourceLocation)>,
    /// A close-up's are only ever left out.
    draws_parts_apart: bool,
}

pub fn check_assets(story: &Story, data: &DataSource) -> Findings {
    let mut found = Findings::default();
    let is_there = |name: &String| data.has_file(name) || !data.picture_files(name).is_empty();
    let mut names = BTreeSet::from_iter(interface_files().filter(is_there));
    for (name, location) in story.references.files.iter().map(|(path, location)| (format!("assets/{path}"), location)) {
        if names.contains(&name) || is_there(&name) {
            names.insert(name);
        } else {
            found.errors.push(location.problem(format!("{name} is missing")).with_help(similar_file(data, &name)));
        }
    }
    for name in names {
        let checked = if name.ends_with(".ogg") {
            data.read_bytes(&name, MAX_SOUND_BYTES)
                .and_then(|bytes| Sound::read(&name, &bytes))
                .map(|sound| found.warnings.extend(sound.warning))
        } else {
            check_picture(story, data, &name, &mut found)
        };
        found.errors.take(checked);
    }
    found.errors.extend(missing_clips(story));
    let missing_letter = font::missing_letter();
    found.errors.extend(
        story
            .references
            .texts
            .iter()
            .filter_map(|message| Some(message.location.problem(font::lack_of(missing_letter(&message.text)?)))),
    );
    found
}

fn similar_file(data: &DataSource, name: &str) -> Option<String> {
    let (folder, file) = name.rsplit_once('/')?;
    let stem = |file: &str| file.rsplit_once('.').map_or(file, |(stem, _)| stem).to_owned();
    did_you_mean(&stem(file), data.list(folder).iter().map(|other| stem(other)).filter(|other| *other != stem(file)))
}

fn scene<'a>(story: &'a Story, path: &str) -> Option<Scene<'a>> {
    let of_room = story.rooms.values().find(|room| room.drawing == path).map(|room| Scene {
        width: room.width,
        parts: room.scenery.parts.iter().map(|part| (&part.id, &part.location)).collect(),
        draws_parts_apart: true,
    });
    of_room.or_else(|| {
        let hidden = &story.close_ups.values().find(|close_up| close_up.drawing == path)?.hidden;
        Some(Scene {
            width: VIEW_WIDTH,
            parts: hidden.iter().map(|part| (&part.id, &part.location)).collect(),
            draws_parts_apart: false,
        })
    })
}

fn check_picture(story: &Story, data: &DataSource, name: &str, found: &mut Findings) -> Result<(), Problem> {
    let (files, path) = (PictureFiles::read(data, name)?, name.trim_start_matches("assets/"));
    let scene = scene(story, path);
    let parts = Vec::from_iter(scene.iter().flat_map(|scene| &scene.parts).map(|(id, _)| (*id).clone()));
    let drawing = Drawing::new(&files, &parts)?;
    drawing.try_painted_parts()?;
    found.warnings.extend(files.omissions().iter().cloned());
    found.errors.extend(
        story.sheets.values().filter(|sheet| sheet.drawing == path).filter_map(|sheet| fit_sheet(sheet, &drawing)),
    );
    let Some(scene) = scene else { return Ok(()) };
    found.warnings.extend(drawing.part_omissions().filter(|_| scene.draws_parts_apart));
    for (_, (id, location)) in scene.parts.iter().enumerate().filter(|&(number, _)| !drawing.has_part(number)) {
        let cause = format!("{} has no group or layer named \"{id}\"", files.name());
        found.errors.push(location.problem(cause).with_help(did_you_mean(id, files.layer_names())));
    }
    let (size, width) = (drawing.own_size().as_dvec2(), scene.width);
    // A picture of few pixels cannot come nearer than one of them.
    if (size.x * ROOM_HEIGHT / size.y - width).abs() > (ROOM_HEIGHT / size.y).max(1.0) {
        let cause = format!("the picture is {:.0} by {:.0}, but its room is {width} by {ROOM_HEIGHT}", size.x, size.y);
        let help = format!(
            "any size of those proportions will do, such as {:.0} by {:.0}",
            size.x,
            size.x * ROOM_HEIGHT / width
        );
        found.errors.push(Problem::in_file(files.name(), cause).with_help(help));
    }
    Ok(())
}

fn fit_sheet(sheet: &SpriteSheet, drawing: &Drawing) -> Option<Problem> {
    let cells = ((drawing.own_size().as_dvec2() * sheet.zoom + 0.5) / sheet.cell).floor().element_product() as usize;
    let (id, _) = sheet.clips.iter().find(|(_, clip)| clip.frames.iter().any(|&frame| frame >= cells))?;
    let cause = format!("the clip \"{id}\" has a frame past the picture's {cells} cells, which count from 0");
    Some(sheet.location.problem(cause))
}

fn missing_clips(story: &Story) -> impl Iterator<Item = Problem> {
    story.references.clips.iter().filter_map(|(who, clip, location)| {
        let sheet = &story.sheets[story.characters[*who].sheet];
        let was_read = sheet.clips.ids().next().is_some();
        (was_read && sheet.clip(clip, Direction::Right).is_none()).then(|| {
            let help = did_you_mean(clip, sheet.clips.ids());
            location.problem(format!("{} has no clip \"{clip}\"", sheet.location)).with_help(help)
        })
    })
}

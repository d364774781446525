//! Whether the pictures, sounds and letters that the story names are there.

use std::collections::HashMap;

use crate::media::{MAX_PICTURE_BYTES, MAX_SOUND_BYTES, SvgInfo, check_sound, font};
use crate::motion::Direction;
use crate::source::{DataSource, Problem, Problems, SourceLocation, TextFiles, did_you_mean, interface_files};
use crate::story::{ROOM_HEIGHT, SpriteSheet, Story, VIEW_WIDTH};

pub fn check_assets(story: &Story, data: &DataSource) -> Problems {
    let mut problems = Problems::default();
    let mut infos = HashMap::new();
    for (path, location) in &story.references.files {
        let name = format!("assets/{path}");
        if !data.has_file(&name) {
            let (folder, file) = name.rsplit_once('/').unwrap_or_default();
            let stem = |file: &str| file.rsplit_once('.').map_or(file, |(stem, _)| stem).to_owned();
            let others = data.list(folder).into_iter().map(|other| stem(&other)).filter(|it| *it != stem(file));
            let help = did_you_mean(&stem(file), others);
            problems.push(location.problem(format!("{name} is missing")).with_help(help));
        } else if !infos.contains_key(path) {
            infos.insert(path, problems.take(open(data, &name)).flatten());
        }
    }
    for name in interface_files() {
        problems.take(open(data, &name));
    }
    let info = |path: &String| infos.get(path).and_then(Option::as_ref);
    for (room, info) in story.rooms.values().filter_map(|room| Some((room, info(&room.drawing)?))) {
        let parts = room.scenery.parts.iter().map(|part| (&part.id, &part.location));
        problems.extend(fit_scene(&room.drawing, room.width, parts, info));
    }
    for (close_up, info) in story.close_ups.values().filter_map(|it| Some((it, info(&it.drawing)?))) {
        let parts = close_up.hidden.iter().map(|part| (&part.id, &part.location));
        problems.extend(fit_scene(&close_up.drawing, VIEW_WIDTH, parts, info));
    }
    problems.extend(story.sheets.values().filter_map(|sheet| fit_sheet(sheet, info(&sheet.drawing)?)));
    problems.extend(missing_clips(story));

    let missing_letter = font::missing_letter();
    problems.extend(story.references.texts.iter().filter_map(|(text, location)| {
        let letter = missing_letter(text)?;
        Some(location.problem(format!("the font lacks the letter \"{letter}\" (U+{:04X})", u32::from(letter))))
    }));
    problems
}

/// Surveys a picture, or tries a sound.
fn open(data: &DataSource, name: &str) -> Result<Option<SvgInfo>, Problem> {
    if name.ends_with(".ogg") {
        check_sound(name, &data.read_bytes(name, MAX_SOUND_BYTES)?).map(|()| None)
    } else {
        SvgInfo::of(&data.read_text_up_to(name, MAX_PICTURE_BYTES)?).map(Some)
    }
}

fn fit_scene<'a>(
    drawing: &str,
    width: f64,
    parts: impl Iterator<Item = (&'a String, &'a SourceLocation)>,
    info: &SvgInfo,
) -> Vec<Problem> {
    let lacking = parts.filter(|(id, _)| !info.top_level_ids.contains(id)).map(|(id, location)| {
        let cause = format!("assets/{drawing} has no top-level group with the id \"{id}\"");
        location.problem(cause).with_help(did_you_mean(id, &info.top_level_ids))
    });
    let misfit = info.size.filter(|size| size.as_dvec2().distance((width, ROOM_HEIGHT).into()) > 1.0).map(|size| {
        let cause = format!("the picture is {} by {}, but its room is {width} by {ROOM_HEIGHT}", size.x, size.y);
        Problem::in_file(&format!("assets/{drawing}"), cause)
    });
    lacking.chain(misfit).collect()
}

fn fit_sheet(sheet: &SpriteSheet, info: &SvgInfo) -> Option<Problem> {
    let cells = (info.size?.as_dvec2() / sheet.cell).floor().element_product() as usize;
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

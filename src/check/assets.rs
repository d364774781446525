//! Whether the pictures, sounds and letters that the story names are there.

use std::collections::HashMap;

use crate::{
    media::{MOST_PICTURE_BYTES, MOST_SOUND_BYTES, Survey, check_sound, lettering},
    motion::Facing,
    source::{DataSource, Problem, Problems, did_you_mean},
    story::{ROOM_HEIGHT, Room, Sheet, Story},
};

pub fn check_assets(story: &Story, data: &DataSource) -> Problems {
    let mut problems = Problems::default();
    let mut surveys = HashMap::new();
    for (path, place) in &story.mentions.files {
        let name = format!("assets/{path}");
        if !data.has_file(&name) {
            let (folder, file) = name.rsplit_once('/').unwrap_or_default();
            let stem = |file: &str| file.rsplit_once('.').map_or(file, |(stem, _)| stem).to_owned();
            let help = did_you_mean(
                &stem(file),
                data.list(folder).iter().map(|other| stem(other)).filter(|it| *it != stem(file)),
            );
            problems.push(place.problem(format!("{name} is missing")).with_help(help));
        } else if !surveys.contains_key(path) {
            surveys.insert(path, problems.take(open(data, &name)).flatten());
        }
    }
    let survey = |path: &String| surveys.get(path).and_then(Option::as_ref);
    problems.extend(story.rooms.values().filter_map(|room| Some(fit_room(room, survey(&room.drawing)?))).flatten());
    problems.extend(story.sheets.values().filter_map(|sheet| fit_sheet(sheet, survey(&sheet.drawing)?)));
    problems.extend(missing_clips(story));

    let missing_letter = lettering::missing_letter();
    problems.extend(story.mentions.texts.iter().filter_map(|(text, place)| {
        let letter = missing_letter(text)?;
        Some(place.problem(format!("the font lacks the letter \"{letter}\" (U+{:04X})", u32::from(letter))))
    }));
    problems
}

/// Surveys a picture, or tries a sound.
fn open(data: &DataSource, name: &str) -> Result<Option<Survey>, Problem> {
    if name.ends_with(".ogg") {
        check_sound(name, &data.read_bytes(name, MOST_SOUND_BYTES)?).map(|()| None)
    } else {
        Survey::of(&data.read_text_up_to(name, MOST_PICTURE_BYTES)?).map(Some)
    }
}

fn fit_room(room: &Room, survey: &Survey) -> Vec<Problem> {
    let lacking = room.scenery.parts.iter().filter(|part| !survey.top_level_ids.contains(&part.id)).map(|part| {
        let cause = format!("assets/{} has no top-level group with the id \"{}\"", room.drawing, part.id);
        part.place.problem(cause).with_help(did_you_mean(&part.id, &survey.top_level_ids))
    });
    let misfit =
        survey.size.filter(|size| size.as_dvec2().distance((room.width, ROOM_HEIGHT).into()) > 1.0).map(|size| {
            let cause =
                format!("the picture is {} by {}, but its room is {} by {ROOM_HEIGHT}", size.x, size.y, room.width);
            Problem::in_file(&format!("assets/{}", room.drawing), cause)
        });
    lacking.chain(misfit).collect()
}

fn fit_sheet(sheet: &Sheet, survey: &Survey) -> Option<Problem> {
    let cells = (survey.size?.as_dvec2() / sheet.cell).floor().element_product() as usize;
    let (id, _) = sheet.clips.iter().find(|(_, clip)| clip.frames.iter().any(|&frame| frame >= cells))?;
    Some(
        sheet
            .place
            .problem(format!("the clip \"{id}\" has a frame past the picture's {cells} cells, which count from 0")),
    )
}

fn missing_clips(story: &Story) -> impl Iterator<Item = Problem> {
    story.mentions.clips.iter().filter_map(|(who, clip, place)| {
        let sheet = &story.sheets[story.characters[*who].sheet];
        let was_read = sheet.clips.ids().next().is_some();
        (was_read && sheet.clip(clip, Facing::Right).is_none()).then(|| {
            place
                .problem(format!("{} has no clip \"{clip}\"", sheet.place))
                .with_help(did_you_mean(clip, sheet.clips.ids()))
        })
    })
}

//! The sheets of save slots.

use bevy::prelude::*;

use super::{
    MenuAction,
    sheet::{Contents, Page},
    widgets::MenuButton,
};
use crate::{
    game::{
        files::asset_path,
        hud::style::*,
        view::{CANVAS, Cut, Painting},
    },
    source::Problem,
    storage::{SavedGame, Slot},
    story::ROOM_HEIGHT,
};

const COLUMNS: usize = 3;
const ROWS: usize = 2;
const THUMBNAIL: Vec2 = Vec2::new(244.0, 132.0);

type Card = (Slot, Option<Result<SavedGame, Problem>>);

pub fn write_saving(page: &mut Page, contents: &Contents) {
    let slots = (1..=COLUMNS * ROWS).map(|number| Slot::named(&format!("slot-{number}")));
    let cards =
        slots.map(|slot| (slot.clone(), contents.saves.path_of(&slot).exists().then(|| contents.saves.load(&slot))));
    write(page, contents, cards.collect(), MenuAction::Save);
}

pub fn write_loading(page: &mut Page, contents: &Contents) {
    let cards: Vec<Card> = contents.saves.saves().into_iter().map(|(slot, game)| (slot, Some(game))).collect();
    let count = cards.len();
    write(page, contents, cards, MenuAction::Load);
    if count == 0 {
        page.remark("There are no saves yet.");
    } else if count > COLUMNS * ROWS {
        page.remark("The wheel shows more.");
    }
}

fn write(page: &mut Page, contents: &Contents, cards: Vec<Card>, action: fn(Slot) -> MenuAction) {
    page.scroller.fit(cards.len().div_ceil(COLUMNS), ROWS);
    let (fonts, skipped) = (page.fonts, page.scroller.first_row * COLUMNS);
    let grid = Node {
        width: percent(100),
        flex_wrap: FlexWrap::Wrap,
        justify_content: JustifyContent::Center,
        column_gap: px(18),
        row_gap: px(8),
        ..default()
    };
    page.body.spawn(grid).with_children(|grid| {
        for (slot, game) in cards.into_iter().skip(skipped).take(COLUMNS * ROWS) {
            let story = &contents.status.story;
            let (place, time, action) = match &game {
                None => ("Empty".to_owned(), String::new(), action(slot.clone())),
                // Trying to load it shows what is wrong, and cannot write over it.
                Some(Err(_)) => ("Cannot be read".to_owned(), String::new(), MenuAction::Load(slot.clone())),
                Some(Ok(game)) => {
                    let place =
                        story.rooms.id(&game.story.room).map_or(&game.story.room, |room| &story.rooms[room].name);
                    (format!("{place:.24}"), format!(", {}", time_played(game.seconds_played)), action(slot.clone()))
                }
            };
            let frame = Node {
                width: px(THUMBNAIL.x),
                height: px(THUMBNAIL.y),
                flex_shrink: 0.0,
                border_radius: BorderRadius::all(px(6)),
                ..default()
            };
            grid.spawn((
                centred(Node { width: px(THUMBNAIL.x), height: px(THUMBNAIL.y + 62.0), ..default() }),
                MenuButton { action, colours: [NAVY, RED] },
            ))
            .with_children(|card| {
                let mut picture = card.spawn((frame, BackgroundColor(FADED.with_alpha(0.3))));
                if let Some(painting) = game.and_then(Result::ok).and_then(|game| thumbnail(&game, contents)) {
                    picture.insert(painting.in_node());
                }
                card.spawn(label(place, fonts.bold(23.0), NAVY));
                card.spawn(label(format!("{:.20}{time}", slot.name().replace('-', " ")), fonts.italic(19.0), FADED));
            });
        }
    });
}

fn time_played(seconds: f64) -> String {
    let minutes = (seconds / 60.0) as u64;
    if minutes < 60 {
        format!("{minutes} min played")
    } else {
        format!("{} h {:02} played", minutes / 60, minutes % 60)
    }
}

/// Drawn from the save itself, so there is no second file to lose.
fn thumbnail(game: &SavedGame, contents: &Contents) -> Option<Painting> {
    let story = &contents.status.story;
    let state = game.story.restore(story)?;
    let room = &story.rooms[state.progress.place.room];
    let size = Vec2::new(THUMBNAIL.x / THUMBNAIL.y, 1.0) * ROOM_HEIGHT as f32;
    let left = (game.hero().position.x as f32 - size.x / 2.0).clamp(0.0, (room.width as f32).max(CANVAS.x) - size.x);
    let region = Rect::new(left, 0.0, left + size.x, size.y).as_irect();
    let without = room
        .scenery
        .parts
        .iter()
        .filter(|part| part.near.is_some() || !part.when.holds(&state))
        .map(|part| part.id.clone())
        .collect();
    Some(Painting { drawing: contents.server.load(asset_path(&room.drawing)), cut: Cut::Thumbnail { region, without } })
}

//! The pages of save slots.

use super::actions::MenuAction;
use super::page::{EmptyPage, FillPage, page_row, remark};
use crate::game::render::RasterKind;
use crate::game::story::Saves;
use crate::game::theme::prelude::*;
use crate::storage::{SavedGame, Slot};

const SLOTS: usize = 6;
const THUMBNAIL: Vec2 = Vec2::new(244.0, 132.0);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, write_slots.run_if(in_state(Menu::Save).or_else(in_state(Menu::Load))).in_set(FillPage));
}

fn write_slots(
    page: EmptyPage,
    (menu, stories, saves, server): (Res<State<Menu>>, Res<LoadedStories>, Res<Saves>, Res<AssetServer>),
    mut commands: Commands,
) {
    let (slots, action): (Vec<_>, fn(Slot) -> MenuAction) = if *menu == Menu::Save {
        let slots = (1..=SLOTS).map(|number| Slot::named(&format!("slot-{number}")));
        (slots.map(|slot| (saves.path_of(&slot).exists().then(|| saves.load(&slot)), slot)).collect(), MenuAction::Save)
    } else {
        (saves.saves().into_iter().map(|(slot, game)| (Some(game), slot)).collect(), MenuAction::Load)
    };
    let grid = Node { justify_content: JustifyContent::Center, ..wrapping(18.0, 8.0, page_row(0.0)) };
    let mut grid = commands.spawn((grid, ChildOf(*page)));
    if slots.is_empty() {
        grid.with_child(remark("There are no saves yet."));
    }
    for (game, slot) in slots {
        let date = game.iter().flatten().find_map(date_of).unwrap_or_default();
        let (place, time, action) = match &game {
            None => ("Empty".to_owned(), String::new(), action(slot.clone())),
            // Trying to load it shows what is wrong, and cannot write over it.
            Some(Err(_)) => ("Cannot be read".to_owned(), String::new(), MenuAction::Load(slot.clone())),
            Some(Ok(game)) => {
                let name_in =
                    |story: &Story| Some(story.rooms[story.rooms.id(&game.story.updated(story).room)?].name.clone());
                let place =
                    stories.find(&game.story_id).and_then(|story| name_in(story)).unwrap_or(game.story.room.clone());
                (format!("{place:.24}"), format!(", {}", time_played(game.seconds_played)), action(slot.clone()))
            }
        };
        grid.with_children(|grid| {
            let card = (centred(sized(THUMBNAIL.x, THUMBNAIL.y + 78.0)), triggers(action), ButtonStyle::ON_PAPER);
            grid.spawn(card).with_children(|card| {
                let mut picture =
                    card.spawn((rounded(6.0, sized(THUMBNAIL.x, THUMBNAIL.y)), BackgroundColor(FADED.with_alpha(0.3))));
                if let Some(request) =
                    game.and_then(Result::ok).and_then(|game| thumbnail(&game, stories.find(&game.story_id)?, &server))
                {
                    picture.insert(request.in_node());
                }
                card.spawn(label(place, bold(23.0), NAVY));
                card.spawn(label(format!("{:.20}{time}", slot.name().replace('-', " ")), italic(19.0), FADED));
                card.spawn(label(date, italic(17.0), FADED));
            });
        });
    }
}

/// In the player's own time zone.
fn date_of(game: &SavedGame) -> Option<String> {
    let moment = jiff::Timestamp::from_millisecond(game.saved_at.try_into().ok()?).ok()?;
    Some(moment.to_zoned(jiff::tz::TimeZone::system()).strftime("%-d %b %Y, %H:%M").to_string())
}

fn time_played(seconds: f64) -> String {
    let (hours, minutes) = ((seconds / 3600.0) as u64, (seconds / 60.0) as u64 % 60);
    if hours == 0 { format!("{minutes} min played") } else { format!("{hours} h {minutes:02} played") }
}

/// Drawn from the save itself, so there is no second file to lose.
fn thumbnail(game: &SavedGame, story: &Story, server: &AssetServer) -> Option<RasterRequest> {
    let state = game.story.restore(story)?;
    let room = &story.rooms[state.progress.place.room];
    let size = Vec2::new(THUMBNAIL.x / THUMBNAIL.y, 1.0) * SCENE.max.y;
    let left = (game.hero().position.x as f32 - size.x / 2.0).clamp(0.0, (room.width as f32).max(CANVAS.x) - size.x);
    let hidden = room.scenery.parts.iter().filter(|part| part.near.is_some() || !part.when.holds(&state));
    let (region, without) =
        (Rect::new(left, 0.0, left + size.x, size.y).as_irect(), hidden.map(|part| part.id.clone()).collect());
    let kind = RasterKind::Excerpt { region, without, percent: 20 };
    Some(RasterRequest { drawing: server.load(asset_path(&room.drawing)), kind })
}

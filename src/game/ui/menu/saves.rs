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
    translator: Translator,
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
        grid.with_child(remark(UiText::NoSaves));
    }
    for (game, slot) in slots {
        let date = game.iter().flatten().find_map(|game| date_of(game, &translator)).unwrap_or_default();
        let (place, time, action) = match &game {
            None => (translator.say(UiText::EmptySlot), slot_name(&slot), action(slot.clone())),
            // Trying to load it shows what is wrong, and cannot write over it.
            Some(Err(_)) => (translator.say(UiText::UnreadableSlot), slot_name(&slot), MenuAction::Load(slot.clone())),
            Some(Ok(game)) => {
                let name_in =
                    |story: &Story| Some(story.rooms[story.rooms.id(&game.story.updated(story).room)?].name.clone());
                let place =
                    stories.find(&game.story_id).and_then(|story| name_in(story)).unwrap_or(game.story.room.clone());
                (
                    format!("{:.24}", translator.say(Wording::Story(place))),
                    time_played(&slot, game.seconds_played),
                    action(slot.clone()),
                )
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
                card.spawn(worded(time, italic(19.0), FADED));
                card.spawn(label(date, italic(17.0), FADED));
            });
        });
    }
}

/// In the player's own time zone.
fn date_of(game: &SavedGame, translator: &Translator) -> Option<String> {
    let moment = jiff::Timestamp::from_millisecond(game.saved_at.try_into().ok()?).ok()?;
    let (local, months) = (moment.to_zoned(jiff::tz::TimeZone::system()), translator.say(UiText::Months));
    let month =
        months.split_whitespace().nth(local.month() as usize - 1).map_or(local.month().to_string(), str::to_owned);
    let [day, year, time] = ["%-d", "%Y", "%H:%M"].map(|field| local.strftime(field).to_string().into());
    Some(translator.say(UiText::Date.with([("day", day), ("month", month.into()), ("year", year), ("time", time)])))
}

fn slot_name(slot: &Slot) -> Wording {
    match slot.name().split_once('-').unwrap_or((slot.name(), "")) {
        ("slot", number) => UiText::Slot.with([("number", format!("{number:.8}").into())]),
        ("auto", _) => UiText::AutoSlot.into(),
        ("quick", "") => UiText::QuickSlot.into(),
        _ => format!("{:.20}", slot.name().replace('-', " ")).into(),
    }
}

fn time_played(slot: &Slot, seconds: f64) -> Wording {
    let (slot, hours, minutes) = (("slot", slot_name(slot)), (seconds / 3600.0) as u64, (seconds / 60.0) as u64 % 60);
    match hours {
        0 => UiText::MinutesPlayed.with([slot, ("minutes", minutes.to_string().into())]),
        _ => UiText::HoursPlayed.with([
            slot,
            ("hours", hours.to_string().into()),
            ("minutes", format!("{minutes:02}").into()),
        ]),
    }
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

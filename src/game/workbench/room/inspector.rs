//! Beside the room editor's buttons: the selected shape's name, where an exit leads, and how a slope rises.

use bevy::ui_widgets::observe;

use super::editor::RoomEditor;
use super::history::EditRoom;
use crate::game::theme::prelude::*;
use crate::game::workbench::panel::{ROW_HEIGHT, ShowStatus, choice_row, side_node, spawn_list, tool_button};
use crate::media::sketch::Frame;
use crate::story::geometry_edit::{GeometryEdit, Shape};
use crate::story::room_edit::{Arrival, RoomEdit};

/// Spawned only when the selection changes, so that a reload does not interrupt typing.
#[derive(Component)]
struct NameBox(Shape);

#[derive(Component)]
struct Details;

/// Lists the rooms, or the spots of the chosen one.
#[derive(Component, PartialEq)]
enum ExitList {
    Rooms,
    Spots,
}

pub fn plugin(app: &mut App) {
    let is_outdated = resource_exists_and_changed::<LoadedStory>
        .or_eager(any_match_filter::<Added<NameBox>>)
        .or_eager(condition_changed(any_with_component::<NameBox>));
    let systems = (show_name, (show_details, list_exits).chain().run_if(is_outdated)).chain();
    app.add_systems(Update, systems.run_if(in_state(Tool::Room)).in_set(PresentationSystems::Workbench));
}

fn heading(text: &str, x: f32, y: f32) -> impl Bundle + use<> {
    text_cell(node_at(x, y, 200.0, ROW_HEIGHT), label(text.to_owned(), bold(15.0), GOLD))
}

fn show_name(mut editor: ResMut<RoomEditor>, shown: Option<Single<(Entity, &NameBox)>>, mut commands: Commands) {
    let wanted = editor.selected.clone().filter(|shape| shape.entry().is_some());
    if shown.as_ref().map(|shown| &shown.1.0) == wanted.as_ref() {
        return;
    }
    shown.into_iter().for_each(|shown| commands.entity(shown.0).despawn());
    let Some((shape, id)) = wanted.as_ref().and_then(|shape| Some((shape.clone(), shape.entry()?.1.to_owned()))) else {
        return;
    };
    let root =
        commands.spawn((NameBox(shape.clone()), side_node(Tool::Room), children![heading("Name", 5.0, 0.0)])).id();
    let rename = move |typed: On<WordsTyped>, mut commands: Commands| {
        commands.trigger(EditRoom(RoomEdit::Rename(shape.clone(), typed.words.clone())));
    };
    let field = (word_field(id, node_at(0.0, 20.0, 200.0, 22.0)), observe(rename), ChildOf(root));
    commands.spawn(field).toggle::<Editing>(std::mem::take(&mut editor.is_unnamed));
}

fn show_details(editor: Res<RoomEditor>, earlier: Query<Entity, With<Details>>, mut commands: Commands) {
    earlier.iter().for_each(|details| commands.entity(details).despawn());
    let mut details = commands.spawn((Details, side_node(Tool::Room)));
    match editor.selected.clone() {
        Some(Shape::Hotspot(_)) => {
            _ = details.with_children(|details| {
                spawn_list(details, "Exit to", Frame::new(220.0, 0.0, 210.0, 6.0 * ROW_HEIGHT), ExitList::Rooms);
                spawn_list(details, "Arriving at", Frame::new(440.0, 0.0, 210.0, 6.0 * ROW_HEIGHT), ExitList::Spots);
            })
        }
        Some(Shape::Slope(id)) => {
            let Some(slope) = editor.room.as_ref().and_then(|room| room.geometry.file.slopes.get(&id)) else { return };
            details.with_children(|details| spawn_incline(details, id.clone(), slope.uphill, slope.rise));
        }
        _ => {}
    }
}

fn spawn_incline(details: &mut ChildSpawnerCommands, id: String, uphill: Direction, rise: f64) {
    let incline = move |uphill, rise| EditRoom::geometry([GeometryEdit::Incline { id: id.clone(), uphill, rise }]);
    details.spawn(heading("Uphill is", 225.0, 0.0));
    for (index, way) in [Direction::Left, Direction::Right, Direction::Up, Direction::Down].into_iter().enumerate() {
        let node = node_at(220.0 + 70.0 * index as f32, 20.0, 66.0, 22.0);
        details.spawn(tool_button(node, way.name(), triggers(incline(way, rise)))).toggle::<Checked>(way == uphill);
    }
    let set_rise = move |typed: On<NumberTyped>, mut commands: Commands| match &typed.number {
        Ok(rise) => commands.trigger(incline(uphill, *rise)),
        Err(text) => commands.trigger(ShowStatus::error(format!("\"{text}\" is not a number."))),
    };
    details.spawn(heading("Metres up for each along", 225.0, 52.0));
    details.spawn((number_field(rise, node_at(220.0, 72.0, 66.0, 22.0)), observe(set_rise)));
}

fn list_exits(
    (story, room, editor): (Res<LoadedStory>, Single<&Room>, Res<RoomEditor>),
    lists: Query<(Entity, &ExitList)>,
    mut commands: Commands,
) {
    let Some(Shape::Hotspot(id)) = &editor.selected else { return };
    let things = &story.rooms[room.0].things;
    let exit = things.id(id).and_then(|thing| things[thing].exit);
    let lead = |to: Option<InRoom<SpotId>>| {
        let to = to.map(|to| Arrival {
            room: story.rooms.name(to.room).to_owned(),
            spot: story.rooms[to.room].spots.name(to.id).to_owned(),
        });
        triggers(EditRoom(RoomEdit::Lead { hotspot: id.clone(), to }))
    };
    // He comes in by the door that leads back, if there is one.
    let arrival = |other: RoomId| {
        let mut doors =
            story.rooms[other].things.values().filter(|thing| thing.exit.is_some_and(|exit| exit.room == room.0));
        doors.find_map(|door| door.stand).or_else(|| story.way_into(other))
    };
    for (list, kind) in &lists {
        let choices = match (kind, exit) {
            (ExitList::Rooms, _) => {
                let others = story.rooms.ids().filter(|&other| other != room.0).filter_map(arrival);
                let rooms = others
                    .map(|to| (story.rooms.name(to.room), Some(to), exit.is_some_and(|exit| exit.room == to.room)));
                [("nowhere", None, exit.is_none())].into_iter().chain(rooms).collect()
            }
            (ExitList::Spots, Some(exit)) => {
                let there = &story.rooms[exit.room];
                let named = there.spots.ids().filter(|&id| there.footholds.iter().all(|foothold| foothold.spot != id));
                named.map(|id| (there.spots.name(id), Some(InRoom { id, ..exit }), id == exit.id)).collect()
            }
            (ExitList::Spots, None) => Vec::new(),
        };
        for (name, to, is_chosen) in choices {
            commands.spawn((choice_row(name, lead(to)), ChildOf(list))).toggle::<Checked>(is_chosen);
        }
    }
}

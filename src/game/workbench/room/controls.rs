//! The room editor's panel, and its hold on the camera.

use bevy::input::mouse::AccumulatedMouseScroll;
use bevy::ui_widgets::{SliderValue, ValueChange, observe};

use super::editor::{EditorMode, NewShape, RoomEditor};
use super::history::History;
use super::overlay::legend;
use crate::game::render::HeldScroll;
use crate::game::targeting::PointerPosition;
use crate::game::theme::prelude::*;
use crate::game::workbench::panel::*;
use crate::story::geometry_edit::Shape;

const PIXELS_PER_NOTCH: f32 = 80.0;

/// Goes round the lists that a new polygon can join.
#[derive(Component, Event, Clone, Copy)]
struct NextArea;

#[derive(Component)]
enum Readout {
    Pointer,
    Selected,
}

#[derive(Component)]
struct Legend;

#[derive(Component)]
struct ScrollControls;

#[derive(Component)]
struct ScrollSlider;

fn help(mode: EditorMode) -> &'static str {
    match mode {
        EditorMode::Floor => {
            "Drag a corner or a polygon. Drag an edge to add a corner; right-click a corner to remove it. \
             Corners snap to their neighbours unless Shift is held."
        }
        EditorMode::New(NewShape::Spot) => "Click where someone can be told to stand or to go.",
        EditorMode::New(_) => {
            "Drag a box; or click each corner, then the first again or Enter. Backspace takes a corner back, and Escape gives up. \
             An exit is a hotspot that leads to a room."
        }
        EditorMode::Picture => {
            "Drag a figure's feet or head for the depth scale, a gold line for where people go behind a layer, or the ruler for the width."
        }
        EditorMode::Split => "Drag a line across a polygon to cut it in two.",
        EditorMode::Hotspots => {
            "Drag a hotspot or a slope, a corner or an edge of the chosen one, or a standing point. \
             Right-click a standing point to turn it, or a corner to remove it."
        }
        EditorMode::Walk => "Clicks go to the game, so that you can try the floor and see the path.",
    }
}

pub fn plugin(app: &mut App) {
    let controls = (show_buttons, show_area, show_texts, show_scroll).run_if(in_state(Tool::Room));
    app.add_observer(next_area)
        .add_systems(OnEnter(Tool::Room), spawn_room_panel)
        .add_systems(Update, (hold_camera, controls).in_set(PresentationSystems::Workbench));
}

fn spawn_room_panel(data: Res<Data>, mut commands: Commands) {
    use EditorMode::*;
    spawn_panel(&mut commands, Tool::Room, panel_node(), "").with_children(|panel| {
        spawn_edit_bar(panel, &data, "Delete", EditAction::Delete);
        let cell = |index: usize, y| node_at(10.0 + 116.0 * index as f32, y, 112.0, 27.0);
        for (index, mode) in [Floor, Split, Hotspots, Picture, Walk].into_iter().enumerate() {
            panel.spawn((mode, tool_button(cell(index, 38.0), &format!("{mode:?}"), triggers(mode))));
        }
        for (index, kind) in [NewShape::Floor, NewShape::Area, NewShape::Hotspot, NewShape::Spot, NewShape::Slope]
            .into_iter()
            .enumerate()
        {
            let text = format!("New {}", format!("{kind:?}").to_lowercase());
            panel.spawn((New(kind), tool_button(cell(index, 69.0), &text, triggers(New(kind)))));
        }
        panel.spawn(text_cell(node_at(15.0, 102.0, 100.0, 22.0), (Readout::Pointer, label("", bold(15.0), GOLD))));
        panel.spawn(text_cell(node_at(126.0, 102.0, 330.0, 22.0), (Readout::Selected, label("", bold(14.0), CREAM))));
        panel.spawn((
            NextArea,
            tool_button(node_at(126.0, 102.0, 228.0, 22.0), "", triggers(NextArea)),
            Visibility::Hidden,
        ));
        panel.spawn((Legend, node_at(620.0, 38.0, 650.0, 66.0), SketchView(legend())));
        let track = (ScrollSlider, slider(node_at(111.0, 3.0, 460.0, 14.0), 0.5), observe(slide_room));
        let name = text_cell(node_at(0.0, 0.0, 100.0, 20.0), label("Scroll the room", bold(14.0), CREAM));
        panel.spawn((ScrollControls, node_at(15.0, 130.0, 0.0, 0.0), children![name, track]));
    });
}

fn show_buttons(
    (editor, history): (Res<RoomEditor>, Res<History>),
    (modes, mut legend): (Query<(Entity, &EditorMode)>, Single<&mut Visibility, With<Legend>>),
    (undo, delete): (Single<Entity, With<UndoButton>>, Single<Entity, With<ActionButton>>),
    mut commands: Commands,
) {
    modes.iter().for_each(|(button, mode)| _ = commands.entity(button).toggle::<Checked>(*mode == editor.mode));
    commands.entity(*undo).toggle::<InteractionDisabled>(history.done.is_empty());
    commands.entity(*delete).toggle::<InteractionDisabled>(editor.selected.is_none());
    legend.set_if_neq(visible_if(
        editor.mode != EditorMode::Picture && editor.selected.as_ref().and_then(Shape::entry).is_none(),
    ));
}

fn show_area(
    editor: Res<RoomEditor>,
    mut button: Single<(&mut Visibility, &Children), With<NextArea>>,
    mut texts: Query<&mut Text>,
) -> Result {
    let has_areas = editor.room.as_ref().is_some_and(|room| room.geometry.file.areas.ids().next().is_some());
    button.0.set_if_neq(visible_if(has_areas && editor.mode == EditorMode::New(NewShape::Floor)));
    set_text(&mut texts.get_mut(button.1[0])?, &format!("Draw into: {}", editor.area.as_deref().unwrap_or("walk")));
    Ok(())
}

fn next_area(_: On<NextArea>, mut editor: ResMut<RoomEditor>) {
    let Some(areas) = editor.room.as_ref().map(|room| &room.geometry.file.areas) else { return };
    let next = editor.area.as_deref().and_then(|area| areas.ids().position(|id| id == area)).map_or(0, |at| at + 1);
    let next = areas.ids().nth(next).map(str::to_owned);
    editor.area = next;
}

fn show_texts(
    (story, room, editor): (Res<LoadedStory>, Single<&Room>, Res<RoomEditor>),
    (pointer, scroll): (Res<PointerPosition>, Res<RoomScroll>),
    (mut status, mut file): (Single<&mut StatusLine>, Single<&mut Text, With<FileLabel>>),
    mut readouts: Query<(&Readout, &mut Text), Without<FileLabel>>,
) {
    let (name, at) = (&story.rooms[room.0].geometry_file, scroll.to_room(pointer.0));
    status.set_if_neq(StatusLine { help: help(editor.mode) });
    match editor.room {
        Some(_) => set_text(&mut file, "Each change is saved at once"),
        None => set_text(&mut file, &format!("{name} cannot be read. Mend it in a text editor.")),
    }
    for (readout, mut text) in &mut readouts {
        let words = match (readout, &editor.selected) {
            (Readout::Pointer, _) => format!("({:.0}, {:.0})", at.x, at.y),
            (_, Some(Shape::Floor { area, index })) => {
                format!("polygon {} of {}", index + 1, area.as_deref().unwrap_or("walk"))
            }
            (_, Some(Shape::Hotspot(id))) => format!("hotspot {id}"),
            (_, Some(Shape::Slope(id))) => format!("slope {id}"),
            (_, Some(Shape::Spot(id))) => format!("spot {id}"),
            (_, None) => String::new(),
        };
        set_text(&mut text, &words);
    }
}

fn hidden_width(story: &Story, room: &Room) -> f32 {
    story.rooms[room.0].width as f32 - CANVAS.x
}

fn show_scroll(
    (story, room, scroll): (Res<LoadedStory>, Single<&Room>, Res<RoomScroll>),
    (mut controls, track): (Single<&mut Visibility, With<ScrollControls>>, Single<Entity, With<ScrollSlider>>),
    mut commands: Commands,
) {
    controls.set_if_neq(visible_if(hidden_width(&story, &room) > 0.0));
    commands.entity(*track).insert(SliderValue(scroll.x / hidden_width(&story, &room).max(1.0)));
}

fn slide_room(
    slide: On<ValueChange<f32>>,
    (story, room): (Res<LoadedStory>, Single<&Room>),
    mut held: Single<&mut HeldScroll>,
) {
    held.0 = slide.value * hidden_width(&story, &room);
}

/// The room stays still under the pointer, and each new room is first shown around the hero.
fn hold_camera(
    (tool, editor, wheel, scroll): (Res<State<Tool>>, Res<RoomEditor>, Res<AccumulatedMouseScroll>, Res<RoomScroll>),
    (story, room, canvas): (Res<LoadedStory>, Single<Ref<Room>>, Res<Canvas>),
    camera: Single<(Entity, Option<&HeldScroll>), With<Camera>>,
    mut commands: Commands,
) {
    let (camera, held) = *camera;
    if *tool == Tool::Room && editor.mode != EditorMode::Walk {
        let from = held.filter(|_| !room.is_added()).map_or(scroll.x, |held| held.0);
        let to = from + PIXELS_PER_NOTCH * notches(wheel.unit, wheel.delta.y, &canvas);
        commands.entity(camera).insert(HeldScroll(to.clamp(0.0, hidden_width(&story, &room))));
    } else if held.is_some() {
        commands.entity(camera).remove::<HeldScroll>();
    }
}

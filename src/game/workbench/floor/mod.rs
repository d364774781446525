//! The walk-area editor. Each change is written to the room's geometry file at once, and comes back as a reload.

mod gestures;
mod overlay;
mod plan;

use bevy::{math::DVec2, prelude::*};
use gestures::Grip;
use plan::Plan;

use super::{
    Bench, Desk, Tool,
    desk::LOWER_BENCH,
    hand::Stroke,
    widgets::{BODY, HEADING, Look},
};
use crate::{
    game::{
        files::{Data, FileChanged},
        play::Status,
        view::{CANVAS, Scroll},
    },
    media::palette::{GOLD, INK},
    source::{DataSource, Problem},
    story::redraw::{Geometry, Redraw, Shape},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Mode {
    #[default]
    Floor,
    Draw,
    Split,
    Hotspots,
    Walk,
}

impl Mode {
    const ALL: [Self; 5] = [Self::Floor, Self::Draw, Self::Split, Self::Hotspots, Self::Walk];

    fn help(self) -> &'static str {
        match self {
            Self::Floor => {
                "Drag a corner or a polygon. Drag an edge to add a corner; right-click a corner to remove it. \
                 Corners snap to their neighbours unless Shift is held."
            }
            Self::Draw => {
                "Click each corner, then the first again or Enter. A concave outline is split for you. \
                 Backspace takes a corner back; Escape gives up."
            }
            Self::Split => "Drag a line across a polygon to cut it in two.",
            Self::Hotspots => {
                "Drag a hotspot, a corner or an edge of the chosen one, or a standing point. \
                 Right-click a standing point to turn it, or a corner to remove it."
            }
            Self::Walk => "Clicks go to the game, so that you can try the floor and see the path.",
        }
    }
}

#[derive(Resource, Default)]
struct FloorEditor {
    mode: Mode,
    /// None while the file cannot be read.
    plan: Option<Plan>,
    /// The file as it was before each change.
    history: Vec<Geometry>,
    chosen: Option<Shape>,
    grip: Option<Grip>,
    /// The outline that is being drawn, and the area that it is for.
    corners: Vec<DVec2>,
    area: Option<String>,
}

impl FloorEditor {
    fn write(&mut self, data: &DataSource, new: Geometry) -> Result<Option<Plan>, Problem> {
        let Some(plan) = self.plan.as_ref().filter(|plan| plan.geometry.source.text() != new.source.text()) else {
            return Ok(None);
        };
        data.replace_text(&plan.geometry.source, new.source.text())?;
        let plan = Plan::of(new);
        self.chosen.take_if(|_| self.plan.as_ref().is_some_and(|old| old.shapes.len() != plan.shapes.len()));
        Ok(self.plan.replace(plan))
    }

    /// Says whether the changes were taken.
    fn change(&mut self, desk: &mut Desk, data: &DataSource, changes: &[Redraw]) -> bool {
        let Some(plan) = &self.plan else { return false };
        match plan.geometry.redrawn(changes).and_then(|new| self.write(data, new)) {
            Ok(earlier) => self.history.extend(earlier.inspect(|_| desk.tell("Saved.")).map(|plan| plan.geometry)),
            Err(problem) => {
                desk.complain(problem);
                return false;
            }
        }
        true
    }

    fn undo(&mut self, desk: &mut Desk, data: &DataSource) {
        let Some(earlier) = self.history.last().cloned() else { return };
        match self.write(data, earlier) {
            Ok(_) => {
                (_, self.grip) = (self.history.pop(), None);
                desk.tell("Undone, and saved.");
            }
            Err(problem) => desk.complain(problem),
        }
    }
}

pub fn plugin(app: &mut App) {
    let tool = (follow_file, gestures::handle, overlay::draw, bench).chain().run_if(Tool::Floor.is_open());
    app.init_resource::<FloorEditor>().add_systems(Update, (hold_view, tool).chain().in_set(Bench::Floor));
}

/// The room stays still under the designer's hand, and each new room is first shown around the hero.
fn hold_view(
    desk: Res<Desk>,
    status: Status,
    mut editor: ResMut<FloorEditor>,
    mut scroll: ResMut<Scroll>,
    mut cuts: Local<u32>,
) {
    let has_cut = std::mem::replace(&mut *cuts, status.stage.cuts) != status.stage.cuts && !status.story.is_changed();
    if desk.tool == Some(Tool::Floor) && editor.mode != Mode::Walk && !has_cut && !status.stage.awaits_picture {
        scroll.held_at = scroll.held_at.or(Some(scroll.x));
    } else {
        (scroll.held_at, editor.grip) = (None, None);
    }
}

fn file_of(status: &Status) -> String {
    format!("levels/{}/geometry.ron", status.story.rooms.name(status.stage.room))
}

/// A change made outside ends the history, since undo would write over it.
fn follow_file(
    status: Status,
    data: Res<Data>,
    mut changes: MessageReader<FileChanged>,
    mut editor: ResMut<FloorEditor>,
) {
    let name = file_of(&status);
    let known = editor.plan.as_ref().map(|plan| &plan.geometry.source).filter(|source| source.name() == name);
    if changes.read().count() == 0 && !status.story.is_changed() && known.is_some() {
        return;
    }
    let source = data.read_text(&name).ok();
    if known.zip(source.as_ref()).is_none_or(|(known, source)| known.text() != source.text()) {
        let plan = source.and_then(|source| Geometry::parse(source).ok()).map(Plan::of);
        *editor = FloorEditor { plan, mode: editor.mode, ..default() };
    }
}

fn bench(
    (mut desk, mut editor): (ResMut<Desk>, ResMut<FloorEditor>),
    (status, data): (Status, Res<Data>),
    (mut scroll, mut is_sliding): (ResMut<Scroll>, Local<bool>),
) {
    let (desk, editor) = (&mut *desk, &mut *editor);
    desk.bench(LOWER_BENCH, editor.mode.help());
    let destination = match editor.plan {
        Some(_) => format!("Each change is saved to {}", file_of(&status)),
        None => format!("{} cannot be read. Mend it in a text editor.", file_of(&status)),
    };
    desk.destination(LOWER_BENCH, &data, &destination);
    let can_undo = Look::enabled_if(!editor.history.is_empty());
    if desk.button(LOWER_BENCH.part(1026.0, 5.0, 120.0, 23.0), "Undo (Ctrl+Z)", can_undo)
        || desk.hand.strikes(Stroke::Undo)
    {
        editor.undo(desk, &data);
    }
    let can_delete = Look::enabled_if(matches!(editor.chosen, Some(Shape::Floor { .. })));
    if (desk.button(LOWER_BENCH.part(1150.0, 5.0, 120.0, 23.0), "Delete", can_delete)
        || desk.hand.strikes(Stroke::Delete))
        && let Some(shape) = editor.chosen.clone().filter(|_| editor.grip.is_none())
    {
        editor.change(desk, &data, &[Redraw::Remove(shape)]);
    }
    for (index, mode) in Mode::ALL.into_iter().enumerate() {
        let frame = LOWER_BENCH.part(10.0 + 116.0 * index as f32, 42.0, 112.0, 32.0);
        if desk.button(frame, &format!("{mode:?}"), Look::chosen_if(mode == editor.mode)) {
            (editor.mode, editor.chosen, editor.corners) = (mode, None, Vec::new());
        }
    }
    choose_area(desk, editor);
    overlay::legend(desk, LOWER_BENCH.part(620.0, 38.0, 650.0, 66.0));

    let room = status.story.rooms[status.stage.room].width as f32;
    let at = scroll.to_room(desk.hand.at);
    let chosen = match &editor.chosen {
        Some(Shape::Floor { area, index }) => format!("polygon {} of {}", index + 1, area.as_deref().unwrap_or("walk")),
        Some(Shape::Hotspot(id)) => format!("hotspot {id}"),
        None => String::new(),
    };
    desk.sketch.words(LOWER_BENCH.part(15.0, 84.0, 100.0, 22.0), format!("({:.0}, {:.0})", at.x, at.y), HEADING);
    desk.sketch.words(LOWER_BENCH.part(126.0, 84.0, 330.0, 22.0), chosen, BODY);
    if room > CANVAS.x {
        let track = LOWER_BENCH.part(126.0, 122.0, 1144.0, 20.0);
        desk.sketch.words(LOWER_BENCH.part(15.0, 122.0, 100.0, 20.0), "Scroll the room", BODY);
        desk.sketch.plate(track, INK, 6.0);
        desk.sketch.plate(
            track.part(track.width * scroll.x / room, 3.0, track.width * CANVAS.x / room, 14.0),
            GOLD,
            6.0,
        );
        let slid = desk.slide(track, &mut is_sliding).map(|share| share * room - CANVAS.x / 2.0);
        let wheeled = |held| held + 80.0 * desk.hand.wheel_rows as f32;
        scroll.held_at = scroll.held_at.map(|held| slid.unwrap_or(wheeled(held)).clamp(0.0, room - CANVAS.x));
    }
}

/// In a room with areas, a button goes round the lists that a new polygon can join.
fn choose_area(desk: &mut Desk, editor: &mut FloorEditor) {
    let Some(plan) = editor.plan.as_ref().filter(|_| editor.mode == Mode::Draw) else { return };
    let areas = &plan.geometry.file.areas;
    let text = format!("Draw into: {}", editor.area.as_deref().unwrap_or("walk"));
    if areas.ids().next().is_some() && desk.button(LOWER_BENCH.part(126.0, 84.0, 228.0, 22.0), &text, Look::Plain) {
        let next = editor.area.as_deref().and_then(|area| areas.ids().position(|id| id == area)).map_or(0, |at| at + 1);
        editor.area = areas.ids().nth(next).map(str::to_owned);
    }
}

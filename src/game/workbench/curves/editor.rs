//! The selected curve, and what the pointer does to its points.

use std::collections::HashMap;

use bevy::input::common_conditions::input_pressed;

use super::edits::{SetEntry, UndoStep};
use crate::curve::plot::{Plot, points, without_noise};
use crate::curve::{Entry, ResponseCurve, Value};
use crate::game::theme::prelude::*;
use crate::game::workbench::panel::ShowStatus;
use crate::tuning::MAX_SPEED;

/// How near a point a click takes hold of it, and how far it must be pulled before it moves.
const GRAB_RADIUS: f32 = 11.0;
const DRAG_THRESHOLD: f32 = 3.0;
/// Past the end of an axis there is little room to drag in, so each pixel counts this many times.
const OVERSHOOT: f32 = 4.0;
/// For each notch of the wheel.
const ZOOM_STEP: f64 = 1.3;

#[derive(Resource, Default)]
pub struct CurveEditor {
    pub(super) selected: String,
    pub(super) point: Option<usize>,
    /// Where the selected curve lies on the canvas.
    pub plot: Option<Plot>,
    pub(super) is_zoomed: bool,
    drag: Option<PointDrag>,
    gestures: u32,
    /// Each curve as it stood when no point was last held, and as it was before that.
    settled: HashMap<String, ResponseCurve>,
    ghosts: HashMap<String, ResponseCurve>,
}

struct PointDrag {
    from: Vec2,
    curve: ResponseCurve,
    index: usize,
    /// As it was at the press. The one on show grows with the drag.
    plot: Plot,
}

impl CurveEditor {
    /// The selected curve before its last change.
    pub fn ghost(&self) -> Option<&ResponseCurve> {
        self.drag.as_ref().and(self.settled.get(&self.selected)).or(self.ghosts.get(&self.selected))
    }

    pub(super) fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// The hero's speed stands in for a curve that is not there.
    pub(super) fn curve<'a>(&self, tuning: &'a Tuning) -> Option<(&'a Entry, &'a ResponseCurve)> {
        let named = |name| match tuning.catalogue.find(name)?.1 {
            entry @ Entry { value: Value::Curve(curve), .. } => Some((entry, curve)),
            _ => None,
        };
        named(&self.selected).or_else(|| named(MAX_SPEED))
    }
}

/// By its name.
#[derive(Event, Clone)]
pub struct SelectCurve(pub String);

pub fn plugin(app: &mut App) {
    let is_released = not(input_pressed(MouseButton::Left).and_then(in_state(Tool::Curves)));
    let drop_point = |mut editor: ResMut<CurveEditor>| editor.drag = None;
    let systems = (drop_point.run_if(is_released), keep_ghosts).chain();
    app.insert_resource(CurveEditor { selected: MAX_SPEED.to_owned(), ..default() })
        .add_observer(|select: On<SelectCurve>, mut editor: ResMut<CurveEditor>| {
            (editor.selected, editor.point, editor.is_zoomed) = (select.0.clone(), None, false)
        })
        .add_observer(delete_point.run_if(in_state(Tool::Curves).and_then(is_unpaused)))
        .add_systems(Update, systems.before(PresentationSystems::Workbench).run_if(has_loaded));
}

/// Runs while the tool is closed too, so that a change made in a text editor also leaves a ghost.
fn keep_ghosts(tuning: Res<LoadedTuning>, mut editor: ResMut<CurveEditor>, mut is_due: Local<bool>) {
    *is_due |= tuning.is_changed();
    if editor.is_dragging() || !std::mem::take(&mut *is_due) {
        return;
    }
    for (_, entry) in tuning.catalogue.entries() {
        if let Value::Curve(curve) = &entry.value
            && let Some(earlier) = editor.settled.insert(entry.name.clone(), curve.clone()).filter(|it| it != curve)
        {
            editor.ghosts.insert(entry.name.clone(), earlier);
        }
    }
}

/// Changes a curve's points, and puts the result into force or says why it makes no curve.
pub fn reshape_curve(
    curve: &ResponseCurve,
    undo: UndoStep,
    commands: &mut Commands,
    change: impl FnOnce(&mut Vec<DVec2>),
) -> Option<ResponseCurve> {
    let mut points: Vec<DVec2> = points(curve).collect();
    change(&mut points);
    let (inputs, outputs): (Vec<_>, Vec<_>) = points.iter().map(|point| (point.x, point.y)).unzip();
    let new =
        ResponseCurve::new(curve.name(), inputs, outputs).map(|new| new.with_interpolation(curve.interpolation()));
    match &new {
        Ok(new) => commands.trigger(SetEntry::curve(new.clone(), undo)),
        Err(error) => commands.trigger(ShowStatus::error(format!("Not taken: {error}"))),
    }
    new.ok()
}

pub fn press_plot(
    press: On<Pointer<Press>>,
    (tuning, canvas, mut editor): (Res<LoadedTuning>, Res<Canvas>, ResMut<CurveEditor>),
    mut commands: Commands,
) {
    let (Some((_, curve)), Some(plot)) = (editor.curve(&tuning), editor.plot) else { return };
    let at = canvas.locate(press.pointer_location.position);
    let distances =
        points(curve).enumerate().filter(|it| plot.shows(it.1)).map(|(index, it)| (index, plot.place(it).distance(at)));
    let touched = distances.filter(|(_, distance)| *distance <= GRAB_RADIUS).min_by(|a, b| a.1.total_cmp(&b.1));
    editor.gestures += 1;
    let grabbed = match (press.button, touched) {
        (PointerButton::Primary, Some((index, _))) => Some((curve.clone(), index)),
        (PointerButton::Primary, None) if plot.frame.contains(at) => {
            let new = DVec2::new(plot.x.snap(plot.value_at(at).x), plot.y.snap(plot.value_at(at).y));
            let (index, undo) =
                (curve.inputs().partition_point(|&input| input < new.x), UndoStep::Gesture(editor.gestures));
            reshape_curve(curve, undo, &mut commands, |points| points.insert(index, new)).map(|more| (more, index))
        }
        (PointerButton::Secondary, Some((index, _))) => {
            reshape_curve(curve, UndoStep::Own, &mut commands, |points| _ = points.remove(index));
            None
        }
        _ => return,
    };
    editor.point = grabbed.as_ref().map(|(_, index)| *index);
    editor.drag = grabbed.map(|(curve, index)| PointDrag { from: at, curve, index, plot });
}

/// A point stays between its neighbours, and keeps its input while Shift is held.
pub fn drag_point(
    moved: On<Pointer<Drag>>,
    (editor, tuning, canvas, held): (Res<CurveEditor>, Res<LoadedTuning>, Res<Canvas>, Res<HeldActions>),
    mut commands: Commands,
) {
    let Some(&PointDrag { from, ref curve, index, plot }) = editor.drag.as_ref() else { return };
    let is_over_stamina = editor
        .curve(&tuning)
        .is_some_and(|(entry, _)| entry.name.ends_with("stamina") || entry.input_unit.as_deref() == Some("stamina"));
    let keeps_input = held.contains(&InputAction::Edit(EditAction::Modify));
    let by = (canvas.locate(moved.pointer_location.position) - from) * if keeps_input { Vec2::Y } else { Vec2::ONE };
    reshape_curve(curve, UndoStep::Gesture(editor.gestures), &mut commands, |points| {
        let (at, corner) = (plot.place(points[index]) + by, plot.frame.at(1.0, 0.0));
        let beyond = Vec2::new((at.x - corner.x).max(0.0), (at.y - corner.y).min(0.0));
        let wanted = plot.value_at(at + beyond * (OVERSHOOT - 1.0)).max(DVec2::new(plot.x.low, plot.y.low));
        // Nobody is fresher than fresh, so that axis does not grow.
        let input = if is_over_stamina { plot.x.snap(wanted.x) } else { plot.x.round(wanted.x) };
        let least = index.checked_sub(1).map_or(f64::MIN, |left| without_noise(points[left].x + plot.x.grain()));
        let most = points.get(index + 1).map_or(f64::MAX, |right| without_noise(right.x - plot.x.grain()));
        if by.x.abs() >= DRAG_THRESHOLD && least <= most {
            points[index].x = input.clamp(least, most);
        }
        if by.y.abs() >= DRAG_THRESHOLD {
            points[index].y = plot.y.round(wanted.y);
        }
    });
}

/// About the pointer. Zooming out ends on the whole curve.
pub fn zoom_plot(
    scroll: On<Pointer<Scroll>>,
    (tuning, canvas, mut editor): (Res<LoadedTuning>, Res<Canvas>, ResMut<CurveEditor>),
) {
    const DEEPEST: f64 = 1000.0;
    let Some(((_, curve), plot)) = editor.curve(&tuning).zip(editor.plot).filter(|_| !editor.is_dragging()) else {
        return;
    };
    let about = plot.value_at(
        canvas.locate(scroll.pointer_location.position).clamp(plot.frame.at(0.0, 0.0), plot.frame.at(1.0, 1.0)),
    );
    let times = ZOOM_STEP.powf(notches(scroll.unit, scroll.y, &canvas).into());
    let (x, y) = (plot.x.zoomed(about.x, times), plot.y.zoomed(about.y, times));
    let whole = Plot::fitting(plot.frame, [curve].into_iter()).x;
    let depth = (whole.high - whole.low) / (x.high - x.low);
    if depth <= DEEPEST {
        (editor.plot, editor.is_zoomed) = (Some(Plot { x, y, ..plot }), depth > 1.0 + 1e-6);
    }
}

fn delete_point(
    action: On<InputAction>,
    (tuning, mut editor): (Res<LoadedTuning>, ResMut<CurveEditor>),
    mut commands: Commands,
) {
    if *action == InputAction::Edit(EditAction::Delete)
        && !editor.is_dragging()
        && let Some((_, curve)) = editor.curve(&tuning)
        && let Some(index) = editor.point.take().filter(|&index| index < curve.inputs().len())
    {
        reshape_curve(curve, UndoStep::Own, &mut commands, |points| _ = points.remove(index));
    }
}

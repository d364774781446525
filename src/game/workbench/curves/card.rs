//! The card with the chosen curve, whose points can be dragged.

use std::collections::HashMap;

use bevy::{math::DVec2, prelude::*};

use super::changes::Tuner;
use crate::{
    curve::{
        Entry, Interpolation, ResponseCurve, Value,
        plot::{Plot, points, without_noise},
        same_name,
    },
    game::{
        files::LoadedTuning,
        play::{Actor, Beat, Body, Hero, Status},
        view::{CANVAS, Scroll},
        workbench::{Desk, Tool, hand::Stroke, widgets::Look},
    },
    media::{
        palette::{CREAM, FADED, GOLD, INK, NAVY, NIGHT, RED},
        sketch::{Align, Frame, Line, Type},
    },
    tuning::{MAX_SPEED, Tuning},
};

const CARD: Frame = Frame::new(12.0, 12.0, 612.0, 256.0);
/// How near a point a click takes hold of it, and how far it must be pulled before it moves.
const REACH: f32 = 11.0;
const SLACK: f32 = 3.0;

#[derive(Resource)]
pub struct CurveEditor {
    pub(super) chosen: String,
    point: Option<usize>,
    drag: Option<Drag>,
    is_on_the_right: bool,
    /// Each curve as it stood when no point was last held, and as it was before that.
    settled: HashMap<String, ResponseCurve>,
    ghosts: HashMap<String, ResponseCurve>,
    plot: Option<Plot>,
}

struct Drag {
    from: Vec2,
    curve: ResponseCurve,
    /// Whether undo already knows of this gesture.
    is_remembered: bool,
}

impl Default for CurveEditor {
    fn default() -> Self {
        let (chosen, settled, ghosts) = (MAX_SPEED.to_owned(), default(), default());
        Self { chosen, point: None, drag: None, is_on_the_right: false, settled, ghosts, plot: None }
    }
}

impl CurveEditor {
    /// Where the chosen curve lies on the canvas.
    pub fn plot(&self) -> Option<Plot> {
        self.plot
    }

    /// The chosen curve before its last change.
    pub fn ghost(&self) -> Option<&ResponseCurve> {
        self.drag.as_ref().and(self.settled.get(&self.chosen)).or(self.ghosts.get(&self.chosen))
    }

    pub(super) fn choose(&mut self, name: &str) {
        (self.chosen, self.point) = (name.to_owned(), None);
    }

    pub(super) fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    fn card(&self) -> Frame {
        Frame { x: if self.is_on_the_right { CANVAS.x - CARD.x - CARD.width } else { CARD.x }, ..CARD }
    }

    fn curve<'a>(&mut self, tuning: &'a Tuning) -> Option<(&'a Entry, &'a ResponseCurve)> {
        let named = |name| match tuning.catalogue.find(name)?.1 {
            entry @ Entry { value: Value::Curve(curve), .. } => Some((entry, curve)),
            _ => None,
        };
        let (entry, curve) = named(&self.chosen).or_else(|| named(MAX_SPEED))?;
        self.chosen.clone_from(&entry.name);
        Some((entry, curve))
    }
}

/// Runs while the tool is shut too, so that a change made in a text editor also leaves a ghost.
pub fn keep_ghosts(
    tuning: Res<LoadedTuning>,
    desk: Res<Desk>,
    mut editor: ResMut<CurveEditor>,
    mut is_due: Local<bool>,
) {
    editor.drag.take_if(|_| desk.tool != Some(Tool::Curves));
    *is_due |= tuning.is_changed();
    if editor.drag.is_some() || !std::mem::take(&mut *is_due) {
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

/// The same curve with its points changed, or why that makes no curve.
fn reshaped(curve: &ResponseCurve, desk: &mut Desk, change: impl FnOnce(&mut Vec<DVec2>)) -> Option<ResponseCurve> {
    let mut points: Vec<DVec2> = points(curve).collect();
    change(&mut points);
    let (inputs, outputs): (Vec<_>, Vec<_>) = points.iter().map(|point| (point.x, point.y)).unzip();
    let new = ResponseCurve::new(curve.name(), inputs, outputs);
    Some(
        new.map_err(|error| desk.complain(format!("Not taken: {error}")))
            .ok()?
            .with_interpolation(curve.interpolation()),
    )
}

/// A point stays between its neighbours, and keeps its input while Shift is held.
fn pull(points: &mut [DVec2], index: usize, plot: &Plot, by: Vec2) {
    let wanted = plot.value_at(plot.place(points[index]) + by);
    let least = index.checked_sub(1).map_or(f64::MIN, |left| without_noise(points[left].x + plot.x.grain()));
    let most = points.get(index + 1).map_or(f64::MAX, |right| without_noise(right.x - plot.x.grain()));
    if by.x.abs() >= SLACK && least <= most {
        points[index].x = plot.x.snap(wanted.x).clamp(least, most);
    }
    if by.y.abs() >= SLACK {
        points[index].y = plot.y.snap(wanted.y);
    }
}

pub fn edit(mut desk: ResMut<Desk>, mut tuner: Tuner, mut editor: ResMut<CurveEditor>) {
    let (tuning, desk) = (tuner.tuning.clone(), &mut *desk);
    let (Some((_, curve)), Some(plot)) = (editor.curve(&tuning), editor.plot) else { return };
    let (name, at) = (curve.name(), desk.hand.at);
    let distance = |index: &usize| plot.place(DVec2::new(curve.inputs()[*index], curve.outputs()[*index])).distance(at);
    let nearest = (0..curve.inputs().len()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let touched = nearest.filter(|index| distance(index) <= REACH);
    let point = editor.point.filter(|&index| index < curve.inputs().len());
    let deletes = desk.hand.strikes(Stroke::Delete) && desk.typing.is_none();
    let doomed = touched.filter(|_| desk.hand.right_clicks()).or(point.filter(|_| deletes));

    if let Some((drag, index)) = editor.drag.as_mut().zip(point) {
        let by = (at - drag.from) * if desk.hand.holds_shift { Vec2::Y } else { Vec2::ONE };
        if let Some(pulled) =
            reshaped(&drag.curve, desk, |points| pull(points, index, &plot, by)).filter(|it| it != curve)
            && tuner.set(desk, name, &Value::Curve(pulled))
            && !std::mem::replace(&mut drag.is_remembered, true)
        {
            tuner.changes.remember(name, Value::Curve(drag.curve.clone()));
        }
    } else if let Some(index) = doomed {
        editor.point = None;
        if let Some(fewer) = reshaped(curve, desk, |points| _ = points.remove(index)) {
            tuner.change(desk, name, &Value::Curve(fewer));
        }
    } else if desk.hand.clicks() && touched.is_some() {
        editor.point = touched;
        editor.drag = Some(Drag { from: at, curve: curve.clone(), is_remembered: false });
    } else if desk.is_clicked(plot.frame) {
        let new = DVec2::new(plot.x.snap(plot.value_at(at).x), plot.y.snap(plot.value_at(at).y));
        let index = curve.inputs().partition_point(|&input| input < new.x);
        if let Some(more) = reshaped(curve, desk, |points| points.insert(index, new))
            && tuner.change(desk, name, &Value::Curve(more.clone()))
        {
            editor.point = Some(index);
            editor.drag = Some(Drag { from: at, curve: more, is_remembered: true });
        }
    }
    editor.drag.take_if(|_| !desk.hand.is_down);
}

pub fn draw(
    (mut desk, mut editor): (ResMut<Desk>, ResMut<CurveEditor>),
    (mut tuner, status, scroll): (Tuner, Status, Res<Scroll>),
    (hero, actors): (Single<&Body, With<Hero>>, Query<(&Actor, &Body)>),
) {
    let desk = &mut *desk;
    let Some((entry, curve)) = editor.curve(&status.tuning) else { return };
    // The card steps aside for the hero, but never from under the pointer.
    let is_in_use = editor.is_dragging() || editor.card().contains(desk.hand.at);
    let body = scroll.to_canvas(hero.walker.position.as_vec2()) - Vec2::Y * 50.0;
    editor.is_on_the_right ^= !is_in_use && editor.card().contains(body);
    let card = editor.card();
    desk.panel(card.inset(-3.0, -3.0), NIGHT, 13.0);
    desk.sketch.plate(card, CREAM, 10.0);
    desk.sketch.words(card.part(14.0, 5.0, 420.0, 26.0), &entry.name, Type::bold(19.0, INK));

    // The axes hold still under a point that is being dragged.
    let curves = [curve].into_iter().chain(editor.ghost());
    let fitted = Plot::fitting(card.part(54.0, 40.0, card.width - 78.0, 160.0), curves);
    let plot = editor.plot.filter(|_| editor.is_dragging()).unwrap_or(fitted);
    editor.plot = Some(plot);
    plot.draw_axes(&mut desk.sketch, entry);
    if let Some(ghost) = editor.ghost().filter(|ghost| *ghost != curve) {
        desk.sketch.line(Line::new(plot.trace(ghost), FADED, 2.0).dashed());
    }
    plot.draw_curve(&mut desk.sketch, curve);
    if let Some(input) = present_input(&entry.name, &status, &actors) {
        let (output, unit) = (curve.get_result(input), entry.output_unit.as_deref().unwrap_or_default());
        let dot = plot.place(DVec2::new(input, output));
        desk.sketch.plate(Frame::new(dot.x.round() - 1.0, dot.y, 2.0, plot.frame.at(0.0, 1.0).y - dot.y), RED, 0.0);
        desk.sketch.dot(dot, 5.0, RED, CREAM);
        let style = Type::bold(16.0, RED).aligned(Align::Right);
        desk.sketch.words(card.part(380.0, 5.0, 218.0, 26.0), format!("now {output:.2} {unit} at {input:.2}"), style);
    }
    if let Some(new) = controls(desk, &editor, curve, &plot) {
        tuner.change(desk, &entry.name, &Value::Curve(new));
    }
}

/// The row under the plot: how the points are joined, and the numbers of the one in hand.
fn controls(desk: &mut Desk, editor: &CurveEditor, curve: &ResponseCurve, plot: &Plot) -> Option<ResponseCurve> {
    let cell = |x, width| editor.card().part(x, 227.0, width, 22.0);
    let mut new = None;
    for (index, kind) in Interpolation::ALL.into_iter().enumerate() {
        if desk.button(
            cell(14.0 + 100.0 * index as f32, 96.0),
            kind.name(),
            Look::chosen_if(kind == curve.interpolation()),
        ) {
            new = Some(curve.clone().with_interpolation(kind));
        }
    }
    let Some((index, point)) = editor.point.and_then(|index| points(curve).enumerate().nth(index)) else { return new };
    desk.sketch.dot(plot.place(point), 6.0, GOLD, NAVY);
    for (axis, (name, x)) in [("Input", 346.0), ("Output", 476.0)].into_iter().enumerate() {
        desk.sketch.words(cell(x, 54.0), name, Type::italic(16.0, INK).aligned(Align::Right));
        if let Some(typed) = desk.number(cell(x + 60.0, 62.0), &format!("{name} {index}"), point[axis]) {
            new = reshaped(curve, desk, |points| points[index][axis] = typed);
        }
    }
    new
}

/// What the game is feeding a curve now, if it is using it: someone's stamina, or the length of the line on show.
fn present_input(name: &str, status: &Status, actors: &Query<(&Actor, &Body)>) -> Option<f64> {
    let (story, staging) = (&status.story, &status.tuning.staging);
    if same_name(name, staging.line_time.name()) {
        let Some(Beat::Line(line)) = status.script.beat() else { return None };
        return Some(story.lines[*line].text.chars().count() as f64);
    }
    let is_user = |actor: &Actor| {
        let gait = story.gait(actor.who, status.stage.room, &status.tuning);
        let breath = (actor.who == story.hero).then_some(&staging.breath_loudness);
        [&gait.max_speed, &gait.walking_share].into_iter().chain(breath).any(|curve| same_name(curve.name(), name))
    };
    let users = actors.iter().filter(|(actor, _)| actor.is_on_stage && is_user(actor));
    users.min_by_key(|(actor, _)| actor.who != story.hero).map(|(_, body)| body.walker.stamina)
}

//! The card over the scene: the selected curve's plot, and the controls under it.

use bevy::ui_widgets::observe;

use super::editor::{CurveEditor, drag_point, press_plot, reshape_curve, zoom_plot};
use super::edits::{CurveEdits, SetEntry, UndoStep};
use crate::curve::plot::{Axis, Plot, points};
use crate::curve::{Interpolation, ResponseCurve, same_name};
use crate::game::theme::prelude::*;
use crate::game::workbench::panel::{right_aligned, tool_button};
use crate::media::palette;
use crate::media::sketch::{Align, Frame, Line, Sketch, TextStyle};
use crate::motion::GaitEntry;
use crate::story::TrialId;

pub const CARD: Frame = Frame::new(12.0, 12.0, 612.0, 256.0);
pub const BORDER: f32 = 3.0;

/// With its place on the canvas.
#[derive(Component)]
#[require(Hovered, Pickable, Name::new("curve card"))]
pub struct CurveCard(pub Frame);

/// Takes the other side, so the curve's card stays where it is.
#[derive(Component)]
pub struct TrialCard(pub TrialId);

#[derive(Component)]
struct PlotView;

#[derive(Component, Event, Clone, Copy)]
struct SetInterpolation(Interpolation);

#[derive(Component)]
struct PointFields;

/// The field for the selected point's input (0) or output (1).
#[derive(Component)]
struct PointField(usize);

pub fn plugin(app: &mut App) {
    let systems = (make_way_for_hero, draw_plot, show_controls).chain().run_if(in_state(Tool::Curves));
    app.add_observer(set_interpolation)
        .add_observer(set_point)
        .add_systems(OnEnter(Tool::Curves), spawn_card)
        .add_systems(Update, systems.in_set(PresentationSystems::Workbench));
}

fn spawn_card(mut commands: Commands) {
    let cell = |x, width| node_at(x, 227.0, width, 22.0);
    let card =
        (CurveCard(CARD), rounded(10.0, node_at(CARD.x, CARD.y, CARD.width, CARD.height)), BackgroundColor(CREAM));
    let (outline, gestures) = (
        Outline::new(px(BORDER), px(0), NIGHT),
        (observe(press_plot), observe(drag_point), observe(zoom_plot), ScrollList::STILL),
    );
    let layer = |layer: UiLayer| (layer.z(), DespawnOnExit(Tool::Curves));
    commands.spawn((PlotView, SketchView::default(), whole_canvas(), layer(UiLayer::Sketches)));
    let mut card = commands.spawn((card, outline, gestures, layer(UiLayer::Workbench)));
    for (index, choice) in Interpolation::ALL.map(SetInterpolation).into_iter().enumerate() {
        let node = cell(14.0 + 100.0 * index as f32, 96.0);
        card.with_child((choice, tool_button(node, choice.0.name(), triggers(choice))));
    }
    let card = card.id();
    let mut fields = commands.spawn((PointFields, node_at(0.0, 0.0, 0.0, 0.0), ChildOf(card)));
    for (axis, (name, x)) in [("Input", 346.0), ("Output", 476.0)].into_iter().enumerate() {
        fields.with_child(text_cell(right_aligned(cell(x, 54.0)), label(name, italic(16.0), INK)));
        fields.with_child((PointField(axis), number_field(0.0, cell(x + 60.0, 62.0))));
    }
}

/// The card moves to the other side, but never from under the pointer.
fn make_way_for_hero(
    (editor, scroll, hero): (Res<CurveEditor>, Res<RoomScroll>, Single<&DrawnPosition, With<Hero>>),
    card: Single<(&mut CurveCard, &mut Node, &Hovered)>,
    trial_cards: Query<(), With<TrialCard>>,
) {
    let (mut card, mut node, hovered) = card.into_inner();
    if trial_cards.is_empty()
        && !editor.is_dragging()
        && !hovered.get()
        && card.0.contains(scroll.to_canvas(hero.0) - Vec2::Y * 50.0)
    {
        card.0.x = CANVAS.x - card.0.x - CARD.width;
        node.left = px(card.0.x);
    }
}

fn draw_plot(
    (story, tuning, edits, mut editor): (Res<LoadedStory>, Res<LoadedTuning>, Res<CurveEdits>, ResMut<CurveEditor>),
    (card, mut view): (Single<&CurveCard>, Single<&mut SketchView, With<PlotView>>),
    actors: Query<(&Gait, &Stamina, &Rise, Has<Hero>), With<OnStage>>,
    speech: Query<&Speaking>,
) {
    let Some((entry, curve)) = editor.curve(&tuning) else { return };
    let (mut sketch, card) = (Sketch::default(), card.0);
    sketch.text(card.part(14.0, 5.0, 420.0, 26.0), &entry.name, TextStyle::bold(19.0, palette::INK));

    let other = edits.other_version(&entry.name).filter(|(_, other)| *other != curve);
    let reference = other
        .or(editor.ghost().filter(|ghost| *ghost != curve).map(|ghost| ("before", ghost)))
        .map(|it| (it.0, it.1.clone()));
    let frame = card.part(54.0, 40.0, card.width - 78.0, 160.0);
    let plot = match editor.plot {
        Some(plot) if editor.is_zoomed => Plot { frame, ..plot },
        // Under a point that is being dragged, the axes only grow.
        Some(plot) if editor.is_dragging() => {
            let grow =
                |axis: Axis, values: &[f64]| Axis::covering(axis.low, values.iter().copied().fold(axis.high, f64::max));
            Plot { frame, x: grow(plot.x, curve.inputs()), y: grow(plot.y, curve.outputs()) }
        }
        _ => Plot::fitting(frame, [curve].into_iter().chain(reference.iter().map(|it| &it.1))),
    };
    editor.plot = Some(plot);
    plot.draw_axes(&mut sketch, entry.units());
    if let Some((version, reference)) = reference {
        sketch.line(Line::new(plot.trace(&reference), palette::FADED, 2.0).dashed());
        sketch.text(
            frame.part(0.0, 0.0, frame.width, 20.0),
            format!("dashed: {version}"),
            TextStyle::italic(16.0, palette::FADED).aligned(Align::Centre),
        );
    }
    plot.draw_curve(&mut sketch, curve);

    // What the game is feeding this curve now: someone's stamina, the rise under their feet, or the length of the line on show.
    let is_this = |other: &ResponseCurve| same_name(other.name(), curve.name());
    let input_of = |(gait, stamina, rise, is_hero): (&Gait, &Stamina, &Rise, bool)| {
        let is_of_slopes = is_this(&gait[GaitEntry::SlopeSpeed]) || is_this(&gait[GaitEntry::SlopeDrain]);
        let is_used =
            gait.0.0.iter().any(|curve| is_this(curve)) || is_hero && is_this(&tuning.staging.breath_loudness);
        Some((is_hero, if is_of_slopes { rise.0? } else { stamina.0 })).filter(|_| is_used)
    };
    let user = actors.iter().filter_map(input_of).max_by_key(|&(is_hero, _)| is_hero);
    let line = speech.iter().find(|_| is_this(&tuning.staging.line_time));
    let letters = line.map(|line| story.lines[line.0].text.chars().count() as f64);
    if let Some(input) = letters.or(user.map(|(_, input)| input)) {
        let (output, unit) = (curve.get_result(input), entry.output_unit.as_deref().unwrap_or_default());
        let (dot, style) =
            (plot.place(DVec2::new(input, output)), TextStyle::bold(16.0, palette::RED).aligned(Align::Right));
        sketch.rect(Frame::new(dot.x.round() - 1.0, dot.y, 2.0, plot.frame.at(0.0, 1.0).y - dot.y), palette::RED, 0.0);
        sketch.dot(dot, 5.0, palette::RED, palette::CREAM);
        sketch.text(card.part(380.0, 5.0, 218.0, 26.0), format!("now {output:.2} {unit} at {input:.2}"), style);
    }
    if let Some(point) = editor.point.and_then(|index| points(curve).nth(index)).filter(|&point| plot.shows(point)) {
        sketch.dot(plot.place(point), 6.0, palette::GOLD, palette::NAVY);
    }
    view.set_if_neq(SketchView(sketch));
}

fn show_controls(
    (tuning, editor): (Res<LoadedTuning>, Res<CurveEditor>),
    choices: Query<(Entity, &SetInterpolation)>,
    (mut group, mut fields): (Single<&mut Visibility, With<PointFields>>, Query<(&PointField, &mut NumberField)>),
    mut commands: Commands,
) {
    let Some((_, curve)) = editor.curve(&tuning) else { return };
    choices
        .iter()
        .for_each(|(button, it)| _ = commands.entity(button).toggle::<Checked>(it.0 == curve.interpolation()));
    let point = editor.point.and_then(|index| points(curve).nth(index));
    group.set_if_neq(visible_if(point.is_some()));
    for (&PointField(axis), mut field) in &mut fields {
        field.set_if_neq(NumberField(point.unwrap_or_default()[axis]));
    }
}

fn set_interpolation(
    choice: On<SetInterpolation>,
    (tuning, editor): (Res<LoadedTuning>, Res<CurveEditor>),
    mut commands: Commands,
) {
    if let Some((_, curve)) = editor.curve(&tuning) {
        commands.trigger(SetEntry::curve(curve.clone().with_interpolation(choice.0), UndoStep::Own));
    }
}

fn set_point(
    typed: On<NumberTyped>,
    fields: Query<&PointField>,
    (tuning, editor): (Res<LoadedTuning>, Res<CurveEditor>),
    mut commands: Commands,
) {
    if let (Ok(&PointField(axis)), &Ok(number), Some((_, curve))) =
        (fields.get(typed.entity), &typed.number, editor.curve(&tuning))
        && let Some(index) = editor.point.filter(|&index| index < curve.inputs().len())
    {
        reshape_curve(curve, UndoStep::Own, &mut commands, |points| points[index][axis] = number);
    }
}

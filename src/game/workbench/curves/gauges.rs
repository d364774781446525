//! What the curves do to play: the hero's last ten seconds, and the margin of each trial.

use std::collections::VecDeque;

use bevy::ui_widgets::{SliderValue, ValueChange, observe};

use super::trial_card::ToggleTrialCard;
use crate::curve::plot::{Axis, Plot};
use crate::game::hot_reload::{LiveCheck, RequestCheck};
use crate::game::theme::prelude::*;
use crate::game::workbench::panel::{ROW_HEIGHT, list_row, row_note, spawn_list, tool_button};
use crate::media::palette;
use crate::media::sketch::{Align, Frame, Line, Sketch, TextStyle};
use crate::motion::{GaitEntry, to_kmh};

const CHART_SECONDS: f64 = 10.0;
const CHART: Frame = Frame::new(0.0, 0.0, 226.0, 84.0);

/// One for each tick, the newest first.
#[derive(Resource, Default)]
struct Samples(VecDeque<Sample>);

#[derive(Clone, Copy, Default)]
struct Sample {
    speed_kmh: f64,
    stamina: f64,
}

/// On the hero, it holds his stamina at this value.
#[derive(Component)]
struct StaminaPin(f64);

#[derive(Component, Event, Clone, Copy)]
struct TogglePin;

#[derive(Component)]
struct PinSlider;

#[derive(Component)]
struct Chart;

#[derive(Component)]
struct MarginList;

pub fn plugin(app: &mut App) {
    let after_moving =
        (hold_pin, take_sample).chain().after(SimulationSystems::Movement).before(SimulationSystems::Trials);
    let unpin = |hero: Single<Entity, With<StaminaPin>>, mut commands: Commands| {
        _ = commands.entity(*hero).remove::<StaminaPin>()
    };
    app.init_resource::<Samples>()
        .add_observer(toggle_pin)
        // So that nobody plays on with it by mistake.
        .add_systems(OnEnter(Tool::Closed), unpin)
        .add_systems(OnEnter(Tool::Curves), |mut commands: Commands| commands.trigger(RequestCheck))
        .add_systems(FixedUpdate, after_moving.in_set(Simulation))
        .add_systems(Update, (draw_chart, show_pin, list_margins).in_set(PresentationSystems::Workbench));
}

pub fn spawn_gauges(panel: &mut ChildSpawnerCommands) {
    panel.spawn(text_cell(node_at(841.0, 31.0, CHART.width, ROW_HEIGHT), label("Last ten seconds", bold(15.0), GOLD)));
    let node = rounded(4.0, node_at(836.0, 49.0, CHART.width, CHART.height));
    panel.spawn((Chart, SketchView::default(), node, BackgroundColor(INK)));
    panel.spawn((TogglePin, tool_button(node_at(836.0, 137.0, 98.0, 20.0), "Pin stamina", triggers(TogglePin))));
    panel.spawn((PinSlider, slider(node_at(942.0, 141.0, 118.0, 12.0), 0.1), observe(slide_pin)));
    spawn_list(panel, "Trial margins", Frame::new(1070.0, 31.0, 200.0, 6.0 * ROW_HEIGHT), MarginList);
}

fn toggle_pin(_: On<TogglePin>, hero: Single<(Entity, &Stamina, Has<StaminaPin>), With<Hero>>, mut commands: Commands) {
    let (hero, stamina, is_pinned) = *hero;
    commands.entity(hero).remove::<StaminaPin>().insert_if(StaminaPin(stamina.0), || !is_pinned);
}

fn slide_pin(slide: On<ValueChange<f32>>, hero: Single<Entity, With<Hero>>, mut commands: Commands) {
    commands.entity(*hero).insert(StaminaPin((f64::from(slide.value) * 100.0).round() / 100.0));
}

fn hold_pin(mut hero: Single<(&StaminaPin, &mut Stamina)>) {
    hero.1.0 = hero.0.0;
}

fn take_sample(hero: Single<(&Speed, &Stamina), With<Hero>>, mut samples: ResMut<Samples>) {
    samples.0.truncate(ticks(CHART_SECONDS) as usize);
    samples.0.push_front(Sample { speed_kmh: to_kmh(hero.0.0), stamina: hero.1.0 });
}

fn show_pin(
    (button, track): (Single<Entity, With<TogglePin>>, Single<Entity, With<PinSlider>>),
    hero: Single<(&Stamina, Option<&StaminaPin>), With<Hero>>,
    mut commands: Commands,
) {
    commands.entity(*button).toggle::<Checked>(hero.1.is_some());
    commands.entity(*track).insert(SliderValue(hero.1.map_or(hero.0.0, |pinned| pinned.0) as f32));
}

fn draw_chart(mut view: Single<&mut SketchView, With<Chart>>, samples: Res<Samples>, gait: Single<&Gait, With<Hero>>) {
    let (mut sketch, now) = (Sketch::default(), samples.0.front().copied().unwrap_or_default());
    let top_speed =
        samples.0.iter().map(|it| it.speed_kmh).fold(*gait[GaitEntry::MaxSpeed].output_range().end(), f64::max);
    let mut trace = |top: f64, paint, read: fn(&Sample) -> f64, legend: String, align| {
        let (x, y) = (Axis::covering(-CHART_SECONDS, 0.0), Axis::covering(0.0, top));
        let plot = Plot { frame: CHART.part(4.0, 20.0, CHART.width - 8.0, CHART.height - 24.0), x, y };
        let points = samples.0.iter().enumerate().map(|(age, it)| DVec2::new(age as f64 * -TICK, read(it)));
        sketch.line(Line::new(points.step_by(3).map(|point| plot.place(point)), paint, 2.0));
        let top_row = CHART.part(5.0, 0.0, CHART.width - 10.0, ROW_HEIGHT);
        sketch.text(top_row, legend, TextStyle::bold(14.0, paint).aligned(align));
    };
    trace(1.0, palette::GOLD, |it| it.stamina, format!("stamina {:.2}", now.stamina), Align::Right);
    trace(top_speed, palette::SEA, |it| it.speed_kmh, format!("speed {:.1} km/h", now.speed_kmh), Align::Left);
    view.set_if_neq(SketchView(sketch));
}

fn list_margins(
    list: Single<(Entity, Ref<MarginList>)>,
    (story, check): (Res<LoadedStory>, Res<LiveCheck>),
    mut commands: Commands,
) {
    if !list.1.is_added() && !check.is_changed() {
        return;
    }
    let mut list = commands.entity(list.0);
    list.despawn_children();
    for trial in story.trials.ids() {
        let verdict = check.trials().iter().find(|verdict| verdict.trial == trial);
        let (margin, colour) = match verdict.map(|verdict| (verdict, verdict.margin)) {
            Some((verdict, Some(margin))) if !verdict.passes() => (margin.to_string(), CORAL),
            Some((verdict, Some(margin))) if !verdict.warnings.is_empty() => (format!("! {margin}"), GOLD),
            Some((_, Some(margin))) => (margin.to_string(), SEA),
            Some((_, None)) => ("no way".to_owned(), CORAL),
            None if check.is_checking() => ("…".to_owned(), LILAC),
            None => ("never begun".to_owned(), LILAC),
        };
        let name = text_cell(node_at(5.0, 0.0, 100.0, ROW_HEIGHT), label(story.trials.name(trial), bold(14.0), CREAM));
        let show = triggers(ToggleTrialCard(story.trials.name(trial).to_owned()));
        list.with_child((list_row(), show, ButtonStyle::TOOL_ROW, children![name, row_note(&margin, colour)]));
    }
}

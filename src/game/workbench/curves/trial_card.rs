//! A trial, as distance and stamina against time. It is run again, on another thread, whenever the curves change.

use super::card::{BORDER, CARD, CurveCard, TrialCard};
use crate::check::{Runner, Sample, Traces, traces};
use crate::curve::plot::{Axis, Plot};
use crate::game::hot_reload::LiveCheck;
use crate::game::loading::{Job, Waker};
use crate::game::theme::prelude::*;
use crate::media::palette;
use crate::media::sketch::{Align, Frame, Line, Sketch, TextStyle};
use crate::story::{Progress, TrialId};

/// More than these would not show, and would slow a drag.
const MAX_POINTS: usize = 120;
/// How much longer than the race itself the time axis is, where someone is far slower.
const TIME_PAST_THE_END: f64 = 1.6;

/// By the trial's id.
#[derive(Event, Clone)]
pub struct ToggleTrialCard(pub String);

#[derive(Component, Default)]
struct Tracing {
    is_current: bool,
    job: Option<Job<Traces>>,
}

pub fn plugin(app: &mut App) {
    let close = |_: On<StoryReloaded>, card: Single<Entity, With<TrialCard>>, mut commands: Commands| {
        commands.entity(*card).despawn()
    };
    app.add_observer(toggle_card).add_observer(close).add_systems(Update, trace.in_set(PresentationSystems::Workbench));
}

fn toggle_card(
    toggle: On<ToggleTrialCard>,
    (story, beside): (Res<LoadedStory>, Single<&CurveCard>),
    open: Query<(Entity, &TrialCard)>,
    mut commands: Commands,
) {
    open.iter().for_each(|(card, _)| commands.entity(card).despawn());
    if let Some(trial) = story.trials.id(&toggle.0).filter(|&trial| open.iter().all(|(_, card)| card.0 != trial)) {
        let node = rounded(10.0, node_at(CANVAS.x - beside.0.x - CARD.width, CARD.y, CARD.width, CARD.height));
        let paper = (node, BackgroundColor(CREAM), Outline::new(px(BORDER), px(0), NIGHT), UiLayer::Workbench.z());
        let view = (TrialCard(trial), Tracing::default(), SketchView::default(), triggers(toggle.clone()));
        commands.spawn((view, paper, DespawnOnExit(Tool::Curves)));
    }
}

fn trace(
    (story, tuning, check, waker): (Res<LoadedStory>, Res<LoadedTuning>, Res<LiveCheck>, Res<Waker>),
    card: Single<(&TrialCard, &mut Tracing, &mut SketchView)>,
) {
    let (&TrialCard(trial), mut tracing, mut view) = card.into_inner();
    tracing.is_current &= !tuning.is_changed() && !check.is_changed();
    if let Some(traces) = tracing.job.as_ref().and_then(Job::take) {
        view.set_if_neq(SketchView(sketch(&story, trial, &traces)));
        tracing.job = None;
    }
    if tracing.job.is_none() && !std::mem::replace(&mut tracing.is_current, true) {
        // The state that the checker tried it from has his load, and the stamina that he can bring.
        let tried = check.trials().iter().find(|verdict| verdict.trial == trial).map(|verdict| verdict.from.clone());
        let from = tried.unwrap_or(Progress { trial: Some(trial), ..Progress::at(story.trials[trial].start) });
        let (story, tuning) = (story.0.clone(), tuning.0.clone());
        tracing.job = Some(waker.spawn(move || traces(&story, &tuning, trial, &from)));
    }
}

fn style(story: &Story, runner: Runner) -> (&str, Line) {
    let line = |paint, width| Line::new([], paint, width);
    match runner {
        Runner::Walking => ("walking", line(palette::FADED, 2.0).dashed()),
        Runner::Running => ("running", line(palette::RED, 2.0).dashed()),
        Runner::BestPlan => ("best plan", line(palette::NAVY, 3.0)),
        Runner::Other(who) => (&story.characters[who].name, line(palette::GOLD, 3.0)),
    }
}

fn sketch(story: &Story, trial: TrialId, traces: &Traces) -> Sketch {
    let (mut sketch, card) = (Sketch::default(), Frame::new(0.0, 0.0, CARD.width, CARD.height));
    sketch.text(
        card.part(14.0, 5.0, 420.0, 26.0),
        capitalised(&story.trials[trial].name),
        TextStyle::bold(19.0, palette::INK),
    );
    if let Some(deadline) = traces.deadline {
        let style = TextStyle::bold(16.0, palette::RED).aligned(Align::Right);
        sketch.text(card.part(380.0, 5.0, 218.0, 26.0), format!("lost at {deadline:.1} s"), style);
    }

    let ends = || traces.runs.iter().filter_map(|(_, samples)| samples.last());
    let (first, last) =
        ends().fold((f64::MAX, 0.0_f64), |(first, last), end| (first.min(end.seconds), last.max(end.seconds)));
    let race = traces.deadline.map_or(last, |deadline| deadline.max(first.min(last)));
    let x = Axis::covering(0.0, last.max(race).min(race * TIME_PAST_THE_END));
    let metres = Axis::covering(0.0, ends().map(|end| end.metres).fold(0.0, f64::max));
    let plots: [(f32, Axis, &str, fn(&Sample) -> f64); 2] =
        [(46.0, metres, "metres", |it| it.metres), (350.0, Axis::covering(0.0, 1.2), "stamina", |it| it.stamina)];
    for (left, y, unit, read) in plots {
        let plot = Plot { frame: card.part(left, 40.0, 244.0, 160.0), x, y };
        plot.draw_axes(&mut sketch, [Some("seconds"), Some(unit)]);
        if let Some(foot) = traces.deadline.map(|deadline| plot.place(DVec2::new(deadline, 0.0))) {
            sketch.rect(Frame::new(foot.x - 1.0, plot.frame.y, 2.0, plot.frame.height), palette::RED, 0.0);
        }
        if let Some(limit) =
            traces.stamina_limit.filter(|_| y != metres).map(|limit| plot.place(DVec2::new(0.0, limit)))
        {
            sketch.rect(Frame::new(limit.x, limit.y - 1.0, plot.frame.width, 2.0), palette::RED, 0.0);
        }
        for (runner, samples) in &traces.runs {
            let shown = &samples[..samples.partition_point(|it| it.seconds <= x.high)];
            let thinned = shown.iter().step_by(shown.len() / MAX_POINTS + 1).chain(shown.last());
            let points = thinned.map(|it| plot.place(DVec2::new(it.seconds, read(it)))).collect();
            sketch.line(Line { points, ..style(story, *runner).1 });
        }
    }
    for (column, (runner, samples)) in traces.runs.iter().enumerate() {
        let ((name, line), cell) = (style(story, *runner), card.part(14.0 + 148.0 * column as f32, 228.0, 144.0, 20.0));
        sketch.line(Line { points: vec![cell.at(0.0, 0.5), cell.at(0.13, 0.5)], ..line });
        let seconds = samples.last().map_or(0.0, |end| end.seconds);
        sketch.text(
            cell.part(24.0, 0.0, 124.0, 20.0),
            format!("{name:.10} {seconds:.1} s"),
            TextStyle::bold(15.0, palette::INK),
        );
    }
    sketch
}

//! What the curves do to play: the hero's last ten seconds, and the margin of each trial.

use std::collections::VecDeque;

use bevy::{math::DVec2, prelude::*};

use crate::{
    curve::plot::{Axis, Plot},
    game::{
        files::Findings,
        play::{Body, Hero, Status},
        workbench::{
            Desk,
            desk::LOWER_BENCH,
            widgets::{BODY, HEADING, Look, ROW},
        },
    },
    media::{
        palette::{CORAL, CREAM, GOLD, INK, LILAC, PLUM, SEA},
        sketch::{Align, Line, Type},
    },
    motion::{TICK, ticks},
};

const STRIP_SECONDS: f64 = 10.0;

#[derive(Resource, Default)]
pub struct Gauges {
    /// One for each tick, the newest first.
    samples: VecDeque<Sample>,
    pinned_stamina: Option<f64>,
}

#[derive(Clone, Copy, Default)]
struct Sample {
    speed_kmh: f64,
    stamina: f64,
}

/// Shutting the workbench lets go of the pin, so that nobody plays on with it by mistake.
pub fn pin_and_sample(mut gauges: ResMut<Gauges>, desk: Res<Desk>, mut hero: Single<&mut Body, With<Hero>>) {
    gauges.pinned_stamina.take_if(|_| desk.tool.is_none());
    if let Some(stamina) = gauges.pinned_stamina {
        hero.walker.stamina = stamina;
    }
    gauges.samples.truncate(ticks(STRIP_SECONDS) as usize);
    gauges.samples.push_front(Sample { speed_kmh: hero.walker.speed_kmh(), stamina: hero.walker.stamina });
}

pub fn strip(mut desk: ResMut<Desk>, mut gauges: ResMut<Gauges>, status: Status, mut is_sliding: Local<bool>) {
    let frame = LOWER_BENCH.part(836.0, 31.0, 226.0, 126.0);
    let now = gauges.samples.front().copied().unwrap_or_default();
    desk.sketch.words(frame.part(5.0, 0.0, frame.width, ROW), "Last ten seconds", HEADING);
    let chart = frame.part(0.0, ROW, frame.width, 84.0);
    desk.sketch.plate(chart, INK, 4.0);

    let gait = status.story.gait(status.story.hero, status.stage.room, &status.tuning);
    let top_speed = gauges.samples.iter().map(|it| it.speed_kmh).fold(*gait.max_speed.output_range().end(), f64::max);
    let mut trace = |top: f64, paint, read: fn(&Sample) -> f64| {
        let (x, y) = (Axis::covering(-STRIP_SECONDS, 0.0), Axis::covering(0.0, top));
        let plot = Plot { frame: chart.part(4.0, 20.0, chart.width - 8.0, chart.height - 24.0), x, y };
        let points = gauges.samples.iter().enumerate().map(|(age, it)| DVec2::new(age as f64 * -TICK, read(it)));
        desk.sketch.line(Line::new(points.step_by(3).map(|point| plot.place(point)), paint, 2.0));
    };
    trace(1.0, GOLD, |sample| sample.stamina);
    trace(top_speed, SEA, |sample| sample.speed_kmh);
    let legend = chart.part(5.0, 0.0, chart.width - 10.0, ROW);
    desk.sketch.words(legend, format!("speed {:.1} km/h", now.speed_kmh), Type { paint: SEA, ..BODY });
    desk.sketch.words(
        legend,
        format!("stamina {:.2}", now.stamina),
        Type { paint: GOLD, ..BODY }.aligned(Align::Right),
    );

    let is_pinned = gauges.pinned_stamina.is_some();
    if desk.button(frame.part(0.0, 106.0, 98.0, 20.0), "Pin stamina", Look::chosen_if(is_pinned)) {
        gauges.pinned_stamina = (!is_pinned).then_some(now.stamina);
    }
    let track = frame.part(112.0, 106.0, 106.0, 20.0);
    if let Some(share) = desk.slide(track, &mut is_sliding) {
        gauges.pinned_stamina = Some((f64::from(share) * 100.0).round() / 100.0);
    }
    desk.sketch.plate(track.inset(0.0, 7.0), PLUM, 3.0);
    desk.sketch.dot(track.at(now.stamina as f32, 0.5), 5.0, if is_pinned { GOLD } else { CREAM }, INK);
}

pub fn trials(mut desk: ResMut<Desk>, mut findings: ResMut<Findings>, status: Status, mut first: Local<usize>) {
    findings.request();
    let frame = LOWER_BENCH.part(1070.0, 31.0, 200.0, 126.0);
    for (trial, row) in desk.list(frame, "Trial margins", &mut first, status.story.trials.ids().collect()) {
        let verdict = findings.trials().iter().find(|verdict| verdict.trial == trial);
        let (margin, paint) = match verdict.map(|verdict| (verdict, verdict.margin)) {
            Some((verdict, Some(margin))) => (margin.to_string(), if verdict.passes() { SEA } else { CORAL }),
            Some((_, None)) => ("no way".to_owned(), CORAL),
            None if findings.is_checking() => ("…".to_owned(), LILAC),
            None => ("never begun".to_owned(), LILAC),
        };
        desk.sketch.words(row.part(5.0, 0.0, 104.0, ROW), status.story.trials.name(trial), BODY);
        desk.sketch.words(row.inset(5.0, 0.0), margin, Type { paint, ..BODY }.aligned(Align::Right));
    }
}

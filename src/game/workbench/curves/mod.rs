//! The curve editor: a card with one curve over the scene, and lists and gauges on the bench below.

mod card;
mod changes;
mod gauges;

use bevy::prelude::*;
pub use card::CurveEditor;
use changes::Tuner;

use super::{
    Bench, Desk, Tool,
    desk::LOWER_BENCH,
    hand::Stroke,
    widgets::{BODY, Look},
};
use crate::{
    curve::{
        Entry, Value,
        plot::{Plot, without_noise},
        same_name,
    },
    game::schedule::{Tick, is_playing},
    media::{
        palette::{LILAC, SEA},
        sketch::{Line, Type},
    },
    tuning::Tuning,
};

const HELP: &str = "Drag a point, and feel it at once. Click the plot to add a point; right-click one to remove it. \
                    Click a number to type it. Double-click the floor to run.";

pub fn plugin(app: &mut App) {
    let tool = (bench, list_curves, list_parameters, gauges::strip, gauges::trials, card::edit, card::draw).chain();
    let systems = (changes::follow_files, card::keep_ghosts, tool.run_if(Tool::Curves.is_open())).chain();
    app.init_resource::<CurveEditor>()
        .init_resource::<changes::Changes>()
        .init_resource::<gauges::Gauges>()
        .add_systems(Update, systems.in_set(Bench::Curves))
        .add_systems(FixedUpdate, gauges::pin_and_sample.after(Tick::Walk).before(Tick::Story).run_if(is_playing));
}

fn bench(mut desk: ResMut<Desk>, mut tuner: Tuner, editor: Res<CurveEditor>) {
    desk.bench(LOWER_BENCH, HELP);
    let unsaved: Vec<&str> = tuner.changes.unsaved_files().collect();
    let has_changes = !unsaved.is_empty();
    let file = match tuner.tuning.catalogue.find(&editor.chosen) {
        _ if has_changes => format!("Not saved yet: {}", unsaved.join(", ")),
        chosen => chosen.map_or("", |(file, _)| file.source.name()).to_owned(),
    };
    desk.destination(LOWER_BENCH, &tuner.data, &file);
    let undoes = desk.button(
        LOWER_BENCH.part(1026.0, 5.0, 120.0, 23.0),
        "Undo (Ctrl+Z)",
        Look::enabled_if(tuner.changes.can_undo()),
    );
    let saves = desk.button(LOWER_BENCH.part(1150.0, 5.0, 120.0, 23.0), "Save (Ctrl+S)", Look::enabled_if(has_changes));
    if (undoes || desk.hand.strikes(Stroke::Undo)) && !editor.is_dragging() {
        tuner.undo(&mut desk);
    } else if saves || desk.hand.strikes(Stroke::Save) {
        tuner.save(&mut desk);
    }
}

/// The hero's own entries come before those with a prefix.
fn listed(tuning: &Tuning) -> impl Iterator<Item = &Entry> {
    let entries = || tuning.catalogue.entries().map(|(_, entry)| entry);
    [false, true].into_iter().flat_map(move |prefixed| entries().filter(move |it| it.name.contains(':') == prefixed))
}

fn list_curves(mut desk: ResMut<Desk>, tuner: Tuner, mut editor: ResMut<CurveEditor>, mut first: Local<usize>) {
    let curves = listed(&tuner.tuning).filter_map(|entry| match &entry.value {
        Value::Curve(curve) => Some(curve),
        Value::Parameter(_) => None,
    });
    for (curve, row) in desk.list(LOWER_BENCH.part(10.0, 31.0, 340.0, 126.0), "Curves", &mut first, curves.collect()) {
        let is_chosen = same_name(curve.name(), &editor.chosen);
        if desk.row(row.part(34.0, 0.0, row.width - 34.0, row.height), curve.name(), is_chosen) {
            editor.choose(curve.name());
        }
        let thumbnail = row.part(4.0, 2.0, 26.0, row.height - 4.0);
        desk.sketch.line(Line::new(Plot::fitting(thumbnail, [curve].into_iter()).trace(curve), SEA, 1.5));
    }
}

fn list_parameters(mut desk: ResMut<Desk>, mut tuner: Tuner, mut first: Local<usize>) {
    let tuning = tuner.tuning.clone();
    let parameters = listed(&tuning).filter_map(|entry| match entry.value {
        Value::Parameter(value) => Some((entry, value)),
        Value::Curve(_) => None,
    });
    let frame = LOWER_BENCH.part(358.0, 31.0, 470.0, 126.0);
    for ((entry, value), row) in desk.list(frame, "Parameters", &mut first, parameters.collect()) {
        let cell = |x, width| row.part(x, 1.0, width, row.height - 2.0);
        desk.sketch.words(cell(5.0, 312.0), &entry.name, BODY);
        desk.sketch.words(cell(416.0, 54.0), entry.output_unit.clone().unwrap_or_default(), Type::italic(14.0, LILAC));
        // A step is one in the second digit.
        let step = if value == 0.0 { 0.01 } else { 10_f64.powf(value.abs().log10().floor() - 1.0) };
        let less = desk.button(cell(320.0, 18.0), "–", Look::Plain).then(|| without_noise(value - step));
        let typed = desk.number(cell(340.0, 52.0), &entry.name, value);
        let more = desk.button(cell(394.0, 18.0), "+", Look::Plain).then(|| without_noise(value + step));
        if let Some(value) = typed.or(less).or(more) {
            tuner.change(&mut desk, &entry.name, &Value::Parameter(value));
        }
    }
}

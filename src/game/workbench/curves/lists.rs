//! The lists of all curves and all parameters.

use bevy::text::EditableText;

use super::editor::{CurveEditor, SelectCurve};
use super::edits::{SetEntry, UndoStep};
use crate::curve::plot::{Plot, without_noise};
use crate::curve::{Entry, ResponseCurve, Value, name_key};
use crate::game::theme::prelude::*;
use crate::game::workbench::panel::{ROW_HEIGHT, ShowStatus, list_row, row_text, spawn_list, tool_button};
use crate::media::palette;
use crate::media::sketch::{Frame, Line, Mark, Sketch};

/// With the names of its rows, which are spawned again only when those change.
#[derive(Component, Default, PartialEq)]
struct EntryList<const OF_CURVES: bool>(Vec<String>);

/// Both lists show only the entries that have every word typed here.
#[derive(Component)]
struct SearchField;

/// Turns a parameter into a level curve over stamina.
#[derive(Event, Clone)]
struct MakeCurve(String);

#[derive(Component)]
struct CurveRow(String);

#[derive(Component)]
struct CurveThumbnail(String);

#[derive(Component)]
struct ParameterField(String);

/// Raises or lowers a parameter by one in its second digit.
#[derive(Event, Clone)]
struct StepParameter {
    name: String,
    steps: f64,
}

pub fn plugin(app: &mut App) {
    let lists = (list_entries::<true>, list_entries::<false>, show_values, check_selected).chain();
    app.add_observer(step_parameter)
        .add_observer(set_parameter)
        .add_observer(make_curve)
        .add_systems(Update, lists.in_set(PresentationSystems::Workbench).run_if(in_state(Tool::Curves)));
}

pub fn spawn_entry_lists(panel: &mut ChildSpawnerCommands) {
    spawn_list(panel, "Curves", Frame::new(10.0, 31.0, 340.0, 6.0 * ROW_HEIGHT), EntryList::<true>::default());
    spawn_list(panel, "Parameters", Frame::new(358.0, 31.0, 470.0, 6.0 * ROW_HEIGHT), EntryList::<false>::default());
    panel.spawn(text_cell(node_at(146.0, 31.0, 50.0, ROW_HEIGHT), label("Search", italic(15.0), LILAC)));
    panel.spawn((SearchField, text_field(node_at(196.0, 30.0, 154.0, ROW_HEIGHT))));
}

fn list_entries<const OF_CURVES: bool>(
    (tuning, search): (Res<LoadedTuning>, Single<Ref<EditableText>, With<SearchField>>),
    list: Single<(Entity, &mut EntryList<OF_CURVES>)>,
    mut commands: Commands,
) {
    let (entity, mut list) = list.into_inner();
    if !tuning.is_changed() && !list.is_added() && !search.is_changed() {
        return;
    }
    let words = name_key(&search.value().to_string());
    let is_found = |entry: &&Entry| words.split(' ').all(|word| name_key(&entry.name).contains(word));
    let entries = tuning.catalogue.entries().map(|(_, entry)| entry).filter(is_found);
    let mut entries: Vec<_> = entries.filter(|entry| matches!(entry.value, Value::Curve(_)) == OF_CURVES).collect();
    // The hero's own entries come before those with a prefix.
    entries.sort_by_key(|entry| entry.name.contains(':'));
    if list.set_if_neq(EntryList(entries.iter().map(|entry| entry.name.clone()).collect())) {
        let spawn_row = if OF_CURVES { spawn_curve_row } else { spawn_parameter_row };
        let fill = |list: &mut ChildSpawnerCommands| entries.iter().for_each(|it| spawn_row(list, it));
        commands.entity(entity).despawn_children().with_children(fill);
    }
}

fn spawn_curve_row(list: &mut ChildSpawnerCommands, Entry { name, .. }: &Entry) {
    let thumbnail = (CurveThumbnail(name.clone()), SketchView::default());
    let parts = children![row_text(39.0, label(name, bold(14.0), CREAM)), thumbnail];
    list.spawn((CurveRow(name.clone()), list_row(), triggers(SelectCurve(name.clone())), ButtonStyle::TOOL_ROW, parts));
}

fn spawn_parameter_row(list: &mut ChildSpawnerCommands, Entry { name, output_unit, .. }: &Entry) {
    let cell = |x, width| node_at(x, 1.0, width, ROW_HEIGHT - 2.0);
    let step = |x, text, steps| tool_button(cell(x, 18.0), text, triggers(StepParameter { name: name.clone(), steps }));
    let parts = children![
        text_cell(cell(5.0, if Tuning::is_of_gait(name) { 256.0 } else { 302.0 }), label(name, bold(14.0), CREAM)),
        step(308.0, "–", -1.0),
        (ParameterField(name.clone()), number_field(0.0, cell(328.0, 52.0))),
        step(382.0, "+", 1.0),
        text_cell(cell(404.0, 56.0), label(output_unit.clone().unwrap_or_default(), italic(14.0), LILAC)),
    ];
    let mut row = list.spawn((list_row(), parts));
    if Tuning::is_of_gait(name) {
        row.with_child(tool_button(cell(262.0, 44.0), "curve", triggers(MakeCurve(name.clone()))));
    }
}

fn make_curve(make: On<MakeCurve>, tuning: Res<LoadedTuning>, mut commands: Commands) {
    if let Ok(level) = ResponseCurve::new(&make.0, [0.0, 1.0], [tuning.value(&make.0); 2]) {
        commands.trigger(SetEntry::curve(level, UndoStep::Own));
        commands.trigger(SelectCurve(make.0.clone()));
    }
}

fn show_values(
    tuning: Res<LoadedTuning>,
    mut fields: Query<(Ref<ParameterField>, &mut NumberField)>,
    mut thumbnails: Query<(Ref<CurveThumbnail>, &mut SketchView)>,
) {
    let value_of = |name: &str, is_new: bool| {
        (is_new || tuning.is_changed()).then(|| tuning.catalogue.find(name)).flatten().map(|it| &it.1.value)
    };
    for (parameter, mut field) in &mut fields {
        if let Some(&Value::Parameter(value)) = value_of(&parameter.0, parameter.is_added()) {
            field.set_if_neq(NumberField(value));
        }
    }
    for (thumbnail, mut view) in &mut thumbnails {
        if let Some(Value::Curve(curve)) = value_of(&thumbnail.0, thumbnail.is_added()) {
            let plot = Plot::fitting(Frame::new(4.0, 2.0, 26.0, ROW_HEIGHT - 4.0), [curve].into_iter());
            view.set_if_neq(SketchView(Sketch(vec![Mark::Line(Line::new(plot.trace(curve), palette::SEA, 1.5))])));
        }
    }
}

fn check_selected(
    tuning: Res<LoadedTuning>,
    editor: Res<CurveEditor>,
    rows: Query<(Entity, &CurveRow)>,
    mut commands: Commands,
) {
    let selected = editor.curve(&tuning).map(|(entry, _)| &entry.name);
    rows.iter().for_each(|(row, curve)| _ = commands.entity(row).toggle::<Checked>(Some(&curve.0) == selected));
}

fn step_parameter(step: On<StepParameter>, tuning: Res<LoadedTuning>, mut commands: Commands) {
    if let Some((_, &Entry { value: Value::Parameter(value), .. })) = tuning.catalogue.find(&step.name) {
        let size = if value == 0.0 { 0.01 } else { 10_f64.powf(value.abs().log10().floor() - 1.0) };
        let value = Value::Parameter(without_noise(value + step.steps * size));
        commands.trigger(SetEntry { name: step.name.clone(), value, undo: UndoStep::Own });
    }
}

fn set_parameter(typed: On<NumberTyped>, fields: Query<&ParameterField>, mut commands: Commands) {
    match (&typed.number, fields.get(typed.entity)) {
        (Err(text), _) => commands.trigger(ShowStatus::error(format!("\"{text}\" is not a number."))),
        (&Ok(number), Ok(ParameterField(name))) => {
            commands.trigger(SetEntry { name: name.clone(), value: Value::Parameter(number), undo: UndoStep::Own })
        }
        _ => {}
    }
}

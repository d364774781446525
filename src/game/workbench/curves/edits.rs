//! The curve editor's unsaved work: putting it into force, undoing it and saving it.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::curve::{CurveFile, Draft, Entry, ResponseCurve, Value};
use crate::game::hot_reload::{PendingAssets, PreviewCurves, combine};
use crate::game::theme::prelude::*;
use crate::game::workbench::panel::{ShowStatus, reminder};

/// Puts a value into force if the game can use it, and otherwise says why not.
#[derive(Event, Clone)]
pub struct SetEntry {
    pub name: String,
    pub value: Value,
    pub undo: UndoStep,
}

#[derive(Clone, Copy, PartialEq)]
pub enum UndoStep {
    Own,
    /// All the changes of the gesture with this number are undone together.
    Gesture(u32),
    /// It undoes a change, and can be redone.
    Undoing,
    Redoing,
}

impl SetEntry {
    pub fn curve(curve: ResponseCurve, undo: UndoStep) -> Self {
        Self { name: curve.name().to_owned(), value: Value::Curve(curve), undo }
    }
}

#[derive(Resource, Default)]
pub struct CurveEdits {
    /// By the file's name.
    drafts: BTreeMap<String, Draft>,
    /// What each entry was before a change.
    history: Vec<SetEntry>,
    /// And before each undo, until the next change.
    undone: Vec<SetEntry>,
    /// The saved files are in force for now, in place of the drafts.
    pub plays_saved: bool,
}

/// Puts every unsaved entry back as it is in its file.
#[derive(Component, Event, Clone, Copy)]
pub struct Revert;

impl CurveEdits {
    pub fn unsaved_files(&self) -> impl Iterator<Item = &str> {
        self.drafts.iter().filter(|(_, draft)| draft.changes().next().is_some()).map(|(name, _)| name.as_str())
    }

    /// Of the saved and the drafted version of a curve, the one that is not in force, and which that is.
    pub fn other_version(&self, name: &str) -> Option<(&'static str, &ResponseCurve)> {
        self.drafts.values().find_map(|draft| {
            let (version, file) = if self.plays_saved { ("draft", &draft.edited) } else { ("saved", &draft.saved) };
            if let Value::Curve(curve) = &file.entry(name).ok()?.value { Some((version, curve)) } else { None }
        })
    }

    fn play(&mut self, saved: bool, commands: &mut Commands) {
        if std::mem::replace(&mut self.plays_saved, saved) != saved {
            self.drafts.values().for_each(|draft| commands.trigger(PreviewCurves(version(draft, saved))));
        }
    }

    fn record(&mut self, earlier: SetEntry) {
        match earlier.undo {
            UndoStep::Undoing => self.undone.push(earlier),
            UndoStep::Redoing => self.history.push(earlier),
            UndoStep::Gesture(_) if self.history.last().is_some_and(|last| last.undo == earlier.undo) => {}
            UndoStep::Gesture(_) | UndoStep::Own => {
                self.history.push(earlier);
                self.undone.clear();
            }
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.history.is_empty()
    }
}

fn version(draft: &Draft, saved: bool) -> Arc<CurveFile> {
    if saved { draft.saved.clone() } else { draft.edited.clone() }
}

#[derive(Component)]
struct UnsavedReminder;

pub fn plugin(app: &mut App) {
    let is_open = || in_state(Tool::Curves).and_then(is_unpaused);
    let systems = (rebase_drafts.run_if(resource_changed::<PendingAssets>), remind_unsaved).chain();
    app.init_resource::<CurveEdits>()
        .add_observer(set_entry)
        .add_observer(undo_or_redo.run_if(is_open()))
        .add_observer(save.run_if(is_open()))
        .add_observer(compare.run_if(is_open()))
        .add_observer(revert)
        .add_systems(OnExit(Tool::Curves), |mut edits: ResMut<CurveEdits>, mut commands: Commands| {
            edits.play(false, &mut commands)
        })
        .add_systems(Startup, |mut commands: Commands| _ = commands.spawn(reminder(0, UnsavedReminder)))
        .add_systems(Update, systems.in_set(PresentationSystems::Workbench));
}

fn set_entry(
    set: On<SetEntry>,
    (stories, tuning, pending): (Res<LoadedStories>, Res<LoadedTuning>, Res<PendingAssets>),
    mut edits: ResMut<CurveEdits>,
    mut commands: Commands,
) {
    if edits.plays_saved {
        return commands
            .trigger(ShowStatus::error("These are the saved curves. B goes back to the draft, which you can change."));
    }
    let Some((file, entry)) = tuning.catalogue.find(&set.name) else { return };
    let name = file.source.name();
    let draft =
        edits.drafts.get(name).cloned().unwrap_or_else(|| Draft::of(pending.curves.get(name).unwrap_or(file).clone()));
    let earlier = draft.edited.entry(&set.name).unwrap_or(entry).value.clone();
    if earlier.is_same_as(&set.value) {
        return;
    }
    let usable = draft.with_value(&set.name, &set.value).map_err(Problems::from).and_then(|draft| {
        let mut files: BTreeMap<_, _> =
            tuning.catalogue.entries().map(|(it, _)| (it.source.name(), it.clone())).collect();
        files.insert(name, draft.edited.clone());
        combine(files.into_values(), &stories).map(|_| draft)
    });
    match usable {
        Ok(draft) => {
            commands.trigger(PreviewCurves(draft.edited.clone()));
            edits.drafts.insert(name.to_owned(), draft);
            edits.record(SetEntry { value: earlier, ..set.clone() });
        }
        Err(problems) => commands.trigger(ShowStatus::error(format!("Not taken: {}", problems[0]))),
    }
}

fn undo_or_redo(action: On<InputAction>, mut edits: ResMut<CurveEdits>, mut commands: Commands) {
    let (entry, undo, did) = match *action {
        InputAction::Edit(EditAction::Undo) => (edits.history.pop(), UndoStep::Undoing, "Undid"),
        InputAction::Edit(EditAction::Redo) => (edits.undone.pop(), UndoStep::Redoing, "Redid"),
        _ => return,
    };
    edits.play(false, &mut commands);
    if let Some(entry) = entry {
        commands.trigger(ShowStatus::info(format!("{did} a change to \"{}\".", entry.name)));
        commands.trigger(SetEntry { undo, ..entry });
    }
}

fn compare(action: On<InputAction>, mut edits: ResMut<CurveEdits>, mut commands: Commands) {
    if *action == InputAction::Edit(EditAction::Compare) {
        let saved = !edits.plays_saved && edits.unsaved_files().next().is_some();
        edits.play(saved, &mut commands);
    }
}

fn revert(_: On<Revert>, mut edits: ResMut<CurveEdits>, mut commands: Commands) {
    edits.play(false, &mut commands);
    commands.trigger(ShowStatus::info("Back to the saved files. Undo brings each change back."));
    for draft in edits.drafts.values() {
        for saved in draft.changes().filter_map(|entry| draft.saved.entry(&entry.name).ok()) {
            commands.trigger(SetEntry { name: saved.name.clone(), value: saved.value.clone(), undo: UndoStep::Own });
        }
    }
}

fn save(action: On<InputAction>, data: Res<Data>, mut edits: ResMut<CurveEdits>, mut commands: Commands) {
    if *action != InputAction::Edit(EditAction::Save) {
        return;
    }
    edits.play(false, &mut commands);
    let (mut saved, mut refusal) = (Vec::new(), None);
    for (name, draft) in edits.drafts.iter_mut().filter(|(_, draft)| draft.changes().next().is_some()) {
        match data.replace_text(&draft.saved.source, draft.edited.source.text()) {
            Ok(()) => {
                draft.saved = draft.edited.clone();
                saved.push(name.as_str());
            }
            Err(problem) => refusal = Some(problem),
        }
    }
    commands.trigger(match refusal {
        Some(problem) => ShowStatus::error(problem),
        None if saved.is_empty() => ShowStatus::info("There is nothing to save."),
        None => ShowStatus::info(format!("Saved {}.", saved.join(" and "))),
    });
}

/// A reload puts the file in place of the editor's version of it, so the unsaved work is laid over it again.
fn rebase_drafts(
    (pending, tuning): (Res<PendingAssets>, Res<LoadedTuning>),
    mut edits: ResMut<CurveEdits>,
    mut commands: Commands,
) {
    let CurveEdits { drafts, history, undone, plays_saved } = &mut *edits;

    // A file that is gone but still in force may be in the middle of being saved.
    let is_in_force = |name: &str| tuning.catalogue.files().iter().any(|file| file.source.name() == name);
    for (name, draft) in drafts.extract_if(.., |name, _| !pending.curves.contains_key(name) && !is_in_force(name)) {
        let cause = format!("{name} has gone, and your unsaved changes with it.");
        draft.changes().take(1).for_each(|_| commands.trigger(ShowStatus::error(&cause)));
    }
    for (name, draft) in drafts {
        let Some(newer) = pending.curves.get(name).filter(|newer| !Arc::ptr_eq(newer, &version(draft, *plays_saved)))
        else {
            continue;
        };
        let unsaved = Vec::from_iter(draft.changes().cloned());
        let overtaken = draft.rebase(newer.clone());
        // Undo must not bring back what was changed in the file.
        [&mut *history, &mut *undone].into_iter().for_each(|it| it.retain(|entry| !overtaken.contains(&entry.name)));
        for Entry { name, value, .. } in unsaved.into_iter().filter(|entry| overtaken.contains(&entry.name)) {
            let cause = format!(
                "\"{name}\" was changed in its file too, and the file's version stands. Ctrl+Y brings yours back."
            );
            commands.trigger(ShowStatus::error(cause));
            undone.push(SetEntry { name, value, undo: UndoStep::Own });
        }
        commands.trigger(PreviewCurves(version(draft, *plays_saved)));
    }
}

fn remind_unsaved(
    (edits, tool): (Res<CurveEdits>, Res<State<Tool>>),
    mut reminder: Single<(Entity, &mut Text), With<UnsavedReminder>>,
    mut commands: Commands,
) {
    let is_unsaved = edits.unsaved_files().next().is_some();
    set_text(&mut reminder.1, if is_unsaved && *tool != Tool::Curves { "Curves not saved (F1)" } else { "" });
    if edits.is_changed() {
        commands.entity(reminder.0).toggle::<UnsavedWork>(is_unsaved);
    }
}

//! The curve editor's unsaved work: putting it into force, undoing it and saving it.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::curve::{Draft, ResponseCurve, Value};
use crate::game::hot_reload::{PendingAssets, PreviewCurves};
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
}

impl CurveEdits {
    pub fn unsaved_files(&self) -> impl Iterator<Item = &str> {
        self.drafts.iter().filter(|(_, draft)| draft.changes().next().is_some()).map(|(name, _)| name.as_str())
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

#[derive(Component)]
struct UnsavedReminder;

pub fn plugin(app: &mut App) {
    let is_open = || in_state(Tool::Curves).and_then(is_unpaused);
    let systems = (rebase_drafts.run_if(resource_changed::<PendingAssets>), remind_unsaved).chain();
    app.init_resource::<CurveEdits>()
        .add_observer(set_entry)
        .add_observer(undo_or_redo.run_if(is_open()))
        .add_observer(save.run_if(is_open()))
        .add_systems(Startup, |mut commands: Commands| _ = commands.spawn(reminder(0, UnsavedReminder)))
        .add_systems(Update, systems.in_set(PresentationSystems::Workbench));
}

fn set_entry(
    set: On<SetEntry>,
    (story, tuning, pending): (Res<LoadedStory>, Res<LoadedTuning>, Res<PendingAssets>),
    mut edits: ResMut<CurveEdits>,
    mut commands: Commands,
) {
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
        story.references.fit(&Tuning::new(files.into_values().collect())?).map(|()| draft)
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
    if let Some(entry) = entry {
        commands.trigger(ShowStatus::info(format!("{did} a change to \"{}\".", entry.name)));
        commands.trigger(SetEntry { undo, ..entry });
    }
}

fn save(action: On<InputAction>, data: Res<Data>, mut edits: ResMut<CurveEdits>, mut commands: Commands) {
    if *action != InputAction::Edit(EditAction::Save) {
        return;
    }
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
    let CurveEdits { drafts, history, undone } = &mut *edits;
    // A file that is gone but still in force may be in the middle of being saved.
    let is_in_force = |name: &str| tuning.catalogue.files().iter().any(|file| file.source.name() == name);
    for (name, draft) in drafts.extract_if(.., |name, _| !pending.curves.contains_key(name) && !is_in_force(name)) {
        let cause = format!("{name} has gone, and your unsaved changes with it.");
        draft.changes().take(1).for_each(|_| commands.trigger(ShowStatus::error(&cause)));
    }
    for (name, draft) in drafts {
        let Some(newer) = pending.curves.get(name).filter(|newer| !Arc::ptr_eq(newer, &draft.edited)) else { continue };
        let unsaved: Vec<String> = draft.changes().map(|entry| entry.name.clone()).collect();
        let overtaken = draft.rebase(newer.clone());
        // Undo must not bring back what was changed in the file.
        [&mut *history, &mut *undone].into_iter().for_each(|it| it.retain(|entry| !overtaken.contains(&entry.name)));
        if let Some(name) = overtaken.iter().find(|name| unsaved.contains(name)) {
            let cause = format!("\"{name}\" was changed in its file too, and the file's version stands.");
            commands.trigger(ShowStatus::error(cause));
        }
        commands.trigger(PreviewCurves(draft.edited.clone()));
    }
}

fn remind_unsaved(edits: Res<CurveEdits>, tool: Res<State<Tool>>, mut text: Single<&mut Text, With<UnsavedReminder>>) {
    let is_due = *tool != Tool::Curves && edits.unsaved_files().next().is_some();
    set_text(&mut text, if is_due { "Curves not saved (F1)" } else { "" });
}

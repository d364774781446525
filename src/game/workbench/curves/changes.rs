//! The curve editor's unsaved work: putting it into force, undoing it and saving it.

use std::{collections::BTreeMap, sync::Arc};

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    curve::{CurveFile, Draft, Value},
    game::{
        files::{Data, Drafts, LoadedStory, LoadedTuning},
        workbench::{Desk, Tool},
    },
    source::{Problem, Problems},
    tuning::Tuning,
};

#[derive(Resource, Default)]
pub struct Changes {
    /// By the file's name.
    drafts: BTreeMap<String, Draft>,
    history: Vec<Earlier>,
}

/// What an entry was before a change.
struct Earlier {
    name: String,
    value: Value,
}

impl Changes {
    pub fn unsaved_files(&self) -> impl Iterator<Item = &str> {
        self.drafts.iter().filter(|(_, draft)| draft.changes().next().is_some()).map(|(name, _)| name.as_str())
    }

    pub fn can_undo(&self) -> bool {
        !self.history.is_empty()
    }

    /// Makes the next undo bring this value back.
    pub fn remember(&mut self, name: &str, value: Value) {
        self.history.push(Earlier { name: name.to_owned(), value });
    }

    /// Takes in a newer version of a file. Undo must not bring back what was changed there.
    fn rebase(&mut self, newer: Arc<CurveFile>, desk: &mut Desk) -> Option<&mut Draft> {
        let draft = self.drafts.get_mut(newer.source.name())?;
        let unsaved: Vec<String> = draft.changes().map(|entry| entry.name.clone()).collect();
        let overtaken = draft.rebase(newer);
        self.history.retain(|earlier| !overtaken.contains(&earlier.name));
        if let Some(name) = overtaken.iter().find(|name| unsaved.contains(name)) {
            desk.complain(format!("\"{name}\" was changed in its file too, and the file's version stands."));
        }
        Some(draft)
    }
}

/// A reload puts the file in place of the editor's version of it, so the unsaved work is laid over it again.
pub fn follow_files(mut changes: ResMut<Changes>, mut drafts: ResMut<Drafts>, mut desk: ResMut<Desk>) {
    changes.drafts.retain(|name, _| drafts.curves.contains_key(name));
    let is_reloaded = |(name, file): &(&String, &Arc<CurveFile>)| {
        changes.drafts.get(*name).is_some_and(|draft| !Arc::ptr_eq(&draft.edited, file))
    };
    let reloaded: Vec<_> = drafts.curves.iter().filter(is_reloaded).map(|(_, file)| file.clone()).collect();
    for file in reloaded {
        if let Some(draft) = changes.rebase(file, &mut desk) {
            drafts.curves.insert(draft.edited.source.name().to_owned(), draft.edited.clone());
        }
    }
    if desk.tool != Some(Tool::Curves) && changes.unsaved_files().next().is_some() {
        desk.reminder(0, "Curves not saved (F1)");
    }
}

#[derive(SystemParam)]
pub struct Tuner<'w> {
    pub changes: ResMut<'w, Changes>,
    pub tuning: Res<'w, LoadedTuning>,
    pub data: Res<'w, Data>,
    story: Res<'w, LoadedStory>,
    drafts: ResMut<'w, Drafts>,
}

impl Tuner<'_> {
    /// A change that can be undone. Says whether it was taken.
    pub fn change(&mut self, desk: &mut Desk, name: &str, value: &Value) -> bool {
        let earlier = self.tuning.catalogue.find(name).map(|(_, entry)| entry.value.clone());
        let Some(earlier) = earlier.filter(|earlier| !earlier.is_same_as(value)) else { return false };
        let is_taken = self.set(desk, name, value);
        if is_taken {
            self.changes.remember(name, earlier);
        }
        is_taken
    }

    /// Puts a value into force if the game can use it, and otherwise says why not.
    pub fn set(&mut self, desk: &mut Desk, name: &str, value: &Value) -> bool {
        let refusals = self.try_set(name, value).err().unwrap_or_default();
        refusals.iter().take(1).for_each(|problem| desk.complain(format!("Not taken: {problem}")));
        refusals.is_empty()
    }

    fn try_set(&mut self, name: &str, value: &Value) -> Result<(), Problems> {
        let catalogue = &self.tuning.catalogue;
        let gone = || Problem::in_file("assets/curves", format!("\"{name}\" is no longer there"));
        let file = catalogue.find(name).ok_or_else(gone)?.0.source.name();
        let latest = || self.drafts.curves.get(file).cloned().map(Draft::of);
        let draft = self.changes.drafts.get(file).cloned().or_else(latest).ok_or_else(gone)?.with_value(name, value)?;

        let mut files: BTreeMap<_, _> =
            catalogue.entries().map(|(file, _)| (file.source.name(), file.clone())).collect();
        files.insert(file, draft.edited.clone());
        self.story.mentions.fit(&Tuning::new(files.into_values().collect())?)?;
        self.drafts.curves.insert(file.to_owned(), draft.edited.clone());
        self.changes.drafts.insert(file.to_owned(), draft);
        Ok(())
    }

    pub fn undo(&mut self, desk: &mut Desk) {
        if let Some(Earlier { name, value }) = self.changes.history.pop()
            && self.set(desk, &name, &value)
        {
            desk.tell(format!("Undid a change to \"{name}\"."));
        }
    }

    pub fn save(&mut self, desk: &mut Desk) {
        let mut saved = Vec::new();
        let mut refusal = None;
        for (name, draft) in self.changes.drafts.iter_mut().filter(|(_, draft)| draft.changes().next().is_some()) {
            match self.data.replace_text(&draft.saved.source, draft.edited.source.text()) {
                Ok(()) => {
                    draft.saved = draft.edited.clone();
                    saved.push(name.as_str());
                }
                Err(problem) => refusal = Some(problem),
            }
        }
        match refusal {
            Some(problem) => desk.complain(problem),
            None if saved.is_empty() => desk.tell("There is nothing to save."),
            None => desk.tell(format!("Saved {}.", saved.join(" and "))),
        }
    }
}

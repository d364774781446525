//! A plain search, one state at a time. It tries every sentence from all over the floor, and keeps notes in its states.

use std::collections::{HashMap, HashSet};

use glam::DVec2;
use indexmap::IndexSet;
use second_wind::check::judge;
use second_wind::story::*;
use second_wind::tuning::Tuning;

pub struct Plain {
    /// Breadth first.
    pub states: IndexSet<Progress>,
    /// From one state to another, and whether a player can count on it.
    pub moves: HashSet<(usize, usize, bool)>,
    pub lines_said: HashSet<LineId>,
}

pub fn every_sentence(story: &Story, progress: &Progress) -> Vec<Sentence> {
    let nouns = story.visible_things(progress).map(Noun::Thing).chain(story.items.ids().map(Noun::Item));
    let sentences = nouns.flat_map(|target| {
        let others = story.items.ids().filter(move |&item| Noun::Item(item) != target);
        let pairs = others
            .flat_map(move |item| [Verb::Use, Verb::Give].map(|verb| Sentence { verb, item: Some(item), target }));
        Verb::all().filter(|&verb| verb != Verb::Give).map(move |verb| Sentence::new(verb, target)).chain(pairs)
    });
    sentences.filter(|&sentence| story.permit(progress, sentence).is_ok()).collect()
}

/// The state as the game would take a step from it, for each point that he can be at.
fn standings(story: &Story, state: &State) -> IndexSet<State> {
    let area = story.walkable_area(&state.progress);
    let points = (25..1280).step_by(50).map(|x| DVec2::new(x.into(), 450.0));
    let own = points.filter(|&point| area.floor.island_at(point) == area.island(state.progress.place.id));
    own.map(|point| state.with_hero_at(story, point)).collect()
}

impl Plain {
    pub fn search(story: &Story, tuning: &Tuning) -> Self {
        let start = story.begin().state;
        let mut plain =
            Self { states: [start.progress.clone()].into(), moves: HashSet::new(), lines_said: HashSet::new() };
        let (mut pending, mut seen, mut verdicts) =
            (std::collections::VecDeque::from([start]), IndexSet::new(), HashMap::new());
        while let Some(state) = pending.pop_front() {
            let progress = &state.progress;
            let sentences = every_sentence(story, progress).into_iter();
            let clickable = sentences.map(|it| (Action::Do(it), it.verb != Verb::Go || it.thing().is_some()));
            let mut actions = Vec::from_iter(clickable.chain((0..4).map(|reply| (Action::Reply(reply), true))));
            if let Some(trial) = progress.trial {
                let gaits = Vec::from_iter(story.characters.values().map(|who| who.gait_in(progress)));
                let floor = story.rooms[progress.place.room].open_areas(progress);
                let verdict =
                    verdicts.entry((trial, floor, gaits)).or_insert_with(|| judge(story, tuning, trial, progress));
                actions.push((Action::Fail, verdict.can_be_failed));
                actions.extend(verdict.may_be_passed.then_some((Action::Pass, verdict.passes())));
            }
            let from = plain.states.get_index_of(progress).unwrap();
            for standing in standings(story, &state) {
                for (step, is_certain) in
                    actions.iter().filter_map(|&(it, sure)| Some((story.step(&standing, it).ok()?, sure)))
                {
                    plain.lines_said.extend(
                        step.cues.iter().filter_map(|cue| if let Cue::Say(line) = cue { Some(*line) } else { None }),
                    );
                    plain.moves.insert((from, plain.states.insert_full(step.state.progress.clone()).0, is_certain));
                    // The note that a `once` reply leaves would only double the time.
                    if seen.insert((step.state.progress.clone(), step.state.flavour.notes.contains("n"))) {
                        pending.push_back(step.state);
                    }
                }
            }
        }
        plain
    }

    /// For each state, whether the ending can be counted on from there.
    pub fn winnable(&self) -> Vec<bool> {
        let mut winnable = Vec::from_iter(self.states.iter().map(|state| state.ended));
        while let Some(&(from, ..)) =
            self.moves.iter().find(|&&(from, to, is_certain)| is_certain && winnable[to] && !winnable[from])
        {
            winnable[from] = true;
        }
        winnable
    }

    /// The states that can be reached by way of those that `passes` allows.
    pub fn reach(&self, passes: impl Fn(&Progress) -> bool) -> impl Iterator<Item = &Progress> {
        let onward = |&at: &usize| {
            Vec::from_iter(self.moves.iter().filter(|it| it.0 == at && passes(&self.states[at])).map(|it| it.1))
        };
        Vec::from_iter(pathfinding::prelude::bfs_reach(0, onward)).into_iter().map(|number| &self.states[number])
    }
}

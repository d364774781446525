//! A plain search, one state at a time. It tries every sentence from all over the floor, and keeps notes in its states.
//! What stamina he can bring to a move is the checker's to say, and the real game then has to bear that out.
//! It does without timed gaits, which can add ways to win but no other state.

use std::collections::{HashSet, VecDeque};

use glam::DVec2;
use indexmap::IndexSet;
use second_wind::check::{Move, Moves};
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

/// The piece of floor that the game would take a step from, for each point that he can be at.
fn standings(story: &Story, state: &State) -> IndexSet<Option<SpotId>> {
    let area = story.walkable_area(&state.progress);
    let points = (25..1280).step_by(50).map(|x| DVec2::new(x.into(), 450.0));
    let own = points.filter(|&point| area.floor.island_at(point) == area.island(state.progress.place.id));
    let is_free = !story.keeps_exact_place(&state.progress);
    own.map(|point| is_free.then(|| state.with_hero(story, point, 1.0).progress.place.id)).collect()
}

pub fn without_body(progress: &Progress) -> Progress {
    Progress { body: Body::default(), ..progress.clone() }
}

impl Plain {
    pub fn search(story: &Story, tuning: &Tuning) -> Self {
        let (start, mut known) = (story.begin().state, Moves::new(story, tuning));
        let mut plain =
            Self { states: [start.progress.clone()].into(), moves: HashSet::new(), lines_said: HashSet::new() };
        let (mut pending, mut seen) = (VecDeque::from([start]), IndexSet::new());
        while let Some(state) = pending.pop_front() {
            let (progress, breath) = (&state.progress, story.breath_in(&state.progress, tuning));
            let replies = progress.topic.iter().flat_map(|&topic| story.topics[topic].replies.iter().enumerate());
            let sentences = every_sentence(story, progress).into_iter().map(Action::Do);
            let endings = progress.trial.iter().flat_map(|_| [Action::Pass, Action::Fail]);
            let actions = sentences.chain(replies.map(|(at, reply)| reply.action(at, breath, tuning))).chain(endings);
            let (from, footholds) = (plain.states.get_index_of(progress).unwrap(), standings(story, &state));

            for (action, &foothold) in actions.flat_map(|action| footholds.iter().map(move |it| (action, it))) {
                let stepped = |body| {
                    let progress = Move { action, foothold, band: None, body }.starting_from(story, progress)?;
                    story.step_on(State { progress, flavour: state.flavour.clone() }, action).ok()
                };
                let is_flavour =
                    story.action_breath_use(progress, action) == BreathUse::Flavour && !story.keeps_breath(progress);
                let any_breath = known.efforts.bands.iter().filter(|_| is_flavour).map(|band| band.aim());
                let may_pass =
                    action != Action::Pass || progress.trial.is_some_and(|it| story.trials[it].allows_actions());
                let remarks = Vec::from_iter(any_breath.filter(|_| may_pass).filter_map(|it| stepped(Body::at(it.0))));
                remarks.iter().for_each(|step| plain.hear(step));

                for band in known.bands_for(progress, action) {
                    let made = known.make(Move { action, foothold, band, body: Body::default() }, progress);
                    // The checker has no use for a move that changes nothing, but its lines count.
                    let (body, is_certain) = match made {
                        Some(made) => (made.by.body, made.is_certain),
                        None if matches!(action, Action::Pass | Action::Fail) => continue,
                        None => (Body::at(band.map_or(breath, |band| band.aim()).0), false),
                    };
                    let Some(mut step) = stepped(body) else { continue };
                    plain.hear(&step);
                    step.state.progress.body.timed_gait = None;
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

    fn hear(&mut self, step: &Step) {
        self.lines_said
            .extend(step.cues.iter().filter_map(|cue| if let Cue::Say(line) = cue { Some(*line) } else { None }));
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

    /// The states that every player can reach by way of those that `passes` allows.
    pub fn reach(&self, passes: impl Fn(&Progress) -> bool) -> impl Iterator<Item = &Progress> {
        let onward = |&at: &usize| {
            Vec::from_iter(self.moves.iter().filter(|it| it.0 == at && it.2 && passes(&self.states[at])).map(|it| it.1))
        };
        Vec::from_iter(pathfinding::prelude::bfs_reach(0, onward)).into_iter().map(|number| &self.states[number])
    }
}

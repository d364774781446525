//! The rules, lines and exits that no state can reach.

use std::ops::Range;

use super::moves::{exits, sentences};
use super::search::Graph;
use crate::source::Problem;
use crate::story::*;

/// An audience that takes every branch of flavour, and ticks off what it sees.
struct Coverage {
    lines: Vec<bool>,
    rules: Vec<bool>,
}

impl EffectSink for Coverage {
    fn on_cue(&mut self, _: &Story, cue: &Cue) {
        if let Cue::Say(line) = cue {
            self.lines[line.index()] = true;
        }
    }

    fn on_rule(&mut self, rule: &Rule) {
        self.rules[rule.number] = true;
    }

    fn branches(&self, when: &Condition, progress: &Progress) -> Branches {
        Branches { holds: when.allows(progress), fails: when.may_fail(progress) }
    }

    fn variants(&mut self, vary: &Vary) -> Range<usize> {
        0..vary.variants.len()
    }
}

/// Actions to keep trying until they have shown all that they could.
struct Probe<'a> {
    actions: Vec<Action>,
    rule: Option<&'a Rule>,
    lines: Vec<LineId>,
}

impl<'a> Probe<'a> {
    fn new(story: &Story, actions: impl IntoIterator<Item = Action>, effects: &[Effect]) -> Self {
        let cues = Effect::cues(effects).into_iter().flat_map(|cue| match cue {
            Cue::Change(Change::Enter(spot)) => Effect::cues(&story.rooms[spot.room].enter),
            _ => vec![cue],
        });
        let lines = cues.filter_map(|cue| if let Cue::Say(line) = cue { Some(*line) } else { None }).collect();
        Self { actions: actions.into_iter().collect(), rule: None, lines }
    }

    fn for_room(story: &'a Story, room: RoomId) -> Vec<Self> {
        let rules = story.rules_in(room).map(|rule| Self {
            rule: Some(rule),
            ..Self::new(story, sentences(story, room, rule).map(Action::Do), &rule.effects)
        });
        let look =
            |noun, effects: &Vec<Effect>| Self::new(story, [Action::Do(Sentence::new(Verb::LookAt, noun))], effects);
        let things =
            story.rooms[room].things.iter().map(|(id, thing)| look(Noun::Thing(InRoom { room, id }), &thing.look));
        let items = story.items.iter().map(|(id, item)| look(Noun::Item(id), &item.look));
        let ways = exits(story, room).filter_map(|go| {
            Some(Self::new(story, [Action::Do(go)], &[Effect::change(Change::Enter(story[go.thing()?].exit?))]))
        });
        rules.chain(things).chain(items).chain(ways).collect()
    }

    /// Returns whether there is more to see.
    fn try_in(&mut self, story: &Story, state: &Progress, coverage: &mut Coverage) -> bool {
        if self.rule.is_none_or(|rule| rule.when.allows(state)) {
            self.actions.iter().for_each(|&action| _ = story.advance(state, action, coverage));
        }
        self.lines.retain(|line| !coverage.lines[line.index()]);
        !self.lines.is_empty() || self.rule.is_some_and(|rule| !coverage.rules[rule.number])
    }
}

/// Visiting states far apart first ticks most things off early, which leaves little to try in the rest.
fn scattered<'a>(graph: &'a Graph) -> impl Iterator<Item = &'a Progress> {
    const STRIDE: usize = 499;
    (0..STRIDE).flat_map(|offset| (offset..graph.states.len()).step_by(STRIDE)).map(|number| &graph.states[number])
}

pub fn unreachable_text(story: &Story, graph: &Graph) -> Vec<Problem> {
    let mut coverage =
        Coverage { lines: vec![false; story.lines.count()], rules: vec![false; story.all_rules().count()] };
    story.perform(&Progress::at(story.start), &story.opening, &mut coverage);
    let mut by_room: Vec<_> = story.rooms.ids().map(|room| Probe::for_room(story, room)).collect();
    let replies = story.topics.values().map(|topic| {
        (0..).zip(&topic.replies).map(|(at, reply)| Probe::new(story, [Action::Reply(at)], &reply.effects)).collect()
    });
    let mut by_topic: Vec<Vec<_>> = replies.collect();
    let outcomes = story.trials.values().map(|trial| {
        vec![Probe::new(story, [trial.passing_action()], &trial.pass), Probe::new(story, [Action::Fail], &trial.fail)]
    });
    let mut by_trial: Vec<_> = outcomes.collect();

    for state in scattered(graph) {
        let here = state.topic.map_or(&mut by_room[state.place.room.index()], |topic| &mut by_topic[topic.index()]);
        for probes in [here].into_iter().chain(state.trial.map(|trial| &mut by_trial[trial.index()])) {
            probes.retain_mut(|probe| probe.try_in(story, state, &mut coverage));
        }
    }

    let rules = story.all_rules().filter(|rule| !coverage.rules[rule.number]);
    let lines = story.lines.iter().filter(|(id, line)| !coverage.lines[id.index()] && !line.is_stock);
    let rules = rules.map(|rule| rule.location.problem(format!("the rule for \"{}\" can never be reached", rule.text)));
    rules
        .chain(lines.map(|(_, line)| line.location.problem(format!("the line \"{}\" can never be reached", line.text))))
        .collect()
}

/// The exits of the rooms that the hero gets to, which he can never walk up to.
pub fn unreachable_exits(story: &Story, graph: &Graph) -> Vec<Problem> {
    let of_room = |room| exits(story, room).filter_map(Sentence::thing).collect();
    let mut pending: Vec<Option<Vec<InRoom<ThingId>>>> = vec![None; story.rooms.count()];
    for state in scattered(graph) {
        let room = state.place.room;
        let exits = pending[room.index()].get_or_insert_with(|| of_room(room));
        exits.retain(|&exit| !(story[exit].when.allows(state) && story.can_reach(state, exit)));
    }
    let never = pending.into_iter().flatten().flatten();
    never
        .map(|exit| story[exit].location.problem(format!("the exit \"{}\" can never be walked to", story[exit].name)))
        .collect()
}

//! The rules, lines and exits that no state can reach.

use std::ops::Range;

use super::moves::{Moves, exits, sentences};
use super::search::Space;
use crate::source::Problem;
use crate::story::*;

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    /// By its number.
    Rule(usize),
    Line(LineId),
}

/// A sink that takes every branch of flavour on the way to its goal, and ticks off all that it sees.
struct Coverage {
    goal: Option<Goal>,
    lines: Vec<bool>,
    rules: Vec<bool>,
}

impl Coverage {
    fn has_seen(&self, goal: Goal) -> bool {
        match goal {
            Goal::Rule(number) => self.rules[number],
            Goal::Line(line) => self.lines[line.index()],
        }
    }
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

    /// Each `If` that is looked into can double the ways that a probe goes.
    fn wants(&self, flavour: &Effect) -> bool {
        self.goal.is_none_or(|goal| lines_of(Effect::cues(std::slice::from_ref(flavour))).any(|line| line == goal))
    }

    fn branches(&self, when: &Condition, progress: &Progress) -> Branches {
        Branches { holds: when.allows(progress), fails: when.may_fail(progress) }
    }

    fn variants(&mut self, vary: &Vary) -> Range<usize> {
        0..vary.variants.len()
    }
}

fn lines_of<'a>(cues: impl IntoIterator<Item = &'a Cue>) -> impl Iterator<Item = Goal> {
    cues.into_iter().filter_map(|cue| if let Cue::Say(line) = cue { Some(Goal::Line(*line)) } else { None })
}

/// One from each band of stamina that he may take an action with.
fn breaths(moves: &Moves, state: &Progress, action: Action) -> Vec<Breath> {
    let (story, breath) = (moves.story, moves.story.breath_in(state, moves.tuning));
    match (action, state.topic) {
        (Action::Reply(at) | Action::CutReply(at, _), Some(topic)) => Vec::from_iter(
            (story.topics[topic].replies[at].action(at, breath, moves.tuning) == action).then_some(breath),
        ),
        _ if story.breath_uses.tests.is_empty() => vec![breath],
        _ => moves.efforts.bands.iter().map(|band| band.aim()).collect(),
    }
}

struct Prober<'s, 'a> {
    space: &'s mut Space<'a>,
    coverage: Coverage,
}

impl Prober<'_, '_> {
    /// Tries the actions in every state of the situations, until they have shown the rule and the effects' lines.
    fn probe(
        &mut self,
        situations: &[usize],
        rule: Option<&Rule>,
        effects: &[Effect],
        actions: impl Fn(RoomId) -> Vec<Action>,
    ) {
        let story = self.space.story;
        let cues = Effect::cues(effects).into_iter().flat_map(|cue| match cue {
            Cue::Change(Change::Enter(spot)) => Effect::cues(&story.rooms[spot.room].enter),
            _ => vec![cue],
        });
        for goal in rule.map(|rule| Goal::Rule(rule.number)).into_iter().chain(lines_of(cues)) {
            self.coverage.goal = Some(goal);
            let is_seen = self.coverage.has_seen(goal)
                || situations.iter().any(|&situation| {
                    actions(self.space.situation(situation).place.room).into_iter().any(|action| {
                        self.space.any_state(situation, |moves, state| {
                            (action != Action::Pass || moves.efforts.verdict(state).is_some_and(|it| it.may_be_passed))
                                && breaths(moves, state, action).into_iter().any(|breath| {
                                    let state = &Progress { body: Body::at(breath.0), ..state.clone() };
                                    rule.is_none_or(|rule| rule.when.allows(state))
                                        && story.advance(state, action, &mut self.coverage).is_ok()
                                        && self.coverage.has_seen(goal)
                                })
                        })
                    })
                });
            if !is_seen && matches!(goal, Goal::Rule(_)) {
                return;
            }
        }
    }

    fn probe_rule(&mut self, situations: &[usize], rule: &Rule) {
        let story = self.space.story;
        self.probe(situations, Some(rule), &rule.effects, |room| {
            sentences(story, room, rule).into_iter().map(Action::Do).collect()
        });
    }

    fn probe_action(&mut self, situations: &[usize], action: Action, effects: &[Effect]) {
        self.probe(situations, None, effects, |_| vec![action]);
    }

    fn situations(&self, fits: impl Fn(&Progress) -> bool) -> Vec<usize> {
        (0..self.space.situation_count()).filter(|&number| fits(self.space.situation(number))).collect()
    }
}

pub fn unreachable_text(space: &mut Space) -> Vec<Problem> {
    let story = space.story;
    let (lines, rules) = (vec![false; story.lines.count()], vec![false; story.all_rules().count()]);
    let mut prober = Prober { space, coverage: Coverage { goal: None, lines, rules } };
    story.perform(&Progress::at(story.start), &story.opening, &mut prober.coverage);
    let look = |noun| Action::Do(Sentence::new(Verb::LookAt, noun));
    for (id, room) in story.rooms.iter() {
        let here = prober.situations(|it| it.place.room == id && it.topic.is_none());
        room.rules.iter().for_each(|rule| prober.probe_rule(&here, rule));
        for (thing, Thing { look: lines, exit, .. }) in room.things.iter() {
            let noun = Noun::Thing(InRoom { room: id, id: thing });
            prober.probe_action(&here, look(noun), lines);
            let entering = Vec::from_iter(exit.map(|spot| Effect::change(Change::Enter(spot))));
            prober.probe_action(&here, Action::Do(Sentence::new(Verb::Go, noun)), &entering);
        }
    }
    let anywhere = prober.situations(|it| it.topic.is_none());
    story.rules.iter().for_each(|rule| prober.probe_rule(&anywhere, rule));
    story.items.iter().for_each(|(id, item)| prober.probe_action(&anywhere, look(Noun::Item(id)), &item.look));
    for (id, topic) in story.topics.iter() {
        let talking = prober.situations(|it| it.topic == Some(id));
        for (at, reply) in topic.replies.iter().enumerate() {
            prober.probe_action(&talking, Action::Reply(at), &reply.effects);
            (0..)
                .zip(&reply.marks)
                .for_each(|(mark, it)| prober.probe_action(&talking, Action::CutReply(at, mark), &it.effects));
        }
    }
    for (id, trial) in story.trials.iter() {
        let trying = prober.situations(|it| it.trial == Some(id));
        prober.probe_action(&trying, trial.passing_action(), &trial.pass);
        prober.probe_action(&trying, Action::Fail, &trial.fail);
    }

    let rules = story.all_rules().filter(|rule| !prober.coverage.rules[rule.number]);
    let lines = story.lines.iter().filter(|(id, line)| !prober.coverage.lines[id.index()] && !line.is_stock);
    let rules = rules.map(|rule| rule.location.problem(format!("the rule for \"{}\" can never be reached", rule.text)));
    let lines = lines.map(|(_, it)| it.location.problem(format!("the line \"{}\" can never be reached", it.text)));
    rules.chain(lines).collect()
}

/// The exits of the rooms that the hero gets to, which he can never walk up to.
pub fn unreachable_exits(space: &mut Space) -> Vec<Problem> {
    let story = space.story;
    let mut pending: Vec<Option<Vec<InRoom<ThingId>>>> = vec![None; story.rooms.count()];
    for situation in 0..space.situation_count() {
        let room = space.situation(situation).place.room;
        let exits =
            pending[room.index()].get_or_insert_with(|| exits(story, room).filter_map(Sentence::thing).collect());
        exits.retain(|&exit| {
            !space.any_state(situation, |_, it| story[exit].when.allows(it) && story.can_reach(it, exit))
        });
    }
    let never = pending.into_iter().flatten().flatten().map(|exit| &story[exit]);
    never.map(|exit| exit.location.problem(format!("the exit \"{}\" can never be walked to", exit.name))).collect()
}

//! Compiles a trial, whose kind says which of its fields it needs.

use super::effects::{Context, Owner};
use super::names::Compiler;
use super::raw;
use super::raw::Goal;
use crate::source::ron::SpannedString;
use crate::story::{Limit, Noun, Pattern, RoomId, Sentence, Trial, TrialKind};
use crate::tuning::ValidRange;

impl Compiler<'_> {
    pub fn trial(&mut self, id: &SpannedString, raw: &raw::Trial) -> Option<Trial> {
        self.new_id(id);
        let start = self.spot_in(&raw.room, &raw.start);
        let room = start.map(|start| start.room);
        let limit = room.and_then(|room| self.limit(id, room, raw));
        let (pass_room, fail_room) = match &limit {
            Some(Limit::NoRunning { goal, .. }) => (goal.thing().map(|thing| thing.room), None),
            _ => (room, room),
        };
        let mut outcome = |list: &[raw::Effect], on_show| {
            let mut context = Context::new(Owner::Outcome, room);
            context.room = on_show;
            self.effects(list, &mut context)
        };
        let (pass, fail) = (outcome(&raw.pass, pass_room), outcome(&raw.fail, fail_room));
        let music = self.sound("music", raw.music.as_ref());
        let (name, location) = (self.text(&raw.name), self.location(id));
        Some(Trial { name, start: start?, limit: limit?, pass, fail, music, location })
    }

    fn limit(&mut self, id: &SpannedString, room: RoomId, raw: &raw::Trial) -> Option<Limit> {
        match (raw.kind, &raw.goal, &raw.clock, &raw.rival, &raw.stamina, &raw.busy) {
            (TrialKind::Fast, Some(Goal::Reach(goal)), Some(clock), None, None, None) => Some(Limit::Clock {
                seconds: self.parameter(clock, ValidRange::POSITIVE),
                goal: self.spot(room, goal)?,
            }),
            (TrialKind::Paced, Some(Goal::Reach(goal)), None, Some(rival), None, None) => {
                let (goal, who, from) =
                    (self.spot(room, goal), self.character(&rival.who), self.spot(room, &rival.from));
                if who == Some(self.hero) {
                    self.references.loose_ends.push(self.problem(&rival.who, "the hero cannot be his own rival"));
                }
                Some(Limit::Rival { goal: goal?, who: who?, from: from? })
            }
            (TrialKind::Slow, Some(Goal::Do(room, sentence)), None, None, None, Some(busy)) => {
                let busy = self.remarks(std::slice::from_ref(busy), true);
                let clip = raw.clip.as_ref().map(|clip| self.clip(self.hero, clip));
                Some(Limit::NoRunning { goal: self.goal_sentence(room, sentence)?, busy, clip })
            }
            (TrialKind::Spent, None, None, None, Some(stamina), None) => {
                Some(Limit::Spent { max_stamina: self.parameter(stamina, ValidRange::SHARE) })
            }
            (kind, ..) => {
                let needs = match kind {
                    TrialKind::Fast => "goal: Reach(..) and clock",
                    TrialKind::Paced => "goal: Reach(..) and rival",
                    TrialKind::Slow => "goal: Do(..) and busy",
                    TrialKind::Spent => "stamina",
                };
                self.refuse(id, format!("a {kind:?} trial takes {needs}, and no other goal or limit"))
            }
        }
    }

    fn parameter(&mut self, name: &SpannedString, allowed: ValidRange) -> String {
        self.references.parameters.push((name.to_string(), allowed, self.location(name)));
        name.to_string()
    }

    fn goal_sentence(&mut self, room: &SpannedString, text: &SpannedString) -> Option<Sentence> {
        let room = self.room_id(room)?;
        let trigger = self.trigger(Some(room), text)?;
        match (trigger.item, trigger.target) {
            (None, Pattern::Exactly(target @ Noun::Thing(_))) => Some(Sentence::new(trigger.verb, target)),
            (Some(Pattern::Exactly(Noun::Item(item))), Pattern::Exactly(target @ Noun::Thing(_))) => {
                Some(Sentence { verb: trigger.verb, item: Some(item), target })
            }
            _ => self.refuse(text, "a goal must be done to one thing of its room"),
        }
    }
}

//! Compiles a trial, whose kind says which of its fields it needs.

use super::effects::{Context, Owner};
use super::names::Compiler;
use super::raw;
use super::raw::Goal;
use crate::source::ron::SpannedString;
use crate::story::*;
use crate::text::TextKind;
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
        let own = self.trial_id(id)?;
        let mut outcome = |owner, list: &[raw::Effect], on_show| {
            let mut context = Context::new(owner, room);
            context.room = on_show;
            self.effects(list, &mut context)
        };
        let (pass, fail) =
            (outcome(Owner::Pass(own), &raw.pass, pass_room), outcome(Owner::Outcome, &raw.fail, fail_room));
        let music = self.sound("music", raw.music.as_ref());
        let (name, location) = (self.text(&raw.name, TextKind::Title), self.location(id));
        Some(Trial { name, start: start?, limit: limit?, restores: raw.restores, pass, fail, music, location })
    }

    fn limit(&mut self, id: &SpannedString, room: RoomId, raw: &raw::Trial) -> Option<Limit> {
        let has_band = raw.slowest.is_some() || raw.fastest.is_some() || raw.pace.is_some();
        let fits_bounds = match (raw.kind, &raw.companion, &raw.distance) {
            (TrialKind::Steady, None, None) => has_band,
            (TrialKind::Escort, companion, distance) => companion.is_some() && distance.is_some(),
            (_, None, None) => !has_band,
            _ => false,
        };
        match (raw.kind, &raw.goal, &raw.clock, &raw.rival, &raw.stamina, &raw.busy) {
            _ if !fits_bounds => self.refuse_fields(id, raw.kind),
            (TrialKind::Steady | TrialKind::Escort, Some(Goal::Reach(goal)), None, None, None, None) => {
                self.bounded(room, goal, raw)
            }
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
            (kind, ..) => self.refuse_fields(id, kind),
        }
    }

    fn refuse_fields(&mut self, id: &SpannedString, kind: TrialKind) -> Option<Limit> {
        let needs = match kind {
            TrialKind::Fast => "goal: Reach(..) and clock",
            TrialKind::Paced => "goal: Reach(..) and rival",
            TrialKind::Slow => "goal: Do(..) and busy",
            TrialKind::Spent => "stamina",
            TrialKind::Steady => "goal: Reach(..) and any of slowest, fastest and pace",
            TrialKind::Escort => "goal: Reach(..), companion and distance, perhaps with slowest, fastest or pace",
        };
        self.refuse(id, format!("a {kind:?} trial takes {needs}, and no other goal or limit"))
    }

    fn bounded(&mut self, room: RoomId, goal: &SpannedString, raw: &raw::Trial) -> Option<Limit> {
        let [slowest, fastest] =
            [&raw.slowest, &raw.fastest].map(|it| it.as_ref().map(|it| self.parameter(it, ValidRange::ZERO_OR_MORE)));
        let companion = raw.companion.as_ref().zip(raw.distance.as_ref()).and_then(|(raw, distance)| {
            let (distance, from) = (self.parameter(distance, ValidRange::POSITIVE), self.spot(room, &raw.from));
            match self.character(&raw.who)? {
                who if who == self.hero => self.refuse(&raw.who, "the hero cannot be his own companion"),
                who => Some(Companion { who, from: from?, distance }),
            }
        });
        Some(Limit::Bounded {
            goal: self.spot(room, goal)?,
            band: SpeedBand { slowest, fastest, pace: raw.pace },
            companion,
        })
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

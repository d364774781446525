//! Compiles `closeups.ron`, and the effects that stage a scene.

use super::names::Compiler;
use super::raw;
use crate::nav::signed_area;
use crate::source::did_you_mean;
use crate::source::ron::SpannedString;
use crate::story::*;
use crate::text::TextKind;

/// Nearer than this, a room's picture would be too large to draw in the time of a scene.
const ZOOMS: std::ops::RangeInclusive<f64> = 1.0..=2.0;

impl Compiler<'_> {
    pub fn close_ups(&mut self) -> Table<CloseUpId, CloseUp> {
        let (files, mut close_ups) = (self.files, Table::default());

        for (id, raw) in files.close_ups.raw.iter() {
            if !self.written.contains(&format!("close-up {id}")) && self.problems.is_empty() {
                self.references.loose_ends.push(self.problem(id, format!("no effect shows the close-up \"{id}\"")));
            }
            let mut hidden = |part: &raw::HiddenPart| HiddenPart {
                id: part.id.to_string(),
                when: self.condition(Some(&part.when)),
                location: self.location(&part.id),
            };
            let hidden = raw.hidden.iter().map(&mut hidden).collect();
            let details = raw.things.iter().filter_map(|(id, detail)| self.detail(id, detail)).collect();
            close_ups.insert(id, CloseUp { drawing: self.asset("art/closeups", id, "svg"), details, hidden });
        }
        close_ups
    }

    fn detail(&mut self, id: &SpannedString, raw: &raw::Detail) -> Option<Detail> {
        let shape = Vec::from_iter(raw.shape.iter().map(|&corner| corner.into()));
        if signed_area(&shape) == 0.0 {
            return self.refuse(id, "a shape needs three corners that are not in a line");
        }
        // No step of the story reaches these lines, which is no fault.
        Some(Detail {
            name: self.text(&raw.name, TextKind::Name),
            shape,
            look: self.remarks(&raw.look.0, true),
            when: self.condition(raw.when.as_ref()),
        })
    }

    pub fn show_close_up(&mut self, id: &SpannedString) -> Option<Cue> {
        let known = &self.files.close_ups.raw;
        let Some(index) = known.ids().position(|it| it == &**id) else {
            let problem = self.problem(id, format!("unknown close-up \"{id:.60}\""));
            self.problems.push(problem.with_help(did_you_mean(id, known.ids())));
            return None;
        };
        self.written.insert(format!("close-up {id}"));
        Some(Cue::CloseUp(Some(index.into())))
    }

    pub fn camera(&mut self, word: &SpannedString, focus: InRoom<SpotId>, zoom: f64, seconds: f64) -> Option<Cue> {
        if !ZOOMS.contains(&zoom) {
            return self.refuse(word, format!("the camera's zoom must be from {} to {}", ZOOMS.start(), ZOOMS.end()));
        } else if seconds < 0.0 {
            return self.refuse(word, "the camera's seconds cannot be below zero");
        }
        Some(Cue::Camera { focus, zoom, seconds })
    }
}

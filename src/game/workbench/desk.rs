//! What the tools share: the hand, this frame's sketch, and the bench that each tool stands on.

use bevy::prelude::*;

use super::{
    Tool,
    hand::Hand,
    widgets::{Look, Typing},
};
use crate::{
    media::{
        palette::{CORAL, CREAM, GOLD, LILAC, NIGHT, Paint},
        sketch::{Align, Frame, Mark, Sketch, Type},
    },
    source::DataSource,
};

/// Over the verbs, which leaves the whole scene in view.
pub const LOWER_BENCH: Frame = Frame::new(0.0, 540.0, 1280.0, 180.0);

#[derive(Resource, Default)]
pub struct Desk {
    pub tool: Option<Tool>,
    pub hand: Hand,
    pub sketch: Sketch,
    /// Where clicks are kept from the game.
    pub covers: Vec<Frame>,
    /// Set in each frame in which keys are kept from the game.
    pub wants_keys: bool,
    pub typing: Option<Typing>,
    /// Stands in for the line of help until the next click.
    remark: Option<(String, Paint)>,
    /// The last frame's sketch.
    pub shown: Vec<Mark>,
}

impl Desk {
    pub fn open(&mut self, tool: Option<Tool>) {
        (self.tool, self.typing, self.remark, self.hand.press) = (tool, None, None, None);
    }

    pub fn toggle(&mut self, tool: Tool) {
        self.open((self.tool != Some(tool)).then_some(tool));
    }

    pub fn tell(&mut self, news: impl Into<String>) {
        self.remark = Some((news.into(), GOLD));
    }

    pub fn complain(&mut self, cause: impl ToString) {
        self.remark = Some((cause.to_string(), CORAL));
    }

    /// A plate that takes the clicks on it.
    pub fn panel(&mut self, frame: Frame, paint: Paint, radius: f32) {
        self.covers.push(frame);
        self.sketch.plate(frame, paint, radius);
    }

    /// The tabs along the top of a tool, and its line of help along the bottom.
    pub fn bench(&mut self, frame: Frame, help: &str) {
        if self.hand.press.is_some() {
            self.remark = None;
        }
        self.panel(frame, NIGHT, 0.0);
        for (index, tool) in Tool::ALL.into_iter().enumerate() {
            let tab = frame.part(10.0 + 116.0 * index as f32, 5.0, 112.0, 23.0);
            if self.button(tab, tool.title(), Look::chosen_if(self.tool == Some(tool))) {
                self.toggle(tool);
            }
        }
        let (text, paint) = self.remark.clone().unwrap_or((help.to_owned(), CREAM));
        self.sketch.words(
            frame.part(12.0, frame.height - 23.0, frame.width - 24.0, 21.0),
            text,
            Type::italic(16.0, paint),
        );
    }

    /// Says, beside the tabs, where changes go.
    pub fn destination(&mut self, bench: Frame, data: &DataSource, file: &str) {
        let (text, paint) = match data {
            DataSource::Folder(_) => (file, LILAC),
            DataSource::BuiltIn => {
                ("Built-in data cannot be saved. Run: second-wind unpack DIR, then --data DIR", CORAL)
            }
        };
        self.sketch.words(bench.part(372.0, 5.0, 640.0, 23.0), text, Type::italic(16.0, paint).aligned(Align::Right));
    }

    /// A reminder in the corner of the scene, of something that goes on while its tool is shut.
    pub fn reminder(&mut self, row: usize, text: &str) {
        let frame = Frame::new(1090.0, 510.0 - 28.0 * row as f32, 182.0, 24.0);
        self.sketch.plate(frame, NIGHT, 6.0);
        self.sketch.words(frame, text, Type::bold(15.0, GOLD).aligned(Align::Centre));
    }
}

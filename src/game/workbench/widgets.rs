//! Buttons, lists and number fields. Each draws itself, and answers with what the hand did to it.

use super::{Desk, hand::Stroke};
use crate::{
    curve::plot::label,
    media::{
        palette::{CREAM, FADED, GOLD, INK, LILAC, NAVY, PLUM},
        sketch::{Align, Frame, Line, Type},
    },
};

pub const ROW: f32 = 18.0;
pub const HEADING: Type = Type::bold(15.0, GOLD);
pub const BODY: Type = Type::bold(14.0, CREAM);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Plain,
    Chosen,
    Disabled,
}

impl Look {
    pub fn chosen_if(is_chosen: bool) -> Self {
        if is_chosen { Self::Chosen } else { Self::Plain }
    }

    pub fn enabled_if(is_enabled: bool) -> Self {
        if is_enabled { Self::Plain } else { Self::Disabled }
    }
}

/// The number that is being typed.
pub struct Typing {
    field: String,
    text: String,
    /// Cleared after each frame, so that a field that has gone from view is given up.
    pub is_shown: bool,
}

impl Desk {
    pub fn is_clicked(&self, frame: Frame) -> bool {
        self.hand.clicks() && frame.contains(self.hand.at)
    }

    pub fn button(&mut self, frame: Frame, text: &str, look: Look) -> bool {
        let (plate, letters) = match look {
            Look::Chosen => (GOLD, INK),
            Look::Disabled => (INK, FADED),
            Look::Plain if frame.contains(self.hand.at) => (NAVY, CREAM),
            Look::Plain => (PLUM, CREAM),
        };
        self.sketch.plate(frame, plate, 5.0);
        self.sketch.words(frame, text, Type::bold(15.0, letters).aligned(Align::Centre));
        look != Look::Disabled && self.is_clicked(frame)
    }

    /// A row of a list that can be picked.
    pub fn row(&mut self, frame: Frame, text: &str, is_chosen: bool) -> bool {
        if is_chosen || frame.contains(self.hand.at) {
            self.sketch.plate(frame.inset(0.0, 0.5), if is_chosen { GOLD } else { NAVY }, 3.0);
        }
        self.sketch.words(frame.inset(5.0, 0.0), text, Type { paint: if is_chosen { INK } else { CREAM }, ..BODY });
        self.is_clicked(frame)
    }

    /// A titled list that scrolls by the wheel or its arrows. Gives the items in view, each with its row.
    pub fn list<T>(&mut self, frame: Frame, title: &str, first: &mut usize, items: Vec<T>) -> Vec<(T, Frame)> {
        let rows = (frame.height / ROW) as usize - 1;
        self.sketch.words(frame.part(5.0, 0.0, frame.width, ROW), title, HEADING);
        self.sketch.plate(frame.part(0.0, ROW, frame.width, rows as f32 * ROW), INK, 4.0);
        let mut turn = if frame.contains(self.hand.at) { self.hand.wheel_rows } else { 0 };
        if items.len() > rows {
            for (way, x) in [(-1, frame.width - 50.0), (1, frame.width - 24.0)] {
                let arrow = frame.part(x, 0.0, 24.0, ROW - 2.0);
                if self.button(arrow, "", Look::Plain) {
                    turn += way * rows as isize;
                }
                let chevron = [(0.3, -0.15), (0.5, 0.15), (0.7, -0.15)].map(|(x, y)| arrow.at(x, 0.5 + y * way as f32));
                self.sketch.line(Line::new(chevron, CREAM, 2.0));
            }
            let place = format!("{}–{} of {}", *first + 1, *first + rows, items.len());
            let style = Type::italic(14.0, LILAC).aligned(Align::Right);
            self.sketch.words(frame.part(0.0, 0.0, frame.width - 58.0, ROW), place, style);
        }
        *first = first.saturating_add_signed(turn).min(items.len().saturating_sub(rows));
        let frames = (1..=rows).map(|row| frame.part(0.0, row as f32 * ROW, frame.width, ROW));
        items.into_iter().skip(*first).zip(frames).collect()
    }

    /// Shows a number. After a click it takes typing, and gives the new number on Enter or a click elsewhere.
    pub fn number(&mut self, frame: Frame, field: &str, value: f64) -> Option<f64> {
        let Some(mut typing) = self.typing.take_if(|typing| typing.field == field) else {
            if self.button(frame, &label(value), Look::Plain) {
                self.typing = Some(Typing { field: field.to_owned(), text: String::new(), is_shown: true });
                self.wants_keys = true;
                self.tell("Type a number, then press Enter. Escape leaves it as it is.");
            }
            return None;
        };
        for stroke in &self.hand.strokes {
            match *stroke {
                Stroke::Letter(letter) if typing.text.len() < 24 => typing.text.push(letter),
                Stroke::Backspace => _ = typing.text.pop(),
                _ => {}
            }
        }
        self.button(frame, &format!("{}|", typing.text), Look::Chosen);
        let is_done = self.hand.strikes(Stroke::Enter) || self.hand.press.is_some();
        if self.hand.strikes(Stroke::Escape) || is_done && typing.text.is_empty() {
            self.tell("Left as it was.");
        } else if is_done {
            let number = typing.text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite());
            match number {
                Some(number) => self.tell(format!("Set to {}.", label(number))),
                None => self.complain(format!("\"{}\" is not a number.", typing.text)),
            }
            return number;
        } else {
            (self.typing, self.wants_keys) = (Some(Typing { is_shown: true, ..typing }), true);
        }
        None
    }

    /// Where along a track the hand holds it, from 0 to 1. `is_held` remembers the grip between frames.
    pub fn slide(&self, track: Frame, is_held: &mut bool) -> Option<f32> {
        let was_held = *is_held || self.is_clicked(track.inset(-8.0, 0.0));
        *is_held = was_held && self.hand.is_down;
        was_held.then(|| ((self.hand.at.x - track.x) / track.width).clamp(0.0, 1.0))
    }
}

//! The colours of the interface and of plots.

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paint(pub [u8; 4]);

pub const INK: Paint = Paint::hex(0x2a1c42);
pub const NIGHT: Paint = Paint::hex(0x1c1434);
pub const CREAM: Paint = Paint::hex(0xfff4dc);
pub const NAVY: Paint = Paint::hex(0x1d4684);
pub const RED: Paint = Paint::hex(0xc4322e);
pub const GOLD: Paint = Paint::hex(0xf7bd3a);
pub const FADED: Paint = Paint::hex(0x7d6c8e);
pub const PLUM: Paint = Paint::hex(0x45356a);
pub const LILAC: Paint = Paint::hex(0xbfb0d6);
pub const SAND: Paint = Paint::hex(0xe9d8b6);
pub const SEA: Paint = Paint::hex(0x5fdcc8);
pub const CORAL: Paint = Paint::hex(0xff8573);

impl Paint {
    const fn hex(colour: u32) -> Self {
        Self((colour << 8 | 0xff).to_be_bytes())
    }

    pub fn with_alpha(self, opacity: f32) -> Self {
        let [red, green, blue, _] = self.0;
        Self([red, green, blue, (opacity * 255.0) as u8])
    }

    /// As the SVG attribute of this name.
    pub(super) fn attribute(self, name: &str) -> String {
        let [red, green, blue, opacity] = self.0;
        format!(r##"{name}="#{red:02x}{green:02x}{blue:02x}" {name}-opacity="{:.2}""##, f32::from(opacity) / 255.0)
    }
}

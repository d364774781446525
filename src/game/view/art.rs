//! The interface's own pictures and lettering.

use bevy::prelude::*;
use bevy_asset_loader::prelude::*;

use crate::{
    game::{files::DrawingAsset, schedule::Screen},
    media::lettering,
    motion::Facing,
};

type Art = Handle<DrawingAsset>;

#[derive(AssetCollection, Resource)]
pub struct InterfaceArt {
    #[asset(path = "assets/art/ui/title.svg")]
    pub title: Art,
    #[asset(path = "assets/art/ui/icon.svg")]
    pub icon: Art,
    #[asset(path = "assets/art/ui/panel.svg")]
    pub panel: Art,
    #[asset(path = "assets/art/ui/replies.svg")]
    pub replies: Art,
    #[asset(path = "assets/art/ui/sheet.svg")]
    pub sheet: Art,
    #[asset(path = "assets/art/ui/verb-stamp.svg")]
    pub verb_stamp: Art,
    #[asset(path = "assets/art/ui/slot-glow.svg")]
    pub slot_glow: Art,
    #[asset(path = "assets/art/ui/arrow-up.svg")]
    pub arrow_up: Art,
    #[asset(path = "assets/art/ui/arrow-down.svg")]
    pub arrow_down: Art,
    #[asset(path = "assets/art/ui/windsock.svg")]
    pub windsock: Art,
    #[asset(path = "assets/art/ui/marker.svg")]
    pub marker: Art,
    #[asset(path = "assets/art/ui/shadow.svg")]
    pub shadow: Art,
    #[asset(path = "assets/art/ui/cursor.svg")]
    pub cursor: Art,
    #[asset(path = "assets/art/ui/cursor-hot.svg")]
    pub cursor_hot: Art,
    #[asset(path = "assets/art/ui/cursor-up.svg")]
    pub cursor_up: Art,
    #[asset(path = "assets/art/ui/cursor-down.svg")]
    pub cursor_down: Art,
    #[asset(path = "assets/art/ui/cursor-left.svg")]
    pub cursor_left: Art,
    #[asset(path = "assets/art/ui/cursor-right.svg")]
    pub cursor_right: Art,
}

impl InterfaceArt {
    pub fn exit_arrow(&self, way_out: Facing) -> &Art {
        match way_out {
            Facing::Up => &self.cursor_up,
            Facing::Down => &self.cursor_down,
            Facing::Left => &self.cursor_left,
            Facing::Right => &self.cursor_right,
        }
    }
}

/// Built in, so that even the loading screen can say what is wrong.
#[derive(Resource)]
pub struct Fonts {
    bold: Handle<Font>,
    italic: Handle<Font>,
}

impl FromWorld for Fonts {
    fn from_world(world: &mut World) -> Self {
        let mut fonts = world.resource_mut::<Assets<Font>>();
        let [bold, italic] =
            [lettering::BOLD, lettering::ITALIC].map(|face| fonts.add(Font::from_bytes(face.to_vec())));
        Self { bold, italic }
    }
}

impl Fonts {
    pub fn bold(&self, size: f32) -> TextFont {
        TextFont::from_font_size(size).with_font(self.bold.clone())
    }

    pub fn italic(&self, size: f32) -> TextFont {
        TextFont::from_font_size(size).with_font(self.italic.clone())
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Fonts>()
        .configure_loading_state(LoadingStateConfig::new(Screen::Loading).load_collection::<InterfaceArt>());
}

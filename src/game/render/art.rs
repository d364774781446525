//! The interface's own pictures.

use bevy_asset_loader::prelude::*;

use super::canvas::CANVAS;
use super::request::{RasterKind, RasterRequest};
use crate::game::loading::DrawingAsset;
use crate::game::prelude::*;

/// It is asked for before the collection has loaded.
pub const TITLE_PICTURE: &str = "assets/art/ui/title.svg";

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
    #[asset(path = "assets/art/ui/puff-card.svg")]
    pub puff_card: Art,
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
    pub fn title_picture(&self, with_logo: bool) -> RasterRequest {
        let without = Vec::from_iter((!with_logo).then(|| "logo".to_owned()));
        RasterRequest { drawing: self.title.clone(), kind: RasterKind::Fitted { size: CANVAS.as_uvec2(), without } }
    }

    pub fn exit_arrow(&self, way_out: Direction) -> &Art {
        match way_out {
            Direction::Up => &self.cursor_up,
            Direction::Down => &self.cursor_down,
            Direction::Left => &self.cursor_left,
            Direction::Right => &self.cursor_right,
        }
    }
}

pub fn plugin(app: &mut App) {
    app.configure_loading_state(LoadingStateConfig::new(Screen::Loading).load_collection::<InterfaceArt>());
}

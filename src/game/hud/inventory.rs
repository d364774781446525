//! The items that the hero holds.

use bevy::prelude::*;

use super::{Scroller, style::*};
use crate::{
    game::{
        files::asset_path,
        input::{Hover, HoverTarget, Selection},
        play::Status,
        schedule::Show,
        view::{InterfaceArt, Painted, Painting},
    },
    story::Noun,
};

const COLUMNS: usize = 4;
const ROWS: usize = 2;

/// Its `HoverTarget` is the item in it.
#[derive(Component)]
#[require(HoverTarget, Icon)]
pub struct ItemSlot(pub usize);

/// The path of the icon that a slot shows.
#[derive(Component, Default)]
struct Icon(Option<String>);

#[derive(Component, Default)]
pub struct Inventory {
    newest: Option<String>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (fill, light).chain().in_set(Show::Interface));
}

pub fn spawn(panel: &mut ChildSpawnerCommands, art: &InterfaceArt) {
    for slot in 0..COLUMNS * ROWS {
        let node = at(691.0 + 130.0 * (slot % COLUMNS) as f32, 47.0 + 61.0 * (slot / COLUMNS) as f32, 126.0, 57.0);
        let icon = (at(3.0, 0.0, 120.0, 56.0), ImageNode::default());
        panel.spawn((ItemSlot(slot), node, Painting::of(&art.slot_glow).in_node(), children![icon]));
    }
}

fn fill(
    status: Status,
    server: Res<AssetServer>,
    list: Single<(&mut Scroller, &mut Inventory)>,
    mut slots: Query<(&ItemSlot, &mut HoverTarget, &mut Icon, &Children)>,
    mut commands: Commands,
) {
    let (mut scroller, mut inventory) = list.into_inner();
    let items: Vec<_> = status.shown().inventory(&status.story).collect();
    let newest = status.shown().flavour.pockets.last();
    if inventory.newest.as_ref() != newest {
        (inventory.newest, scroller.first_row) = (newest.cloned(), usize::MAX);
    }
    scroller.fit(items.len().div_ceil(COLUMNS), ROWS);
    for (ItemSlot(slot), mut target, mut shown, children) in &mut slots {
        let item = items.get(scroller.first_row * COLUMNS + slot).copied();
        target.set_if_neq(HoverTarget(item.map(Noun::Item)));
        let wanted = item.map(|item| status.story.items[item].icon_in(status.shown()));
        if shown.0.as_deref() != wanted {
            shown.0 = wanted.map(str::to_owned);
            let Some(mut icon) = children.first().map(|&icon| commands.entity(icon)) else { continue };
            match wanted {
                Some(path) => icon.insert(Painting::of(&server.load(asset_path(path)))),
                None => icon.remove::<(Painting, Painted)>().insert(ImageNode::default()),
            };
        }
    }
}

fn light(
    selection: Res<Selection>,
    hover: Res<Hover>,
    mut slots: Query<(&HoverTarget, &mut ImageNode), With<ItemSlot>>,
) {
    for (HoverTarget(noun), frame) in &mut slots {
        let opacity = match *noun {
            Some(_) if *noun == selection.item.map(Noun::Item) => 1.0,
            Some(_) if *noun == hover.noun() => 0.35,
            _ => 0.0,
        };
        frame.map_unchanged(|frame| &mut frame.color).set_if_neq(Color::WHITE.with_alpha(opacity));
    }
}

//! The items that the hero holds: one node for each, in a list on the verb panel.

use super::targeting::{ClickSurface, Hover, InventoryItem, Selection};
use super::verbs::VerbPanel;
use crate::game::theme::prelude::*;

const SLOT: Vec2 = Vec2::new(126.0, 57.0);
const GAP: f32 = 4.0;

/// With the id and the icon's path of each item that it shows.
#[derive(Component, Default, PartialEq)]
#[require(Name::new("inventory"), ClickSurface)]
struct Inventory(Vec<(ItemId, String)>);

pub fn plugin(app: &mut App) {
    let systems = (list_items.run_if(resource_exists_and_changed::<ShownState>), light_slots).chain();
    app.add_observer(spawn_inventory).add_systems(Update, systems.in_set(PresentationSystems::Interface));
}

fn spawn_inventory(panel: On<Add, VerbPanel>, art: Res<InterfaceArt>, mut commands: Commands) {
    let size = (SLOT + GAP) * Vec2::new(4.0, 2.0);
    // A unit wider than its slots, so that rounding cannot push the fourth to the next row.
    let grid =
        Node { overflow: Overflow::scroll_y(), ..wrapping(GAP, GAP, node_at(691.0, 47.0, size.x, size.y - GAP)) };
    commands.entity(panel.entity).with_children(|panel| {
        let list = panel.spawn((Inventory::default(), grid, ScrollList::everywhere(SLOT.y + GAP))).id();
        spawn_scroll_arrows(panel, list, &art);
    });
}

fn list_items(
    (story, shown): (Res<LoadedStory>, Res<ShownState>),
    (art, server): (Res<InterfaceArt>, Res<AssetServer>),
    list: Single<(Entity, &mut Inventory)>,
    mut commands: Commands,
) {
    let (list, mut inventory) = list.into_inner();
    let items =
        Inventory(shown.inventory(&story).map(|item| (item, story.items[item].icon_in(&shown).to_owned())).collect());
    if items == *inventory && !story.is_changed() {
        return;
    } else if items.0.last().map(|it| it.0) != inventory.0.last().map(|it| it.0) {
        commands.entity(list).insert(SCROLL_TO_END);
    }
    commands.entity(list).despawn_children().with_children(|list| {
        for (item, icon) in &items.0 {
            let icon = (node_at(3.0, 0.0, 120.0, 56.0), RasterRequest::of(&server.load(asset_path(icon))).in_node());
            let glow = RasterRequest::of(&art.slot_glow).in_node();
            list.spawn((InventoryItem(*item), sized(SLOT.x, SLOT.y), glow, children![icon]));
        }
    });
    *inventory = items;
}

fn light_slots(selection: Res<Selection>, hover: Res<Hover>, mut slots: Query<(&InventoryItem, &mut ImageNode)>) {
    for (&InventoryItem(item), glow) in &mut slots {
        let is_hovered = hover.is_some_and(|target| target.noun == Noun::Item(item));
        let opacity = if selection.item == Some(item) { 1.0 } else { 0.35 * f32::from(is_hovered) };
        glow.map_unchanged(|glow| &mut glow.color).set_if_neq(Color::WHITE.with_alpha(opacity));
    }
}

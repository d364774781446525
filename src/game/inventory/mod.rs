//! The items that the hero holds: one node for each, in a list on the verb panel.

use super::targeting::{ClickSurface, Hover, InventoryItem, Selection};
use super::verbs::VerbPanel;
use crate::game::theme::prelude::*;

const AREA: Vec2 = Vec2::new(520.0, 122.0);
const ICON: Vec2 = Vec2::new(120.0, 56.0);
const GAP: f32 = 4.0;
const WOOD: Color = Color::srgb(0.56, 0.33, 0.27);
/// Columns and rows. The slots shrink to keep every item in sight, and only past the last does the list scroll.
const GRIDS: [UVec2; 4] = [UVec2::new(4, 2), UVec2::new(5, 2), UVec2::new(6, 2), UVec2::new(6, 3)];

/// With the id and the icon's path of each item that it shows.
#[derive(Component, Default, PartialEq)]
#[require(Name::new("inventory"), ClickSurface)]
struct Inventory(Vec<(ItemId, String)>);

pub fn plugin(app: &mut App) {
    let systems = (list_items.run_if(resource_exists_and_changed::<ShownState>), light_slots).chain();
    app.add_observer(spawn_inventory).add_systems(Update, systems.in_set(PresentationSystems::Interface));
}

fn spawn_inventory(panel: On<Add, VerbPanel>, art: Res<InterfaceArt>, mut commands: Commands) {
    // A gap wider than its slots, so that rounding cannot push the last to the next row.
    let grid =
        Node { overflow: Overflow::scroll_y(), ..wrapping(GAP, GAP, node_at(691.0, 47.0, AREA.x, AREA.y - GAP)) };
    commands.entity(panel.entity).with_children(|panel| {
        let list = panel.spawn((Inventory::default(), grid, ScrollList::everywhere(0.0))).id();
        spawn_scroll_arrows(panel, list, &art);
    });
}

fn list_items(
    (story, shown): (Res<LoadedStory>, Res<ShownState>),
    (art, server): (Res<InterfaceArt>, Res<AssetServer>),
    list: Single<(Entity, &mut Inventory, &mut ScrollList)>,
    mut commands: Commands,
) {
    let (list, mut inventory, mut scrolling) = list.into_inner();
    let items =
        Inventory(shown.inventory(&story).map(|item| (item, story.items[item].icon_in(&shown).to_owned())).collect());
    if items == *inventory && !story.is_changed() {
        return;
    }
    let grid = GRIDS
        .into_iter()
        .find(|grid| grid.element_product() as usize >= items.0.len())
        .unwrap_or(GRIDS[GRIDS.len() - 1]);
    let slot = (AREA / grid.as_vec2() - GAP).floor();
    let size = ICON * (slot / ICON).min_element().min(1.0);
    scrolling.row_height = slot.y + GAP;
    // The panel's picture has the pigeonholes of the first grid, so any other covers them with its own.
    let [backing, rim] = if grid == GRIDS[0] { [Color::NONE; 2] } else { [NIGHT, WOOD] };
    commands.entity(list).insert(BackgroundColor(backing));
    commands.entity(list).despawn_children().with_children(|list| {
        for (item, icon) in &items.0 {
            let icon = (sized(size.x, size.y), RasterRequest::fitted(&server.load(asset_path(icon)), ICON).in_node());
            let glow = RasterRequest::of(&art.slot_glow).in_node();
            list.spawn((
                InventoryItem(*item),
                centred(sized(slot.x, slot.y)),
                Outline::new(px(GAP / 2.0), px(0), rim),
                glow,
                children![icon],
            ));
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

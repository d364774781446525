//! Draws the actors from their texture atlases, scaled by depth, each over a shadow.

use bevy::sprite::Anchor;

use super::clips::Appearance;
use super::pages::SheetPages;
use crate::game::prelude::*;
use crate::game::render::*;
use crate::story::{self, SpriteSheet};

/// How much brighter someone is under the pointer.
const HOVER_GLOW: f32 = 1.3;
/// The height of a character whose shadow is the size that it is drawn at.
const SHADOW_OWNER_HEIGHT: f32 = 175.0;
/// As shares of someone's height.
const FACE: Vec2 = Vec2::new(0.4, 0.42);

#[derive(Component, Default, Debug)]
#[require(Sprite, SheetPages, Visibility::Hidden)]
pub struct ActorSprite {
    /// Where speech goes, in the room.
    pub head: Vec2,
    /// What speech keeps off, in the room.
    pub face: Rect,
    /// At full size.
    height: f32,
    cells: Vec<Cell>,
}

#[derive(Debug)]
struct Cell {
    page: usize,
    feet: Anchor,
    /// In the drawing's units.
    size: Vec2,
}

#[derive(Component)]
#[require(Sprite)]
pub struct Shadow;

/// A sprite that is shrunk to under half its pixels shimmers, so rooms seen from afar get a smaller sheet.
fn sheet_request(sheet: &SpriteSheet, room: &story::Room, server: &AssetServer) -> RasterRequest {
    let percent = if room.scale.largest() < 0.65 { 60 } else { 115 };
    let kind = RasterKind::Atlas {
        percent,
        cell_in_hundredths: (sheet.cell * 100.0).round().as_uvec2(),
        zoom_in_hundredths: (sheet.zoom * 100.0).round() as u32,
    };
    RasterRequest { drawing: server.load(asset_path(&sheet.drawing)), kind }
}

pub fn prefetch_sheets(
    (story, shown, server): (Res<LoadedStory>, Res<ShownState>, Res<AssetServer>),
    rooms: Query<(Entity, &Prefetched), Added<Prefetched>>,
    mut commands: Commands,
) {
    for (entity, &Prefetched(room)) in &rooms {
        let room = &story.rooms[room];
        for who in room.cast.iter().map(|placement| placement.who).chain([story.hero]) {
            let sheet = &story.sheets[story.characters[who].sheet_in(&shown)];
            commands.spawn((sheet_request(sheet, room, &server), RasterPriority::Prefetch, ChildOf(entity)));
        }
    }
}

pub fn request_sheets(
    (story, server, room): (Res<LoadedStory>, Res<AssetServer>, Single<Ref<Room>>),
    actors: Query<(Entity, &Appearance, Has<OnStage>, Option<&RasterRequest>)>,
    mut commands: Commands,
) {
    for (actor, appearance, is_on_stage, request) in &actors {
        let sheet = appearance.sheet.filter(|_| is_on_stage);
        match sheet.map(|sheet| sheet_request(&story.sheets[sheet], &story.rooms[room.0], &server)) {
            wanted if wanted.as_ref() == request => {}
            // A change of costume need not wait, since the old one stays on show meanwhile.
            Some(wanted) => {
                _ = commands
                    .entity(actor)
                    .insert(wanted)
                    .insert_if(Rasterising, || request.is_none() || room.is_added())
            }
            None => {
                let blank = (Sprite::default(), ActorSprite::default(), SheetPages::default());
                commands.entity(actor).remove::<(RasterRequest, Rasterised)>().insert(blank);
            }
        }
    }
}

pub fn build_atlases(
    story: Res<LoadedStory>,
    mut layouts: ResMut<Assets<TextureAtlasLayout>>,
    mut actors: Query<(&Appearance, Ref<Rasterised>, &mut ActorSprite, &mut SheetPages, &mut Sprite)>,
) {
    for (appearance, rasterised, mut actor, mut pages, mut sprite) in &mut actors {
        let sheet = appearance.sheet.filter(|_| rasterised.is_changed() || story.is_changed());
        let Some(sheet) = sheet.map(|sheet| &story.sheets[sheet]).filter(|_| !rasterised.packed.is_empty()) else {
            continue;
        };
        let (cell, feet) = (sheet.cell.as_vec2(), sheet.feet.as_vec2());
        // One layout serves every page, since a sprite takes only the rectangle from it.
        let mut layout = TextureAtlasLayout::new_empty(UVec2::ZERO);
        (actor.height, actor.cells) = (sheet.height as f32, Vec::new());
        for (page, raster) in rasterised.packed.iter().map(|piece| piece.pixels.layout()).enumerate() {
            layout.size = layout.size.max(raster.size);
            for patch in &raster.patches {
                let size = patch.size.as_vec2() / raster.scale;
                let centre = patch.origin + size / 2.0;
                layout.add_texture(URect::from_corners(patch.corner, patch.corner + patch.size));
                let feet = Anchor(to_world((centre / cell).floor() * cell + feet - centre) / size);
                actor.cells.push(Cell { page, feet, size });
            }
        }
        (sprite.texture_atlas, *pages) = (Some(layouts.add(layout).into()), SheetPages::new(rasterised.packed.clone()));
    }
}

pub fn place_sprites(
    (story, shown, screen, room): (Res<LoadedStory>, Res<ShownState>, Res<State<Screen>>, Single<&Room>),
    (fade, time, mut images): (Res<Fade>, Res<Time>, ResMut<Assets<Image>>),
    mut actors: Query<(
        (&Character, &DrawnPosition, &Appearance, Has<Highlighted>),
        (&mut ActorSprite, &mut SheetPages, &mut Sprite, &mut Anchor, &mut Transform, &mut Visibility),
    )>,
) {
    let room = &story.rooms[room.0];
    let light = fade.dim(tint(&[room.scenery.tint, room.scenery.light_in(&shown)]));
    for ((character, &DrawnPosition(feet), appearance, is_highlighted), drawn) in &mut actors {
        let (mut actor, mut pages, mut sprite, mut anchor, mut transform, mut visibility) = drawn;
        let size = room.scale.at(feet.y.into()) as f32;
        actor.head = feet - Vec2::Y * size * actor.height;
        let face = FACE * size * actor.height;
        actor.face = Rect::from_center_size(actor.head + Vec2::Y * face.y / 2.0, face);
        let cell = actor.cells.get(appearance.cell).filter(|_| *screen == Screen::Playing && !fade.is_dark());
        visibility.set_if_neq(visible_if(cell.is_some()));
        let Some(cell) = cell else { continue };

        sprite.image = pages.show(cell.page, time.elapsed(), &mut images);
        sprite.texture_atlas.iter_mut().for_each(|atlas| atlas.index = appearance.cell);
        (sprite.custom_size, sprite.flip_x) = (Some(cell.size), appearance.is_mirrored);
        sprite.color = (light * if is_highlighted { HOVER_GLOW } else { 1.0 }).with_alpha(1.0).into();
        anchor.0 = cell.feet.0 * Vec2::new(if appearance.is_mirrored { -1.0 } else { 1.0 }, 1.0);
        let z = DrawOrder::Floor(feet.y).z(character.0.index());
        *transform = Transform::from_translation(to_world(feet).extend(z)).with_scale(Vec3::new(size, size, 1.0));
    }
}

pub fn add_shadows(actors: Query<Entity, Added<Character>>, art: Res<InterfaceArt>, mut commands: Commands) {
    actors.iter().for_each(|actor| _ = commands.entity(actor).with_child((Shadow, RasterRequest::of(&art.shadow))));
}

pub fn place_shadows(
    fade: Res<Fade>,
    owners: Query<(&Transform, &ActorSprite), Without<Shadow>>,
    mut shadows: Query<(&ChildOf, Option<&Rasterised>, &mut Sprite, &mut Transform), With<Shadow>>,
) {
    for (child_of, rasterised, mut sprite, mut transform) in &mut shadows {
        let Ok((owner, actor)) = owners.get(child_of.parent()) else { continue };
        let picture = rasterised.and_then(Rasterised::whole);
        sprite.image = picture.map(|picture| picture.image.clone()).unwrap_or_default();
        sprite.color = fade.dim(Color::WHITE).into();
        sprite.custom_size =
            Some(picture.map_or(Vec2::ZERO, |it| it.region.size()) * (actor.height / SHADOW_OWNER_HEIGHT).min(1.0));
        transform.translation.z = DrawOrder::Shadow.z(0) - owner.translation.z;
    }
}

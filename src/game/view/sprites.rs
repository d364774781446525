//! Draws the characters from their texture atlases, scaled by depth, each over a shadow.

use bevy::{prelude::*, sprite::Anchor};

use super::{Appearance, Cut, InterfaceArt, Order, Painted, Painting, painting::Picture, tint, to_world};
use crate::{
    game::{
        files::asset_path,
        input::Hover,
        play::{Actor, Body, Status},
        schedule::{Screen, Show},
    },
    story::{Noun, Room, Sheet},
};

/// How much brighter someone is under the pointer.
const HOVER_GLOW: f32 = 1.3;
/// The height of a character whose shadow is the size that it is drawn at.
const SHADOW_OWNER_HEIGHT: f32 = 175.0;

/// A character as drawn.
#[derive(Component, Default, Debug)]
#[require(Sprite, Visibility::Hidden)]
pub struct Figure {
    /// Where speech goes, in the room.
    pub head: Vec2,
    pub(super) is_cut: bool,
    /// For each cell, where the feet are in it and its size, in the drawing's units.
    cells: Vec<(Anchor, Vec2)>,
}

#[derive(Component)]
#[require(Sprite)]
struct Shadow;

pub fn plugin(app: &mut App) {
    let systems = (add_shadows, choose_sheets, cut_cells, place, place_shadows).chain();
    app.register_required_components::<Actor, Figure>()
        .add_systems(Update, systems.in_set(Show::Scene).after(super::animation::animate));
}

/// A sprite that is shrunk to under half its pixels shimmers, so rooms seen from afar get a smaller sheet.
pub(super) fn sheet_painting(sheet: &Sheet, room: &Room, server: &AssetServer) -> Painting {
    let percent = if room.scale.largest() < 0.65 { 60 } else { 115 };
    let cut = Cut::Atlas { percent, cell_in_hundredths: (sheet.cell * 100.0).round().as_uvec2() };
    Painting { drawing: server.load(asset_path(&sheet.drawing)), cut }
}

fn add_shadows(actors: Query<Entity, Added<Actor>>, art: Res<InterfaceArt>, mut commands: Commands) {
    actors.iter().for_each(|actor| _ = commands.entity(actor).with_child((Shadow, Painting::of(&art.shadow))));
}

fn choose_sheets(
    status: Status,
    server: Res<AssetServer>,
    mut actors: Query<(Entity, &Actor, &Appearance, Option<&Painting>, &mut Figure)>,
    mut commands: Commands,
) {
    for (entity, actor, appearance, painting, mut figure) in &mut actors {
        let sheet = appearance.sheet.filter(|_| actor.is_on_stage).map(|sheet| &status.story.sheets[sheet]);
        let wanted = sheet.map(|sheet| sheet_painting(sheet, &status.story.rooms[status.stage.room], &server));
        if wanted.as_ref() != painting {
            figure.is_cut = false;
            let mut entity = commands.entity(entity);
            match wanted {
                Some(wanted) => entity.remove::<Painted>().insert(wanted),
                None => entity.remove::<(Painting, Painted)>().insert(Sprite::default()),
            };
        }
    }
}

fn cut_cells(
    status: Status,
    mut layouts: ResMut<Assets<TextureAtlasLayout>>,
    mut figures: Query<(&Appearance, &Painted, &mut Figure, &mut Sprite), Changed<Painted>>,
) {
    for (appearance, painted, mut figure, mut sprite) in &mut figures {
        figure.is_cut = true;
        let Some((sheet, picture)) = appearance.sheet.map(|sheet| &status.story.sheets[sheet]).zip(painted.whole())
        else {
            continue;
        };
        let (cell, feet) = (sheet.cell.as_vec2(), sheet.feet.as_vec2());
        let mut layout = TextureAtlasLayout::new_empty(picture.size().as_uvec2());
        figure.cells.clear();
        for patch in &picture.patches {
            let region = picture.region_of(patch);
            let corner = (region.center() / cell).floor() * cell;
            layout.add_texture(Picture::pixels_of(patch));
            figure.cells.push((Anchor(to_world(corner + feet - region.center()) / region.size()), region.size()));
        }
        *sprite = Sprite::from_atlas_image(picture.image.clone(), layouts.add(layout).into());
    }
}

type Drawn<'a> = (&'a mut Figure, &'a mut Sprite, &'a mut Anchor, &'a mut Transform, &'a mut Visibility);

fn place(
    status: Status,
    (tick, hover, screen): (Res<Time<Fixed>>, Res<Hover>, Res<State<Screen>>),
    mut actors: Query<(&Actor, &Body, &Appearance, Drawn)>,
) {
    let room = &status.story.rooms[status.stage.room];
    let light = tint(&[room.scenery.tint, room.scenery.light_in(status.shown())]).to_linear();
    let hovered = hover.noun().and_then(Noun::thing).and_then(|thing| status.story[thing].who);
    for (actor, body, appearance, (mut figure, mut sprite, mut anchor, mut transform, mut visibility)) in &mut actors {
        let feet = body.drawn_at(tick.overstep_fraction_f64());
        let (feet, size) = (feet.as_vec2(), room.scale.at(feet.y) as f32);
        figure.head =
            feet - Vec2::Y * size * appearance.sheet.map_or(0.0, |sheet| status.story.sheets[sheet].height as f32);
        let cell = figure.cells.get(appearance.cell).filter(|_| actor.is_on_stage && *screen == Screen::Playing);
        visibility.set_if_neq(if cell.is_some() && sprite.texture_atlas.is_some() {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
        let Some(&(cell_anchor, cell_size)) = cell else { continue };

        sprite.texture_atlas.iter_mut().for_each(|atlas| atlas.index = appearance.cell);
        (sprite.custom_size, sprite.flip_x) = (Some(cell_size), appearance.is_mirrored);
        sprite.color = (light * if hovered == Some(actor.who) { HOVER_GLOW } else { 1.0 }).with_alpha(1.0).into();
        anchor.0 = cell_anchor.0 * Vec2::new(if appearance.is_mirrored { -1.0 } else { 1.0 }, 1.0);
        let z = Order::Floor(feet.y).z(actor.who.index());
        *transform = Transform::from_translation(to_world(feet).extend(z)).with_scale(Vec3::new(size, size, 1.0));
    }
}

fn place_shadows(
    status: Status,
    owners: Query<(&Transform, &Appearance), Without<Shadow>>,
    mut shadows: Query<(&ChildOf, Option<&Painted>, &mut Sprite, &mut Transform), With<Shadow>>,
) {
    for (child_of, painted, mut sprite, mut transform) in &mut shadows {
        let Ok((owner, appearance)) = owners.get(child_of.parent()) else { continue };
        let picture = painted.and_then(Painted::whole);
        let height = appearance.sheet.map_or(0.0, |sheet| status.story.sheets[sheet].height as f32);
        sprite.image = picture.map(|picture| picture.image.clone()).unwrap_or_default();
        sprite.custom_size =
            Some(picture.map_or(Vec2::ZERO, |it| it.region.size()) * (height / SHADOW_OWNER_HEIGHT).min(1.0));
        transform.translation.z = Order::Shadow.z(0) - owner.translation.z;
    }
}

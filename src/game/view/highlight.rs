//! A glow that follows the shape of the thing under the pointer. People brighten instead.

use bevy::prelude::*;

use super::{Cut, Order, Painted, Painting, to_world};
use crate::{
    game::{
        files::asset_path,
        input::Hover,
        play::{Body, Hero, Status},
        schedule::Show,
    },
    story::Noun,
};

const GOLD: Color = Color::srgb(1.0, 0.9, 0.55);

/// The hero hides the glow of a thing whose foot is less than this far below his own.
const IN_FRONT: f32 = 20.0;

#[derive(Component)]
#[require(Sprite, Visibility::Hidden)]
pub struct Highlight;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, |mut commands: Commands| _ = commands.spawn(Highlight))
        .add_systems(Update, (choose, show).chain().in_set(Show::Scene));
}

fn choose(
    status: Status,
    hover: Res<Hover>,
    server: Res<AssetServer>,
    highlight: Single<Entity, With<Highlight>>,
    mut commands: Commands,
) {
    if !hover.is_changed() {
        return;
    }
    let mut highlight = commands.entity(*highlight);
    highlight.remove::<(Painting, Painted)>();
    if let Some(Noun::Thing(thing)) = hover.noun()
        && status.story[thing].who.is_none()
    {
        let room = &status.story.rooms[thing.room];
        let hotspot = status.story[thing].shape.iter().map(|corner| corner.as_ivec2()).collect();
        let cut = Cut::Outline { id: room.things.name(thing.id).to_owned(), hotspot };
        highlight.insert(Painting { drawing: server.load(asset_path(&room.drawing)), cut });
    }
}

fn show(
    hero: Single<&Body, With<Hero>>,
    highlight: Single<(Option<&Painted>, &mut Sprite, &mut Transform, &mut Visibility), With<Highlight>>,
) {
    let (painted, mut sprite, mut transform, mut visibility) = highlight.into_inner();
    let picture = painted.and_then(Painted::whole);
    visibility.set_if_neq(if picture.is_some() { Visibility::Inherited } else { Visibility::Hidden });
    if let Some(picture) = picture.filter(|picture| picture.image != sprite.image) {
        *sprite = Sprite {
            color: GOLD,
            custom_size: Some(picture.region.size()),
            ..Sprite::from_image(picture.image.clone())
        };
    }
    if let Some(region) = picture.map(|picture| picture.region) {
        let feet = hero.walker.position.y as f32;
        let order = if feet > region.max.y - IN_FRONT { Order::Floor(feet - 1.0) } else { Order::Highlight };
        transform.translation = to_world(region.center()).extend(order.z(0));
    }
}

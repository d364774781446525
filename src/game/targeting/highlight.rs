//! A glow that follows the shape of the thing under the pointer. People brighten instead.

use super::hover::Hover;
use crate::game::prelude::*;
use crate::game::render::{DrawOrder, Fade, Picture, RasterKind, RasterRequest, Rasterised, to_world, visible_if};

const GLOW: Color = Color::srgb(1.0, 0.9, 0.55);
/// The hero hides the glow of a thing whose foot is less than this far below his own.
const IN_FRONT: f32 = 20.0;

#[derive(Component)]
#[require(Sprite, Visibility::Hidden, Name::new("highlight"))]
pub struct Highlight;

pub fn plugin(app: &mut App) {
    let systems = (request_glow.run_if(resource_changed::<Hover>), place_glow).chain().run_if(has_loaded);
    app.add_systems(Startup, |mut commands: Commands| _ = commands.spawn(Highlight))
        .add_systems(Update, systems.after(PresentationSystems::Hover).before(PresentationSystems::Scene));
}

fn request_glow(
    (story, hover, server): (Res<LoadedStory>, Res<Hover>, Res<AssetServer>),
    (highlight, actors): (Single<Entity, With<Highlight>>, Query<Entity, With<Character>>),
    mut commands: Commands,
) {
    let person = hover.and_then(|target| target.actor);
    actors.iter().for_each(|actor| _ = commands.entity(actor).toggle::<Highlighted>(person == Some(actor)));
    commands.entity(*highlight).remove::<(RasterRequest, Rasterised)>();
    if let Some(thing) = hover.and_then(|target| target.noun.thing()).filter(|_| person.is_none()) {
        let (room, hotspot) = (&story.rooms[thing.room], story[thing].shape.iter().map(|it| it.as_ivec2()).collect());
        let kind = RasterKind::Outline { id: room.things.name(thing.id).to_owned(), hotspot };
        commands.entity(*highlight).insert(RasterRequest { drawing: server.load(asset_path(&room.drawing)), kind });
    }
}

fn place_glow(
    (fade, hero): (Res<Fade>, Single<&DrawnPosition, With<Hero>>),
    highlight: Single<(Option<&Rasterised>, &mut Sprite, &mut Transform, &mut Visibility), With<Highlight>>,
) {
    let (rasterised, mut sprite, mut transform, mut visibility) = highlight.into_inner();
    let picture = rasterised.and_then(Rasterised::whole);
    visibility.set_if_neq(visible_if(picture.is_some()));
    let Some(Picture { image, region, .. }) = picture else { return };
    (sprite.image, sprite.custom_size, sprite.color) = (image.clone(), Some(region.size()), fade.dim(GLOW).into());
    let order =
        if hero.0.y > region.max.y - IN_FRONT { DrawOrder::Floor(hero.0.y - 1.0) } else { DrawOrder::Highlight };
    transform.translation = to_world(region.center()).extend(order.z(0));
}

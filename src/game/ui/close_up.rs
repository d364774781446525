//! Draws the close-up that is open, and takes the clicks on it.

use crate::game::render::{Fade, RasterKind};
use crate::game::story::ApplyEffects;
use crate::game::targeting::DetailChosen;
use crate::game::theme::prelude::*;

#[derive(Component)]
struct CloseUpPicture;

#[derive(Component)]
struct WayBack;

pub fn plugin(app: &mut App) {
    let is_free = || is_unpaused.and_then(resource_equals(InputMode::Free));
    app.add_observer(add_nodes)
        .add_observer(look_or_close.run_if(is_free()))
        .add_observer(look)
        .add_systems(Update, (request_picture, dim_picture, show_way_back).in_set(PresentationSystems::Interface));
}

/// The nodes are not its children, since its details are not nodes.
#[derive(Component)]
#[relationship(relationship_target = ShownBy)]
struct Shows(Entity);

#[derive(Component)]
#[relationship_target(relationship = Shows, linked_spawn)]
struct ShownBy(Vec<Entity>);

fn add_nodes(close_up: On<Add, CloseUp>, mut commands: Commands) {
    let picture = (
        CloseUpPicture,
        RasterPriority::Urgent,
        node_at(0.0, 0.0, SCENE.max.x, SCENE.max.y),
        ImageNode::default().with_mode(NodeImageMode::Stretch),
    );
    let tag = rounded(8.0, centred(node_at(SCENE.max.x - 92.0, SCENE.max.y - 44.0, 80.0, 34.0)));
    let back =
        button(UiText::Back.into(), bold(22.0), ButtonStyle::plain(NIGHT, CREAM, GOLD), triggers(ShowCloseUp(None)));
    let root = (
        Shows(close_up.entity),
        whole_canvas(),
        BackgroundColor(NIGHT),
        UiLayer::CloseUp.z(),
        DespawnOnExit(Screen::Playing),
    );
    commands.spawn((root, children![picture, (WayBack, tag, back, Visibility::Hidden)]));
}

fn request_picture(
    (story, shown, server, scroll): (Res<LoadedStory>, Res<ShownState>, Res<AssetServer>, Res<RoomScroll>),
    close_up: Single<&CloseUp>,
    picture: Single<(Entity, Option<&RasterRequest>, &mut UiTransform), With<CloseUpPicture>>,
    mut commands: Commands,
) {
    let (close_up, (entity, request, mut transform)) = (&story.close_ups[close_up.0], picture.into_inner());
    let without = close_up.hidden.iter().filter(|part| part.when.holds(&shown)).map(|part| part.id.clone()).collect();
    let kind = RasterKind::Excerpt { region: SCENE.as_irect(), without, percent: 100 };
    let wanted = RasterRequest { drawing: server.load(asset_path(&close_up.drawing)), kind };
    if request != Some(&wanted) {
        commands.entity(entity).insert((wanted, Rasterising));
    }
    transform.set_if_neq(UiTransform::from_translation(Val2::px(0.0, scroll.panel_shift() / 2.0)));
}

fn dim_picture(fade: Res<Fade>, picture: Single<&mut ImageNode, With<CloseUpPicture>>) {
    picture.into_inner().map_unchanged(|node| &mut node.color).set_if_neq(fade.dim(Color::WHITE).into());
}

fn show_way_back(mode: Res<InputMode>, mut button: Single<&mut Visibility, With<WayBack>>) {
    button.set_if_neq(visible_if(*mode == InputMode::Free));
}

fn look(chosen: On<DetailChosen>, story: Res<LoadedStory>, details: Query<&Detail>, mut commands: Commands) {
    if let Ok(&Detail(id, index)) = details.get(chosen.0) {
        commands.trigger(ApplyEffects(story.close_ups[id].details[index].look.clone()));
    }
}

fn look_or_close(
    mut press: On<Pointer<Press>>,
    (details, close_ups): (Query<(), With<Detail>>, Query<(), With<CloseUp>>),
    mut commands: Commands,
) {
    if details.contains(press.entity) {
        press.propagate(false);
        commands.trigger(DetailChosen(press.entity));
    } else if close_ups.contains(press.entity) {
        commands.trigger(ShowCloseUp(None));
    }
}

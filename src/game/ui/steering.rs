//! For keys and a gamepad: a mark on the thing that has the focus, and a line that names the controls.

use crate::game::input::PanelFocus;
use crate::game::targeting::FocusedThing;
use crate::game::theme::prelude::*;

const MARK_SIZE: f32 = 36.0;

#[derive(Component)]
struct FocusMark;

#[derive(Component)]
struct SteeringHelp;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Playing), spawn)
        .add_systems(Update, (place_mark, show_help).in_set(PresentationSystems::Interface));
}

fn spawn(art: Res<InterfaceArt>, mut commands: Commands) {
    let overlay = || (Visibility::Hidden, UiLayer::Labels.z(), DespawnOnExit(Screen::Playing));
    commands.spawn((FocusMark, RasterRequest::of(&art.cursor_hot).in_node(), overlay()));
    let place =
        Node { position_type: PositionType::Absolute, left: px(6), top: px(6), ..rounded(6.0, padded(10.0, 2.0)) };
    let words = children![worded(UiText::SteeringHelp, bold(18.0), CREAM)];
    commands.spawn((SteeringHelp, place, BackgroundColor(NIGHT.with_alpha(0.7)), words, overlay()));
}

fn place_mark(
    (focused, panel, mode, scroll): (Res<FocusedThing>, Res<PanelFocus>, Res<InputMode>, Res<RoomScroll>),
    shapes: Query<(&HitShape, Has<Hotspot>)>,
    mut mark: Single<(&mut Node, &mut Visibility), With<FocusMark>>,
) {
    let shape = focused.0.filter(|_| *mode == InputMode::Free && !panel.0).and_then(|thing| shapes.get(thing).ok());
    mark.1.set_if_neq(visible_if(shape.is_some()));
    if let Some((shape, is_in_room)) = shape {
        let centre = if is_in_room { scroll.to_canvas(shape.centre.as_vec2()) } else { shape.centre.as_vec2() };
        // One that is out of view is marked at the edge.
        let corner = (centre - MARK_SIZE / 2.0).clamp(SCENE.min, SCENE.max - MARK_SIZE).round();
        mark.0.set_if_neq(node_at(corner.x, corner.y, MARK_SIZE, MARK_SIZE));
    }
}

fn show_help((device, mode): (Res<Device>, Res<InputMode>), mut help: Single<&mut Visibility, With<SteeringHelp>>) {
    help.set_if_neq(visible_if(*device != Device::Pointer && *mode == InputMode::Free));
}

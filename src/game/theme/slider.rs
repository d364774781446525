//! Bevy's slider, from 0 to 1. Its owner observes `ValueChange<f32>`, and inserts the new `SliderValue`.

use bevy::prelude::*;
use bevy::ui::UiSystems;
use bevy::ui_widgets::{Slider, SliderThumb, SliderValue, ValueChange};

use super::layout::{GOLD, PLUM, rounded};

/// How much of the track the thumb covers.
#[derive(Component)]
struct ThumbShare(f32);

pub fn slider(node: Node, thumb_share: f32) -> impl Bundle {
    let thumb = rounded(6.0, Node { width: percent(100.0 * thumb_share), ..default() });
    let track =
        (Slider::default(), ThumbShare(thumb_share), rounded(6.0, node), BackgroundColor(PLUM), Pickable::default());
    (track, children![(SliderThumb, thumb, BackgroundColor(GOLD))])
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(jump_to_press).add_systems(PostUpdate, place_thumbs.before(UiSystems::Prepare));
}

/// `TrackClick::Snap` would miss in a letterboxed window, since it leaves the viewport's offset out.
fn jump_to_press(press: On<Pointer<Press>>, sliders: Query<&ThumbShare>, mut commands: Commands) {
    if let Some((ThumbShare(thumb), from_middle)) = sliders.get(press.entity).ok().zip(press.hit.position) {
        let value = (0.5 + from_middle.x / (1.0 - thumb)).clamp(0.0, 1.0);
        commands.trigger(ValueChange { source: press.entity, value, is_final: false });
    }
}

fn place_thumbs(
    sliders: Query<(&SliderValue, &ThumbShare, &Children), Changed<SliderValue>>,
    mut nodes: Query<&mut Node>,
) {
    for (value, thumb, children) in &sliders {
        let left = percent(100.0 * value.0 * (1.0 - thumb.0));
        nodes.get_mut(children[0]).into_iter().for_each(|mut node| node.left = left);
    }
}

//! The panel under the scene, with the verbs' buttons. Other plugins add their own parts to it.

use super::words::button_text;
use crate::game::targeting::{Hover, Selection};
use crate::game::theme::prelude::*;

#[derive(Component)]
#[require(Name::new("verb panel"), SlidesAway, FocusScope::Panel)]
pub struct VerbPanel;

#[derive(Component)]
struct VerbButton(Verb);

pub fn plugin(app: &mut App) {
    let show = show_panel.run_if(resource_exists_and_changed::<ShownState>.or_eager(state_changed::<Screen>));
    app.add_systems(OnExit(Screen::Loading), spawn_panel)
        .add_systems(Update, (show, light_verbs).in_set(PresentationSystems::Interface));
}

fn spawn_panel(art: Res<InterfaceArt>, mut commands: Commands) {
    let root =
        (VerbPanel, panel_node(), RasterRequest::of(&art.panel), PanelPicture, Visibility::Hidden, UiLayer::Panel.z());
    commands.spawn(root).with_children(|panel| {
        for (index, verb) in Verb::PANEL.into_iter().enumerate() {
            let node =
                centred(node_at(37.0 + 148.0 * (index % 3) as f32, 55.0 + 36.0 * (index / 3) as f32, 130.0, 34.0));
            let (stamp, name) =
                (RasterRequest::of(&art.verb_stamp).in_node(), worded(button_text(verb), bold(28.0), NAVY));
            panel
                .spawn((VerbButton(verb), triggers(InputAction::Verb(verb)), node, stamp, children![name]))
                .toggle::<FirstFocus>(verb == Verb::Use);
        }
    });
}

fn show_panel(shown: Res<ShownState>, screen: Res<State<Screen>>, mut panel: Single<&mut Visibility, With<VerbPanel>>) {
    panel.set_if_neq(visible_if(*screen == Screen::Playing && shown.progress.topic.is_none()));
}

/// The chosen verb is stamped. With none chosen, the default verb of the thing under the pointer has a fainter stamp.
fn light_verbs(
    (mode, selection, hover): (Res<InputMode>, Res<Selection>, Res<Hover>),
    mut buttons: Query<(&VerbButton, &Hovered, &mut ImageNode, &Children)>,
    mut colours: Query<&mut TextColor>,
) {
    let default = hover.filter(|_| *selection == Selection::default()).map(|target| target.default_verb);
    for (&VerbButton(verb), hovered, stamp, children) in &mut buttons {
        let (stamp_opacity, colour) = match *mode {
            InputMode::Free if selection.verb == Some(verb) => (1.0, CREAM),
            InputMode::Free if default == Some(verb) => (0.3, INK),
            InputMode::Free if hovered.get() => (0.0, RED),
            InputMode::Free => (0.0, NAVY),
            _ => (0.0, FADED),
        };
        stamp.map_unchanged(|stamp| &mut stamp.color).set_if_neq(Color::WHITE.with_alpha(stamp_opacity));
        colours.get_mut(children[0]).into_iter().for_each(|mut text| _ = text.set_if_neq(TextColor(colour)));
    }
}

//! The nine verbs.

use bevy::{picking::hover::Hovered, prelude::*};

use super::{sentence::capitalised, style::*};
use crate::{
    game::{
        input::{Hover, Selection},
        play::{Control, Status},
        schedule::Show,
        view::{Fonts, InterfaceArt, Painting},
    },
    story::Verb,
};

#[derive(Component)]
#[require(Hovered, Pickable)]
struct VerbButton(Verb);

pub fn plugin(app: &mut App) {
    app.add_observer(choose).add_systems(Update, light.in_set(Show::Interface));
}

pub fn spawn(panel: &mut ChildSpawnerCommands, art: &InterfaceArt, fonts: &Fonts) {
    for (index, verb) in Verb::PANEL.into_iter().enumerate() {
        let (x, y) = (37.0 + 148.0 * (index % 3) as f32, 55.0 + 36.0 * (index / 3) as f32);
        let name = label(capitalised(verb.words()), fonts.bold(28.0), NAVY);
        panel.spawn((
            VerbButton(verb),
            centred(at(x, y, 130.0, 34.0)),
            Painting::of(&art.verb_stamp).in_node(),
            children![name],
        ));
    }
}

fn choose(press: On<Pointer<Press>>, buttons: Query<&VerbButton>, mut selection: ResMut<Selection>) {
    if let Ok(&VerbButton(verb)) = buttons.get(press.entity) {
        *selection = Selection { verb: Some(verb), item: None };
    }
}

/// The chosen verb is stamped. With none chosen, the default verb of the thing under the pointer has a fainter stamp.
fn light(
    status: Status,
    (selection, hover): (Res<Selection>, Res<Hover>),
    mut buttons: Query<(&VerbButton, &Hovered, &mut ImageNode, &Children)>,
    mut colours: Query<&mut TextColor>,
) {
    let default = hover
        .noun()
        .filter(|_| *selection == Selection::default())
        .map(|noun| Selection::default_verb(&status.story, noun));
    for (&VerbButton(verb), hovered, stamp, children) in &mut buttons {
        let (stamp_opacity, colour) = match status.control() {
            Control::Free if selection.verb == Some(verb) => (1.0, CREAM),
            Control::Free if default == Some(verb) => (0.3, INK),
            Control::Free if hovered.get() => (0.0, RED),
            Control::Free => (0.0, NAVY),
            _ => (0.0, FADED),
        };
        stamp.map_unchanged(|stamp| &mut stamp.color).set_if_neq(Color::WHITE.with_alpha(stamp_opacity));
        if let Some(mut text) = children.first().and_then(|&text| colours.get_mut(text).ok()) {
            text.set_if_neq(TextColor(colour));
        }
    }
}

//! Bevy's button, with the theme's colours, and an event for it to trigger.

use super::wording::worded;
use crate::text::Wording;
use bevy::picking::hover::Hovered;
use bevy::prelude::*;
use bevy::ui::{Checked, InteractionDisabled, Pressed, UiSystems};
use bevy::ui_widgets::{Activate, ActivateOnPress, Button};

use super::layout::{CREAM, FADED, GOLD, INK, NAVY, PLUM, RED};

/// What a left click on this node triggers.
#[derive(Component)]
#[require(Button, ActivateOnPress, Hovered, Pickable, Node)]
pub struct OnActivate(Box<dyn Fn(&mut Commands) + Send + Sync>);

impl OnActivate {
    pub(super) fn run(&self, commands: &mut Commands) {
        self.0(commands);
    }
}

pub fn triggers<E: Clone + for<'a> Event<Trigger<'a>: Default>>(event: E) -> OnActivate {
    OnActivate(Box::new(move |commands| commands.trigger(event.clone())))
}

/// Each pair is the colour of the background, and that of the button's first text.
#[derive(Component, Clone, Copy)]
pub struct ButtonStyle {
    pub rest: [Color; 2],
    pub hovered: [Color; 2],
    pub checked: [Color; 2],
    pub disabled: [Color; 2],
}

impl ButtonStyle {
    pub const ON_PAPER: Self = Self::plain(Color::NONE, NAVY, RED);
    pub const ON_PICTURE: Self = Self::plain(Color::NONE, CREAM, GOLD);
    pub const TOOL: Self =
        Self { rest: [PLUM, CREAM], hovered: [NAVY, CREAM], checked: [GOLD, INK], disabled: [INK, FADED] };
    pub const TOOL_ROW: Self = Self { rest: [Color::NONE, CREAM], ..Self::TOOL };

    pub const fn plain(background: Color, text: Color, hovered: Color) -> Self {
        let rest = [background, text];
        Self { rest, hovered: [background, hovered], checked: [RED, CREAM], disabled: rest }
    }
}

pub fn button(text: Wording, font: TextFont, style: ButtonStyle, action: OnActivate) -> impl Bundle + use<> {
    (action, style, children![worded(text, font, style.rest[1])])
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(activate)
        .add_observer(restyle::<Add>)
        .add_observer(restyle::<Remove>)
        .add_systems(PostUpdate, colour_buttons.before(UiSystems::Prepare));
}

fn activate(
    activate: On<Activate>,
    buttons: Query<&OnActivate>,
    mut presses: MessageReader<Pointer<Press>>,
    mut commands: Commands,
) {
    // A menu that opens over the button takes its release, and Bevy would leave it pressed.
    commands.entity(activate.entity).try_remove::<Pressed>();
    if presses.read().last().is_none_or(|press| press.button == PointerButton::Primary) {
        buttons.get(activate.entity).into_iter().for_each(|action| action.run(&mut commands));
    }
}

fn restyle<E: EntityEvent>(event: On<E, (Checked, InteractionDisabled)>, mut styles: Query<&mut ButtonStyle>) {
    styles.get_mut(event.event_target()).into_iter().for_each(|mut style| style.set_changed());
}

fn colour_buttons(
    mut buttons: Query<
        (&ButtonStyle, &Hovered, Has<Checked>, Has<InteractionDisabled>, &mut BackgroundColor, Entity),
        Or<(Changed<Hovered>, Changed<ButtonStyle>)>,
    >,
    children: Query<&Children>,
    mut texts: Query<&mut TextColor>,
) {
    for (style, hovered, is_checked, is_disabled, mut background, button) in &mut buttons {
        let [behind, text] = match (is_disabled, is_checked, hovered.get()) {
            (true, ..) => style.disabled,
            (_, true, _) => style.checked,
            (.., true) => style.hovered,
            _ => style.rest,
        };
        background.0 = behind;
        let first_text = children.iter_descendants(button).find(|&child| texts.contains(child));
        first_text.and_then(|it| texts.get_mut(it).ok()).into_iter().for_each(|mut colour| colour.0 = text);
    }
}

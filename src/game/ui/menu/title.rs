//! The title screen.

use bevy::window::PrimaryWindow;

use super::actions::MenuAction;
use super::new_game::begin_or_ask;
use super::page::menu_button;
use crate::game::render::{CoarseFirst, TITLE_PICTURE};
use crate::game::story::Saves;
use crate::game::theme::prelude::*;

const TITLE_WIDTH: f32 = 780.0;

#[derive(Component)]
#[require(FocusScope::Always)]
struct TitleScreen;

pub fn plugin(app: &mut App) {
    draw_while_loading(app.world_mut());
    let is_outdated = state_changed::<Screen>.or_eager(resource_exists_and_changed::<LoadedStories>);
    app.add_systems(
        Update,
        spawn_title.run_if(is_outdated.and_then(in_state(Screen::Title))).in_set(PresentationSystems::Interface),
    )
    .add_systems(Last, name_window.run_if(resource_exists_and_changed::<LoadedStories>));
}

/// It is read while the window opens.
fn draw_while_loading(world: &mut World) {
    let request = RasterRequest::fitted(&world.load_asset(TITLE_PICTURE), CANVAS);
    world.spawn((request, CoarseFirst, DespawnOnExit(Screen::Loading)));
}

fn name_window(stories: Res<LoadedStories>, window: Single<&mut Window, With<PrimaryWindow>>) {
    window.into_inner().map_unchanged(|window| &mut window.title).set_if_neq(stories.first().title.clone());
}

fn spawn_title(
    art: Res<InterfaceArt>,
    (saves, stories): (Res<Saves>, Res<LoadedStories>),
    earlier: Query<Entity, With<TitleScreen>>,
    mut commands: Commands,
) {
    earlier.iter().for_each(|screen| commands.entity(screen).despawn());
    let new_game = if let [only] = &stories[..] { begin_or_ask(&saves, only) } else { MenuAction::Open(Menu::NewGame) };
    let choices = [
        saves.saves().into_iter().next().map(|(latest, _)| (UiText::Continue, MenuAction::Load(latest))),
        Some((UiText::NewGame, new_game)),
        Some((UiText::Load, MenuAction::Open(Menu::Load))),
        Some((UiText::Settings, MenuAction::Open(Menu::Settings))),
        Some((UiText::Quit, MenuAction::Quit)),
    ];
    let Story { title, setup, .. } = stories.first();
    let picture = (TitleScreen, art.title_picture(setup.has_logo).in_node(), CoarseFirst, RasterPriority::Urgent);
    let mut screen = commands.spawn((whole_canvas(), picture, UiLayer::Screen.z(), DespawnOnExit(Screen::Title)));
    if !setup.has_logo {
        let size = (TITLE_WIDTH / title.chars().count() as f32 * 3.0).clamp(30.0, 92.0);
        let words =
            (worded(Wording::story(title), bold(size), CREAM), TextShadow { offset: Vec2::splat(3.0), color: NIGHT });
        screen.with_child((row(node_at(116.0, 90.0, TITLE_WIDTH, 230.0)), children![words]));
    }
    for (index, (text, action)) in choices.into_iter().enumerate().filter_map(|(index, choice)| Some((index, choice?)))
    {
        let node = row(node_at(120.0, 350.0 + 58.0 * index as f32, 330.0, 56.0));
        screen.with_child((node, menu_button(text, 40.0, ButtonStyle::ON_PICTURE, action)));
    }
}

//! The sheet of airmail paper that a menu is written on. Each page has a system that fills its body.

use super::actions::MenuAction;
use crate::game::theme::prelude::*;

const PAPER: Vec2 = Vec2::new(900.0, 620.0);

/// Covers the canvas, so that no click reaches the scene.
#[derive(Component)]
#[require(FocusScope::Always)]
pub struct MenuOverlay;

/// The scrolling part of a page. It is emptied and marked as changed whenever it must be written again.
#[derive(Component)]
pub struct PageBody;

/// The body of the open page, in a frame in which it must be written.
pub type EmptyPage<'w, 's> = Single<'w, 's, Entity, Changed<PageBody>>;

/// The set of the systems that fill a page.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FillPage;

pub fn menu_button(text: impl Into<Wording>, size: f32, style: ButtonStyle, action: MenuAction) -> impl Bundle {
    button(text.into(), bold(size), style, triggers(action))
}

pub fn remark(text: impl Into<Wording>) -> impl Bundle {
    let node = Node { margin: UiRect::top(px(10)), flex_shrink: 0.0, ..default() };
    (worded(text, italic(22.0), FADED), TextLayout::justify(Justify::Center), node)
}

/// A row of a list, as wide as the page.
pub fn page_row(gap_above: f32) -> Node {
    Node { width: percent(100), margin: UiRect::top(px(gap_above)), column_gap: px(14), flex_shrink: 0.0, ..default() }
}

pub fn plugin(app: &mut App) {
    let is_outdated = state_changed::<Menu>.or_eager(resource_exists_and_changed::<LoadedStory>);
    app.configure_sets(Update, FillPage.in_set(PresentationSystems::Interface))
        .add_observer(empty_page)
        .add_systems(OnEnter(Screen::Playing), prefetch_paper)
        .add_systems(Update, open_page.run_if(is_outdated).before(FillPage).in_set(PresentationSystems::Interface));
}

/// So that a page, and the credits, need not wait for their picture.
fn prefetch_paper(art: Res<InterfaceArt>, mut commands: Commands) {
    let prefetch = |request| (request, RasterPriority::Prefetch, DespawnOnExit(Screen::Playing));
    commands.spawn_batch([RasterRequest::of(&art.sheet), art.title_picture(false)].map(prefetch));
}

fn open_page(
    (menu, screen, art): (Res<State<Menu>>, Res<State<Screen>>, Res<InterfaceArt>),
    earlier: Query<Entity, With<MenuOverlay>>,
    mut commands: Commands,
) {
    earlier.iter().for_each(|overlay| commands.entity(overlay).despawn());
    let heading = match **menu {
        Menu::Closed => return,
        Menu::Map => None,
        Menu::Pause => Some(UiText::PauseHeading),
        Menu::Save => Some(UiText::Save),
        Menu::Load => Some(UiText::Load),
        Menu::Settings => Some(UiText::Settings),
        Menu::NewGame => Some(UiText::NewGameHeading),
        Menu::ConfirmQuit => Some(UiText::UnsavedHeading),
        Menu::Keys => Some(UiText::Controls),
        Menu::Hints => Some(UiText::Hints),
        Menu::Log => Some(UiText::LogHeading),
        Menu::Tasks => Some(UiText::Tasks),
    };
    let overlay =
        (MenuOverlay, Pickable::default(), whole_canvas(), BackgroundColor(NIGHT.with_alpha(0.9)), UiLayer::Menu.z());
    let overlay = commands.spawn(overlay).observe(close_on_press).id();
    let Some(heading) = heading else { return };
    let is_under_pause =
        matches!(**menu, Menu::Save | Menu::Load | Menu::Settings | Menu::Keys) && *screen == Screen::Playing;
    let (back, corner) =
        (MenuAction::Open(if is_under_pause { Menu::Pause } else { Menu::Closed }), (CANVAS - PAPER) / 2.0);
    let paper = (
        node_at(corner.x, corner.y, PAPER.x, PAPER.y),
        RasterRequest::of(&art.sheet).in_node(),
        Pickable::default(),
        (AwaitsPicture, Visibility::Hidden),
    );
    commands.spawn((paper, ChildOf(overlay))).with_children(|paper| {
        paper.spawn((centred(node_at(0.0, 34.0, PAPER.x, 52.0)), children![worded(heading, italic(42.0), RED)]));
        paper.spawn((node_at(PAPER.x - 118.0, 26.0, 68.0, 68.0), RasterRequest::of(&art.icon).in_node()));
        let body = Node { align_items: AlignItems::Center, ..scrolling(node_at(56.0, 94.0, PAPER.x - 112.0, 444.0)) };
        let body = paper.spawn((PageBody, body, ScrollList::everywhere(50.0))).id();
        paper.spawn(scrollbar(body, node_at(PAPER.x - 52.0, 100.0, 10.0, 432.0), FADED));
        let foot = centred(node_at(PAPER.x / 2.0 - 90.0, 542.0, 180.0, 40.0));
        paper.spawn((foot, menu_button(UiText::Back, 28.0, ButtonStyle::ON_PAPER, back)));
    });
}

/// A click cannot be beside a sheet that is still being drawn.
fn close_on_press(press: On<Pointer<Press>>, sheets: Query<&Visibility, With<AwaitsPicture>>, mut commands: Commands) {
    if press.original_event_target() == press.entity && sheets.iter().all(|sheet| sheet != Visibility::Hidden) {
        commands.trigger(MenuAction::Open(Menu::Closed));
    }
}

fn empty_page(action: On<MenuAction>, mut body: Single<(Entity, &mut PageBody)>, mut commands: Commands) {
    if let MenuAction::Save(_) | MenuAction::Refresh | MenuAction::NextHint(_) = *action {
        body.1.set_changed();
        commands.entity(body.0).despawn_children();
    }
}

//! The panel under the scene, the surfaces that take clicks, and scrolling by arrows or the wheel.

use bevy::{
    input::mouse::{MouseScrollUnit, MouseWheel},
    prelude::*,
};

use super::{inventory, sentence, stamina, style::*, verbs};
use crate::{
    game::{
        input::{HoverTarget, SceneSurface},
        menu::{MenuAction, text_button},
        play::{Control, Status},
        schedule::{Menu, Screen, Show},
        view::{CANVAS, Fonts, InterfaceArt, Painting},
    },
    story::ROOM_HEIGHT,
};

pub const PANEL_TOP: f32 = ROOM_HEIGHT as f32;

/// Lies over everything during a scene, so that a click anywhere skips a line.
#[derive(Component)]
struct SkipCatcher;

#[derive(Component)]
struct VerbPanel;

/// A list of which only some rows show.
#[derive(Component, Default, Debug)]
pub struct Scroller {
    pub first_row: usize,
    last_first_row: usize,
}

impl Scroller {
    pub fn fit(&mut self, rows: usize, rows_shown: usize) {
        self.last_first_row = rows.saturating_sub(rows_shown);
        self.first_row = self.first_row.min(self.last_first_row);
    }

    pub fn scroll(&mut self, rows: isize) {
        self.first_row = self.first_row.saturating_add_signed(rows).min(self.last_first_row);
    }
}

/// Scrolls its parent by so many rows.
#[derive(Component)]
#[require(Pickable)]
struct Arrow(isize);

pub fn plugin(app: &mut App) {
    app.add_observer(press_arrow)
        .add_systems(Startup, spawn_scene_surface)
        .add_systems(OnExit(Screen::Loading), spawn)
        .add_systems(Update, (turn_wheel.in_set(Show::Pointer), (show, dim_arrows).in_set(Show::Interface)));
}

fn spawn_scene_surface(mut commands: Commands) {
    commands.spawn((SceneSurface, at(0.0, 0.0, CANVAS.x, PANEL_TOP), Tier::Scene.z()));
    commands.spawn((SkipCatcher, HoverTarget::default(), whole_canvas(), Visibility::Hidden, Tier::SkipCatcher.z()));
}

pub fn panel_node() -> Node {
    at(0.0, PANEL_TOP, CANVAS.x, CANVAS.y - PANEL_TOP)
}

pub fn arrows(panel: &mut ChildSpawnerCommands, art: &InterfaceArt) {
    panel.spawn((Arrow(-1), at(1220.0, 50.0, 52.0, 52.0), Painting::of(&art.arrow_up).in_node()));
    panel.spawn((Arrow(1), at(1220.0, 115.0, 52.0, 52.0), Painting::of(&art.arrow_down).in_node()));
}

fn spawn(art: Res<InterfaceArt>, fonts: Res<Fonts>, mut commands: Commands) {
    let root = (VerbPanel, panel_node(), Painting::of(&art.panel).in_node(), Visibility::Hidden, Tier::Panel.z());
    commands.spawn((root, Scroller::default(), inventory::Inventory::default())).with_children(|panel| {
        verbs::spawn(panel, &art, &fonts);
        sentence::spawn(panel, &fonts);
        stamina::spawn(panel, &art);
        inventory::spawn(panel, &art);
        arrows(panel, &art);
        let sheets = [
            (18.0, "Menu", Menu::Pause),
            (108.0, "To do", Menu::Tasks),
            (198.0, "Hints", Menu::Hints),
            (1090.0, "Map", Menu::Map),
            (1180.0, "Log", Menu::Log),
        ];
        for (x, name, sheet) in sheets {
            let plate = Node { border_radius: BorderRadius::all(px(7)), ..centred(at(x, 8.0, 82.0, 27.0)) };
            panel.spawn((
                plate,
                BackgroundColor(INK),
                text_button(name, fonts.bold(19.0), [CREAM, GOLD], MenuAction::Open(sheet)),
            ));
        }
    });
}

fn show(
    status: Status,
    screen: Res<State<Screen>>,
    mut panel: Single<&mut Visibility, With<VerbPanel>>,
    mut catcher: Single<&mut Visibility, (With<SkipCatcher>, Without<VerbPanel>)>,
) {
    let is_playing = *screen == Screen::Playing;
    panel.set_if_neq(visible_if(is_playing && status.shown().progress.topic.is_none()));
    catcher.set_if_neq(visible_if(is_playing && status.control() == Control::Scene));
}

fn press_arrow(press: On<Pointer<Press>>, arrows: Query<(&Arrow, &ChildOf)>, mut scrollers: Query<&mut Scroller>) {
    if let Ok((Arrow(rows), list)) = arrows.get(press.entity)
        && let Ok(mut scroller) = scrollers.get_mut(list.parent())
    {
        scroller.scroll(*rows);
    }
}

/// The wheel scrolls the frontmost list, wherever the pointer is.
fn turn_wheel(
    mut wheel: MessageReader<MouseWheel>,
    mut carried: Local<f32>,
    mut lists: Query<(&mut Scroller, &InheritedVisibility, &GlobalZIndex)>,
) {
    const PIXELS_PER_ROW: f32 = 40.0;
    let in_rows = |turn: &MouseWheel| turn.y / if turn.unit == MouseScrollUnit::Line { 1.0 } else { PIXELS_PER_ROW };
    *carried -= wheel.read().map(in_rows).sum::<f32>();
    let rows = carried.trunc();
    *carried -= rows;
    if let Some((mut list, ..)) =
        lists.iter_mut().filter(|(_, visible, _)| visible.get() && rows != 0.0).max_by_key(|(.., z)| z.0)
    {
        list.scroll(rows as isize);
    }
}

fn dim_arrows(mut arrows: Query<(&Arrow, &ChildOf, &mut ImageNode)>, scrollers: Query<&Scroller>) {
    for (Arrow(rows), list, image) in &mut arrows {
        let can_scroll = scrollers
            .get(list.parent())
            .is_ok_and(|it| if *rows < 0 { it.first_row > 0 } else { it.first_row < it.last_first_row });
        image.map_unchanged(|image| &mut image.color).set_if_neq(Color::WHITE.with_alpha(if can_scroll {
            1.0
        } else {
            0.12
        }));
    }
}

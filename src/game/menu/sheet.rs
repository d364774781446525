//! Draws the sheet of airmail paper that each menu is written on, anew whenever something on it changes.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{DialogueLog, MenuAction, journal, journal::HintsShown, map, saves, settings, text_button};
use crate::game::{
    hud::{Scroller, style::*},
    play::{Preferences, Saves, Status},
    schedule::{Menu, Screen, Show},
    view::{CANVAS, Fonts, InterfaceArt, Need, Painting},
};

const SIZE: Vec2 = Vec2::new(900.0, 620.0);

/// Something that the open sheet shows has changed.
#[derive(Message)]
pub struct Redraw;

/// Covers the canvas, so that no click reaches the scene. Its child is the sheet.
#[derive(Component)]
struct Veil {
    first_row_drawn: Option<usize>,
}

/// All that a sheet may show.
#[derive(SystemParam)]
pub struct Contents<'w> {
    pub status: Status<'w>,
    pub fonts: Res<'w, Fonts>,
    pub server: Res<'w, AssetServer>,
    pub saves: Res<'w, Saves>,
    pub preferences: Res<'w, Preferences>,
    pub log: Res<'w, DialogueLog>,
    pub hints: Res<'w, HintsShown>,
    art: Res<'w, InterfaceArt>,
    screen: Res<'w, State<Screen>>,
}

/// The part of a sheet between its heading and its foot.
pub struct Page<'a, 'w> {
    pub body: &'a mut ChildSpawnerCommands<'w>,
    pub fonts: &'a Fonts,
    pub scroller: &'a mut Scroller,
}

impl Page<'_, '_> {
    pub fn button(&mut self, text: &str, action: MenuAction) {
        let node = Node { padding: UiRect::axes(px(24), px(7)), ..default() };
        self.body.spawn((node, text_button(text, self.fonts.bold(32.0), [NAVY, RED], action)));
    }

    pub fn remark(&mut self, text: &str) {
        self.body.spawn((
            label(text, self.fonts.italic(22.0), FADED),
            TextLayout::justify(Justify::Center),
            Node { margin: UiRect::top(px(10)), ..default() },
        ));
    }
}

pub fn plugin(app: &mut App) {
    app.add_message::<Redraw>()
        .add_systems(OnEnter(Screen::Playing), paint_ahead)
        .add_systems(Update, (open, draw).chain().in_set(Show::Menus));
}

/// Otherwise the words of a sheet, or of the credits, would show before their picture.
fn paint_ahead(art: Res<InterfaceArt>, server: Res<AssetServer>, mut commands: Commands) {
    let paintings = [Painting::of(&art.sheet), Painting::of(&art.title), map::painting(&server)];
    commands.spawn_batch(paintings.map(|painting| (painting, Need::Ahead, DespawnOnExit(Screen::Playing))));
}

fn open(menu: Res<State<Menu>>, veils: Query<Entity, With<Veil>>, mut commands: Commands) {
    if menu.is_changed() {
        veils.iter().for_each(|veil| commands.entity(veil).despawn());
        if *menu != Menu::Closed {
            let mut scroller = Scroller::default();
            scroller.first_row = if *menu == Menu::Log { usize::MAX } else { 0 };
            commands
                .spawn((
                    Veil { first_row_drawn: None },
                    scroller,
                    Pickable::default(),
                    whole_canvas(),
                    BackgroundColor(NIGHT.with_alpha(0.9)),
                    Tier::Menu.z(),
                ))
                .observe(close);
        }
    }
}

fn close(_: On<Pointer<Press>>, mut actions: MessageWriter<MenuAction>) {
    actions.write(MenuAction::Open(Menu::Closed));
}

fn draw(
    mut redraws: MessageReader<Redraw>,
    menu: Res<State<Menu>>,
    contents: Contents,
    veil: Single<(Entity, &mut Veil, &mut Scroller)>,
    mut commands: Commands,
) {
    let (entity, mut veil, mut scroller) = veil.into_inner();
    if redraws.read().count() == 0
        && veil.first_row_drawn == Some(scroller.first_row)
        && !contents.status.story.is_changed()
    {
        return;
    }
    commands.entity(entity).despawn_children().with_children(|veil| match **menu {
        Menu::Map => map::draw(veil, &contents),
        menu => draw_sheet(veil, menu, &contents, &mut scroller),
    });
    veil.first_row_drawn = Some(scroller.first_row);
}

/// Keeps a click on the paper from reaching the veil, which would close it.
pub fn paper(sheet: &mut EntityCommands) {
    sheet.insert(Pickable::default()).observe(|mut press: On<Pointer<Press>>| press.propagate(false));
}

fn draw_sheet(veil: &mut ChildSpawnerCommands, menu: Menu, contents: &Contents, scroller: &mut Scroller) {
    let (heading, write): (_, fn(&mut Page, &Contents)) = match menu {
        Menu::Save => ("Save", saves::write_saving),
        Menu::Load => ("Load", saves::write_loading),
        Menu::Settings => ("Settings", settings::write),
        Menu::ConfirmNewGame => ("A new round?", write_confirmation),
        Menu::Hints => ("Hints", journal::write_hints),
        Menu::Log => ("What was said", journal::write_log),
        Menu::Tasks => ("To do", journal::write_tasks),
        Menu::Pause | Menu::Map | Menu::Closed => ("A breather", write_pause),
    };
    let (fonts, corner) = (&*contents.fonts, (CANVAS - SIZE) / 2.0);
    let comes_from_pause =
        matches!(menu, Menu::Save | Menu::Load | Menu::Settings) && *contents.screen == Screen::Playing;
    let back = MenuAction::Open(if comes_from_pause { Menu::Pause } else { Menu::Closed });
    let mut sheet = veil.spawn((at(corner.x, corner.y, SIZE.x, SIZE.y), Painting::of(&contents.art.sheet).in_node()));
    paper(&mut sheet);
    sheet.with_children(|sheet| {
        sheet.spawn((centred(at(0.0, 34.0, SIZE.x, 52.0)), children![label(heading, fonts.italic(42.0), RED)]));
        sheet.spawn((at(SIZE.x - 118.0, 26.0, 68.0, 68.0), Painting::of(&contents.art.icon).in_node()));
        let body = Node {
            overflow: Overflow::clip(),
            justify_content: JustifyContent::Start,
            ..centred(at(56.0, 94.0, SIZE.x - 112.0, 444.0))
        };
        sheet.spawn(body).with_children(|body| write(&mut Page { body, fonts, scroller }, contents));
        sheet.spawn((
            centred(at(SIZE.x / 2.0 - 90.0, 542.0, 180.0, 40.0)),
            text_button("Back", fonts.bold(28.0), [NAVY, RED], back),
        ));
    });
}

fn write_pause(page: &mut Page, _: &Contents) {
    page.button("Carry on", MenuAction::Open(Menu::Closed));
    page.button("Save", MenuAction::Open(Menu::Save));
    page.button("Load", MenuAction::Open(Menu::Load));
    page.button("Settings", MenuAction::Open(Menu::Settings));
    page.button("To the title", MenuAction::ToTitle);
    page.button("Quit", MenuAction::Quit);
    page.remark(
        "Click to walk, double click to run, right click to do the obvious thing.\n\
         Hold Tab to see what there is. H hints, T to do, M map, L log.\n\
         F5 saves and F9 loads. A click skips a line, Esc a scene.",
    );
}

fn write_confirmation(page: &mut Page, _: &Contents) {
    page.remark("\n\n\nA new game will take the autosave’s place.\nYour other saves stay as they are.\n\n");
    page.button("Start a new game", MenuAction::NewGame);
}

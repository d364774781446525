//! What the tools share: opening them, the panel with its tabs and status line, lists, and reminders.

use crate::game::theme::prelude::*;
use crate::media::sketch::Frame;
use crate::source::DataSource;

pub const ROW_HEIGHT: f32 = 18.0;

/// Replaces the open tool's help until the next click.
#[derive(Event)]
pub struct ShowStatus(String, Color);

impl ShowStatus {
    pub fn info(text: impl Into<String>) -> Self {
        Self(text.into(), GOLD)
    }

    pub fn error(cause: impl ToString) -> Self {
        Self(cause.to_string(), CORAL)
    }
}

#[derive(Component, PartialEq)]
pub struct StatusLine {
    pub help: &'static str,
}

/// Says where the tool's changes go.
#[derive(Component)]
pub struct FileLabel;

#[derive(Component)]
pub struct UndoButton;

#[derive(Component)]
pub struct ActionButton;

pub fn plugin(app: &mut App) {
    app.init_state::<Tool>()
        .add_observer(toggle_tool.run_if(is_unpaused))
        .add_observer(show_status)
        .add_observer(|_: On<Pointer<Press>>, line: Single<(&StatusLine, &mut Text, &mut TextColor)>| {
            show_help(line.into_inner())
        })
        .add_systems(OnExit(Screen::Playing), |mut tool: ResMut<NextState<Tool>>| tool.set(Tool::Closed))
        .add_systems(Update, show_new_help.before(PresentationSystems::Workbench));
}

fn toggle_tool(
    action: On<InputAction>,
    (open, stories): (Res<State<Tool>>, Res<LoadedStories>),
    mut next: ResMut<NextState<Tool>>,
) {
    if let InputAction::ToggleTool(tool) = *action {
        next.set(if *open == tool || !stories.first().setup.has_workbench { Tool::Closed } else { tool });
    }
}

fn show_status(status: On<ShowStatus>, mut line: Single<(&mut Text, &mut TextColor), With<StatusLine>>) {
    (line.0.0, line.1.0) = (format!("{:.240}", status.0), status.1);
}

fn show_help((line, mut text, mut colour): (&StatusLine, Mut<Text>, Mut<TextColor>)) {
    set_text(&mut text, line.help);
    colour.0 = CREAM;
}

fn show_new_help(line: Single<(&StatusLine, &mut Text, &mut TextColor), Changed<StatusLine>>) {
    show_help(line.into_inner());
}

pub fn right_aligned(node: Node) -> Node {
    Node { justify_content: JustifyContent::End, ..node }
}

pub fn tool_button(node: Node, text: &str, action: OnActivate) -> impl Bundle + use<> {
    (rounded(5.0, centred(node)), button(text.to_owned().into(), bold(15.0), ButtonStyle::TOOL, action))
}

/// A tool's panel, with the tabs along its top and the status line along its bottom.
pub fn spawn_panel<'a>(commands: &'a mut Commands, tool: Tool, node: Node, help: &'static str) -> EntityCommands<'a> {
    let status = Node { top: Val::Auto, bottom: px(2), ..node_at(12.0, 0.0, CANVAS.x - 24.0, 21.0) };
    let mut panel =
        commands.spawn((node, ScrollList::STILL, BackgroundColor(NIGHT), UiLayer::Workbench.z(), DespawnOnExit(tool)));
    panel.with_children(|panel| {
        let tabs = [(Tool::Curves, "F1 Curves"), (Tool::Room, "F2 Room"), (Tool::Story, "F3 Story")];
        for (index, (tab, title)) in tabs.into_iter().enumerate() {
            let (node, open) = (node_at(10.0 + 116.0 * index as f32, 5.0, 112.0, 23.0), InputAction::ToggleTool(tab));
            panel.spawn(tool_button(node, title, triggers(open))).toggle::<Checked>(tab == tool);
        }
        panel.spawn(text_cell(status, (StatusLine { help }, label("", italic(16.0), CREAM))));
    });
    panel
}

/// The line beside an editor's tabs: where its changes go, its undo button, and one more.
pub fn spawn_edit_bar(panel: &mut ChildSpawnerCommands, data: &DataSource, text: &str, action: EditAction) {
    let button = |x, text, action| tool_button(node_at(x, 5.0, 120.0, 23.0), text, triggers(InputAction::Edit(action)));
    panel.spawn((UndoButton, button(1026.0, "Undo (Ctrl+Z)", EditAction::Undo)));
    panel.spawn((ActionButton, button(1150.0, text, action)));

    const BUILT_IN: &str = "Built-in data cannot be saved: use second-wind unpack DIR, then --data DIR";
    let shown_if = |is_shown| Node { display: displayed_if(is_shown), ..row(sized(640.0, 23.0)) };
    let is_built_in = *data == DataSource::BuiltIn;
    let file = text_cell(shown_if(!is_built_in), (FileLabel, label("", italic(16.0), LILAC)));
    let refusal = text_cell(shown_if(is_built_in), label(BUILT_IN, italic(14.0), CORAL));
    panel.spawn((node_at(372.0, 5.0, 640.0, 23.0), children![file, refusal]));
}

/// A list under its title, which the frame leaves out of its height. The marker goes on the node that holds the rows.
pub fn spawn_list(panel: &mut ChildSpawnerCommands, title: &str, frame: Frame, marker: impl Bundle) {
    let (top, Frame { width, height, .. }) = (frame.y + ROW_HEIGHT, frame);
    panel.spawn(text_cell(node_at(frame.x + 5.0, frame.y, width, ROW_HEIGHT), label(title, bold(15.0), GOLD)));
    let list = (marker, rounded(4.0, scrolling(node_at(frame.x, top, width, height))), BackgroundColor(INK));
    let list = panel.spawn((list, ScrollList { row_height: ROW_HEIGHT, takes_wheel_anywhere: false })).id();
    panel.spawn(scrollbar(list, node_at(frame.x + width - 8.0, top + 1.0, 7.0, height - 2.0), LILAC));
}

pub fn list_row() -> Node {
    rounded(3.0, Node { width: percent(100), ..sized(0.0, ROW_HEIGHT) })
}

/// A row's text, from `x` to short of the scrollbar.
pub fn row_text(x: f32, text: impl Bundle) -> impl Bundle {
    text_cell(Node { width: Val::Auto, right: px(12), ..node_at(x, 0.0, 0.0, ROW_HEIGHT) }, text)
}

/// A remark at the right end of a row.
pub fn row_note(text: &str, colour: Color) -> impl Bundle + use<> {
    let node = Node { width: Val::Auto, right: px(12), ..node_at(0.0, 0.0, 0.0, ROW_HEIGHT) };
    text_cell(right_aligned(node), label(text, bold(14.0), colour))
}

/// A note in the corner of the scene, which shows while its text is not empty.
pub fn reminder(row: usize, marker: impl Bundle) -> impl Bundle {
    let node = rounded(6.0, centred(node_at(1090.0, 510.0 - 28.0 * row as f32, 182.0, 24.0)));
    let text = (marker, label("", bold(15.0), GOLD), HidesWhenEmpty);
    (node, BackgroundColor(NIGHT), UiLayer::Sketches.z(), children![text])
}

/// A row of a list that can be clicked.
pub fn choice_row(text: &str, action: OnActivate) -> impl Bundle + use<> {
    (list_row(), action, ButtonStyle::TOOL_ROW, children![row_text(5.0, label(text.to_owned(), bold(14.0), CREAM))])
}

/// Lies over the right half of a tool's panel.
pub fn side_node(tool: Tool) -> impl Bundle {
    (node_at(620.0, SCENE.max.y + 31.0, 650.0, 126.0), UiLayer::Sketches.z(), DespawnOnExit(tool))
}

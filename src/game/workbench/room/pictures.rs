//! The room editor's lists of pictures: the layers that people can walk behind, and the pictures that have no room yet.

use super::editor::{EditorMode, RoomEditor};
use super::history::{EditRoom, History};
use crate::game::hot_reload::FileChanged;
use crate::game::theme::prelude::*;
use crate::game::workbench::panel::{ROW_HEIGHT, ShowStatus, choice_row, side_node, spawn_list};
use crate::game::workbench::story::Shortcut;
use crate::media::sketch::Frame;
use crate::media::{Drawing, PictureFiles};
use crate::source::{TextFiles, picture_stem};
use crate::story::Depth;
use crate::story::room_edit::{RoomEdit, new_room};

#[derive(Component)]
struct PictureLists;

#[derive(Component)]
struct LayerList;

#[derive(Component)]
struct SpareList;

/// Puts a layer's baseline at its foot.
#[derive(Event, Clone)]
struct MakeWalkBehind(String);

/// By the name of its picture's file.
#[derive(Event, Clone)]
struct MakeRoom(String);

/// The id of the room to go to, once the story has it.
#[derive(Resource)]
struct AwaitedRoom(String);

pub fn plugin(app: &mut App) {
    let lists = (spawn_lists, list_layers, list_spare_pictures).chain().run_if(in_state(Tool::Room));
    app.add_observer(make_walk_behind).add_observer(make_room).add_systems(
        Update,
        (lists, enter_new_room.run_if(resource_exists::<AwaitedRoom>)).in_set(PresentationSystems::Workbench),
    );
}

fn spawn_lists(
    (editor, room, mut changes): (Res<RoomEditor>, Single<Ref<Room>>, MessageReader<FileChanged>),
    shown: Option<Single<Entity, With<PictureLists>>>,
    mut commands: Commands,
) {
    let is_wanted = editor.mode == EditorMode::Picture;
    if changes.read().count() == 0 && !room.is_changed() && is_wanted == shown.is_some() {
        return;
    }
    shown.into_iter().for_each(|lists| commands.entity(*lists).despawn());
    if is_wanted {
        commands.spawn((PictureLists, side_node(Tool::Room))).with_children(|lists| {
            spawn_list(lists, "Layers to walk behind", Frame::new(0.0, 0.0, 320.0, 6.0 * ROW_HEIGHT), LayerList);
            spawn_list(lists, "Make a room from", Frame::new(330.0, 0.0, 320.0, 6.0 * ROW_HEIGHT), SpareList);
        });
    }
}

fn list_layers(
    list: Single<Entity, Added<LayerList>>,
    (story, room, data): (Res<LoadedStory>, Single<&Room>, Res<Data>),
    mut commands: Commands,
) {
    let room = &story.rooms[room.0];
    let layers = PictureFiles::read(&data, &format!("assets/{}", room.drawing))
        .map(|files| files.layer_names())
        .unwrap_or_default();
    let parts = room.scenery.parts.iter().map(|part| part.id.clone());
    for id in std::collections::BTreeSet::from_iter(parts.chain(layers)) {
        let hides_people = room.scenery.parts.iter().any(|part| part.id == id && matches!(part.depth, Depth::Floor(_)));
        let action = if hides_people {
            triggers(EditRoom(RoomEdit::Baseline { part: id.clone(), y: None }))
        } else {
            triggers(MakeWalkBehind(id.clone()))
        };
        commands.spawn((choice_row(&id, action), ChildOf(*list))).toggle::<Checked>(hides_people);
    }
}

fn make_walk_behind(
    make: On<MakeWalkBehind>,
    (story, room, data): (Res<LoadedStory>, Single<&Room>, Res<Data>),
    mut commands: Commands,
) {
    let files = PictureFiles::read(&data, &format!("assets/{}", story.rooms[room.0].drawing));
    match files
        .and_then(|files| Drawing::new(&files, std::slice::from_ref(&make.0))?.with_height(SCENE.max.y).part(0, 1.0))
    {
        Ok(part) => {
            let foot = part.map_or(SCENE.max.y, |part| (part.origin + part.extent()).y.min(SCENE.max.y));
            commands.trigger(EditRoom(RoomEdit::Baseline { part: make.0.clone(), y: Some(foot.round().into()) }));
        }
        Err(problem) => commands.trigger(ShowStatus::error(problem)),
    }
}

fn rooms_folder(story: &Story) -> String {
    story.id.0.as_ref().map_or("assets/art/rooms".to_owned(), |name| format!("assets/art/{name}/rooms"))
}

fn list_spare_pictures(
    list: Single<Entity, Added<SpareList>>,
    (story, data): (Res<LoadedStory>, Res<Data>),
    mut commands: Commands,
) {
    let is_spare = |file: &String| picture_stem(file).is_some_and(|(id, _)| story.rooms.id(id).is_none());
    for file in data.list(&rooms_folder(&story)).into_iter().filter(is_spare) {
        commands.spawn((choice_row(&file, triggers(MakeRoom(file.clone()))), ChildOf(*list)));
    }
}

fn make_room(
    make: On<MakeRoom>,
    (story, data): (Res<LoadedStory>, Res<Data>),
    mut history: ResMut<History>,
    mut commands: Commands,
) {
    let (name, id) = (format!("{}/{}", rooms_folder(&story), make.0), picture_stem(&make.0).map_or("", |(id, _)| id));
    let size = PictureFiles::read(&data, &name).and_then(|files| Ok(Drawing::new(&files, &[])?.own_size().as_dvec2()));
    let saved =
        size.and_then(|size| new_room(&story, &name, id, size)).and_then(|changes| history.save(&data, changes));
    if saved.is_ok() {
        commands.insert_resource(AwaitedRoom(id.to_owned()));
    }
    commands.trigger(saved.unwrap_or_else(ShowStatus::error));
}

fn enter_new_room(awaited: Res<AwaitedRoom>, story: Res<LoadedStory>, mut commands: Commands) {
    if story.rooms.id(&awaited.0).is_some() {
        commands.trigger(Shortcut::GoTo(awaited.0.clone()));
        commands.remove_resource::<AwaitedRoom>();
    }
}

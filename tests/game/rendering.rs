//! What is uploaded, and how it is drawn: no more than the window needs, and never less.

use bevy::camera::CameraOutputMode;
use bevy::prelude::*;
use bevy::sprite_render::{AlphaMode2d, Material2d};
use bevy::text::{FontAtlasSet, TextLayoutInfo};
use second_wind::game::render::{
    CANVAS, Fade, InterfaceArt, LayerMaterial, PanelMaterial, PanelPicture, RasterCache, RasterKind, RasterRequest,
    Rasterised, RoomScroll, Strip,
};
use second_wind::game::world::{Rasterising, Room};

use crate::harness::pictures::svg;
use crate::harness::{Game, Project, assert_near};

fn with_shot() -> Project {
    let (project, rule) = (Project::small(), r#"(on: "use letter", then: [Camera("statue", 1.5, 1), Wait(4)]),"#);
    project.insert("levels/yard/room.ron", "rules: [", rule);
    project
}

fn material(game: &Game, mesh: Entity) -> LayerMaterial {
    let handle = game.app.world().get::<MeshMaterial2d<LayerMaterial>>(mesh).unwrap();
    game.resource::<Assets<LayerMaterial>>().get(handle).unwrap().clone()
}

/// The backdrop's strips are the only ones as tall as the room.
fn backdrop(game: &Game) -> Vec<(Rect, Vec<LayerMaterial>)> {
    let mut strips = game.all::<(&Strip, Option<&Children>), _>(|(strip, meshes)| {
        (strip.region(), Vec::from_iter(meshes.into_iter().flatten().map(|&mesh| material(game, mesh))))
    });
    strips.sort_by(|a, b| a.0.min.x.total_cmp(&b.0.min.x));
    strips.into_iter().filter(|(region, _)| region.height() == 540.0).collect()
}

fn of_backdrop<T: PartialEq + std::fmt::Debug>(game: &Game, read: impl Fn(&LayerMaterial) -> T) -> T {
    let mut values = Vec::from_iter(backdrop(game).iter().flat_map(|(_, materials)| materials).map(read));
    values.dedup();
    assert_eq!(values.len(), 1, "{values:?}");
    values.remove(0)
}

#[test]
fn a_strip_is_uploaded_in_the_frame_that_shows_it_and_dropped_once_it_is_long_out_of_view() {
    let project = with_shot();
    let mut game = Game::playing(&project);
    let strips = |game: &Game| {
        let scroll = game.resource::<RoomScroll>();
        let view = Rect::from_corners(scroll.to_room(Vec2::ZERO), scroll.to_room(CANVAS));
        let state = |(region, meshes): &(Rect, Vec<_>)| (!region.intersect(view).is_empty(), !meshes.is_empty());
        Vec::from_iter(backdrop(game).iter().map(state))
    };
    let at_first = strips(&game);
    assert!(at_first.contains(&(false, false)) && at_first.iter().all(|(is_seen, is_there)| is_seen == is_there));
    game.script("pull lever\nwalk 1500 450 for 0.1");
    game.until("arriving", |game| {
        assert!(!strips(game).contains(&(true, false)), "there is a hole in the room");
        !game.hero().is_moving()
    });
    game.seconds(5.0);
    let at_last = strips(&game);
    assert!(at_last != at_first && at_last.iter().all(|(is_seen, is_there)| is_seen == is_there), "{at_last:?}");
}

#[test]
fn a_room_whose_backdrop_draws_nothing_is_entered_all_the_same() {
    let project = Project::small();
    project.write("assets/art/rooms/shed.svg", svg("width='1280' height='540'", ""));
    let mut game = Game::playing(&project);
    game.script("go shed");
    game.seconds(1.0);
    assert!(game.room() == "shed" && !game.resource::<Fade>().is_dark());
}

#[test]
fn a_layer_is_filtered_unless_it_lies_pixel_for_pixel_on_the_window() {
    let project = with_shot();
    let mut game = Game::playing(&project);
    game.seconds(0.1);
    assert!(!of_backdrop(&game, LayerMaterial::is_filtered));
    let materials = game.resource::<Assets<LayerMaterial>>();
    assert!(materials.iter().any(|(_, material)| material.is_filtered()), "the fruit moves by less than a pixel");
    game.resize(1000, 700, 1.0);
    game.frames(2);
    assert!(of_backdrop(&game, LayerMaterial::is_filtered));
    game.resize(1280, 720, 1.0);
    game.script("use letter for 0.2");
    assert!(of_backdrop(&game, LayerMaterial::is_filtered));
}

#[test]
fn the_solid_middle_of_a_part_is_opaque_unless_the_part_fades() {
    let motions = [
        ("Bob(by: (0, 5), seconds: 1)", true),
        ("Sway(pivot: (0, 0), degrees: 1, seconds: 1)", true),
        ("Spin(pivot: (300, 300), seconds: 1)", true),
        ("Blink(from: 0, to: 0.9, seconds: 1)", true),
        ("Drift(by: (9, 0), seconds: 1)", false),
        ("Glow(low: 0.5, seconds: 1)", false),
    ];
    for (motion, is_opaque) in motions {
        let project = Project::small();
        let slab = "<g id='slab'><rect x='200' y='200' width='200' height='200'/></g>";
        project.write("assets/art/rooms/yard.svg", svg("width='2000' height='540'", slab));
        project.write("levels/yard/scenery.ron", format!(r#"(parts: [(id: "slab", motion: {motion})])"#));
        let mut game = Game::playing(&project);
        game.seconds(1.0);
        let meshes = game.all::<(&MeshMaterial2d<LayerMaterial>, Has<ChildOf>), _>(|(it, is_part)| (it.id(), is_part));
        let materials = game.resource::<Assets<LayerMaterial>>();
        let modes = Vec::from_iter(meshes.iter().filter(|it| it.1).map(|it| materials.get(it.0).unwrap().alpha_mode()));
        assert!(modes.contains(&AlphaMode2d::Blend), "{motion}");
        assert_eq!(modes.contains(&AlphaMode2d::Opaque), is_opaque, "{motion}");
    }
}

#[test]
fn a_part_shades_the_scenery_behind_it_for_as_long_and_as_much_as_it_shows() {
    let project = Project::small();
    let squares = ["behind", "night", "before"].map(|id| format!("<g id='{id}'><rect width='9' height='9'/></g>"));
    let art = format!("<rect width='2000' height='540'/>{}", squares.concat());
    project.write("assets/art/rooms/yard.svg", svg("width='2000' height='540'", &art));
    let shaded = |night: &str| {
        let parts = format!(r##"(id: "behind"), (id: "night", shade: "#ff0000", {night}), (id: "before")"##);
        project.write("levels/yard/scenery.ron", format!("(parts: [{parts}])"));
        let mut game = Game::playing(&project);
        game.seconds(0.1);
        assert_eq!(game.of_hero::<Sprite>().color.to_linear(), LinearRgba::WHITE);
        let mut parts = game.all::<(&Strip, &Transform, &Children), _>(|(strip, place, meshes)| {
            (strip.region().height() < 540.0).then(|| (place.translation.z, material(&game, meshes[0]).tint.green))
        });
        parts.retain(Option::is_some);
        parts.sort_by(|a, b| a.partial_cmp(b).unwrap());
        (of_backdrop(&game, |it| it.tint), Vec::from_iter(parts.into_iter().flatten().map(|(_, green)| green)))
    };
    assert_eq!(shaded(""), (LinearRgba::RED, vec![0.0, 1.0, 1.0]));
    assert_eq!(shaded("depth: Front"), (LinearRgba::RED, vec![0.0, 0.0, 1.0]));
    assert_eq!(shaded("depth: Far"), (LinearRgba::WHITE, vec![1.0; 3]));
    assert_eq!(shaded(r#"when: "not has letter""#), (LinearRgba::WHITE, vec![1.0; 2]));
    assert_near(shaded("motion: Glow(low: 0, seconds: 600)").0.green.into(), 0.5, 0.01);
}

/// Not for the whole cache, since a busy machine leaves prefetching no time.
fn wait_for_interface(game: &mut Game) {
    game.wait_for("the interface's pictures", |game| {
        let cache = game.resource::<RasterCache>();
        !game.all::<(&Node, &RasterRequest), _>(|(_, request)| cache.is_sharp(request)).contains(&false)
    });
}

#[test]
fn the_panels_are_filtered_unless_they_lie_pixel_for_pixel_on_the_window() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    for (width, height, is_filtered) in [(1280, 720, false), (3840, 2160, true), (1920, 1080, false)] {
        game.resize(width, height, 1.0);
        game.seconds(0.5);
        wait_for_interface(&mut game);
        game.frames(1);
        let materials = game.resource::<Assets<PanelMaterial>>();
        let panels = game.all::<(&PanelPicture, &Rasterised, &MaterialNode<PanelMaterial>), _>(|(_, got, node)| {
            let material = materials.get(node).unwrap();
            assert_eq!(material.picture, got.whole().unwrap().image);
            material.sampler == material.picture
        });
        assert_eq!(panels, [is_filtered; 2], "at {width}");
    }
}

#[test]
fn the_blank_puff_card_is_shown_at_the_size_that_it_is_drawn() {
    let project = Project::small();
    project.insert("levels/game.ron", "name: \"Pepe\"", r#", puff_card: "not bridge-down""#);
    let mut game = Game::playing(&project);
    wait_for_interface(&mut game);
    game.frames(2);
    let blank = RasterRequest::of(&game.resource::<InterfaceArt>().puff_card);
    let sizes = game.all::<(Entity, &RasterRequest, &Rasterised), _>(|(node, request, got)| {
        (*request == blank).then(|| (game.bounds_on_show(node).unwrap().size(), got.whole().unwrap().size()))
    });
    let sizes = Vec::from_iter(sizes.into_iter().flatten());
    assert!(matches!(sizes[..], [(shown, drawn)] if shown == drawn), "{sizes:?}");
}

#[test]
fn a_shot_has_its_room_drawn_again_only_if_that_makes_it_sharper() {
    for (width, height, wanted) in [(1280, 720, 200), (1920, 1080, 134), (3840, 2160, 100)] {
        let project = with_shot();
        let mut game = Game::playing(&project);
        game.resize(width, height, 1.0);
        game.script("use letter for 0.2");
        let kinds = game.all::<(&Room, &RasterRequest), _>(|(_, request)| request.kind.clone());
        assert!(matches!(kinds[..], [RasterKind::Room { percent, .. }] if percent == wanted), "{kinds:?}");
    }
}

#[test]
fn a_sharper_picture_is_uploaded_over_several_frames_and_shown_only_when_it_is_whole() {
    let project = with_shot();
    let mut game = Game::playing(&project);
    game.script("use letter for 0.02");
    let mut uploaded = Vec::new();
    game.wait_for("the sharper picture", |game| {
        let strips = game.all::<(&Strip, &InheritedVisibility, Has<Children>), _>(|(strip, shown, is_uploaded)| {
            (strip.raster().scale, shown.get(), is_uploaded, strip.is_awaited)
        });
        let shown = Vec::from_iter(strips.iter().filter(|(_, is_shown, ..)| *is_shown));
        assert!(shown.iter().all(|(scale, .., is_awaited)| *scale == shown[0].0 && !is_awaited), "{shown:?}");
        uploaded.push(strips.iter().filter(|(scale, _, is_uploaded, _)| *scale == 2.0 && *is_uploaded).count());
        shown[0].0 == 2.0
    });
    uploaded.dedup();
    assert!(uploaded.len() > 3, "{uploaded:?}");
    assert!(game.all::<&Strip, _>(|strip| strip.raster().scale).iter().all(|&scale| scale == 2.0));
}

#[test]
fn a_fade_dims_the_room_and_its_people_alike_and_a_slow_window_cuts_instead() {
    for (frame_time, fewest_shades, most_shades) in [(1.0 / 60.0, 10, 30), (0.07, 0, 0), (0.15, 0, 0)] {
        let project = Project::small();
        let mut game = Game::playing(&project);
        let (room, hero) = (of_backdrop(&game, |it| it.tint.red), game.of_hero::<Sprite>().color.to_linear().red);
        game.frame_time = frame_time;
        game.click(game.thing("door"));
        let mut shades = 0;
        game.until("the shed", |game| {
            if game.room() == "yard" && !game.resource::<Fade>().is_dark() {
                let share = of_backdrop(game, |it| it.tint.red) / room;
                assert!((game.of_hero::<Sprite>().color.to_linear().red / hero - share).abs() < 1e-4);
                shades += usize::from(share < 1.0);
            }
            game.room() == "shed"
        });
        assert!((fewest_shades..=most_shades).contains(&shades), "{shades} at {frame_time}");
        game.settle();
        assert_eq!(of_backdrop(&game, |it| it.tint), LinearRgba::WHITE);
    }
}

#[test]
fn only_a_slow_window_holds_its_picture_and_only_while_it_changes_rooms() {
    for (frame_time, holds) in [(1.0 / 60.0, false), (1.0 / 30.0, false), (0.07, true), (0.15, true)] {
        let project = Project::small();
        let mut game = Game::playing(&project);
        let is_held = |game: &Game| game.all::<&Camera, _>(|it| matches!(it.output_mode, CameraOutputMode::Skip))[0];
        game.frame_time = frame_time;
        game.click(game.thing("door"));
        let mut has_held = false;
        game.until("the shed", |game| {
            assert!(!is_held(game) || game.resource::<Fade>().is_under_way());
            has_held |= is_held(game);
            game.room() == "shed"
        });
        game.settle();
        assert_eq!((has_held, is_held(&game)), (holds, false), "at {frame_time}");
    }
}

#[test]
fn play_does_not_wait_for_the_upload_of_a_sharper_picture() {
    let project = with_shot();
    let mut game = Game::playing(&project);
    game.script("use letter for 0.02");
    let is_uploading = |game: &Game| game.all::<&Strip, _>(|strip| strip.is_awaited).contains(&true);
    game.wait_for("the upload", |game| is_uploading(game));
    game.app.world_mut().spawn(Rasterising);
    game.frames(1);
    assert!(is_uploading(&game) && !game.any::<Rasterising>());
}

#[test]
fn a_page_of_a_sheet_is_there_whenever_it_is_shown_and_goes_when_it_is_not() {
    let project = Project::small();
    project.insert("assets/art/cast/pepe.ron", "height: 170,", "zoom: 16,");
    let mut game = Game::playing(&project);
    let mut pages = Vec::new();
    game.click((600.0, 470.0));
    game.until("arriving", |game| {
        let page = game.of_hero::<Sprite>().image.id();
        assert!(game.resource::<Assets<Image>>().contains(page));
        pages.push(page);
        !game.hero().is_moving()
    });
    game.seconds(4.0);
    assert!(pages.iter().any(|&page| !game.resource::<Assets<Image>>().contains(page)));
}

#[test]
fn the_letters_of_a_menu_go_with_it_and_all_others_stay() {
    let project = Project::small();
    let mut game = Game::playing(&project);
    let sizes = |game: &Game| game.resource::<FontAtlasSet>().len();
    game.key(KeyCode::Escape);
    game.frames(3);
    let with_menu = sizes(&game);
    game.key(KeyCode::Escape);
    game.frames(3);
    assert!(sizes(&game) < with_menu);
    let used =
        game.all::<&TextLayoutInfo, _>(|text| Vec::from_iter(text.glyphs.iter().map(|it| it.atlas_info.texture)));
    assert!(!used.concat().is_empty() && used.concat().iter().all(|&it| game.resource::<Assets<Image>>().contains(it)));
}

#[test]
fn the_title_comes_coarse_and_then_sharp() {
    let project = Project::small();
    let (mut game, mut scales) = (Game::launch(&project), Vec::new());
    game.wait_for("the sharp title", |game| {
        let is_title = |request: &RasterRequest| request.drawing.path().unwrap().path().ends_with("title.svg");
        let pictures = game.all::<(&RasterRequest, &Rasterised), _>(|(it, got)| (is_title(it), got.whole().cloned()));
        scales.extend(pictures.into_iter().filter(|it| it.0).map(|(_, picture)| picture.unwrap().scale));
        scales.last() == Some(&1.0)
    });
    assert_eq!(scales[0], 0.5);
}

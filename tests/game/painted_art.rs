//! PNG and JPEG stand wherever SVG does.

use std::fs;

use glam::Vec2;
use image::ImageFormat;
use second_wind::media::{Drawing, PictureFiles, Smoothing};

use crate::harness::pictures::{CLEAR, Pixel, painted, picture, pixel_at, png};
use crate::harness::{Game, Project, assert_says};

const WALL: Pixel = [10, 90, 200, 255];
const IRON: Pixel = [200, 30, 60, 255];

/// A shed painted at half size, with its anvil on a layer.
fn painted_shed() -> Project {
    let project = Project::small();
    fs::remove_file(project.path("assets/art/rooms/shed.svg")).unwrap();
    project.write("assets/art/rooms/shed.png", png(640, 270, |_, _| WALL));
    project.write("assets/art/rooms/shed/Anvil.png", anvil(IRON));
    project.write("levels/shed/scenery.ron", "(parts: [(id: \"anvil\", depth: Floor(390))])");
    project
}

fn anvil(colour: Pixel) -> Vec<u8> {
    png(640, 270, |x, y| if (210..240).contains(&x) && (160..190).contains(&y) { colour } else { CLEAR })
}

#[test]
fn a_painted_room_and_its_part_are_drawn_in_place_and_the_part_has_an_outline() {
    let project = painted_shed();
    project.run(&["check"]).succeeds();
    let files = PictureFiles::read(&project.data(), "assets/art/rooms/shed.svg").unwrap();
    let drawing = Drawing::new(&files, &["anvil".to_owned()]).unwrap().with_height(540.0);
    let (backdrop, part) = (drawing.rasterise(1.0).unwrap(), drawing.part(0, 1.0).unwrap().unwrap());
    assert_eq!((backdrop.extent(), pixel_at(&backdrop, [450.0, 350.0])), (Vec2::new(1280.0, 540.0), WALL));
    assert_eq!([410.0, 450.0].map(|x| pixel_at(&part, [x, 350.0])), [CLEAR, IRON]);
    assert!(part.extent().max_element() < 70.0);

    let hotspot = [(400.0, 300.0), (500.0, 300.0), (500.0, 390.0), (400.0, 390.0)].map(Vec2::from);
    let glow = drawing.outline(&hotspot).unwrap();
    assert_eq!([398.0, 418.0, 450.0].map(|x| pixel_at(&glow, [x, 350.0])[3] > 128), [false, true, false]);
}

#[test]
fn every_kind_of_painted_file_reloads() {
    let project = painted_shed();
    for name in ["cast/pepe", "items/letter"] {
        fs::remove_file(project.path(&format!("assets/art/{name}.svg"))).unwrap();
        project.write(&format!("assets/art/{name}.png"), png(160, 40, |_, _| IRON));
    }
    let mut game = Game::playing(&project);
    game.script("go shed");
    game.wait_for("the painting", |game| game.shows_colour(WALL) && game.shows_colour(IRON));
    let colour = |number| [number, 77, 99, 255];
    let files = [
        ("rooms/shed.png", png(640, 270, |_, _| colour(0))),
        ("rooms/shed/Anvil.png", anvil(colour(1))),
        ("cast/pepe.png", png(160, 40, |_, _| colour(2))),
        ("items/letter.png", png(30, 30, |_, _| colour(3))),
    ];
    for (number, (name, bytes)) in (0..).zip(files) {
        project.write(&format!("assets/art/{name}"), bytes);
        game.wait_for(name, |game| game.shows_colour(colour(number)));
    }
    fs::remove_file(project.path("assets/art/rooms/shed.png")).unwrap();
    project.write("assets/art/rooms/shed.JPG", painted(ImageFormat::Jpeg, 1280, 540, |_, _| [128, 128, 128, 255]));
    game.wait_for("the JPEG", |game| game.shows_colour([128, 128, 128, 255]) && game.problems().is_empty());
}

#[test]
fn crisp_scaling_adds_no_colour() {
    let files = picture("squares.png", png(8, 8, |x, y| if (x + y) % 2 == 0 { WALL } else { IRON })).unwrap();
    let is_pure = |smoothing| {
        let mut drawing = Drawing::new(&files, &[]).unwrap().with_height(100.0);
        drawing.smoothing = smoothing;
        drawing.rasterise(1.0).unwrap().pixels.as_chunks().0.iter().all(|pixel| [WALL, IRON].contains(pixel))
    };
    assert_eq!([Smoothing::Crisp, Smoothing::Smooth].map(is_pure), [true, false]);
}

#[test]
fn a_faulty_painting_is_refused_by_name() {
    let whole = png(640, 270, |x, y| [x as u8, y as u8, 0, 255]);
    // Only its header is there, so it is refused without being decoded.
    let huge = png(9000, 2, |x, _| [x as u8, (x * x / 7) as u8, 0, 255])[..200].to_vec();
    for (name, bytes, cause) in [
        ("shed.png", png(400, 400, |_, _| WALL), "its room is 1280 by 540"),
        ("shed.png", huge, "past the limit of 8192 pixels"),
        ("shed.png", whole[..whole.len() / 2].to_vec(), "not a whole PNG"),
        ("shed.png", b"8BPS".to_vec(), "not a PNG or JPEG"),
        ("shed/Anvil.png", png(30, 30, |_, _| IRON), "size of the whole canvas"),
        ("shed/Anvil.png", whole[..whole.len() / 2].to_vec(), "not a whole PNG"),
    ] {
        let project = painted_shed();
        project.write("levels/shed/scenery.ron", "()");
        fs::remove_dir_all(project.path("assets/art/rooms/shed")).unwrap();
        project.write(&format!("assets/art/rooms/{name}"), bytes);
        assert_says(project.check().errors.report(), &[name, cause]);
    }
}

#[test]
fn a_painting_that_a_drawing_hides_is_named() {
    let project = Project::small();
    project.write("assets/art/rooms/shed.png", png(64, 27, |_, _| WALL));
    assert_says(
        project.check().warnings.report(),
        &["shed.png", "not drawn, since assets/art/rooms/shed.svg is there"],
    );
}

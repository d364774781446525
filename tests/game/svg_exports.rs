//! SVG as drawing programs save it is drawn as the artist saw it, or else named.

use glam::FloatExt;
use glam::{UVec2, Vec2};
use second_wind::media::{Drawing, PictureFiles, Raster};
use second_wind::source::DataSource;
use second_wind::story::{Depth, Story};

use crate::harness::pictures::{CLEAR, Pixel, Slice, Slices, picture, pixel_at, png, svg};
use crate::harness::{Game, Project, assert_says};

const SHED: &str = "assets/art/rooms/shed.svg";
const ROOM_SIZE: &str = "width='1280' height='540'";
const RED: Pixel = [255, 0, 0, 255];

fn sliced(attributes: &str, content: &str, parts: &[&str]) -> Slices {
    let files = picture("test.svg", svg(attributes, content)).unwrap();
    Drawing::new(&files, &Vec::from_iter(parts.iter().map(|&it| it.to_owned())))
        .unwrap()
        .with_height(540.0)
        .slice(1.0)
        .unwrap()
}

#[test]
fn a_room_may_be_sized_in_any_unit_and_must_have_its_proportions() {
    let project = Project::small();
    for size in
        ["width='338.667mm' height='142.875mm'", "width='960pt' height='405pt'", "width='100%' height='100%'", ""]
    {
        let (size, square) =
            (format!("{size} viewBox='0 0 128 54'"), "<rect x='10' y='10' width='10' height='10' fill='red'/>");
        let backdrop = sliced(&size, square, &[]).backdrop.unwrap();
        assert_eq!([102.0, 197.0, 203.0].map(|at| pixel_at(&backdrop, [at, at])), [RED, RED, CLEAR], "{size}");
        project.write(SHED, svg(&size, square));
        assert!(project.check().errors.is_empty(), "{size}");
    }
    for size in ["width='210mm' height='297mm'", "viewBox='0 0 400 400'"] {
        project.write(SHED, svg(size, ""));
        assert_says(project.check().errors.report(), &[SHED, "its room is 1280 by 540"]);
    }
}

#[test]
fn a_part_is_found_however_it_was_named_nested_or_hidden() {
    let inkscape = "xmlns:inkscape='http://www.inkscape.org/namespaces/inkscape'";
    let serif = "xmlns:serif='http://www.serif.com/'";
    let clip = "<clipPath id='page'><rect width='150' height='540'/></clipPath>";
    for (outer, own) in [
        ("", "id='old-lamp'".to_owned()),
        ("id='layer1'", format!("id='g7' {inkscape} inkscape:label='Old Lamp' style='display:none'")),
        ("style='display:none'", "id='Old_Lamp' display='none'".to_owned()),
        ("", "id='x' data-name='Old lamp' visibility='hidden'".to_owned()),
        ("", format!("id='Layer2' {serif} serif:id='old lamp'")),
    ] {
        let lamp = format!("<g {own}><rect width='100' height='100'/></g>");
        let content = format!(
            "{clip}<g clip-path='url(#page)' {outer}><g transform='translate(100 0)' fill='red'>{lamp}</g></g>"
        );
        let Slices { backdrop, parts } = sliced(ROOM_SIZE, &content, &["old-lamp"]);
        let across = |raster: &Raster| [90.0, 120.0, 160.0].map(|x| pixel_at(raster, [x, 50.0]));
        assert_eq!(across(parts[0].as_ref().unwrap()), [CLEAR, RED, CLEAR], "{content}");
        assert_eq!(across(&backdrop.unwrap()), [CLEAR; 3], "{content}");
    }
}

#[test]
fn a_bare_line_keeps_its_whole_stroke_as_backdrop_and_as_part() {
    let line = "<path id='bar' d='M100 100H200' stroke='red' stroke-width='20'/>";
    for raster in [sliced(ROOM_SIZE, line, &[]).backdrop, sliced(ROOM_SIZE, line, &["bar"]).parts.remove(0)] {
        let down = [89.0, 90.0, 109.0, 110.0].map(|y| pixel_at(raster.as_ref().unwrap(), [150.0, y]));
        assert_eq!(down, [CLEAR, RED, RED, CLEAR]);
    }
}

#[test]
fn a_bitmap_is_drawn_if_embedded_or_linked_within_the_data_and_reloads() {
    let (project, outside) = (Project::small(), tempfile::tempdir().unwrap());
    let shed =
        |href: &str| project.write(SHED, svg(ROOM_SIZE, &format!("<image width='99' height='99' href='{href}'/>")));
    let corner = || {
        let files = PictureFiles::read(&project.data(), SHED).unwrap();
        pixel_at(&Drawing::new(&files, &[]).unwrap().rasterise(1.0).unwrap(), [50.0, 50.0])
    };
    let red = png(4, 4, |_, _| RED);
    shed(&format!("data:image/png,{}", percent_encoding::percent_encode(&red, percent_encoding::NON_ALPHANUMERIC)));
    assert_eq!(corner(), RED);

    std::fs::write(outside.path().join("red.png"), &red).unwrap();
    let climbing = format!("../../../../{}/red.png", outside.path().file_name().unwrap().display());
    for href in [outside.path().join("red.png").display().to_string(), climbing] {
        shed(&href);
        assert_eq!(corner(), CLEAR);
        assert_says(project.check().warnings.report(), &["shed.svg:2", "outside the data folder"]);
    }

    project.write("assets/art/old wall.png", red);
    shed("../old%20wall.png");
    let mut game = Game::playing(&project);
    game.script("go shed");
    game.wait_for("the linked bitmap", |game| game.shows_colour(RED));
    project.write("assets/art/old wall.png", png(4, 4, |_, _| [1, 2, 3, 255]));
    game.wait_for("its new colour", |game| game.shows_colour([1, 2, 3, 255]));
}

#[test]
fn what_cannot_be_drawn_is_named_by_check_and_in_the_window() {
    let project = Project::small();
    project.write(SHED, svg(ROOM_SIZE, "<g id='shade'><rect width='9' height='9'/></g>"));
    project.write("levels/shed/scenery.ron", "(parts: [(id: \"shade\")])");
    let mut game = Game::playing(&project);
    game.script("go shed");
    let shade = "<rect id='shade' width='9' height='9'/>";
    for (content, cause, help) in [
        (format!("{shade}<flowRoot><flowPara>Shut</flowPara></flowRoot>"), "flowed text", "Convert to Text"),
        (shade.replace("/>", " style='mix-blend-mode:multiply'/>"), "cannot blend", "Normal"),
        (
            format!("<g id='shade'><g display='none'>{}</g></g>", shade.replace("shade", "a")),
            "draws nothing",
            "switch on",
        ),
        (format!("{shade}<linearGradient id='shade'/>"), "also the id of a gradient", "rename"),
        (format!("{shade}<image href='gone.png'/>"), "gone.png: the file is missing", "embed"),
        (format!("{shade}<text y='9' font-family='Papyrus'>Shut</text>"), "Libertinus", "to paths"),
    ] {
        project.write(SHED, svg(ROOM_SIZE, &content));
        assert_says(project.check().warnings.report(), &["shed.svg:2", cause, help]);
        game.wait_for(cause, |game| game.shows(cause) && game.shows("shed.svg:2"));
    }
    project.write(SHED, svg(ROOM_SIZE, shade));
    game.wait_for("the warning to go", |game| !game.shows("shed.svg"));
}

/// The drawing as one group, which is drawn in one go, with its parts in this order and so many of them at the back.
fn in_one_group(text: &str, parts: &[String], behind: usize) -> String {
    let document = resvg::usvg::roxmltree::Document::parse(text).unwrap();
    let mut pieces = Vec::from_iter(document.root_element().children());
    let head = &text[..pieces[0].range().start];
    let position = |id| parts.iter().position(|part| Some(part.as_str()) == id);
    pieces.sort_by_key(|piece| position(piece.attribute("id")).map_or(2 * behind, |at| 2 * at + 1));
    format!("{head}<g>{}</g></svg>", String::from_iter(pieces.iter().map(|piece| &text[piece.range()])))
}

/// Lays a layer over colours that are already multiplied by their opacity.
fn over(below: [f32; 4], [red, green, blue, alpha]: Pixel) -> [f32; 4] {
    let (own, share) = ([red, green, blue, 255], f32::from(alpha) / 255.0);
    std::array::from_fn(|channel| below[channel].lerp(own[channel].into(), share))
}

#[test]
fn each_room_s_layers_add_up_to_its_whole_drawing() {
    let (data, mut seen, mut faults) = (DataSource::BuiltIn, std::collections::HashSet::new(), Vec::new());
    let stories = Story::load_all(&data).unwrap();
    for room in stories.iter().flat_map(|story| story.rooms.values()).filter(|room| seen.insert(&room.drawing)) {
        let text = data.read_bytes(&format!("assets/{}", room.drawing), usize::MAX >> 1).unwrap();
        let text = str::from_utf8(&text).unwrap();
        let mut parts = Vec::from_iter(&room.scenery.parts);
        parts.sort_by_key(|part| part.depth != Depth::Far);
        let (files, names) = (picture("room.svg", text).unwrap(), Vec::from_iter(parts.iter().map(|it| it.id.clone())));
        let Slices { backdrop, parts: mut layers } = Drawing::new(&files, &names).unwrap().slice(0.5).unwrap();
        let behind = parts.iter().filter(|part| part.depth == Depth::Far).count();
        layers.insert(behind, backdrop);

        let whole = picture("whole.svg", in_one_group(text, &names, behind)).unwrap();
        let drawing = Drawing::new(&whole, &[]).unwrap();
        let whole = drawing.rasterise(0.5).unwrap();
        // An edge changes how the curves that it cuts are smoothed, and it cuts the backdrop's but not a part's.
        let uncut = drawing.excerpt((Vec2::splat(-400.0), drawing.size() + 400.0), 0.5).unwrap();
        let points =
            (0..whole.size.y).flat_map(|y| (0..whole.size.x).map(move |x| UVec2::new(x, y).as_vec2() * 2.0 + 1.0));
        let differs = |&point: &Vec2| {
            let layered = layers.iter().flatten().map(|layer| pixel_at(layer, point)).fold([0.0; 4], over);
            let differs_from =
                |raster| layered.iter().zip(over([0.0; 4], pixel_at(raster, point))).any(|(a, b)| (a - b).abs() > 32.0);
            differs_from(&whole) && differs_from(&uncut)
        };
        let wrong = Vec::from_iter(points.filter(differs));
        faults.extend(
            (wrong.len() > 8).then(|| format!("{}: {} pixels, at {:?}", room.drawing, wrong.len(), &wrong[..8])),
        );
    }
    assert!(seen.len() > 20 && faults.is_empty(), "{faults:#?}");
}

//! Pictures and sounds keep every pixel and sample on their way into the engine.

use bevy::audio::Decodable;
use bevy::prelude::*;
use second_wind::game::audio::LoopingSound;
use second_wind::media::{Drawing, MAX_SOUND_BYTES, Packed, Patch, PictureFiles, Raster, Sound};
use second_wind::source::DataSource;

use crate::harness::pictures::{picture, svg};
use crate::harness::{Project, assert_says};

fn files(content: &str) -> PictureFiles {
    picture("test.svg", svg("width='200' height='200'", content)).unwrap()
}

fn pixel(raster: &Raster, at: UVec2) -> [u8; 4] {
    raster.pixels.as_chunks().0[(at.y * raster.size.x + at.x) as usize]
}

#[test]
fn a_cell_of_an_atlas_keeps_its_number_its_place_and_its_pixels() {
    let sheet = files(
        r##"<g id="a"><rect x="10" y="20" width="30" height="40" fill="#f00"/></g>
        <g id="b"><rect x="150" y="110" width="10" height="10" fill="#00f"/></g>"##,
    );
    let atlas = Drawing::new(&sheet, &[]).unwrap().atlas(Vec2::splat(100.0), 2.0).next().unwrap();
    let colour = |cell: usize, x, y| {
        let patch = atlas.patches[cell];
        pixel(&atlas, patch.corner + ((Vec2::new(x, y) - patch.origin) * atlas.scale).as_uvec2())
    };
    assert_eq!(atlas.patches.len(), 4);
    assert_eq!(colour(0, 10.0, 20.0), [255, 0, 0, 255]);
    assert_eq!(colour(1, 100.0, 0.0)[3], 0);
    assert_eq!(colour(3, 159.5, 119.5), [0, 0, 255, 255]);
    assert_eq!(colour(3, 160.0, 119.5)[3], 0);
    assert!(atlas.size.element_product() < 400 * 400 / 8);
}

#[test]
fn the_cells_of_a_large_sheet_keep_their_order_across_its_pages() {
    let sheet = files(r#"<rect width="200" height="200"/>"#);
    let pages = Vec::from_iter(Drawing::new(&sheet, &[]).unwrap().atlas(Vec2::new(50.0, 100.0), 6.0));
    let origins = pages.iter().flat_map(|page| &page.patches).map(|cell| cell.origin.round().as_uvec2().to_array());
    assert_eq!(Vec::from_iter(origins), [0, 100].map(|y| [0, 50, 100, 150].map(|x| [x, y])).concat());
    assert_eq!(pages.len(), 3);
}

#[test]
fn each_drawn_pixel_lies_in_one_patch_and_a_solid_patch_holds_only_solid_pixels() {
    let circle = files(r#"<circle cx="150" cy="120" r="55"/>"#);
    let backdrop = Drawing::new(&circle, &[]).unwrap().backdrop(1.5).unwrap();
    let Raster { size, patches, .. } = &backdrop;
    for at in (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y))) {
        let holds = |patch: &&Patch| at.cmpge(patch.corner).all() && at.cmplt(patch.corner + patch.size).all();
        let alpha = pixel(&backdrop, at)[3];
        match patches.iter().filter(holds).collect::<Vec<_>>()[..] {
            [] => assert_eq!(alpha, 0, "{at} is left out"),
            [patch] => assert!(!patch.is_solid || alpha == 255, "{at} is not solid"),
            _ => panic!("{at} is drawn twice"),
        }
    }
    assert!(patches.iter().any(|patch| patch.is_solid));
    assert!(patches.iter().map(|patch| patch.size.element_product()).sum::<u32>() < size.element_product() * 2 / 3);
}

#[test]
fn the_bands_of_a_layer_draw_each_of_its_pixels_once_and_keep_its_neighbours() {
    let ring = files(r#"<circle cx="100" cy="100" r="70" fill="none" stroke="teal" stroke-width="30"/>"#);
    let layer = Drawing::new(&ring, &[]).unwrap().backdrop(6.0).unwrap();
    let bands = Vec::from_iter(layer.bands().filter_map(|band| band.trimmed()));
    let pixels_of = |raster: &Raster| {
        let corners = raster.patches.iter().map(|patch| ((patch.origin * raster.scale).round().as_uvec2(), patch));
        let pixels = corners.flat_map(|(corner, patch)| {
            let steps = (0..patch.size.y).flat_map(|y| (0..patch.size.x).map(move |x| UVec2::new(x, y)));
            steps.map(move |step| {
                let around = [patch.corner + step - 1, patch.corner + step + 1].map(|at| pixel(raster, at));
                ((corner + step).to_array(), patch.is_solid, around)
            })
        });
        Vec::from_iter(pixels)
    };
    let (mut whole, mut banded) = (pixels_of(&layer), Vec::from_iter(bands.iter().flat_map(pixels_of)));
    whole.sort_unstable();
    banded.sort_unstable();
    assert!(bands.len() > 2 && whole == banded);
    assert!(bands.iter().map(|band| band.pixels.len()).sum::<usize>() < layer.pixels.len());
}

#[test]
fn unpacking_a_picture_gives_back_every_byte() {
    let pixels = (0..=u8::MAX).cycle().step_by(7).take(4 * 31 * 17).collect();
    let raster = Raster { pixels, size: UVec2::new(31, 17), origin: Vec2::ONE, scale: 1.5, patches: Vec::new() };
    assert_eq!(Packed::new(&raster).unwrap().unpack(), raster);
}

#[test]
fn an_endless_sound_repeats_sample_for_sample() {
    let bytes = DataSource::BuiltIn.read_bytes("assets/sound/breath.ogg", MAX_SOUND_BYTES).unwrap();
    let sound = AudioSource { bytes: bytes.into() };
    let once: Vec<_> = sound.decoder().collect();
    assert!(!once.is_empty());
    assert!(LoopingSound::from(sound).decoder().take(3 * once.len()).eq(once.repeat(3)));
}

fn samples(bytes: &[u8]) -> Vec<f32> {
    AudioSource { bytes: Sound::read("test.ogg", bytes).unwrap().bytes.into() }.decoder().collect()
}

#[test]
fn a_skeleton_stream_changes_no_sample() {
    let plain = DataSource::BuiltIn.read_bytes("assets/sound/breath.ogg", MAX_SOUND_BYTES).unwrap();
    let mut skeleton = ogg::PacketWriter::new(Vec::new());
    skeleton.write_packet(b"fishead\0\x03\0\0\0".as_slice().into(), 7, ogg::PacketWriteEndInfo::EndPage, 0).unwrap();
    let expected: Vec<_> = AudioSource { bytes: plain.clone().into() }.decoder().collect();
    assert_eq!(samples(&[&skeleton.into_inner(), &*plain].concat()), expected);
}

#[test]
fn a_sound_that_is_cut_short_is_reported_and_plays_as_far_as_it_goes() {
    let whole = DataSource::BuiltIn.read_bytes("assets/sound/music/race.ogg", MAX_SOUND_BYTES).unwrap();
    let (project, start) = (Project::small(), &whole[..whole.len() / 4]);
    project.write("assets/sound/breath.ogg", start);
    assert_says(project.check().warnings.report(), &["assets/sound/breath.ogg", "cut short"]);
    assert!(samples(start).len() > 44_100 && samples(&whole).starts_with(&samples(start)));
}

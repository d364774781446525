//! Pictures and sounds keep every pixel and sample on their way into the engine.

use std::collections::HashSet;

use bevy::audio::Decodable;
use bevy::prelude::*;
use second_wind::game::audio::LoopingSound;
use second_wind::media::{Drawing, MAX_SOUND_BYTES, Packed, PictureFiles, Raster, Sound};
use second_wind::source::DataSource;

use crate::harness::pictures::{patched_pixels, picture, pixel, svg};
use crate::harness::{Project, assert_says};

fn files(content: &str) -> PictureFiles {
    picture("test.svg", svg("width='200' height='200'", content)).unwrap()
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
    assert_eq!(pages.len(), 8);
}

#[test]
fn the_strips_of_a_layer_draw_each_of_its_pixels_once_as_if_it_were_whole() {
    const SCALE: f32 = 8.0;
    let ring = files(
        r#"<linearGradient id="paint"><stop stop-color="teal"/><stop offset="1" stop-color="gold"/></linearGradient>
        <path id="ring" d="M25 25H180V90H25Z" fill="none" stroke="url(#paint)" stroke-width="30.1"/>"#,
    );
    let whole = Drawing::new(&ring, &[]).unwrap().rasterise(SCALE).unwrap();
    let drawn = whole.pixels.as_chunks::<4>().0.iter().filter(|pixel| pixel[3] > 0).count();
    let backdrop = Vec::from_iter(Drawing::new(&ring, &[]).unwrap().backdrop_strips(SCALE));
    let part = Vec::from_iter(Drawing::new(&ring, &["ring".to_owned()]).unwrap().part_strips(0, SCALE).unwrap());
    assert!(part.iter().map(|strip| strip.pixels.len()).sum::<usize>() < whole.pixels.len());

    for strips in [backdrop, part] {
        let pixels = Vec::from_iter(patched_pixels(&strips));
        assert!(strips.len() > 4, "it is drawn on one canvas");
        assert_eq!(HashSet::<_>::from_iter(pixels.iter().map(|it| it.0)).len(), pixels.len(), "some are drawn twice");
        assert_eq!(pixels.iter().filter(|it| it.1[3] > 0).count(), drawn, "some are left out");
        assert!(pixels.len() < drawn * 3 / 2, "its clear stretches are drawn");
        assert!(pixels.iter().any(|it| it.2), "none of it is solid");
        for (at, own, is_solid) in pixels.into_iter().filter(|it| it.1[3] > 0 || it.2) {
            assert!(own.iter().zip(pixel(&whole, at.as_uvec2())).all(|(&a, b)| a.abs_diff(b) <= 1), "{at:?} differs");
            assert!(!is_solid || own[3] == 255, "{at:?} is not solid");
        }
    }
}

#[test]
fn neighbouring_strips_share_the_pixels_that_smooth_scaling_reaches() {
    let stripes = files(r#"<path d="M0 0H200V200H0Z" fill="teal"/><path d="M0 0L200 20V40Z" fill="gold"/>"#);
    let strips = Vec::from_iter(Drawing::new(&stripes, &[]).unwrap().backdrop_strips(4.0));
    assert_eq!(strips.len(), 3);
    for [left, right] in strips.array_windows() {
        for (x, y) in (0..2).flat_map(|x| (0..left.size.y).map(move |y| (x, y))) {
            assert_eq!(pixel(left, UVec2::new(left.size.x - 2 + x, y)), pixel(right, UVec2::new(x, y)));
        }
    }
}

#[test]
fn a_trimmed_strip_keeps_a_pixel_above_and_below_its_patches() {
    let wedge = files(r#"<path id="wedge" d="M5 50L195 10V90Z" fill="teal"/>"#);
    let drawing = Drawing::new(&wedge, &["wedge".to_owned()]).unwrap();
    let tip = drawing.part_strips(0, 6.0).unwrap().next().unwrap();
    let top = tip.patches.iter().map(|patch| patch.corner.y).min();
    let bottom = tip.patches.iter().map(|patch| patch.corner.y + patch.size.y).max();
    assert_eq!((top, bottom), (Some(1), Some(tip.size.y - 1)));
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

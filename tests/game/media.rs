//! Pictures and sounds keep every pixel and sample on their way into the engine.

use bevy::audio::Decodable;
use bevy::prelude::*;
use second_wind::game::audio::LoopingSound;
use second_wind::media::{Drawing, MAX_SOUND_BYTES, Packed, Patch, Raster};
use second_wind::source::{DataSource, SourceFile};

fn drawing(content: &str) -> Drawing {
    let svg = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200">{content}</svg>"#);
    Drawing::parse(&SourceFile::new("test.svg", svg)).unwrap()
}

fn pixel(raster: &Raster, at: UVec2) -> [u8; 4] {
    raster.pixels.as_chunks().0[(at.y * raster.size.x + at.x) as usize]
}

#[test]
fn a_cell_of_an_atlas_keeps_its_number_its_place_and_its_pixels() {
    let sheet = drawing(
        r##"<g id="a"><rect x="10" y="20" width="30" height="40" fill="#f00"/></g>
        <g id="b"><rect x="150" y="110" width="10" height="10" fill="#00f"/></g>"##,
    );
    let atlas = sheet.atlas(Vec2::splat(100.0), 2.0).unwrap();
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
fn each_drawn_pixel_lies_in_one_patch_and_a_solid_patch_holds_only_solid_pixels() {
    let backdrop = drawing(r#"<circle cx="150" cy="120" r="55"/>"#).slice(&[], 1.5).backdrop.unwrap();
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
fn unpacking_a_picture_gives_back_every_byte() {
    let pixels = (0..=u8::MAX).cycle().step_by(7).take(4 * 31 * 17).collect();
    let raster = Raster { pixels, size: UVec2::new(31, 17), origin: Vec2::ONE, scale: 1.5, patches: Vec::new() };
    assert_eq!(Packed::new(&raster).unwrap().unpack(), Some(raster));
}

#[test]
fn an_endless_sound_repeats_sample_for_sample() {
    let bytes = DataSource::BuiltIn.read_bytes("assets/sound/breath.ogg", MAX_SOUND_BYTES).unwrap();
    let sound = AudioSource { bytes: bytes.into() };
    let once: Vec<_> = sound.decoder().collect();
    assert!(!once.is_empty());
    assert!(LoopingSound::from(sound).decoder().take(3 * once.len()).eq(once.repeat(3)));
}

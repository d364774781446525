//! Lets a material turn filtering off, which changes nothing where each pixel lies on one of the window's, and saves much.

use bevy::asset::uuid_handle;
use bevy::image::ImageSampler;
use bevy::prelude::*;

/// A material binds this for its sampler alone, since that of a picture is fixed once it is uploaded.
pub const UNFILTERED: Handle<Image> = uuid_handle!("0b7e4c1d-5a38-4f92-b6d0-8c21e9a47f02");

pub fn plugin(app: &mut App) {
    let unfiltered = Image { sampler: ImageSampler::nearest(), ..default() };
    // Inserting fails only for a handle that has been dropped, which a constant never is.
    let _ = app.world_mut().resource_mut::<Assets<Image>>().insert(&UNFILTERED, unfiltered);
}

/// The image whose sampler `picture` is to be drawn with.
pub fn sampler_for(picture: &Handle<Image>, is_filtered: bool) -> Handle<Image> {
    if is_filtered { picture.clone() } else { UNFILTERED }
}

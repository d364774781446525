//! Asks the renderer for no more than a flat game needs.

use bevy::prelude::*;
use bevy::render::mesh::allocator::MeshAllocatorSettings;
use bevy::render::settings::WgpuSettings;
use bevy::render::{RenderApp, RenderPlugin};
use wgpu::{Features, InstanceFlags, MemoryHints, PowerPreference};

/// The smallest that wgpu allows. A large picture then has memory of its own, which goes when it does.
const MEMORY_BLOCK: u64 = 4 << 20;

pub fn render_plugin() -> RenderPlugin {
    let usual = WgpuSettings::default();
    let settings = WgpuSettings {
        memory_hints: MemoryHints::Manual { suballocated_device_memory_block_size: MEMORY_BLOCK..MEMORY_BLOCK },
        power_preference: PowerPreference::from_env().unwrap_or(PowerPreference::LowPower),
        // Only 3D draws indirectly, but the shaders for it would be compiled at each launch.
        disabled_features: Some(Features::INDIRECT_FIRST_INSTANCE),
        instance_flags: usual.instance_flags - InstanceFlags::VALIDATION_INDIRECT_CALL,
        ..usual
    };
    RenderPlugin { render_creation: settings.into(), ..default() }
}

/// Gives each mesh a buffer of its own. There are few, and a shared buffer costs 4 MB of bookkeeping for each kind of vertex.
pub fn plugin(app: &mut App) {
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app.world_mut().resource_mut::<MeshAllocatorSettings>().large_threshold = 0;
    }
}

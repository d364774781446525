//! The running trial is an entity, with a component for each kind of limit.

use bevy::prelude::*;

use crate::motion::Lapses;
use crate::story::TrialId;

#[derive(Component, Debug)]
pub struct Trial(pub TrialId);

/// A race against the clock.
#[derive(Component, Debug, Default)]
pub struct Countdown {
    pub elapsed_ticks: u32,
    pub allowed_ticks: u32,
}

/// A race against this actor.
#[derive(Component, Debug)]
pub struct Rival(pub Entity);

/// The hero must keep within a band of speed, or near a [`Companion`].
#[derive(Component, Debug, Default)]
pub struct Bounded {
    pub lapses: Lapses,
    pub allowed_ticks: u32,
}

#[derive(Component, Debug)]
pub struct Companion(pub Entity);

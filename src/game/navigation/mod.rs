//! Navmesh pathfinding: turns a `Destination` into a `Path`, and plans again when the room's `NavMesh` changes.

use crate::game::prelude::*;
use crate::motion::Route;
use crate::nav::{self, TOLERANCE};

/// Moves an actor to the nearest point of the part of the floor that a spot is on.
#[derive(EntityEvent)]
pub struct SnapToFloor {
    pub entity: Entity,
    pub beside: SpotId,
}

pub fn plugin(app: &mut App) {
    app.add_observer(plan_path)
        .add_observer(end_path)
        .add_observer(snap_to_floor)
        .add_systems(FixedUpdate, plan_again.in_set(SimulationSystems::Navigation));
}

fn plan_path(
    insert: On<Insert, Destination>,
    nav_mesh: Single<&NavMesh>,
    actors: Query<(&Position, &Destination, Has<Hero>)>,
    mut commands: Commands,
) -> Result {
    let (&Position(from), &Destination { point: to, pace, routing }, is_hero) = actors.get(insert.entity)?;
    let path = match routing {
        Routing::OpenFloor => nav_mesh.open.floor.path_towards(from, to),
        // Others may walk where the hero may not, such as behind a counter.
        Routing::Scripted => (is_hero.then(|| nav_mesh.open.floor.path(from, to)).flatten())
            .or_else(|| nav_mesh.widest.floor.path(from, to))
            .or_else(|| Some(nav::Path { points: vec![from, to] })),
    };
    match path.map(|path| Route::new(path, from, pace)).filter(|route| !route.is_finished()) {
        Some(route) => commands.entity(insert.entity).insert(Path(route)),
        None => commands.entity(insert.entity).remove::<Moving>(),
    };
    Ok(())
}

fn plan_again(
    _: Single<(), Changed<NavMesh>>,
    actors: Query<(Entity, &Destination), With<OnStage>>,
    mut commands: Commands,
) {
    for (actor, &destination) in actors.iter().filter(|(_, it)| it.routing == Routing::OpenFloor) {
        commands.entity(actor).insert(destination);
    }
}

fn end_path(arrived: On<Arrived>, mut commands: Commands) {
    commands.entity(arrived.0).remove::<Moving>();
}

fn snap_to_floor(
    snap: On<SnapToFloor>,
    nav_mesh: Single<&NavMesh>,
    mut actors: Query<(&mut Position, &mut PreviousPosition)>,
) -> Result {
    let (mut position, mut previous) = actors.get_mut(snap.entity)?;
    let nearest = nav_mesh.open.floor.nearest_point(position.0, nav_mesh.open.island(snap.beside));
    if let Some(nearest) = nearest.filter(|nearest| nearest.distance(position.0) > TOLERANCE) {
        (position.0, previous.0) = (nearest, nearest);
    }
    Ok(())
}

//! The mean time of a path query, beside polyanya on the same queries.

use std::fs;
use std::hint::black_box;
use std::path::Path;

use bevy::prelude::Result;
use glam::DVec2;
use polyanya::{Coords, Layer, Mesh, Polygon, Triangulation, Vertex};
use second_wind::nav::{Floor, read_floor};
use second_wind::source::{DataSource, SourceFile};
use second_wind::story::Story;

use crate::figures::{median, print_ratio, timed};

const ROUNDS: usize = 31;
const RANDOM_QUERIES: usize = 200;
/// In pixels. polyanya counts in 32 bits.
const SAME_LENGTH: f64 = 0.05;

/// A floor, and pairs of points to find the way between.
pub struct Course {
    floor: Floor,
    queries: Vec<[DVec2; 2]>,
}

pub struct Race {
    /// Microseconds a query: the game's, then polyanya's.
    pub times: [f64; 2],
    queries: usize,
    differing: usize,
}

impl Race {
    pub fn print(&self, name: &str) {
        print_ratio(name, self.times, "µs");
        if self.differing > 0 {
            println!("    {} of {} lengths differ", self.differing, self.queries);
        }
    }
}

impl Course {
    pub fn random(floor: Floor) -> Self {
        let corners = floor.polygons().iter().flat_map(|polygon| polygon.corners());
        let (low, high) = corners.fold((DVec2::MAX, DVec2::MIN), |(low, high), &at| (low.min(at), high.max(at)));
        let mut random = fastrand::Rng::with_seed(1);
        let anywhere = std::iter::repeat_with(|| low + (high - low) * DVec2::new(random.f64(), random.f64()));
        let points: Vec<_> = anywhere.filter(|&point| floor.contains(point)).take(2 * RANDOM_QUERIES).collect();
        Self { queries: points.as_chunks().0.to_vec(), floor }
    }

    /// A mesh, with the queries of the `.paths` file beside it.
    fn read(mesh: &Path) -> Result<Self> {
        let query = |line: &str| {
            let numbers: Vec<f64> = line.split(' ').take(4).map(str::parse).collect::<Result<_, _>>()?;
            let [x1, y1, x2, y2] = numbers[..] else { return Err("a query needs four numbers".into()) };
            Ok([DVec2::new(x1, y1), DVec2::new(x2, y2)])
        };
        let queries = fs::read_to_string(mesh.with_extension("paths"))?.lines().map(query).collect::<Result<_>>()?;
        Ok(Self { floor: read_floor(&SourceFile::open(mesh)?)?, queries })
    }

    pub fn race(&self) -> Result<Race> {
        let mesh = peer_mesh(&self.floor)?;
        let coords = |point: DVec2| Coords::on_mesh(point.as_vec2().to_array().into());
        let ours = |&[from, to]: &[DVec2; 2]| self.floor.path(from, to).map(|path| path.length());
        let theirs = |&[from, to]: &[DVec2; 2]| mesh.path(coords(from), coords(to)).map(|path| f64::from(path.length));
        let differs = |query: &&[DVec2; 2]| match (ours(query), theirs(query)) {
            (Some(ours), Some(theirs)) => (ours - theirs).abs() > SAME_LENGTH,
            (ours, theirs) => ours != theirs,
        };
        let lap = |side: &dyn Fn(&[DVec2; 2]) -> Option<f64>| {
            timed(|| self.queries.iter().for_each(|query| _ = black_box(side(query)))).1 * 1e3
        };
        let laps: Vec<_> = (0..ROUNDS).map(|_| [lap(&ours), lap(&theirs)]).collect();
        let queries = self.queries.len();
        let times = [0, 1].map(|side| median(laps.iter().map(|lap| lap[side])) / queries as f64);
        Ok(Race { times, queries, differing: self.queries.iter().filter(differs).count() })
    }
}

/// polyanya takes no overlaps or T-junctions, so it triangulates the floor itself. Merging and baking make it fastest.
fn peer_mesh(floor: &Floor) -> Result<Mesh> {
    let (mut vertices, mut polygons) = (Vec::new(), Vec::new());
    for (number, polygon) in (0..).zip(floor.polygons()) {
        let first = vertices.len() as u32;
        let vertex = |corner: &DVec2| Vertex::new(corner.as_vec2().to_array().into(), vec![number, u32::MAX]);
        vertices.extend(polygon.corners().iter().map(vertex));
        polygons.push(Polygon::new((first..vertices.len() as u32).collect(), false));
    }
    let mut mesh = Triangulation::from_mesh_layer(Layer::new(vertices, polygons)?).as_navmesh();
    while mesh.merge_polygons() {}
    mesh.bake();
    Ok(mesh)
}

fn race_all(title: &str, courses: Vec<(String, Course)>) -> Result {
    let mut total = Race { times: [0.0; 2], queries: 0, differing: 0 };
    for (name, course) in &courses {
        let race = course.race()?;
        race.print(&format!("  {name}"));
        total.times = [0, 1].map(|side| total.times[side] + race.times[side] / courses.len() as f64);
        (total.queries, total.differing) = (total.queries + race.queries, total.differing + race.differing);
    }
    total.print(&format!("{title}, {} queries", total.queries));
    Ok(())
}

pub fn run() -> Result {
    let story = Story::load(&DataSource::BuiltIn)?;
    let of_room =
        |id| (story.rooms.name(id).to_owned(), Course::random(story.rooms[id].widest_walkable_area().floor.clone()));
    race_all("a path in the game's rooms", story.rooms.ids().map(of_room).collect())?;

    let folder = std::env::var("NAV_MESHES").unwrap_or_else(|_| "../shared/nav".to_owned());
    let Ok(entries) = fs::read_dir(&folder) else {
        println!("skipped: there is no {folder}. Other games' meshes are not part of this project; set NAV_MESHES");
        return Ok(());
    };
    let mut meshes: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    meshes.retain(|path| path.extension().is_some_and(|extension| extension == "ron"));
    meshes.sort();
    let name = |path: &Path| path.file_stem().unwrap_or_default().display().to_string();
    let courses = meshes.iter().map(|path| Ok((name(path), Course::read(path)?))).collect::<Result<_>>()?;
    race_all(&format!("a path on the meshes of {folder}"), courses)
}

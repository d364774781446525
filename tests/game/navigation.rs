//! Shortest paths over floors.

use std::fs;
use std::path::Path;

use glam::DVec2;
use pathfinding::prelude::dijkstra;
use second_wind::nav::{ConvexPolygon, Floor, read_floor};
use second_wind::source::{Problems, SourceFile};

use crate::harness::{Run, assert_near, assert_says, binary, repository};

fn floor(walk: &str) -> Result<Floor, Problems> {
    read_floor(&SourceFile::new("floor.ron", format!("(walk: [\n{walk}\n])")))
}

fn length(floor: &Floor, from: (f64, f64), to: (f64, f64)) -> Option<f64> {
    floor.path(from.into(), to.into()).map(|path| path.length())
}

/// Runs `path` on every mesh of a folder, and returns how many there were.
fn match_known_lengths(folder: &Path) -> usize {
    let meshes: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|it| it.extension().is_some_and(|it| it == "ron"))
        .collect();
    for mesh in &meshes {
        let floor = read_floor(&SourceFile::open(mesh).unwrap()).unwrap();
        let known = fs::read_to_string(mesh.with_extension("paths")).unwrap();
        let (queries, lengths): (Vec<_>, Vec<_>) = known.lines().filter_map(|line| line.rsplit_once(' ')).unzip();
        let answers = Run::of(&mut binary(&["path", mesh.to_str().unwrap()]), &queries.join("\n")).succeeds();
        assert_eq!(answers.lines().count(), lengths.len());
        for (answer, length) in answers.lines().zip(lengths) {
            let Ok(length) = length.parse::<f64>() else {
                assert_eq!(answer, "none", "{}", mesh.display());
                continue;
            };
            let numbers: Vec<f64> = answer.split(' ').map(|word| word.parse().unwrap()).collect();
            assert_near(numbers[0], length, 0.01_f64.max(length * 1e-4));
            let points: Vec<DVec2> = numbers[1..].chunks(2).map(DVec2::from_slice).collect();
            assert_near(points.windows(2).map(|leg| leg[0].distance(leg[1])).sum(), numbers[0], 1e-3);
            let mut samples =
                points.windows(2).flat_map(|leg| (0..=100).map(|step| leg[0].lerp(leg[1], f64::from(step) / 100.0)));
            assert!(samples.all(|point| floor.contains(point)), "{answer} leaves {}", mesh.display());
        }
    }
    meshes.len()
}

#[test]
fn our_hard_meshes_give_their_true_lengths() {
    assert_eq!(match_known_lengths(&repository().join("tests/fixtures/nav")), 9);
}

/// Uses outside test data: rooms that other people drew for their own games.
#[test]
#[cfg_attr(not(outside_meshes), ignore = "there is no ../shared/nav")]
fn the_rooms_of_other_games_give_their_true_lengths() {
    assert!(match_known_lengths(&repository().join("../shared/nav")) >= 21);
}

#[test]
fn a_gap_under_the_tolerance_is_no_gap_but_a_shared_corner_is_no_door() {
    let apart = |gap: f64| {
        floor(&format!("[(0,0),(10,0),(10,10),(0,10)], [({0},0),(20,0),(20,10),({0},10)]", 10.0 + gap)).unwrap()
    };
    assert_eq!(length(&apart(0.009), (5.0, 5.0), (15.0, 5.0)), Some(10.0));
    assert_eq!(length(&apart(0.02), (5.0, 5.0), (15.0, 5.0)), None);
    assert_eq!(length(&apart(0.0), (5.0, 5.0), (25.0, 5.0)), None);
    let chequered = floor("[(0,0),(10,0),(10,10),(0,10)], [(10,10),(20,10),(20,20),(10,20)]").unwrap();
    assert_eq!(length(&chequered, (5.0, 5.0), (15.0, 15.0)), None);
}

#[test]
fn a_bad_polygon_is_refused_with_its_line_number_and_corner() {
    let after_a_square = |polygon: &str| floor(&format!("[(0,0),(9,0),(9,9),(0,9)], // [not this]\n{polygon}"));
    assert_says(
        after_a_square("[(0,0),(10,0),(5,2),(10,10),(0,10)]").unwrap_err(),
        &["floor.ron:3: polygon 2 is concave at corner 3 (5, 2)"],
    );
    assert_says(
        after_a_square("[(0,0),(10,10),(10,0),(0,10)]").unwrap_err(),
        &["polygon 2 crosses itself", "corner 1"],
    );
    assert_says(after_a_square("[(0,10),(6,-8),(-9,3),(9,3),(-6,-8)]").unwrap_err(), &["crosses itself"]);
    assert_says(after_a_square("[(0,0),(5,5),(9,9)]").unwrap_err(), &["polygon 2 has no area"]);
    assert_says(after_a_square("[(0,0),(NaN,5),(9,9)]").unwrap_err(), &["floor.ron:3: NaN is not a number"]);
    after_a_square("[(0,0),(5,0.009),(10,0),(10,10),(10,10),(0,10),(0,0)]").unwrap();
}

#[test]
fn any_struct_with_a_walk_field_is_a_floor() {
    let text = "// (a room)\r\nRoom(name: \"x\", kind: Big(3), walk: [[(0, 0), (9.0, 0), (0, 9)]], more: {\"a\": [1]})";
    assert_eq!(length(&read_floor(&SourceFile::new("room.ron", text)).unwrap(), (0.0, 0.0), (3.0, 4.0)), Some(5.0));
}

/// On a turned grid of cells, beside a search over every grid point that knows nothing of reflex corners or links.
#[test]
fn random_floors_agree_with_a_plain_visibility_search() {
    const SIDE: i32 = 6;
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..40 {
        let grid = || (0..SIDE).flat_map(|x| (0..SIDE).map(move |y| (x, y)));
        let mut cells: Vec<_> = grid().filter(|_| random.u8(..10) < 7).collect();
        // Cells that touch only at a corner would be a way through for the plain search.
        let pinch = |cells: &[(i32, i32)]| {
            grid().find_map(|(x, y)| {
                let [a, b, c, d] = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)].map(|cell| cells.contains(&cell));
                (a == c && b == d && a != b).then_some(if a { (x + 1, y) } else { (x, y) })
            })
        };
        while let Some(cell) = pinch(&cells) {
            cells.push(cell);
        }
        let turn = DVec2::from_angle(random.f64() * 6.0);
        let place = |x: f64, y: f64| (turn.rotate(DVec2::new(x, y) * 50.0) * 1000.0).round() / 1000.0;
        let square = |&(x, y): &(i32, i32)| {
            [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)].map(|(x, y)| place(x.into(), y.into()))
        };
        let floor = Floor::new(cells.iter().map(|cell| ConvexPolygon::new(&square(cell)).unwrap()).collect());

        // Points in half cells, so that the middles are among them.
        let point = |(x, y): (i32, i32)| DVec2::new(x.into(), y.into()) / 2.0;
        let is_inside = |at: DVec2| {
            cells.iter().any(|&(x, y)| (at - DVec2::new(x.into(), y.into()) - 0.5).abs().max_element() <= 0.5 + 1e-9)
        };
        let sees = |a, b| (0..=397).all(|step| is_inside(point(a).lerp(point(b), f64::from(step) / 397.0)));
        for _ in 0..3 {
            let [from, to] = [(); 2].map(|()| random.choice(&cells).map(|&(x, y)| (2 * x + 1, 2 * y + 1)).unwrap());
            let onward = |&at: &(i32, i32)| {
                let stops = (0..=SIDE).flat_map(|x| (0..=SIDE).map(move |y| (2 * x, 2 * y))).chain([to]);
                stops
                    .filter(move |&next| sees(at, next))
                    .map(move |next| (next, (point(at).distance(point(next)) * 50e6) as i64))
            };
            let plain = dijkstra(&from, onward, |&at| at == to).map(|(_, cost)| cost as f64 / 1e6);
            let ours = floor
                .path(place(point(from).x, point(from).y), place(point(to).x, point(to).y))
                .map(|path| path.length());
            assert_near(ours.unwrap_or(-1.0), plain.unwrap_or(-1.0), 0.02);
        }
    }
}

//! Splitting outlines, and editing a geometry file's text.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};
use second_wind::motion::Direction;
use second_wind::nav::{ConvexPolygon, Floor, PolygonError, convex_pieces, cut_in_two, outline_contains, signed_area};
use second_wind::source::{DataSource, SourceFile, TextFiles};
use second_wind::story::geometry_edit::{Geometry, GeometryEdit, Shape};

use crate::harness::{assert_near, assert_says};

fn outline(corners: &[(i32, i32)]) -> Vec<DVec2> {
    corners.iter().map(|&(x, y)| dvec2(x.into(), y.into())).collect()
}

fn walk(index: usize) -> Shape {
    Shape::Floor { area: None, index }
}

fn assert_tiles(pieces: &[Vec<DVec2>], whole: &[DVec2], random: &mut fastrand::Rng) {
    assert_near(pieces.iter().map(|piece| signed_area(piece).abs()).sum(), signed_area(whole).abs(), 0.5);
    let floor = Floor::new(pieces.iter().map(|piece| ConvexPolygon::new(piece).unwrap()).collect());
    let islands: Vec<_> =
        pieces.iter().map(|piece| floor.island_at(piece.iter().sum::<DVec2>() / piece.len() as f64)).collect();
    assert!(islands.iter().all(|island| island.is_some() && *island == islands[0]), "{whole:?} fell apart");
    for point in (0..40).map(|_| dvec2(random.f64(), random.f64()) * 400.0) {
        let covers = pieces.iter().filter(|piece| outline_contains(piece, point)).count();
        assert_eq!(covers, usize::from(outline_contains(whole, point)), "{point} in {whole:?}");
    }
}

#[test]
fn any_simple_outline_splits_into_linked_convex_pieces_that_cover_just_it() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut splits = 0;
    for round in 0..3000 {
        // Stars are always simple. Corners thrown on a coarse grid seldom are, but they line up and touch.
        let is_star = round % 10 == 0;
        let count = if is_star { random.u32(4..30) } else { random.u32(4..8) };
        let corner = |at: u32| match is_star {
            true => (DVec2::from_angle(TAU * f64::from(at) / f64::from(count)) * (30.0 + 170.0 * random.f64()) + 200.0)
                .round(),
            false => dvec2(random.u8(..5).into(), random.u8(..5).into()) * 100.0,
        };
        let whole: Vec<_> = (0..count).map(corner).collect();
        match convex_pieces(&whole) {
            Ok(pieces) => {
                splits += usize::from(pieces.len() > 1);
                assert_tiles(&pieces, &whole, &mut random);
            }
            Err(error) => assert!(!is_star && !matches!(error, PolygonError::Concave { .. }), "{whole:?} {error}"),
        }
    }
    assert!(splits > 400, "only {splits} outlines were concave");
}

#[test]
fn an_l_takes_two_pieces_and_a_bow_tie_is_refused() {
    assert_eq!(convex_pieces(&outline(&[(0, 0), (50, 0), (50, 50), (200, 50), (200, 90), (0, 90)])).unwrap().len(), 2);
    let crossing = convex_pieces(&outline(&[(0, 0), (90, 90), (90, 0), (0, 90)]));
    assert!(matches!(crossing, Err(PolygonError::SelfCrossing { .. })));
}

#[test]
fn any_cut_through_a_polygon_leaves_two_linked_halves() {
    let mut random = fastrand::Rng::with_seed(8);
    let whole = outline(&[(10, 30), (370, 11), (391, 333), (47, 389)]);
    for _ in 0..200 {
        let [a, b] = [(); 2].map(|()| dvec2(random.f64(), random.f64()) * 200.0 + 100.0);
        assert_tiles(&cut_in_two(&whole, a, b).unwrap(), &whole, &mut random);
    }
    assert_eq!(cut_in_two(&whole, dvec2(0.0, 0.0), dvec2(0.0, 9.0)), None);
}

#[test]
fn a_change_keeps_comments_line_ends_and_every_other_line() {
    let text = "#![enable(implicit_some)]\n( // walk: [\n  width: 1280.0, scale: [(1, 1)], /* a /* ] */ b */\n  walk: [\n    \
                [(0,0), (9,0), (0,9)], // first\n    [(0,0), (8,0), (0,8)],\n  ],\n  areas: {\"a\": []},\n  \
                hotspots: {\"h\": (shape: [(0,0), (7,0), (0,7)], stand: Some((1, 2)))},\n)\n";
    let triangle = outline(&[(0, 0), (5, 0), (0, 5)]);
    let cases = [
        (GeometryEdit::Reshape(walk(0), triangle.clone()), "[(0,0), (9,0), (0,9)]", "[(0, 0), (5, 0), (0, 5)]"),
        (GeometryEdit::Remove(walk(1)), "    [(0,0), (8,0), (0,8)],\n", ""),
        (GeometryEdit::Remove(walk(0)), "[(0,0), (9,0), (0,9)],", ""),
        (
            GeometryEdit::Add { area: None, outline: triangle.clone() },
            "  ],\n",
            "    [(0, 0), (5, 0), (0, 5)],\n  ],\n",
        ),
        (GeometryEdit::Add { area: Some("a".into()), outline: triangle }, "[]", "[[(0, 0), (5, 0), (0, 5)]]"),
        (GeometryEdit::Move { id: "h".into(), to: dvec2(3.0, 4.5) }, "Some((1, 2))", "(3, 4.5)"),
        (GeometryEdit::Turn { id: "h".into(), to: Direction::Left }, "(1, 2))", "(1, 2)), face: Left"),
    ];
    for line_end in ["\n", "\r\n"] {
        let geometry = Geometry::parse(SourceFile::new("g.ron", text.replace('\n', line_end))).unwrap();
        for (change, from, to) in &cases {
            let edited = geometry.edited(std::slice::from_ref(change)).unwrap();
            assert_eq!(edited.source.text(), text.replacen(from, to, 1).replace('\n', line_end));
        }
        assert_says(geometry.edited(&[0, 1].map(|at| GeometryEdit::Remove(walk(at)))).unwrap_err(), &["at least one"]);
    }
}

#[test]
fn moving_any_shape_of_the_real_rooms_changes_one_line() {
    let (data, mut random, mut rooms) = (DataSource::BuiltIn, fastrand::Rng::with_seed(9), 0);
    for source in
        data.list("levels").iter().filter_map(|room| data.read_text(&format!("levels/{room}/geometry.ron")).ok())
    {
        let geometry = Geometry::parse(source).unwrap();
        for _ in 0..5 {
            let mut shapes = geometry.shapes();
            let index = random.usize(..shapes.len());
            shapes[index].1.iter_mut().for_each(|corner| *corner = corner.round() + 3.0);
            let edited =
                geometry.edited(&[GeometryEdit::Reshape(shapes[index].0.clone(), shapes[index].1.clone())]).unwrap();
            assert_eq!(edited.shapes(), shapes);
            assert_eq!(geometry.source.lines().zip(edited.source.lines()).filter(|(old, new)| old != new).count(), 1);
        }
        rooms += 1;
    }
    assert!(rooms > 10);
}

//! A game and a floor of any size.

use std::fs;
use std::path::Path;

use bevy::prelude::Result;
use glam::DVec2;
use second_wind::nav::ConvexPolygon;
use tempfile::TempDir;

use crate::reload::unpacked;

const THINGS_PER_ROOM: usize = 16;
const ROOM_SVG: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="1280" height="540"/>"#;

/// A row of rooms. In each, a key is taken and used on the next door, and the hero may always walk back.
pub fn game(rooms: usize) -> Result<TempDir> {
    let folder = unpacked()?;
    let (levels, art) = (folder.path().join("levels"), folder.path().join("assets/art"));
    fs::remove_dir_all(&levels)?;
    for room in 0..rooms {
        write_room(&levels.join(format!("room-{room}")), room, rooms)?;
        fs::write(art.join(format!("rooms/room-{room}.svg")), ROOM_SVG)?;
        fs::copy(art.join("items/hill-key.svg"), art.join(format!("items/key-{room}.svg")))?;
    }
    let items = each(rooms, |n| format!(r#""key-{n}": (name: "key {n}", look: "It is key {n}.")"#));
    let puzzles =
        each(rooms, |n| format!(r#""door-{n}": (name: "Door {n}", done: "open-{n}", hints: ["A.", "B.", "C."])"#));
    let verbs = ["Give", "PickUp", "Use", "Open", "LookAt", "Push", "Close", "TalkTo", "Pull"];
    let stock = each(verbs.len(), |n| format!(r#"{}: ["No.", "Still no."]"#, verbs[n]));
    let game = format!(
        r##"(title: "Corridor", hero: "pepe", start: (room: "room-0", at: "back", items: []), opening: [],
        characters: {{"pepe": (name: "Pepe", colour: "#ffffff")}}, stock: {{{stock}}},
        stock_pair: ["No.", "Never."], out_of_reach: ["Too far."], explore: "Go on.", credits: ["The end"])"##
    );
    fs::write(levels.join("game.ron"), game)?;
    fs::write(levels.join("items.ron"), format!("(items: {{{items}}}, rules: [])"))?;
    fs::write(levels.join("puzzles.ron"), format!("(puzzles: {{{puzzles}}}, trials: {{}}, todo: [])"))?;
    Ok(folder)
}

fn each(count: usize, entry: impl Fn(usize) -> String) -> String {
    (0..count).map(|n| entry(n) + ",\n").collect()
}

fn write_room(folder: &Path, room: usize, rooms: usize) -> Result {
    let hotspot = |id: &str, x: usize| {
        format!(r#""{id}": (shape: [({x}, 300), ({0}, 300), ({0}, 400)], stand: ({x}, 450), face: Up)"#, x + 40)
    };
    let hotspots = each(THINGS_PER_ROOM, |n| hotspot(&format!("thing-{n}"), 200 + 50 * n));
    let geometry = format!(
        "(width: 1280, scale: [(400, 1.0)], walk: [[(0, 400), (1280, 400), (1280, 540), (0, 540)]],
        hotspots: {{{hotspots} {}, {}}}, spots: {{}})",
        hotspot("back", 50),
        hotspot("door", 1200),
    );
    let things =
        each(THINGS_PER_ROOM, |n| format!(r#""thing-{n}": (name: "thing {n} of {room}", look: "Number {n}.")"#));
    let jokes = each(THINGS_PER_ROOM, |n| {
        let lines = each(5, |line| {
            format!(r#"Say("pepe", "Remark {line} on thing {n} of {room}, at about the usual length.")"#)
        });
        format!(r#"(on: "push thing-{n} | pull thing-{n}", then: [{lines}])"#)
    });
    let (earlier, later) = (room.saturating_sub(1), (room + 1) % rooms);
    let ending = if later == 0 { "End" } else { "" };
    let rules = format!(
        r#"(name: "Room {room}", things: {{{things}
            "back": (name: "way back", look: "Back.", exit: (to: "room-{earlier}", at: "door")),
            "door": (name: "door", look: "Onward.", exit: (to: "room-{later}", at: "back"))}},
        rules: [{jokes}
            (on: "open thing-0", when: "not taken-{room}", then: [Set("taken-{room}"), Get("key-{room}"), Say("pepe", "A key.")]),
            (on: "use key-{room} with door", then: [Lose("key-{room}"), Set("open-{room}"), Say("pepe", "Open."), {ending}]),
            (on: "go door", when: "not open-{room}", then: [Say("pepe", "Locked.")]),
        ])"#
    );
    fs::create_dir_all(folder)?;
    fs::write(folder.join("geometry.ron"), geometry)?;
    Ok(fs::write(folder.join("room.ron"), rules)?)
}

/// A hall with rows of pillars of uneven widths: an aisle above and below each row, and a gap between each two pillars.
pub fn hall(rows: usize, columns: usize) -> Result<Vec<ConvexPolygon>> {
    const PITCH: f64 = 100.0;
    let mut random = fastrand::Rng::with_seed(1);
    let rectangle = |x: f64, y: f64, width: f64, height: f64| {
        ConvexPolygon::new(&[(x, y), (x + width, y), (x + width, y + height), (x, y + height)].map(DVec2::from))
    };
    let mut polygons = Vec::new();
    for row in 0..=rows {
        let y = row as f64 * PITCH;
        polygons.push(rectangle(0.0, y, (columns + 1) as f64 * PITCH, PITCH / 2.0)?);
        for column in (0..=columns).filter(|_| row < rows) {
            let x = column as f64 * PITCH + f64::from(random.u8(..30));
            polygons.push(rectangle(x, y + PITCH / 2.0, f64::from(random.u8(30..60)), PITCH / 2.0)?);
        }
    }
    Ok(polygons)
}

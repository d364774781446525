//! Adds independent things to a copy of the game's own data. The benchmarks use it too.

use std::fs;
use std::path::Path;

const ROOMS: [&str; 5] = ["post-office", "plaza", "cafe", "quay", "clinic"];

pub struct Grower<'a> {
    root: &'a Path,
    things: usize,
}

impl<'a> Grower<'a> {
    pub fn new(root: &'a Path) -> Self {
        Self { root, things: 0 }
    }

    pub fn pick_ups(&mut self, count: usize) -> &mut Self {
        (0..count).for_each(|n| self.takeable(ROOMS[n % 5], &format!("whelk-{n}")));
        self
    }

    /// In each, a tool is taken in one room and used in another.
    pub fn side_puzzles(&mut self, count: usize) -> &mut Self {
        for n in 0..count {
            self.takeable(ROOMS[n % 5], &format!("tool-{n}"));
            self.lock(ROOMS[(3 * n + 1) % 5], &format!("tool-{n}"), &format!("Set(\"side-{n}\")"));
            self.puzzle(&format!("side-{n}"));
        }
        self
    }

    /// Each has three steps in three rooms, and the last act cannot begin until all are done.
    pub fn required_chains(&mut self, count: usize) -> &mut Self {
        for n in 0..count {
            self.takeable(ROOMS[n % 5], &format!("ore-{n}"));
            self.item(&format!("bar-{n}"));
            self.lock(ROOMS[(n + 2) % 5], &format!("ore-{n}"), &format!("Get(\"bar-{n}\")"));
            self.lock(ROOMS[(n + 4) % 5], &format!("bar-{n}"), &format!("Set(\"chain-{n}\")"));
            self.puzzle(&format!("chain-{n}"));
        }
        let undone = Vec::from_iter((0..count).map(|n| format!("not chain-{n}"))).join(" or ");
        self.rule("dungeon", &format!(r#"(on: "go tunnel | use tunnel | open tunnel", when: "{undone}", then: [])"#))
    }

    pub fn rule(&mut self, room: &str, rule: &str) -> &mut Self {
        self.insert(&format!("{room}/room.ron"), "rules: [", rule);
        self
    }

    fn takeable(&mut self, room: &str, item: &str) {
        self.item(item);
        self.thing(room, &format!("{item}-peg"), &format!(r#"when: "not {item}-taken""#));
        self.rule(room, &format!(r#"(on: "pick up {item}-peg", then: [Get("{item}"), Set("{item}-taken")])"#));
    }

    fn lock(&mut self, room: &str, key: &str, effect: &str) {
        self.thing(room, &format!("{key}-box"), "");
        self.rule(room, &format!(r#"(on: "use {key} with {key}-box", then: [Lose("{key}"), {effect}])"#));
    }

    fn thing(&mut self, room: &str, id: &str, when: &str) {
        let (x, end) = (10 * self.things, 10 * self.things + 8);
        self.things += 1;
        let hotspot = format!(r#""{id}": (shape: [({x}, 1), ({end}, 1), ({end}, 9), ({x}, 9)])"#);
        self.insert(&format!("{room}/geometry.ron"), "hotspots: {", &hotspot);
        self.insert(
            &format!("{room}/room.ron"),
            "things: {",
            &format!(r#""{id}": (name: "whelk", look: "So.", {when})"#),
        );
    }

    fn item(&self, id: &str) {
        self.insert("items.ron", "items: {", &format!(r#""{id}": (name: "whelk", look: "So.")"#));
        let icons = self.root.join("assets/art/items");
        fs::copy(icons.join("coin.svg"), icons.join(format!("{id}.svg"))).unwrap();
    }

    fn puzzle(&self, flag: &str) {
        let puzzle = format!(r#""{flag}": (name: "Job {flag}", done: "{flag}", hints: ["A.", "B.", "C."])"#);
        self.insert("puzzles.ron", "puzzles: {", &puzzle);
    }

    fn insert(&self, file: &str, after: &str, entry: &str) {
        let path = self.root.join("levels").join(file);
        let text = fs::read_to_string(&path).unwrap();
        assert!(text.contains(after), "{file} has no {after}");
        fs::write(path, text.replacen(after, &format!("{after}\n{entry},"), 1)).unwrap();
    }
}

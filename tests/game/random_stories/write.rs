//! Writes a small story at random, with everything that the format allows.

use fastrand::Rng;

use crate::harness::Project;

const FLAGS: [&str; 3] = ["f", "g", "h"];
const ITEMS: [&str; 2] = ["apple", "cup"];
const ROOMS: [&str; 2] = ["yard", "shed"];
const TOPICS: [&str; 2] = ["yard-chat", "shed-chat"];
/// On the first bank, but for `far` on the second and `plank` on the bridge between. `sky` is used from afar.
const THINGS: [&str; 7] = ["door", "near", "post", "plank", "far", "sky", "gardener"];
const SPOTS: [&str; 5] = ["door", "near", "post", "plank", "far"];
const TRIALS: [&str; 6] = ["fast", "paced", "steady", "escort", "slow", "spent"];
const SLOW: usize = 4;
const SPENT: usize = 5;
/// Three banks, the last with no spot on it.
const GEOMETRY: &str = r#"(width: 1280, scale: [(400, 0.8), (500, 1)],
    walk: [[(0,400),(500,400),(500,500),(0,500)], [(700,400),(900,400),(900,500),(700,500)], [(1100,400),(1200,400),(1200,500),(1100,500)]],
    slopes: {"hill": (shape: [(200,0),(750,0),(750,540),(200,540)], uphill: Right, rise: 0.4)},
    areas: {"a": [[(500,430),(700,430),(700,470),(500,470)]], "b": [[(900,430),(1100,430),(1100,470),(900,470)]]},
    hotspots: {
        "door": (shape: [(0,0),(50,0),(0,50)], stand: (50, 450)), "near": (shape: [(100,0),(150,0),(100,50)], stand: (300, 450)),
        "post": (shape: [(200,0),(250,0),(200,50)], stand: (480, 410)), "plank": (shape: [(300,0),(350,0),(300,50)], stand: (620, 450)),
        "far": (shape: [(400,0),(450,0),(400,50)], stand: (800, 450)), "sky": (shape: [(500,0),(550,0),(500,50)]),
        "gardener": (shape: [(280,350),(320,350),(320,450),(280,450)], stand: (250, 450)),
    })"#;

#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Rule,
    Reply,
    Entrance,
    Pass(usize),
    Outcome,
}

struct Writer {
    random: Rng,
    /// The room of each trial.
    venues: [&'static str; 6],
    has_timed_gait: bool,
    lines: usize,
}

impl Writer {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    fn condition(&mut self) -> String {
        let fact = match self.random.u8(..12) {
            0..=5 => self.pick(&FLAGS).to_owned(),
            6..=9 => format!("has {}", self.pick(&ITEMS)),
            10 => format!("in {}", self.pick(&ROOMS)),
            _ => format!("trying {}", self.pick(&TRIALS)),
        };
        let test = format!("{}{fact}", self.pick(&["", "not "]));
        if self.random.u8(..4) == 0 {
            format!("{test} {} {}", self.pick(&["and", "or"]), self.condition())
        } else {
            test
        }
    }

    /// For a rule, a reply or an `If`.
    fn passing_condition(&mut self) -> String {
        if self.random.u8(..6) == 0 {
            self.pick(&["stamina < 0.3", "stamina > 0.9", "stamina < 0.6 and f"]).to_owned()
        } else {
            self.condition()
        }
    }

    /// No two are alike, so that each can be told to be reached or not.
    fn line(&mut self) -> String {
        self.lines += 1;
        format!(r#"Say("{}", "Line {}.")"#, self.pick(&["pepe", "gardener"]), self.lines)
    }

    /// `room` is the one on show, where that is certain.
    fn effects(&mut self, owner: Owner, room: &mut Option<&'static str>) -> String {
        let effects = Vec::from_iter((0..self.random.u8(1..4)).map(|_| self.effect(owner, room)));
        format!("[{}]", effects.join(", "))
    }

    fn effect(&mut self, owner: Owner, room: &mut Option<&'static str>) -> String {
        let (trial, spot) = (self.random.usize(..SPENT), self.pick(&SPOTS));
        let may_begin = matches!(owner, Owner::Rule | Owner::Reply) || matches!(owner, Owner::Pass(own) if own < trial);
        match self.random.u8(..33) {
            0..=4 => format!(r#"Set("{}")"#, self.pick(&FLAGS)),
            5 | 6 => format!(r#"Clear("{}")"#, self.pick(&FLAGS)),
            7..=9 => format!(r#"Get("{}")"#, self.pick(&ITEMS)),
            10 => format!(r#"Lose("{}")"#, self.pick(&ITEMS)),
            11 | 12 => {
                let (when, mut rooms) = (self.passing_condition(), [*room; 2]);
                let [then, otherwise] = rooms.each_mut().map(|room| self.effects(owner, room));
                *room = rooms[0].filter(|_| rooms[0] == rooms[1]);
                format!(r#"If("{when}", {then}, {otherwise})"#)
            }
            13 => r#"If("noted n", [Forget("n")], [Note("n")])"#.to_owned(),
            14 => format!(r#"If("{} and f and g", [End], [])"#, self.condition()),
            15 if owner == Owner::Reply => "Leave".to_owned(),
            15 | 16 => format!(r#"Talk("{}")"#, self.pick(&TOPICS)),
            17 if owner != Owner::Entrance => format!(r#"Go("{}", "{spot}")"#, room.insert(self.pick(&ROOMS))),
            18 if room.is_some() => {
                format!(r#"{}("{}", "{spot}")"#, self.pick(&["Walk", "Put"]), self.pick(&["pepe", "gardener"]))
            }
            19 => format!(r#"Remove("{}")"#, self.pick(&["pepe", "gardener"])),
            20 => format!(
                r#"Cutaway("{}", "{spot}", [Walk("gardener", "far"), Set("{}")])"#,
                self.pick(&ROOMS),
                self.pick(&FLAGS)
            ),
            21..=24 | 30 | 31 if may_begin && *room == Some(self.venues[trial]) => {
                format!(r#"Begin("{}")"#, TRIALS[trial])
            }
            25 => format!(r#"If("{}", [{}], [Wait(0.1)])"#, self.condition(), self.line()),
            26 => r#"Stamina("Sip")"#.to_owned(),
            27 => r#"StaminaOf("gardener", "Sip")"#.to_owned(),
            28 | 29 if self.has_timed_gait => r#"Gait("Coffee", "Buzz")"#.to_owned(),
            _ => self.line(),
        }
    }

    fn sentence(&mut self, targets: &[&str], items: &[&str]) -> String {
        let (item, target) = (self.pick(items), self.pick(targets));
        match self.random.u8(..6) {
            0 => format!("use {item} with {target}"),
            1 => format!("give {item} to {target}"),
            _ => format!("{} {target}", self.pick(&["look at", "open", "use", "go", "push", "pull"])),
        }
    }

    fn rules(&mut self, room: Option<&'static str>, count: usize) -> String {
        let things: &[&str] = if room.is_some() { &THINGS } else { &[] };
        let rule = |_| {
            let on = self.sentence(&[things, things, &ITEMS, &["anything"]].concat(), &["apple", "cup", "anything"]);
            let when =
                if self.random.bool() { format!(r#"when: "{}","#, self.passing_condition()) } else { String::new() };
            format!("(on: \"{on}\", {when} then: {}),\n", self.effects(Owner::Rule, &mut room.clone()))
        };
        (0..count).map(rule).collect()
    }

    fn room(&mut self, project: &Project, index: usize) {
        let (room, other) = (ROOMS[index], ROOMS[1 - index]);
        let door =
            format!(r#""door": (name: "a", exit: (to: "{other}", at: "{}"))"#, self.pick(&["door", "door", "far"]));
        let things = format!(
            r#"{door}, "near": (name: "a", when: "{}"), "post": (name: "a"), "plank": (name: "a"), "far": (name: "a"), "sky": (name: "a"), "gardener": (name: "a")"#,
            self.condition()
        );
        let areas = format!(r#""a": "{}", "b": "{}""#, self.condition(), self.condition());
        let enter = if self.random.u8(..4) == 0 { self.effects(Owner::Entrance, &mut Some(room)) } else { "[]".into() };
        let spent = if self.venues[SPENT] == room {
            format!(r#"(on: "close post", then: [{}("f"), Begin("spent")]),"#, self.pick(&["Set", "Clear"]))
        } else {
            String::new()
        };
        let errand = self.pick(&["", r#"stroll: ["door", "far"]"#, r#"makes_for: "far", pace: Run"#, "follows: true"]);
        let rules = spent + &self.rules(Some(room), 7);
        let text = format!(
            r#"(name: "r", areas: {{{areas}}}, cast: [(who: "gardener", at: "near", when: "f", {errand})], things: {{{things}}}, enter: {enter}, rules: [{rules}])"#
        );
        project.write(&format!("levels/{room}/room.ron"), text);
        project.write(&format!("levels/{room}/geometry.ron"), GEOMETRY);

        let reply = |n| {
            let words = ["has", "in it"].into_iter().take(self.random.usize(..5).saturating_sub(2));
            let marks = String::from_iter(
                words.map(|it| format!(r#"(after: "{it}", then: {}),"#, self.effects(Owner::Reply, &mut Some(room)))),
            );
            format!(
                r#"(say: "Reply {n} has ten words in it, which is long", when: "{}", marks: [{marks}], then: {}),"#,
                self.passing_condition(),
                self.effects(Owner::Reply, &mut Some(room))
            )
        };
        let replies = String::from_iter((0..2).map(reply));
        let text =
            format!(r#"{{"{}": [{replies} (say: "Once", once: true), (say: "Bye", then: [Leave])]}}"#, TOPICS[index]);
        project.write(&format!("levels/{room}/talk.ron"), text);
    }

    fn trial(&mut self, index: usize) -> String {
        let (room, goal) = (self.venues[index], self.pick(&SPOTS));
        let limit = match index {
            0 => format!(r#"kind: Fast, goal: Reach("{goal}"), clock: "Clock""#),
            1 => format!(
                r#"kind: Paced, goal: Reach("{goal}"), rival: (who: "gardener", from: "{}")"#,
                self.pick(&SPOTS)
            ),
            2 => format!(
                r#"kind: Steady, goal: Reach("{goal}"), {}"#,
                self.pick(&[r#"fastest: "Band", pace: Run"#, r#"slowest: "Band""#])
            ),
            3 => format!(
                r#"kind: Escort, goal: Reach("{goal}"), distance: "Gap", companion: (who: "gardener", from: "{}")"#,
                self.pick(&SPOTS)
            ),
            SLOW => format!(
                r#"kind: Slow, goal: Do("{}", "{}"), busy: "Busy.""#,
                self.pick(&ROOMS),
                self.sentence(&THINGS, &ITEMS)
            ),
            _ => r#"kind: Spent, stamina: "Puff""#.to_owned(),
        };
        let start = if index == SPENT { "post" } else { self.pick(&SPOTS) };
        let [pass, fail] = [Owner::Pass(index), Owner::Outcome]
            .map(|owner| self.effects(owner, &mut Some(room).filter(|_| index != SLOW)));
        let restores = self.pick(&["Fresh", "Start", "Nothing"]);
        format!(
            r#""{}": (name: "t", room: "{room}", start: "{start}", {limit}, restores: {restores}, pass: {pass}, fail: {fail}),"#,
            TRIALS[index]
        )
    }

    /// The first of each list is the usual value.
    fn curves(&mut self) -> String {
        let choices: [(&str, &[&str]); 17] = [
            ("Coffee: Max speed per stamina", &["50 60", "3 3"]),
            ("Buzz", &["12", "0.3", "2"]),
            ("Sip", &["0.5", "0", "1"]),
            ("Band", &["15", "5", "11"]),
            ("Gap", &["4", "1", "100"]),
            ("Words per breath", &["2 14", "14 2", "7 7"]),
            ("Max speed per stamina", &["10 30", "30 10", "2 2", "900 900", "0.5 60"]),
            ("Gardener: Max speed per stamina", &["9 9", "0.5 0.5", "500 500"]),
            ("Laden: Max speed per stamina", &["4 6", "40 60", "30 10"]),
            ("Speed share per slope", &["1 0.5", "0.1 0.1", "3 3"]),
            ("Clock", &["2.5", "0.01", "1", "1000000"]),
            ("Puff", &["0.3", "0", "1"]),
            ("Distance that counts as reaching a goal", &["0.5", "0.001", "4"]),
            ("Stamina lost per second running", &["0.15", "0", "50", "0.01 0.6"]),
            ("Stamina regained per second walking", &["0.08", "0", "9"]),
            ("Acceleration", &["28", "0.5", "1000000", "40 2"]),
            ("Speed lost per second when stopping", &["0.999", "0.1", "1"]),
        ];
        let entry = |(name, values): (&str, &[&str])| match if self.random.u8(..3) == 0 {
            self.pick(values)
        } else {
            values[0]
        } {
            outputs if outputs.contains(' ') => format!("<Curve Name='{name}' Input='0 1' Output='{outputs}'/>\n"),
            value => format!("<Parameter Name='{name}' Value='{value}'/>\n"),
        };
        choices.map(entry).concat() + "<Parameter Name='Seconds after which any race is lost' Value='20'/>"
    }
}

pub fn write_story(project: &Project, seed: u64) {
    let mut writer =
        Writer { random: Rng::with_seed(seed), venues: [""; 6], has_timed_gait: seed.is_multiple_of(3), lines: 0 };
    writer.venues = [(); 6].map(|()| writer.pick(&ROOMS));

    let laden = writer.pick(&["has apple", "g and not h", "trying fast", "f", "in shed or has cup"]);
    let (feeder, labours) = (writer.pick(&["", "", r#"stamina_of: "gardener""#]), writer.condition());
    let hero = format!(r#"puff_card: "h", gaits: [(when: "{laden}", curves: "Laden", {feeder})]"#);
    let rival = format!(r#"labours: "{labours}", gaits: [(when: "{}", curves: "Laden")]"#, writer.condition());
    let characters = format!(r#""pepe": (name: "P", {hero}), "gardener": (name: "G", curves: "Gardener", {rival})"#);
    project.write(
        "levels/game.ron",
        format!(r#"(title: "T", hero: "pepe", start: (room: "yard", at: "door"), characters: {{{characters}}})"#),
    );
    project.write(
        "levels/items.ron",
        format!(r#"(items: {{"apple": (name: "a"), "cup": (name: "c")}}, rules: [{}])"#, writer.rules(None, 2)),
    );
    let puzzles = String::from_iter((0..3).map(|n| format!(r#""p{n}": (name: "p", done: "{}"),"#, writer.condition())));
    let trials = String::from_iter((0..TRIALS.len()).map(|index| writer.trial(index)));
    project.write("levels/puzzles.ron", format!("(puzzles: {{{puzzles}}}, trials: {{{trials}}})"));
    project.write(
        "levels/yard/scenery.ron",
        r#"(trails: [(who: "gardener", path: ["door", "far"], every: "Buzz", mark: "blot")])"#,
    );
    (0..2).for_each(|index| writer.room(project, index));
    project.write("assets/curves/pepe.xml", writer.curves());
}

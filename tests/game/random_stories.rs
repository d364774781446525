//! The checker's search beside a plain one, which tries every sentence there is and keeps flavour in its states.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use second_wind::check::Report;
use second_wind::story::{Action, Noun, Progress, Sentence, State, Story, Verb};

use crate::harness::Project;

const FLAGS: [&str; 3] = ["f", "g", "bridge-down"];
const ITEMS: [&str; 2] = ["apple", "cup"];
const ROOMS: [(&str, [&str; 3]); 2] = [("yard", ["door", "lever", "statue"]), ("shed", ["door", "anvil", "kettle"])];

fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

fn condition(random: &mut Rng) -> String {
    let fact = if random.bool() { pick(random, &FLAGS).to_owned() } else { format!("has {}", pick(random, &ITEMS)) };
    let test = format!("{}{fact}", pick(random, &["", "not "]));
    if random.u8(..4) == 0 { format!("{test} {} {}", pick(random, &["and", "or"]), condition(random)) } else { test }
}

fn effects(random: &mut Rng, in_reply: bool) -> String {
    let effect = |random: &mut Rng| match random.u8(..16) {
        0..=3 => format!("Set(\"{}\")", pick(random, &FLAGS)),
        4 | 5 => format!("Clear(\"{}\")", pick(random, &FLAGS)),
        6..=8 => format!("Get(\"{}\")", pick(random, &ITEMS)),
        9 => format!("Lose(\"{}\")", pick(random, &ITEMS)),
        10 => format!("If(\"{}\", {}, [])", condition(random), effects(random, in_reply)),
        11 => "If(\"noted n\", [Forget(\"n\")], [Note(\"n\")])".to_owned(),
        12 => format!("If(\"{} and f and g\", [End], [])", condition(random)),
        13 => if in_reply { "Leave" } else { "Talk(\"chat\")" }.to_owned(),
        14 => "Go(\"yard\", \"statue\")".to_owned(),
        _ => "Say(\"pepe\", \"Hm.\")".to_owned(),
    };
    format!("[{}]", (0..random.u8(1..3)).map(|_| effect(random)).collect::<Vec<_>>().join(", "))
}

fn rules(random: &mut Rng, things: &[&str], count: usize) -> String {
    let targets = [things, things, &ITEMS, &["anything"]].concat();
    let rule = |_| {
        let (item, target) = (pick(random, &["apple", "cup", "anything"]), pick(random, &targets));
        let on = match random.u8(..4) {
            0 => format!("use {item} with {target}"),
            1 => format!("give {item} to {target}"),
            _ => format!("{} {target}", pick(random, &["look at", "open", "use", "go", "push"])),
        };
        let when = if random.bool() { format!("when: \"{}\",", condition(random)) } else { String::new() };
        format!("(on: \"{on}\", {when} then: {}),\n", effects(random, false))
    };
    (0..count).map(rule).collect()
}

fn write_story(project: &Project, random: &mut Rng) {
    let items = "items: {\"apple\": (name: \"apple\"), \"cup\": (name: \"cup\")}";
    project.write("levels/items.ron", format!("({items}, rules: [{}])", rules(random, &[], 2)));
    let replies: String = (0..2)
        .map(|_| format!("(say: \"So.\", when: \"{}\", then: {}),", condition(random), effects(random, true)))
        .collect();
    project.write(
        "levels/yard/talk.ron",
        format!("{{\"chat\": [{replies} (say: \"Once.\", once: true), (say: \"Bye.\", then: [Leave])]}}"),
    );
    for ((room, things), (other, _)) in ROOMS.into_iter().zip(ROOMS.into_iter().rev()) {
        let stands = things
            .iter()
            .zip([100, 300, 900])
            .map(|(id, x)| format!("\"{id}\": (shape: [(0,0),(1,0),(0,1)], stand: ({x}, 450)),"));
        let floor = "walk: [[(0,400),(500,400),(500,500),(0,500)], [(700,400),(999,400),(999,500),(700,500)]], areas: {\"a\": [[(500,400),(700,400),(700,500),(500,500)]]}";
        project.write(
            &format!("levels/{room}/geometry.ron"),
            format!("(width: 1280, scale: [(0, 1)], {floor}, hotspots: {{{}}})", stands.collect::<String>()),
        );
        let things_text = format!(
            "\"door\": (name: \"door\", exit: (to: \"{other}\", at: \"door\")), \"{}\": (name: \"a\", when: \"{}\"), \"{}\": (name: \"b\")",
            things[1],
            condition(random),
            things[2]
        );
        let text = format!(
            "(name: \"r\", areas: {{\"a\": \"{}\"}}, things: {{{things_text}}}, rules: [{}])",
            condition(random),
            rules(random, &things, 7)
        );
        project.write(&format!("levels/{room}/room.ron"), text);
    }
}

fn every_action(story: &Story, state: &State) -> Vec<Action> {
    let nouns = story.visible_things(&state.progress).map(Noun::Thing).chain(story.items.ids().map(Noun::Item));
    let sentences = nouns.flat_map(|target| {
        let pairs = story.items.ids().filter(move |&item| Noun::Item(item) != target);
        let pairs =
            pairs.flat_map(move |item| [Verb::Use, Verb::Give].map(|verb| Sentence { verb, item: Some(item), target }));
        Verb::all().map(move |verb| Sentence::new(verb, target)).chain(pairs)
    });
    sentences.map(Action::Do).chain((0..4).map(Action::Reply)).collect()
}

/// The states of progress, and the fewest actions to the ending and to a dead end.
fn plain_search(story: &Story) -> (HashSet<Progress>, Option<usize>, Option<usize>) {
    let key = |state: &State| (state.progress.clone(), state.flavour.notes.clone());
    let mut states = vec![(story.begin().state, 0)];
    let mut numbers = HashMap::from([(key(&states[0].0), 0)]);
    let mut moves = Vec::new();
    let mut from = 0;
    while let Some((state, depth)) = states.get(from).cloned() {
        for next in every_action(story, &state).into_iter().filter_map(|action| story.step(&state, action).ok()) {
            let to = *numbers.entry(key(&next.state)).or_insert_with(|| {
                states.push((next.state, depth + 1));
                states.len() - 1
            });
            moves.push((from, to));
        }
        from += 1;
    }
    let mut winnable: Vec<bool> = states.iter().map(|(state, _)| state.progress.ended).collect();
    while let Some(&(from, _)) = moves.iter().find(|&&(from, to)| winnable[to] && !winnable[from]) {
        winnable[from] = true;
    }
    let to_ending = states.iter().find(|(state, _)| state.progress.ended).map(|(_, depth)| *depth);
    let to_dead_end =
        winnable.iter().position(|&wins| !wins).filter(|_| to_ending.is_some()).map(|state| states[state].1);
    (states.into_iter().map(|(state, _)| state.progress).collect(), to_ending, to_dead_end)
}

#[test]
fn the_checker_agrees_with_a_plain_exhaustive_search() {
    let project = Project::small();
    project.write("levels/puzzles.ron", "()");
    project.write("levels/yard/scenery.ron", "()");
    project.edit("levels/game.ron", "at: \"middle\", items: [\"letter\"]", "at: \"door\"");
    let mut outcomes = HashSet::new();
    for seed in 0..150 {
        write_story(&project, &mut Rng::with_seed(seed));
        let (story, tuning) = project.load();
        let proof = Report::of_story(&story, &tuning).proof.unwrap();
        let (states, to_ending, to_dead_end) = plain_search(&story);
        let found = (
            proof.states,
            proof.solution.map(|commands| commands.len() - 1),
            proof.dead_end.map(|it| it.actions.len()),
        );
        assert_eq!(found, (states.len(), to_ending, to_dead_end), "seed {seed}");
        outcomes.insert((to_ending.is_some(), to_dead_end.is_some()));
    }
    assert_eq!(outcomes.len(), 3, "some stories are sound, some have dead ends, and some cannot be won");
}

//! The order in which a set asks about the facts. Any order gives the same answers, but sets stay small only if facts
//! that depend on each other lie close together.

use indexmap::{IndexMap, IndexSet};
use pathfinding::prelude::bfs_reach;
use rustc_hash::FxBuildHasher;

use crate::story::*;

/// For each fact, those that it is written with or because of. They stand as a player would come upon them.
#[derive(Default)]
struct Links(IndexMap<FactId, IndexSet<usize, FxBuildHasher>, FxBuildHasher>);

impl Links {
    fn of(story: &Story) -> Self {
        let mut links = Self::default();
        let mut topics = IndexSet::<TopicId>::new();
        let by_exits = bfs_reach(story.start.room, |&room| story.rooms[room].neighbours());
        for room in by_exits.chain(story.rooms.ids()).collect::<IndexSet<_>>() {
            let (rules, enter) = (&story.rooms[room].rules, &story.rooms[room].enter);
            links.add_effects(enter, &[]);
            rules.iter().for_each(|rule| links.add_rule(story, rule));
            for change in rules.iter().flat_map(|rule| Effect::progress(&rule.effects)) {
                if let Change::Topic(Some(topic)) = *change
                    && topics.insert(topic)
                {
                    links.add_topic(&story.topics[topic]);
                }
            }
        }
        story.topics.values().for_each(|topic| links.add_topic(topic));
        story.rules.iter().for_each(|rule| links.add_rule(story, rule));
        story.trials.values().flat_map(|it| [&it.pass, &it.fail]).for_each(|list| links.add_effects(list, &[]));
        story.facts().for_each(|fact| _ = links.number(fact));
        links
    }

    fn number(&mut self, fact: FactId) -> usize {
        let entry = self.0.entry(fact);
        let number = entry.index();
        entry.or_default();
        number
    }

    fn add_topic(&mut self, topic: &Topic) {
        for reply in &topic.replies {
            reply.outcomes().for_each(|effects| self.add_effects(effects, &facts_of(&reply.when)));
        }
    }

    fn add_rule(&mut self, story: &Story, rule: &Rule) {
        let patterns = rule.triggers.iter().flat_map(|trigger| trigger.item.into_iter().chain([trigger.target]));
        let named = patterns.flat_map(|pattern| match pattern {
            Pattern::Exactly(Noun::Item(item)) => vec![item.into()],
            Pattern::Exactly(Noun::Thing(thing)) => facts_of(&story[thing].when),
            Pattern::Anything => Vec::new(),
        });
        self.add_effects(&rule.effects, &Vec::from_iter(named.chain(facts_of(&rule.when))));
    }

    fn add_effects(&mut self, effects: &[Effect], causes: &[FactId]) {
        let mut written = Vec::new();
        for effect in effects {
            match effect {
                Effect::Cue(Cue::Change(Change::Get(item) | Change::Lose(item))) => written.push((*item).into()),
                Effect::Cue(Cue::Change(Change::Set(flag) | Change::Clear(flag))) => written.push((*flag).into()),
                Effect::If { when, then, otherwise, changes_progress: true } => {
                    let causes = [causes, &facts_of(when)].concat();
                    [then, otherwise].into_iter().for_each(|branch| self.add_effects(branch, &causes));
                }
                _ => {}
            }
        }
        // Each is linked to the one before it, and not to all, since a list may be long.
        let pairs = causes
            .iter()
            .flat_map(|&cause| written.first().into_iter().chain(written.last()).map(move |&it| [cause, it]));
        for pair in pairs.chain(written.array_windows().copied()).chain(written.first().map(|&it| [it, it])) {
            let [a, b] = pair.map(|fact| self.number(fact));
            self.0[a].extend((a != b).then_some(b));
            self.0[b].extend((a != b).then_some(a));
        }
    }
}

fn facts_of(condition: &Condition) -> Vec<FactId> {
    condition.tests().filter_map(|test| Some(test.literal()?.fact)).collect()
}

/// Greedy: next comes the fact that leaves the fewest placed ones still waiting for a neighbour.
pub fn fact_order(story: &Story) -> Vec<FactId> {
    let Links(links) = Links::of(story);
    let mut waiting_for: Vec<usize> = links.values().map(IndexSet::len).collect();
    let (mut placed, mut candidates) = (IndexSet::<usize, FxBuildHasher>::default(), Vec::new());
    let (mut seeds, mut starts) = (0..links.len(), Vec::new());
    loop {
        let cost = |&fact: &usize| {
            let freed = links[fact].iter().filter(|&&it| placed.contains(&it) && waiting_for[it] == 1).count();
            (isize::from(waiting_for[fact] > 0) - freed as isize, waiting_for[fact])
        };
        let best = candidates.iter().rev().copied().min_by_key(cost);
        let Some(next) = best.or_else(|| seeds.find(|seed| !placed.contains(seed))) else { break };
        starts.extend(best.is_none().then_some(placed.len()));
        placed.insert(next);
        candidates.retain(|it| *it != next && !links[next].contains(it));
        for &neighbour in &links[next] {
            waiting_for[neighbour] -= 1;
            candidates.extend((!placed.contains(&neighbour)).then_some(neighbour));
        }
    }
    starts.push(placed.len());
    // The largest group is asked about first. The rest then hang below it, where all its branches share them.
    let mut groups: Vec<_> = starts.array_windows().map(|&[start, end]| start..end).collect();
    let largest = groups.iter().map(|group| group.len()).max();
    groups.sort_by_key(|group| Some(group.len()) == largest);
    groups.into_iter().flatten().rev().filter_map(|at| Some(*links.get_index(placed[at])?.0)).collect()
}

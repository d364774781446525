//! Where the hero can stand and what he can reach, in a state of the story.

use glam::DVec2;

use super::{Body, Foothold, InRoom, Progress, Room, RoomId, SpotId, State, Story, ThingId, WalkableArea};
use crate::motion::Direction;
use crate::nav::TOLERANCE;

impl State {
    /// The state to take a step from. It says which piece of floor he is on, so he stays there if the floor parts.
    pub fn with_hero(&self, story: &Story, point: DVec2, stamina: f64) -> Self {
        let mut state = self.clone();
        state.progress.body = Body::at(stamina);
        state.progress.place = story.place_under(&self.progress, point);
        state
    }
}

impl Story {
    /// The floor that the hero is on.
    pub fn walkable_area(&self, progress: &Progress) -> &WalkableArea {
        self.rooms[progress.place.room].walkable_area(progress)
    }

    /// Whether the state names the very spot that the hero is at. It does while he cannot walk off it, in a room whose
    /// floor may part, since then it matters which side he is on. Otherwise one spot stands for his whole island.
    pub fn keeps_exact_place(&self, progress: &Progress) -> bool {
        let is_held = progress.topic.is_some() || progress.trial.is_some_and(|it| !self.trials[it].allows_actions());
        is_held && !self.rooms[progress.place.room].footholds.is_empty()
    }

    /// The footholds that the hero is free to walk to.
    pub fn footholds<'a>(&'a self, progress: &'a Progress) -> impl Iterator<Item = &'a Foothold> {
        let all = self.rooms[progress.place.room].footholds.iter().filter(|_| !self.keeps_exact_place(progress));
        all.filter(|it| self.walkable_area(progress).connects(progress.place.id, it.spot))
    }

    /// The foothold of the piece of floor under a point. Of two pieces, one that cannot close comes first.
    fn place_under(&self, progress: &Progress, point: DVec2) -> InRoom<SpotId> {
        let InRoom { room, id } = progress.place;
        let nearest = self.footholds(progress).map(|it| it.distance_to_piece(point)).fold(f64::MAX, f64::min);
        let under = self.footholds(progress).filter(|it| it.distance_to_piece(point) <= nearest + TOLERANCE);
        let lasting = self.rooms[room].narrowest_walkable_area();
        let rank =
            |&spot: &SpotId| (lasting.island(spot).is_none(), self.rooms[room].spots[spot].at.distance(point) as u64);
        InRoom { room, id: under.map(|it| it.spot).min_by_key(rank).unwrap_or(id) }
    }

    /// The spot to save for a hero at this point. One that a designer has named outlasts edits to the floor best.
    pub fn spot_near(&self, progress: &Progress, point: DVec2) -> InRoom<SpotId> {
        let (InRoom { room, id: home }, area) = (progress.place, self.walkable_area(progress));
        let Room { spots, footholds, .. } = &self.rooms[room];
        let choices = spots.ids().filter(|&id| area.connects(home, id) && !self.keeps_exact_place(progress));
        let rank = |&id: &SpotId| (footholds.iter().any(|it| it.spot == id), spots[id].at.distance(point) as u64);
        InRoom { room, id: choices.min_by_key(rank).unwrap_or(home) }
    }

    /// Whether a thing is a person whom the room's cast ever sends on an errand.
    pub fn moves_about(&self, thing: InRoom<ThingId>) -> bool {
        self.rooms[thing.room].cast.iter().any(|it| Some(it.who) == self[thing].who && it.errand.is_some())
    }

    pub fn can_reach(&self, progress: &Progress, thing: InRoom<ThingId>) -> bool {
        self[thing].stand.is_none_or(|stand| self.walkable_area(progress).connects(progress.place.id, stand.id))
    }

    /// The way someone faces on arriving at a spot: away from it, if it is a door.
    pub fn arrival_facing(&self, spot: InRoom<SpotId>) -> Direction {
        let is_door =
            self.rooms[spot.room].things.values().any(|thing| thing.exit.is_some() && thing.stand == Some(spot));
        if is_door { self[spot].face.opposite() } else { self[spot].face }
    }

    /// Where the hero starts when sent straight to a room: where a door leads in, or else anywhere on its floor.
    pub fn way_into(&self, room: RoomId) -> Option<InRoom<SpotId>> {
        let doors =
            self.rooms[room].things.values().filter(|thing| thing.exit.is_some()).filter_map(|thing| thing.stand);
        let area = self.rooms[room].narrowest_walkable_area();
        let spots = self.rooms[room].spots.ids().map(|id| InRoom { room, id });
        doors.chain(spots).find(|spot| area.island(spot.id).is_some())
    }
}

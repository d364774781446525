//! Where the hero can stand and what he can reach, in a state of the story.

use glam::DVec2;

use super::{InRoom, OpenAreas, Progress, RoomId, SpotId, Story, ThingId, WalkableArea};
use crate::motion::Direction;

impl Story {
    /// The floor that the hero is on.
    pub fn walkable_area(&self, progress: &Progress) -> &WalkableArea {
        self.rooms[progress.place.room].walkable_area(progress)
    }

    /// The spot nearest to a point, of those on the hero's part of the floor.
    pub fn spot_near(&self, progress: &Progress, point: DVec2) -> InRoom<SpotId> {
        let InRoom { room, id: home } = progress.place;
        let spots = self.rooms[room].spots.iter().filter(|&(id, _)| self.walkable_area(progress).connects(home, id));
        let nearest = spots.min_by(|(_, a), (_, b)| a.at.distance(point).total_cmp(&b.at.distance(point)));
        InRoom { room, id: nearest.map_or(home, |(id, _)| id) }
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
        let area = self.rooms[room].walkable_area_of(OpenAreas::default());
        let spots = self.rooms[room].spots.ids().map(|id| InRoom { room, id });
        doors.chain(spots).find(|spot| area.island(spot.id).is_some())
    }
}

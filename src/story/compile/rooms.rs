//! Compiles one room from its four files.

use std::sync::OnceLock;

use super::effects::{Context, Owner};
use super::files::RoomFiles;
use super::names::{Compiler, is_id};
use super::raw;
use crate::motion::{DepthScale, Direction, Slope};
use crate::nav::{ConvexPolygon, convex_polygons, signed_area};
use crate::source::ron::{Named, SpannedString};
use crate::source::{Problem, SourceLocation, did_you_mean};
use crate::story::geometry::GeometryFile;
use crate::story::*;
use crate::tuning::ValidRange;

const RISES: std::ops::RangeInclusive<f64> = 0.0..=10.0;
const SCALES: std::ops::RangeInclusive<f64> = 0.05..=4.0;

impl<'a> Compiler<'a> {
    pub fn room(&mut self, id: RoomId, files: &'a RoomFiles) -> Room {
        let (raw, geometry) = (&files.room.raw, &files.geometry.raw);
        if !is_id(&files.id) {
            let cause = "a room's folder is its id, so use lower-case letters, digits and hyphens";
            self.problems.push(Problem::in_file(files.room.file.name(), cause));
        }
        self.file = &files.geometry.file;
        let (width, scale, mut spots) = (self.width(geometry), self.scale(geometry), self.spots(geometry));
        let walk = self.problems.take(convex_polygons(self.file, None, &geometry.walk)).unwrap_or_default();
        if geometry.walk.is_empty() {
            self.problems.push(self.field_problem("walk", "the floor needs at least one polygon"));
        }
        let (areas, slopes) = (self.areas(files), self.slopes(geometry));
        // No id has a space, so these names are free.
        let add_spot = |at: glam::DVec2| {
            let spot = Spot { at, face: Direction::Down, location: SourceLocation::whole_file(self.file.name()) };
            spots.insert(&format!("floor at {:.1} {:.1}", at.x, at.y), spot)
        };
        let polygons = areas.iter().map(|(_, polygons)| polygons);
        let footholds = if areas.is_empty() { Vec::new() } else { Foothold::all(&walk, polygons, add_spot) };
        if !self.files.inherits(self.file) {
            self.refuse_unmatched(&geometry.hotspots, "hotspot", "thing in room.ron", &raw.things);
        }

        self.file = &files.room.file;
        self.refuse_unmatched(&raw.things, "thing", "hotspot in geometry.ron", &geometry.hotspots);
        self.refuse_unmatched(&raw.areas, "area", "polygons in geometry.ron", &geometry.areas);
        let mut things = Table::default();
        for (thing_id, thing) in raw.things.iter() {
            self.mention(id, thing_id);
            let corners = geometry.hotspots.get(thing_id).into_iter().flat_map(|hotspot| &hotspot.shape);
            let (shape, stand) =
                (corners.map(|&it| it.into()).collect(), spots.id(thing_id).map(|spot| InRoom { room: id, id: spot }));
            let mut thing = Thing { shape, stand, ..self.thing(thing_id, thing) };
            if let Some((key, _)) = geometry.hotspots.iter().find(|(key, _)| ***key == **thing_id) {
                thing.hotspot_location = key.location(&files.geometry.file);
            }
            things.insert(thing_id, thing);
        }
        let drawing = files.drawing.clone();
        self.references.files.push((drawing.clone(), self.location(&raw.name)));
        Room {
            name: self.name(&raw.name),
            width,
            scale,
            slopes,
            walk,
            walkable_areas: (0..1 << areas.len()).map(|_| OnceLock::new()).collect(),
            areas,
            spots,
            footholds,
            things,
            cast: raw.cast.iter().filter_map(|placement| self.placement(id, placement)).collect(),
            enter: self.effects(&raw.enter, &mut Context::new(Owner::Entrance, Some(id))),
            rules: raw.rules.iter().map(|rule| self.rule(Some(id), rule)).collect(),
            curves: self.gait(raw.curves.as_ref()),
            drawing,
            geometry_file: files.geometry.file.name().to_owned(),
            scenery_file: files.scenery.file.name().to_owned(),
            ambience: self.sound("ambience", raw.ambience.as_ref()),
            footsteps: self.sound("steps", raw.footsteps.as_ref()),
            map: raw.map.map(Into::into),
            location: self.location(&raw.name),
            scenery: self.within(&files.scenery.file, |compiler| compiler.scenery(id, &files.scenery.raw)),
        }
    }

    /// Points at a field that holds only numbers, which do not remember their place.
    fn field_problem(&self, field: &str, cause: impl Into<String>) -> Problem {
        let start = self.file.text().find(&format!("{field}:")).unwrap_or(0);
        self.file.problem(start..start + field.len(), cause)
    }

    fn refuse_unmatched<A, B>(&mut self, own: &Named<A>, kind: &str, counterpart: &str, others: &Named<B>) {
        for (id, _) in own.iter().filter(|(id, _)| others.get(id).is_none()) {
            let problem = self.problem(id, format!("the {kind} \"{id:.60}\" has no {counterpart}"));
            self.problems.push(problem.with_help(did_you_mean(id, others.ids())));
        }
    }

    fn width(&mut self, geometry: &GeometryFile) -> f64 {
        if !WIDTHS.contains(&geometry.width) {
            let cause = format!("the width must be from {} to {}", WIDTHS.start(), WIDTHS.end());
            self.problems.push(self.field_problem("width", cause));
        }
        geometry.width.clamp(*WIDTHS.start(), *WIDTHS.end())
    }

    fn scale(&mut self, geometry: &GeometryFile) -> DepthScale {
        let scale = match geometry.scale.iter().find(|point| !SCALES.contains(&point.1)) {
            Some(point) => Err(format!("the size {} is not from {} to {}", point.1, SCALES.start(), SCALES.end())),
            None => DepthScale::new(geometry.scale.iter().map(|it| (it.0, it.1))).map_err(|error| error.to_string()),
        };
        let scale = scale.map_err(|cause| self.field_problem("scale", format!("in the scale, {cause}")));
        self.problems.take(scale).unwrap_or_default()
    }

    fn slopes(&mut self, geometry: &GeometryFile) -> Vec<Slope> {
        let slope = |(id, raw): (&SpannedString, &geometry::Slope)| {
            let outline: Vec<_> = raw.shape.iter().map(|&corner| corner.into()).collect();
            if signed_area(&outline) == 0.0 {
                self.refuse(id, "a slope's shape needs three corners that are not in a line")
            } else if !RISES.contains(&raw.rise) {
                self.refuse(
                    id,
                    format!(
                        "a slope's rise must be from {} to {}; `uphill` says which way",
                        RISES.start(),
                        RISES.end()
                    ),
                )
            } else {
                Some(Slope { outline, uphill: raw.uphill, rise: raw.rise })
            }
        };
        geometry.slopes.iter().filter_map(slope).collect()
    }

    fn spots(&mut self, geometry: &GeometryFile) -> Table<SpotId, Spot> {
        let mut spots = Table::default();
        for (id, hotspot) in geometry.hotspots.iter() {
            if hotspot.shape.len() < 3 {
                self.refuse::<()>(id, "a hotspot's shape needs three corners or more");
            }
            if let Some(stand) = hotspot.stand {
                let face = hotspot.face.unwrap_or(Direction::Up);
                spots.insert(id, Spot { at: stand.into(), face, location: self.location(id) });
            }
        }
        for (id, spot) in geometry.spots.iter() {
            if geometry.hotspots.get(id).is_some() {
                self.refuse::<()>(id, format!("\"{id}\" is already the id of a hotspot"));
            }
            self.new_id(id);
            spots.insert(id, Spot { at: spot.at.into(), face: spot.face, location: self.location(id) });
        }
        spots
    }

    fn areas(&mut self, files: &'a RoomFiles) -> Vec<(Condition, Vec<ConvexPolygon>)> {
        let (geometry, conditions) = (&files.geometry.raw, &files.room.raw.areas);
        if !self.files.inherits(self.file) {
            self.refuse_unmatched(&geometry.areas, "area", "condition in room.ron", conditions);
        }
        if let Some((id, _)) = geometry.areas.iter().nth(Room::MAX_AREAS) {
            self.refuse::<()>(id, format!("a room has more than the limit of {} areas", Room::MAX_AREAS));
        }
        let mut area = |(id, outlines): (&SpannedString, &Vec<_>)| {
            let polygons = self.problems.take(convex_polygons(self.file, Some(id), outlines));
            let when = conditions.get(id).map_or(Condition::never(), |when| {
                self.within(&files.room.file, |it| it.progress_condition(Some(when)))
            });
            (when, polygons.unwrap_or_default())
        };
        geometry.areas.iter().take(Room::MAX_AREAS).map(&mut area).collect()
    }

    /// A thing, but for its geometry.
    fn thing(&mut self, id: &SpannedString, raw: &raw::Thing) -> Thing {
        self.new_id(id);
        if self.declared.items.contains(&**id) {
            self.refuse::<()>(id, format!("\"{id}\" is already the id of an item"));
        }
        let namesake = self.declared.characters.get_index_of(&**id).map(Into::into);
        let who = raw.who.as_ref().map_or(namesake, |who| self.character(who));
        let natural_verb = if who.is_some() { Verb::TalkTo } else { Verb::LookAt };
        Thing {
            name: self.name(&raw.name),
            look: self.remarks(&raw.look.0, false),
            default_verb: raw.verb.unwrap_or(natural_verb),
            when: self.progress_condition(raw.when.as_ref()),
            shape: Vec::new(),
            stand: None,
            exit: raw.exit.as_ref().and_then(|exit| self.spot_in(&exit.to, &exit.at)),
            who,
            location: self.location(id),
            hotspot_location: self.location(id),
        }
    }

    fn placement(&mut self, room: RoomId, raw: &raw::Placement) -> Option<Placement> {
        let (who, at, when) = (self.character(&raw.who), self.spot(room, &raw.at), self.condition(raw.when.as_ref()));
        let (who, at, when) = (who?, at?, self.lasting(raw.when.as_ref(), when));
        let errand = match (&raw.stroll[..], &raw.makes_for, raw.follows) {
            ([], None, false) => None,
            _ if who == self.hero => self.refuse(&raw.who, "the hero goes where the player sends him"),
            (stops, None, false) => {
                Some(Errand::Stroll(stops.iter().filter_map(|it| self.spot(room, it)).chain([at]).collect()))
            }
            ([], Some(goal), false) => self.spot(room, goal).map(Errand::MakeFor),
            ([], None, true) => Some(Errand::Follow),
            _ => self.refuse(&raw.who, "give only one of stroll, makes_for and follows"),
        };
        Some(Placement {
            who,
            at,
            clip: raw.clip.as_ref().map(|clip| self.clip(who, clip)),
            when,
            errand,
            pace: raw.pace,
        })
    }

    fn trail(&mut self, room: RoomId, raw: &raw::Trail) -> Option<Trail> {
        if raw.path.len() < 2 {
            self.refuse::<()>(&raw.who, "a trail's path needs two spots or more");
        }
        Some(Trail {
            curves: self.gait(raw.curves.as_ref()),
            path: raw.path.iter().filter_map(|spot| self.spot(room, spot)).collect(),
            pace: raw.pace,
            rests: raw.rests.as_ref().map(|(low, high)| [low, high].map(|it| self.parameter(it, ValidRange::SHARE))),
            every: self.parameter(&raw.every, ValidRange::POSITIVE),
            mark: self.asset("art/marks", &raw.mark, "svg"),
            when: self.condition(raw.when.as_ref()),
            who: self.character(&raw.who)?,
        })
    }

    fn scenery(&mut self, room: RoomId, raw: &raw::SceneryFile) -> Scenery {
        let light = raw.light.iter().map(|light| (self.condition(Some(&light.when)), light.colour)).collect();
        // A trail is part of a plot, so a further story does not take those of the first.
        let is_own = !self.files.inherits(self.file);
        let trails = raw.trails.iter().filter(|_| is_own).filter_map(|trail| self.trail(room, trail)).collect();
        let mut part = |raw: &raw::Part| {
            let parallax = raw.parallax.unwrap_or(1.0);
            if !(0.0..=3.0).contains(&parallax) {
                self.refuse::<()>(&raw.id, "parallax must be from 0 to 3");
            }
            let (when, moves_when) = (self.condition(raw.when.as_ref()), self.condition(raw.moves_when.as_ref()));
            let (near, location) = (raw.near.as_ref().and_then(|spot| self.spot(room, spot)), self.location(&raw.id));
            Part {
                id: raw.id.to_string(),
                depth: raw.depth,
                parallax,
                when,
                motion: raw.motion,
                moves_when,
                near,
                shade: raw.shade,
                location,
            }
        };
        Scenery { tint: raw.tint, light, trails, parts: raw.parts.iter().map(&mut part).collect() }
    }
}

//! The knobs for the depth scale, the walk-behinds and the room's width.

use super::editor::{GuideKind, RoomEditor, ShapeHandle};
use super::shapes::SNAP_RADIUS;
use crate::game::render::{Rasterised, region_of};
use crate::game::theme::prelude::*;
use crate::story::geometry_edit::GeometryEdit;
use crate::story::room_edit::RoomEdit;
use crate::story::{Depth, WIDTHS};

/// The width is on a ruler along the top, since its own edge is never in reach to be pulled outwards.
pub const RULER_Y: f32 = 34.0;
pub const RULER_SCALE: f32 = 0.15;
const KNOB_RADIUS: f32 = 12.0;

/// In the canvas's units.
pub struct Guide {
    pub kind: GuideKind,
    pub knob: Vec2,
    pub label: String,
}

/// As the drag in hand would leave them.
#[derive(Resource, Default)]
pub struct Guides {
    pub all: Vec<Guide>,
    pub picture_width: f32,
    /// Of each entry of the depth scale: the y of the feet, and the size there.
    scale: Vec<DVec2>,
    hero_height: f64,
}

impl Guide {
    pub fn has_line(&self) -> bool {
        matches!(self.kind, GuideKind::Feet(_) | GuideKind::Baseline(_))
    }
}

impl Guides {
    pub fn handle_at(&self, at: Vec2) -> Option<ShapeHandle> {
        let on_line = |guide: &&Guide| guide.has_line() && (guide.knob.y - at.y).abs() <= SNAP_RADIUS as f32;
        let in_reach = self.all.iter().filter(|guide| guide.knob.distance(at) <= KNOB_RADIUS || on_line(guide));
        in_reach
            .min_by(|a, b| a.knob.distance(at).total_cmp(&b.knob.distance(at)))
            .map(|guide| ShapeHandle::Guide(guide.kind.clone()))
    }

    pub fn dragged_to(&self, kind: &GuideKind, to: Vec2) -> Option<RoomEdit> {
        let y = f64::from(to.y.round());
        Some(RoomEdit::Geometry(vec![match *kind {
            GuideKind::Baseline(ref part) => return Some(RoomEdit::Baseline { part: part.clone(), y: Some(y) }),
            GuideKind::Feet(index) => GeometryEdit::Scale { index, y, size: self.scale.get(index)?.y },
            GuideKind::Head(index) => {
                let feet = self.scale.get(index)?.x;
                GeometryEdit::Scale {
                    index,
                    y: feet,
                    size: ((feet - y) / self.hero_height * 100.0).round().max(5.0) / 100.0,
                }
            }
            GuideKind::Width => {
                let is_at_picture = (to.x - self.picture_width * RULER_SCALE).abs() <= KNOB_RADIUS;
                let width = if is_at_picture { self.picture_width } else { (to.x / RULER_SCALE / 10.0).round() * 10.0 };
                GeometryEdit::Width(f64::from(width).clamp(*WIDTHS.start(), *WIDTHS.end()))
            }
        }]))
    }
}

pub fn plugin(app: &mut App) {
    let place = place_guides.after(PresentationSystems::Sound).before(PresentationSystems::Workbench);
    app.init_resource::<Guides>().add_systems(Update, place.run_if(in_state(Tool::Room)));
}

fn place_guides(
    (story, editor): (Res<LoadedStory>, Res<RoomEditor>),
    room: Single<(&Room, Option<&Rasterised>)>,
    mut guides: ResMut<Guides>,
) {
    let Some(file) = editor.room.as_ref().map(|room| &room.geometry.file) else { return guides.all.clear() };
    let (mut scale, mut width) = (Vec::from_iter(file.scale.iter().map(|&entry| DVec2::from(entry))), file.width);
    let parts = story.rooms[room.0.0].scenery.parts.iter();
    let mut baselines = Vec::from_iter(
        parts.filter_map(|part| if let Depth::Floor(y) = part.depth { Some((&part.id, y)) } else { None }),
    );
    match editor.drag.as_ref().and_then(|drag| drag.edit.as_ref()) {
        Some(RoomEdit::Baseline { part, y: Some(y) }) => {
            baselines.iter_mut().filter(|it| it.0 == part).for_each(|it| it.1 = *y)
        }
        Some(RoomEdit::Geometry(edits)) => match edits[..] {
            [GeometryEdit::Scale { index, y, size }] => scale[index] = DVec2::new(y, size),
            [GeometryEdit::Width(new)] => width = new,
            _ => {}
        },
        _ => {}
    }
    let hero_height = story.sheets[story.characters[story.hero].sheet].height.max(1.0);
    let guide = |kind, x: f64, y: f64, label| Guide { kind, knob: DVec2::new(x, y).as_vec2(), label };
    let of_scale = scale.iter().enumerate().flat_map(|(index, &DVec2 { x: feet, y: size })| {
        let x = 1160.0 - 90.0 * index as f64;
        [
            guide(GuideKind::Feet(index), x, feet, String::new()),
            guide(GuideKind::Head(index), x, feet - size * hero_height, format!("size {size}")),
        ]
    });
    let of_parts = baselines.iter().enumerate().map(|(index, &(id, y))| {
        guide(GuideKind::Baseline(id.clone()), 70.0 + (110 * index % 880) as f64, y, id.clone())
    });
    let ruler = guide(GuideKind::Width, width * f64::from(RULER_SCALE), RULER_Y.into(), format!("width {width}"));
    let pieces = room.1.iter().flat_map(|picture| picture.packed.iter());
    let backdrop = pieces.filter(|piece| piece.layer == 0).map(|piece| piece.pixels.layout());
    let picture_width = backdrop.map(|strip| region_of(strip).max.x).fold(0.0, f32::max).floor();
    *guides = Guides { all: of_scale.chain(of_parts).chain([ruler]).collect(), picture_width, scale, hero_height };
}

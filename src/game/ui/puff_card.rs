//! The Puff Card: someone's stamina as a dot on the speed curve in force, with their usual curve behind.

use super::speech::KeepsSpeechOff;
use super::stamina::Windsock;
use crate::curve::ResponseCurve;
use crate::curve::plot::{Axis, Plot};
use crate::game::targeting::PointerPosition;
use crate::game::theme::prelude::*;
use crate::media::palette;
use crate::media::sketch::{Align, Frame, Line, Sketch, TextStyle};
use crate::motion::GaitEntry;

const CARD: Vec2 = Vec2::new(212.0, 132.0);
const RIM: f32 = 3.0;
const GAP: f32 = 10.0;
const SOCK: Vec2 = Vec2::new(112.0, 70.0);

/// With the stamina that its dot is at, which slides to theirs.
#[derive(Component)]
#[require(SketchView, Name::new("puff card"))]
struct PuffCard {
    actor: Entity,
    input: f64,
}

pub fn plugin(app: &mut App) {
    let is_outdated = resource_exists_and_changed::<ShownState>.or_eager(state_changed::<Screen>);
    let systems = (deal_cards.run_if(is_outdated), draw_cards).chain().run_if(in_state(Screen::Playing));
    app.add_systems(Update, systems.in_set(PresentationSystems::Interface));
}

fn deal_cards(
    (story, shown, art): (Res<LoadedStory>, Res<ShownState>, Res<InterfaceArt>),
    actors: Query<(Entity, &Character, &Stamina)>,
    cards: Query<(Entity, &PuffCard)>,
    mut commands: Commands,
) {
    let all = actors.iter().sort_by_key::<&Character, _>(|character| character.0);
    let wanted = Vec::from_iter(all.filter(|(_, character, _)| story.characters[character.0].puff_card.holds(&shown)));
    if cards.iter().len() == wanted.len() && cards.iter().all(|(_, card)| wanted.iter().any(|it| it.0 == card.actor)) {
        return;
    }
    cards.iter().for_each(|(card, _)| commands.entity(card).despawn());
    for (row, (actor, &Character(who), stamina)) in wanted.into_iter().enumerate() {
        let corner = Vec2::new(CANVAS.x - GAP - CARD.x, GAP + row as f32 * (CARD.y + GAP));
        let node = node_at(corner.x, corner.y, CARD.x, CARD.y);
        let mut card = commands.spawn((PuffCard { actor, input: stamina.0 }, node));
        card.insert((UiLayer::Markers.z(), DespawnOnExit(Screen::Playing)));
        // One picture, since a background with an `Outline` is shaded twice over.
        let blank = node_at(-RIM, -RIM, CARD.x + 2.0 * RIM, CARD.y + 2.0 * RIM);
        card.with_child((blank, ZIndex(-1), RasterRequest::of(&art.puff_card).in_node()));
        let mut bounds = Rect::from_corners(corner, corner + CARD);
        // The hero has his windsock on the panel.
        if who != story.hero {
            let node = rounded(9.0, node_at(-SOCK.x - GAP, 0.0, SOCK.x, SOCK.y));
            card.with_child((
                Windsock(stamina.0),
                node,
                BackgroundColor(CREAM),
                RasterRequest::of(&art.windsock).in_node(),
            ));
            bounds.min.x -= SOCK.x + GAP;
        }
        card.insert(KeepsSpeechOff(bounds));
    }
}

fn draw_cards(
    (story, tuning, time, translator): (Res<LoadedStory>, Res<LoadedTuning>, Res<Time>, Translator),
    (cutaways, shot): (Query<(), With<Cutaway>>, Option<Res<Shot>>),
    (pointer, held, mode): (Res<PointerPosition>, Res<HeldActions>, Res<InputMode>),
    actors: Query<(&Character, &Gait, &Stamina, &FedBy)>,
    mut cards: Query<(&mut PuffCard, &KeepsSpeechOff, &mut SketchView, &mut Visibility)>,
    mut socks: Query<(&ChildOf, &mut Windsock)>,
) {
    for (mut card, bounds, mut view, mut visibility) in &mut cards {
        let Ok((&Character(who), gait, own, fed_by)) = actors.get(card.actor) else { continue };
        let feeder = fed_by.0.and_then(|feeder| actors.get(feeder).ok());
        let stamina = feeder.map_or(own, |feeder| feeder.2).0;
        card.input = stamina.lerp(card.input, (-time.delta_secs_f64() / tuning.staging.puff_card_lag).exp());

        let name = |who: CharacterId| Wording::story(&story.characters[who].name);
        let title =
            feeder.map_or(name(who), |feeder| UiText::FedBy.with([("name", name(who)), ("other", name(feeder.0.0))]));
        let usual = tuning.gait(story.characters[who].curves.as_deref());
        view.set_if_neq(SketchView(sketch(
            &translator,
            title,
            [&gait[GaitEntry::MaxSpeed], &usual[GaitEntry::MaxSpeed]],
            card.input,
        )));
        let is_in_the_way =
            *mode == InputMode::Free && (bounds.0.contains(pointer.0) || held.contains(&InputAction::ShowHotspots));
        visibility.set_if_neq(visible_if(cutaways.is_empty() && shot.is_none() && !is_in_the_way));
    }
    for (parent, mut sock) in &mut socks {
        cards.get(parent.0).into_iter().for_each(|(card, ..)| sock.0 = card.input);
    }
}

fn sketch(
    translator: &Translator,
    title: Wording,
    curves @ [curve, usual]: [&ResponseCurve; 2],
    stamina: f64,
) -> Sketch {
    let (mut sketch, card) = (Sketch::default(), Frame::new(0.0, 0.0, CARD.x, CARD.y));
    let frame = card.part(14.0, 30.0, CARD.x - 28.0, CARD.y - 54.0);
    let plot = Plot { x: Axis::covering(0.0, 1.0), ..Plot::fitting(frame, curves.into_iter()) };
    let (top, foot) = (card.part(10.0, 4.0, CARD.x - 20.0, 22.0), card.part(12.0, CARD.y - 23.0, CARD.x - 24.0, 20.0));
    let (speed, small) = (curve.get_result(stamina), TextStyle::italic(16.0, palette::INK));

    sketch.text(top, translator.say(title), TextStyle::bold(17.0, palette::INK));
    sketch.text(foot, translator.say(UiText::Spent), small);
    sketch.text(
        foot,
        translator.say(UiText::Speed.with([("speed", format!("{speed:.0}").into())])),
        TextStyle::bold(16.0, palette::RED).aligned(Align::Centre),
    );
    sketch.text(foot, translator.say(UiText::Fresh), small.aligned(Align::Right));
    sketch.rect(frame.part(0.0, frame.height, frame.width, 2.0), palette::INK, 0.0);
    if usual != curve {
        sketch.line(Line::new(plot.trace(usual), palette::FADED, 2.0).dashed());
    }
    sketch.line(Line::new(plot.trace(curve), palette::NAVY, 3.0));
    sketch.dot(plot.place(DVec2::new(stamina, speed)), 5.0, palette::RED, palette::CREAM);
    sketch
}

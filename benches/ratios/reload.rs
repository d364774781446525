//! From saving a curve file to the new speed in the game, beside Bevy's stock watcher in the bare app.

use std::fs;
use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use bevy::prelude::Result;
use second_wind::source::{BUILT_IN_ASSETS, BUILT_IN_LEVELS, DataSource, MAIN_CURVE_FILE};
use second_wind::story::Story;
use tempfile::TempDir;

use crate::child::{Child, Role};
use crate::figures::{median, now, print_ratio, worst};
use crate::puppet::{Attention, Order};
use crate::scenes::{Scene, When};
use crate::size::Size;

const ROUNDS: usize = 2;
const SAVES_PER_ROUND: usize = 25;
/// A save to a window that has gone idle has to wait for that first, so there are fewer of those.
const IDLE_SAVES_PER_ROUND: usize = 5;

pub fn unpacked() -> Result<TempDir> {
    let folder = tempfile::tempdir()?;
    for (name, files) in [("assets", &BUILT_IN_ASSETS), ("levels", &BUILT_IN_LEVELS)] {
        fs::create_dir(folder.path().join(name))?;
        files.extract(folder.path().join(name))?;
    }
    Ok(folder)
}

/// The last output of the one curve.
pub fn top_speed_in(file: &str) -> Option<f64> {
    file.split_once("Output=\"")?.1.split_once('"')?.0.split(' ').next_back()?.parse().ok()
}

/// The delay of each save. Pauses vary, so that saves do not fall in step with frames.
fn save_repeatedly(window: &Child, data: &Path, count: usize, pause: Duration) -> Result<Vec<f64>> {
    let path = data.join(MAIN_CURVE_FILE);
    let save = |_| {
        sleep(pause + Duration::from_millis(fastrand::u64(..50)));
        let speed = top_speed_in(&fs::read_to_string(&path)?).ok_or("no top speed")? + 0.125;
        let curve =
            format!(r#"<Curve Name="Max speed per stamina" Input="0 0.4 0.7 0.8 1" Output="10 12 18 25 {speed}"/>"#);
        fs::write(&path, curve)?;
        // Not before: a busy disk can hold up the save itself.
        let saved_at = now();
        Ok(window.frames_until(|frame| frame.top_speed == speed)?.last().ok_or("no frame")?.at - saved_at)
    };
    (0..count).map(save).collect()
}

pub fn run() -> Result {
    let (story, folder) = (Story::load(&DataSource::BuiltIn)?, unpacked()?);
    let (data, short, long) = (folder.path(), Duration::from_millis(50), Duration::from_millis(600));
    let (mut stock, mut playing, mut paused, mut unfocused) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let bare = Child::start(&Role::Bare { data: Some(data.to_owned()), size: Size::SMALL })?;
        bare.frames_until(|frame| frame.top_speed > 0.0)?;
        stock.extend(save_repeatedly(&bare, data, SAVES_PER_ROUND, short)?);
        drop(bare);

        let mut game = Child::start(&Role::Game { data: Some(data.to_owned()), size: Size::SMALL })?;
        game.settle()?;
        game.show(&Scene::of(&story, story.rooms.id("plaza").ok_or("no plaza")?, When::Early)?)?;
        playing.extend(save_repeatedly(&game, data, SAVES_PER_ROUND, short)?);
        for (attention, delays) in [(Attention::Paused, &mut paused), (Attention::Unfocused, &mut unfocused)] {
            game.order(&Order::Attend(attention))?;
            delays.extend(save_repeatedly(&game, data, IDLE_SAVES_PER_ROUND, long)?);
        }
    }
    for (state, delays) in [("playing", playing), ("paused", paused), ("unfocused", unfocused)] {
        let sides = [delays, stock.clone()];
        print_ratio(&format!("save to new speed, {state}, median"), sides.clone().map(median), "ms");
        print_ratio(&format!("save to new speed, {state}, worst of {}", sides[0].len()), sides.map(worst), "ms");
    }
    Ok(())
}

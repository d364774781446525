//! What has been said.

use std::collections::VecDeque;

use crate::game::prelude::*;
use crate::storage::LoggedLine;
use crate::story::LineId;

const MAX_LINES_KEPT: usize = 500;

/// The latest last. Skipped lines are here too.
#[derive(Resource, Clone, Default)]
pub struct DialogueLog(pub VecDeque<LoggedLine>);

impl DialogueLog {
    pub(super) fn add(&mut self, story: &Story, line: LineId) {
        let line = &story.lines[line];
        self.0.push_back(LoggedLine {
            speaker: story.characters.name(line.who).to_owned(),
            text: line.text.clone(),
            cut: line.cut.clone(),
        });
        self.0.drain(..self.0.len().saturating_sub(MAX_LINES_KEPT));
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<DialogueLog>().add_observer(log_line);
}

fn log_line(started: On<LineStarted>, story: Res<LoadedStory>, mut log: ResMut<DialogueLog>) {
    let line = &story.lines[started.0];
    debug!(target: "speech", "{}: {}", story.characters[line.who].name, line.text);
    log.add(&story, started.0);
}

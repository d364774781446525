//! A reply that breath can cut has a mark at each place, and so has its translation.

use serde::{Deserialize, Serialize};

pub const MARK: &str = " | ";

/// How much of such a reply he gets out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cut {
    /// The whole reply, with its marks.
    pub marked: String,
    /// The mark that he stops at. None if he says it all.
    pub mark: Option<usize>,
}

pub(super) fn stretches(marked: &str) -> Vec<&str> {
    marked.split(MARK.trim()).map(str::trim).collect()
}

impl Cut {
    /// What he says of this version of the reply, and what he does not.
    pub fn split(&self, marked: &str) -> (String, String) {
        let all = stretches(marked);
        let (said, unsaid) = all.split_at(self.mark.map_or(all.len(), |mark| mark.saturating_add(1).min(all.len())));
        (said.join(" "), unsaid.iter().map(|stretch| format!(" {stretch}")).collect())
    }

    pub fn trailing_off(said: &str) -> String {
        format!("{}…", said.trim_end_matches([',', ';', ':', '.', '…']))
    }
}

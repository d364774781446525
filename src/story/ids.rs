//! Typed positions in a story's tables. They mean nothing in another story, so saves hold names instead.

macro_rules! ids {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);

        impl $name {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl From<usize> for $name {
            fn from(index: usize) -> Self {
                Self(index as u32)
            }
        }

        impl From<$name> for usize {
            fn from(id: $name) -> Self {
                id.index()
            }
        }
    )*};
}

ids!(
    CharacterId,
    CloseUpId,
    FlagId,
    ItemId,
    LineId,
    ParameterId,
    PuzzleId,
    RoomId,
    SheetId,
    SpotId,
    ThingId,
    TimedGaitId,
    TopicId,
    TrialId
);

/// A thing or a spot, whose id is unique only within its room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct InRoom<K> {
    pub room: RoomId,
    pub id: K,
}

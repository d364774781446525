//! Typed ids, and the tables that turn the names in the files into them.

use std::{
    fmt,
    hash::{Hash, Hasher},
    marker::PhantomData,
    ops::{Index, IndexMut},
};

use indexmap::IndexMap;

use super::Room;

/// A position in a [`Table`]. It means nothing in another story, so saves hold names instead.
pub struct Id<T>(u32, PhantomData<fn() -> T>);

impl<T> Id<T> {
    pub(super) fn new(index: usize) -> Self {
        Self(index as u32, PhantomData)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A thing or a spot, whose name is its own only within its room.
pub struct InRoom<T> {
    pub room: Id<Room>,
    pub id: Id<T>,
}

/// Deriving these would ask the same of `T`, which is only a marker.
macro_rules! value_traits {
    ($type:ident, |$this:ident| $key:expr) => {
        impl<T> $type<T> {
            fn key(self) -> impl Hash + Eq + fmt::Debug {
                let $this = self;
                $key
            }
        }
        impl<T> Copy for $type<T> {}
        impl<T> Clone for $type<T> {
            fn clone(&self) -> Self {
                *self
            }
        }
        impl<T> Eq for $type<T> {}
        impl<T> PartialEq for $type<T> {
            fn eq(&self, other: &Self) -> bool {
                self.key() == other.key()
            }
        }
        impl<T> Hash for $type<T> {
            fn hash<H: Hasher>(&self, hasher: &mut H) {
                self.key().hash(hasher);
            }
        }
        impl<T> fmt::Debug for $type<T> {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                write!(f, "#{:?}", self.key())
            }
        }
    };
}

value_traits!(Id, |id| id.0);
value_traits!(InRoom, |it| (it.room.0, it.id.0));

#[derive(Clone, Debug)]
pub struct Table<T>(IndexMap<String, T>);

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(IndexMap::new())
    }
}

impl<T> Table<T> {
    pub(super) fn insert(&mut self, name: &str, value: T) -> Id<T> {
        Id::new(self.0.insert_full(name.to_owned(), value).0)
    }

    pub fn id(&self, name: &str) -> Option<Id<T>> {
        self.0.get_index_of(name).map(Id::new)
    }

    pub fn name(&self, id: Id<T>) -> &str {
        self.0.get_index(id.index()).map_or("", |(name, _)| name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn ids(&self) -> impl ExactSizeIterator<Item = Id<T>> + Clone + use<T> {
        (0..self.0.len()).map(Id::new)
    }

    pub fn values(&self) -> impl ExactSizeIterator<Item = &T> + Clone {
        self.0.values()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Id<T>, &T)> + Clone {
        self.ids().zip(self.values())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}

impl<T> Index<Id<T>> for Table<T> {
    type Output = T;

    fn index(&self, id: Id<T>) -> &T {
        &self.0[id.index()]
    }
}

impl<T> IndexMut<Id<T>> for Table<T> {
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        &mut self.0[id.index()]
    }
}

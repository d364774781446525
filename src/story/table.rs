//! A list that is indexed by typed ids, and finds an id by its name in the files.

use std::marker::PhantomData;
use std::ops::Index;

use indexmap::IndexMap;

#[derive(Clone, Debug)]
pub struct Table<K, T>(IndexMap<String, T>, PhantomData<K>);

impl<K, T> Default for Table<K, T> {
    fn default() -> Self {
        Self(IndexMap::new(), PhantomData)
    }
}

impl<K: From<usize> + Into<usize>, T> Table<K, T> {
    pub(super) fn insert(&mut self, name: &str, value: T) -> K {
        K::from(self.0.insert_full(name.to_owned(), value).0)
    }

    pub fn id(&self, name: &str) -> Option<K> {
        self.0.get_index_of(name).map(K::from)
    }

    pub fn name(&self, id: K) -> &str {
        self.0.get_index(id.into()).map_or("", |(name, _)| name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn ids(&self) -> impl ExactSizeIterator<Item = K> + Clone + use<K, T> {
        (0..self.0.len()).map(K::from)
    }

    pub fn values(&self) -> impl ExactSizeIterator<Item = &T> + Clone {
        self.0.values()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (K, &T)> + Clone {
        self.ids().zip(self.values())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}

impl<K: Into<usize>, T> Index<K> for Table<K, T> {
    type Output = T;

    fn index(&self, id: K) -> &T {
        &self.0[id.into()]
    }
}

//! The hash table of dicts and sets, which keeps the order of insertion.
//!
//! A removal leaves a gap, as in CPython. `IndexMap` closes it at once, so a cache that evicts would take quadratic time.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::Key;

/// Up to this many entries are searched one by one, which spares a small table its index.
const UNINDEXED: usize = 8;

#[derive(Clone, Debug)]
pub struct Table<T> {
    /// Neither the entry at `first` nor the last is a gap.
    entries: Vec<Option<(Key, T)>>,
    /// It is empty until `entries` outgrows `UNINDEXED`, and then has every key.
    index: HashTable<Slot>,
    first: usize,
    length: usize,
    removals: usize,
}

/// It holds the hash, so that a search or a resize need not visit the entry.
#[derive(Clone, Copy, Debug)]
struct Slot {
    place: u32,
    hash: u32,
}

#[inline]
fn hash_of(key: &Key) -> u32 {
    FxBuildHasher.hash_one(key) as u32
}

#[inline]
fn spread(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), index: HashTable::new(), first: 0, length: 0, removals: 0 }
    }
}

impl<T> Table<T> {
    #[inline]
    pub fn len(&self) -> usize {
        self.length
    }

    /// How many entries have ever left it. A place stays valid while this is the same.
    pub fn removals(&self) -> usize {
        self.removals
    }

    /// The place of the key, or else its hash if the table has an index.
    #[inline]
    fn find(&self, key: &Key) -> Result<usize, Option<u32>> {
        let holds = |entry: &Option<(Key, T)>| entry.as_ref().is_some_and(|(known, _)| known.is(key));
        if self.index.is_empty() {
            return self.entries.iter().position(holds).ok_or(None);
        }
        let hash = hash_of(key);
        let slot = self.index.find(spread(hash), |slot| slot.hash == hash && holds(&self.entries[slot.place as usize]));
        slot.map(|slot| slot.place as usize).ok_or(Some(hash))
    }

    pub fn contains_key(&self, key: &Key) -> bool {
        self.find(key).is_ok()
    }

    pub fn get(&self, key: &Key) -> Option<&T> {
        self.entries[self.find(key).ok()?].as_ref().map(|(_, item)| item)
    }

    pub fn get_mut(&mut self, key: &Key) -> Option<&mut T> {
        let place = self.find(key).ok()?;
        self.entries[place].as_mut().map(|(_, item)| item)
    }

    /// Adds the entry at the end. If the key is there already, this hands the item back with the one that it has.
    #[inline]
    pub fn try_insert(&mut self, key: Key, item: T) -> Option<(&mut T, T)> {
        let hash = match self.find(&key) {
            Ok(place) => return self.entries[place].as_mut().map(|(_, old)| (old, item)),
            Err(hash) => hash,
        };
        // The memory limit ends a program long before a place overflows.
        let place = self.entries.len() as u32;
        if self.entries.capacity() == 0 {
            self.entries.reserve(UNINDEXED);
        }
        self.entries.push(Some((key, item)));
        self.length += 1;
        match hash {
            Some(hash) => _ = self.index.insert_unique(spread(hash), Slot { place, hash }, |slot| spread(slot.hash)),
            None if self.entries.len() > UNINDEXED => self.compact(),
            None => {}
        }
        None
    }

    pub fn remove(&mut self, key: &Key) -> Option<T> {
        self.take(self.find(key).ok()?).map(|(_, item)| item)
    }

    pub fn pop(&mut self, is_last: bool) -> Option<T> {
        self.take(if is_last { self.entries.len().checked_sub(1)? } else { self.first }).map(|(_, item)| item)
    }

    /// Moves an entry to the end or to the start, and says whether it was there.
    pub fn move_to_end(&mut self, key: &Key, is_last: bool) -> bool {
        let Some((key, item)) = self.find(key).ok().and_then(|place| self.take(place)) else { return false };
        if is_last {
            self.try_insert(key, item);
        } else {
            self.prepend(key, item);
        }
        true
    }

    fn prepend(&mut self, key: Key, item: T) {
        if self.first == 0 {
            self.entries.retain(Option::is_some);
            // With this many gaps in front the next moves are quick, and no removal closes them at once.
            self.first = self.length / 2 + 1;
            self.entries.splice(..0, std::iter::repeat_with(|| None).take(self.first));
            self.reindex();
        }
        (self.first, self.length) = (self.first - 1, self.length + 1);
        if !self.index.is_empty() {
            let slot = Slot { place: self.first as u32, hash: hash_of(&key) };
            self.index.insert_unique(spread(slot.hash), slot, |slot| spread(slot.hash));
        }
        self.entries[self.first] = Some((key, item));
    }

    pub fn retain(&mut self, keeps: impl Fn(&Key) -> bool) {
        self.entries.retain(|entry| entry.as_ref().is_some_and(|(key, _)| keeps(key)));
        self.removals += self.length - self.entries.len();
        self.compact();
    }

    fn take(&mut self, place: usize) -> Option<(Key, T)> {
        let entry = self.entries.get_mut(place)?.take()?;
        if !self.index.is_empty()
            && let Ok(slot) = self.index.find_entry(spread(hash_of(&entry.0)), |slot| slot.place as usize == place)
        {
            slot.remove();
        }
        (self.length, self.removals) = (self.length - 1, self.removals + 1);
        while self.entries.pop_if(|last| last.is_none()).is_some() {}
        self.first = self.next_from(0).map_or(0, |(after, _)| after - 1);
        if self.entries.len() > 2 * self.length + UNINDEXED {
            self.compact();
        }
        Some(entry)
    }

    /// Closes the gaps.
    #[cold]
    fn compact(&mut self) {
        self.entries.retain(Option::is_some);
        (self.first, self.length) = (0, self.entries.len());
        self.reindex();
    }

    fn reindex(&mut self) {
        let indexed = if self.entries.len() > UNINDEXED { &self.entries[..] } else { &[] };
        self.index = HashTable::with_capacity(2 * indexed.len());
        for (entry, place) in indexed.iter().zip(0..) {
            let Some((key, _)) = entry else { continue };
            let hash = hash_of(key);
            self.index.insert_unique(spread(hash), Slot { place, hash }, |slot| spread(slot.hash));
        }
    }

    /// The first item at or after a place, and the place after it.
    #[inline]
    pub fn next_from(&self, place: usize) -> Option<(usize, &T)> {
        (place.max(self.first)..self.entries.len())
            .find_map(|place| Some((place + 1, &self.entries[place].as_ref()?.1)))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Key, &T)> {
        self.entries.iter().flatten().map(|(key, item)| (key, item))
    }

    pub fn keys(&self) -> impl Iterator<Item = &Key> {
        self.iter().map(|(key, _)| key)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.entries.iter_mut().flatten().map(|(_, item)| item)
    }
}

#[cfg(test)]
mod tests {
    use indexmap::IndexMap;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn it_agrees_with_an_index_map(range in 1..60i64, steps in prop::collection::vec((0..24u8, 0..60i64), 0..400)) {
            let (mut table, mut model) = (Table::default(), IndexMap::new());
            for (item, (action, key)) in steps.into_iter().enumerate() {
                let key = Key::Int(key % range);
                match action {
                    0..12 => {
                        prop_assert_eq!(table.try_insert(key.clone(), item).is_some(), model.contains_key(&key));
                        model.entry(key.clone()).or_insert(item);
                    }
                    12..17 => prop_assert_eq!(table.remove(&key), model.shift_remove(&key)),
                    17 => prop_assert_eq!(table.pop(true), model.pop().map(|(_, item)| item)),
                    18 => prop_assert_eq!(table.pop(false), model.shift_remove_index(0).map(|(_, item)| item)),
                    19..23 => {
                        let (place, is_last) = (model.get_index_of(&key), action > 19);
                        prop_assert_eq!(table.move_to_end(&key, is_last), place.is_some());
                        place.into_iter().for_each(|place| model.move_index(place, if is_last { model.len() - 1 } else { 0 }));
                    }
                    _ => {
                        table.retain(|known| *known != key);
                        model.shift_remove(&key);
                    }
                }
                prop_assert_eq!((table.len(), table.get(&key)), (model.len(), model.get(&key)));
                prop_assert!(table.iter().eq(&model));
                let walk = std::iter::successors(table.next_from(0), |(place, _)| table.next_from(*place));
                prop_assert!(walk.map(|(_, item)| item).eq(model.values()));
            }
        }
    }
}

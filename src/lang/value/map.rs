//! Maps, in the order of insertion. A set is a map whose values are `Nothing`.

use super::list::FEW;
use super::{Entries, Entry, Map, Value};
use crate::lang::error::Result;
use crate::lang::memory::{self, Charge, OVERHEAD};
use crate::lang::shared::{Editable, Weight};
use hashbrown::HashTable;
use std::mem;

#[derive(Clone)]
pub(crate) enum Edit {
    /// After the last entry, or where one was removed. It has the key's hash.
    Insert(usize, u32, Entry),
    Remove(usize),
    /// As `Remove` for the last entry, but it leaves no hole.
    Pop,
    Set(usize, Value),
}

impl Editable for Entries {
    type Edit = Edit;

    #[inline]
    fn apply(&mut self, edit: Edit) -> Edit {
        match edit {
            Edit::Insert(place, hash, entry) if place == self.slots.len() => {
                self.push(hash, entry);
                Edit::Pop
            }
            Edit::Insert(place, hash, entry) => {
                self.enter(place, hash);
                self.slots[place] = entry;
                Edit::Remove(place)
            }
            Edit::Remove(place) => self.take(place),
            Edit::Pop => {
                let undo = self.take(self.slots.len() - 1);
                self.slots.pop();
                undo
            }
            Edit::Set(place, value) => Edit::Set(place, mem::replace(&mut self.slots[place].value, value)),
        }
    }

    fn copy_cost(&self) -> usize {
        self.len().saturating_sub(FEW) / 2
    }
}

impl Entries {
    pub(crate) fn len(&self) -> usize {
        self.places.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&Value, &Value)> {
        self.slots.iter().filter(|entry| !entry.key.is_nothing()).map(|entry| (&entry.key, &entry.value))
    }

    /// The first entry from a position on, which it moves past that.
    #[inline]
    pub(crate) fn next_entry(&self, position: &mut i64) -> Option<(&Value, &Value)> {
        *position = (*position).max(self.first as i64);
        let entry = self
            .slots
            .get(*position as usize..)?
            .iter()
            .inspect(|_| *position += 1)
            .find(|entry| !entry.key.is_nothing());
        entry.map(|entry| (&entry.key, &entry.value))
    }

    #[inline]
    pub(crate) fn get(&self, key: &Value) -> Option<&Value> {
        self.place(key.hashed(), key).map(|place| &self.slots[place].value)
    }

    #[inline(always)]
    pub(super) fn place(&self, hash: u32, key: &Value) -> Option<usize> {
        let is_it = |&(place, other): &(u32, u32)| other == hash && self.slots[place as usize].key == *key;
        self.places.find(spread(hash), is_it).map(|&(place, _)| place as usize)
    }

    #[inline(always)]
    fn enter(&mut self, place: usize, hash: u32) {
        self.first = self.first.min(place);
        self.places.insert_unique(spread(hash), (place as u32, hash), |&(_, hash)| spread(hash));
    }

    #[inline(always)]
    fn push(&mut self, hash: u32, entry: Entry) {
        if self.slots.len() == self.slots.capacity() {
            self.grow();
        }
        self.enter(self.slots.len(), hash);
        self.slots.push(entry);
    }

    /// A map of middling size grows fourfold, as most of its time would go into growing.
    #[cold]
    fn grow(&mut self) {
        let more = if (FEW..1 << 15).contains(&self.len()) { 3 * self.len() } else { self.len().max(3) };
        self.slots.reserve(more);
        self.places.reserve(more, |&(_, hash)| spread(hash));
        self.recharge();
    }

    /// Leaves a hole, and gives the edit that fills it again.
    fn take(&mut self, place: usize) -> Edit {
        let entry = mem::take(&mut self.slots[place]);
        let hash = entry.key.hashed();
        if let Ok(found) = self.places.find_entry(spread(hash), |&(other, _)| other as usize == place) {
            found.remove();
        }
        self.first += self.slots.iter().skip(self.first).take_while(|entry| entry.key.is_nothing()).count();
        Edit::Insert(place, hash, entry)
    }

    #[inline]
    fn recharge(&mut self) {
        self.charge.set(2 * OVERHEAD + self.slots.capacity() * (size_of::<Entry>() + 4 * size_of::<u32>()));
    }

    /// Only once they are most of it.
    #[inline(always)]
    fn close_holes(&mut self) {
        if self.slots.len() > 2 * self.len() + FEW {
            self.compact();
        }
    }

    #[cold]
    fn compact(&mut self) {
        self.first = 0;
        let mut live = 0;
        let new_place = |entry: &Entry| (live, live += u32::from(!entry.key.is_nothing())).0;
        let new_places = Vec::from_iter(self.slots.iter().map(new_place));
        self.places.iter_mut().for_each(|(place, _)| *place = new_places[*place as usize]);
        self.places.shrink_to(2 * self.len(), |&(_, hash)| spread(hash));
        self.slots.retain(|entry| !entry.key.is_nothing());
        self.slots.shrink_to(2 * self.len());
        self.recharge();
    }
}

/// The table reads both ends of a 64-bit hash.
#[inline(always)]
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Map {
    pub(in crate::lang) fn empty() -> Self {
        let entries =
            Entries { slots: Vec::new(), first: 0, places: HashTable::new(), charge: Charge::new(2 * OVERHEAD) };
        Self::holding(entries, Weight::EMPTY_COLLECTION)
    }

    /// A key that is there already keeps its place.
    pub(in crate::lang) fn insert(&mut self, key: Value, value: Value) -> Result<()> {
        let (hash, entries) = (key.hashed(), self.read());
        let (found, end) = (entries.place(hash, &key), entries.slots.len());
        drop(entries);
        match found {
            Some(_) if value.is_nothing() => Ok(()),
            Some(place) => self.set(place, value),
            None => {
                let weight = self.weight().with(key.weight().beside(value.weight()))?;
                match self.unshared() {
                    Some((entries, own_weight)) => {
                        entries.close_holes();
                        entries.push(hash, Entry { key, value });
                        *own_weight = weight;
                    }
                    None => {
                        self.edit(Edit::Insert(end, hash, Entry { key, value }), weight);
                        self.tidy()?;
                    }
                }
                memory::check()
            }
        }
    }

    #[inline]
    pub(super) fn set(&mut self, place: usize, value: Value) -> Result<()> {
        let old = self.read().slots[place].value.weight();
        let weight = self.weight().without(old).with(value.weight())?;
        if let Some((entries, own_weight)) = self.unshared().filter(|_| old.depth == 0) {
            entries.slots[place].value.assign(value);
            *own_weight = weight;
            return Ok(());
        }
        self.edit(Edit::Set(place, value), weight);
        self.tidy()
    }

    /// Changes the value of a key, which is first given that of `start` if it has none.
    pub(in crate::lang) fn change(
        &mut self,
        key: Value,
        start: fn() -> Value,
        change: impl FnOnce(&mut Value) -> Result<()>,
    ) -> Result<()> {
        if let Some((value, weight)) = self.unshared_value(&key) {
            return value.change_within(weight, change)?;
        }
        let mut value = self.read().get(&key).cloned().unwrap_or_else(start);
        change(&mut value).and_then(|()| self.insert(key, value))
    }

    /// Says whether the key was there.
    pub(in crate::lang) fn remove(&mut self, key: &Value) -> Result<bool> {
        let entries = self.read();
        let Some(place) = entries.place(key.hashed(), key) else { return Ok(false) };
        let weight =
            self.weight().without(entries.slots[place].key.weight().beside(entries.slots[place].value.weight()));
        drop(entries);
        self.edit(Edit::Remove(place), weight);
        self.tidy().map(|()| true)
    }

    /// Older versions know entries by their places, so only a map that nothing else holds can close its holes.
    fn tidy(&mut self) -> Result<()> {
        let Some((entries, weight)) = self.unshared() else { return Ok(()) };
        entries.close_holes();
        if entries.len() <= FEW && weight.depth > 1 {
            let mut weights = entries.iter().map(|(key, value)| key.weight().beside(value.weight()));
            *weight = weights.try_fold(Weight::EMPTY_COLLECTION, Weight::with)?;
        }
        Ok(())
    }

    /// The value of a key and the map's weight, if they can be changed in place.
    #[inline]
    pub(super) fn unshared_value(&mut self, key: &Value) -> Option<(&mut Value, &mut Weight)> {
        let (entries, weight) = self.unshared()?;
        entries.place(key.hashed(), key).map(|place| (&mut entries.slots[place].value, weight))
    }
}

//! Values that never change, yet are cheap to edit.
//!
//! What nothing else holds is edited in place. Otherwise the new version takes the contents, and the old one keeps only
//! the edit that leads back to it. If it is ever read again, it takes the contents back in the same way.
//! So `xs = push(xs, x)` takes constant time, though `xs` is still bound while `push` runs. See Henry Baker, "Shallow
//! binding makes functional arrays fast", 1991.

use super::error::{Result, ScriptError};
use super::limits;
use smallvec::SmallVec;
use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;
use std::{fmt, mem};

/// The contents of a string, a list or a map.
pub(crate) trait Editable: Clone {
    type Edit: Clone;

    /// Gives the edit that undoes this one.
    fn apply(&mut self, edit: Self::Edit) -> Self::Edit;

    /// About how many moves from one version to another cost as much as one copy.
    fn copy_cost(&self) -> usize;
}

/// All that a value holds, however much of that is shared: what printing or comparing it has to walk.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Weight {
    /// The items in the high half and the bytes of text in the low, so that a weight fits two registers.
    size: u64,
    /// Removing an item may leave this too high.
    pub depth: u32,
}

impl Weight {
    pub(super) const EMPTY_COLLECTION: Self = Self { size: 0, depth: 1 };
    const ITEM: u64 = 1 << 32;

    #[inline]
    pub(super) fn of_text(bytes: u32) -> Self {
        Self { size: bytes.into(), depth: 0 }
    }

    #[inline]
    pub(super) fn text_bytes(self) -> usize {
        self.size as u32 as usize
    }

    /// That of two values which count as one item.
    #[inline]
    pub(super) fn beside(self, other: Self) -> Self {
        Self { size: self.size + other.size, depth: self.depth.max(other.depth) }
    }

    #[inline]
    pub(super) fn plus(self, item: Self) -> Self {
        self.beside(Self { size: item.size + Self::ITEM, depth: item.depth + 1 })
    }

    #[inline]
    pub(super) fn without(self, item: Self) -> Self {
        Self { size: self.size - item.size - Self::ITEM, ..self }
    }

    /// As `plus`, within the limits.
    #[inline(always)]
    pub(super) fn with(self, item: Self) -> Result<Self> {
        self.plus(item).checked()
    }

    #[inline(always)]
    pub(super) fn checked(self) -> Result<Self> {
        if self.size / Self::ITEM > limits::LIST_ITEMS as u64 {
            Err(past_limit("the list is too long", limits::LIST_ITEMS, "items"))
        } else if self.text_bytes() > limits::LIST_TEXT_BYTES {
            Err(past_limit("the list holds too much text", limits::LIST_TEXT_BYTES, "bytes"))
        } else if self.depth as usize > limits::NESTING {
            Err(past_limit("lists are nested too deeply", limits::NESTING, "levels"))
        } else {
            Ok(self)
        }
    }
}

#[cold]
fn past_limit(fault: &str, limit: usize, unit: &str) -> ScriptError {
    ScriptError::past_limit(fault, limit, unit).note("a map, a set and a function that keeps values count as lists")
}

pub(crate) struct Shared<T: Editable>(Rc<Version<T>>);

struct Version<T: Editable> {
    weight: Weight,
    /// How often the contents have moved since they were copied, or last had one holder.
    moves: Cell<u32>,
    state: RefCell<State<T>>,
}

#[derive(Default)]
enum State<T: Editable> {
    Whole(T),
    /// It is the other version, after this edit.
    Behind(T::Edit, Shared<T>),
    /// Only while it moves from one state to the other.
    #[default]
    Taken,
}

impl<T: Editable> Shared<T> {
    #[inline(always)]
    pub(super) fn holding(contents: T, weight: Weight) -> Self {
        Self(Rc::new(Version { weight, moves: Cell::new(0), state: State::Whole(contents).into() }))
    }

    /// As `holding`, but `fill` puts the contents straight in their place. To move them there takes as long again.
    #[inline(always)]
    pub(super) fn filled(empty: T, weight: Weight, fill: impl FnOnce(&mut T)) -> Self {
        let mut new = Self::holding(empty, weight);
        if let Some((contents, _)) = new.unshared() {
            fill(contents);
        }
        new
    }

    #[inline]
    pub(super) fn weight(&self) -> Weight {
        self.0.weight
    }

    /// The same for all copies of one value, and for no other.
    pub(super) fn address(&self) -> *const () {
        Rc::as_ptr(&self.0).cast()
    }

    #[inline(always)]
    pub(crate) fn read(&self) -> Ref<'_, T> {
        self.at_hand().unwrap_or_else(|| self.fetch())
    }

    /// As `read`, where that takes no time and no memory.
    #[inline(always)]
    pub(super) fn at_hand(&self) -> Option<Ref<'_, T>> {
        Ref::filter_map(
            self.0.state.borrow(),
            |state| if let State::Whole(contents) = state { Some(contents) } else { None },
        )
        .ok()
    }

    /// The contents and their weight, if nothing else can see them change.
    #[inline(always)]
    pub(super) fn unshared(&mut self) -> Option<(&mut T, &mut Weight)> {
        let Version { weight, moves, state } = Rc::get_mut(&mut self.0)?;
        let State::Whole(contents) = state.get_mut() else { return None };
        moves.set(0);
        Some((contents, weight))
    }

    /// `weight` is that of the result.
    #[inline]
    pub(super) fn edit(&mut self, edit: T::Edit, weight: Weight) {
        match self.unshared() {
            Some((contents, own_weight)) => {
                contents.apply(edit);
                *own_weight = weight;
            }
            None => *self = self.edited(edit, weight),
        }
    }

    fn edited(&self, edit: T::Edit, weight: Weight) -> Self {
        // Only an edit that makes it deeper can put an old version inside the new, and those two would never be freed.
        let is_worth_it = self.read().copy_cost() > self.0.moves.get() as usize && weight.depth == self.0.weight.depth;
        if is_worth_it
            && let Ok(mut state) = self.0.state.try_borrow_mut()
            && let State::Whole(mut contents) = mem::take(&mut *state)
        {
            let undo = contents.apply(edit);
            let newer = Self(Rc::new(Version {
                weight,
                moves: Cell::new(self.0.moves.get() + 1),
                state: State::Whole(contents).into(),
            }));
            *state = State::Behind(undo, newer.clone());
            return newer;
        }
        let mut copy = copy(&*self.read());
        copy.apply(edit);
        Self::holding(copy, weight)
    }

    /// Brings the contents here, from version to version. Once that has cost as much as a copy, it makes one.
    #[cold]
    fn fetch(&self) -> Ref<'_, T> {
        let (mut path, mut holder) = (SmallVec::<[Self; 4]>::new(), self.clone());
        while let Some(next) = holder.next() {
            path.push(mem::replace(&mut holder, next));
        }
        let mut moves = holder.0.moves.get() as usize;
        if path.len() + moves <= 2 * holder.read().copy_cost() && holder.0.state.try_borrow_mut().is_ok() {
            while let Some(version) = path.pop()
                && let (State::Behind(edit, link), State::Whole(mut contents)) =
                    (version.0.state.take(), holder.0.state.take())
            {
                drop(link);
                holder.0.state.replace(State::Behind(contents.apply(edit), version.clone()));
                version.0.state.replace(State::Whole(contents));
                // A version that nothing else holds is freed here, as if the edit had never been made.
                moves = if Rc::strong_count(&holder.0) == 1 { moves.saturating_sub(1) } else { moves + 1 };
                holder = version;
            }
        } else {
            let mut contents = copy(&*holder.read());
            for version in path.iter().rev() {
                if let State::Behind(edit, _) = &*version.0.state.borrow() {
                    contents.apply(edit.clone());
                }
            }
            self.0.state.replace(State::Whole(contents));
        }
        self.0.moves.set(moves as u32);
        self.at_hand().expect("the contents were just brought here")
    }

    /// The version that this one is behind.
    fn next(&self) -> Option<Self> {
        if let State::Behind(_, next) = &*self.0.state.borrow() { Some(next.clone()) } else { None }
    }
}

fn copy<T: Editable>(contents: &T) -> T {
    #[cfg(test)]
    COPIED.set(COPIED.get() + contents.copy_cost());
    contents.clone()
}

#[cfg(test)]
thread_local! {
    /// The `copy_cost` of all the copies that were made, by which tests tell that work is not quadratic.
    pub(super) static COPIED: Cell<usize> = const { Cell::new(0) };
}

impl<T: Editable> Clone for Shared<T> {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Editable> fmt::Debug for Shared<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.weight().fmt(f)
    }
}

impl<T: Editable> Drop for Version<T> {
    /// Frees a long run of versions in a loop, where the default would recurse.
    #[inline]
    fn drop(&mut self) {
        let state = self.state.get_mut();
        while let State::Behind(_, Shared(newer)) = state
            && let Some(newer) = Rc::get_mut(newer)
        {
            *state = newer.state.take();
        }
    }
}

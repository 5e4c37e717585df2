//! What each shape can do for one target, and what steps make of it, worked out once.

use super::aim::{Aim, View};
use super::sieve::{Marks, Roles, Sieve, UNLISTED};
use super::target::Target;
use crate::physics::Op;
use crate::search::steps::SINGLE_OPS;
use crate::shape::{Form, Grid, Word};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The number of a shape among `Profiles`.
pub(super) type ShapeId = u32;

#[derive(Clone, Copy)]
pub(super) struct Profile<W> {
    pub form: Form<W>,
    pub view: View<W>,
    pub roles: Roles,
    /// Whether the last step could take it as a base, or for one of its halves.
    pub is_anchor: bool,
    /// Whether the aims could miss an ending once it has been made.
    pub escapes: bool,
    /// Where the aims that it wants are kept.
    aims: (u32, u32),
}

pub(super) struct Profiles<'a, W> {
    grid: &'a Grid<W>,
    pub sieve: Sieve<'a, W>,
    ids: FxHashMap<Form<W>, ShapeId>,
    profiles: Vec<Profile<W>>,
    aims: Vec<(Aim<W>, Marks)>,
    /// The results of the steps on two shapes, or on one.
    results: FxHashMap<(ShapeId, Option<ShapeId>), [ShapeId; 4]>,
}

impl<'a, W: Word> Profiles<'a, W> {
    pub(super) fn new(grid: &'a Grid<W>, target: Arc<Target<W>>) -> Self {
        let (ids, profiles, aims, results) = Default::default();
        Self { grid, sieve: Sieve::new(grid, target), ids, profiles, aims, results }
    }

    /// The most that the tables may take, if each doubles when it next grows.
    pub(super) fn bytes(&self) -> usize {
        let maps = self.ids.len() * size_of::<(Form<W>, ShapeId)>() + self.results.len() * size_of::<[ShapeId; 7]>();
        2 * (size_of_val(&self.profiles[..]) + size_of_val(&self.aims[..])) + 4 * maps
    }

    /// Forgets every shape, so that no id keeps its meaning.
    pub(super) fn clear(&mut self) {
        self.ids.clear();
        self.profiles.clear();
        self.aims.clear();
        self.results.clear();
    }

    #[inline]
    pub(super) fn at(&self, id: ShapeId) -> &Profile<W> {
        &self.profiles[id as usize]
    }

    #[inline]
    pub(super) fn id_of(&mut self, form: Form<W>) -> ShapeId {
        self.ids.get(&form).copied().unwrap_or_else(|| self.add(form))
    }

    /// The aims for the other input of a last step that takes the shape.
    #[inline]
    pub(super) fn aims(&self, profile: &Profile<W>) -> &[(Aim<W>, Marks)] {
        &self.aims[profile.aims.0 as usize..profile.aims.1 as usize]
    }

    /// Both results of `swap(a, b)`, then those of `stack(a, b)` and `stack(b, a)`.
    #[inline]
    pub(super) fn pair_results(&mut self, a: ShapeId, b: ShapeId) -> [ShapeId; 4] {
        self.results.get(&(a, Some(b))).copied().unwrap_or_else(|| self.add_results(a, Some(b)))
    }

    #[inline]
    pub(super) fn single_results(&mut self, a: ShapeId) -> impl Iterator<Item = (Op, ShapeId)> + use<W> {
        let results = self.results.get(&(a, None)).copied().unwrap_or_else(|| self.add_results(a, None));
        SINGLE_OPS.into_iter().zip(results)
    }

    #[cold]
    fn add_results(&mut self, a: ShapeId, b: Option<ShapeId>) -> [ShapeId; 4] {
        let (grid, form) = (self.grid, self.at(a).form);
        let results = match b.map(|b| self.at(b).form) {
            None => SINGLE_OPS.map(|op| grid.apply(op, form, form)[0]),
            Some(other) => {
                let [one, another] = grid.swap(form, other);
                [one, another, grid.stack(form, other), grid.stack(other, form)]
            }
        };
        let results = results.map(|result| self.id_of(result));
        self.results.insert((a, b), results);
        results
    }

    #[cold]
    fn add(&mut self, form: Form<W>) -> ShapeId {
        let (grid, target, from) = (self.grid, &self.sieve.target, self.aims.len());
        let (view, marked) = (View::of(grid, form), |aim| (aim, self.sieve.mark(&aim)));
        self.aims.extend(target.aims_of_anchor(grid, form).map(marked));
        let is_anchor = self.aims.len() > from;
        self.aims.extend(target.aims_under(grid, form, view).map(marked));
        let escapes = target.escapes_with(grid, form, view);
        let wants = self.aims[from..].iter().fold(if escapes { UNLISTED } else { 0 }, |marks, (_, mark)| marks | mark);
        let roles = Roles { wants, ..self.sieve.roles(form, view) };
        let (id, aims) = (self.profiles.len() as ShapeId, (from as u32, self.aims.len() as u32));
        self.profiles.push(Profile { form, view, roles, is_anchor, escapes, aims });
        self.ids.insert(form, id);
        id
    }
}

//! What each shape can do for one target, worked out once for each shape.

use super::aim::{Aim, View};
use super::sieve::{Marks, Roles, Sieve, UNLISTED};
use super::target::Target;
use crate::shape::{Form, Grid, Word};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy)]
pub struct Profile<W> {
    pub view: View<W>,
    pub roles: Roles,
    /// Whether the last step could take it as a base, or for one of its halves.
    pub is_anchor: bool,
    /// Whether the aims could miss an ending once it has been made.
    pub escapes: bool,
    /// Where the aims that it wants are kept.
    aims: (u32, u32),
}

pub struct Profiles<'a, W> {
    grid: &'a Grid<W>,
    target: &'a Target<W>,
    pub sieve: Sieve<'a, W>,
    places: FxHashMap<Form<W>, u32>,
    profiles: Vec<Profile<W>>,
    aims: Vec<(Aim<W>, Marks)>,
    most_bytes: usize,
}

impl<'a, W: Word> Profiles<'a, W> {
    pub fn new(grid: &'a Grid<W>, target: &'a Target<W>, most_bytes: usize) -> Self {
        let (places, profiles, aims) = Default::default();
        Self { grid, target, sieve: Sieve::new(grid, target), places, profiles, aims, most_bytes }
    }

    #[inline]
    pub fn of(&mut self, form: Form<W>) -> &Profile<W> {
        let place = self.places.get(&form).copied().unwrap_or_else(|| self.add(form));
        &self.profiles[place as usize]
    }

    /// The aims for the other input of a last step that takes the shape. `profile` must be the latest asked for.
    #[inline]
    pub fn aims(&self, profile: &Profile<W>) -> &[(Aim<W>, Marks)] {
        &self.aims[profile.aims.0 as usize..profile.aims.1 as usize]
    }

    #[cold]
    fn add(&mut self, form: Form<W>) -> u32 {
        // A table may double when it next grows.
        let entries = self.profiles.len() * (size_of::<Profile<W>>() + 2 * size_of::<(Form<W>, u32)>());
        if 2 * (entries + size_of_val(&self.aims[..])) > self.most_bytes {
            self.places.clear();
            self.profiles.clear();
            self.aims.clear();
        }
        let (grid, target, from) = (self.grid, self.target, self.aims.len());
        let (view, marked) = (View::of(grid, form), |aim| (aim, self.sieve.mark(&aim)));
        self.aims.extend(target.aims_of_anchor(grid, form).map(marked));
        let is_anchor = self.aims.len() > from;
        self.aims.extend(target.aims_under(grid, form, view).map(marked));
        let escapes = target.escapes_with(grid, form, view);
        let wants = self.aims[from..].iter().fold(if escapes { UNLISTED } else { 0 }, |marks, (_, mark)| marks | mark);
        let roles = Roles { wants, ..self.sieve.roles(form, view) };
        let place = self.profiles.len() as u32;
        self.profiles.push(Profile { view, roles, is_anchor, escapes, aims: (from as u32, self.aims.len() as u32) });
        self.places.insert(form, place);
        place
    }
}

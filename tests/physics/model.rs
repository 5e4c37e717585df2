//! The rules, cell by cell and word for word, with no care for speed. A cell is its two letters in game notation.

pub const GAP: [char; 2] = ['-', '-'];
pub const PIN: [char; 2] = ['P', '-'];

type Place = (usize, usize);

#[derive(Clone, Debug)]
pub struct Model {
    pub layers: Vec<Vec<[char; 2]>>,
}

impl Model {
    fn parts(&self) -> usize {
        self.layers[0].len()
    }

    fn places(&self) -> Vec<Place> {
        (0..self.layers.len()).flat_map(|layer| (0..self.parts()).map(move |part| (layer, part))).collect()
    }

    fn at(&self, (layer, part): Place) -> [char; 2] {
        self.layers.get(layer).map_or(GAP, |cells| cells[part])
    }

    fn is_crystal(&self, place: Place) -> bool {
        self.at(place)[0] == 'c'
    }

    fn is_solid(&self, place: Place) -> bool {
        ![GAP, PIN].contains(&self.at(place)) && !self.is_crystal(place)
    }

    fn height(&self) -> usize {
        self.layers.iter().rposition(|cells| cells.iter().any(|&cell| cell != GAP)).map_or(0, |layer| layer + 1)
    }

    fn beside(&self, (layer, part): Place) -> [Place; 2] {
        [(layer, (part + 1) % self.parts()), (layer, (part + self.parts() - 1) % self.parts())]
    }

    /// `found`, and every place that steps to a neighbour lead to.
    fn spread(&self, mut found: Vec<Place>, passes: impl Fn(Place, Place) -> bool) -> Vec<Place> {
        let mut next = 0;
        while let Some(&from) = found.get(next) {
            let vertical = [Some((from.0 + 1, from.1)), from.0.checked_sub(1).map(|layer| (layer, from.1))];
            for to in vertical.into_iter().flatten().chain(self.beside(from)) {
                if self.at(to) != GAP && passes(from, to) && !found.contains(&to) {
                    found.push(to);
                }
            }
            next += 1;
        }
        found
    }

    fn clear(&mut self, places: &[Place]) {
        places.iter().for_each(|&(layer, part)| self.layers[layer][part] = GAP);
    }

    fn those(&self, keep: impl Fn(Place) -> bool) -> Vec<Place> {
        self.places().into_iter().filter(|&place| keep(place)).collect()
    }

    fn shatter(&mut self, is_struck: impl Fn(&Self, Place) -> bool) {
        let struck = self.those(|place| self.is_crystal(place) && is_struck(self, place));
        self.clear(&self.spread(struck, |_, to| self.is_crystal(to)));
    }

    pub fn settle(&self) -> Self {
        let supported = self.spread(self.those(|place| place.0 == 0 && self.at(place) != GAP), |from, to| {
            let sideways = from.0 == to.0 && self.at(from) != PIN && self.at(to) != PIN;
            to.0 > from.0 || sideways || (self.is_crystal(from) && self.is_crystal(to))
        });
        let mut loose = self.clone();
        loose.clear(&supported);
        let mut settled = self.clone();
        settled.clear(&loose.those(|place| loose.is_crystal(place)));
        loose.clear(&loose.those(|place| loose.is_crystal(place)));
        while let Some(&first) = loose.those(|place| loose.at(place) != GAP).first() {
            let piece =
                loose.spread(vec![first], |from, to| from.0 == to.0 && loose.is_solid(from) && loose.is_solid(to));
            loose.clear(&piece);
            settled.clear(&piece);
            let mut layer = first.0;
            while layer > 0 && piece.iter().all(|&(_, part)| settled.at((layer - 1, part)) == GAP) {
                layer -= 1;
            }
            piece.iter().for_each(|&place| settled.layers[layer][place.1] = self.at(place));
        }
        settled
    }

    pub fn cut(&self) -> [Self; 2] {
        let is_east = |place: Place| place.1 < self.parts() / 2;
        let mut severed = self.clone();
        severed.shatter(|shape, place| {
            shape.beside(place).into_iter().any(|other| shape.is_crystal(other) && is_east(other) != is_east(place))
        });
        [true, false].map(|east| {
            let mut half = severed.clone();
            half.clear(&self.those(|place| is_east(place) != east));
            half.settle()
        })
    }

    pub fn rotate(&self) -> Self {
        let mut turned = self.clone();
        turned.layers.iter_mut().for_each(|cells| cells.rotate_right(1));
        turned
    }

    pub fn stack(&self, top: &Self) -> Self {
        if self.height() == 0 || top.height() == 0 {
            return if self.height() == 0 { top.clone() } else { self.clone() };
        }
        let held = Self { layers: [self.layers.clone(), vec![vec![GAP; self.parts()]], top.layers.clone()].concat() };
        Self { layers: held.settle().layers[..self.layers.len()].to_vec() }
    }

    pub fn swap(&self, other: &Self) -> [Self; 2] {
        if self.height() == 0 || other.height() == 0 {
            return [self.clone(), other.clone()];
        }
        let ([east, west], [other_east, other_west]) = (self.cut(), other.cut());
        [(east, other_west), (other_east, west)].map(|(mut whole, west)| {
            for (layer, part) in west.those(|place| west.at(place) != GAP) {
                whole.layers[layer][part] = west.layers[layer][part];
            }
            whole
        })
    }

    pub fn pin_push(&self) -> Self {
        let mut lifted = self.clone();
        lifted.layers.insert(0, self.layers[0].iter().map(|&cell| if cell == GAP { GAP } else { PIN }).collect());
        lifted.shatter(|_, place| place.0 == self.layers.len());
        lifted.layers.pop();
        lifted.settle()
    }

    pub fn crystal_generator(&self, colour: char) -> Self {
        let mut grown = self.clone();
        for (layer, part) in self.those(|place| place.0 < self.height() && [GAP, PIN].contains(&self.at(place))) {
            grown.layers[layer][part] = ['c', colour];
        }
        grown
    }

    pub fn paint(&self, colour: char) -> Self {
        let mut painted = self.clone();
        for (layer, part) in self.those(|place| place.0 + 1 == self.height() && self.is_solid(place)) {
            if !matches!(self.layers[layer][part][0], 'X' | 'Y') {
                painted.layers[layer][part][1] = colour;
            }
        }
        painted
    }

    pub fn code(&self) -> String {
        let layers = self.layers[..self.height().max(1)].iter();
        layers.map(|cells| cells.iter().flatten().collect::<String>()).collect::<Vec<_>>().join(":")
    }
}

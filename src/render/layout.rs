//! The order and places of boxes in ranks, with few crossings and short links between them.

/// Sweeps up and down the ranks.
const SWEEPS: usize = 12;

/// The most that a link may lean and still be made straight.
const MAX_LEAN: f64 = 60.0;

const UP: usize = 0;
const DOWN: usize = 1;

/// A link from a box to one in the next rank. Its ends are offsets from the boxes' centres.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub from: (usize, f64),
    pub to: (usize, f64),
}

/// A box in a rank. Its width includes the space that it wants around it.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub rank: usize,
    pub width: f64,
}

/// The centre of each slot, with the left edge of the whole at 0.
pub(super) fn centres(slots: &[Slot], links: &[Link]) -> Vec<f64> {
    let mut layout = Layout::new(slots, links);
    layout.untangle();
    for _ in 0..4 * SWEEPS {
        for rank in (0..layout.ranks.len()).rev().chain(0..layout.ranks.len()) {
            layout.align(rank, &[UP, DOWN]);
        }
    }
    layout.straighten();
    let left = slots.iter().zip(&layout.x).map(|(slot, x)| x - slot.width / 2.0).fold(f64::INFINITY, f64::min);
    layout.x.iter().map(|x| x - left).collect()
}

/// A link as one of its slots sees it.
#[derive(Clone, Copy)]
struct Tie {
    offset: f64,
    other: (usize, f64),
}

struct Layout<'a> {
    slots: &'a [Slot],
    /// For each slot, its ties `UP` and `DOWN`.
    ties: Vec<[Vec<Tie>; 2]>,
    ranks: Vec<Vec<usize>>,
    x: Vec<f64>,
}

impl<'a> Layout<'a> {
    fn new(slots: &'a [Slot], links: &[Link]) -> Self {
        let mut ties = vec![[Vec::new(), Vec::new()]; slots.len()];
        for &Link { from, to } in links {
            ties[from.0][DOWN].push(Tie { offset: from.1, other: to });
            ties[to.0][UP].push(Tie { offset: to.1, other: from });
        }
        let mut ranks = vec![Vec::new(); slots.iter().map(|slot| slot.rank + 1).max().unwrap_or(0)];
        slots.iter().enumerate().for_each(|(index, slot)| ranks[slot.rank].push(index));
        let mut layout = Self { slots, ties, ranks, x: vec![0.0; slots.len()] };
        (0..layout.ranks.len()).for_each(|rank| layout.align(rank, &[]));
        layout
    }

    fn far_end(&self, tie: &Tie) -> f64 {
        self.x[tie.other.0] + tie.other.1
    }

    /// Where a slot's links on these sides would be straightest, and how many pull it there.
    fn wish(&self, slot: usize, sides: &[usize]) -> (f64, f64) {
        let ties = sides.iter().flat_map(|&side| &self.ties[slot][side]);
        let (sum, count) =
            ties.fold((0.0, 0.0), |(sum, count), tie| (sum + self.far_end(tie) - tie.offset, count + 1.0));
        if count > 0.0 { (sum / count, count) } else { (self.x[slot], 0.01) }
    }

    /// Moves a rank's slots as near their wishes as their order allows: neighbours that collide move as one.
    fn align(&mut self, rank: usize, sides: &[usize]) {
        let mut packed = Vec::new();
        // Each run of touching slots, as (shift from the packed places, weight, slots).
        let mut runs: Vec<(f64, f64, usize)> = Vec::new();
        let mut edge = 0.0;
        for &slot in &self.ranks[rank] {
            let (centre, (wish, weight)) = (edge + self.slots[slot].width / 2.0, self.wish(slot, sides));
            edge += self.slots[slot].width;
            packed.push(centre);
            let mut run = (wish - centre, weight, 1);
            while let Some(left) = runs.pop_if(|left| left.0 > run.0) {
                run = ((left.0 * left.1 + run.0 * run.1) / (left.1 + run.1), left.1 + run.1, left.2 + run.2);
            }
            runs.push(run);
        }
        let shifts = runs.into_iter().flat_map(|(shift, _, count)| std::iter::repeat_n(shift, count));
        for ((&slot, centre), shift) in self.ranks[rank].iter().zip(packed).zip(shifts) {
            self.x[slot] = centre + shift;
        }
    }

    /// Sorts each rank by its neighbour's, up and down in turn, and keeps the order with the fewest crossings.
    fn untangle(&mut self) {
        let mut best = (usize::MAX, self.ranks.clone(), self.x.clone());
        for sweep in 0..SWEEPS {
            let (side, count) = ([DOWN, UP][sweep % 2], self.ranks.len());
            for rank in (0..count).map(|step| if side == UP { step } else { count - 1 - step }) {
                // A slot with no link on this side follows those on the other.
                let sides = |slot: usize| [if self.ties[slot][side].is_empty() { 1 - side } else { side }];
                let mut wishes: Vec<_> =
                    self.ranks[rank].iter().map(|&slot| (self.wish(slot, &sides(slot)).0, slot)).collect();
                wishes.sort_by(|a, b| a.0.total_cmp(&b.0));
                self.ranks[rank] = wishes.into_iter().map(|(_, slot)| slot).collect();
                self.align(rank, &[side]);
            }
            let crossings = self.ranks.iter().map(|rank| self.crossings_under(rank)).sum();
            if crossings < best.0 {
                best = (crossings, self.ranks.clone(), self.x.clone());
            }
        }
        (_, self.ranks, self.x) = best;
    }

    /// Joins slots into upright columns, along links that lean little and do not cross.
    /// Gives for each slot the head of its column, and its offset from that.
    fn columns(&self) -> Vec<(usize, f64)> {
        let mut columns: Vec<_> = (0..self.slots.len()).map(|slot| (slot, 0.0)).collect();
        let lean = |&(slot, tie): &(usize, &Tie)| (self.x[slot] + tie.offset - self.far_end(tie)).abs();
        // Narrow slots go first, since they are the passing places of long links.
        let cost = |link: &(usize, &Tie)| lean(link) + self.slots[link.0].width + self.slots[link.1.other.0].width;
        for rank in &self.ranks {
            let links = rank.iter().flat_map(|&slot| self.ties[slot][DOWN].iter().map(move |tie| (slot, tie)));
            let mut links: Vec<_> = links.filter(|link| lean(link) <= MAX_LEAN).collect();
            links.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
            let mut joined: Vec<(usize, usize)> = Vec::new();
            for (slot, &Tie { offset, other }) in links {
                if joined.iter().all(|&(a, b)| (self.x[a] - self.x[slot]) * (self.x[b] - self.x[other.0]) > 0.0) {
                    joined.push((slot, other.0));
                    columns[other.0] = (columns[slot].0, columns[slot].1 + offset - other.1);
                }
            }
        }
        columns
    }

    /// Puts each column at the mean of its slots. Room is made once to the right and once to the left,
    /// and the mean of those two has room as well.
    fn straighten(&mut self) {
        let columns = self.columns();
        let mut sums = vec![(0.0, 0.0); columns.len()];
        for (&(head, offset), x) in columns.iter().zip(&self.x) {
            sums[head] = (sums[head].0 + x - offset, sums[head].1 + 1.0);
        }
        let spread = |rightwards: bool| {
            let mut heads: Vec<_> = sums.iter().map(|(sum, count)| sum / f64::max(*count, 1.0)).collect();
            let mut moved = true;
            while std::mem::take(&mut moved) {
                for pair in self.ranks.iter().flat_map(|rank| rank.windows(2)) {
                    let (left, right) = (columns[pair[0]], columns[pair[1]]);
                    let wanted = (self.slots[pair[0]].width + self.slots[pair[1]].width) / 2.0;
                    let lacking = wanted - (heads[right.0] + right.1 - heads[left.0] - left.1);
                    if lacking > 0.01 {
                        let (head, push) = if rightwards { (right.0, lacking) } else { (left.0, -lacking) };
                        heads[head] += push;
                        moved = true;
                    }
                }
            }
            heads
        };
        let (right, left) = (spread(true), spread(false));
        self.x = columns.iter().map(|&(head, offset)| (left[head] + right[head]) / 2.0 + offset).collect();
    }

    fn crossings_under(&self, rank: &[usize]) -> usize {
        let ends =
            |&slot: &usize| self.ties[slot][DOWN].iter().map(move |tie| (self.x[slot] + tie.offset, self.far_end(tie)));
        let links: Vec<_> = rank.iter().flat_map(ends).collect();
        links.iter().map(|a| links.iter().filter(|b| a.0 < b.0 && a.1 > b.1).count()).sum()
    }
}

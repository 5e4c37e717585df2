//! A priority queue for small whole keys: a stack for each. It is several times as fast as a binary heap.

/// Greater keys count as the last of these.
const KEYS: usize = 1 << 13;

pub(super) struct Queue {
    /// For each key, the place in `entries` of its latest entry, plus one.
    tops: Vec<u32>,
    /// Each with the one beneath it, as in `tops`.
    entries: Vec<(u32, u32)>,
    /// No key outside these has an entry.
    least: usize,
    most: usize,
}

impl Default for Queue {
    fn default() -> Self {
        Self { tops: vec![0; KEYS], entries: Vec::new(), least: KEYS, most: 0 }
    }
}

impl Queue {
    pub(super) fn clear(&mut self) {
        self.tops.get_mut(self.least..=self.most).unwrap_or_default().fill(0);
        self.entries.clear();
        (self.least, self.most) = (KEYS, 0);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, key: i32, entry: u32) {
        let key = (key as usize).min(KEYS - 1);
        self.entries.push((entry, self.tops[key]));
        self.tops[key] = self.entries.len() as u32;
        (self.least, self.most) = (self.least.min(key), self.most.max(key));
    }

    /// The latest of those with the least key.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<u32> {
        self.least += self.tops.get(self.least..=self.most)?.iter().position(|&top| top > 0)?;
        let (entry, beneath) = self.entries[self.tops[self.least] as usize - 1];
        self.tops[self.least] = beneath;
        Some(entry)
    }
}

//! What a search finds.

use crate::recipe::Recipe;
use serde::{Deserialize, Serialize};

/// A recipe, and how much shorter one could be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Solution {
    pub recipe: Recipe,
    /// No recipe has fewer steps than this.
    pub lower_bound: usize,
}

impl Solution {
    pub(crate) fn length(&self) -> usize {
        self.recipe.steps().len()
    }

    pub(crate) fn is_minimal(&self) -> bool {
        self.lower_bound == self.length()
    }
}

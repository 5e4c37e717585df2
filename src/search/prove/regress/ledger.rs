//! What the lanes of a search tell each other between turns.

use super::column::Column;
use super::columns::ColumnId;
use super::condition::{Condition, Conditions, Cost};
use super::open::Open;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::sync::Arc;

/// Ruling out fewer steps takes about as long as passing it on.
const FEWEST_STEPS: u8 = 4;

/// One condition twice, or two, with the ledger's numbers for their columns. Larger sets are rare.
type Key = [Condition; 2];

const SHARDS: usize = 32;

fn shard(key: &Key) -> usize {
    key[1].columns.iter().map(|id| usize::from(id.0)).sum::<usize>() % SHARDS
}

/// The costs that the lanes have settled in earlier turns. During a turn it is only read.
#[derive(Clone, Default)]
pub(super) struct Ledger {
    columns: IndexSet<Column, FxBuildHasher>,
    /// One table would take too long to grow within a turn.
    costs: [FxHashMap<Key, Cost>; SHARDS],
}

/// One lane's dealings with the ledger. Each lane numbers its columns and conditions in its own way.
#[derive(Default)]
pub(super) struct Account {
    /// Lent for a turn, if there are other lanes.
    pub ledger: Option<Arc<Ledger>>,
    /// The ledger's number for each column that the lane had when this turn began.
    numbers: Vec<ColumnId>,
    news: Vec<(Open, Cost)>,
}

impl Ledger {
    /// How many things its tables hold.
    pub(super) fn size(&self) -> usize {
        self.costs.iter().map(FxHashMap::len).sum()
    }

    /// Takes over what a lane has settled.
    pub(super) fn collect(&mut self, account: &mut Account, conditions: &Conditions) {
        for column in conditions.columns.since(account.numbers.len()) {
            let number =
                self.columns.get_index_of(column).unwrap_or_else(|| self.columns.insert_full(column.clone()).0);
            let Ok(number) = number.try_into() else { break };
            account.numbers.push(ColumnId(number));
        }
        for (open, cost) in std::mem::take(&mut account.news) {
            if let Some(key) = account.key(conditions, &open) {
                self.costs[shard(&key)].entry(key).and_modify(|known| *known = cost.max(*known)).or_insert(cost);
            }
        }
    }
}

impl Account {
    /// What another lane has found, if that is more than `cost`.
    #[inline]
    pub(super) fn read(&self, conditions: &Conditions, open: &Open, cost: Cost) -> Option<Cost> {
        let ledger = self.ledger.as_ref().filter(|_| cost.at_least >= FEWEST_STEPS)?;
        let key = self.key(conditions, open)?;
        ledger.costs[shard(&key)].get(&key).copied().filter(|&known| known > cost)
    }

    /// Notes the `cost` that trying `steps` steps has given.
    #[inline]
    pub(super) fn write(&mut self, open: &Open, steps: u8, cost: Cost) {
        if self.ledger.is_some() && steps >= FEWEST_STEPS {
            self.news.push((*open, cost));
        }
    }

    fn key(&self, conditions: &Conditions, open: &Open) -> Option<Key> {
        let (&[a @ b] | &[a, b]) = open.ids() else { return None };
        let mut key = [conditions[a].condition, conditions[b].condition];
        for id in key.iter_mut().flat_map(|condition| &mut condition.columns[..conditions.parts]) {
            *id = *self.numbers.get(usize::from(id.0))?;
        }
        Some([key[0].min(key[1]), key[0].max(key[1])])
    }
}

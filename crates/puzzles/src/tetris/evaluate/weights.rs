//! All that is learned, in the form in which a search uses it.

use super::network::Network;

/// What one unit of a promise is, in points.
pub const PROMISE_UNIT: f32 = 0.25;

/// A value function: how good a board is, given the coming pieces. See [`tune`](crate::tetris::tune()).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    pub(crate) network: Network,
    pub(crate) promises: Vec<i16>,
    pub(crate) rank_weights: RankWeights,
}

/// The weights of the parts of a rank, beside the score, in thousandths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RankWeights {
    pub network: i16,
    /// The value of the cell count.
    pub count: i16,
    /// The points for each cell.
    pub cells: i16,
    /// The share of a beam that boards with one number of cells may take.
    pub family_share: i16,
}

impl RankWeights {
    /// Those under which the network learns.
    pub const EVEN: Self = Self { network: 1000, count: 1000, cells: 0, family_share: 300 };

    pub fn genes(self) -> [i16; 4] {
        [self.network, self.count, self.cells, self.family_share]
    }

    pub fn from_genes([network, count, cells, family_share]: [i16; 4]) -> Self {
        Self { network, count, cells, family_share }
    }
}

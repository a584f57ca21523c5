//! All that is learned, in the form in which a search uses it.

use super::network::Network;

/// What one unit of a promise is, in points.
pub const FINE: f32 = 0.25;

/// A value function: how good a board is, given the coming pieces. See [`tune`](crate::tetris::tune()).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    pub(crate) network: Network,
    pub(crate) promises: Vec<i16>,
    pub(crate) balance: Balance,
}

/// How the parts of a rank count beside the score, in thousandths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Balance {
    pub network: i16,
    pub plan: i16,
    /// The points for each cell.
    pub cells: i16,
    /// The share of a beam that boards with one number of cells may take.
    pub family_share: i16,
}

impl Balance {
    /// The balance under which the network learns.
    pub const EVEN: Self = Self { network: 1000, plan: 1000, cells: 0, family_share: 300 };

    pub fn genes(self) -> [i16; 4] {
        [self.network, self.plan, self.cells, self.family_share]
    }

    pub fn from_genes([network, plan, cells, family_share]: [i16; 4]) -> Self {
        Self { network, plan, cells, family_share }
    }
}

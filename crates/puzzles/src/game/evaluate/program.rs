//! The compiled rules: for each part a routine without branches, and what each of its results sets off.
//!
//! Each tile has a row of cells. The first are words of packed counters, which other tiles add to. The rest are slots,
//! which hold what the tile's own routine last gave.

use std::ops::Range;

use gridsmith_grid::Offset3;

use super::tally::Fold;
use crate::game::rules::arithmetic::{Binary, Unary};

/// The place of a register, or of a cell in a row.
pub type Index = u32;

#[derive(Clone, Copy, Debug)]
pub enum Operation {
    /// These need no test for overflow, for a missing value or for rounding.
    Add(Index, Index),
    Subtract(Index, Index),
    Multiply(Index, Index),
    Divide(Index, Index),
    Min(Index, Index),
    Max(Index, Index),
    Equal(Index, Index),
    Unequal(Index, Index),
    Less(Index, Index),
    AtMost(Index, Index),
    Unary(Unary, Index),
    Binary(Binary, Index, Index),
    Select(Index, Index, Index),
    Otherwise(Index, Index),
    Position(Index),
    Terrain,
    /// These have the place of their details in the program.
    Fold(Fold, Index),
    Counter(Index),
    Gather(Index),
    Network(Index, Index),
    Total(Index),
    /// A total as tiles see it, which changes only when all of them are woken.
    Published(Index),
}

/// Each operation has the register for its result.
pub type Code = Vec<(Index, Operation)>;

/// A counter's place in a tile's words.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub word: usize,
    pub shift: u32,
    pub mask: u64,
    pub bias: i64,
    pub unit: f64,
}

/// A register that is added to a counter.
#[derive(Clone, Copy, Debug)]
pub struct Addend {
    pub register: usize,
    pub scale: f64,
    pub shift: u32,
}

/// What a part adds to one word of the tiles in one shape.
#[derive(Clone, Debug)]
pub struct Push {
    pub slot: usize,
    pub constant: u64,
    pub addends: Vec<Addend>,
}

#[derive(Clone, Debug, Default)]
pub struct Routine {
    pub code: Code,
    pub pushes: Vec<Push>,
    /// Each slot with its register. Those that are not here or among the pushes hold 0.
    pub outputs: Vec<(usize, usize)>,
    /// By slot, whether it is among either, and a list of those that are.
    pub writes: Vec<bool>,
    pub slots: Vec<usize>,
    pub reads_totals: bool,
    /// About how many steps it takes.
    pub work: usize,
}

/// What follows when a slot changes.
#[derive(Clone, Debug)]
pub enum Effect {
    None,
    Push { word: usize, directions: Range<usize> },
    Layer(Vec<Watch>),
    Total(usize, Fold),
    Role(usize),
    NetworkTerm(usize, usize),
}

/// The tiles that may have gathered a slot.
#[derive(Clone, Debug)]
pub struct Watch {
    pub directions: Range<usize>,
    /// The slot that a line passes through, and its most steps.
    pub line: Option<(usize, usize)>,
    /// Its bit in [`Program::watchers`].
    pub bit: u64,
}

#[derive(Clone, Debug)]
pub struct Gather {
    pub fold: Fold,
    /// Whether it is a sum of small whole numbers, which needs no tally.
    pub is_exact: bool,
    pub first_direction: usize,
    /// By direction from there on.
    pub slots: Vec<usize>,
    pub line: Option<(usize, usize)>,
}

/// A fold over the grid or over its networks.
#[derive(Clone, Copy, Debug)]
pub struct Total {
    pub fold: Fold,
    /// Its terms are at this place in each tile's row, or in each record of this network.
    pub place: usize,
    pub network: Option<usize>,
    /// Whether each tile's term depends on its part alone, as a price does.
    pub is_inventory: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct NetworkTotal {
    pub fold: Fold,
    pub slot: usize,
    pub is_any: bool,
}

#[derive(Clone, Debug)]
pub struct Network {
    pub directions: Range<usize>,
    /// The slots of a tile's role, and of the number of its network, which is 0 for none.
    pub role: usize,
    pub label: usize,
    pub totals: Vec<NetworkTotal>,
    /// What each network adds to the program's totals: the code, and each total with its register.
    pub code: Code,
    pub terms: Vec<(usize, usize)>,
    /// Its bit in [`Program::watchers`], or 0 if no tile reads its totals.
    pub bit: u64,
}

/// By part: which bits of something its routine reads.
pub type Readers = [u64; 256];

#[derive(Clone, Debug)]
pub struct Program {
    /// The constants, and room for every other node.
    pub registers: Vec<f64>,
    /// By direction.
    pub offsets: Vec<Offset3>,
    /// By part, and then for beyond the edge and for a blocked tile, which have only constants.
    pub routines: Vec<Routine>,
    /// By cell of a row.
    pub effects: Vec<Effect>,
    /// By word.
    pub readers: Vec<Readers>,
    /// For gathers and networks. Several may share a bit, which only wakes some tiles in vain.
    pub watchers: Readers,
    pub lists: Vec<Vec<usize>>,
    pub fields: Vec<Field>,
    pub gathers: Vec<Gather>,
    pub networks: Vec<Network>,
    pub totals: Vec<Total>,
    /// Those that tiles read.
    pub published: Vec<usize>,
    /// The code that makes a score of the totals, and the registers of that score.
    pub score: Code,
    pub value: usize,
    pub violations: Vec<usize>,
    pub uses_position: bool,
}

impl Network {
    /// A record starts with its size and whether it has changed. Each total then has its result and its tally, and
    /// the terms come last.
    pub const SIZE: usize = 0;
    pub const IS_CHANGED: usize = 1;

    pub fn result(total: usize) -> usize {
        2 + total * (1 + super::tally::Tally::CELLS)
    }

    pub fn term(&self, term: usize) -> usize {
        Self::result(self.totals.len()) + term
    }

    pub fn record_length(&self) -> usize {
        self.term(self.terms.len())
    }
}

impl Program {
    pub fn outside(&self) -> usize {
        self.routines.len() - 2
    }

    pub fn blocked(&self) -> usize {
        self.routines.len() - 1
    }

    /// The cells that a state has for each tile.
    pub fn cells_per_tile(&self) -> usize {
        self.effects.len() + self.networks.iter().map(Network::record_length).sum::<usize>()
    }
}

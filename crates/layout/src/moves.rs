//! The small changes that annealing tries, and how often it tries each kind.

use gridsmith_grid::Tile;
use gridsmith_run::Random;

use crate::Part;
use crate::bandit::{Bandit, pick};
use crate::sites::Sites;

/// New parts for two tiles, or for one that is named twice. Each stands for its whole orbit under a symmetry.
pub type Move = [(Tile, Part); 2];

/// The kinds of [`Move`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveKind {
    /// Any part on one tile.
    Set,
    /// The part that stands on some other tile, so that common parts are tried often.
    Imitate,
    /// Any parts on two tiles that touch.
    SetTwo,
    /// Any part on one tile, whose own moves to a tile that touches it.
    Push,
    /// Swaps two tiles that touch.
    SwapBeside,
    /// Swaps two tiles that are up to three steps apart.
    SwapNear,
    /// Swaps any two tiles.
    SwapFar,
}

/// Every kind, with its weight before any has been tried.
const PRIORS: [(MoveKind, f64); 7] = [
    (MoveKind::Set, 4.0),
    (MoveKind::Imitate, 3.0),
    (MoveKind::SetTwo, 0.5),
    (MoveKind::Push, 0.5),
    (MoveKind::SwapBeside, 1.0),
    (MoveKind::SwapNear, 1.0),
    (MoveKind::SwapFar, 0.5),
];

/// The kinds of move, each as often as it should be drawn, and how each has done.
#[derive(Debug)]
pub(crate) struct Mix {
    kinds: [MoveKind; 64],
    /// By kind, the reward and the effort.
    results: [(f64, u64); PRIORS.len()],
}

impl Mix {
    /// By `fixed` weights, or else by what has paid.
    pub fn new(fixed: Option<&[(MoveKind, f64)]>, bandit: &Bandit) -> Self {
        let mut weights = PRIORS;
        weights.iter_mut().zip(bandit.factors()).for_each(|(it, factor)| it.1 *= factor);
        let weights = fixed.filter(|it| !it.is_empty()).unwrap_or(&weights);
        let kind =
            |slot| weights[pick(weights.iter().map(|it| it.1), (slot as f64 + 0.5) / 64.0)].0;
        Self { kinds: std::array::from_fn(kind), results: Default::default() }
    }

    #[inline(always)]
    pub fn record(&mut self, kind: MoveKind, reward: f64, effort: u64) {
        let result = &mut self.results[kind as usize];
        *result = (result.0 + reward, result.1 + effort);
    }

    /// Passes on what was recorded.
    pub fn teach(&self, bandit: &mut Bandit) {
        (0..)
            .zip(self.results)
            .for_each(|(kind, (reward, effort))| bandit.record(kind, reward, effort));
    }
}

/// Several small choices from one draw of 64 bits, as moves are drawn millions of times a second.
pub(crate) struct Dice(u64);

impl Dice {
    #[inline(always)]
    pub fn new(random: &mut Random) -> Self {
        Self(random.bits())
    }

    /// A number below `limit`. What is left of the fraction serves the next choice.
    #[inline(always)]
    pub fn below(&mut self, limit: usize) -> usize {
        let product = u128::from(self.0) * limit as u128;
        self.0 = product as u64;
        (product >> 64) as usize
    }

    #[inline(always)]
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }
}

/// What moves are drawn from.
#[derive(Debug)]
pub(crate) struct Proposer<'a> {
    pub sites: &'a Sites,
    pub tiles: &'a [Tile],
    pub palette: &'a [Part],
    pub mix: Mix,
}

impl Proposer<'_> {
    /// A move at `first`, unless it would leave the free tiles or change nothing there.
    #[inline(always)]
    pub fn propose(
        &self,
        layout: &[Part],
        first: Tile,
        dice: &mut Dice,
    ) -> Option<(MoveKind, Move)> {
        let kind = self.mix.kinds[dice.below(64)];
        let old = layout[first.index()];
        let near = |steps, dice: &mut Dice| self.sites.near(first, (1, steps), |it| dice.below(it));
        let swap = |second: Tile| [(first, layout[second.index()]), (second, old)];
        let change = match kind {
            MoveKind::Set => [(first, dice.pick(self.palette)?); 2],
            MoveKind::Imitate => [(first, layout[dice.pick(&self.sites.free)?.index()]); 2],
            MoveKind::SetTwo => {
                [(first, dice.pick(self.palette)?), (near(1, dice)?, dice.pick(self.palette)?)]
            }
            MoveKind::Push => [(first, dice.pick(self.palette)?), (near(1, dice)?, old)],
            MoveKind::SwapBeside => swap(near(1, dice)?),
            MoveKind::SwapNear => swap(near(if dice.below(4) == 0 { 3 } else { 2 }, dice)?),
            MoveKind::SwapFar => swap(dice.pick(self.tiles)?),
        };
        (change[0].1 != old).then_some((kind, change))
    }
}

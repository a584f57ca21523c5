//! What one game of a narrow beam teaches.
//!
//! Each board that the beam held should rank as the soft maximum of its children does, and a child
//! that was kept counts with what was later learned about it (temporal differences, with a trace).
//! Only differences within a layer matter to a beam, so only those are taught.

use gridsmith_run::Budget;
use gridsmith_search::{Beam, Candidate, Problem, Search};
use smallvec::SmallVec;

use crate::tetris::evaluate::board::Place;
use crate::tetris::solve::game::{Game, State};

/// The softness of the maximum over a board's children, in points.
const SOFTNESS: f32 = 20.0;
/// The share of a child's surprise that is passed on to its parent.
const TRACE: f32 = 0.92;
/// A beam lives by its luckiest boards, so a board is worth more than its mean outcome: the lower this
/// is, in points, the more.
pub const DARING: f32 = 60.0;
/// No surprise counts for more, in points; a dead end counts for this.
const WORST: f32 = 600.0;

/// A move whose promise is this far behind the board's best is not ranked, as it would add nothing.
const HOPELESS: i32 = 200;

/// Whether every move of this board is ranked, so that the promises can learn from it.
pub fn is_examined(state: &State) -> bool {
    state.board.hash().wrapping_add(state.number.into()).is_multiple_of(8)
}

/// The game without its hopeless moves.
struct Pruned<'a>(&'a Game<'a>);

impl Problem for Pruned<'_> {
    type State = State;
    type Move = Place;

    fn start(&self) -> State {
        self.0.start()
    }

    fn depth(&self) -> usize {
        self.0.depth()
    }

    fn moves(&self, state: &State, mut offer: impl FnMut(Place, i32)) {
        let mut moves = SmallVec::<[_; 64]>::new();
        self.0.moves(state, |place, promise| moves.push((place, promise)));
        let best = moves.iter().map(|&(_, promise)| promise).max().filter(|_| !is_examined(state));
        let least = best.map_or(i32::MIN, |best| best - HOPELESS);
        moves.iter().filter(|it| it.1 >= least).for_each(|&(place, promise)| offer(place, promise));
    }

    fn play(&self, state: &State, place: Place) -> State {
        self.0.play(state, place)
    }

    fn rank(&self, state: &State) -> i32 {
        self.0.rank(state)
    }

    fn key(&self, state: &State) -> Option<u64> {
        self.0.key(state)
    }

    fn family(&self, state: &State) -> u8 {
        self.0.family(state)
    }
}

/// The boards before one piece.
pub struct Layer {
    pub states: Vec<State>,
    pub ranks: Vec<i32>,
    pub children: Vec<Candidate<Place>>,
    kept: Vec<u32>,
    /// By how much each rank turned out to be too low.
    pub surprises: Vec<f32>,
    /// How much the soft maximum of all ranks rose in this step.
    pub drift: f32,
}

/// `softness` times the logarithm of the sum of `exp(value / softness)`.
pub fn soft_max(values: impl Iterator<Item = f32> + Clone, softness: f32) -> f32 {
    let best = values.clone().fold(f32::MIN, f32::max);
    let near = values.map(|value| (value - best) / softness).filter(|&lag| lag > -8.0);
    best + softness * near.map(f32::exp).sum::<f32>().ln()
}

/// Plays `game` and gives its layers with their surprises.
pub fn play(game: &Game, beam: Beam) -> Vec<Layer> {
    let pruned = Pruned(game);
    let mut search = beam.with_retreats(0).start(&pruned);
    let (mut layers, mut ranks) = (Vec::new(), vec![0]);
    while search.step(&Budget::default()) && search.depth() > layers.len() {
        let (children, kept) = (search.candidates().to_vec(), search.kept().to_vec());
        let next_ranks = kept.iter().map(|&child| children[child as usize].rank).collect();
        let (states, ranks) =
            (search.parents().to_vec(), std::mem::replace(&mut ranks, next_ranks));
        layers.push(Layer { states, ranks, children, kept, surprises: Vec::new(), drift: 0.0 });
    }
    let mut later = Vec::new();
    for layer in layers.iter_mut().rev() {
        layer.look_back(&later);
        later.clone_from(&layer.surprises);
    }
    layers
}

impl Layer {
    /// Works out the surprises, given those of the next layer.
    fn look_back(&mut self, later: &[f32]) {
        let origin = self.ranks[0];
        let mut worths: Vec<f32> =
            self.children.iter().map(|it| (it.rank - origin) as f32).collect();
        let own = self.ranks.iter().map(|rank| (rank - origin) as f32);
        self.drift = soft_max(worths.iter().copied(), SOFTNESS) - soft_max(own, SOFTNESS);
        for (&child, surprise) in self.kept.iter().zip(later) {
            worths[child as usize] += TRACE * surprise;
        }
        self.surprises = vec![-WORST; self.states.len()];
        let mut rest = &worths[..];
        for brood in self.children.chunk_by(|a, b| a.parent == b.parent) {
            let (parent, (theirs, others)) = (brood[0].parent as usize, rest.split_at(brood.len()));
            let before = (self.ranks[parent] - origin) as f32 + self.drift;
            let after = soft_max(theirs.iter().copied(), SOFTNESS);
            self.surprises[parent] = (after - before).clamp(-WORST, WORST);
            rest = others;
        }
        let usual = soft_max(self.surprises.iter().copied(), DARING)
            - DARING * (self.states.len() as f32).ln();
        self.surprises.iter_mut().for_each(|surprise| *surprise -= usual);
    }
}

//! One episode: a game of a narrow beam, with the TD(λ) error of each board that it held.
//!
//! A board's target is the soft maximum of its children's ranks, where a child that was kept has its own
//! error added. Only differences within a layer matter to a beam, so the errors are centred on each layer.

use gridsmith_run::Budget;
use gridsmith_search::{Beam, Candidate, Problem, Search};
use smallvec::SmallVec;

use crate::tetris::evaluate::board::Placement;
use crate::tetris::parameters::training::{
    BACKUP_TEMPERATURE, LOSS_TEMPERATURE, MAX_TD_ERROR, PRUNING_MARGIN, TRACE_DECAY,
};
use crate::tetris::solve::game::{Game, State};

/// Whether every move of this board is ranked, so that the promises can learn from it.
pub fn is_examined(state: &State) -> bool {
    state.board.hash().wrapping_add(state.number.into()).is_multiple_of(8)
}

/// The game without the moves of least promise.
struct Pruned<'a>(&'a Game<'a>);

impl Problem for Pruned<'_> {
    type State = State;
    type Move = Placement;

    fn start(&self) -> State {
        self.0.start()
    }

    fn depth(&self) -> usize {
        self.0.depth()
    }

    fn moves(&self, state: &State, mut offer: impl FnMut(Placement, i32)) {
        let mut moves = SmallVec::<[_; 64]>::new();
        self.0.moves(state, |place, promise| moves.push((place, promise)));
        let best = moves.iter().map(|&(_, promise)| promise).max().filter(|_| !is_examined(state));
        let least = best.map_or(i32::MIN, |best| best - PRUNING_MARGIN);
        moves.iter().filter(|it| it.1 >= least).for_each(|&(place, promise)| offer(place, promise));
    }

    fn play(&self, state: &State, place: Placement) -> State {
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
    pub children: Vec<Candidate<Placement>>,
    kept: Vec<u32>,
    /// By how much each rank turned out to be too low.
    pub td_errors: Vec<f32>,
    /// How much the soft maximum of all ranks rose in this step.
    pub drift: f32,
}

/// `temperature` times the logarithm of the sum of `exp(value / temperature)`.
pub fn soft_max(values: impl Iterator<Item = f32> + Clone, temperature: f32) -> f32 {
    let best = values.clone().fold(f32::MIN, f32::max);
    let near = values.map(|value| (value - best) / temperature).filter(|&lag| lag > -8.0);
    best + temperature * near.map(f32::exp).sum::<f32>().ln()
}

/// Plays `game` and gives its layers with their TD errors.
pub fn play(game: &Game, beam: Beam) -> Vec<Layer> {
    let pruned = Pruned(game);
    let mut search = beam.with_retreats(0).start(&pruned);
    let (mut layers, mut ranks) = (Vec::new(), vec![0]);
    while search.step(&Budget::default()) && search.depth() > layers.len() {
        let (children, kept) = (search.candidates().to_vec(), search.kept().to_vec());
        let next_ranks = kept.iter().map(|&child| children[child as usize].rank).collect();
        let (states, ranks) =
            (search.parents().to_vec(), std::mem::replace(&mut ranks, next_ranks));
        layers.push(Layer { states, ranks, children, kept, td_errors: Vec::new(), drift: 0.0 });
    }
    let mut later = Vec::new();
    for layer in layers.iter_mut().rev() {
        layer.back_up(&later);
        later.clone_from(&layer.td_errors);
    }
    layers
}

impl Layer {
    /// Works out the TD errors, given those of the next layer.
    fn back_up(&mut self, later: &[f32]) {
        let origin = self.ranks[0];
        let mut targets: Vec<f32> =
            self.children.iter().map(|it| (it.rank - origin) as f32).collect();
        let own = self.ranks.iter().map(|rank| (rank - origin) as f32);
        self.drift = soft_max(targets.iter().copied(), BACKUP_TEMPERATURE)
            - soft_max(own, BACKUP_TEMPERATURE);
        for (&child, td_error) in self.kept.iter().zip(later) {
            targets[child as usize] += TRACE_DECAY * td_error;
        }
        self.td_errors = vec![-MAX_TD_ERROR; self.states.len()];
        let mut rest = &targets[..];
        for siblings in self.children.chunk_by(|a, b| a.parent == b.parent) {
            let (parent, (theirs, others)) =
                (siblings[0].parent as usize, rest.split_at(siblings.len()));
            let before = (self.ranks[parent] - origin) as f32 + self.drift;
            let after = soft_max(theirs.iter().copied(), BACKUP_TEMPERATURE);
            self.td_errors[parent] = (after - before).clamp(-MAX_TD_ERROR, MAX_TD_ERROR);
            rest = others;
        }
        let baseline = soft_max(self.td_errors.iter().copied(), LOSS_TEMPERATURE)
            - LOSS_TEMPERATURE * (self.states.len() as f32).ln();
        self.td_errors.iter_mut().for_each(|td_error| *td_error -= baseline);
    }
}

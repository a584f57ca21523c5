//! Every tuned number of the solver and its training, but for those that [`tune`](super::tune()) learns.
//!
//! They were set by trials on random sequences; `benches/figures.sh tetris` measures a change. The shipped weights
//! were learned under them, so after a change in `value` or `training` learn those again.

/// The parts of a board's rank that are not learned. Values are in points.
pub mod value {
    /// The column that is kept open. With room on both its sides, more pieces can clear rows than at a wall.
    pub const WELL: usize = 2;
    /// For this many first pieces, a simple formula stands in for the network. Low boards are rare and never
    /// score, so the network's estimates for them drift upwards unchecked.
    pub const OPENING: u32 = 26;
    /// Over this many last pieces, the weight of a board's shape falls to 0.
    pub const ENDING: usize = 12;
    /// The rows from this `y` down are laid once and never cleared.
    pub const FOUNDATION: u8 = 13;
    /// The penalty on each of those rows that is not clean: full but for the well.
    pub const FOUNDATION_PENALTY: f32 = 300.0;
    /// The temperature of the soft maximum in the dynamic programme over cell counts.
    pub const COUNT_TEMPERATURE: f32 = 80.0;
    /// In that programme, a piece that clears nothing from a board with more cells than this has a penalty.
    pub const CROWDED: usize = 146;
    /// That penalty, for each square of the cells too many.
    pub const CROWDING_PENALTY: f32 = 0.5;
    /// Its penalty on a clear of three rows, which real boards seldom allow.
    pub const TRIPLE_PENALTY: f32 = 80.0;
    /// The least value of the fullest count, against the best count.
    pub const COUNT_FLOOR: f32 = -3000.0;
    /// How much lower that floor is for each ten cells fewer.
    pub const COUNT_FLOOR_STEP: f32 = 1000.0;
}

/// The four methods.
pub mod search {
    /// The beam ranks this many moves for each board that it keeps.
    pub const BEAM_SHORTLIST: usize = 5;
    /// The other methods rank this many moves of each board.
    pub const SHORTLIST: usize = 8;
    /// The pieces of one Monte Carlo play-out.
    pub const HORIZON: usize = 20;
    /// The mean noise on a rank in a play-out, in points.
    pub const NOISE: f64 = 25.0;
    /// At a fixed effort, backing out of dead ends may take this many times the work of a whole game.
    pub const RETREAT_GAMES: u64 = 2;
    /// For that limit, a game counts as at least this many pieces.
    pub const RETREAT_MIN_PIECES: usize = 1000;
    /// For that limit, a piece counts as at least this many boards ranked.
    pub const RETREAT_MIN_WORK: u64 = 500;
}

/// Temporal-difference learning. Temperatures and errors are in points.
pub mod training {
    /// The share of the budget that goes to it. The genetic algorithm has the rest.
    pub const BUDGET_SHARE: f64 = 0.95;
    /// The pieces of one episode.
    pub const EPISODE_PIECES: usize = 500;
    /// This many more follow, unplayed, so that no episode has an ending.
    pub const UNPLAYED_PIECES: usize = 100;
    /// The width of the beam that plays an episode.
    pub const EPISODE_WIDTH: usize = 56;
    /// The share of that beam that one number of cells may take.
    pub const EPISODE_FAMILY_SHARE: f64 = 0.35;
    /// A move whose promise is this far behind the board's best is not ranked.
    pub const PRUNING_MARGIN: i32 = 200;
    /// The temperature of the soft maximum over a board's children.
    pub const BACKUP_TEMPERATURE: f32 = 20.0;
    /// The λ of TD(λ): the share of a child's error that its parent takes on.
    pub const TRACE_DECAY: f32 = 0.92;
    /// The temperature of the exponential loss. A beam keeps only its best boards, so a board should be valued
    /// above its mean outcome; the lower this is, the further above.
    pub const LOSS_TEMPERATURE: f32 = 60.0;
    /// The same for the promises, which should err on the high side so that no good move is cut.
    pub const PROMISE_TEMPERATURE: f32 = 60.0;
    /// TD errors are clipped to this size, and a dead end has minus this.
    pub const MAX_TD_ERROR: f32 = 600.0;
    /// The boards of one layer that are compared in one gradient step.
    pub const BATCH: usize = 16;
    /// Adagrad's learning rate, which falls to 0 over the budget.
    pub const LEARNING_RATE: f32 = 0.25;
    /// Adagrad's ε, which keeps a rare entry's first step small.
    pub const EPSILON: f32 = 1e9;
    /// What each episode leaves of the sums of squared gradients.
    pub const SQUARES_DECAY: f32 = 0.99;
    /// The gain of the first hidden unit, which starts as the opening's formula.
    pub const FIRST_GAIN: f32 = 32.0;
    /// The size of the other gains at the start.
    pub const OTHER_GAINS: f32 = 16.0;
    /// The range of the context's entries at the start.
    pub const INITIAL_SPREAD: f32 = 0.2;
}

/// The genetic algorithm that weighs the parts of a rank.
pub mod evolution {
    pub const POPULATION: usize = 8;
    /// The pieces of the game that scores a member.
    pub const TRIAL_PIECES: usize = 8 * super::training::EPISODE_PIECES;
    /// The width of the beam that plays it.
    pub const TRIAL_WIDTH: usize = 150;
    /// How far one mutation may move each gene, in thousandths.
    pub const MUTATION_STEPS: [f64; 4] = [80.0, 60.0, 2000.0, 80.0];
}

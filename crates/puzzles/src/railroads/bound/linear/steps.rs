//! The step sizes: a diagonal preconditioner after Pock and Chambolle (2011).
//!
//! Each kind of constraint has a weight. A multiplier's step is that weight over the variables in its constraint,
//! and a variable's step is one over its *mass*: the weights of the constraints that it is in. A choice is in a
//! capacity of every commodity, but few of those bind, and counting only them makes the method three times as quick.

use crate::railroads::parameters::steps::{
    AGREEMENT, CAPACITY, CONSERVATION, IN_AGREEMENT, IN_CAPACITY, SPARE_SHARE, TOLLED_SHARE,
};

pub const FLOW: f32 = 1.0 / (CAPACITY + 2.0 * CONSERVATION);
pub const TOLL: f32 = CAPACITY / IN_CAPACITY;
/// Three turns lead into a state, and three out of it.
pub const POTENTIAL: f32 = CONSERVATION / 6.0;
pub const ARC: f32 = AGREEMENT / IN_AGREEMENT;

/// What a choice's mass gains for each toll on its turns.
pub const MASS_PER_TOLL: f32 = CAPACITY * TOLLED_SHARE;

/// What it gains for each of its exits and for its entry, in a world with so many ends.
pub fn mass_per_arc(ends: usize) -> f32 {
    AGREEMENT + CAPACITY * SPARE_SHARE * ends as f32
}

/// For the potential of a sink that draws from so many roots.
pub fn sink(roots: usize) -> f32 {
    CONSERVATION / (5 + roots) as f32
}

/// For an option of a demand with so many ends.
pub fn option(ends: usize) -> f32 {
    1.0 / (CAPACITY + CONSERVATION * (2 * ends) as f32)
}

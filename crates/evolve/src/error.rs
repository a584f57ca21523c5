//! What can be wrong before a run starts.

/// Why a run or an encoding cannot be set up.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum EvolveError {
    /// A number is out of range.
    #[error("{name} is {given}, but must be {wanted}")]
    #[non_exhaustive]
    OutOfRange {
        /// The setting or the argument.
        name: &'static str,
        /// Its value.
        given: f64,
        /// What it should be.
        wanted: &'static str,
    },
    /// The settings ask for another population, or other islands, than the state has.
    #[error("the state does not hold {islands} islands of {population} members")]
    #[non_exhaustive]
    Resized {
        /// The islands asked for.
        islands: usize,
        /// The members asked for on each.
        population: usize,
    },
}

pub(crate) fn require(
    holds: bool,
    name: &'static str,
    given: f64,
    wanted: &'static str,
) -> Result<(), EvolveError> {
    if holds { Ok(()) } else { Err(EvolveError::OutOfRange { name, given, wanted }) }
}

pub(crate) fn require_share(name: &'static str, given: f64) -> Result<(), EvolveError> {
    require((0.0..=1.0).contains(&given), name, given, "from 0 to 1")
}

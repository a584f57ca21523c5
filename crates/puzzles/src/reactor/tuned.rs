//! The tuned search's numbers. `benches/reactor_tuner` tunes them on scenarios drawn at random.
//!
//! Temperatures and costs are in units of one tile's share of the power. Two numbers that end in `_least` and `_most`
//! are a range to draw from, and two that end in `_first` and `_last` hold at the start and the end of a phase.

macro_rules! table {
    ($($(#[$about:meta])* $name:ident = $value:expr,)*) => {
        /// The numbers of the tuned search. They are for its tuner, and may change in any release.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Tuned {
            $($(#[$about])* pub(crate) $name: f32,)*
        }

        impl Default for Tuned {
            fn default() -> Self {
                Self { $($name: $value,)* }
            }
        }

        #[cfg(feature = "testing")]
        impl Tuned {
            /// Each number, with its name.
            pub fn numbers_mut(&mut self) -> Vec<(&'static str, &mut f32)> {
                vec![$((stringify!($name), &mut self.$name),)*]
            }
        }
    };
}

table! {
    // The schedule.
    /// The effort of the first epoch and of the longest, in millions for each free tile.
    first_epoch = 0.75,
    longest_epoch = 30.0,
    /// How many times longer each epoch is than the last.
    growth = 5.0,
    /// The shares of an epoch that are spent looking for patterns, on a large map, and refining.
    probing = 0.08,
    refining = 0.3,

    // The weights of the kinds of move, beside 1 for a new part on one tile.
    set_two = 0.55,
    push = 0.55,
    swap_beside = 0.3,
    swap_near = 1.5,

    // Patterns.
    /// The tiles of a period.
    period_least = 8.0,
    period_most = 40.0,
    /// The effort for one of them, in millions for each tile, and the most that it aims above the map's best density.
    period_effort = 0.2,
    period_target_most = 1.3,
    /// The map is annealed from a pattern only if that converts this share of the best answer's value at once.
    pattern_lead = 1.0,

    // Annealing the whole map.
    temperature_first = 0.7,
    temperature_last = 0.14,
    /// Value is rewarded up to this share above the target.
    headroom = 0.001,
    /// The first temperature for a layout that is good already.
    temperature_warm = 0.33,
    value_weight_first = 0.95,
    value_weight_last = 0.84,
    /// The first target, as a factor on the value that is expected; and a later epoch's, on the best so far.
    first_target_least = 0.95,
    first_target_most = 1.25,
    next_target_most = 1.08,
    /// A copy aims at what its parent converts, plus this much per tile and unit of temperature: about the violation
    /// that cooling will remove.
    thermal_violation_least = 0.08,
    thermal_violation_most = 0.35,
    /// The share of copies that keep their target, and move a cell away from a violation instead.
    relocate = 0.35,
    /// The step of a design's bonus on the weight of value.
    bonus_step = 0.015,

    // Refining. No one choice suits every violation, so each run draws its own.
    /// The share of regions, and of batches of moves, that are centred on a violation.
    regions_at_violation = 0.6,
    batches_at_violation = 0.2,
    /// The share of runs that change the target, by about `target_step` of it, and of those that first clear the
    /// region's cells.
    retarget = 0.3,
    clear = 0.3,
    target_step = 0.03,
    region_hot_least = 0.05,
    region_hot_most = 1.0,
    retargeted_hot_least = 0.25,
    retargeted_hot_most = 0.9,
    region_cold = 0.05,
    region_weight_least = 0.3,
    region_weight_most = 0.9,
    /// The share of runs after which a stable layout is cut from a design that is far ahead.
    cut = 0.1,
    /// Effort in millions, per site and unit of temperature.
    region_effort_least = 0.015,
    region_effort_most = 0.15,
    /// Half of the runs have the cells hotter by this share, which makes a slight violation plain to see.
    stress_least = 0.005,
    stress_most = 0.05,

    // Ranking designs.
    /// The value that a unit of violation costs: when annealing starts, when refining starts, and at the end. While it
    /// is hot every design has some, most of which will go by itself.
    penalty_hot = 1.3,
    penalty_cold = 4.0,
    penalty_last = 1500.0,
    /// The worth of a unit of water that could be pumped, as a share of a unit of violation.
    spare_water = 0.02,

    // Judging a move. A few ticks do not reach the new steady state, so what is still moving has a price.
    heat_rising = 1.1,
    heat_falling = -0.6,
    /// Where water is ample and where it is scarce. The difference moves pumps to where they are needed.
    ample_water_falling = 0.55,
    scarce_water_falling = 1.1,
    ample_water_rising = -0.1,
    scarce_water_rising = -0.7,
    /// Overload shows in the ticks as well; this is what it costs on top.
    overload = 0.25,
    /// What an overloaded pool costs however slight its overload, in full from `pools_count_below` down.
    overloaded_pool = 0.5,
    pools_count_below = 0.5,
    /// Water that is not needed yet is worth this, which packs the pumps well. It fades when cold.
    supply = 0.07,
    supply_fades_below = 0.2,
    /// The share of the nearby violation that a move is hoped to cure, when no tick has been run to tell.
    hoped_relief = 0.55,
    /// The least that a move is thought to lose with each unit of water that it lacks, and how many times the spare
    /// water nearby it is hoped to find.
    lacking_water = 0.7,
    hoped_water = 1.5,
    /// The ticks of a batch, and the most moves that it drafts.
    ticks = 9.0,
    drafts = 70.0,
    /// Between ticks, heat and water move on by this share of their last change, and back by this at a window's rim.
    push_on = 0.75,
    pull_back = 0.74,

    // Money and limits.
    /// What a tile of offices saves while sales fall short.
    office_tile = 1.5,
    /// What the dearest part costs while the search only makes the layout cheaper, and the factor on temperatures then.
    part_cost = 0.6,
    cheapening_heat = 0.4,
    /// How far the multiplier of a limit moves with each batch.
    multiplier_step = 0.01,
    /// Under a limit, the share of moves that put back what the player has.
    revert = 0.3,
}

/// Effort is counted in units of about three nanoseconds.
pub const MILLION: f64 = 1e6;

/// The value that moves geometrically through a range as `share` goes from 0 to 1.
pub fn geometric((first, last): (f32, f32), share: f64) -> f32 {
    first * (last / first).powf(share as f32)
}

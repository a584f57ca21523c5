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
    probing = 0.25,
    refining = 0.25,

    // The weights of the kinds of move, beside 1 for a new part on one tile.
    set_two = 0.63,
    push = 0.48,
    swap_beside = 0.38,
    swap_near = 1.2,

    // Patterns.
    /// On fewer free tiles than this, a pattern is mostly edge.
    pattern_tiles = 250.0,
    /// The share of probing that is spent on periods. The rest is spent fitting them to the map, with this effort for
    /// each try, in millions for each tile.
    pattern_seeking = 0.55,
    pattern_effort = 0.02,
    /// The tiles of a period.
    period_least = 8.0,
    period_most = 32.0,
    /// The temperatures of a run on one of them, and the step of its constraint weights.
    period_weight_step = 0.1,
    period_hot = 0.75,
    period_cold = 0.28,
    /// The effort for one of them, in millions for each tile.
    period_effort = 0.15,
    /// The weight of value at the end of such a run, and while a pattern is fitted to the map.
    period_weight = 0.85,
    /// The map is annealed from a pattern only if that converts this share of the best answer's value at once.
    pattern_lead = 0.85,

    // Annealing the whole map.
    temperature_first = 0.51,
    temperature_last = 0.19,
    /// The first temperature for a layout that is good already.
    temperature_warm = 0.42,
    /// The factor on those where there is no water, and so no pump to lose with every move.
    dry_heat = 0.89,
    /// What a unit of value is worth at first, as a share of what a unit of overload costs.
    value_weight = 0.89,
    /// That weight then rises and falls, by up to this share with each settling, to hold the violation at a share of the
    /// expected value and of one cell.
    value_step = 0.00089,
    /// A large cell converts little until its generators have been built. So for one of this value, the weight starts
    /// at the most and moves five times as fast.
    large_cell = 100.0,
    value_weight_least = 0.72,
    violation_first = 0.046,
    violation_last = 0.005,
    cell_violation_first = 0.85,
    cell_violation_last = 0.15,
    /// Value is rewarded up to this share above what a design converts, or this many cells above it.
    headroom = 0.047,
    headroom_cells = 1.3,
    /// The share of that for which offices are kept ready.
    spare_sales = 0.3,
    /// The share of the copies in a cull that have cells forced on them.
    force = 0.28,
    /// A stable layout is cut from a design if the best answer has less than this share of its value.
    lead = 0.87,

    // Constraint weighting.
    /// What each settling adds to the weight of a site that overheats, and the weight at which as much fades.
    weight_step_first = 0.0033,
    weight_step_last = 0.028,
    heaviest = 8.0,
    /// The least weight of a site at the end of a run. It comes in late.
    weight_floor = 0.31,
    /// A site bears its whole weight from this much violation up.
    full_violation = 0.11,

    // Rents. A part that is not needed takes room from one that is, but that tells only when the room adds up to a
    // cell. So where water is short, parts pay for their tiles, in full from `rent_fades_below` up.
    leveller_rent = 0.56,
    generator_rent = 0.22,
    cell_rent = 0.44,
    other_rent = 0.1,
    rent_fades_below = 0.41,

    // Refining. No one choice suits every violation, so each run draws its own.
    /// The share of regions, and of batches of moves, that are centred on a violation.
    regions_at_violation = 0.7,
    batches_at_violation = 0.26,
    /// The share of runs that change the target, by about `target_step` of it, and of those that first clear the
    /// region's cells.
    retarget = 0.3,
    clear = 0.27,
    target_step = 0.026,
    region_hot_least = 0.053,
    region_hot_most = 1.1,
    retargeted_hot_least = 0.17,
    retargeted_hot_most = 0.84,
    region_cold = 0.039,
    region_weight_least = 0.24,
    region_weight_most = 0.9,
    /// The share of runs after which a stable layout is cut from a design that is far ahead.
    cut = 0.098,
    /// Effort in millions, per site and unit of temperature.
    region_effort_least = 0.014,
    region_effort_most = 0.13,
    /// Half of the runs have the cells hotter by this share, which makes a slight violation plain to see.
    stress_least = 0.0054,
    stress_most = 0.039,

    // Ranking designs.
    /// The value that a unit of violation costs: when annealing starts, when refining starts, and at the end. While it
    /// is hot every design has some, most of which will go by itself.
    penalty_hot = 1.3,
    penalty_cold = 2.8,
    penalty_last = 1800.0,
    /// The worth of a unit of water that could be pumped, as a share of a unit of violation.
    spare_water = 0.021,

    // Judging a move. A few ticks do not reach the new steady state, so what is still moving has a price.
    heat_rising = 1.1,
    heat_falling = -0.47,
    /// Where water is ample and where it is scarce. The difference moves pumps to where they are needed.
    ample_water_falling = 0.91,
    scarce_water_falling = 0.96,
    ample_water_rising = -0.3,
    scarce_water_rising = -0.74,
    /// Overload shows in the ticks as well; this is what it costs on top.
    overload = 0.25,
    /// What an overloaded pool costs however slight its overload, in full from `pools_count_below` down.
    overloaded_pool = 0.43,
    pools_count_below = 0.41,
    /// Water that is not needed yet is worth this, which packs the pumps well. It fades when cold.
    supply = 0.12,
    supply_fades_below = 0.23,
    /// The share of the nearby violation that a move is hoped to cure, when no tick has been run to tell.
    hoped_relief = 0.5,
    /// The least that a move is thought to lose with each unit of water that it lacks, and how many times the spare
    /// water nearby it is hoped to find.
    lacking_water = 0.85,
    hoped_water = 1.4,
    /// The ticks of a batch, and the most moves that it drafts.
    ticks = 11.0,
    drafts = 68.0,
    /// Between ticks, heat and water move on by this share of their last change, and back by this at a window's rim.
    push_on = 0.76,
    pull_back = 0.75,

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

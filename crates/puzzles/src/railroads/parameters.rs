//! Every tuned number of the search and its bounds.
//!
//! They were set by trials on seeded worlds; `benches/figures.sh` measures a change. Work is counted in router
//! states reached and cells indexed, about 25 nanoseconds each.

/// The genetic algorithm.
pub mod population {
    /// The members of an island, under the classic method.
    pub const CLASSIC: u64 = 100;
    /// The same under the tuned method.
    pub const TUNED: u64 = 10;
    /// From this many cells in use, time is better spent on local search than on more members, and an island has two.
    pub const LARGE_FOREST: u64 = 30_000;
    /// The chance that a child has two parents.
    pub const CROSSOVER_RATE: f64 = 0.7;
    /// The generations between two migrations.
    pub const MIGRATION_INTERVAL: u64 = 16;
    /// The chance that crossover copies the mate's rectangle, and does not intersect the two there.
    pub const SPLICE_CHANCE: f64 = 0.7;
    /// The chance that a mutation clears a rectangle.
    pub const CLEAR_CHANCE: f64 = 0.35;
    /// Where stranding can pay, the chance that a mutation changes which trains are served.
    pub const WAIVE_CHANCE: f64 = 0.5;
}

/// The large-neighbourhood search that improves each child.
pub mod local_search {
    /// The work that it has for one child.
    pub const WORK_PER_CHILD: u64 = 24_000;
    /// Its further work for each cell in use.
    pub const WORK_PER_CELL: u64 = 14;
    /// The chance that a neighbourhood is a single cell.
    pub const SINGLE_CELL_CHANCE: f64 = 0.35;
    /// Moves of equal cost are all accepted in a forest of up to this many cells. In a larger one only a share
    /// is, since each needs the whole forest indexed again.
    pub const PLATEAU_CELLS: f64 = 1500.0;
    /// Masks on the random part of each toll, of which one is drawn for a child's repair.
    pub const REPAIR_NOISE: [u16; 4] = [1, 3, 7, 15];
    /// The same for one move.
    pub const MOVE_NOISE: [u16; 4] = [1, 1, 3, 7];
    /// No mask may be larger than this.
    pub const MAX_NOISE: u16 = 63;
    /// The toll of the dearest cell. Noise of 1 or 2 then breaks ties, and seldom does more.
    pub const MAX_TOLL: u64 = 120;
    /// In a component of this many cells, its own track has a toll too, so that a path search stays near its start.
    pub const LARGE_COMPONENT: u32 = 60;
}

/// The lower bounds. Their times are guessed from their work, in nanoseconds, so that a run repeats.
pub mod bounds {
    /// A bound runs once the search has had this many times the time of all bounds up to it.
    pub const SEARCH_RATIO: u64 = 3;
    /// Bounds that take less than this together run at once.
    pub const QUICK_TIME: u64 = 150_000_000;
    /// No other bound starts after this share of the budget, as it might not finish.
    pub const LATEST_START: f64 = 0.7;
    /// The shares of a train's own cost, in twentieths, that the dual ascents charge for starting a tree.
    pub const OPENING_SHARES: [u32; 5] = [3, 6, 2, 4, 10];
    /// The states that routing all trains alone may reach.
    pub const ROUTING_WORK: usize = 5_000_000;
    /// The cells that one dual ascent may visit.
    pub const MAX_ASCENT_VISITS: u64 = 60_000_000;
    /// The subset programme is left out if it would take more bytes than this.
    pub const MAX_SUBSET_BYTES: u64 = 400 << 20;
    /// It is also left out if it would take longer than this.
    pub const MAX_SUBSET_TIME: u64 = 30_000_000_000;
}

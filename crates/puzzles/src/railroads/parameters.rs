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
    /// It is also left out if it would take longer than this. The relaxation gets as long, where there is no search.
    pub const MAX_TIME: u64 = 30_000_000_000;
}

/// The linear relaxation: its size, its share of the time, and when it branches.
pub mod relaxation {
    /// The layers, where they fit. A world that cannot afford two gets none.
    pub const LAYERS: usize = 3;
    /// The most bytes for its solver.
    pub const MAX_SOLVER_BYTES: u64 = 256 << 20;
    /// The most for copies of the solver, from which waiting nodes start.
    pub const MAX_COPY_BYTES: u64 = 48 << 20;
    /// The most such copies.
    pub const MAX_COPIES: u64 = 16;
    /// The most for the waiting nodes themselves.
    pub const MAX_NODE_BYTES: u64 = 8 << 20;
    /// The most commodities that a thread steps at a time.
    pub const BATCH: usize = 20;

    /// The first node *needs* about this many steps for each cell of the world's longer side.
    pub const STEPS_PER_SIDE: u64 = 40;
    /// It waits until the search has found nothing better for the time that it needs, divided by this.
    pub const PATIENCE: u64 = 8;
    /// Then it gets this many times the search's time.
    pub const EAGER_RATIO: u64 = 5;
    /// After this many times what it needs a proof is unlikely, and it gets only the other bounds' share.
    pub const EAGER_SPAN: u64 = 50;
    /// The nanoseconds for which it runs at a time.
    pub const SLICE_TIME: u64 = 50_000_000;

    /// The steps between two updates of the step sizes.
    pub const TIDY_INTERVAL: usize = 20;
    /// The steps between two readings of the bound. A reading costs about twenty.
    pub const READING_INTERVAL: usize = 100;
    /// The fewest readings over which the bound's rise is taken.
    pub const STALL_WINDOW: usize = 2;
    /// A node is split when another such rise would not close its gap, if that is below this share of the dearest choice.
    pub const NEAR_GAP: f32 = 0.4;
    /// The first node is dearer to leave early, so there it takes this many such rises.
    pub const FIRST_RISES: i64 = 3;
    /// With a wider gap a proof is far off, and it is split only when the rise is below this share.
    pub const LEAST_RISE: f32 = 0.08;
    /// Until a node is split, it drops only choices that are too dear by this share. The rest may carry flow, and
    /// dropping them sets the solver back.
    pub const DROP_MARGIN: f32 = 0.25;
    /// It branches where the doubt is greatest. For whether a cell pays, that is its weight of free choices times its
    /// cost. For which tile it has, it is the weight of all other tiles times this.
    pub const TILE_DOUBT: f32 = 0.05;
    /// For a demand's root, it is the weight of all other options times this.
    pub const OPTION_DOUBT: f32 = 1.2;
    /// That counts half as much for the demand with this number as for the first.
    pub const OPTION_DECAY: f32 = 7.0;
}

/// The relaxation's step sizes, for costs of which the dearest is 1. They were set by coordinate search on seeded
/// worlds, and then lowered until crowded corridors such as 100 x 3 with 60 trains converged too.
pub mod steps {
    /// How far each step goes, as a multiple of the plain method's. It must be below 2.
    pub const OVER_RELAXATION: f32 = 1.8;
    /// The weight of a turn's capacity.
    pub const CAPACITY: f32 = 0.17;
    /// The weight of the conservation of flow.
    pub const CONSERVATION: f32 = 0.85;
    /// The weight of the agreement of two neighbours on an arc.
    pub const AGREEMENT: f32 = 1.83;
    /// The variables that count in a capacity.
    pub const IN_CAPACITY: f32 = 4.0;
    /// The same in an agreement.
    pub const IN_AGREEMENT: f32 = 24.0;
    /// How much each capacity that has a toll counts for a choice.
    pub const TOLLED_SHARE: f32 = 1.0;
    /// How much every capacity counts besides.
    pub const SPARE_SHARE: f32 = 0.03;
    /// The least share of its last count of tolls that a turn keeps.
    pub const LOAD_DECAY: f32 = 0.9;
}

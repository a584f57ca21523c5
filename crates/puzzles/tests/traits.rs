//! What a user expects of parts, layouts, reports, options and scenes. The compiler does the checking.
#![cfg(all(
    feature = "reactor",
    feature = "ic2",
    feature = "railroads",
    feature = "refraction",
    feature = "tetris"
))]

use std::fmt::{Debug, Display};

use gridsmith_puzzles::{ic2, railroads, reactor, refraction, report, scene, tetris};
use serde::Serialize;

macro_rules! all_are {
    ($bound:path: $($kind:ty),*) => {$(
        const _: () = {
            const fn check<T: $bound + Debug + Clone + Serialize + Send + Sync>() {}
            check::<$kind>();
        };
    )*};
}

all_are!(Display: reactor::Part, reactor::Map, reactor::Upgrade, reactor::Report, reactor::Outcome);
all_are!(Display: ic2::Part, ic2::Fuel, ic2::Goal, ic2::Regime, ic2::Layout, ic2::Design, ic2::Verdict);
all_are!(Display: railroads::Track, railroads::World, railroads::Report, railroads::Answer);
all_are!(Display: refraction::Atom, refraction::Embedding, refraction::Violation);
all_are!(Display: tetris::Kind, tetris::Pieces, tetris::Record, tetris::Report, tetris::Answer);
all_are!(Display: report::Report, report::Figure, scene::Scene, scene::Colour);

all_are!(Default: reactor::Options, ic2::Options, ic2::Brief, ic2::Request, ic2::Design, railroads::Options);
all_are!(Default: railroads::Weights, refraction::Options, refraction::Task, tetris::Options<'static>);
all_are!(Default: report::Report, scene::Scene, scene::Square);

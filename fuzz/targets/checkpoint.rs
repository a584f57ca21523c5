//! Saved searches, past the checksum that guards them in a file. One that is taken must be safe to step.
#![no_main]

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use gridsmith_puzzles::genetic::GeneticSearch;
use gridsmith_puzzles::run::Control;
use gridsmith_puzzles::{game, ic2, railroads, reactor};

static SCENARIO: LazyLock<reactor::Scenario> = LazyLock::new(|| {
    reactor::read_scenario(include_str!("../../crates/cli/tests/samples/scenario.toml")).unwrap()
});
static WORLD: LazyLock<railroads::World> = LazyLock::new(|| {
    railroads::read_world(include_str!("../../crates/cli/tests/samples/world.txt")).unwrap()
});
static GAME: LazyLock<game::Problem> = LazyLock::new(|| {
    let rules = game::Rules::read(include_str!("../../crates/cli/tests/samples/rules.toml"));
    game::Problem::new(&rules.unwrap(), &game::Request::default()).unwrap()
});

/// Stops a search after a few questions.
struct Hurry(AtomicU32);

impl Control for Hurry {
    fn should_stop(&self) -> bool {
        self.0.fetch_add(1, Ordering::Relaxed) > 8
    }

    fn spent(&self, _: u64) -> f64 {
        0.5
    }
}

fn resume<S: GeneticSearch, E>(json: &[u8], resume: impl FnOnce(S::Checkpoint) -> Result<S, E>) {
    if let Some(mut search) = serde_json::from_slice(json).ok().and_then(|it| resume(it).ok()) {
        search.seek(&Hurry(0.into()));
        search.checkpoint();
    }
}

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let json = file.splitn(2, |&byte| byte == b'\n').last().unwrap_or(file);
    let mut brief = ic2::Brief::default();
    brief.columns = 3;
    resume(json, |saved| reactor::Search::resume(&SCENARIO, saved));
    resume(json, |saved| ic2::Search::resume(&brief, saved));
    resume(json, |saved| game::Search::resume(&GAME, saved));
    resume(json, |saved| railroads::Search::resume(&WORLD, railroads::Weights::default(), saved));
});

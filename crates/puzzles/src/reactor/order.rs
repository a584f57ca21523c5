//! The order in which to turn one layout into another, so that nothing explodes on the way.
//!
//! The cells that go are sold first, and the new ones built last. The referee plays each order through before it is
//! given.

use serde::Serialize;

use super::{Layout, Part, PartSet, Play, Role, Scenario};

/// The ticks in which the old layout warms up, and in which it is left to cool.
const SETTLING: u32 = 100;
/// The ticks that a quick player and a slow one take over each tile.
const QUICK: u32 = 1;
const SLOW: u32 = 250;
/// The ticks for which the finished layout is watched.
const AFTERWARDS: u32 = 1000;
/// More tiles than this are not changed beside burning cells: it would seldom be safe, and is slow to prove.
const MOST_LIVE_CHANGES: usize = 24;

/// One thing for the player to do. Tiles are `(x, y)`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Step {
    Sell {
        part: Part,
        tiles: Vec<(usize, usize)>,
    },
    Build {
        part: Part,
        tiles: Vec<(usize, usize)>,
    },
    /// Switch auto-rebuild off, and wait until every cell is spent, which takes at most `ticks`.
    StopRebuilding {
        ticks: f64,
    },
    ResumeRebuilding,
    Cool {
        ticks: u32,
    },
    Pump {
        ticks: u32,
    },
    /// Buy the levels that the new layout needs.
    BuyLevels,
}

/// From the least trouble to the most.
#[derive(Clone, Copy, PartialEq)]
enum Care {
    /// The cells that stay go on burning.
    Live,
    /// They are left to burn out, which costs only time.
    Rested,
    /// So too, and the heat pipes that stay are renewed, to be rid of heat that has nowhere to go.
    Renewed,
}

/// The steps from the scenario's origin to `layout`, and whether the referee found them safe.
pub fn building_order(
    scenario: &Scenario,
    layout: &Layout,
    buys_levels: bool,
) -> (Vec<Step>, bool) {
    let job = Job { scenario: &scenario.unrestricted(), from: scenario.origin(), to: layout };
    let keeps_cells = job.longest_life().is_some();
    let is_few = scenario.changes(layout).count() <= MOST_LIVE_CHANGES;
    let cares = [Care::Live, Care::Rested, Care::Renewed].into_iter();
    for care in cares.filter(|&care| care != Care::Live || keeps_cells && is_few) {
        let steps = job.steps(care, buys_levels);
        let paces: &[u32] = if care == Care::Live { &[QUICK, SLOW] } else { &[QUICK] };
        if paces.iter().all(|&pace| job.play(&steps, care, pace).is_some()) {
            return (steps, true);
        }
    }
    (job.steps(Care::Rested, buys_levels), false)
}

/// Water comes before the generators that need it, and whatever adds heat after them.
fn turn(part: Part) -> u8 {
    match part.role() {
        Role::ShorePump | Role::GroundPump | Role::WaterPipe | Role::Circulator => 0,
        Role::Generator => 1,
        Role::Isolation => 3,
        Role::Cell(_) | Role::Turbine => 4,
        _ => 2,
    }
}

fn has(layout: &Layout, is_wanted: impl Fn(Part) -> bool) -> bool {
    layout.values().iter().flatten().any(|&part| is_wanted(part))
}

fn burns(part: Part) -> bool {
    matches!(part.role(), Role::Cell(_))
}

fn stop_rebuilding(play: &mut Play) {
    play.managed = PartSet::default();
    play.spend_cells();
}

struct Job<'a> {
    scenario: &'a Scenario,
    from: &'a Layout,
    to: &'a Layout,
}

impl Job<'_> {
    /// Among the heat cells that stay, if any do.
    fn longest_life(&self) -> Option<f64> {
        let kept =
            self.from.iter().filter_map(|(tile, &part)| part.filter(|_| self.to[tile] == part));
        kept.filter(|&part| burns(part))
            .map(|it| self.scenario.numbers(it).lifetime)
            .reduce(f64::max)
    }

    /// The parts of `layout` that `other` does not have in the same place, kind by kind in the order of building.
    fn lacking(
        &self,
        layout: &Layout,
        other: &Layout,
        care: Care,
    ) -> Vec<(Part, Vec<(usize, usize)>)> {
        let mut kinds: Vec<Part> = Part::all().collect();
        kinds.sort_by_key(|&part| turn(part));
        let groups = kinds.into_iter().map(|part| {
            let is_renewed = care == Care::Renewed && part.role() == Role::HeatPipe;
            let tiles = layout.size().tiles().filter(|&tile| layout[tile] == Some(part));
            let tiles = tiles.filter(|&tile| is_renewed || other[tile] != Some(part));
            (part, tiles.map(|tile| layout.size().position(tile)).collect::<Vec<_>>())
        });
        groups.filter(|(_, tiles)| !tiles.is_empty()).collect()
    }

    fn steps(&self, care: Care, buys_levels: bool) -> Vec<Step> {
        let is_cell = |(part, _): &(Part, _)| part.role().is_cell();
        let (old_cells, old): (Vec<_>, Vec<_>) =
            self.lacking(self.from, self.to, care).into_iter().rev().partition(is_cell);
        let (new_cells, new): (Vec<_>, Vec<_>) =
            self.lacking(self.to, self.from, care).into_iter().partition(is_cell);
        let rest = self.longest_life().filter(|_| care != Care::Live);
        let gets_colder = rest.is_some() || old_cells.iter().any(|&(cell, _)| burns(cell));
        let gets_hotter = rest.is_some() || new_cells.iter().any(|&(cell, _)| burns(cell));
        let cools = gets_colder && !(old.is_empty() && new.is_empty());
        let pumps = gets_hotter && has(self.to, |part| part.role().levels_water());
        let sell = |(part, tiles)| Step::Sell { part, tiles };
        let build = |(part, tiles)| Step::Build { part, tiles };

        let mut steps = Vec::from_iter(old_cells.into_iter().map(sell));
        steps.extend(rest.map(|ticks| Step::StopRebuilding { ticks }));
        steps.extend(cools.then_some(Step::Cool { ticks: SETTLING }));
        steps.extend(old.into_iter().map(sell));
        steps.extend(buys_levels.then_some(Step::BuyLevels));
        steps.extend(new.into_iter().map(build));
        steps.extend(pumps.then(|| Step::Pump { ticks: self.scenario.timing(self.to).prime }));
        steps.extend(new_cells.into_iter().map(build));
        steps.extend(rest.map(|_| Step::ResumeRebuilding));
        steps
    }

    /// Follows `steps`, with `pace` ticks after each tile. Gives `None` if anything explodes.
    fn play(&self, steps: &[Step], care: Care, pace: u32) -> Option<()> {
        let run = |play: &mut Play, ticks: u32| {
            let is_whole = (0..ticks).all(|_| {
                play.tick();
                play.explosions().is_empty()
            });
            is_whole.then_some(())
        };
        let cold = Play::new(self.scenario, self.from).ok()?;
        let mut play = cold.clone();
        if run(&mut play, SETTLING).is_none() {
            // At these levels the old layout cannot be running, so it is taken to stand idle.
            (care != Care::Live).then_some(())?;
            play = cold;
            stop_rebuilding(&mut play);
        }
        for step in steps {
            match step {
                Step::Sell { part, tiles } | Step::Build { part, tiles } => {
                    let built = matches!(step, Step::Build { .. }).then_some(*part);
                    for &(x, y) in tiles {
                        play.replace(x, y, built);
                        if play.is_burning() {
                            run(&mut play, pace)?;
                        }
                    }
                }
                Step::StopRebuilding { .. } => stop_rebuilding(&mut play),
                Step::ResumeRebuilding => play.managed = Part::all().collect(),
                Step::Cool { ticks } | Step::Pump { ticks } => run(&mut play, *ticks)?,
                Step::BuyLevels => {}
            }
        }
        play.managed = Part::all().collect();
        run(&mut play, AFTERWARDS)
    }
}

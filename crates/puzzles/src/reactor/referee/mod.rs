//! The judge of every answer: the game's own tick, bit for bit, run for every tick of a whole run.
//!
//! It takes no shortcut and shares none with the evaluator or the search.

mod money;
mod play;
mod report;
mod simulation;
mod tick;

use gridsmith_grid::Layer;

pub use self::money::Money;
use self::money::{Accounts, Market};
pub use self::play::{Play, Takings};
pub use self::report::{Explosion, Outcome, Report, Settling};
pub use self::simulation::Simulation;
use self::tick::{Meters, Reactor, State};
use super::{Illegal, Layout, Role, Scenario};

/// Runs `layout` and says how it ends. Costs O(parts × ticks): tens of milliseconds on a large map.
pub fn judge(scenario: &Scenario, layout: &Layout) -> Result<Report, Illegal> {
    let finished = judge_unless(scenario, layout, |_| false)?;
    Ok(finished.expect("nothing asked the run to stop"))
}

/// As [`judge`], but gives up when `give_up(ticks run so far)` says so.
pub(super) fn judge_unless(
    scenario: &Scenario,
    layout: &Layout,
    give_up: impl Fn(u32) -> bool,
) -> Result<Option<Report>, Illegal> {
    scenario.check(layout)?;
    let timing = scenario.timing(layout);
    let mut reactor = Reactor::without_cells(scenario, layout);
    for tick in 0..timing.prime {
        if give_up(tick) {
            return Ok(None);
        }
        reactor.tick();
    }
    reactor.build(scenario, layout);
    reactor.state.throughput.values_mut().fill(0.0);

    let (mut energy, mut window_energy, mut measured_ticks) = (0.0, 0.0, 0);
    let mut first_powers = Vec::new();
    let mut before_window = (reactor.state.heat.clone(), reactor.state.water.clone());
    let mut explosion = None;
    let (market, mut accounts) = (Market::of(scenario, layout), Accounts::default());
    for tick in 1..=timing.ticks {
        if give_up(timing.prime + tick) {
            return Ok(None);
        }
        if tick == timing.ticks - timing.window + 1 {
            before_window = (reactor.state.heat.clone(), reactor.state.water.clone());
            reactor.state.meters = Meters::default();
            reactor.state.throughput.values_mut().fill(0.0);
            (window_energy, measured_ticks) = (0.0, 0);
            accounts.open_window();
        }
        let output = reactor.tick_paying(|cell| {
            accounts.rebuild(cell);
            true
        });
        accounts.settle(&market, output);
        let power = output.power;
        energy += power;
        window_energy += power;
        measured_ticks += 1;
        if tick <= 3 {
            first_powers.push(power);
        }
        if let Some(&(tile, part)) = reactor.state.exploded.first() {
            let (x, y) = scenario.size().position(tile);
            explosion = Some(Explosion { tick, x, y, part });
            break;
        }
    }

    let outcome = explosion.map_or_else(
        || {
            let (heat_before, water_before) = &before_window;
            let heat = Drift::of(heat_before, &reactor.state.heat, reactor.state.meters.heat_made);
            let water =
                Drift::of(&reactor.state.water, water_before, reactor.state.meters.water_used);
            let worst = if heat.share >= water.share { &heat } else { &water };
            Outcome::of(Settling {
                power: window_energy / f64::from(timing.window),
                heat_drift: heat.share,
                water_drift: water.share,
                most_drifting: worst.position,
            })
        },
        Outcome::Exploded,
    );
    let sum = |layer: &Layer<f64>| layer.values().iter().fold(0.0, |sum, value| sum + value);
    Ok(Some(Report {
        outcome,
        timing,
        first_powers,
        energy,
        end_heat: sum(&reactor.state.heat),
        end_water: sum(&reactor.state.water),
        loads: loads(scenario, layout, &reactor.state, measured_ticks),
        money: accounts.means(scenario, layout, &market),
    }))
}

/// The water in each part when the cells are placed.
pub(super) fn primed_water(scenario: &Scenario, layout: &Layout) -> Layer<f64> {
    Reactor::primed(scenario, layout).state.water
}

/// By how much one layer stands above another, counting only the tiles where it does.
struct Drift {
    share: f64,
    position: (usize, usize),
}

impl Drift {
    fn of(lower: &Layer<f64>, higher: &Layer<f64>, turnover: f64) -> Self {
        let gaps = lower.iter().map(|(tile, low)| (tile, (higher[tile] - low).max(0.0)));
        let total = gaps.clone().fold(0.0, |total, (_, gap)| total + gap);
        let widest = gaps.max_by(|a, b| a.1.total_cmp(&b.1));
        Self {
            share: if turnover > 0.0 { total / turnover } else { 0.0 },
            position: widest.map_or((0, 0), |(tile, _)| lower.size().position(tile)),
        }
    }
}

fn loads(scenario: &Scenario, layout: &Layout, end: &State, ticks: u32) -> Layer<Option<f64>> {
    Layer::from_fn(scenario.size(), |tile| {
        let part = layout[tile]?;
        let numbers = scenario.numbers(part);
        let per_tick = end.throughput[tile] / f64::from(ticks);
        match part.role() {
            Role::Generator => {
                let has_water = per_tick > numbers.convert || end.water[tile] > 0.0;
                let steam = if has_water { end.tank[tile] * numbers.heat_per_water } else { 0.0 };
                Some(per_tick / (numbers.convert + steam))
            }
            Role::ShorePump | Role::GroundPump => Some(per_tick / numbers.water),
            Role::Inlet => Some(per_tick / numbers.transfer),
            Role::WaterPipe => Some(end.water[tile] / numbers.max_water),
            _ => (numbers.max_heat > 0.0).then(|| end.heat[tile] / numbers.max_heat),
        }
    })
}

//! tmp
mod moves;
mod palette;
mod problem;
mod tuning;
mod walk;

use super::*;
use gridsmith_evolve::*;
use gridsmith_run::*;
/// tmp
pub fn trial(scenario: &Scenario, seed: u64, base: f64) -> (f64, String) {
    let problem = problem::Problem::new(scenario);
    let t = problem.tuning;
    let mut shop = walk::Workshop::new(&problem);
    let mut kinds = problem.model.kinds(scenario.kept());
    for &s in &problem.free { kinds[s as usize] = problem.filler(s); }
    shop.plant.load(&problem.model, &kinds);
    let mut random = Random::new(seed);
    let n = problem.free.len() as f32;
    let mut w = walk::Walk::new(&problem, &mut shop, &problem.free, tuning::knob("start", 1.04) * (base / problem.model.unit) as f32, 1e9);
    let start = cpu();
    let a = Annealer { hot: t.hot as f64, cold: t.cold as f64, effort: 0 };
    let mut effort = 0u64; let mut shown = 0;
    let verbose = tuning::knob("v", 0.0) > 0.0;
    loop {
        let share = (cpu() - start) / t.secs as f64;
        if share >= 1.0 { break; }
        let temp = a.temperature((share * t.cycles as f64).fract());
        w.kappa = t.kappa + (t.kappa_end - t.kappa) * (share * t.cycles as f64).fract() as f32;
        for _ in 0..100 { effort += w.attempt(temp, &mut random); }
        if verbose && (share * 24.0) as u32 >= shown { shown += 1;
            let p = &w.shop.plant;
            eprintln!("T {:.3} target {:.1} power {:.1} sunk {:.1} record {:.1} fault {:.2} over {:?} supply {:.1} acc {}/{}", temp.0, w.target, p.totals.power, p.sunk, w.record, w.fault(), p.overload(), p.totals.supply, w.stats.accepted, w.stats.batches);
        }
    }
    if verbose { eprintln!("{}", layout_rows(scenario, &problem.model.layout(&w.shop.plant.kinds().collect::<Vec<_>>())).join("\n")); }
    w.settle(100);
    let p = &w.shop.plant;
    let _ = n;
    ((p.totals.power.min(w.target) - p.sunk - 2.0 * w.fault()) as f64 * problem.model.unit, format!("P {:.3} fault {:.3} effort {:.1} {:?}", p.totals.power as f64 * problem.model.unit / base, w.fault() / w.target, effort as f64 / 1e9, w.stats))
}
fn cpu() -> f64 { std::fs::read_to_string("/proc/thread-self/schedstat").unwrap().split(' ').next().unwrap().parse::<f64>().unwrap() / 1e9 }

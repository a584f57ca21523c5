use gridsmith_run::Random;

use super::board::{Board, bit_of};
use super::catalogue::{Catalogue, Conditions, OUTPUT_UNIT};
use crate::ic2::referee::endless_within;
use crate::ic2::{Design, Pack, Part, Regime, Role, Rules, SLOTS};

#[test]
fn the_tally_is_the_referees_first_tick_after_any_edits() {
    let random = &mut Random::new(1);
    let reflecting = |part: &Part| matches!(part.role(), Role::Rod(_) | Role::Reflector);
    let parts: Vec<Part> = Part::all().filter(reflecting).collect();
    let cell: Part = "neutronium-cell".parse().unwrap();
    for pack in &[Pack::ic2(), Pack::gt5(), Pack::gtnh()] {
        for rules in [Rules::Planner, Rules::Game] {
            let conditions = Conditions { pack, rules: &[rules], is_fluid: false, hull_share: 0.5 };
            let catalogue = &Catalogue::new(conditions);
            // Every rod touches a cell in the middle row of three, so the hull keeps its heat.
            let mut design = Design { hull_heat: 5000, ..Design::default() };
            design.layout.0[1].fill(cell);
            design.layout.0[4].fill(cell);
            let free = Vec::from_iter((0..SLOTS).filter(|&slot| design.layout[slot] != cell));
            let mut board = Board::of(catalogue, &design.layout);
            for _ in 0..300 {
                let slot = *random.pick(&free).unwrap();
                design.layout[slot] =
                    if random.chance(0.2) { cell } else { *random.pick(&parts).unwrap() };
                board.set(catalogue, bit_of(slot), design.layout[slot]);
                let run = endless_within(&design, pack, rules, Regime::AlwaysOn, 1);
                assert_eq!(board.tally.heat as f64, run.total(|it| it.heat));
                let error = board.tally.output as f64 / OUTPUT_UNIT - run.total(|it| it.energy);
                assert!(error.abs() < 0.01, "{rules}: {error}\n{}", design.layout);
            }
        }
    }
}

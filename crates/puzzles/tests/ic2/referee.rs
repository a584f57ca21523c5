use gridsmith_puzzles::ic2::{
    Design, Pack, Pulse, Regime, Rules, Verdict, endless, read_numbers, whole_run,
};

use crate::build;

fn rate(design: &Design, pack: &Pack) -> f64 {
    endless(design, pack, Rules::Planner, Regime::AlwaysOn).cycle().unwrap().rate
}

fn failure(design: &Design, rules: Rules, regime: Regime) -> Option<(u64, Option<usize>)> {
    match endless(design, &Pack::ic2(), rules, regime).verdict {
        Verdict::Fails(failure) => Some((failure.tick, failure.slot)),
        _ => None,
    }
}

#[test]
fn packs_scale_the_output() {
    let thorium = build(&["T1 HV"]);
    assert_eq!(
        [Pack::ic2(), Pack::gt5(), Pack::gtnh()].map(|pack| rate(&thorium, &pack)),
        [1.0, 2.0, 10.0]
    );
    let mut mox = build(&["M1 HV"]);
    mox.hull_heat = 5000;
    assert_eq!([Pack::ic2(), Pack::gtnh()].map(|pack| rate(&mox, &pack)), [15.0, 87.5]);

    let square = build(&["U4 U4", "U4 U4"]);
    let changed = read_numbers(Pack::ic2(), "energy_factor = 1.3").unwrap();
    let most =
        |pack| endless(&square, &pack, Rules::Planner, Regime::AlwaysOn).total(|it| it.energy);
    assert_eq!([Pack::ic2(), changed].map(most), [400.0, 520.0]);
    assert_eq!(failure(&square, Rules::Planner, Regime::AlwaysOn), Some((11, None)));
}

#[test]
fn fluid_mox_doubles_in_one_step() {
    let mut design = build(&["M1 AV"]);
    design.is_fluid = true;
    let rates = [5000, 5001].map(|heat| {
        design.hull_heat = heat;
        rate(&design, &Pack::ic2())
    });
    assert_eq!(rates, [8.0, 16.0]);

    let mut bare = build(&["IR", "M4 IR", "IR"]);
    assert_eq!(failure(&bare, Rules::Planner, Regime::AlwaysOn), Some((30, None)));
    bare.is_fluid = true;
    assert_eq!(failure(&bare, Rules::Planner, Regime::AlwaysOn), Some((23, None)));
}

#[test]
fn a_hull_that_starts_too_hot_explodes_at_once() {
    let mut design = Design::default();
    design.hull_heat = 10_500;
    let run = whole_run(&design, &Pack::ic2(), Rules::Planner);
    assert_eq!((run.explode_tick, run.blast), (Some(1), Some(10.0)));
}

#[test]
fn injectors_refill_a_condensator() {
    let mut design = build(&["U4 RC"]);
    design.has_injectors = true;
    let run = whole_run(&design, &Pack::ic2(), Rules::Planner);
    assert_eq!((run.first_spent_tick, run.renewals[1]), (Some(20_000), 112));
    assert_eq!(run.output_to_first_spent.unwrap().avg, 60.0);
    assert_eq!(failure(&design, Rules::Planner, Regime::AlwaysOn), Some((209, Some(1))));
}

#[test]
fn four_reflectors_wear_out_together() {
    let design = build(&[".. NR", "NR X4 NR", ".. NR"]);
    for rules in [Rules::Planner, Rules::Game] {
        let run = whole_run(&design, &Pack::ic2(), rules);
        assert_eq!(run.first_broken.unwrap().tick, 7500);
        // From tick 7,500 on, the rod has its own three pulses and no more.
        assert_eq!(
            run.output_to_first_spent.unwrap().total,
            400.0 * (7.0 * 7499.0 + 3.0 * 12_501.0)
        );
    }
}

#[test]
fn a_clock_lets_one_vent_cool_a_dual_rod() {
    let mut design = build(&["U2 AV"]);
    design.pulse = Some(Pulse::new(3, 3));
    assert_eq!(failure(&design, Rules::Planner, Regime::AlwaysOn), Some((83, Some(1))));
    let cycle = endless(&design, &Pack::ic2(), Rules::Planner, Regime::Pulsed).cycle().unwrap();
    assert_eq!((cycle.period, cycle.rate), (6, 10.0));
}

#[test]
fn a_cell_must_be_swapped_before_it_fills() {
    let mut design = build(&["U4 C1"]);
    let swaps = endless(&design, &Pack::ic2(), Rules::Game, Regime::Swapped).cycle().unwrap().swaps;
    assert_eq!((swaps.per_hour, swaps.slack), (3600.0 / 94.0, Some(10)));
    design.slots[1].threshold = Some(9990);
    assert_eq!(failure(&design, Rules::Game, Regime::Swapped), Some((105, Some(1))));
    // Beside a component vent it gains 92, and is judged tick by tick.
    let cooled =
        endless(&build(&["U4 C1 CV"]), &Pack::ic2(), Rules::Game, Regime::Swapped).cycle().unwrap();
    assert_eq!((cooled.period, cooled.swaps.slack), (98, Some(10)));
}

#[test]
fn breeders_charge_faster_in_a_hot_hull() {
    let mut design = build(&["GB T4 AV", ".. AV"]);
    design.hull_heat = 6000;
    let run = endless(&design, &Pack::gtnh(), Rules::Game, Regime::AlwaysOn);
    assert!(design.is_heat_neutral() && run.cycle().is_some());
    assert_eq!(run.total(|it| it.bred), 3600.0 * 4.0 * 3.0 / 10_000.0);
}

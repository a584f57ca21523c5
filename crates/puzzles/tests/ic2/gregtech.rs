//! The GregTech packs by the game's rules, against the formulas in the mod's source.

use gridsmith_puzzles::ic2::{
    Brief, Design, Estimate, Evaluator, Fuel, Options, Pack, Part, Regime, Rules, Simulation,
    bound, endless, solve, whole_run,
};
use gridsmith_run::Budget;

use crate::{build, part};

/// The heat and the EU/t of each slot.
fn rates(design: &Design, pack: &Pack, rules: Rules) -> Vec<(f64, f64)> {
    let run = endless(design, pack, rules, Regime::Swapped);
    run.slots.iter().map(|slot| (slot.heat, slot.energy)).collect()
}

#[test]
fn every_gtnh_rod_has_the_mods_numbers() {
    let pack = &Pack::gtnh();
    for (name, energy, heat, slope, life) in [
        ("thorium", 0.4, 1.0, 0.0, 50_000),
        ("uranium", 2.0, 4.0, 0.0, 20_000),
        ("mox", 2.0, 4.0, 1.5, 10_000),
        ("high-density-uranium", 4.0, 4.0, 0.0, 70_000),
        ("high-density-plutonium", 2.0, 4.0, 6.0, 70_000),
        ("excited-uranium", 48.0, 64.0, 0.0, 6_000),
        ("excited-plutonium", 64.0, 64.0, 2.0, 10_000),
        ("gtnh-naquadah", 4.0, 4.0, 0.0, 100_000),
        ("the-core", 8.0, 4.0, 0.0, 100_000),
        ("naquadria", 4.0, 4.0, 1.5, 100_000),
        ("tiberium", 2.0, 2.0, 0.0, 50_000),
    ] {
        for rod in name.parse::<Fuel>().unwrap().rods() {
            let mut design = build(&[&format!("{} IR", rod.tag()), "S6"]);
            design.hull_heat = 2500;
            let cells = pack[rod].cells as f64;
            let pulses = 1.0 + (cells / 2.0).floor() + 1.0;
            let heat = if rod == part("Q4") { 1.0 } else { heat };
            let expected = (
                cells * heat * pulses * (pulses + 1.0) / 2.0,
                25.0 * energy * cells * pulses * (1.0 + slope / 4.0),
            );
            assert_eq!(rates(&design, pack, Rules::Game)[0], expected, "{rod}");
            assert_eq!(pack.under(Rules::Game)[rod].life, life, "{rod}");
        }
    }
}

#[test]
fn the_planners_rules_keep_the_planners_numbers() {
    let pack = &Pack::gtnh();
    let lone = |tag: &str| rates(&build(&[tag, "S6"]), pack, Rules::Planner)[0];
    assert_eq!(["L1", "Q4", "CO"].map(lone), [(32.0, 1200.0), (96.0, 600.0), (9792.0, 108_801.0)]);
    assert_eq!(pack[part("P1")].life, 30_000);
}

#[test]
fn a_pulse_earns_at_the_rate_of_the_rod_that_receives_it() {
    let design = build(&["U4 T1", "S6 S6"]);
    for (pack, scale) in [(Pack::gt5(), 1.0), (Pack::gtnh(), 5.0)] {
        let output = |rules| [0, 1].map(|slot| rates(&design, &pack, rules)[slot].1 / scale);
        // The quad has 12 pulses of its own and gets 1. The thorium has 1 and gets 4.
        assert_eq!(output(Rules::Game), [130.0, 10.0]);
        assert_eq!(output(Rules::Planner), [160.0, 4.0]);
    }
}

#[test]
fn the_heat_of_a_cell_is_doubled_and_then_rounded() {
    let pack = Pack::gtnh().with_numbers(part("M2"), |rod| rod.heat = 0.6).unwrap();
    let mut design = build(&["M2 S6"]);
    design.is_fluid = true;
    // Each cell makes 1.8, and 3.6 when doubled.
    let heats = [0, 6000].map(|heat| {
        design.hull_heat = heat;
        rates(&design, &pack, Rules::Game)[0].0
    });
    assert_eq!(heats, [4.0, 8.0]);
}

#[test]
fn reflectors_last_as_in_minecraft_1_7() {
    for pack in [Pack::gt5(), Pack::gtnh()] {
        let worn = |tag: &str| {
            let design = build(&[&format!("X4 {tag}")]);
            whole_run(&design, &pack, Rules::Game).first_broken.unwrap().tick
        };
        assert_eq!(["NR", "TR"].map(worn), [10_000 / 4, 40_000 / 4]);
    }
}

#[test]
fn gregtechs_coolant_cells_add_to_the_blast() {
    let design = build(&["U4 .. H6 C6"]);
    for pack in [Pack::gt5(), Pack::gtnh()] {
        let blast = |rules| whole_run(&design, &pack, rules).blast.unwrap();
        assert_eq!([Rules::Planner, Rules::Game].map(blast), [18.0, 18.0 + 1.0 + 12.0]);
    }
}

#[test]
fn a_breeder_is_charged_at_the_heat_of_the_rods_turn() {
    // The rod adds 4 to the hull, and the vent takes it out again.
    let mut design = build(&["GB U1 .. RV"]);
    design.hull_heat = 3000;
    let pack = Pack::gtnh().with_numbers(part("RV"), |vent| vent.draw = 4).unwrap();
    let bred = |design: &Design| {
        endless(design, &pack, Rules::Game, Regime::AlwaysOn).total(|slot| slot.bred)
    };
    assert_eq!(bred(&design), 2.0 * 0.36);
    design.layout = build(&["RV .. U1 GB"]).layout;
    assert_eq!(bred(&design), 0.36);
}

#[test]
fn the_evaluator_and_a_single_tick_have_the_mods_heat() {
    let (pack, design) = (&Pack::gtnh(), build(&["OV L1 OV"]));
    let estimate = |rules| Evaluator::new(pack, rules).evaluate(&design.layout);
    assert_eq!([Rules::Planner, Rules::Game].map(estimate), [Estimate::Accept, Estimate::Reject]);
    let mut reactor = Simulation::new(&design, pack, Rules::Game);
    assert_eq!((reactor.tick(), reactor.heat(2)), (1200.0, 12));
    let ticks = (2..).find(|_| reactor.tick() > 0.0 && reactor.is_broken(0));
    assert_eq!((ticks, reactor.is_exploding()), (Some(82), false));
}

#[test]
fn the_search_and_its_bound_have_the_mods_numbers() {
    for (fuels, regime) in [
        (vec![Fuel::LiquidUranium], Regime::AlwaysOn),
        (vec![Fuel::GtnhNaquadah], Regime::AlwaysOn),
        (vec![Fuel::TheCore], Regime::Swapped),
        (vec![Fuel::Thorium, Fuel::LiquidPlutonium], Regime::AlwaysOn),
    ] {
        let mut brief = Brief::default();
        (brief.pack, brief.columns, brief.fuels, brief.regime) = (Pack::gtnh(), 3, fuels, regime);
        let answer = solve(&brief, Options::default(), &Budget::work(3)).unwrap().remove(0);
        let run = endless(answer.design(), &brief.pack, Rules::Game, regime);
        assert_eq!(run.cycle().unwrap().rate, answer.rate());
        assert!(answer.rate() <= bound(&brief), "{:?}", brief.fuels);
    }
}

#[test]
fn the_bound_counts_the_pulses_that_a_weak_rod_gives_a_strong_one() {
    let layout = build(&[".. T4", "T4 L1 T4", ".. T4"]).layout;
    let mut brief = Brief::default();
    (brief.pack, brief.regime, brief.fuels) = (Pack::gtnh(), Regime::Swapped, vec![]);
    brief.stock = layout.counts();
    let output: f64 =
        rates(&Design::new(layout), &brief.pack, Rules::Game).iter().map(|it| it.1).sum();
    assert_eq!(output, 17.0 * 1200.0 + 4.0 * 13.0 * 10.0);
    assert!(bound(&brief) >= output);
}

#[test]
fn rods_go_by_the_games_names_too() {
    for (name, tag) in [
        ("excited-uranium", "L1"),
        ("Quad Fuel Rod (High Density Plutonium)", "P4"),
        ("dual_excited_plutonium_rod", "Z2"),
        ("Fuel Rod (Lithium)", "GB"),
        ("Fuel Rod (Glowstone)", "GB"),
        ("360k He Coolant Cell", "H6"),
        ("The Core", "CO"),
    ] {
        assert_eq!(name.parse::<Part>().unwrap().tag(), tag);
    }
    assert_eq!("High Density Uranium".parse(), Ok(Fuel::CompressedUranium));
    assert_eq!("liquid-uranium".parse(), Ok(Fuel::LiquidUranium));
    let unknown = "exited-uranium".parse::<Fuel>().unwrap_err();
    assert_eq!(unknown.nearest.as_deref(), Some("excited-uranium"));
}

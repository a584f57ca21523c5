use gridsmith_run::Random;

use super::*;
use crate::ic2::referee::{Verdict, endless_within};
use crate::ic2::{Part, Pulse};

/// A crowded corner of cooling parts with a rod or two, so that all three verdicts are common.
fn any_design(pack: &Pack, random: &mut Random) -> Design {
    let of =
        |wanted: fn(Role) -> bool| Vec::from_iter(Part::all().filter(|&it| wanted(pack[it].role)));
    let rods = of(|role| matches!(role, Role::Rod(_)));
    let cooling = of(|role| matches!(role, Role::Vent | Role::ComponentVent | Role::Exchanger));
    let others = of(|role| !matches!(role, Role::Rod(_) | Role::Condensator));
    let mut design = Design::default();
    for row in &mut design.layout.0[..4] {
        for part in &mut row[..4] {
            *part = *if random.chance(0.75) { random.pick(&cooling) } else { random.pick(&others) }
                .unwrap();
        }
    }
    for _ in 0..=random.below(2) {
        let choices = if pack.is_gtnh() { rods.len() } else { 9 };
        design.layout.0[random.below(5)][random.below(5)] = rods[random.below(choices)];
    }
    design.slots[random.below(4)].heat = random.below(1200) as u32;
    (design.hull_heat, design.is_fluid) = ([0, 30, 5100][random.below(3)], random.chance(0.5));
    let [on, off] = [0; 2].map(|_| random.below(6) as u32);
    let resume = 1000 * random.below(9) as u32;
    design.pulse = Some(Pulse { on, off, suspend: resume + 100, resume });
    design
}

#[test]
fn the_tuned_tick_refuses_just_what_the_referee_does() {
    let (pack, random, mut counts) = (&Pack::ic2(), &mut Random::new(1), [0; 3]);
    for case in 0..2000 {
        let (design, tick_limit) = (any_design(pack, random), random.below(700) as u64);
        let rules = [Rules::Planner, Rules::Game][case % 2];
        let regime = [Regime::AlwaysOn, Regime::Pulsed][case / 2 % 2];
        let run = endless_within(&design, pack, rules, regime, tick_limit);
        let passes =
            run.cycle().is_some() && (run.hull_peak as f64) < 0.6 * run.hull_capacity as f64;
        assert_eq!(
            may_be_stable(&design, pack, (rules, regime), 0.6, tick_limit),
            passes,
            "{case}"
        );
        counts[match run.verdict {
            Verdict::Stable(_) => 0,
            Verdict::Fails(_) => 1,
            Verdict::Unproved => 2,
        }] += 1;
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}

#[test]
fn every_heat_is_the_referees_in_every_tick() {
    // GregTech rounds the heat of each cell, which shows only in a heat that is no whole number.
    let odd = Pack::gt5().with_numbers(Part::from_id(6).unwrap(), |it| it.heat = 2.7).unwrap();
    let (packs, random) = ([Pack::ic2(), Pack::gt5(), Pack::gtnh(), odd], &mut Random::new(2));
    for (case, rules) in [Rules::Planner, Rules::Game].repeat(400).into_iter().enumerate() {
        let pack = &packs[case / 2 % 4];
        let design = any_design(pack, random);
        let (turns, mut heats) =
            (turn::compile(&design, pack, rules), Heats::of(&design, pack, rules));
        let capacity = pack.hull_capacity(design.layout.parts(), rules) as f64;
        for (hull, fullest) in
            crate::ic2::heat_over_time(&design, pack, rules, Regime::AlwaysOn).take(300)
        {
            let shares = design
                .layout
                .parts()
                .zip(heats.stores)
                .map(|(it, heat)| heat as f64 / pack[it].capacity as f64);
            assert!(
                heats.is_broken
                    || (heats.hull as f64 / capacity, shares.fold(0.0, f64::max))
                        == (hull, fullest)
            );
            turns.iter().for_each(|turn| heats.take(turn));
        }
    }
}

use gridsmith_puzzles::ic2::{
    Answer, Brief, Fuel, GeneticSearch, Goal, Impossible, Options, Pack, Regime, Search,
    SearchError, bound, endless, read_code, solve, write_code,
};
use gridsmith_run::{Budget, StopReason};

use crate::{build, part};

fn small(change: impl FnOnce(&mut Brief)) -> Brief {
    let mut brief = Brief::default();
    brief.columns = 3;
    change(&mut brief);
    brief
}

/// The best answer, once its code has been checked afresh against every limit.
#[track_caller]
fn best(brief: &Brief) -> Answer {
    let answer = solve(brief, Options::default(), &Budget::work(6)).unwrap().remove(0);
    let design = read_code(&write_code(answer.design()).unwrap()).unwrap().design;
    for &rules in brief.rule_sets() {
        let run = endless(&design, &brief.pack, rules, brief.regime);
        assert!(
            run.cycle().is_some()
                && (run.hull_peak as f64) < brief.hull_limit * run.hull_capacity as f64
        );
    }
    assert!(
        brief.allows(&design.layout) && (brief.least_rate..=bound(brief)).contains(&answer.rate())
    );
    answer
}

#[test]
fn limits_on_parts_and_slots_are_kept() {
    let brief = small(|brief| {
        brief.stock = [(part("OV"), 3), (part("CX"), 0)].into();
        brief.locks = [(0, part("plating")), (10, part("dual uranium"))].into();
        (brief.has_one_kind_of_rod, brief.has_no_running_cost) = (true, true);
    });
    let layout = best(&brief).design().layout;
    assert_eq!((layout[0], layout[10], layout.columns()), (part("PL"), part("U2"), 3));
    assert!(layout.parts().filter(|&it| it == part("OV")).count() <= 3);
    assert!(layout.parts().all(|it| it != part("CX") && (it.fuel().is_none() || it == part("U2"))));
}

#[test]
fn each_goal_wins_on_its_own_figure() {
    let [output, efficient, cheap] = [Goal::Output, Goal::Efficiency, Goal::Cheapest]
        .map(|goal| best(&small(|brief| (brief.goal, brief.least_rate) = (goal, 40.0))));
    let cost = |answer: &Answer| Brief::default().cost(&answer.design().layout);
    assert!(output.rate() >= 130.0 && output.rate() > efficient.rate().max(cheap.rate()));
    assert!(efficient.efficiency() >= 4.0 && efficient.efficiency() > output.efficiency());
    assert!(cost(&cheap) < cost(&output) / 3.0);
}

#[test]
fn mox_is_preheated_and_can_be_heat_neutral() {
    let brief = small(|brief| {
        (brief.fuels, brief.is_heat_neutral, brief.hull_limit) = (vec![Fuel::Mox], true, 0.99)
    });
    let answer = best(&brief);
    assert!(answer.design().is_heat_neutral() && answer.rate() > 300.0);
    assert_eq!(answer.design().hull_heat, 9899);
}

#[test]
fn a_swapped_reactor_keeps_its_slack_and_its_swaps() {
    let brief = small(|brief| {
        (brief.pack, brief.regime) = (Pack::gtnh(), Regime::Swapped);
        (brief.swapping.least_slack, brief.swapping.most_per_hour) = (150, 8.0);
    });
    let answer = best(&brief);
    let swaps = answer.run().cycle().unwrap().swaps;
    assert!(answer.rate() > 8000.0 && swaps.per_hour <= 8.0 && swaps.slack.unwrap() >= 150);
}

#[test]
fn a_clock_runs_a_rod_that_could_not_stay_on() {
    let brief = small(|brief| {
        brief.regime = Regime::Pulsed;
        brief.locks = (0..54).map(|slot| (slot, build(&["U4 AV"]).layout[slot])).collect();
    });
    assert_eq!(best(&brief).rate(), 7.5);
}

#[test]
fn a_reactor_whose_slots_are_all_locked_is_its_own_answer() {
    let layout = build(&["U1 HV"]).layout;
    let brief = small(|brief| brief.locks = (0..54).map(|slot| (slot, layout[slot])).collect());
    let mut search = Search::new(&brief, Options::default()).unwrap();
    assert_eq!(search.run(&Budget::unlimited()), StopReason::Finished);
    assert_eq!(search.best().unwrap().design().layout, layout);
}

#[test]
fn a_players_own_settings_last_through_a_checkpoint() {
    let mut own = build(&["U1 HV"]);
    (own.hull_heat, own.slots[1].heat) = (123, 45);
    let brief = small(|brief| brief.start = Some(own.clone()));
    let saved = Search::new(&brief, Options::default()).unwrap().checkpoint();
    assert_eq!(Search::resume(&brief, saved).unwrap().best().unwrap().design(), &own);
}

#[test]
fn a_search_that_owns_its_brief_ends_alike_under_any_budget() {
    let mut search: Search<'static> = Search::owning(small(|_| {}), Options::default()).unwrap();
    let stepping = std::thread::spawn(move || {
        (0..3).for_each(|_| _ = search.seek(&Budget::unlimited()));
        search
    });
    let bounded = solve(&small(|_| {}), Options::default(), &Budget::work(3)).unwrap();
    assert_eq!(stepping.join().unwrap().answers(), bounded);
}

#[test]
fn breeders_are_charged_and_fuel_is_burnt() {
    let thorium =
        |goal| best(&small(|brief| (brief.goal, brief.fuels) = (goal, vec![Fuel::Thorium])));
    assert!(thorium(Goal::FuelBurnt).design().cells() >= 28);
    let breeder = thorium(Goal::Breeding);
    assert!(breeder.score() > 30.0 && breeder.design().hull_heat >= 6000);
}

#[test]
fn a_players_design_is_never_made_worse() {
    let start = best(&small(|_| {}));
    let brief = small(|brief| brief.start = Some(start.design().clone()));
    assert_eq!(solve(&brief, Options::default(), &Budget::work(0)).unwrap(), [start]);
}

#[test]
fn alternatives_differ_and_come_best_first() {
    let mut options = Options::default();
    options.top = 4;
    let answers = solve(&small(|_| {}), options, &Budget::work(4)).unwrap();
    assert_eq!(answers.len(), 4);
    assert!(answers.is_sorted_by(
        |a, b| a.rate() >= b.rate() && a.design().layout.counts() != b.design().layout.counts()
    ));
}

#[test]
fn threads_and_a_resume_do_not_change_the_answer() {
    let (brief, budget) = (&small(|_| {}), &Budget::work(5));
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| solve(brief, Options::default(), budget).unwrap())
    };
    let mut search = Search::new(brief, Options::default()).unwrap();
    (0..2).for_each(|_| _ = search.seek(budget));
    let saved = serde_json::to_string(&search.checkpoint()).unwrap();
    let mut search = Search::resume(brief, serde_json::from_str(&saved).unwrap()).unwrap();
    (0..3).for_each(|_| _ = search.seek(budget));
    assert_eq!([on(1), on(3)], [search.answers(); 2]);
    let other = small(|brief| brief.hull_limit = 0.5);
    assert_eq!(Search::resume(&other, search.checkpoint()).err(), Some(SearchError::OtherProblem));
}

#[test]
fn limits_that_nothing_can_meet_say_so() {
    let fault = |change: fn(&mut Brief)| small(change).check().unwrap_err();
    assert_eq!(fault(|it| it.is_fluid = true), Impossible::FluidColumns);
    assert_eq!(fault(|it| it.fuels.clear()), Impossible::NoRod);
    assert_eq!(
        fault(|it| it.stock = ["HV", "AV", "RV", "CV", "OV"].map(|it| (part(it), 0)).into()),
        Impossible::NoCooling
    );
    assert_eq!(
        fault(|it| it.locks = [(5, part("OV"))].into()),
        Impossible::LockOutside { row: 0, column: 5 }
    );
    assert!(matches!(fault(|it| it.least_rate = 200.0), Impossible::AboveBound { .. }));
}

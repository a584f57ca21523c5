//! Packs whose numbers a user's own crate changes.

use gridsmith_puzzles::ic2::{
    Brief, Estimate, Evaluator, GeneticSearch, Numbers, NumbersError, Options, Pack, Part, Regime,
    Role, Rules, Search, SearchError, endless, solve,
};
use gridsmith_run::Budget;

use crate::{build, part};

fn small(pack: Pack) -> Brief {
    let mut brief = Brief::default();
    (brief.pack, brief.columns) = (pack, 3);
    brief
}

fn best_rate(brief: &Brief) -> f64 {
    solve(brief, Options::default(), &Budget::work(4)).unwrap().first().map_or(0.0, |it| it.rate())
}

#[test]
fn every_part_can_be_changed_under_both_rules() {
    for part in Part::all().skip(1) {
        let change = |it: &mut Numbers| match it.role {
            Role::ComponentVent => it.cooling += 1,
            Role::Plating => it.hull += 1,
            _ if it.is_store() => it.capacity -= 1,
            _ => it.life += 1,
        };
        let changed = Pack::gtnh().with_numbers(part, change).unwrap();
        for rules in [Rules::Planner, Rules::Game] {
            let mut expected = Pack::gtnh().under(rules)[part];
            change(&mut expected);
            assert_eq!(changed.under(rules)[part], expected);
        }
    }
}

#[test]
fn the_referee_the_evaluator_and_the_search_follow_a_change() {
    let pack = Pack::ic2().with_numbers(part("HV"), |vent| vent.vent = 96).unwrap();
    let design = build(&["U4 HV"]);
    let judge = |pack: &Pack| {
        let run = endless(&design, pack, Rules::Game, Regime::AlwaysOn);
        (run.cycle().map(|it| it.rate), Evaluator::new(pack, Rules::Game).evaluate(&design.layout))
    };
    assert_eq!(judge(&Pack::ic2()), (None, Estimate::Reject));
    assert_eq!(judge(&pack), (Some(60.0), Estimate::Accept));
    // The best with the usual vent is 140.
    assert!(best_rate(&small(pack)) >= 400.0);
}

#[test]
fn a_change_that_makes_no_part_is_refused() {
    let refusal =
        |change: fn(&mut Numbers)| Pack::ic2().with_numbers(part("U1"), change).unwrap_err();
    assert!(matches!(refusal(|it| it.heat = f64::NAN), NumbersError::Range { .. }));
    assert!(matches!(refusal(|it| it.life = -1), NumbersError::Range { .. }));
    for change in [
        |it: &mut Numbers| it.cells = 0,
        |it: &mut Numbers| it.vent = 1,
        |it: &mut Numbers| it.role = Role::Vent,
    ] {
        assert_eq!(refusal(change), NumbersError::Fixed(part("U1")));
    }
}

#[test]
fn a_part_too_small_for_its_heat_does_not_spoil_the_search() {
    type Change = fn(&mut Numbers);
    let changes: [(&str, Change); 6] = [
        ("OV", |it| it.capacity = 1),
        ("OV", |it| it.capacity = 19),
        ("OV", |it| (it.capacity, it.vent) = (10, 5000)),
        ("AV", |it| (it.capacity, it.vent) = (30, 30)),
        ("CX", |it| it.capacity = 2),
        ("CX", |it| it.side = 10_000),
    ];
    for (tag, change) in changes {
        let mut brief = small(Pack::ic2().with_numbers(part(tag), change).unwrap());
        let with = best_rate(&brief);
        brief.stock.insert(part(tag), 0);
        let without = best_rate(&brief);
        assert!(without > 0.0 && with >= 0.85 * without, "{tag}: {with} against {without}");
    }
}

#[test]
fn a_checkpoint_knows_the_mods_numbers_too() {
    let mut brief = small(Pack::gtnh());
    brief.stock.insert(part("L1"), 1);
    let saved = Search::new(&brief, Options::default()).unwrap().checkpoint();
    // This is the planner's heat already, so only the mod's changes.
    brief.pack = brief.pack.with_numbers(part("L1"), |rod| rod.heat = 16.0).unwrap();
    assert_eq!(Search::resume(&brief, saved).err(), Some(SearchError::OtherProblem));
}

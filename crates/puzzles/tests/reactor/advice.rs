//! What to buy next.

use gridsmith_puzzles::reactor::report::{Problem, advised};
use gridsmith_puzzles::reactor::{
    AdviceOptions, Adviser, Goal, Item, Options, Save, Selling, Upgrade, bound, judge, read_layout,
    solve,
};
use gridsmith_run::{Budget, StopReason};
use serde_json::Value;

use crate::island_save;

const SOLAR: &str = "researchCenter,office,solarCell,solarCellAutoRebuild";

fn solar_save() -> Save {
    island_save(
        5000.0,
        SOLAR,
        &[(7, 5, "solarCell"), (8, 5, "generator"), (4, 1, "office"), (3, 2, "researchCenter")],
    )
}

fn adviser(save: Save, selling: Selling, work: u64) -> Adviser {
    let mut adviser = Adviser::new(save, AdviceOptions::new(2).with_selling(selling)).unwrap();
    adviser.run(&Budget::work(work));
    adviser
}

#[test]
fn each_piece_of_advice_is_true() {
    let adviser = adviser(solar_save(), Selling::Hand, 120);
    let (advice, json) = (adviser.advice(), advised(&adviser).json);
    assert!(advice.len() >= 3 && advice.is_sorted_by_key(|it| it.payback_ticks), "{advice:?}");
    for (piece, json) in advice.iter().zip(json["advice"].as_array().unwrap()) {
        let problem = Problem::from_save_with(solar_save(), piece.map, &piece.buy).unwrap();
        let problem = problem.with_selling(Selling::Hand).keep_buildings().unwrap();
        let checked =
            problem.check(&read_layout(problem.scenario(), &json.to_string()).unwrap()).json;
        assert_eq!(
            (&checked["stable"], &checked["profit"]),
            (&true.into(), &json["profit"]),
            "{piece}"
        );
        assert_eq!(checked["cost_of_changes"], piece.cost_of_changes);

        let price = piece.buy.iter().map(|it| match it.item {
            Item::Upgrade(upgrade) => (0..it.level).map(|level| upgrade.price(level)).sum(),
            Item::Map(map) => map.price(),
            _ => 0.0,
        });
        assert_eq!(piece.price, price.sum::<f64>());
        assert_eq!(piece.wait_ticks, piece.points, "one centre makes a point a tick");
        assert_eq!(piece.payback_ticks, piece.wait_ticks + piece.price / piece.gain);
        let without = adviser.progress().best * f64::from(piece.map.name == "Island");
        assert_eq!(piece.gain, piece.profit - without);
    }
    assert!(advice.iter().any(|it| it.map.name == "Village"), "the next map");
    assert!(advice.iter().any(|it| it.points > 0.0), "new research");
    assert!(
        advice.iter().any(|it| it.points == 0.0 && it.map.name == "Island" && it.buy.len() > 1),
        "a bundle"
    );
}

/// The soonest that the next level of one upgrade pays back, by a search with each in turn. Those are skipped that could
/// not match the `advised` list's first even if all the power of the bound were gained.
fn best_single(save: &Save, advised: &Value, generations: u64) -> (f64, String) {
    let mut paybacks = Vec::new();
    for (map, known) in save.owned().into_iter().zip(advised["maps"].as_array().unwrap()) {
        let own = save.scenario(map).unwrap().with_goal(Goal::Profit);
        let built = save.layout(map).unwrap();
        let centres =
            built.iter().filter(|(_, part)| part.is_some_and(|it| own.researches(it) > 0.0));
        let locks: Vec<_> =
            centres.map(|(tile, &part)| (built.size().position(tile), part)).collect();
        let start = read_layout(&own, &known.to_string()).unwrap();
        let own = own.with_locks(locks).unwrap().with_start(start).unwrap();
        for upgrade in Upgrade::all() {
            let level = own.upgrades().level(upgrade);
            let (price, raised) =
                (upgrade.price(level), own.clone().with_level(upgrade, level + 1).unwrap());
            if price / bound(&raised) > advised["advice"][0]["payback_ticks"].as_f64().unwrap() {
                continue;
            }
            let options = Options::default().with_population(2);
            let found = solve(&raised, options, &Budget::work(generations)).unwrap().unwrap();
            let without = judge(&own, found.layout()).unwrap();
            let without = without.outcome.score().map_or(0.0, |_| without.money.profit);
            let gain = found.worth() - without.max(known["profit"].as_f64().unwrap());
            paybacks.push((price / gain.max(0.0), format!("{map}, {upgrade}")));
        }
    }
    let tried = paybacks.len();
    let (payback, name) = paybacks.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    (payback, format!("{name}, of {tried} tried"))
}

/// Checks that every profit is true, and that no single upgrade pays back sooner than the first piece.
fn beats_single_upgrades(save: &Save, work: u64, generations: u64) {
    let adviser = adviser(save.clone(), Selling::Offices, work);
    let advice = adviser.advice();
    for piece in &advice {
        let problem = Problem::from_save_with(save.clone(), piece.map, &piece.buy).unwrap();
        assert_eq!(problem.check(&piece.layout).json["profit"], piece.profit, "{piece}");
    }
    let (payback, name) = best_single(save, &advised(&adviser).json, generations);
    println!("{}\n{} ticks, against {payback} for {name}", advice[0], advice[0].payback_ticks);
    assert!(advice[0].payback_ticks <= payback * (1.0 + 1e-9));
}

#[test]
#[ignore = "needs the reference sets in GRIDSMITH_REFERENCE"]
fn the_first_piece_pays_back_no_later_than_any_single_upgrade() {
    let folder = std::env::var("GRIDSMITH_REFERENCE").unwrap();
    for (name, work, generations) in [("village", 500, 10), ("late", 1000, 2)] {
        let text = std::fs::read_to_string(format!("{folder}/reports/save-{name}.txt")).unwrap();
        beats_single_upgrades(&Save::read(&text).unwrap(), work, generations);
    }
}

#[test]
fn a_save_with_nothing_to_sell_its_power_is_told_so() {
    let mut adviser = adviser(island_save(0.0, "", &[]), Selling::Offices, 20);
    assert_eq!(adviser.advice(), []);
    assert!(advised(&adviser).to_string().contains("try --sell hand"));
    assert!(!adviser.step(&Budget::work(0)));
    assert_eq!(adviser.run(&Budget::unlimited()), StopReason::Finished);
}

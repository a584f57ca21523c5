//! What to buy next.

use gridsmith_puzzles::reactor::report::{Problem, advised};
use gridsmith_puzzles::reactor::{AdviceOptions, Adviser, Item, Save, Selling, read_layout};
use gridsmith_run::{Budget, StopReason};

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

#[test]
fn a_save_with_nothing_to_sell_its_power_is_told_so() {
    let mut adviser = adviser(island_save(0.0, "", &[]), Selling::Offices, 20);
    assert_eq!(adviser.advice(), []);
    assert!(advised(&adviser).to_string().contains("try --sell hand"));
    assert!(!adviser.step(&Budget::work(0)));
    assert_eq!(adviser.run(&Budget::unlimited()), StopReason::Finished);
}

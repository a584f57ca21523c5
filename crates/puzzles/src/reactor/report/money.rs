//! What a layout costs and earns, in words, figures and JSON.

use serde_json::{Value, json};

use crate::figures::figure;
use crate::reactor::{Money, Scenario, Selling};
use crate::report::Figure;

/// Such as "$1,500".
pub fn dollars(amount: f64) -> String {
    format!("${}", figure(amount))
}

/// "a profit of $5" or "a loss of $5".
pub fn earnings(profit: f64) -> String {
    format!("a {} of {}", if profit < 0.0 { "loss" } else { "profit" }, dollars(profit.abs()))
}

/// Such as "1 tick" or "2,500 ticks", rounded up.
pub fn ticks(count: f64) -> String {
    format!("{} tick{}", figure(count.ceil()), if count.ceil() == 1.0 { "" } else { "s" })
}

/// The ticks in which the power that no office sells fills the empty store, if there is such power.
fn store_fills_in(power: f64, money: &Money) -> Option<f64> {
    (power > money.sell_limit).then(|| money.store_limit / (power - money.sell_limit))
}

/// Adds the keys of a run's money. Without a power, as after an explosion, the means are null.
pub fn add_keys(json: &mut Value, run: Option<(&Money, Option<f64>)>) {
    let money = run.map(|(money, _)| money);
    let whole = run.and_then(|(money, power)| Some((money, power?)));
    let means = whole.map(|(money, _)| money);
    json["profit"] = json!(means.map(|it| it.profit));
    json["income"] = json!(means.map(|it| it.income));
    json["running_cost"] = json!(means.map(|it| it.running_cost));
    json["research"] = json!(means.map(|it| it.research));
    json["build_cost"] = json!(money.map(|it| it.build_cost));
    json["sell_limit"] = json!(money.map(|it| it.sell_limit));
    json["store_limit"] = json!(money.map(|it| it.store_limit));
    json["store_fills_in"] = json!(whole.and_then(|(money, power)| store_fills_in(power, money)));
}

pub fn figures(money: &Money) -> impl Iterator<Item = Figure> {
    let research =
        (money.research > 0.0).then(|| Figure::new("Research", money.research, "a tick"));
    let figures = [
        Figure::new("Profit", money.profit, "a tick"),
        Figure::new("Income", money.income, "a tick"),
        Figure::new("Running cost", money.running_cost, "a tick"),
        Figure::new("Cost to build", money.build_cost, ""),
        Figure::new("Offices can sell", money.sell_limit, "a tick"),
    ];
    figures.into_iter().chain(research)
}

/// What a stable layout costs, sells, earns and stores.
pub fn sentences(scenario: &Scenario, power: f64, money: &Money) -> Vec<String> {
    let [build, running, income] =
        [money.build_cost, money.running_cost, money.income].map(dollars);
    let sales = match scenario.selling() {
        Selling::Hand => "With all its power sold by hand".into(),
        Selling::Offices if money.sell_limit == 0.0 => "With no office to sell its power".into(),
        Selling::Offices => {
            format!("With offices that can sell {} a tick", figure(money.sell_limit))
        }
    };
    let store = figure(money.store_limit);
    let filling = match store_fills_in(power, money) {
        None => format!("The store, of {store}, never fills."),
        Some(time) if time < 1.0 && scenario.selling() == Selling::Hand => {
            format!("The store, of {store}, fills within a tick: selling by hand needs a battery.")
        }
        Some(time) if time < 1.0 => format!("The store, of {store}, fills within a tick."),
        Some(time) => format!("The store, of {store}, fills in {}.", ticks(time)),
    };
    let mut sentences = vec![
        format!("It costs {build} to build, and {running} a tick to run."),
        format!("{sales}, it takes in {income}: {} a tick.", earnings(money.profit)),
        filling,
    ];
    if money.research > 0.0 {
        sentences.push(format!("It makes {} research points a tick.", figure(money.research)));
    }
    sentences
}

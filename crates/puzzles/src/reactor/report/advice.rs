//! The report of what to buy next.

use std::fmt;

use serde_json::{Value, json};

use super::compare::exceeds;
use super::money::{dollars, ticks};
use super::player::{assumes_rebuilding, unmanaged};
use crate::figures::figure;
use crate::reactor::advise::Holding;
use crate::reactor::scene::{built, key_to_marks};
use crate::reactor::{Advice, Adviser, Answer, Item, Level, PartSet, Selling, layout_rows, scene};
use crate::report::{Figure, Report};
use crate::scene::{Panel, Scene};

/// A few sentences, in which the levels are written as `--set` takes them.
impl fmt::Display for Advice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let buy = Vec::from_iter(self.buy.iter().map(Level::to_string)).join(",");
        write!(out, "{}: {buy} for {}", self.map, dollars(self.price))?;
        if self.points > 0.0 {
            write!(out, " and {} research points", figure(self.points))?;
        }
        match self.payback_ticks {
            ..1.0 => write!(out, ". It pays back at once")?,
            time => write!(out, ". It pays back in {}", ticks(time))?,
        }
        if self.wait_ticks > 0.0 {
            write!(out, ", with a wait of {} for the points", ticks(self.wait_ticks))?;
        }
        let [gain, profit] = [self.gain, self.profit].map(dollars);
        write!(out, ": the profit rises by {gain} a tick, to {profit}.")
    }
}

/// The advice so far, with each piece's layout as a panel, and what each map could earn with no purchase. It
/// does not run the referee.
pub fn advised(adviser: &Adviser) -> Report {
    let advice = adviser.advice();
    let holding = |it: &Advice| adviser.holdings().iter().find(|holding| holding.map == it.map);
    let pieces = advice.iter().filter_map(|it| Some((it, &holding(it)?.scenario)));
    let entries = pieces.clone().map(|(it, scenario)| {
        json!({
            "map": it.map.name,
            "buy": Value::from_iter(it.buy.iter().map(|level| (level.item.id(), level.level))),
            "price": it.price,
            "points": it.points,
            "grid": layout_rows(scenario, &it.layout),
            "cost_of_changes": it.cost_of_changes,
            "profit": it.profit,
            "gain": it.gain,
            "wait_ticks": it.wait_ticks,
            "payback_ticks": it.payback_ticks,
        })
    });
    let owned = adviser.holdings().iter().filter(|holding| holding.is_owned);
    let maps = owned.clone().map(|Holding { map, scenario, best, own_profit, .. }| {
        json!({
            "map": map.name,
            "grid": best.as_ref().map(|best| layout_rows(scenario, best.layout())),
            "profit": best.as_ref().map(Answer::worth),
            "previous_profit": own_profit,
        })
    });
    let money = adviser.save().money();
    let json = json!({"advice": Value::from_iter(entries), "maps": Value::from_iter(maps), "money": money});
    let parts: PartSet =
        advice.iter().flat_map(|it| it.layout.values()).flatten().copied().collect();
    let mut picture =
        Scene::default().with_legend(parts.iter().map(|it| (built(it), it.name().into())));
    picture.panels.extend((1..).zip(pieces).map(|(number, (it, scenario))| {
        Panel::new(format!("{number}. {}", it.map), scene(scenario, &it.layout, None).rows)
    }));
    let mut squares = picture.panels.iter().flat_map(|panel| &panel.rows).flatten();
    picture.legend.extend(squares.any(|it| it.is_marked).then(key_to_marks));
    let mut report = Report::new(!advice.is_empty(), picture, json);

    if let Some(first) = advice.first() {
        report.figures = vec![
            Figure::new("Payback", first.payback_ticks, "ticks"),
            Figure::new("Price", first.price, ""),
            Figure::new("Gain", first.gain, "a tick"),
        ];
        let heading =
            format!("You have {}. What to buy, the soonest to pay back first:", dollars(money));
        report.sentences.push(heading);
        report.sentences.extend((1..).zip(&advice).map(|(number, it)| format!("{number}. {it}")));
        let manual = advice.iter().map(|it| unmanaged(adviser.save(), it.map, &it.buy, &it.layout));
        report.sentences.extend(assumes_rebuilding(manual.fold(PartSet::default(), PartSet::with)));
        if !advice.iter().flat_map(|it| &it.buy).any(|it| matches!(it.item, Item::Research(_))) {
            report
                .sentences
                .push("No research within two steps was found to raise the profit.".into());
        }
    } else {
        report.sentences.push("No purchase was found that raises the profit.".into());
        let sells =
            |it: &Holding| it.scenario.parts().iter().any(|part| it.scenario.sells(part) > 0.0);
        report.sentences.push(
            if owned.clone().all(|it| it.scenario.selling() == Selling::Offices && !sells(it)) {
                "No office may be built yet: try --sell hand.".into()
            } else {
                "A longer --time may find one.".into()
            },
        );
    }
    let free = Vec::from_iter(owned.filter_map(free_gain));
    if !free.is_empty() {
        let heading = "Each gain is over the best layout found with no purchase. Those earn more than yours on:";
        report.sentences.push(heading.into());
        report.sentences.extend(free);
    }
    report
}

fn free_gain(holding: &Holding) -> Option<String> {
    let (best, own) = (holding.best.as_ref()?.worth(), holding.own_profit);
    let yours = own.map_or("a layout that is not stable".into(), dollars);
    exceeds(best, own.unwrap_or(0.0))
        .then(|| format!("{}: {} a tick, against {yours}.", holding.map, dollars(best)))
}

//! Which upgrades to buy next. One worker runs all the adviser's searches.

use std::collections::BTreeMap;

use gridsmith_puzzles::reactor::{self, AdviceOptions, Adviser, report};
use gridsmith_puzzles::run::{Budget, Control};
use serde::Serialize;

use super::options::{Design, Options, Source, design};
use crate::job::{Job, Plan, Status};
use crate::json::{Result, to_json};
use crate::report::Report;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Advice {
    map: &'static str,
    buy: BTreeMap<String, u32>,
    price: f64,
    profit: f64,
    payback_ticks: f64,
    sentence: String,
    design: Design,
}

#[derive(Serialize)]
struct Advised {
    report: Report,
    advice: Vec<Advice>,
}

struct Advising {
    adviser: Adviser,
    /// The save's text, and the player's other options.
    save: String,
    options: Options,
    budget: Budget,
    has_end: bool,
    revision: u64,
}

pub fn start(options: Options, plan: Plan) -> Result<Box<dyn Job>> {
    let save = options.save()?.ok_or("advice needs a save")?;
    let choices = AdviceOptions::new(1).with_seed(plan.seed).with_selling(options.sell);
    let (text, adviser) = (save.text(), Adviser::new(save, choices)?);
    let budget = plan.work.into_iter().fold(plan.deadline()?, Budget::with_work);
    Ok(Box::new(Advising {
        adviser,
        save: text,
        options,
        budget,
        has_end: plan.has_end(),
        revision: 0,
    }))
}

impl Advising {
    fn advice(&self, advice: &reactor::Advice) -> Result<Advice> {
        let buy = BTreeMap::from_iter(advice.buy.iter().map(|it| (it.item.id().into(), it.level)));
        let source = Source::Save { text: self.save.clone(), map: advice.map.name.into() };
        let mut options = Options::new(source);
        (options.goal, options.sell) = (reactor::Goal::Profit, self.options.sell);
        options.levels.clone_from(&buy);
        Ok(Advice {
            map: advice.map.name,
            buy,
            price: advice.price,
            profit: advice.profit,
            payback_ticks: advice.payback_ticks,
            sentence: advice.to_string(),
            design: design(options, Some(&advice.layout))?,
        })
    }
}

impl Job for Advising {
    fn step(&mut self, _: f64, _: Vec<Vec<u8>>) -> Result<Option<Vec<u8>>> {
        self.revision += u64::from(self.adviser.step(&self.budget));
        Ok(None)
    }

    fn status(&self) -> Status {
        let work = self.adviser.progress().work;
        Status {
            is_over: self.adviser.stop_reason(&self.budget).is_some(),
            revision: self.revision,
            work,
            done: self.has_end.then(|| self.budget.spent(work)),
            score: None,
        }
    }

    fn answer(&self, _: bool) -> Result<String> {
        let advice =
            self.adviser.advice().iter().map(|it| self.advice(it)).collect::<Result<_>>()?;
        to_json(Advised { report: report::advised(&self.adviser).into(), advice })
    }
}

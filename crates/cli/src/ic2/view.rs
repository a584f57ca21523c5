//! The answers of `ic2 solve`, in words, in a scene and as JSON.

use gridsmith_puzzles::ic2::{self, Answer, Brief, Goal, endless, write_code};
use gridsmith_puzzles::scene::Scene;
use serde_json::{Value, json};

use super::words::{Trial, shopping_list};
use crate::words::figure;

pub fn code(answer: &Answer) -> String {
    write_code(answer.design()).unwrap_or_else(|error| error.to_string())
}

/// What it takes to show an answer.
pub struct View<'a> {
    pub brief: &'a Brief,
    pub bound: f64,
    pub swap_stop: f64,
}

impl View<'_> {
    fn trial<'a>(&'a self, answer: &'a Answer) -> Trial<'a> {
        let Brief { pack, regime, .. } = self.brief;
        let rules = self.brief.rule_sets()[0];
        Trial { design: answer.design(), pack, rules, regime: *regime, run: answer.run() }
    }

    fn summary(&self, answer: &Answer) -> String {
        let (rate, score) = (
            format!("{} {}", figure(answer.rate()), answer.design().unit()),
            figure(answer.score()),
        );
        match self.brief.goal {
            Goal::Efficiency => format!("Efficiency {score} at {rate}"),
            Goal::Cheapest => format!("Cost {score} for {rate}"),
            Goal::FuelBurnt => format!("{score} cells burnt, at {rate}"),
            Goal::Breeding => format!("{score} breeder rods an hour, at {rate}"),
            _ => format!(
                "{rate} ({:.1}% of the bound, {})",
                100.0 * answer.rate() / self.bound,
                figure(self.bound)
            ),
        }
    }

    pub fn headline(&self, best: &Answer) -> Scene {
        let mut scene = ic2::scene(best.design(), self.brief.columns, best.run());
        let rules = match self.brief.rules {
            None => "the planner's rules and the game's",
            Some(ic2::Rules::Planner) => "the planner's rules",
            Some(ic2::Rules::Game) => "the game's rules",
        };
        scene.captions.push(format!("{}, stable by {rules}.", self.summary(best)));
        scene
    }

    pub fn scene(&self, answers: &[Answer], with_plot: bool) -> Scene {
        let Some((best, others)) = answers.split_first() else {
            let mut scene = Scene::default();
            let advice = "There may be none; try a longer --time, or looser limits.";
            scene
                .captions
                .push(format!("No stable design within these limits was found. {advice}"));
            return scene;
        };
        let mut scene = self.headline(best);
        scene.captions.extend(self.trial(best).details(self.swap_stop));
        scene.captions.extend(shopping_list(best.design(), &self.brief.pack));
        if let Some(design) = &self.brief.start {
            let run =
                &endless(design, &self.brief.pack, self.brief.rule_sets()[0], self.brief.regime);
            let same = if design.layout == best.design().layout {
                " Nothing better was found."
            } else {
                ""
            };
            let verdict = Trial { design, run, ..self.trial(best) }.verdict();
            scene.captions.push(format!("Your own design is {verdict}.{same}"));
        }
        scene.captions.push(code(best));
        for (place, other) in (2..).zip(others) {
            scene.captions.extend([format!("{place}. {}:", self.summary(other)), code(other)]);
        }
        scene.plots.extend(with_plot.then(|| self.trial(best).plot()));
        scene
    }

    pub fn json(&self, answers: &[Answer]) -> Value {
        let one = |answer: &Answer| {
            let mut json = self.trial(answer).description();
            (json["code"], json["rate"]) = (json!(code(answer)), json!(answer.rate()));
            (json["score"], json["endless"]) = (json!(answer.score()), self.trial(answer).json());
            json["cost"] = json!(self.brief.cost(&answer.design().layout));
            json
        };
        let mut json =
            answers.first().map_or(json!({ "code": null, "grid": null, "rate": null }), one);
        json["bound"] = json!(self.bound);
        json["alternatives"] = answers.iter().skip(1).map(one).collect();
        json
    }
}

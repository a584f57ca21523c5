//! What a player is told: of a search by [`Problem::solved`], of a layout by [`Problem::check`], and of the built-in
//! games by [`list`]. An editor also has [`Problem::outline`] and [`Problem::details`].

mod check;
mod list;
mod outline;
mod search;

use serde_json::{Value, json};

pub use self::list::list;
pub use self::outline::{Outline, Symbol};
use super::format::{Layout, planner};
use super::problem::Problem;
use super::rules::file::KIND_KEYS;
use super::scene;
use crate::UnknownName;
use crate::figures::figure;
use crate::report::{Figure, Report};
use crate::scene::Scene;

const MOST_WARNINGS: usize = 10;

impl Problem {
    /// `layout` as the JSON that NuclearCraft's planner opens, for rules that [have one](super::Rules::has_planner).
    pub fn planner_file(&self, layout: &Layout) -> String {
        let document = self.document();
        let fuel = self
            .presets()
            .find(|it| it.0 == planner::FUEL)
            .filter(|_| self.choices.constants.is_empty());
        planner::write(document, layout, fuel.map_or("", |it| it.1), &self.model.constants)
    }

    /// Each preset, with its choice.
    fn presets(&self) -> impl Iterator<Item = (&str, &str)> {
        let presets = self.document().presets.iter().zip(&self.choices.presets);
        presets.map(|(preset, &choice)| (preset.name.as_str(), preset.item[choice].name.as_str()))
    }

    /// The keys of the JSON that describe one layout.
    fn fields(&self, layout: &Layout, score: Option<f64>, totals: &[(String, f64)]) -> Value {
        let (document, levels) = (self.document(), layout.levels());
        let parts = scene::counts(&document.kinds[1..], layout)
            .into_iter()
            .map(|it| (it.0.name.clone(), it.1));
        json!({
            "grid": if document.has_levels { json!(levels) } else { json!(levels[0]) },
            "score": score,
            "totals": Value::from_iter(totals.iter().cloned()),
            "parts": Value::from_iter(parts),
        })
    }

    /// A report on `layout`, which has yet to get its sentences.
    fn report(&self, layout: &Layout, score: Option<f64>, totals: &[(String, f64)]) -> Report {
        let (document, goal) = (self.document(), &self.model.goal.name);
        let mut picture = Scene::default().with_legend(scene::legend(document, layout));
        picture.panels = scene::panels(document, layout, "", |_, square| square);
        let mut report = Report::new(score.is_some(), picture, self.fields(layout, score, totals));
        report.json["valid"] = score.is_some().into();
        report.json["goal"] = goal.as_str().into();
        report.json["constants"] = Value::from_iter(self.model.constants.iter().cloned());
        self.presets().for_each(|(name, choice)| report.json["constants"][name] = choice.into());
        report.figures.extend(score.map(|it| Figure::new(goal, it, "")));
        let others =
            totals.iter().filter(|it| !it.1.is_nan() && (score.is_none() || it.0 != *goal));
        report.figures.extend(others.map(|(name, total)| Figure::new(name, *total, "")));
        for value in self.model.unused.iter().take(MOST_WARNINGS).map(|&it| &self.model.values[it])
        {
            let nearest = UnknownName::new("key", &value.name, KIND_KEYS)
                .nearest
                .filter(|it| *it != value.name);
            let hint = nearest.map_or(String::new(), |it| format!("; did you mean {it:?}?"));
            let (line, _) = self.rules.line_and_column(value.at);
            report.warnings.push(format!(
                "line {line} of the rules gives {:?}, which no formula uses{hint}",
                value.name
            ));
        }
        if self.is_terrain_guessed {
            report.warnings.push(
                "no map was given, so the ground under the parts is taken to have no terrain"
                    .into(),
            );
        }
        report
    }

    /// Such as "Sugar cane: harvest 61".
    fn headline(&self, score: f64) -> String {
        format!("{}: {} {}", self.document().name, self.model.goal.name, figure(score))
    }

    /// The sentences that give the totals and the constants.
    fn numbers(&self, totals: &[(String, f64)]) -> Vec<String> {
        let numbers = |all: &[(String, f64)]| {
            all.iter().map(|(name, it)| format!("{name} {}", shown(*it))).collect::<Vec<_>>()
        };
        // A preset says little once its constants have been set one by one.
        let presets = self.presets().zip(&self.document().presets).filter(|(_, preset)| {
            !preset.item[0]
                .item
                .iter()
                .any(|own| self.choices.constants.iter().any(|it| it.0 == own.name))
        });
        let constants = presets
            .map(|((name, choice), _)| format!("{name} {choice}"))
            .chain(numbers(&self.model.constants));
        let is_news = totals.iter().any(|it| it.0 != self.model.goal.name);
        let lists = [
            ("Totals", if is_news { numbers(totals) } else { Vec::new() }),
            ("Constants", constants.collect()),
        ];
        lists
            .iter()
            .filter(|it| !it.1.is_empty())
            .map(|(title, list)| format!("{title}: {}.", list.join("; ")))
            .collect()
    }
}

fn shown(number: f64) -> String {
    match number.abs() {
        size if size.is_nan() => "none".into(),
        size if size > 0.0 && size < 1e-3 => format!("{number:.2e}"),
        _ => figure(number),
    }
}

//! `ic2 check`.

use anyhow::{Result, ensure};
use clap::Args;
use gridsmith_puzzles::ic2::{
    self, Design, Estimate, Evaluator, Part, Regime, Role, Warning, WholeRun, endless, whole_run,
    write_code, write_hex,
};
use serde_json::json;

use super::numbers::{PackOptions, RegimeOptions, Rules};
use super::source;
use super::words::{Trial, place, shopping_list};
use crate::options::Show;
use crate::report::Report;
use crate::verb::{Needs, Verb};
use crate::words::{figure, grouped};

#[derive(Args)]
pub struct Check {
    /// A code (erp=…, old hex or Talonius), a file that has one, or - for standard input
    #[arg(value_name = "CODE-OR-FILE", allow_hyphen_values = true)]
    code: String,
    /// Whose tick to run
    #[arg(long, value_enum, default_value_t = Rules::Planner, ignore_case = true)]
    rules: Rules,
    #[command(flatten)]
    pack: PackOptions,
    /// Run it as a fluid reactor, whatever the code says
    #[arg(long)]
    fluid: bool,
    /// Start the hull at this heat, whatever the code says
    #[arg(long, value_name = "HEAT", value_parser = clap::value_parser!(u32).range(..=120_000))]
    hull_heat: Option<u32>,
    #[command(flatten)]
    regime: RegimeOptions,
    #[command(flatten)]
    show: Show,
}

fn title(regime: Regime) -> &'static str {
    match regime {
        Regime::Pulsed => "Pulsed",
        Regime::Swapped => "With its cells swapped",
        _ => "Always on",
    }
}

impl Verb for Check {
    fn needs(&self) -> Needs<'_> {
        Needs::default()
            .input(source::file(&self.code))
            .input(self.pack.numbers.as_deref())
            .show(&self.show)
    }

    fn run(&self) -> Result<Report> {
        let (pack, mut reading) = (&self.pack.read()?, source::read(&self.code)?);
        reading.warnings.retain(|&warning| warning != Warning::NoMode || !self.fluid);
        let design = &mut reading.design;
        design.is_fluid |= self.fluid;
        design.hull_heat = self.hull_heat.unwrap_or(design.hull_heat);
        let (design, rules, asked) = (&reading.design, self.rules.into(), self.regime.regime());
        ensure!(
            asked != Regime::Pulsed || design.pulse.is_some(),
            "--pulsed: the code has no clock"
        );

        let own = if asked == Regime::AlwaysOn { design.regime() } else { asked };
        let other_rules =
            if rules == ic2::Rules::Game { ic2::Rules::Planner } else { ic2::Rules::Game };
        let mut cases = vec![(rules, Regime::AlwaysOn), (other_rules, Regime::AlwaysOn)];
        cases.extend(
            [(rules, own), (other_rules, own)].into_iter().filter(|_| own != Regime::AlwaysOn),
        );
        let runs: Vec<_> =
            cases.iter().map(|&(rules, regime)| endless(design, pack, rules, regime)).collect();
        let trials: Vec<Trial> = cases
            .iter()
            .zip(&runs)
            .map(|(&(rules, regime), run)| Trial { design, pack, rules, regime, run })
            .collect();
        let (always_on, as_meant) = (trials[0], trials[trials.len() - 2]);
        let planner = whole_run(design, pack, rules);

        let mut scene = ic2::scene(design, ic2::COLUMNS, as_meant.run);
        scene.captions.extend(reading.warnings.iter().map(|it| format!("Warning: {it}.")));
        scene.captions.extend(trials.chunks(2).rev().flat_map(|pair| verdicts(pair[0], pair[1])));
        scene.captions.extend(as_meant.details(self.regime.swap_stop));
        scene.captions.extend(rod_lines(as_meant));
        scene.captions.extend(whole_run_lines(design, &planner));
        scene.captions.extend(shopping_list(design, pack));
        if self.show.picture.is_some() {
            scene.plots.push(as_meant.plot());
        }

        let mut json = as_meant.description();
        (json["code"], json["hex"]) = (json!(write_code(design).ok()), json!(write_hex(design)));
        (json["planner"], json["renewals"]) = (json!(planner), json!(planner.renewals));
        (json["endless"], json["stable"]) =
            (always_on.json(), json!(always_on.run.cycle().is_some()));
        json["game"] = trials[usize::from(rules != ic2::Rules::Game)].json();
        json["pulsed"] = json!((own == Regime::Pulsed).then(|| as_meant.json()));
        json["swapped"] = json!((own == Regime::Swapped).then(|| as_meant.json()));
        json["warnings"] = reading.warnings.iter().map(ToString::to_string).collect();
        json["one_step"] = match Evaluator::new(pack, rules).evaluate(&design.layout) {
            Estimate::Accept => json!("accept"),
            Estimate::Reject => json!("reject"),
        };
        let judged = if asked == Regime::AlwaysOn { always_on } else { as_meant };
        Ok(Report::new(judged.run.cycle().is_some(), scene, json))
    }
}

/// The verdict, and that of the other rules where it differs.
fn verdicts(chosen: Trial, other: Trial) -> Vec<String> {
    let is_mark_one = chosen.regime == Regime::AlwaysOn && chosen.run.cycle().is_some();
    let mark = if is_mark_one { " (Mark I)" } else { "" };
    let mut lines = vec![format!("{}, it is {}{mark}.", title(chosen.regime), chosen.verdict())];
    if chosen.verdict() != other.verdict() {
        let whose = if other.rules == ic2::Rules::Game { "game's" } else { "planner's" };
        lines.push(format!("By the {whose} rules it is {}.", other.verdict()));
    }
    lines
}

/// One line for each group of rods that do the same.
fn rod_lines(trial: Trial) -> Vec<String> {
    let mut groups: Vec<((Part, String), Vec<String>)> = Vec::new();
    for (slot, heat, output) in trial.rods() {
        let [heat, output] = [heat, output].map(|amount| figure((100.0 * amount).round() / 100.0));
        let key = (
            trial.design.layout[slot],
            format!("{heat} heat and {output} {}", trial.design.unit()),
        );
        let at = format!("({}, {})", slot / ic2::COLUMNS, slot % ic2::COLUMNS);
        match groups.iter_mut().find(|group| group.0 == key) {
            Some(group) => group.1.push(at),
            None => groups.push((key, vec![at])),
        }
    }
    let line = |((part, rates), places): ((Part, String), Vec<String>)| {
        format!("Each {} at (row, column) {}: {rates}.", part.name(), places.join(" "))
    };
    groups.into_iter().map(line).collect()
}

fn whole_run_lines(design: &Design, run: &WholeRun) -> Vec<String> {
    let (ticks, unit) = (grouped(run.ticks), run.unit);
    let mut lines = vec![match run.output {
        Some(output) => {
            format!(
                "A whole run: {ticks} ticks, {} {unit} on average, at most {}.",
                figure(output.avg),
                figure(output.max)
            )
        }
        None => format!(
            "A whole run explodes in tick {ticks}, with a power of {:.1}.",
            run.blast.unwrap_or(0.0)
        ),
    }];
    if let Some((tick, output)) = run.first_spent_tick.zip(run.output_to_first_spent) {
        let (tick, mean) = (grouped(tick), figure(output.avg));
        lines.push(format!(
            "The first rod is spent in tick {tick}, after {mean} {unit} on average."
        ));
    }
    if let Some((it, output)) = run.first_broken.zip(run.output_to_first_broken) {
        let fate = if it.id.role() == Role::Reflector { "wears out" } else { "breaks" };
        let (name, place, tick) =
            (it.id.name(), place(it.row * ic2::COLUMNS + it.col), grouped(it.tick));
        let (mean, efficiency) = (figure(output.avg), design.efficiency(output.avg));
        lines.push(format!(
            "First to go: the {name} at {place} {fate} in tick {tick}, after {mean} {unit} at efficiency {efficiency:.2}."
        ));
    }
    for part in design.layout.counts().into_keys().filter(|part| part.fuel().is_none()) {
        let counts =
            design.layout.parts().zip(&run.renewals).filter(|it| it.0 == part).map(|it| *it.1);
        if let Some(most) = counts.clone().max().filter(|&most| most > 0) {
            let (total, every) = (grouped(counts.sum::<u64>()), grouped(run.ticks / most));
            lines.push(format!(
                "Renewals of {}: {total}; the busiest about every {every} ticks.",
                part.name()
            ));
        }
    }
    lines
}

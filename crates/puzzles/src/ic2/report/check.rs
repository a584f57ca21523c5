//! The verdict on a player's design.

use serde_json::{Value, json};

use super::trial::Trial;
use super::{limits, materials, whole_run};
use crate::ic2::{
    self, Brief, COLUMNS, Evaluator, Reading, Regime, Request, RequestError, Role, Rules, Warning,
    WholeRun, write_code, write_hex,
};
use crate::report::Report;

/// One way of running a design, under both sets of rules.
struct Trials {
    planner: Trial,
    game: Trial,
}

impl Trials {
    fn under(&self, rules: Rules) -> &Trial {
        if rules == Rules::Game { &self.game } else { &self.planner }
    }

    /// The verdict by `rules`, and the other one where it differs.
    fn sentences(&self, rules: Rules) -> impl Iterator<Item = String> {
        let chosen = self.under(rules);
        std::iter::once(headline(chosen)).chain(self.under(rules.other()).disagreement(chosen))
    }
}

fn headline(trial: &Trial) -> String {
    let (title, mark) = match trial.regime {
        Regime::AlwaysOn if trial.run.cycle().is_some() => ("Always on", " (Mark I)"),
        Regime::AlwaysOn => ("Always on", ""),
        Regime::Pulsed => ("Pulsed", ""),
        Regime::Swapped => ("With its cells swapped", ""),
    };
    format!("{title}, it is {}{mark}.", trial.verdict())
}

fn warning_sentence(warning: &Warning) -> String {
    format!("Warning: {warning}.")
}

fn limit_sentence(limit: &String) -> String {
    format!("It breaks a limit: {limit}.")
}

/// `reading` as `request` has it run.
fn as_requested(mut reading: Reading, request: &Request, brief: &Brief) -> Reading {
    let Reading { design, warnings } = &mut reading;
    warnings.retain(|&warning| warning != Warning::NoMode || !brief.is_fluid);
    design.is_fluid |= brief.is_fluid;
    for (part, settings) in design.layout.parts().zip(&mut design.slots) {
        if request.swap_threshold.is_some() && part.role() == Role::Coolant {
            settings.threshold = brief.threshold_setting(part);
        }
    }
    if brief.regime == Regime::Pulsed && design.pulse.is_none() {
        warnings.push(Warning::NoClock);
    }
    reading
}

/// Whether a design is stable and keeps the limits of `request`, with all its figures.
///
/// It is run until it fails or repeats, and also as the planner does. It is judged always on, unless `request` has
/// another regime. The goal and the prices count for nothing. The reading's warnings bear on the verdict, so they
/// are among the sentences.
pub fn check(reading: Reading, request: &Request) -> Result<Report, RequestError> {
    let check = Check::new(reading, request)?;
    let shown = check.shown();
    let is_good = check.is_stable && check.broken_limits.is_empty();
    let mut report = Report::new(is_good, shown.scene(COLUMNS), check.json());
    report.figures = shown.figures();
    report.details = shown.slot_figures();
    report.sentences = check.sentences();
    Ok(report)
}

/// The verdict of [`check`] from one endless run, for an editor to give after every edit.
///
/// It leaves out the other set of rules and the planner's whole run, which can take seconds, and its JSON has only the
/// keys of `endless`.
pub fn quick_check(reading: Reading, request: &Request) -> Result<Report, RequestError> {
    let (brief, pack) = (request.brief()?, &request.pack);
    let Reading { design, warnings } = as_requested(reading, request, &brief);
    let rules = request.rules.unwrap_or(pack.default_rules());
    let trial = Trial::new(&design, pack, rules, brief.regime);
    let broken_limits = limits::broken(request, &brief, &trial);
    let is_good = trial.run.cycle().is_some() && broken_limits.is_empty();
    let mut report = Report::new(is_good, trial.scene(COLUMNS), trial.verdict_json());
    report.figures = trial.figures();
    report.details = trial.slot_figures();
    report.sentences.extend(warnings.iter().map(warning_sentence));
    report.sentences.push(headline(&trial));
    report.sentences.extend(broken_limits.iter().map(limit_sentence));
    report.sentences.extend(trial.details(request.swap_stop));
    report.sentences.extend(trial.rod_sentences());
    report.sentences.extend(materials::sentences(&design, pack));
    Ok(report)
}

/// The runs that a check makes.
struct Check {
    /// Those of the verdict and the figures.
    rules: Rules,
    /// Those of the keys `planner` and `endless`, which are the planner's unless others are asked for.
    stated_rules: Rules,
    always_on: Trials,
    /// Pulsed or swapped, if the request or the design's own settings say so.
    as_meant: Option<Trials>,
    whole_run: WholeRun,
    /// By the stated rules.
    stated_whole_run: WholeRun,
    is_stable: bool,
    broken_limits: Vec<String>,
    warnings: Vec<Warning>,
    swap_stop: f64,
}

impl Check {
    fn new(reading: Reading, request: &Request) -> Result<Self, RequestError> {
        let (brief, pack) = (request.brief()?, &request.pack);
        let Reading { design, warnings } = as_requested(reading, request, &brief);
        let rules = request.rules.unwrap_or(pack.default_rules());
        let stated_rules = request.rules.unwrap_or(Rules::Planner);
        let trials = |regime| Trials {
            planner: Trial::new(&design, pack, Rules::Planner, regime),
            game: Trial::new(&design, pack, Rules::Game, regime),
        };
        let is_asked = brief.regime != Regime::AlwaysOn;
        let meant = if is_asked { brief.regime } else { design.regime() };
        let always_on = trials(Regime::AlwaysOn);
        let as_meant = (meant != Regime::AlwaysOn).then(|| trials(meant));
        let judged = as_meant.as_ref().filter(|_| is_asked).unwrap_or(&always_on).under(rules);
        let whole_run = ic2::whole_run(&design, pack, rules);
        let stated_whole_run = if stated_rules == rules {
            whole_run.clone()
        } else {
            ic2::whole_run(&design, pack, stated_rules)
        };
        Ok(Self {
            rules,
            stated_rules,
            is_stable: judged.run.cycle().is_some(),
            broken_limits: limits::broken(request, &brief, judged),
            always_on,
            as_meant,
            whole_run,
            stated_whole_run,
            warnings,
            swap_stop: request.swap_stop,
        })
    }

    /// The run that the figures come from.
    fn shown(&self) -> &Trial {
        self.as_meant.as_ref().unwrap_or(&self.always_on).under(self.rules)
    }

    fn sentences(&self) -> Vec<String> {
        let shown = self.shown();
        let mut sentences = Vec::from_iter(self.warnings.iter().map(warning_sentence));
        for trials in self.as_meant.iter().chain([&self.always_on]) {
            sentences.extend(trials.sentences(self.rules));
        }
        sentences.extend(self.broken_limits.iter().map(limit_sentence));
        sentences.extend(shown.details(self.swap_stop));
        sentences.extend(shown.rod_sentences());
        sentences.extend(whole_run::sentences(&shown.design, &self.whole_run));
        sentences.extend(materials::sentences(&shown.design, &shown.pack));
        sentences
    }

    fn json(&self) -> Value {
        let shown = self.shown();
        let if_run = |regime| json!((shown.regime == regime).then(|| shown.verdict_json()));
        let mut json = shown.description();
        json["code"] = json!(write_code(&shown.design).ok());
        json["hex"] = json!(write_hex(&shown.design));
        json["planner"] = json!(self.stated_whole_run);
        json["renewals"] = json!(self.whole_run.renewals);
        json["endless"] = self.always_on.under(self.stated_rules).verdict_json();
        json["game"] = self.always_on.game.verdict_json();
        json["stable"] = json!(self.always_on.under(self.rules).run.cycle().is_some());
        json["pulsed"] = if_run(Regime::Pulsed);
        json["swapped"] = if_run(Regime::Swapped);
        json["warnings"] = self.warnings.iter().map(ToString::to_string).collect();
        json["broken_limits"] = json!(self.broken_limits);
        json["one_step"] =
            json!(Evaluator::new(&shown.pack, self.rules).evaluate(&shown.design.layout));
        json
    }
}

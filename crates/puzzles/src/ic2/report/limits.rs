//! The limits that a design breaks, in words.

use super::rounded;
use super::trial::Trial;
use crate::figures::{figure, grouped};
use crate::ic2::rules::design::{SLOTS, position};
use crate::ic2::{Brief, Layout, Request};

/// Only what `request` states counts: a search has limits of its own where it is silent, and a check has none.
pub fn broken(request: &Request, brief: &Brief, trial: &Trial) -> Vec<String> {
    let mut layout = trial.design.layout;
    if brief.literal_fingerprint.is_some() {
        layout.0.as_flattened_mut().iter_mut().for_each(|part| *part = brief.pack.namesake(*part));
    }
    let mut broken = by_parts(request, brief, &layout);
    if brief.is_heat_neutral && !trial.design.is_heat_neutral() {
        broken.push("it is not heat-neutral".into());
    }
    let Some(cycle) = trial.run.cycle() else { return broken };
    let peak = trial.run.hull_peak as f64 / trial.run.hull_capacity as f64;
    if request.hull_limit.is_some()
        && !brief.allows_hull(trial.run.hull_peak, trial.run.hull_capacity)
    {
        let [peak, limit] = [peak, brief.hull_limit].map(|share| rounded(100.0 * share, 2));
        broken.push(format!("its hull peaks at {peak}%, and must stay under {limit}%"));
    }
    if !brief.allows_rate(cycle.rate) {
        let [rate, least] = [cycle.rate, brief.least_rate].map(figure);
        broken.push(format!("it makes {rate} {}, and must make {least}", trial.design.unit()));
    }
    let least_slack = brief.swapping.least_slack;
    if let Some(slack) = cycle.swaps.slack.filter(|&slack| slack < least_slack.into()) {
        let (slack, least) = (grouped(slack), grouped(least_slack));
        broken.push(format!("a swap may be only {slack} ticks late, and not {least}"));
    }
    if cycle.swaps.per_hour > brief.swapping.most_per_hour {
        let [swaps, most] = [cycle.swaps.per_hour, brief.swapping.most_per_hour].map(figure);
        broken.push(format!("it needs {swaps} swaps an hour, and may have {most}"));
    }
    broken
}

fn by_parts(request: &Request, brief: &Brief, layout: &Layout) -> Vec<String> {
    let (mut broken, counts) = (Vec::new(), layout.counts());
    if layout.columns() > brief.columns {
        broken.push(format!(
            "it needs {} columns, and may have {}",
            layout.columns(),
            brief.columns
        ));
    }
    for (&slot, &part) in brief.locks.range(..SLOTS).filter(|lock| layout[*lock.0] != *lock.1) {
        broken.push(format!("{} is {}, and is locked as {part}", position(slot), layout[slot]));
    }
    for (&part, &count) in &counts {
        let is_limited = brief.stock.contains_key(&part)
            || part.fuel().is_some() && !request.fuels.is_empty()
            || brief.forbidding_limit(part).is_some();
        if is_limited && count > brief.most(part) {
            broken.push(format!("it has {count} {part}, and may have {}", brief.most(part)));
        }
    }
    if brief.has_one_kind_of_rod && counts.keys().filter_map(|part| part.fuel()).count() > 1 {
        broken.push("it has more than one kind of rod".into());
    }
    broken
}

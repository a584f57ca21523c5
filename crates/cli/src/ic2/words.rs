//! What a run means, in a player's words and as JSON.

use gridsmith_puzzles::ic2::{
    COLUMNS, Cycle, Design, Endless, Failure, Pack, Part, Regime, Rules, Verdict, heat_over_time,
    materials,
};
use gridsmith_puzzles::scene::{Plot, Series};
use serde_json::{Value, json};

use crate::words::{counted, figure, grouped};

/// The most points on one line of the plot.
const POINTS: u64 = 600;

pub fn place(slot: usize) -> String {
    format!("row {}, column {}", slot / COLUMNS, slot % COLUMNS)
}

/// An endless run, with all that it was made from.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub design: &'a Design,
    pub pack: &'a Pack,
    pub rules: Rules,
    pub regime: Regime,
    pub run: &'a Endless,
}

impl Trial<'_> {
    fn failure(self, Failure { tick, slot, .. }: Failure) -> String {
        let (capacity, tick) = (self.run.hull_capacity, grouped(tick));
        match slot {
            Some(slot) => {
                format!(
                    "the {} at {} breaks in tick {tick}",
                    self.design.layout[slot].name(),
                    place(slot)
                )
            }
            None if i64::from(self.design.hull_heat) >= capacity => format!(
                "it explodes in tick {tick}, as its hull starts at {} and holds only {}",
                grouped(self.design.hull_heat),
                grouped(capacity)
            ),
            None => format!("the hull fills up, and it explodes in tick {tick}"),
        }
    }

    /// Such as "stable, at 420 EU/t".
    pub fn verdict(self) -> String {
        match self.run.verdict {
            Verdict::Stable(cycle) => {
                format!("stable, at {} {}", figure(cycle.rate), self.design.unit())
            }
            Verdict::Fails(failure) => format!("not stable: {}", self.failure(failure)),
            Verdict::Unproved => {
                "unproved: nothing breaks in a million ticks, but its heat never repeats".into()
            }
        }
    }

    /// The share of the time for which the clock has it on.
    fn uptime(self) -> f64 {
        self.design
            .pulse
            .filter(|_| self.regime == Regime::Pulsed)
            .map_or(1.0, |pulse| pulse.uptime())
    }

    pub fn efficiency(self) -> Option<f64> {
        self.run.cycle().map(|cycle| self.design.efficiency(cycle.rate / self.uptime().max(1e-9)))
    }

    /// How to run it, and how much room it has. `swap_stop` is the ticks that a swap takes.
    pub fn details(self, swap_stop: f64) -> Vec<String> {
        let Self { design, run, .. } = self;
        let share =
            |heat: i64| figure((1e4 * heat as f64 / run.hull_capacity as f64).floor() / 100.0);
        let mut lines = Vec::new();
        if design.hull_heat > 0 {
            let (heat, share) = (grouped(design.hull_heat), share(design.hull_heat.into()));
            let keeps =
                if design.is_heat_neutral() { " It keeps that heat when it is off." } else { "" };
            lines.push(format!("Preheat the hull to {heat} ({share}%).{keeps}"));
        }
        if let Some(pulse) = design.pulse.filter(|_| self.regime == Regime::Pulsed) {
            let uptime = 100.0 * pulse.uptime();
            lines.push(format!(
                "Clock: {} ticks on, {} off ({uptime:.1}% uptime).",
                pulse.on, pulse.off
            ));
        }
        if let Some(cycle) = run.cycle() {
            lines.extend(self.swaps(cycle, swap_stop));
            lines.extend(self.efficiency().filter(|_| design.cells() > 0).map(|efficiency| {
                let (cells, peak) = (counted(design.cells(), "cell"), share(run.hull_peak));
                format!("Efficiency {efficiency:.2} from {cells}; the hull peaks at {peak}%.")
            }));
        }
        let [heat, vented, cooling, bred] = [
            run.total(|it| it.heat),
            run.total(|it| it.vented),
            run.total(|it| it.cooling),
            run.total(|it| it.bred),
        ];
        let tenths = |amount: f64| figure((10.0 * amount).round() / 10.0 + 0.0);
        lines.push(format!(
            "Heat in a tick: {} made, {} vented; {} of the cooling's {} is unused.",
            tenths(heat),
            tenths(vented),
            tenths((cooling - vented).max(0.0)),
            tenths(cooling)
        ));
        lines.extend(
            (bred > 0.0).then(|| format!("It charges {} breeder rods an hour.", figure(bred))),
        );
        lines
    }

    fn swaps(self, Cycle { swaps, rate, .. }: Cycle, stop: f64) -> Vec<String> {
        let Some(slack) = swaps.slack else { return Vec::new() };
        let mut lines = vec![format!(
            "{:.1} swaps an hour, each of which may be {} ticks late; {:.2} basic freezers keep up.",
            swaps.per_hour,
            grouped(slack),
            swaps.freezers
        )];
        if stop > 0.0 {
            let (uptime, unit) = (swaps.uptime(stop), self.design.unit());
            let mean = figure(rate * uptime);
            lines.push(format!(
                "With stops of {stop} ticks: {:.1}% uptime, {mean} {unit}.",
                100.0 * uptime
            ));
        }
        lines
    }

    /// Each rod's slot, heat and output in a mean tick.
    pub fn rods(self) -> impl Iterator<Item = (usize, f64, f64)> {
        let rates = self.run.slots.iter().enumerate();
        let rods = rates.filter(move |(slot, _)| self.design.layout[*slot].fuel().is_some());
        rods.map(move |(slot, it)| {
            (slot, it.heat, if self.design.is_fluid { 2.0 * it.heat } else { it.energy })
        })
    }

    pub fn plot(self) -> Plot {
        let ticks = match self.run.verdict {
            Verdict::Stable(cycle) if cycle.swaps.slack.is_some() => {
                (cycle.lead_in + cycle.period).max(2000)
            }
            Verdict::Stable(cycle) => (cycle.lead_in + 2 * cycle.period).max(100),
            Verdict::Fails(failure) => failure.tick,
            Verdict::Unproved => 100_000,
        };
        let ticks = ticks.min(1_000_000);
        let mut series = ["hull", "fullest part"].map(|name| Series::new(name, Vec::new()));
        let stride = ticks.div_ceil(POINTS);
        let heats =
            (0..=ticks).zip(heat_over_time(self.design, self.pack, self.rules, self.regime));
        for (tick, (hull, fullest)) in
            heats.filter(|(tick, _)| tick % stride == 0 || *tick == ticks)
        {
            series[0].points.push((tick as f64, 100.0 * hull));
            series[1].points.push((tick as f64, 100.0 * fullest));
        }
        Plot::new("reactor tick", "Heat, in % of capacity", series.into())
    }

    /// The verdict's fields.
    pub fn json(self) -> Value {
        let cycle = self.run.cycle();
        let failure =
            if let Verdict::Fails(failure) = self.run.verdict { Some(failure) } else { None };
        let slot = |slot: Option<usize>| {
            slot.map_or(json!("hull"), |it| json!([it / COLUMNS, it % COLUMNS]))
        };
        let mut json = json!({
            "stable": cycle.is_some(),
            "fail_tick": failure.map(|failure| failure.tick),
            "fail_slot": failure.map(|failure| slot(failure.slot)),
            "lead_in": cycle.map(|cycle| cycle.lead_in),
            "period": cycle.map(|cycle| cycle.period),
            "hull_peak": self.run.hull_peak,
            "rate": cycle.map(|cycle| cycle.rate),
        });
        if self.regime == Regime::Swapped {
            json["swaps"] = json!(cycle.map(|cycle| cycle.swaps));
        }
        json
    }

    /// The fields that describe the design, whichever verb shows it.
    pub fn description(self) -> Value {
        let Self { design, run, .. } = self;
        let slots_of = |part: Part| {
            (1..).zip(design.layout.parts()).filter(move |it| it.1 == part).map(|it| it.0)
        };
        let parts = design
            .layout
            .counts()
            .into_keys()
            .map(|part| (part.name(), slots_of(part).collect::<Value>()));
        let rod = |(slot, heat, output): (usize, f64, f64)| json!({ "row": slot / COLUMNS, "col": slot % COLUMNS, "heat": heat, "output": output });
        json!({
            "grid": design.layout,
            "unit": design.unit(),
            "hull_heat": design.hull_heat,
            "hull_capacity": run.hull_capacity,
            "pulse": design.pulse,
            "cells": design.cells(),
            "efficiency": self.efficiency(),
            "heat_neutral": design.is_heat_neutral(),
            "heat_made": run.total(|it| it.heat),
            "cooling_used": run.total(|it| it.vented),
            "cooling_unused": run.total(|it| it.cooling - it.vented).max(0.0),
            "bred_per_hour": run.total(|it| it.bred),
            "rods": self.rods().map(rod).collect::<Value>(),
            "slots": parts.collect::<Value>(),
            "materials": materials(design.layout.parts()),
        })
    }
}

/// What it takes to build `design`, and what it uses up.
pub fn shopping_list(design: &Design, pack: &Pack) -> Vec<String> {
    let is_used_up = |part: &Part| pack[*part].is_used_up();
    let (running, lasting): (Vec<Part>, Vec<Part>) = design.layout.parts().partition(is_used_up);
    let line = |title: &str, parts: Vec<Part>| {
        let amounts = materials(parts).into_iter();
        let amounts: Vec<String> = amounts
            .map(|(name, amount)| format!("{} {name}", figure((100.0 * amount).round() / 100.0)))
            .collect();
        (!amounts.is_empty()).then(|| format!("{title}: {}.", amounts.join(", ")))
    };
    let unknown = design.layout.counts().into_keys().filter(|part| part.materials().is_none());
    let unknown: Vec<&str> = unknown.map(Part::name).collect();
    let unknown = (!unknown.is_empty())
        .then(|| format!("Not counted, for lack of a recipe: {}.", unknown.join(", ")));
    [line("Materials", lasting), line("Used up, for one load", running), unknown]
        .into_iter()
        .flatten()
        .collect()
}

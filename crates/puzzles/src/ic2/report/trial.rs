//! What an endless run means, in a player's words and as JSON.

use serde_json::{Value, json};

use super::gregtech::Planning;
use super::{fixed, rounded};
use crate::figures::{counted, figure, grouped};
use crate::ic2::rules::design::position;
use crate::ic2::{
    COLUMNS, Cycle, Design, Endless, Failure, Pack, Part, Regime, Rules, SLOTS, SlotRates, Verdict,
    endless, heat_over_time, materials,
};
use crate::report::Figure;
use crate::scene::{Plot, Scene, Series};

/// The most points on one line of the plot.
const POINTS: u64 = 600;

/// An endless run, with all that it was made from.
pub struct Trial {
    pub design: Design,
    pub pack: Pack,
    pub rules: Rules,
    pub regime: Regime,
    pub run: Endless,
}

impl Trial {
    pub fn new(design: &Design, pack: &Pack, rules: Rules, regime: Regime) -> Self {
        let run = endless(design, pack, rules, regime);
        Self { design: design.clone(), pack: pack.clone(), rules, regime, run }
    }

    fn failure(&self, failure: Failure) -> String {
        let (capacity, tick) = (self.run.hull_capacity, grouped(failure.tick));
        match failure.slot {
            Some(slot) => {
                format!(
                    "the {} at {} breaks in tick {tick}",
                    self.design.layout[slot].name(),
                    position(slot)
                )
            }
            None if i64::from(self.design.hull_heat) >= capacity => format!(
                "it explodes in tick {tick}, as its hull starts at {} and holds only {}",
                grouped(self.design.hull_heat),
                grouped(capacity)
            ),
            None => failure.to_string(),
        }
    }

    /// Such as "stable, at 420 EU/t".
    pub fn verdict(&self) -> String {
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

    /// Its verdict, if that is not the one of `other`, which has the other rules.
    pub fn disagreement(&self, other: &Self) -> Option<String> {
        let verdict = self.verdict();
        (verdict != other.verdict())
            .then(|| format!("By the {}'s rules it is {verdict}.", self.rules))
    }

    fn planning(&self) -> Option<Planning> {
        let cycle = self.run.cycle().filter(|_| self.pack.is_gtnh())?;
        Some(Planning::of(&self.design, self.pack.under(self.rules), cycle, self.uptime()))
    }

    /// The share of the time for which the clock has it on.
    pub fn uptime(&self) -> f64 {
        self.design
            .pulse
            .filter(|_| self.regime == Regime::Pulsed)
            .map_or(1.0, |pulse| pulse.uptime())
    }

    fn efficiency(&self) -> Option<f64> {
        self.run.cycle().map(|cycle| self.design.efficiency(cycle.rate / self.uptime().max(1e-9)))
    }

    /// How to run it, and how much cooling it has to spare. `swap_stop` is the ticks that a swap takes.
    pub fn details(&self, swap_stop: f64) -> Vec<String> {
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
            lines.extend(self.planning().iter().flat_map(Planning::sentences));
            lines.extend(self.efficiency().filter(|_| design.cells() > 0).map(|efficiency| {
                let (cells, peak) = (counted(design.cells(), "cell"), share(run.hull_peak));
                format!(
                    "Efficiency {} from {cells}; the hull peaks at {peak}%.",
                    fixed(efficiency, 2)
                )
            }));
        }
        let [heat, vented, cooling, bred] = [
            run.total(|it| it.heat),
            run.total(|it| it.vented),
            run.total(|it| it.cooling),
            run.total(|it| it.bred),
        ];
        let tenths = |amount: f64| rounded(amount, 1);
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

    fn swaps(&self, Cycle { swaps, rate, .. }: Cycle, stop: f64) -> Vec<String> {
        let Some(slack) = swaps.slack else { return Vec::new() };
        let mut lines = vec![format!(
            "{} swaps an hour, each of which may be {} ticks late; {} basic freezers keep up.",
            fixed(swaps.per_hour, 1),
            grouped(slack),
            fixed(swaps.freezers, 2)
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
    fn rods(&self) -> impl Iterator<Item = (usize, f64, f64)> {
        let rates = self.run.slots.iter().enumerate();
        let rods = rates.filter(move |(slot, _)| self.design.layout[*slot].fuel().is_some());
        rods.map(move |(slot, it)| {
            (slot, it.heat, if self.design.is_fluid { 2.0 * it.heat } else { it.energy })
        })
    }

    /// One for each group of rods that do the same.
    pub fn rod_sentences(&self) -> Vec<String> {
        let mut groups: Vec<((Part, String), Vec<String>)> = Vec::new();
        for (slot, heat, output) in self.rods() {
            let [heat, output] = [heat, output].map(|amount| rounded(amount, 2));
            let rates = format!("{heat} heat and {output} {}", self.design.unit());
            let key = (self.design.layout[slot], rates);
            let at = format!("({}, {})", slot % COLUMNS, slot / COLUMNS);
            match groups.iter_mut().find(|group| group.0 == key) {
                Some(group) => group.1.push(at),
                None => groups.push((key, vec![at])),
            }
        }
        let sentence = |((part, rates), positions): ((Part, String), Vec<String>)| {
            format!("Each {part} at (column, row) {}: {rates}.", positions.join(" "))
        };
        groups.into_iter().map(sentence).collect()
    }

    /// The main numbers: the output first, if it is stable.
    pub fn figures(&self) -> Vec<Figure> {
        let (run, cycle) = (&self.run, self.run.cycle());
        let swaps = cycle.map(|cycle| cycle.swaps).filter(|swaps| swaps.slack.is_some());
        let peak = 100.0 * run.hull_peak as f64 / run.hull_capacity as f64;
        let figures = [
            ("Output", cycle.map(|cycle| cycle.rate), self.design.unit()),
            ("Efficiency", self.efficiency().filter(|_| self.design.cells() > 0), ""),
            ("Heat", Some(run.total(|slot| slot.heat)), "a tick"),
            ("Hull peak", cycle.map(|_| peak), "% of capacity"),
            ("Swaps", swaps.map(|swaps| swaps.per_hour), "an hour"),
        ];
        let known =
            |(name, value, unit): (_, Option<f64>, _)| Some(Figure::new(name, value?, unit));
        figures.into_iter().filter_map(known).collect()
    }

    /// For each slot, what it does in a mean tick.
    pub fn slot_figures(&self) -> Vec<Vec<Figure>> {
        let mut outputs = [0.0; SLOTS];
        self.rods().for_each(|(slot, _, output)| outputs[slot] = output);
        let figures = |(rates, output): (&SlotRates, f64)| {
            let all = [
                ("Output", output, self.design.unit()),
                ("Heat", rates.heat, "a tick"),
                ("Vented", rates.vented, "a tick"),
                ("Cooling", rates.cooling, "a tick"),
                ("Charged", rates.bred, "an hour"),
            ];
            let some = all.into_iter().filter(|it| it.1 != 0.0);
            some.map(|(name, value, unit)| Figure::new(name, value, unit)).collect()
        };
        self.run.slots.iter().zip(outputs).map(figures).collect()
    }

    /// The first `columns` of the grid, and the heat over time.
    pub fn scene(&self, columns: usize) -> Scene {
        let mut scene = crate::ic2::scene(&self.design, columns, &self.run);
        scene.plots.push(self.plot());
        scene
    }

    fn plot(&self) -> Plot {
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
            (0..=ticks).zip(heat_over_time(&self.design, &self.pack, self.rules, self.regime));
        for (tick, (hull, fullest)) in
            heats.filter(|(tick, _)| tick % stride == 0 || *tick == ticks)
        {
            series[0].points.push((tick as f64, 100.0 * hull));
            series[1].points.push((tick as f64, 100.0 * fullest));
        }
        Plot::new("reactor tick", "Heat, in % of capacity", series.into())
    }

    /// The verdict's fields.
    pub fn verdict_json(&self) -> Value {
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

    /// The fields that describe the design, in every report.
    pub fn description(&self) -> Value {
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
        let mut json = json!({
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
        });
        if self.pack.is_gtnh() {
            json["gtnh"] = json!(self.planning());
        }
        json
    }
}

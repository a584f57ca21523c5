//! What tells the brief of a checkpoint from any other.
//!
//! Checkpoints store these hashes, so the texts that they are made from never change.

use super::write_code;
use crate::genetic::fingerprint;
use crate::ic2::rules::brief::{Brief, Goal};
use crate::ic2::rules::{Pack, Part, Regime, Rules};

/// The shortest digits that read back as `number`: with a point, or with an exponent outside 1e-4 to 1e16.
fn real(number: f64) -> String {
    match number.abs() {
        size if size != 0.0 && !(1e-4..1e16).contains(&size) => format!("{number:e}"),
        _ if number.fract() == 0.0 => format!("{number:.1}"),
        _ => number.to_string(),
    }
}

impl Brief {
    /// Of the goal, the limits and the planner's numbers.
    pub(crate) fn fingerprint(&self) -> String {
        let rules = match self.rules {
            None => "None",
            Some(Rules::Planner) => "Some(Planner)",
            Some(Rules::Game) => "Some(Game)",
        };
        let goal = match self.goal {
            Goal::Output => "Output",
            Goal::Efficiency => "Efficiency",
            Goal::Cheapest => "Cheapest",
            Goal::FuelBurnt => "FuelBurnt",
            Goal::Breeding => "Breeding",
        };
        let regime = match self.regime {
            Regime::AlwaysOn => "AlwaysOn",
            Regime::Pulsed => "Pulsed",
            Regime::Swapped => "Swapped",
        };
        let start = self.start.as_ref().and_then(|start| write_code(start).ok());
        let mut text = format!(
            "{rules} {goal} {} {} {} {regime} {} {} {} {} {} {} {}{}",
            self.least_rate,
            self.columns,
            self.is_fluid,
            self.swapping.threshold,
            self.swapping.least_slack,
            self.swapping.most_per_hour,
            self.hull_limit,
            self.is_heat_neutral,
            self.has_one_kind_of_rod,
            start.map_or("None".into(), |code| format!("Some(\"{code}\")")),
            self.describe_parts(&self.pack),
        );
        text.extend(self.locks.iter().map(|(slot, part)| format!(" {slot}={}", part.id())));
        fingerprint(&text)
    }

    /// Of the game's numbers, where they count and the pack has them apart from the planner's.
    pub(crate) fn game_fingerprint(&self) -> Option<String> {
        let game = self.pack.under(Rules::Game);
        let counts = self.rule_sets().contains(&Rules::Game) && *game != self.pack;
        counts.then(|| fingerprint(&self.describe_parts(game)))
    }

    fn describe_parts(&self, pack: &Pack) -> String {
        let describe = |part: Part| {
            let it = &pack[part];
            let wholes = [
                it.capacity,
                it.life,
                it.pulses,
                it.vent,
                it.draw,
                it.cooling,
                it.side,
                it.core,
                it.hull,
                it.game_hull,
            ];
            let wholes = wholes.map(|whole| whole.to_string()).join(", ");
            let reals = [it.energy, it.heat, it.slope, self.prices.of(part)].map(real).join(", ");
            format!(" {} {} [{wholes}] [{reals}]", part.id(), self.most(part))
        };
        Part::all().filter(|&part| self.most(part) > 0).map(describe).collect()
    }
}

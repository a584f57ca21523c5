//! `ic2 list`.

use anyhow::Result;
use clap::Args;
use gridsmith_puzzles::ic2::{Numbers, Part, Role};
use serde_json::{Value, json};

use super::numbers::PackOptions;
use crate::report::Report;
use crate::verb::{Needs, Verb};
use crate::words::figure;

#[derive(Args)]
pub struct List {
    #[command(flatten)]
    pack: PackOptions,
    /// Print one JSON object, and nothing else
    #[arg(long)]
    json: bool,
}

/// The numbers that a part has, by their names in a `--numbers` file.
fn numbers(it: &Numbers) -> impl Iterator<Item = (&'static str, f64)> {
    let whole = [
        ("capacity", it.capacity),
        ("life", it.life),
        ("pulses", it.pulses),
        ("vent", it.vent),
        ("draw", it.draw),
        ("cooling", it.cooling),
        ("side", it.side),
        ("core", it.core),
        ("hull", it.hull),
        ("game_hull", it.game_hull),
    ];
    let blast = if it.role == Role::Plating { it.blast } else { 0.0 };
    let real = [("energy", it.energy), ("heat", it.heat), ("slope", it.slope), ("blast", blast)];
    whole.map(|(name, value)| (name, value as f64)).into_iter().chain(real).filter(|it| it.1 != 0.0)
}

impl Verb for List {
    fn needs(&self) -> Needs<'_> {
        Needs::default().input(self.pack.numbers.as_deref()).json(self.json)
    }

    fn run(&self) -> Result<Report> {
        let pack = self.pack.read()?;
        let line = |part: Part| {
            let numbers =
                numbers(&pack[part]).map(|(name, value)| format!("{name} {}", figure(value)));
            let numbers = numbers.collect::<Vec<_>>().join(", ");
            format!("{:2} {} {:26}{numbers}", part.id(), part.tag(), part.name())
                .trim_end()
                .to_owned()
        };
        let entry = |part: Part| {
            let mut entry = json!({ "id": part.id(), "tag": part.tag(), "name": part.name() });
            numbers(&pack[part]).for_each(|(name, value)| entry[name] = json!(value));
            entry
        };
        let json = json!({ "parts": Part::all().map(entry).collect::<Value>() });
        Ok(Report::words(true, Part::all().map(line), json))
    }
}

//! The list of a pack's parts.

use serde_json::{Value, json};

use crate::figures::figure;
use crate::ic2::{Numbers, Pack, Part, Role, Rules};
use crate::report::Report;
use crate::scene::Scene;

/// Every part, with its names and its numbers under `rules`, or under the pack's [default](Pack::default_rules).
pub fn parts(pack: &Pack, rules: Option<Rules>) -> Report {
    let pack = pack.under(rules.unwrap_or(pack.default_rules()));
    let line = |part: Part| {
        let numbers = numbers(&pack[part]).map(|(name, value)| format!("{name} {}", figure(value)));
        let mut numbers = numbers.collect::<Vec<_>>().join(", ");
        numbers.extend(part.other_names().next().map(|name| format!("; also {name}")));
        format!("{:2} {} {part:26}{numbers}", part.id(), part.tag()).trim_end().to_owned()
    };
    let entry = |part: Part| {
        let mut entry = json!({ "id": part.id(), "tag": part.tag(), "name": part.name() });
        numbers(&pack[part]).for_each(|(name, value)| entry[name] = json!(value));
        if part.other_names().next().is_some() {
            entry["other_names"] = part.other_names().collect();
        }
        entry
    };
    let json = json!({ "parts": Part::all().map(entry).collect::<Value>() });
    let mut report = Report::new(true, Scene::default(), json);
    report.sentences = Part::all().map(line).collect();
    report
}

/// The numbers that a part has, by their keys in a file of numbers.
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
    let whole = whole.map(|(name, value)| (name, value as f64));
    whole.into_iter().chain(real).filter(|it| it.1 != 0.0)
}

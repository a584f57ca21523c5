//! The built-in games, and what each lets a player choose.

use serde_json::{Value, json};

use crate::game::format::BuiltIn;
use crate::game::rules::document::names;
use crate::report::Report;
use crate::scene::Scene;

/// The lines of the list wrap at this column.
const WIDTH: usize = 100;

/// The built-in games. The report's sentences are the lines of the list.
pub fn list() -> Report {
    let (mut lines, mut games) = (Vec::new(), Vec::new());
    for game in BuiltIn::all() {
        let rules = game.rules();
        let document = rules.document();
        let parts = document.kinds[1..]
            .iter()
            .map(|it| (it.name.clone(), String::from_iter(&it.item.symbols)));
        let presets = document
            .presets
            .iter()
            .map(|it| (it.name.clone(), names(&it.item).collect::<Vec<_>>()));
        let (goals, maps) =
            (names(&document.goals).collect::<Vec<_>>(), names(&document.maps).collect::<Vec<_>>());

        lines.push(format!("{}: {}", game.name(), document.about));
        lines.extend(wrapped(
            "parts",
            parts.clone().map(|(name, symbols)| format!("{name} {symbols}")),
        ));
        lines.extend(wrapped("--goal", &goals));
        lines.extend(wrapped("--map", &maps));
        lines.extend(wrapped("--set", document.constant_names()));
        lines.extend(
            presets.clone().flat_map(|(name, choices)| wrapped(&format!("--set {name}="), choices)),
        );
        lines.push(String::new());
        games.push(json!({
            "name": game.name(),
            "about": document.about,
            "parts": Value::from_iter(parts),
            "goals": goals,
            "maps": maps,
            "constants": document.constant_names(),
            "presets": Value::from_iter(presets),
        }));
    }
    lines.pop();
    Report { sentences: lines, ..Report::new(true, Scene::default(), json!({"games": games})) }
}

fn wrapped(mut title: &str, items: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        let item = item.as_ref();
        lines.last_mut().into_iter().for_each(|line| line.push(','));
        match lines.last_mut().filter(|line| line.len() + item.len() < WIDTH) {
            Some(line) => *line += &format!(" {item}"),
            None => lines.push(format!("  {:12} {item}", std::mem::take(&mut title))),
        }
    }
    lines
}

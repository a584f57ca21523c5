//! The game's maps, parts and upgrades, and the built-in scenarios, as tables.

use serde_json::{Value, json};

use crate::reactor::{BuiltIn, Map, Part, PartSet, Terrain, Upgrade};
use crate::report::Report;
use crate::scene::Scene;

/// The names of the tables that [`list`] has.
pub const TABLES: &[&str] = &["maps", "parts", "upgrades", "scenarios"];

struct Table {
    columns: &'static [&'static str],
    rows: Vec<Vec<Value>>,
}

fn maps() -> Table {
    let row = |map: Map| {
        let terrain = map.terrain();
        let grass = terrain.values().iter().filter(|&&ground| ground == Terrain::Grass).count();
        let [width, height] = [terrain.size().width(), terrain.size().height()].map(Value::from);
        vec![json!(map.name), json!(map.id), width, height, json!(grass), json!(map.max_cells)]
    };
    let columns = &["name", "id", "width", "height", "grass", "max_cells"];
    Table { columns, rows: Map::all().map(row).collect() }
}

fn parts() -> Table {
    let row = |part: Part| vec![json!(part.symbol()), json!(part.name()), json!(part.id())];
    Table { columns: &["symbol", "name", "id"], rows: Part::all().map(row).collect() }
}

fn upgrades() -> Table {
    let row = |upgrade: Upgrade| {
        let parts: PartSet = Part::all().filter(|&part| upgrade.changes(part)).collect();
        vec![json!(upgrade.id()), json!(parts.to_string())]
    };
    Table { columns: &["id", "parts"], rows: Upgrade::all().map(row).collect() }
}

fn scenarios() -> Table {
    let row = |one: BuiltIn| {
        vec![json!(one.name()), json!(one.scenario().parts().to_string()), json!(one.about())]
    };
    Table { columns: &["name", "parts", "about"], rows: BuiltIn::all().map(row).collect() }
}

impl Table {
    fn json(&self) -> Value {
        let object =
            |row: &Vec<Value>| Value::from_iter(self.columns.iter().copied().zip(row.clone()));
        self.rows.iter().map(object).collect()
    }

    fn lines(&self) -> Vec<String> {
        let cell = |value: &Value| match value {
            Value::String(text) => text.clone(),
            Value::Null => String::new(),
            number => number.to_string(),
        };
        let mut rows: Vec<Vec<String>> =
            vec![self.columns.iter().map(|&column| column.into()).collect()];
        rows.extend(self.rows.iter().map(|row| row.iter().map(cell).collect()));
        let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
        let line = |row: &Vec<String>| {
            let cells = row.iter().enumerate().map(|(at, cell)| format!("  {cell:0$}", width(at)));
            cells.collect::<String>().trim_end().to_owned()
        };
        rows.iter().map(line).collect()
    }
}

/// Those of the [`TABLES`] whose names `is_wanted`. The report's sentences are their lines.
pub fn list(is_wanted: impl Fn(&str) -> bool) -> Report {
    let mut report = Report::new(true, Scene::default(), json!({}));
    let tables = TABLES.iter().zip([maps, parts, upgrades, scenarios]);
    for (&name, table) in tables.filter(|(name, _)| is_wanted(name)) {
        let table = table();
        report.json[name] = table.json();
        if !report.sentences.is_empty() {
            report.sentences.push(String::new());
        }
        report.sentences.push(name.to_uppercase());
        report.sentences.extend(table.lines());
    }
    report
}

//! `reactor list`.

use anyhow::Result;
use clap::{Args, ValueEnum};
use gridsmith_puzzles::reactor::{BuiltIn, Map, Part, PartSet, Terrain, Upgrade};
use serde_json::{Value, json};

use crate::report::Report;
use crate::verb::{Needs, Verb};

#[derive(Args)]
pub struct List {
    /// Show only this table
    #[arg(value_enum, ignore_case = true)]
    only: Option<Topic>,
    /// Print one JSON object, and nothing else
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Topic {
    Maps,
    Parts,
    Upgrades,
    Scenarios,
}

struct Table {
    name: &'static str,
    columns: &'static [&'static str],
    rows: Vec<Vec<Value>>,
}

impl Topic {
    fn table(self) -> Table {
        match self {
            Self::Maps => Table {
                name: "maps",
                columns: &["name", "id", "width", "height", "grass", "max_cells"],
                rows: Map::all()
                    .map(|map| {
                        let terrain = map.terrain();
                        let grass = terrain
                            .values()
                            .iter()
                            .filter(|&&ground| ground == Terrain::Grass)
                            .count();
                        let (width, height) = (terrain.size().width(), terrain.size().height());
                        vec![
                            map.name.into(),
                            map.id.into(),
                            width.into(),
                            height.into(),
                            grass.into(),
                            json!(map.max_cells),
                        ]
                    })
                    .collect(),
            },
            Self::Parts => Table {
                name: "parts",
                columns: &["symbol", "name", "id"],
                rows: Part::all()
                    .map(|part| vec![json!(part.symbol()), part.name().into(), part.id().into()])
                    .collect(),
            },
            Self::Upgrades => Table {
                name: "upgrades",
                columns: &["id", "parts"],
                rows: Upgrade::all()
                    .map(|upgrade| {
                        let parts: PartSet =
                            Part::all().filter(|&part| upgrade.changes(part)).collect();
                        vec![upgrade.id().into(), parts.to_string().into()]
                    })
                    .collect(),
            },
            Self::Scenarios => Table {
                name: "scenarios",
                columns: &["name", "parts", "about"],
                rows: BuiltIn::all()
                    .map(|one| {
                        vec![
                            one.name().into(),
                            one.scenario().parts().to_string().into(),
                            one.about().into(),
                        ]
                    })
                    .collect(),
            },
        }
    }
}

impl Table {
    fn json(self) -> (String, Value) {
        let object = |row: Vec<Value>| self.columns.iter().copied().zip(row).collect::<Value>();
        (self.name.into(), self.rows.into_iter().map(object).collect())
    }

    fn text(self) -> String {
        let cell = |value: &Value| match value {
            Value::String(text) => text.clone(),
            Value::Null => String::new(),
            number => number.to_string(),
        };
        let mut rows: Vec<Vec<String>> =
            vec![self.columns.iter().map(|&column| column.into()).collect()];
        rows.extend(self.rows.iter().map(|row| row.iter().map(cell).collect()));
        let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
        let lines = rows.iter().map(|row| {
            let cells =
                row.iter().enumerate().map(|(column, cell)| format!("  {cell:0$}", width(column)));
            cells.collect::<String>().trim_end().to_owned() + "\n"
        });
        format!("{}\n{}", self.name.to_uppercase(), lines.collect::<String>())
    }
}

impl Verb for List {
    fn needs(&self) -> Needs<'_> {
        Needs::default().json(self.json)
    }

    fn run(&self) -> Result<Report> {
        let topics = Topic::value_variants()
            .iter()
            .filter(|&&topic| self.only.is_none_or(|only| only == topic));
        let tables = topics.map(|topic| topic.table());
        let text = tables.clone().map(Table::text).collect::<Vec<_>>().join("\n");
        Ok(Report { json: tables.map(Table::json).collect(), ..Report::text(text) })
    }
}

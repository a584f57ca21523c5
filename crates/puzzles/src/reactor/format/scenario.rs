//! Scenario files, in TOML or JSON, and the built-in ones.

use std::collections::BTreeMap;
use std::str::FromStr;

use gridsmith_grid::{GridError, Layer};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::layout::read_rows;
use super::{Fault, ReadError, whole_level};
use crate::UnknownName;
use crate::reactor::{Map, PartSet, Scenario, ScenarioError, Terrain, Upgrade, Upgrades};

const KEYS: [&str; 9] =
    ["map", "terrain", "parts", "upgrades", "max_cells", "locked", "prime", "ticks", "window"];
/// Keys that describe a scenario to people and do not bear on it.
const REMARKS: [&str; 5] = ["name", "about", "numbers", "baseline", "upper_bound"];
/// In `locked`, a tile that must stay empty.
const KEEP_EMPTY: char = 'x';

#[derive(Deserialize)]
struct File {
    about: Option<String>,
    map: Option<String>,
    terrain: Option<Rows>,
    parts: Rows,
    upgrades: Option<BTreeMap<String, f64>>,
    max_cells: Option<usize>,
    locked: Option<Rows>,
    prime: Option<u32>,
    ticks: Option<u32>,
    window: Option<u32>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a string or a list of strings")]
enum Rows {
    Text(String),
    List(Vec<String>),
}

impl Rows {
    fn iter(&self) -> impl Iterator<Item = &str> {
        let texts = match self {
            Self::Text(text) => std::slice::from_ref(text),
            Self::List(list) => list,
        };
        texts.iter().flat_map(|text| text.lines()).map(str::trim).filter(|row| !row.is_empty())
    }
}

/// The text of a file. It finds the lines of faults that show only after parsing.
#[derive(Clone, Copy)]
struct Source<'a>(&'a str);

impl Source<'_> {
    fn parse<T: for<'de> Deserialize<'de>>(self) -> Result<T, ReadError> {
        if self.0.trim_start().starts_with('{') {
            serde_json::from_str(self.0).map_err(|error| {
                let message = error.to_string();
                let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
                ReadError::on_line(error.line(), Fault::Syntax(cause.into()))
            })
        } else {
            toml::from_str(self.0).map_err(|error| {
                let offset = error.span().map_or(0, |span| span.start);
                ReadError::at_offset(self.0, offset, Fault::Syntax(error.message().into()))
            })
        }
    }

    /// Where `key` stands before a `=` or a `:`, or as a table's name.
    fn offset_of(self, key: &str) -> Option<usize> {
        self.0.match_indices(key).map(|(offset, _)| offset).find(|&offset| {
            let after = self.0[offset + key.len()..].trim_start_matches(['"', '\'', ' ', '\t']);
            after.starts_with(['=', ':', ']']) && !self.0[..offset].ends_with(char::is_alphanumeric)
        })
    }

    fn fault_at(self, key: &str, cause: impl Into<Fault>) -> ReadError {
        match self.offset_of(key) {
            Some(offset) => ReadError::at_offset(self.0, offset, cause),
            None => ReadError::whole(cause),
        }
    }

    /// The rows under `key`, each with its line.
    fn locate<'r>(self, key: &str, rows: &'r Rows) -> Vec<(usize, &'r str)> {
        let (mut offset, mut line) = (0, 1);
        let mut advance = |bytes: usize| {
            line += self.0[offset..offset + bytes].matches('\n').count();
            offset += bytes;
            (line, &self.0[offset..])
        };
        let mut rest = advance(self.offset_of(key).map_or(0, |start| start + key.len())).1;
        let located = rows.iter().map(|row| {
            // A row written with escapes is not found. It and the rest take the last line that was.
            let end = rest.find(row).map(|start| start + row.len());
            let (line, after) = advance(end.unwrap_or(0));
            rest = if end.is_some() { after } else { "" };
            (line, row)
        });
        located.collect()
    }

    fn terrain(self, rows: &Rows) -> Result<Layer<Terrain>, ReadError> {
        let rows = self.locate("terrain", rows);
        let mut grid = Vec::new();
        for (y, &(line, row)) in rows.iter().enumerate() {
            let ground = row.chars().enumerate().map(|(x, symbol)| {
                Terrain::from_symbol(symbol).ok_or_else(|| {
                    let name = UnknownName::new("terrain", &symbol.to_string(), [""; 0]);
                    ReadError::on_line(line, Fault::Symbol(x, y, name))
                })
            });
            grid.push(ground.collect::<Result<Vec<_>, _>>()?);
        }
        Layer::from_rows(grid).map_err(|error| match error {
            GridError::Ragged { row, .. } => ReadError::on_line(rows[row].0, error),
            _ => self.fault_at("terrain", error),
        })
    }

    fn upgrades(self, levels: &BTreeMap<String, f64>) -> Result<Upgrades, ReadError> {
        let mut read = BTreeMap::new();
        for (id, &level) in levels {
            let upgrade: Upgrade = id.parse().map_err(|name| self.fault_at(id, name))?;
            let level = whole_level(upgrade, level).map_err(|fault| self.fault_at(id, fault))?;
            if read.insert(upgrade, level).is_some() {
                return Err(self.fault_at(id, Fault::Twice(upgrade.id())));
            }
        }
        Ok(read.into_iter().collect())
    }

    fn lock(self, scenario: Scenario, rows: &Rows) -> Result<Scenario, ReadError> {
        let rows = self.locate("locked", rows);
        let kept = read_rows(scenario.terrain(), &rows, Some(KEEP_EMPTY))?;
        let symbols = rows.iter().flat_map(|(_, row)| row.chars());
        let locks = (kept.iter().zip(symbols))
            .filter(|((_, part), symbol)| part.is_some() || *symbol == KEEP_EMPTY)
            .map(|((tile, &part), _)| (kept.size().position(tile), part));
        scenario.with_locks(locks).map_err(|error| self.fault_at("locked", error))
    }
}

/// Reads a scenario file: JSON if it starts with `{`, and TOML if not.
pub fn read_scenario(text: &str) -> Result<Scenario, ReadError> {
    let source = Source(text);
    let keys: BTreeMap<String, IgnoredAny> = source.parse()?;
    if let Some(key) =
        keys.keys().find(|key| !KEYS.contains(&&***key) && !REMARKS.contains(&&***key))
    {
        return Err(source.fault_at(key, UnknownName::new("key", key, KEYS.iter().chain(&REMARKS))));
    }
    let file: File = source.parse()?;

    let map = file.map.as_deref().map(str::trim).map(Map::from_str).transpose();
    let (terrain, map) = match (&file.terrain, map) {
        // Beside a terrain of its own, `map` may be just a label.
        (Some(rows), map) => (source.terrain(rows)?, map.ok().flatten()),
        (None, Ok(Some(map))) => (map.terrain(), Some(map)),
        (None, Ok(None)) => return Err(ReadError::whole(Fault::NoMap)),
        (None, Err(name)) => return Err(source.fault_at("map", name)),
    };
    let parts = file.parts.iter().collect::<Vec<_>>().join(",").parse::<PartSet>();
    let parts = parts.map_err(|name| source.fault_at("parts", name))?;
    let upgrades = source.upgrades(&file.upgrades.unwrap_or_default())?;
    let scenario = Scenario::new(terrain, parts, upgrades)
        .and_then(|new| new.with_max_cells(file.max_cells.or(map.and_then(|map| map.max_cells))))
        .and_then(|new| new.with_timing(file.prime, file.ticks, file.window))
        .map_err(|error| match error {
            ScenarioError::OutOfRange { name, .. } => source.fault_at(name, error),
            _ => ReadError::whole(error),
        })?;
    match &file.locked {
        Some(rows) => source.lock(scenario, rows),
        None => Ok(scenario),
    }
}

/// A scenario that comes with the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuiltIn {
    name: &'static str,
    text: &'static str,
}

macro_rules! built_in {
    ($($name:literal),*) => {
        [$(BuiltIn {
            name: $name,
            text: include_str!(concat!("../../../data/reactor/scenarios/", $name, ".toml")),
        }),*]
    };
}

impl BuiltIn {
    /// All of them, from early in the game to late.
    pub fn all() -> impl Iterator<Item = Self> {
        built_in![
            "island-solar",
            "island-coal",
            "village-gas",
            "region-nuclear",
            "village-thermonuclear",
            "region-fusion",
            "city-thorium",
            "metropolis-protactium",
            "fourcell-protactium",
            "continent-balduranium"
        ]
        .into_iter()
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// What it is about, in a line.
    pub fn about(self) -> String {
        Source(self.text).parse::<File>().ok().and_then(|file| file.about).unwrap_or_default()
    }

    /// The scenario itself.
    pub fn scenario(self) -> Scenario {
        read_scenario(self.text).expect("the built-in scenarios are valid")
    }
}

impl FromStr for BuiltIn {
    type Err = UnknownName;

    /// Reads a name in any letter case.
    fn from_str(text: &str) -> Result<Self, UnknownName> {
        Self::all()
            .find(|built_in| built_in.name.eq_ignore_ascii_case(text))
            .ok_or_else(|| UnknownName::new("scenario", text, Self::all().map(Self::name)))
    }
}

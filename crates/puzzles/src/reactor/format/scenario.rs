//! Scenario files, in TOML or JSON.

use std::collections::BTreeMap;
use std::str::FromStr;

use gridsmith_grid::{GridError, Layer};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::rows::read_rows;
use super::{Fault, ReadError, whole_level};
use crate::UnknownName;
use crate::any_case::{AnyCase, Entries, field_name};
use crate::error::plain_words;
use crate::reactor::{
    Map, PartSet, Purchases, Scenario, ScenarioError, Terrain, Upgrade, Upgrades,
};

const KEYS: [&str; 10] = [
    "map",
    "terrain",
    "parts",
    "upgrades",
    "purchases",
    "max_cells",
    "locked",
    "prime",
    "ticks",
    "window",
];
/// Keys that describe a scenario to people, and have no effect.
const REMARKS: [&str; 5] = ["name", "about", "numbers", "baseline", "upper_bound"];
/// In `locked`, a tile that must stay empty.
const KEEP_EMPTY: char = 'x';

#[derive(Deserialize)]
struct File {
    about: Option<String>,
    map: Option<String>,
    terrain: Option<Rows>,
    parts: Rows,
    upgrades: Option<Entries<String, f64>>,
    purchases: Option<Rows>,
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
pub(super) struct Source<'a>(pub &'a str);

impl Source<'_> {
    pub fn parse<T: for<'de> Deserialize<'de>>(self) -> Result<T, ReadError> {
        if self.0.trim_start().starts_with('{') {
            serde_json::from_str(self.0).map_err(|error| {
                let message = error.to_string();
                let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
                ReadError::on_line(error.line(), Fault::Syntax(plain_words(cause)))
            })
        } else {
            toml::from_str(self.0).map_err(|error| {
                let offset = error.span().map_or(0, |span| span.start);
                ReadError::at_offset(self.0, offset, Fault::Syntax(plain_words(error.message())))
            })
        }
    }

    fn check_keys(self) -> Result<(), ReadError> {
        let mut seen = Vec::new();
        for (key, _) in self.parse::<Entries<String, IgnoredAny>>()?.0 {
            let mut valid = KEYS.iter().chain(&REMARKS);
            let name = valid.clone().find(|&&name| name == field_name(&key));
            let name =
                name.ok_or_else(|| self.fault_at(&key, UnknownName::new("key", &key, &mut valid)))?;
            if seen.contains(&name) {
                return Err(self.fault_at(&key, Fault::Twice(name)));
            }
            seen.push(name);
        }
        Ok(())
    }

    /// Where `key` stands before a `=` or a `:`, or as a table's name; failing that, in another letter case.
    fn offset_of(self, key: &str) -> Option<usize> {
        let find = |text: &str| {
            text.match_indices(key).map(|(offset, _)| offset).find(|&offset| {
                let after =
                    text[offset + key.len()..].chars().take(80).find(|it| !"\"' \t".contains(*it));
                matches!(after, Some('=' | ':' | ']'))
                    && !text[..offset].ends_with(char::is_alphanumeric)
            })
        };
        find(self.0).or_else(|| find(&self.0.to_ascii_lowercase()))
    }

    fn fault_at(self, key: &str, cause: impl Into<Fault>) -> ReadError {
        match self.offset_of(key) {
            Some(offset) => ReadError::at_offset(self.0, offset, cause),
            None => ReadError::whole(cause),
        }
    }

    /// The rows under `key`, each with the number of its line.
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

    fn upgrades(self, levels: &[(String, f64)]) -> Result<Upgrades, ReadError> {
        let mut read = BTreeMap::new();
        for &(ref id, level) in levels {
            let upgrade: Upgrade = id.parse().map_err(|name| self.fault_at(id, name))?;
            let level = whole_level(upgrade, level).map_err(|fault| self.fault_at(id, fault))?;
            if read.insert(upgrade, level).is_some() {
                return Err(self.fault_at(id, Fault::Twice(upgrade.id())));
            }
        }
        Ok(read.into_iter().collect())
    }

    fn purchases(self, ids: Option<&Rows>) -> Result<Purchases, ReadError> {
        let known = ids.into_iter().flat_map(Rows::iter).map(|id| {
            let found = Purchases::known().find(|it| it.eq_ignore_ascii_case(id));
            let unknown = || UnknownName::new("purchase", id, Purchases::known());
            found.ok_or_else(|| self.fault_at("purchases", unknown()))
        });
        known.collect::<Result<Vec<_>, _>>().map(Purchases::from_ids)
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
    source.check_keys()?;
    let AnyCase::<File>(file) = source.parse()?;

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
    let upgrades = source.upgrades(&file.upgrades.unwrap_or_default().0)?;
    let purchases = source.purchases(file.purchases.as_ref())?;
    let scenario = Scenario::new(terrain, parts, upgrades)
        .map(|new| new.with_purchases(purchases))
        .map(|new| map.into_iter().fold(new, Scenario::with_rules_of))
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

/// The remark that says what a scenario is about.
pub(super) fn read_about(text: &str) -> Option<String> {
    Source(text).parse::<File>().ok()?.about
}

//! The game's saves: JSON, packed with lz-string.

mod write;

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use gridsmith_grid::Layer;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::lz::{LzError, unpack};
use super::{Fault, ReadError, whole_level};
use crate::error::plain_words;
use crate::reactor::rules::Cost;
use crate::reactor::{
    Item, Layout, Level, Map, Part, PartSet, Purchases, Research, Scenario, Upgrade,
};

/// Places in the save's array, and in a map's.
const MONEY: usize = 0;
const POINTS: usize = 1;
const RESEARCH: usize = 2;
const MAPS: usize = 3;
const PURCHASES: usize = 6;
const AUTO_REBUILD: usize = 1;
const OWNED: usize = 2;
const UPGRADES: usize = 3;
const TILES: usize = 4;

/// Ids with their levels.
type Levels = BTreeMap<String, Option<f64>>;

/// A player's save. It keeps the original text, so that writing changes only what it must.
#[derive(Clone, Debug, PartialEq)]
pub struct Save {
    json: String,
    research: Levels,
}

fn damaged(what: impl Display) -> ReadError {
    ReadError::whole(Fault::DamagedSave(what.to_string()))
}

fn parse<'a, T: Deserialize<'a>>(json: Option<&'a str>, what: &str) -> Result<T, ReadError> {
    let json = json.ok_or_else(|| damaged(format_args!("it has no {what}")))?;
    serde_json::from_str(json)
        .map_err(|error| damaged(format_args!("in its {what}, {}", plain_words(error))))
}

/// The text of each item of a JSON array.
struct Items<'a>(Vec<&'a RawValue>);

impl<'a> Items<'a> {
    fn get(&self, index: usize) -> Option<&'a str> {
        self.0.get(index).map(|item| item.get())
    }

    /// The game writes its switches as booleans or as numbers.
    fn is_on(&self, index: usize) -> bool {
        !matches!(self.get(index), None | Some("false" | "0" | "null"))
    }
}

impl Save {
    /// The most characters that a save may unpack to: about thirty times one with every map built up.
    pub const MAX_LENGTH: usize = 4_000_000;

    /// Reads the text that the game's settings dialog shows. It may be wrapped.
    pub fn read(text: &str) -> Result<Self, ReadError> {
        if text.trim().is_empty() {
            return Err(ReadError::whole(Fault::EmptySave));
        }
        let units = unpack(text, Self::MAX_LENGTH).map_err(|error| match error {
            LzError::Character(_, offset) => {
                ReadError::at_offset(text, offset, damaged(error).cause)
            }
            LzError::TooLong(_) => ReadError::whole(Fault::LongSave),
            _ => damaged(error),
        })?;
        let json = String::from_utf16(&units).map_err(|_| damaged("it does not unpack to text"))?;
        let items = Items(parse(Some(&json), "contents")?);
        let research =
            parse::<Option<Levels>>(items.get(RESEARCH), "research")?.unwrap_or_default();
        let save = Self { json, research };
        save.maps()?;
        Ok(save)
    }

    /// The text to paste into the game.
    pub fn text(&self) -> String {
        let mut packed = lz_str::compress_to_base64(&*self.json).trim_end_matches('=').to_owned();
        packed.extend(std::iter::repeat_n('=', packed.len().next_multiple_of(4) - packed.len()));
        packed
    }

    fn has(&self, research: &str) -> bool {
        self.research.get(research).copied().flatten().is_some_and(|level| level >= 1.0)
    }

    fn items(&self) -> Items<'_> {
        Items(parse(Some(&self.json), "contents").unwrap_or_default())
    }

    /// The player's money.
    pub fn money(&self) -> f64 {
        parse(self.items().get(MONEY), "money").unwrap_or(0.0)
    }

    /// Their research points.
    pub(crate) fn points(&self) -> f64 {
        parse(self.items().get(POINTS), "points").unwrap_or(0.0)
    }

    pub(crate) fn has_research(&self, research: Research) -> bool {
        self.has(research.id())
    }

    /// What it costs to go from the player's levels on `map` to these.
    pub(crate) fn cost_of(&self, map: Map, levels: &[Level]) -> Cost {
        let scenario = self.scenario(map).ok();
        let owned = |item: Item| match item {
            Item::Upgrade(it) => scenario.as_ref().map_or(0, |own| own.upgrades().level(it)),
            Item::Research(it) => self.has_research(it).into(),
            Item::Map(it) => self.map(it).is_ok().into(),
        };
        levels.iter().map(|&Level { item, level }| item.cost(owned(item), level)).sum()
    }

    /// The parts that the player has researched.
    pub fn parts(&self) -> PartSet {
        Part::all().filter(|part| part.research().is_none_or(|id| self.has(id))).collect()
    }

    fn maps(&self) -> Result<Vec<(Map, Items<'_>)>, ReadError> {
        let mut maps: BTreeMap<String, Option<Vec<&RawValue>>> =
            parse(self.items().get(MAPS), "maps")?;
        let present = Map::all().filter_map(|map| Some((map, Items(maps.remove(map.id)??))));
        Ok(present.filter(|(_, items)| items.is_on(OWNED)).collect())
    }

    /// The maps that the player owns.
    pub fn owned(&self) -> Vec<Map> {
        self.maps().unwrap_or_default().into_iter().map(|(map, _)| map).collect()
    }

    fn map(&self, map: Map) -> Result<Items<'_>, ReadError> {
        let found = self.maps()?.into_iter().find(|(owned, _)| *owned == map);
        found.map(|(_, items)| items).ok_or_else(|| {
            let names: Vec<&str> = self.owned().iter().map(|owned| owned.name).collect();
            let owned = if names.is_empty() { "no map".into() } else { names.join(", ") };
            ReadError::whole(Fault::NotOwned { map: map.name, owned })
        })
    }

    fn levels(&self, map: Map) -> Result<Levels, ReadError> {
        parse::<Option<Levels>>(self.map(map)?.get(UPGRADES), "upgrades")
            .map(Option::unwrap_or_default)
    }

    /// The ids of the upgrades bought on `map` that version 1.11 lacks. They are skipped.
    pub fn unknown_upgrades(&self, map: Map) -> Vec<String> {
        let bought = self.levels(map).into_iter().flatten().filter(|(_, level)| *level > Some(0.0));
        bought.map(|(id, _)| id).filter(|id| Upgrade::find(id).is_none()).collect()
    }

    /// The player's parts and upgrade levels on `map`.
    pub fn scenario(&self, map: Map) -> Result<Scenario, ReadError> {
        let levels = self.levels(map)?;
        let known =
            levels.into_iter().filter_map(|(id, level)| Some((Upgrade::find(&id)?, level?)));
        let whole = known.map(|(upgrade, level)| Ok((upgrade, whole_level(upgrade, level)?)));
        let upgrades = whole.collect::<Result<_, Fault>>().map_err(damaged)?;
        let scenario = Scenario::on_map(map, self.parts(), upgrades).map_err(ReadError::whole)?;
        Ok(scenario.with_listed_buildings_only().with_purchases(self.purchases()))
    }

    /// What the player has bought with real money. A list that cannot be read counts as empty.
    pub fn purchases(&self) -> Purchases {
        let counts: Levels = parse(self.items().get(PURCHASES), "purchases").unwrap_or_default();
        let owned = counts.iter().filter(|(_, count)| **count > Some(0.0));
        Purchases::from_ids(owned.map(|(id, _)| id.as_str()))
    }

    /// Whether the game will rebuild `cell` on `map` by itself, as the puzzle assumes.
    pub fn rebuilds(&self, map: Map, cell: Part) -> bool {
        self.map(map).is_ok_and(|items| items.is_on(AUTO_REBUILD))
            && Research::manager_of(cell).is_some_and(|manager| self.has_research(manager))
    }

    /// The text of the map's list of tiles, and of each tile in it.
    fn tiles(&self, map: Map, area: usize) -> Result<(&str, Items<'_>), ReadError> {
        let list = self.map(map)?.get(TILES);
        let tiles = Items(parse(list, "tiles")?);
        if tiles.0.len() > area {
            return Err(damaged(format_args!(
                "{} has {} tiles, not {area}",
                map.name,
                tiles.0.len()
            )));
        }
        Ok((list.unwrap_or_default(), tiles))
    }

    /// What the player has built on `map`.
    pub fn layout(&self, map: Map) -> Result<Layout, ReadError> {
        let size = map.terrain().size();
        let (_, tiles) = self.tiles(map, size.area())?;
        let mut layout = Layer::filled(size, None);
        for (tile, entry) in size.tiles().zip(tiles.0) {
            let fields = Items(parse::<Option<_>>(Some(entry.get()), "tiles")?.unwrap_or_default());
            if let Some(id) = parse::<Option<String>>(fields.get(0).or(Some("null")), "tiles")? {
                let (x, y) = size.position(tile);
                layout[tile] =
                    Some(id.parse().map_err(|name| ReadError::whole(Fault::Symbol(x, y, name)))?);
            }
        }
        Ok(layout)
    }
}

/// Its [text](Save::text).
impl Display for Save {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text())
    }
}

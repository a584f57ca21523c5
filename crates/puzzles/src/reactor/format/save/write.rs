//! Changes to a save. Each replaces one stretch of its text, and leaves the rest as it was.

use serde_json::{Value, json};

use super::{AUTO_REBUILD, MAPS, MONEY, OWNED, POINTS, RESEARCH, Save, UPGRADES, damaged, parse};
use crate::figures::figure;
use crate::reactor::format::{Fault, ReadError};
use crate::reactor::referee::primed_water;
use crate::reactor::rules::Cost;
use crate::reactor::{Item, Layout, Level, Map, Scenario, ScenarioError, Terrain};

/// The object `old`, which may be null, with `key` set.
fn with_key(old: Option<&str>, key: &str, value: Value, what: &str) -> Result<String, ReadError> {
    let mut object = parse::<Option<serde_json::Map<_, _>>>(old, what)?.unwrap_or_default();
    object.insert(key.into(), value);
    Ok(Value::Object(object).to_string())
}

impl Save {
    /// This save with `new` in place of `old`, which is a slice of its own text.
    fn with_text(&self, old: &str, new: &str) -> Self {
        let start = old.as_ptr().addr() - self.json.as_ptr().addr();
        let mut save = self.clone();
        save.json.replace_range(start..start + old.len(), new);
        save
    }

    /// This save with `layout` built on `map`, free of charge, and all else as it was.
    ///
    /// The parts are as the referee starts them: cold, with new cells, and with the water already
    /// pumped, since generators that start dry explode.
    pub fn with_layout(
        &self,
        map: Map,
        scenario: &Scenario,
        layout: &Layout,
    ) -> Result<Self, ReadError> {
        if *scenario.terrain() != map.terrain() {
            return Err(ReadError::whole(Fault::OtherMap(map.name)));
        }
        scenario
            .check(layout)
            .map_err(|illegal| ReadError::whole(ScenarioError::Illegal(illegal)))?;
        let (list, old) = self.tiles(map, layout.size().area())?;
        let water = primed_water(scenario, layout);
        let entries = layout.iter().map(|(tile, part)| match (part, old.get(tile.index())) {
            (None, Some(entry)) if scenario.terrain()[tile] != Terrain::Grass => entry.to_owned(),
            (None, _) => "[null,0,0,null]".to_owned(),
            (Some(part), _) => {
                let lifetime = scenario.numbers(*part).lifetime;
                let life = if part.role().is_cell() { lifetime.to_string() } else { "null".into() };
                format!("[\"{}\",0,{},{life}]", part.id(), water[tile])
            }
        });
        Ok(self.with_text(list, &format!("[{}]", entries.collect::<Vec<_>>().join(","))))
    }

    /// This save with one level set, free of charge. An upgrade's is that on `map`. No map is ever taken away.
    pub(crate) fn with_level(
        &self,
        map: Map,
        Level { item, level }: Level,
    ) -> Result<Self, ReadError> {
        let (old, value) = match item {
            Item::Upgrade(_) => (self.map(map)?.get(UPGRADES), json!(level)),
            Item::Research(_) => (self.items().get(RESEARCH), json!(level.min(1))),
            Item::Map(bought) if level == 0 || self.map(bought).is_ok() => return Ok(self.clone()),
            Item::Map(bought) => {
                let tiles = vec![json!([null, 0, 0, null]); bought.terrain().size().area()];
                let mut fresh = json!([0, null, null, {}, tiles]);
                (fresh[AUTO_REBUILD], fresh[OWNED]) = (json!(true), json!(true));
                (self.items().get(MAPS), fresh)
            }
        };
        let new = with_key(old, item.id(), value, "levels")?;
        let mut save = self.with_text(old.ok_or_else(|| damaged("it has no levels"))?, &new);
        if let Item::Research(research) = item {
            save.research.insert(research.id().into(), Some(level.min(1).into()));
        }
        Ok(save)
    }

    /// This save with `cost` taken from its money and its points.
    pub(crate) fn charged(&self, cost: Cost) -> Result<Self, ReadError> {
        let accounts = [
            (MONEY, self.money(), cost.money, "$", ""),
            (POINTS, self.points(), cost.points, "", " research points"),
        ];
        let mut save = self.clone();
        for (place, owned, cost, sign, unit) in accounts {
            if cost > owned {
                let [cost, owned] = [cost, owned].map(|it| format!("{sign}{}{unit}", figure(it)));
                return Err(ReadError::whole(Fault::CannotPay { cost, owned }));
            }
            if let Some(old) = save.items().get(place).filter(|_| cost != 0.0) {
                save = save.with_text(old, &json!(owned - cost).to_string());
            }
        }
        Ok(save)
    }
}

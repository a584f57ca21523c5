//! The JSON that NuclearCraft's planner opens, as cyb0124/FissionOpt writes it. Its positions count from 1, and its
//! `Y` is up.

use gridsmith_grid::Layer3;
use serde_json::{Value, json};

use super::layout::{Layout, LayoutFault, size};
use crate::UnknownName;
use crate::game::rules::document::{Document, FREE, is_same_name, names};

pub const BLOCKS: &str = "CompressedReactor";
/// The preset that the planner's fuel stands in for, and the key of each of its constants.
pub const FUEL: &str = "fuel";
const FUEL_KEYS: [(&str, &str); 2] = [("fuel_power", "BasePower"), ("fuel_heat", "BaseHeat")];
/// The blocks whose names are not those of their parts.
const RENAMED: [(&str, &str); 3] =
    [("FuelCell", "cell"), ("Graphite", "moderator"), ("Beryllium", "moderator")];

/// `{"X": 1, "Y": 2, "Z": 3}`, or in older files `"1,2,3"`, in our order of axes.
fn triple(value: &Value) -> Option<[usize; 3]> {
    let whole = |text: &str| text.trim().trim_end_matches(".0").parse().ok();
    let numbers: Option<Vec<usize>> = match value.as_str() {
        Some(text) => text.split(',').map(whole).collect(),
        None => ["X", "Y", "Z"].iter().map(|&it| whole(&value[it].to_string())).collect(),
    };
    let [x, up, z] = numbers?.try_into().ok()?;
    Some([x, z, up])
}

pub fn read(document: &Document, json: &Value) -> Result<Layout, LayoutFault> {
    let fault = |why: &str| LayoutFault::Json(format!("the planner's file {why}"));
    if !document.has_planner {
        return Err(fault(
            "is for NuclearCraft, and these rules do not say planner = \"nuclearcraft\"",
        ));
    }
    let lengths = triple(&json["InteriorDimensions"])
        .ok_or_else(|| fault("has no InteriorDimensions in whole numbers"))?;
    let size = size(document, lengths)?;
    let mut symbols = Layer3::from_fn(size, |_| FREE);
    // Older files have a list of tables.
    let tables = json[BLOCKS].as_array().map_or(std::slice::from_ref(&json[BLOCKS]), Vec::as_slice);
    for table in tables {
        for (block, places) in table.as_object().ok_or_else(|| fault("has no table of blocks"))? {
            let places =
                places.as_array().ok_or_else(|| fault(&format!("has no list for {block:?}")))?;
            if places.is_empty() || block == "Air" {
                continue;
            }
            let name = RENAMED.iter().find(|it| it.0 == block).map_or(block.as_str(), |it| it.1);
            let kind = document.kinds.iter().find(|it| is_same_name(&it.name, name));
            let kind =
                kind.ok_or_else(|| UnknownName::new("block", block, names(&document.kinds)))?;
            for place in places {
                let tile = triple(place).and_then(|it| size.tile(it.map(|it| it.wrapping_sub(1))));
                let tile = tile.ok_or_else(|| {
                    fault(&format!("has a {block} at {place}, which is no place in the reactor"))
                })?;
                if std::mem::replace(&mut symbols[tile], kind.item.symbols[0]) != FREE {
                    return Err(fault(&format!("has two blocks at {place}")));
                }
            }
        }
    }
    let constant = |&(name, key)| Some((name, json["UsedFuel"][key].as_f64()?));
    Ok(Layout {
        constants: FUEL_KEYS.iter().filter_map(constant).collect(),
        ..Layout::new(symbols)
    })
}

pub fn write(
    document: &Document,
    layout: &Layout,
    fuel: &str,
    constants: &[(String, f64)],
) -> String {
    let (size, triple) =
        (layout.symbols.size(), |[x, y, z]: [usize; 3]| json!({"X": x, "Y": z, "Z": y}));
    let mut json = json!({
        "SaveVersion": {"Major": 1, "Minor": 2, "Build": 24, "Revision": 0, "MajorRevision": 0, "MinorRevision": 0},
        "UsedFuel": {"Name": fuel, "FuelTime": 0.0},
        "InteriorDimensions": triple(size.lengths()),
        BLOCKS: {},
    });
    for (name, key) in FUEL_KEYS {
        json["UsedFuel"][key] =
            constants.iter().find(|it| it.0 == name).map_or(0.0, |it| it.1).into();
    }
    for kind in &document.kinds[1..] {
        let tiles = size.tiles().filter(|&tile| kind.item.symbols.contains(&layout.symbols[tile]));
        let places: Vec<Value> =
            tiles.map(|tile| triple(size.position(tile).map(|it| it + 1))).collect();
        if !places.is_empty() {
            json[BLOCKS][block(&kind.name)] = places.into();
        }
    }
    json.to_string() + "\n"
}

/// Such as "Active Water" for `active_water`.
fn block(part: &str) -> String {
    let capitalised = |word: &str| {
        word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
    };
    let words: Vec<String> = part.split('_').map(capitalised).collect();
    RENAMED.iter().find(|it| it.1 == part).map_or_else(|| words.join(" "), |it| it.0.into())
}

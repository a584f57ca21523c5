//! What the parts are made of, as the planner counts it with the default recipes, and what that costs.

use std::collections::{BTreeMap, BTreeSet};

use super::part::Part;
use crate::UnknownName;

const THIRD: f64 = 1.0 / 3.0;

/// By id. The recipes of later parts are not known.
#[rustfmt::skip]
static RECIPES: [&[(&str, f64)]; 36] = [
    &[],
    &[("iron", 1.0), ("uranium-fuel", 1.0)],
    &[("iron", 3.0), ("uranium-fuel", 2.0)],
    &[("copper", 2.0), ("iron", 7.0), ("uranium-fuel", 4.0)],
    &[("iron", 1.0), ("mox-fuel", 1.0)],
    &[("iron", 3.0), ("mox-fuel", 2.0)],
    &[("copper", 2.0), ("iron", 7.0), ("mox-fuel", 4.0)],
    &[("coal", 4.0), ("copper", 1.0), ("tin", 4.0)],
    &[("coal", 16.0), ("copper", 9.0), ("tin", 16.0)],
    &[("copper", 5.0 + THIRD), ("iron", 8.5), ("tin", 1.0)],
    &[("copper", 10.0 + 2.0 * THIRD), ("diamond", 1.0), ("iron", 19.25), ("tin", 2.0)],
    &[("copper", 13.0 + THIRD), ("iron", 8.5), ("tin", 1.0)],
    &[("copper", 5.0 + THIRD), ("iron", 10.0), ("tin", 5.0)],
    &[("copper", 13.0 + THIRD), ("gold", 4.0), ("iron", 8.5), ("tin", 1.0)],
    &[("distilled-water", 1.0), ("lapis-lazuli", 1.0), ("tin", 4.0 + THIRD)],
    &[("distilled-water", 3.0), ("lapis-lazuli", 3.0), ("tin", 19.0)],
    &[("distilled-water", 6.0), ("iron", 1.0), ("lapis-lazuli", 6.0), ("tin", 44.0)],
    &[("copper", 7.0), ("iron", 1.0), ("redstone", 2.0), ("rubber", 6.0), ("tin", 3.0)],
    &[("copper", 19.0), ("iron", 4.0), ("lapis-lazuli", 4.0), ("redstone", 8.0), ("rubber", 24.0), ("tin", 6.0)],
    &[("copper", 15.0), ("iron", 1.0), ("redstone", 2.0), ("rubber", 6.0), ("tin", 3.0)],
    &[("copper", 7.0), ("gold", 4.0), ("iron", 1.0), ("redstone", 2.0), ("rubber", 6.0), ("tin", 3.0)],
    &[("advanced-alloy", 1.0), ("lead", 1.0)],
    &[("advanced-alloy", 1.0), ("copper", 8.0), ("lead", 1.0)],
    &[("advanced-alloy", 3.0), ("lead", 1.0)],
    &[("copper", 12.0 + THIRD), ("iron", 9.5), ("redstone", 9.0), ("rubber", 6.0), ("tin", 4.0)],
    &[("copper", 53.0), ("iron", 28.5), ("lapis-lazuli", 9.0), ("redstone", 24.0), ("rubber", 18.0), ("tin", 12.0)],
    &[("iron", 1.0), ("thorium", 3.0)],
    &[("iron", 3.0), ("thorium", 6.0)],
    &[("copper", 2.0), ("iron", 7.0), ("thorium", 12.0)],
    &[("helium", 1.0), ("empty-cell", 1.0), ("tin", 4.0)],
    &[("helium", 3.0), ("empty-cell", 3.0), ("tin", 18.0)],
    &[("helium", 6.0), ("copper", 9.0), ("empty-cell", 6.0), ("tin", 42.0)],
    &[("distilled-water", 1.0), ("lapis-lazuli", 1.0), ("potassium", 2.0), ("sodium", 2.0), ("tin", 8.0 + THIRD)],
    &[("distilled-water", 3.0), ("lapis-lazuli", 3.0), ("potassium", 6.0), ("sodium", 6.0), ("tin", 31.0)],
    &[("copper", 9.0), ("distilled-water", 6.0), ("lapis-lazuli", 6.0), ("potassium", 12.0), ("sodium", 12.0), ("tin", 68.0)],
    &[("advanced-alloy", 4.0), ("coal", 96.0), ("copper", 72.0), ("diamond", 1.0), ("iridium", 4.0), ("tin", 96.0)],
];

impl Part {
    /// Its raw materials with their amounts, if its recipe is known.
    pub fn materials(self) -> Option<&'static [(&'static str, f64)]> {
        RECIPES.get(self.index()).copied()
    }
}

/// The raw materials of `parts` in all, by name. Parts whose recipe is not known add nothing.
pub fn materials(parts: impl IntoIterator<Item = Part>) -> BTreeMap<&'static str, f64> {
    let mut total = BTreeMap::new();
    for &(name, amount) in parts.into_iter().filter_map(Part::materials).flatten() {
        *total.entry(name).or_default() += amount;
    }
    total
}

/// What one unit of each material is worth to a player. By default each is worth 1.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
pub struct Prices(BTreeMap<&'static str, f64>);

impl Prices {
    /// Sets the price of a material, such as `iridium`, in any letter case.
    pub fn set(&mut self, material: &str, price: f64) -> Result<(), UnknownName> {
        let names: BTreeSet<&str> = materials(Part::all()).into_keys().collect();
        let name = crate::error::find_name("material", material, names.into_iter(), |name| name)?;
        self.0.insert(name, price);
        Ok(())
    }

    /// What `part` costs. It is 0 if its recipe is not known.
    pub fn of(&self, part: Part) -> f64 {
        let recipe = part.materials().unwrap_or_default().iter();
        recipe.fold(0.0, |cost, (name, amount)| cost + amount * self.0.get(name).unwrap_or(&1.0))
    }
}

//! The kinds of part, and the families of rods.

use serde::{Deserialize, Serialize};

/// What kind of thing a part is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Role {
    /// Nothing.
    #[default]
    Empty,
    /// Makes EU and heat.
    Rod(Fuel),
    /// Adds a pulse to the rods beside it.
    Reflector,
    /// Sheds its own heat, and may draw some from the hull.
    Vent,
    /// Cools the stores beside it.
    ComponentVent,
    /// Only holds heat.
    Coolant,
    /// Exchanges heat with its neighbours and the hull.
    Exchanger,
    /// Adds to the hull's capacity.
    Plating,
    /// Holds heat, and cannot be cooled.
    Condensator,
    /// Is charged by the rods beside it.
    Breeder,
}

/// A family of rods. The default is uranium.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the name that players know")]
pub enum Fuel {
    #[default]
    Uranium,
    Mox,
    Thorium,
    Naquadah,
    Coaxium,
    Cesium,
    GtnhNaquadah,
    Naquadria,
    Tiberium,
    TheCore,
    CompressedUranium,
    CompressedPlutonium,
    LiquidUranium,
    LiquidPlutonium,
}

//! Serde for parts, maps and upgrades, by the game's ids, which do not depend on our tables' order.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Map, Part, PartSet, Upgrade};

macro_rules! by_id {
    ($($kind:ty: $id:expr),*) => {$(
        impl Serialize for $kind {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.serialize_str($id(*self))
            }
        }

        impl<'de> Deserialize<'de> for $kind {
            fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
                String::deserialize(source)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

by_id!(Part: Part::id, Upgrade: Upgrade::id, Map: |map: Map| map.id);

impl Serialize for PartSet {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        Vec::from_iter(self.iter()).serialize(out)
    }
}

impl<'de> Deserialize<'de> for PartSet {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        Ok(Vec::<Part>::deserialize(source)?.into_iter().collect())
    }
}

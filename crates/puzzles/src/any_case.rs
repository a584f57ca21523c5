//! Tables whose keys may be in any letter case, and none of whose keys is lost.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, StringDeserializer};
use serde::de::{DeserializeSeed, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// A key as a struct's field is written: `Max-Cells` is `max_cells`.
pub(crate) fn field_name(key: &str) -> String {
    key.trim().to_lowercase().replace([' ', '-'], "_")
}

/// A struct that is read by the [`field_name`] of each key.
pub(crate) struct AnyCase<T>(pub T);

struct Renamed<A>(A);

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Renamed<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        self.0.next_key_seed(Renamed(seed))
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.0.next_value_seed(seed)
    }
}

/// A fault arises within the parser's own reading of the key, which so gives it its place.
impl<'de, K: DeserializeSeed<'de>> DeserializeSeed<'de> for Renamed<K> {
    type Value = K::Value;

    fn deserialize<D: Deserializer<'de>>(self, key: D) -> Result<K::Value, D::Error> {
        self.0.deserialize(StringDeserializer::new(field_name(&String::deserialize(key)?)))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for AnyCase<T> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_map(Table(PhantomData::<Self>))
    }
}

/// A table's entries as written. A map would let the second of two equal keys replace the first.
pub(crate) struct Entries<K, V>(pub Vec<(K, V)>);

impl<K, V> Default for Entries<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for Entries<K, V> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_map(Table(PhantomData::<Self>))
    }
}

struct Table<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Table<AnyCase<T>> {
    type Value = AnyCase<T>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a table")
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<AnyCase<T>, A::Error> {
        T::deserialize(MapAccessDeserializer::new(Renamed(table))).map(AnyCase)
    }
}

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Visitor<'de> for Table<Entries<K, V>> {
    type Value = Entries<K, V>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a table")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Entries<K, V>, A::Error> {
        std::iter::from_fn(|| table.next_entry().transpose()).collect::<Result<_, _>>().map(Entries)
    }
}

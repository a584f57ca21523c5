//! What a player has bought with real money.

/// The purchases that bear on a map's income and research. They hold on every map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Purchases([bool; 3]);

/// Each one's id in a save, and its factor.
const TABLE: [(&str, f64); 3] =
    [("extramoney", 3.0), ("researchproduction", 5.0), ("researchproduction2", 8.0)];

impl Purchases {
    /// Their ids, and that of the one which only shortens a tick.
    pub(crate) fn known() -> impl Iterator<Item = &'static str> {
        TABLE.into_iter().map(|(id, _)| id).chain(["extraticks"])
    }

    /// Those among `ids`: `extramoney`, `researchproduction` and `researchproduction2`. Others are skipped.
    pub fn from_ids<'a>(ids: impl IntoIterator<Item = &'a str>) -> Self {
        let ids = Vec::from_iter(ids);
        Self(TABLE.map(|(id, _)| ids.contains(&id)))
    }

    /// The ids of those that are owned.
    pub fn ids(self) -> impl Iterator<Item = &'static str> {
        Self::known().zip(self.0).filter_map(|(id, is_owned)| is_owned.then_some(id))
    }

    /// The factor on income, and the two on research.
    #[inline]
    pub(crate) fn factors(self) -> [f64; 3] {
        std::array::from_fn(|index| if self.0[index] { TABLE[index].1 } else { 1.0 })
    }
}

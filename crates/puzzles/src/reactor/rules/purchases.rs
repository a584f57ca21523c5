//! What a player has bought with real money.

/// The purchases that bear on a map's income and research. They hold on every map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Purchases([bool; 3]);

/// Each one's id in a save, and its factor.
const TABLE: [(&str, f64); 3] =
    [("extramoney", 3.0), ("researchproduction", 5.0), ("researchproduction2", 8.0)];

impl Purchases {
    /// Those among `ids`: `extramoney`, `researchproduction` and `researchproduction2`. Others are skipped.
    pub fn from_ids<'a>(ids: impl IntoIterator<Item = &'a str>) -> Self {
        let ids = Vec::from_iter(ids);
        Self(TABLE.map(|(id, _)| ids.contains(&id)))
    }

    /// The factor on income, and the two on research.
    #[inline]
    pub(crate) fn factors(self) -> [f64; 3] {
        std::array::from_fn(|index| if self.0[index] { TABLE[index].1 } else { 1.0 })
    }
}

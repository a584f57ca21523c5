//! What offices, banks, batteries and research centres do.

use self::Service::*;
use super::upgrades::{OF_BUILDINGS, compound};
use super::{Part, PartSet, Upgrade, Upgrades};

/// What a building does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Service {
    Sells,
    /// Adds this share to each neighbouring office's sales.
    BoostsOffices,
    Stores,
    Researches,
}

/// Each building's symbol, its service and its amount at level 0, and the cell that must be researched first.
const TABLE: [(char, Service, f64, char); 10] = [
    ('J', Sells, 5.0, 'w'),
    ('K', Sells, 100.0, 'c'),
    ('L', Sells, 2500.0, 'n'),
    ('M', Sells, 60000.0, 't'),
    ('N', Sells, 9e5, 'h'),
    ('Z', BoostsOffices, 1.5, 'f'),
    ('Y', Stores, 100.0, 'w'),
    ('R', Researches, 1.0, 'w'),
    ('T', Researches, 8.0, 'g'),
    ('U', Researches, 40.0, 'p'),
];

impl Service {
    /// The upgrade that scales it, and the factor of one level.
    fn upgrade(self) -> (&'static str, f64) {
        let [sells, boosts, researches, stores] = OF_BUILDINGS;
        match self {
            Sells => sells,
            BoostsOffices => boosts,
            Stores => stores,
            Researches => researches,
        }
    }

    /// The buildings that give it.
    pub fn parts(self) -> PartSet {
        TABLE
            .iter()
            .filter(|row| row.1 == self)
            .filter_map(|row| Part::from_symbol(row.0))
            .collect()
    }
}

/// The service of each part, in the order of [`Part::all`], with its amount at these levels.
pub(super) fn services(upgrades: &Upgrades) -> Vec<Option<(Service, f64)>> {
    let of = |part: Part| {
        let &(_, service, amount, _) = TABLE.iter().find(|row| row.0 == part.symbol())?;
        let (id, factor) = service.upgrade();
        Some((service, amount * compound(1.0, factor, upgrades.level(Upgrade::find(id)?))))
    };
    Part::all().map(of).collect()
}

/// The buildings that the game offers by the time of the latest cell of `parts`, or none if `parts` has a building
/// of its own.
pub(super) fn of_stage(parts: PartSet) -> PartSet {
    let rows =
        TABLE.iter().filter_map(|row| Part::from_symbol(row.0).zip(Part::from_symbol(row.3)));
    if rows.clone().any(|(building, _)| parts.contains(building)) {
        return PartSet::default();
    }
    let latest = parts.iter().rfind(|part| part.role().is_cell()).or(Part::all().next());
    rows.filter(|&(_, cell)| Some(cell) <= latest).map(|(building, _)| building).collect()
}

impl Upgrade {
    /// Whether it changes what any of `parts` does.
    pub(crate) fn bears_on(self, parts: PartSet) -> bool {
        let serves = |part: Part| {
            TABLE.iter().any(|row| row.0 == part.symbol() && row.1.upgrade().0 == self.id())
        };
        parts.iter().any(|part| self.changes(part) || serves(part))
    }
}

impl Part {
    /// Whether it is an office or a bank.
    pub(crate) fn serves_sales(self) -> bool {
        Sells.parts().with(BoostsOffices.parts()).contains(self)
    }

    /// Whether it is a bank, which adds to the sales of the offices beside it.
    pub fn is_bank(self) -> bool {
        self.symbol() == 'Z'
    }
}

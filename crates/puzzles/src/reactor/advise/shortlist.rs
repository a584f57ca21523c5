//! Which purchases go on to the next round, and which are advised.
//!
//! By payback alone a list would be full of trifles, such as the first levels on a map that the player has outgrown. So
//! each class of purchase has its own places.

/// A purchase that gains less than this share of the profit of all maps is minor.
const MINOR: f64 = 0.01;

/// What kind of thing is bought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Upgrades,
    Research,
    Map,
}

/// A purchase, by its index, with what it is known or hoped to gain.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub offer: usize,
    pub holding: usize,
    pub kind: Kind,
    pub gain: f64,
    pub payback: f64,
}

/// The soonest to pay back first, and among those the greatest gain.
pub fn sort(entries: &mut [Entry]) {
    entries.sort_by(|a, b| a.payback.total_cmp(&b.payback).then(b.gain.total_cmp(&a.gain)));
}

/// Those of the sorted `entries` that get a place in a list `width` times as long as the advice, when all maps make
/// `profit`.
pub fn shortlist(entries: &[Entry], width: usize, profit: f64) -> Vec<Entry> {
    let class = |it: &Entry| (it.kind, it.kind == Kind::Upgrades && it.gain < MINOR * profit);
    let mut listed: Vec<Entry> = Vec::new();
    for entry in entries {
        let (on_one_map, in_all) = match class(entry) {
            (Kind::Upgrades, true) => (width, 2 * width),
            (Kind::Upgrades, false) => (4 * width, 6 * width),
            (Kind::Research, _) => (width.min(2) + 1, width.min(2) + 1),
            (Kind::Map, _) => (width.min(2), width.min(2)),
        };
        let peers = listed.iter().filter(|it| class(it) == class(entry));
        let neighbours = peers.clone().filter(|it| it.holding == entry.holding);
        if peers.count() < in_all && neighbours.count() < on_one_map {
            listed.push(*entry);
        }
    }
    listed
}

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

/// The sorted `entries`, each with how many times as long as the advice a list must be to have a place for it, and in
/// that order. All maps make `profit`.
pub fn by_place(entries: &[Entry], profit: f64) -> Vec<(usize, Entry)> {
    let class = |it: &Entry| (it.kind, it.kind == Kind::Upgrades && it.gain < MINOR * profit);
    let mut placed: Vec<(usize, Entry)> = Vec::new();
    for entry in entries {
        let (on_one_map, in_all) = match class(entry) {
            (Kind::Upgrades, true) => (1, 2),
            (Kind::Upgrades, false) => (4, 6),
            (Kind::Research, _) => (2, 2),
            (Kind::Map, _) => (1, 1),
        };
        let has_room = |&width: &usize| {
            let peers =
                placed.iter().filter(|(it, peer)| *it == width && class(peer) == class(entry));
            let neighbours = peers.clone().filter(|(_, peer)| peer.holding == entry.holding);
            peers.count() < in_all && neighbours.count() < on_one_map
        };
        let width = (1..=entries.len()).find(|it| entry.gain > 0.0 && has_room(it));
        placed.push((width.unwrap_or(usize::MAX), *entry));
    }
    placed.sort_by_key(|&(width, _)| width);
    placed
}

//! What a window holds for each site and each actor, with one number to a lane.

use super::plant::Spot;
use super::{Site, flag};

/// An index into the window's tanks or stores. Slot 0 is the void, which holds nothing.
pub(super) type Slot = u16;

/// A site that holds water in some lane.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tank<P> {
    pub water: P,
    /// What the next push, or the last tick's change, is measured from.
    pub before: P,
    pub size: P,
    pub pump: P,
    /// 1 where it is a leveller.
    pub levels: P,
    pub inflow: f32,
    pub on_rim: bool,
    pub site: Site,
}

/// How a store takes part in mixing, as a number that lanes can compare.
pub(super) mod mixing {
    pub const SINK: f32 = 1.0;
    pub const INLET: f32 = 2.0;
    pub const OUTLET: f32 = 3.0;
    pub const GIVER: f32 = 4.0;
    pub const PIPE: f32 = 5.0;
}

/// A site that holds heat in some lane.
#[derive(Clone, Copy, Debug)]
pub(super) struct Store<P> {
    pub heat: P,
    pub before: P,
    pub input: P,
    pub convert: P,
    pub max_heat: P,
    pub steam: P,
    pub thirst: P,
    /// One of [`mixing`], or 0.
    pub mixing: P,
    pub violation: P,
    pub sunk: P,
    /// What it costs on top for it to overheat.
    pub weight: f32,
    pub inflow: f32,
    pub tank: Slot,
    pub on_rim: bool,
    pub site: Site,
}

/// A leveller or a heat pipe in some lane. Its members are its four neighbours, then itself.
#[derive(Clone, Copy, Debug)]
pub(super) struct Actor<P> {
    /// What the tick works out once for all its actions.
    pub terms: [P; 6],
    /// What each member got from it in the last tick.
    pub flux: [P; 5],
    pub members: [Slot; 5],
    /// Whether a member is a sink, an inlet or an outlet in some lane.
    pub is_uneven: bool,
    pub site: Site,
}

/// An inlet or an outlet in some lane.
#[derive(Clone, Copy, Debug)]
pub(super) struct Port<P> {
    pub transfer: P,
    pub flux: P,
    pub store: Slot,
}

#[inline(always)]
pub(super) fn mixing_of(spot: &Spot) -> f32 {
    match spot {
        _ if spot.is(flag::PIPE) => mixing::PIPE,
        _ if spot.is(flag::OUTLET) => mixing::OUTLET,
        _ if spot.is(flag::GIVES) => mixing::GIVER,
        _ if spot.is(flag::INLET) => mixing::INLET,
        _ if spot.is(flag::SINK) => mixing::SINK,
        _ => 0.0,
    }
}

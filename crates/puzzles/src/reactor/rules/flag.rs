//! What a part does, as bits, so that the fast paths can ask about several neighbours in one test.

use super::{Part, Role};

pub const TAKES: u16 = 1;
pub const GIVES: u16 = 1 << 1;
pub const PIPE: u16 = 1 << 2;
pub const INLET: u16 = 1 << 3;
pub const OUTLET: u16 = 1 << 4;
pub const SINK: u16 = 1 << 5;
pub const GENERATOR: u16 = 1 << 6;
pub const WET: u16 = 1 << 7;
pub const LEVELS: u16 = 1 << 8;
pub const PUMP: u16 = 1 << 9;
pub const CIRCULATOR: u16 = 1 << 10;
pub const ISOLATION: u16 = 1 << 11;
/// Makes heat.
pub const BURNS: u16 = 1 << 12;
/// Counts toward the limit on cells.
pub const CELL: u16 = 1 << 13;
/// Explodes when warmed.
pub const BUILDING: u16 = 1 << 14;
/// Holds heat.
pub const HOT: u16 = TAKES | GIVES;
pub const PORT: u16 = INLET | OUTLET;

pub fn of(part: Part) -> u16 {
    let role = part.role();
    let own = match role {
        Role::Cell(_) => BURNS,
        Role::Generator => GENERATOR,
        Role::HeatPipe => PIPE,
        Role::Inlet => INLET,
        Role::Outlet => OUTLET,
        Role::Isolation => ISOLATION,
        Role::Sink => SINK,
        Role::ShorePump | Role::GroundPump => PUMP,
        Role::Circulator => CIRCULATOR,
        Role::Building => BUILDING,
        _ => 0,
    };
    let shared = [
        (role.takes_heat(), TAKES),
        (role.gives_heat(), GIVES),
        (part.is_wet(), WET),
        (role.levels_water(), LEVELS),
        (role.is_cell(), CELL),
    ];
    shared.iter().filter(|(has, _)| *has).fold(own, |flags, (_, flag)| flags | flag)
}

//! The limits that bound the time and memory of any rules file. `docs/game-reference.md` states them. A later
//! release may raise one, but never lower it.

/// The bytes of a rules file.
pub const FILE: usize = 256 * 1024;
/// The keys in one table, and the characters in one key.
pub const KEYS: usize = 2000;
pub const NAME: usize = 100;
/// The operators and brackets inside one another in a formula.
pub const NESTING: usize = 100;
/// The same, when each value that a formula uses is written out in it.
pub const CHAIN: usize = 400;
/// The parts, with each turn counted, and the terrains.
pub const PARTS: usize = 250;
pub const TERRAINS: usize = 32;
/// The tiles along one side of a grid, and in all.
pub const SIDE: usize = 512;
pub const TILES: usize = SIDE * SIDE;
/// How far a shape goes along an axis, and the tiles in it.
pub const REACH: usize = 32;
pub const SHAPE: usize = 4225;
/// The steps that it may take to read and compile the formulas.
pub const COMPILING: usize = 2_000_000;
/// The steps that it may take to score one layout, and the numbers that are kept for it.
pub const WORK: usize = 100_000_000;
pub const NUMBERS: usize = 8_000_000;

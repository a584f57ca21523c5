//! The tiles, and their characters.

use std::fmt;

use gridsmith_paths::Ports;
use serde::{Deserialize, Serialize};

/// Each tile's box-drawing character, ASCII character and ports.
const TILES: [(char, char, u8); 11] = [
    ('─', '-', 10),
    ('│', '|', 5),
    ('└', 'L', 3),
    ('┌', 'F', 6),
    ('┐', '7', 12),
    ('┘', 'J', 9),
    ('┴', '^', 11),
    ('├', '>', 7),
    ('┬', 'v', 14),
    ('┤', '<', 13),
    ('┼', '+', 15),
];

/// The characters that a grid is written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Alphabet {
    /// `─│└┌┐┘┴├┬┤┼`
    #[default]
    Boxes,
    /// `-|LF7J^>v<+`
    Ascii,
}

/// One of the eleven tiles: a set of two ports or more. Its price is their number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Track(Ports);

impl Track {
    /// The straights, the turns, the three-way tiles and the crossroads.
    pub const ALL: [Self; 11] = {
        let (mut all, mut index) = ([Self(Ports::ALL); 11], 0);
        while index < 11 {
            all[index] = Self(Ports::from_bits(TILES[index].2));
            index += 1;
        }
        all
    };

    /// The tile that `symbol` stands for in either alphabet.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        TILES
            .iter()
            .position(|tile| tile.0 == symbol || tile.1 == symbol)
            .map(|index| Self::ALL[index])
    }

    /// Its character.
    pub fn symbol(self, alphabet: Alphabet) -> char {
        let tile = TILES.iter().find(|tile| tile.2 == self.0.bits()).unwrap_or(&TILES[10]);
        if alphabet == Alphabet::Ascii { tile.1 } else { tile.0 }
    }

    /// Its ports.
    #[inline]
    pub fn ports(self) -> Ports {
        self.0
    }
}

/// Its box-drawing character.
impl fmt::Display for Track {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbol(Alphabet::Boxes).fmt(out)
    }
}

impl From<Track> for u8 {
    fn from(track: Track) -> u8 {
        track.0.bits()
    }
}

impl TryFrom<u8> for Track {
    type Error = &'static str;

    fn try_from(bits: u8) -> Result<Self, &'static str> {
        Self::ALL.into_iter().find(|track| track.0.bits() == bits).ok_or("no tile has these ports")
    }
}

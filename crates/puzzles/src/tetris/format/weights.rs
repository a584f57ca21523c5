//! The file of a value function: a line that names the format, then all its numbers in a fixed order,
//! then their checksum.
//!
//! A number is zigzag-coded in groups of seven bits. Most are 0, so a 0 is followed by how many more
//! come after it.

use std::sync::LazyLock;

use crate::tetris::evaluate::features::ENTRIES;
use crate::tetris::evaluate::network::{HIDDEN, Network};
use crate::tetris::evaluate::promise::PROMISES;
use crate::tetris::evaluate::weights::{RankWeights, Weights};

const NAME: &[u8] = b"gridsmith tetris weights ";
const VERSION: &[u8] = b"1\n";
const NUMBERS: usize = 4 + PROMISES + ENTRIES * HIDDEN;

/// Why some bytes are no value function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// It does not start as a file of weights does.
    #[error("the data is not a file of Tetris weights")]
    Foreign,
    /// It is in another format.
    #[error("the weights are in a format that this release does not know")]
    Version,
    /// It does not match its checksum, or has the wrong length.
    #[error("the weights are cut short or damaged")]
    Damaged,
}

fn checksum(bytes: &[u8]) -> [u8; 8] {
    crate::checksum(bytes).to_le_bytes()
}

fn put(bytes: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn take(bytes: &mut &[u8]) -> Option<usize> {
    let length = 1 + bytes.iter().take(4).position(|&byte| byte < 0x80)?;
    let groups = bytes.split_off(..length)?.iter().rev();
    Some(groups.fold(0, |number, &group| number << 7 | usize::from(group & 0x7F)))
}

fn unpack(mut bytes: &[u8]) -> Option<Vec<i16>> {
    let mut numbers = Vec::with_capacity(NUMBERS);
    while !bytes.is_empty() {
        match u16::try_from(take(&mut bytes)?).ok()? {
            0 => numbers.resize((numbers.len() + 1 + take(&mut bytes)?).min(NUMBERS + 1), 0),
            code => numbers.push((code >> 1) as i16 ^ -((code & 1) as i16)),
        }
    }
    (numbers.len() == NUMBERS).then_some(numbers)
}

impl Weights {
    /// The weights that come with this crate. They were learned on random sequences of the contest's
    /// mix, and never on the contest's own.
    pub fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Weights> = LazyLock::new(|| {
            Weights::from_bytes(include_bytes!("../../../data/tetris/weights.bin"))
                .expect("a test reads this file")
        });
        &SHIPPED
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        let named = bytes.strip_prefix(NAME).ok_or(WeightsError::Foreign)?;
        let content = named.strip_prefix(VERSION).ok_or(WeightsError::Version)?;
        let whole = content.split_last_chunk().filter(|(body, sum)| checksum(body) == **sum);
        let numbers = whole.and_then(|(body, _)| unpack(body)).ok_or(WeightsError::Damaged)?;
        let (genes, rest) = numbers.split_first_chunk().ok_or(WeightsError::Damaged)?;
        let (promises, entries) = rest.split_at(PROMISES);
        let mut network = Network::zero();
        network.0.iter_mut().zip(entries.as_chunks().0).for_each(|(to, from)| to.0 = *from);
        let rank_weights = RankWeights::from_genes(*genes);
        Ok(Self { network, promises: promises.to_vec(), rank_weights })
    }

    /// The weights as a file of one or two megabytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut numbers = [&self.rank_weights.genes()[..], &self.promises].concat();
        numbers.extend(self.network.0.iter().flat_map(|entry| entry.0));
        let mut body = Vec::new();
        for run in numbers.chunk_by(|&a, &b| a == 0 && b == 0) {
            put(&mut body, usize::from((run[0] << 1 ^ run[0] >> 15) as u16));
            if run[0] == 0 {
                put(&mut body, run.len() - 1);
            }
        }
        [NAME, VERSION, &body, &checksum(&body)].concat()
    }
}

/// A copy of the [shipped](Weights::shipped) ones.
impl Default for Weights {
    fn default() -> Self {
        Self::shipped().clone()
    }
}

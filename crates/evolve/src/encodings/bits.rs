//! Strings of bits, packed so that an operator handles 64 at a time.

use std::fmt;
use std::ops::Range;

use gridsmith_run::Random;

use super::{Crossover, Encoding, Mutants};
use crate::operators::for_each_mate_run;
use crate::{EvolveError, key_of};

/// A string of bits. One bit costs O(1), and the whole string one step for each 64. Collect one from `bool`s.
#[derive(Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "stored::Bits"))]
pub struct Bits {
    length: usize,
    /// As few as hold `length` bits. The bits past it are 0.
    words: Vec<u64>,
}

impl Clone for Bits {
    fn clone(&self) -> Self {
        Self { length: self.length, words: self.words.clone() }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.length = source.length;
        self.words.clone_from(&source.words);
    }
}

/// The bits of word `index` that are below bit `end` of the string.
#[inline]
fn below(end: usize, index: usize) -> u64 {
    u64::MAX.checked_shr((64 * index + 64).saturating_sub(end).min(64) as u32).unwrap_or(0)
}

impl Bits {
    /// How many bits there are.
    pub fn len(&self) -> usize {
        self.length
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    /// The bit at `index`; false past the end.
    #[inline]
    pub fn get(&self, index: usize) -> bool {
        self.words.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    /// Sets the bit at `index`; nothing past the end.
    #[inline]
    pub fn set(&mut self, index: usize, bit: bool) {
        if index < self.length {
            self.words[index / 64] ^= u64::from(self.get(index) != bit) << (index % 64);
        }
    }

    /// How many bits are set.
    #[inline]
    pub fn count_ones(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Every bit, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = bool> + ExactSizeIterator + Clone {
        (0..self.length).map(|index| self.get(index))
    }

    /// The indices of the bits that are set, in order, at O(1) each.
    pub fn ones(&self) -> impl Iterator<Item = usize> + Clone {
        self.words.iter().enumerate().flat_map(|(index, &word)| {
            let rests = std::iter::successors(Some(word), |it| Some(it & it.wrapping_sub(1)));
            rests.take_while(|&it| it != 0).map(move |it| 64 * index + it.trailing_zeros() as usize)
        })
    }

    /// The bits in words, with bit `i` at `words[i / 64] >> i % 64`. Those past the end are 0.
    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    fn copy(&mut self, source: &Self, run: Range<usize>) {
        for index in run.start / 64..run.end.div_ceil(64) {
            let mask = below(run.end, index) & !below(run.start, index);
            self.words[index] ^= (self.words[index] ^ source.words[index]) & mask;
        }
    }

    #[inline]
    fn trim(&mut self) {
        let mask = below(self.length, self.words.len().saturating_sub(1));
        self.words.last_mut().into_iter().for_each(|last| *last &= mask);
    }
}

impl FromIterator<bool> for Bits {
    fn from_iter<I: IntoIterator<Item = bool>>(bits: I) -> Self {
        let mut all = Self::default();
        for bit in bits {
            all.length += 1;
            all.words.resize(all.length.div_ceil(64), 0);
            all.set(all.length - 1, bit);
        }
        all
    }
}

/// As 0s and 1s, the first on the left.
impl fmt::Display for Bits {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|bit| out.write_str(if bit { "1" } else { "0" }))
    }
}

impl fmt::Debug for Bits {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Bits({self})")
    }
}

#[cfg(feature = "serde")]
mod stored {
    #[derive(serde::Deserialize, Debug)]
    pub struct Bits {
        length: usize,
        words: Vec<u64>,
    }

    impl TryFrom<Bits> for super::Bits {
        type Error = &'static str;

        fn try_from(Bits { length, words }: Bits) -> Result<Self, &'static str> {
            let fits = words.len() == length.div_ceil(64)
                && (0..).zip(&words).all(|(index, word)| word & !super::below(length, index) == 0);
            fits.then_some(Self { length, words }).ok_or("the words do not match the length")
        }
    }
}

/// The [`Bits`] of one length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BitStrings {
    length: usize,
    crossover: Crossover,
    mutants: Mutants,
}

impl BitStrings {
    /// Strings of `length` bits.
    pub fn new(length: usize) -> Self {
        Self { length, crossover: Crossover::Uniform, mutants: Mutants::One }
    }

    /// Sets the crossover.
    #[must_use]
    pub fn with_crossover(self, crossover: Crossover) -> Self {
        Self { crossover, ..self }
    }

    /// Flips each bit with this chance, in place of exactly one.
    pub fn with_mutation_rate(self, rate: f64) -> Result<Self, EvolveError> {
        Ok(Self { mutants: Mutants::at(rate)?, ..self })
    }
}

impl Encoding for BitStrings {
    type Genome = Bits;

    fn random(&self, random: &mut Random) -> Bits {
        let words = (0..self.length.div_ceil(64)).map(|_| random.bits()).collect();
        let mut bits = Bits { length: self.length, words };
        bits.trim();
        bits
    }

    #[inline]
    fn cross(&self, genome: &mut Bits, mate: &Bits, random: &mut Random) {
        match self.crossover {
            Crossover::Uniform => {
                for (word, other) in genome.words.iter_mut().zip(&mate.words) {
                    *word ^= (*word ^ other) & random.bits();
                }
                if mate.length > genome.length {
                    genome.trim();
                }
            }
            Crossover::Points(cuts) => {
                let length = genome.length.min(mate.length);
                for_each_mate_run(length, cuts, random, |run| genome.copy(mate, run));
            }
        }
    }

    #[inline]
    fn mutate(&self, genome: &mut Bits, random: &mut Random) {
        self.mutants.for_each(genome.length, random, |index, _| {
            genome.words[index / 64] ^= 1 << (index % 64);
        });
    }

    fn conform(&self, genome: &mut Bits) {
        genome.length = self.length;
        genome.words.resize(self.length.div_ceil(64), 0);
        genome.trim();
    }

    fn distance(&self, a: &Bits, b: &Bits) -> u64 {
        a.words.iter().zip(&b.words).map(|(a, b)| u64::from((a ^ b).count_ones())).sum()
    }

    fn key(&self, genome: &Bits) -> Option<u64> {
        Some(key_of(genome))
    }
}

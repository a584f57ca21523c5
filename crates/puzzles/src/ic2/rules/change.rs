//! Changes to a pack's numbers, and the range that each number must keep.

use super::{Numbers, Pack, Part, Role};
use crate::UnknownName;

/// The largest rate of a vent or an exchanger.
const MOST_RATE: f64 = 10_000.0;

/// Why a change to a pack's numbers is refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum NumbersError {
    /// The file is no TOML, or has the wrong shape.
    #[error("{0}")]
    Syntax(String),
    /// It names a part that does not exist, or a number that the part does not have.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// A number of one part is set twice, under two spellings.
    #[error("this part's {0} is given twice")]
    Twice(&'static str),
    /// A number is out of range.
    #[error("{given} is not a {kind} from {least} to {most}")]
    #[non_exhaustive]
    Range {
        /// The number.
        given: f64,
        /// "number" or "whole number".
        kind: &'static str,
        /// The least allowed.
        least: f64,
        /// The most allowed.
        most: f64,
    },
    /// It changes a part's role or cells, or a number that parts of its role do not have.
    #[error("the {0} keeps its role and its cells, and has only the numbers of its role")]
    Fixed(Part),
}

enum Value<'a> {
    Whole(&'a mut i64),
    Real(&'a mut f64),
}

/// One number of a part that may be changed.
pub(crate) struct Field<'a> {
    pub name: &'static str,
    value: Value<'a>,
    least: f64,
    most: f64,
}

impl<'a> Field<'a> {
    fn whole(name: &'static str, value: &'a mut i64, least: f64, most: f64) -> Self {
        Self { name, value: Value::Whole(value), least, most }
    }

    pub fn real(name: &'static str, value: &'a mut f64, least: f64, most: f64) -> Self {
        Self { name, value: Value::Real(value), least, most }
    }

    /// Those that `numbers` has, by its role.
    pub fn all(numbers: &'a mut Numbers) -> Vec<Self> {
        let rate = |name, value| Self::whole(name, value, 0.0, MOST_RATE);
        let capacity = Self::whole("capacity", &mut numbers.capacity, 1.0, 1e9);
        let life = |value, least| Self::whole("life", value, least, 1e8);
        match numbers.role {
            Role::Empty => vec![],
            Role::Rod(_) => vec![
                life(&mut numbers.life, 1.0),
                Self::whole("pulses", &mut numbers.pulses, 1.0, 32.0),
                Self::real("energy", &mut numbers.energy, 0.0, 1e9),
                Self::real("heat", &mut numbers.heat, 0.0, 2000.0),
                Self::real("slope", &mut numbers.slope, 0.0, 100.0),
            ],
            Role::Reflector => vec![life(&mut numbers.life, 0.0)],
            Role::Breeder => vec![life(&mut numbers.life, 1.0)],
            Role::Vent => {
                vec![capacity, rate("vent", &mut numbers.vent), rate("draw", &mut numbers.draw)]
            }
            Role::ComponentVent => vec![rate("cooling", &mut numbers.cooling)],
            Role::Coolant | Role::Condensator => vec![capacity],
            Role::Exchanger => {
                vec![capacity, rate("side", &mut numbers.side), rate("core", &mut numbers.core)]
            }
            Role::Plating => vec![
                Self::whole("hull", &mut numbers.hull, 0.0, 1e6),
                Self::whole("game_hull", &mut numbers.game_hull, 0.0, 1e6),
                Self::real("blast", &mut numbers.blast, 0.0, 1.0),
            ],
        }
    }

    pub fn get(&self) -> f64 {
        match &self.value {
            Value::Whole(whole) => **whole as f64,
            Value::Real(real) => **real,
        }
    }

    pub fn set(self, given: f64) -> Result<(), NumbersError> {
        let Self { value, least, most, .. } = self;
        let is_in_range = (least..=most).contains(&given);
        let refusal = |kind| NumbersError::Range { given, kind, least, most };
        match value {
            Value::Whole(whole) if is_in_range && given.fract() == 0.0 => *whole = given as i64,
            Value::Real(real) if is_in_range => *real = given,
            Value::Whole(_) => return Err(refusal("whole number")),
            Value::Real(_) => return Err(refusal("number")),
        }
        Ok(())
    }
}

impl Pack {
    /// The pack with a `change` to the numbers of `part`, under the planner's rules and the game's.
    ///
    /// ```
    /// use gridsmith_puzzles::ic2::{Pack, Part};
    ///
    /// let vent: Part = "heat-vent".parse()?;
    /// let pack = Pack::ic2().with_numbers(vent, |numbers| numbers.vent *= 2)?;
    /// assert_eq!(pack[vent].vent, 12);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_numbers(
        mut self,
        part: Part,
        change: impl Fn(&mut Numbers),
    ) -> Result<Self, NumbersError> {
        for numbers in self.numbers_mut(part) {
            let mut wanted = *numbers;
            change(&mut wanted);
            if wanted.role != numbers.role {
                return Err(NumbersError::Fixed(part));
            }
            let fields = Field::all(numbers).into_iter().zip(Field::all(&mut wanted));
            fields.into_iter().try_for_each(|(field, wanted)| field.set(wanted.get()))?;
            if wanted != *numbers {
                return Err(NumbersError::Fixed(part));
            }
        }
        Ok(self)
    }
}

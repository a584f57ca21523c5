//! A TOML file that changes a pack's numbers.

use serde::Deserialize;
use toml::Spanned;

use crate::any_case::{AnyCase, Entries};
use crate::error::plain_words;
use crate::ic2::rules::{Numbers, Pack, Part, Role};
use crate::{InputError, UnknownName};

/// The largest rate of a vent or an exchanger.
const MOST_RATE: f64 = 10_000.0;

/// Why a file of numbers is refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum NumbersError {
    /// It is no TOML, or has the wrong shape.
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
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    energy_factor: Option<Spanned<f64>>,
    #[serde(default)]
    parts: Entries<Spanned<String>, Entries<Spanned<String>, f64>>,
}

enum Field<'a> {
    Whole(&'a mut i64),
    Real(&'a mut f64),
}

/// A number's name, place and range.
type Entry<'a> = (&'static str, Field<'a>, f64, f64);

fn entries(numbers: &mut Numbers) -> Vec<Entry<'_>> {
    use Field::{Real, Whole};
    let rate = |name, field| (name, Whole(field), 0.0, MOST_RATE);
    let capacity = ("capacity", Whole(&mut numbers.capacity), 1.0, 1e9);
    let life = |field, least| ("life", Whole(field), least, 1e8);
    match numbers.role {
        Role::Empty => vec![],
        Role::Rod(_) => vec![
            life(&mut numbers.life, 1.0),
            ("pulses", Whole(&mut numbers.pulses), 1.0, 32.0),
            ("energy", Real(&mut numbers.energy), 0.0, 1e9),
            ("heat", Real(&mut numbers.heat), 0.0, 2000.0),
            ("slope", Real(&mut numbers.slope), 0.0, 100.0),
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
            ("hull", Whole(&mut numbers.hull), 0.0, 1e6),
            ("game_hull", Whole(&mut numbers.game_hull), 0.0, 1e6),
            ("blast", Real(&mut numbers.blast), 0.0, 1.0),
        ],
    }
}

fn assign((_, field, least, most): Entry, given: f64) -> Result<(), NumbersError> {
    let is_in_range = (least..=most).contains(&given);
    match field {
        Field::Whole(whole) if is_in_range && given.fract() == 0.0 => *whole = given as i64,
        Field::Real(real) if is_in_range => *real = given,
        Field::Whole(_) => {
            return Err(NumbersError::Range { given, kind: "whole number", least, most });
        }
        Field::Real(_) => return Err(NumbersError::Range { given, kind: "number", least, most }),
    }
    Ok(())
}

/// `pack` with the changes in `text`: an `energy_factor` for all rods, and tables such as
/// `[parts.quad-uranium]` whose keys are fields of [`Numbers`].
pub fn read_numbers(mut pack: Pack, text: &str) -> Result<Pack, InputError<NumbersError>> {
    let at = |offset: usize| move |cause: NumbersError| InputError::at_offset(text, offset, cause);
    let AnyCase::<File>(file) = toml::from_str(text).map_err(|error| {
        at(error.span().map_or(0, |span| span.start))(NumbersError::Syntax(plain_words(
            error.message(),
        )))
    })?;
    let mut changed = Vec::new();
    for (name, changes) in &file.parts.0 {
        let part: Part =
            name.get_ref().parse().map_err(NumbersError::Unknown).map_err(at(name.span().start))?;
        for &(ref key, given) in &changes.0 {
            let mut entries = entries(&mut pack.parts[part.index()]);
            let kind = "number of this part";
            crate::error::find_name(kind, key.get_ref(), 0..entries.len(), |index| {
                entries[index].0
            })
            .map_err(NumbersError::Unknown)
            .and_then(|index| {
                let is_new = !changed.contains(&(part, index));
                changed.push((part, index));
                if is_new {
                    assign(entries.swap_remove(index), given)
                } else {
                    Err(NumbersError::Twice(entries[index].0))
                }
            })
            .map_err(at(key.span().start))?;
        }
    }
    if let Some(given) = file.energy_factor {
        let mut factor = 1.0;
        assign(("", Field::Real(&mut factor), 0.001, 1000.0), *given.get_ref())
            .map_err(at(given.span().start))?;
        pack.parts.iter_mut().for_each(|numbers| numbers.energy *= factor);
    }
    Ok(pack)
}

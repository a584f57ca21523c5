//! A TOML file that changes a pack's numbers.

use serde::Deserialize;
use toml::Spanned;

use crate::InputError;
use crate::any_case::{AnyCase, Entries};
use crate::error::plain_words;
use crate::ic2::rules::change::Field;
use crate::ic2::rules::{NumbersError, Pack, Part};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    energy_factor: Option<Spanned<f64>>,
    #[serde(default)]
    parts: Entries<Spanned<String>, Entries<Spanned<String>, f64>>,
}

/// `pack` with the changes in `text`: an `energy_factor` for all rods, and tables such as
/// `[parts.quad-uranium]` whose keys are fields of [`Numbers`](crate::ic2::Numbers). They hold under
/// both sets of rules.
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
            change(&mut pack, part, key.get_ref(), given, &mut changed)
                .map_err(at(key.span().start))?;
        }
    }
    if let Some(given) = file.energy_factor {
        let mut factor = 1.0;
        Field::real("energy_factor", &mut factor, 0.001, 1000.0)
            .set(*given.get_ref())
            .map_err(at(given.span().start))?;
        for part in Part::all() {
            pack.numbers_mut(part).for_each(|numbers| numbers.energy *= factor);
        }
    }
    Ok(pack)
}

/// Sets the number that `key` names, unless it is among those `changed` already.
fn change(
    pack: &mut Pack,
    part: Part,
    key: &str,
    given: f64,
    changed: &mut Vec<(Part, &'static str)>,
) -> Result<(), NumbersError> {
    let mut sample = pack[part];
    let names = Field::all(&mut sample).into_iter().map(|field| field.name);
    let name = crate::error::find_name("number of this part", key, names, |name| name)?;
    if changed.contains(&(part, name)) {
        return Err(NumbersError::Twice(name));
    }
    changed.push((part, name));
    let fields = pack.numbers_mut(part).flat_map(Field::all);
    fields.filter(|field| field.name == name).try_for_each(|field| field.set(given))
}

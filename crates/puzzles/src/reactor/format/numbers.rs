//! A scenario file's `numbers`: a remark that looks like a setting, so it is compared with the real ones.

use serde::Deserialize;
use serde_json::Value;

use super::scenario::Source;
use crate::any_case::{AnyCase, field_name};
use crate::reactor::{Part, Scenario};
use crate::{InputError, UnknownName};

/// A number that was copied with six digits is the same number.
const ROUNDING: f64 = 1e-5;

#[derive(Deserialize)]
struct File {
    #[serde(default)]
    numbers: Value,
}

/// At most `most` of the entries under `numbers` in `text` that are not true of `scenario`, each with its line.
pub fn ignored_numbers(text: &str, scenario: &Scenario, most: usize) -> Vec<InputError<String>> {
    let Ok(AnyCase(File { numbers: Value::Object(parts) })) = Source(text).parse() else {
        return Vec::new();
    };
    let entries = parts.iter().flat_map(|(part, numbers)| {
        let named = numbers.as_object().into_iter().flatten().map(|(name, it)| (name.as_str(), it));
        let unnamed = (!numbers.is_object()).then_some(("", numbers));
        named.chain(unnamed).map(move |(name, given)| (part, name, given))
    });
    let lower_case = text.to_ascii_lowercase();
    let warnings = entries.filter_map(|(part, name, given)| {
        let cause =
            difference(scenario, part, name, given).unwrap_or_else(|it| Some(it.to_string()))?;
        let after = |start: usize, key: &str| start + text[start..].find(key).unwrap_or(0);
        let offset = after(after(lower_case.find("numbers").unwrap_or(0), part), name);
        Some(InputError::at_offset(text, offset, format!("\"numbers\" has no effect: {cause}")))
    });
    warnings.take(most).collect()
}

fn difference(
    scenario: &Scenario,
    part: &str,
    name: &str,
    given: &Value,
) -> Result<Option<String>, UnknownName> {
    let part: Part = part.parse()?;
    let numbers = scenario.numbers(part).named();
    let found = numbers.into_iter().find(|(known, _)| *known == field_name(name));
    let (name, real) =
        found.ok_or_else(|| UnknownName::new("number", name, numbers.map(|it| it.0)))?;
    let is_same = given.as_f64().is_some_and(|given| (given - real).abs() <= ROUNDING * real);
    Ok((!is_same).then(|| {
        format!(
            "at these upgrade levels the {name} of {part} is {real}, not {:.40}",
            given.to_string()
        )
    }))
}

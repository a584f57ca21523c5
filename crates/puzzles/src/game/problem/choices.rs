//! The names in a request, looked up in the rules.

use crate::game::format::planner::FUEL;
use crate::game::request::{ProblemError, Request};
use crate::game::rules::arithmetic::LARGEST;
use crate::game::rules::document::{Document, Named, is_same_name, names};
use crate::game::rules::names::Choices;

/// The place of `name`. One that is spelt exactly comes before one that is spelt loosely.
fn position<'a>(mut all: impl Iterator<Item = &'a str> + Clone, name: &str) -> Option<usize> {
    all.clone().position(|it| it == name).or_else(|| all.position(|it| is_same_name(it, name)))
}

pub fn place<T>(what: &'static str, list: &[Named<T>], name: &str) -> Result<usize, ProblemError> {
    position(names(list), name).ok_or_else(|| ProblemError::unknown(what, name, names(list)))
}

pub fn choices(
    document: &Document,
    request: &Request,
    size: [usize; 3],
) -> Result<Choices, ProblemError> {
    let goal = request.goal.as_ref().map_or(Ok(0), |it| place("goal", &document.goals, it))?;
    let mut choices =
        Choices { size, goal, presets: vec![0; document.presets.len()], constants: Vec::new() };
    let mut settable: Vec<&str> = names(&document.presets).collect();
    settable.extend(document.constant_names());
    if let Some(start) = &request.start
        && !request.set.iter().any(|it| is_same_name(&it.0, FUEL))
    {
        choices
            .constants
            .extend(start.constants.iter().map(|&(name, number)| (name.into(), number)));
    }
    for (name, value) in &request.set {
        let all = settable.iter().copied();
        let found = position(all.clone(), name)
            .ok_or_else(|| ProblemError::unknown("constant", name, all))?;
        match document.presets.get(found) {
            Some(preset) => choices.presets[found] = place("choice", &preset.item, value)?,
            None => {
                let fault = || ProblemError::Number(name.clone(), value.clone());
                choices.constants.push((settable[found].into(), number(value).ok_or_else(fault)?));
            }
        }
    }
    Ok(choices)
}

fn number(text: &str) -> Option<f64> {
    let text = text.trim().to_lowercase();
    let number = text.parse::<bool>().map(f64::from).or_else(|_| text.parse::<f64>());
    number.ok().filter(|it| it.abs() <= LARGEST)
}

/// The part with this symbol, or every turn of the part with this name or label. There is at least one.
pub fn parts(document: &Document, name: &str) -> Result<Vec<usize>, ProblemError> {
    let (parts, kinds) = (document.parts(), &document.kinds);
    if let Some(part) = parts.iter().position(|it| name.parse() == Ok(it.symbol)) {
        return Ok(vec![part]);
    }
    let labelled = || kinds.iter().position(|it| is_same_name(&it.label(), name));
    let kind = position(names(kinds), name).or_else(labelled);
    let kind = kind.ok_or_else(|| ProblemError::unknown("part", name, names(&kinds[1..])))?;
    Ok((0..parts.len()).filter(|&it| parts[it].kind == kind).collect())
}

/// The same for parts that can be built, and for a run of symbols that is no misspelt name.
pub fn built_parts(document: &Document, name: &str) -> Result<Vec<usize>, ProblemError> {
    let found = parts(document, name).or_else(|error| {
        let is_misspelt = matches!(&error, ProblemError::Name(it, _) if it.nearest.is_some());
        let each: Result<Vec<_>, _> =
            name.chars().map(|it| parts(document, &it.to_string())).collect();
        each.ok().filter(|_| !is_misspelt).map(|it| it.concat()).ok_or(error)
    })?;
    if found.contains(&0) {
        return Err(ProblemError::unknown("part", name, names(&document.kinds[1..])));
    }
    Ok(found)
}

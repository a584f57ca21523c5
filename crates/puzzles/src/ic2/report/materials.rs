//! The materials of a design, in words.

use super::rounded;
use crate::ic2::{Design, Pack, Part, materials};

/// What it takes to build `design`, and what it uses up.
pub fn sentences(design: &Design, pack: &Pack) -> Vec<String> {
    let is_used_up = |part: &Part| pack[*part].is_used_up();
    let (running, lasting): (Vec<Part>, Vec<Part>) = design.layout.parts().partition(is_used_up);
    let line = |title: &str, parts: Vec<Part>| {
        let amounts = materials(parts).into_iter();
        let amounts: Vec<String> =
            amounts.map(|(name, amount)| format!("{} {name}", rounded(amount, 2))).collect();
        (!amounts.is_empty()).then(|| format!("{title}: {}.", amounts.join(", ")))
    };
    let unknown = design.layout.counts().into_keys().filter(|part| part.materials().is_none());
    let unknown: Vec<&str> = unknown.map(Part::name).collect();
    let unknown = (!unknown.is_empty())
        .then(|| format!("Not counted, for lack of a recipe: {}.", unknown.join(", ")));
    [line("Materials", lasting), line("Used up, for one load", running), unknown]
        .into_iter()
        .flatten()
        .collect()
}

//! What each name of a rules file stands for.
//!
//! A file's own names hide the built-in ones, so that a later release can add more. Totals have names apart, so that
//! a total can share its name with the value that it sums.

use std::collections::BTreeMap;

use super::document::{Document, Named};
use super::error::{Checked, Mistake};
use super::model::Fact;
use super::syntax::Syntax;

#[derive(Clone, Copy, Debug)]
pub enum Meaning<'a> {
    Constant(&'a Syntax),
    /// A preset, a length of the grid, or a constant that the player has set.
    Number(f64),
    Fact(Fact),
    Value(usize),
    Shape(&'a Syntax),
    BuiltInShape,
}

const FACTS: [(&str, Fact); 7] = [
    ("part", Fact::Part),
    ("facing", Fact::Facing),
    ("x", Fact::Position(0)),
    ("y", Fact::Position(1)),
    ("z", Fact::Position(2)),
    ("outside", Fact::Outside),
    ("blocked", Fact::Blocked),
];
const SHAPES: [&str; 9] =
    ["sides", "around", "north", "east", "south", "west", "up", "down", "reach"];

/// What a player has chosen.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub size: [usize; 3],
    /// By preset, the place of its choice.
    pub presets: Vec<usize>,
    pub constants: Vec<(String, f64)>,
    pub goal: usize,
}

#[derive(Default)]
pub struct Names<'a> {
    pub meanings: BTreeMap<&'a str, Meaning<'a>>,
    pub totals: BTreeMap<&'a str, usize>,
    /// The names of the constants, and the first place at which each value is named.
    pub constants: Vec<&'a str>,
    pub values: Vec<&'a Named<Syntax>>,
    sections: BTreeMap<&'a str, &'static str>,
}

impl<'a> Names<'a> {
    pub fn new(document: &'a Document, choices: &Choices) -> Checked<Self> {
        let mut names = Self::default();
        names.meanings.extend(FACTS.map(|(name, fact)| (name, Meaning::Fact(fact))));
        names.meanings.extend(SHAPES.map(|name| (name, Meaning::BuiltInShape)));
        let lengths = choices.size.map(|it| Meaning::Number(it as f64));
        names.meanings.extend(["width", "height", "depth"].into_iter().zip(lengths));

        for (kind, it) in document.kinds.iter().enumerate() {
            names.define(it, "part", Meaning::Fact(Fact::Kind(kind)))?;
        }
        for (terrain, it) in document.terrains.iter().enumerate() {
            names.define(it, "terrain", Meaning::Fact(Fact::Terrain(terrain)))?;
        }
        for shape in &document.shapes {
            names.define(shape, "shape", Meaning::Shape(&shape.item))?;
        }
        names.define_constants(document, choices)?;
        let kinds = document.kinds.iter().chain(&document.terrains);
        for value in document.values.iter().chain(kinds.flat_map(|it| &it.item.values)) {
            if names.sections.get(value.name.as_str()) != Some(&"value") {
                names.define(value, "value", Meaning::Value(names.values.len()))?;
                names.values.push(value);
            }
        }
        for (place, total) in document.totals.iter().enumerate() {
            if let Some(section @ (&"constant" | &"preset")) =
                names.sections.get(total.name.as_str())
            {
                return Err(taken(total, section));
            }
            names.totals.insert(&total.name, place);
        }
        Ok(names)
    }

    pub fn is_facing(&self, name: &str) -> bool {
        matches!(self.meanings.get(name), Some(Meaning::Fact(Fact::Facing)))
    }

    fn define_constants(&mut self, document: &'a Document, choices: &Choices) -> Checked<()> {
        let mut constants: Vec<_> = document.constants.iter().collect();
        for (number, preset) in document.presets.iter().enumerate() {
            let place = choices.presets.get(number).copied().unwrap_or(0);
            self.define(preset, "preset", Meaning::Number(place as f64 + 1.0))?;
            constants.extend(&preset.item[place].item);
        }
        for constant in constants {
            let set = choices.constants.iter().rfind(|it| it.0 == constant.name);
            let meaning = set.map_or(Meaning::Constant(&constant.item), |it| Meaning::Number(it.1));
            if self.sections.get(constant.name.as_str()) == Some(&"constant") {
                self.meanings.insert(&constant.name, meaning);
            } else {
                self.define(constant, "constant", meaning)?;
                self.constants.push(&constant.name);
            }
        }
        Ok(())
    }

    fn define<T>(
        &mut self,
        it: &'a Named<T>,
        section: &'static str,
        meaning: Meaning<'a>,
    ) -> Checked<()> {
        self.meanings.insert(&it.name, meaning);
        self.sections.insert(&it.name, section).map_or(Ok(()), |other| Err(taken(it, other)))
    }
}

fn taken<T>(it: &Named<T>, section: &str) -> Mistake {
    Mistake::misuse(it.at, format!("{:?} is already the name of a {section}", it.name))
}

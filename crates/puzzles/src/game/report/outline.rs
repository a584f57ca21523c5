//! What an editor needs to know of a game.

use crate::game::format::Layout;
use crate::game::problem::Problem;
use crate::game::referee::Referee;
use crate::game::request::ProblemError;
use crate::game::rules::document::{BLOCKED, Kind, Named, names};
use crate::game::scene::square;
use crate::report::Figure;
use crate::scene::Colour;

/// What a symbol of a layout stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol {
    /// The character.
    pub symbol: char,
    /// The name that formulas use.
    pub name: String,
    /// What a player calls it.
    pub label: String,
    /// Its colour in pictures.
    pub colour: Colour,
    /// In quarter turns clockwise, if there is a symbol for each way that it can face.
    pub facing: Option<usize>,
    /// Of a part: whether a search may build it unasked. Of ground: whether anything can be built on it.
    pub is_buildable: bool,
}

/// A game's symbols, and what it lets a player choose. All lists are in the file's order.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// The game's name.
    pub name: String,
    /// What the file says of it.
    pub about: String,
    /// Whether its grids have levels.
    pub has_levels: bool,
    /// The parts.
    pub parts: Vec<Symbol>,
    /// A free tile, a blocked one, and the terrains.
    pub grounds: Vec<Symbol>,
    /// The names of its goals.
    pub goals: Vec<String>,
    /// The names of its maps.
    pub maps: Vec<String>,
    /// The names of the values that each tile has.
    pub values: Vec<String>,
    /// Its constants, as they are set.
    pub constants: Vec<(String, f64)>,
    /// Each preset's name, its choices, and the one that is made.
    pub presets: Vec<(String, Vec<String>, String)>,
}

fn owned_names<T>(list: &[Named<T>]) -> Vec<String> {
    names(list).map(Into::into).collect()
}

impl Problem {
    /// The game's symbols and choices.
    pub fn outline(&self) -> Outline {
        let document = self.document();
        let symbols = |kind: &Named<Kind>| {
            let Kind { symbols, is_optional, is_unbuildable, .. } = &kind.item;
            let turned = |(facing, &symbol)| Symbol {
                symbol,
                name: kind.name.clone(),
                label: kind.label(),
                colour: square(document, symbol).fill,
                facing: (symbols.len() > 1).then_some(facing),
                is_buildable: !is_optional && !is_unbuildable,
            };
            symbols.iter().enumerate().map(turned).collect::<Vec<_>>()
        };
        let rock = Kind { symbols: vec![BLOCKED], is_unbuildable: true, ..Kind::default() };
        let blocked = Named { name: "blocked".into(), at: 0, item: rock };
        let grounds = [&document.kinds[0], &blocked].into_iter().chain(&document.terrains);
        let presets = self.presets().zip(&document.presets);
        Outline {
            name: document.name.clone(),
            about: document.about.clone(),
            has_levels: document.has_levels,
            parts: document.kinds[1..].iter().flat_map(symbols).collect(),
            grounds: grounds.flat_map(symbols).collect(),
            goals: owned_names(&document.goals),
            maps: owned_names(&document.maps),
            values: owned_names(&self.model.values),
            constants: self.model.constants.clone(),
            presets: presets
                .map(|((name, choice), it)| (name.into(), owned_names(&it.item), choice.into()))
                .collect(),
        }
    }

    /// For each tile of `layout`, the referee's values there that are not 0.
    pub fn details(&self, layout: &Layout) -> Result<Vec<Vec<Figure>>, ProblemError> {
        let parts = self.parts_of(layout)?;
        let mut referee = Referee::new(&self.model, &self.site, &parts);
        let figures = |tile| {
            let values = self.model.values.iter().enumerate();
            let values = values.filter(|_| !self.space().is_blocked(tile));
            let numbers = values.map(|(place, it)| (&it.name, referee.value(place, tile)));
            numbers.filter(|it| it.1.abs() > 0.0).map(|it| Figure::new(it.0, it.1, "")).collect()
        };
        Ok(self.site.size.tiles().map(figures).collect())
    }
}

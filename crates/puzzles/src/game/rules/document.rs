//! What a rules file says, before its names are looked up.

use super::syntax::Syntax;
use crate::scene::Colour;

/// The symbols of a free tile and a blocked one.
pub const FREE: char = '.';
pub const BLOCKED: char = '#';

/// Something that has a name, and the byte of the file at which that stands.
#[derive(Clone, Debug)]
pub struct Named<T> {
    pub name: String,
    pub at: usize,
    pub item: T,
}

/// In the file's order.
pub type Formulas = Vec<Named<Syntax>>;

pub fn find<'a, T>(list: &'a [Named<T>], name: &str) -> Option<&'a T> {
    list.iter().find(|it| it.name == name).map(|it| &it.item)
}

pub fn names<T>(list: &[Named<T>]) -> impl Iterator<Item = &str> + Clone {
    list.iter().map(|it| it.name.as_str())
}

/// Whether a player who types one means the other. Letter case, blanks, `-` and `_` do not count.
pub fn is_same_name(one: &str, other: &str) -> bool {
    let plain = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
    plain(one) == plain(other)
}

/// A kind of part, or of terrain.
#[derive(Clone, Debug, Default)]
pub struct Kind {
    /// One for each way that it can face.
    pub symbols: Vec<char>,
    pub label: Option<String>,
    pub colour: Option<Colour>,
    pub values: Formulas,
    /// Only parts have these.
    pub limit: Option<Syntax>,
    pub is_optional: bool,
    pub place: Option<Syntax>,
    pub reach: Option<Syntax>,
    /// Only terrain has this.
    pub is_unbuildable: bool,
}

#[derive(Clone, Debug)]
pub struct Goal {
    pub formula: Syntax,
    pub is_minimised: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Document {
    pub name: String,
    pub about: String,
    pub size: Option<[usize; 3]>,
    pub has_levels: bool,
    /// Whether layouts are exchanged with NuclearCraft's planner.
    pub has_planner: bool,
    pub constants: Formulas,
    pub presets: Vec<Named<Vec<Named<Formulas>>>>,
    pub terrains: Vec<Named<Kind>>,
    /// The first is `empty`.
    pub kinds: Vec<Named<Kind>>,
    pub shapes: Formulas,
    pub values: Formulas,
    pub totals: Formulas,
    pub constraints: Formulas,
    pub goals: Vec<Named<Goal>>,
    pub maps: Vec<Named<String>>,
    /// All that bears on a score, without the comments and the spacing.
    pub essence: String,
}

/// A kind of part, facing one way. The engine knows it by its place among [`Document::parts`].
#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub kind: usize,
    /// In quarter turns, clockwise.
    pub facing: usize,
    pub symbol: char,
}

impl Document {
    pub fn parts(&self) -> Vec<Part> {
        let turns = self.kinds.iter().enumerate().flat_map(|(kind, it)| {
            let symbols = it.item.symbols.iter().enumerate();
            symbols.map(move |(facing, &symbol)| Part { kind, facing, symbol })
        });
        turns.collect()
    }

    /// Those in `[constants]`, and those that any preset gives.
    pub fn constant_names(&self) -> Vec<&str> {
        let of_presets = self.presets.iter().flat_map(|it| &it.item).flat_map(|it| names(&it.item));
        let mut seen = std::collections::BTreeSet::new();
        names(&self.constants).chain(of_presets).filter(|&it| seen.insert(it)).collect()
    }

    /// Those of the parts and the terrains, and of free and blocked tiles.
    pub fn symbols(&self) -> Vec<char> {
        let kinds = self.kinds.iter().chain(&self.terrains);
        kinds.flat_map(|it| &it.item.symbols).copied().chain([BLOCKED]).collect()
    }
}

impl Named<Kind> {
    /// What a player calls it.
    pub fn label(&self) -> String {
        self.item.label.clone().unwrap_or_else(|| self.name.replace('_', " "))
    }
}

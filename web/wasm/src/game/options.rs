//! The page's design as the library's, and back.

use std::collections::BTreeMap;

use gridsmith_puzzles::game::report::Outline;
use gridsmith_puzzles::game::{Axis, BuiltIn, Layout, Problem, Request, Rules};
use serde::{Deserialize, Serialize};

use crate::json::Result;
use crate::workbench::{self, EMPTY};

pub type Design = workbench::Design<Options>;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Source {
    BuiltIn(String),
    Text(String),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mirror {
    X,
    Y,
    Z,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Options {
    pub rules: Source,
    pub size: Option<[usize; 3]>,
    /// A map's name, or its rows.
    pub map: Option<String>,
    pub set: BTreeMap<String, String>,
    pub goal: Option<String>,
    pub own: BTreeMap<String, usize>,
    pub mirrors: Vec<Mirror>,
    pub shown_value: Option<String>,
}

impl Options {
    /// The rules as they stand.
    pub fn new(rules: Source) -> Self {
        let (size, map, set, goal, own, mirrors, shown_value) = Default::default();
        Self { rules, size, map, set, goal, own, mirrors, shown_value }
    }

    pub fn text(&self) -> Result<&str> {
        Ok(match &self.rules {
            Source::BuiltIn(name) => name.parse::<BuiltIn>()?.text(),
            Source::Text(text) => text,
        })
    }
}

/// What the options come to, before any part is placed.
pub struct Setting {
    pub rules: Rules,
    pub map: Layout,
    pub request: Request,
}

impl Setting {
    pub fn new(options: &Options) -> Result<Self> {
        let (rules, mut request) = (Rules::read(options.text()?)?, Request::default());
        request.size = options.size;
        if let Some(map) = &options.map {
            request.map = Some(match rules.map(map) {
                Ok(named) => named.clone(),
                Err(unknown) if !map.contains('\n') => return Err(unknown.into()),
                Err(_) => rules.read_layout(map).map_err(|error| format!("the map: {error}"))?,
            });
        }
        request.set = options.set.clone().into_iter().collect();
        request.goal.clone_from(&options.goal);
        request.own = options.own.clone().into_iter().collect();
        let axis = |&mirror: &Mirror| [Axis::X, Axis::Y, Axis::Z][mirror as usize];
        request.mirrors = options.mirrors.iter().map(axis).collect();
        let map = rules.ground(&request)?;
        request.map = Some(map.clone());
        Ok(Self { rules, map, request })
    }

    pub fn problem(&self) -> Result<Problem> {
        Ok(Problem::new(&self.rules, &self.request)?)
    }

    /// The map, with the parts of `design` on it.
    pub fn layout(&self, design: &Design) -> Result<Layout> {
        let (ground, mut text) = (self.map.symbols(), String::new());
        let [width, height, _] = ground.size().lengths();
        let ids = design.ids(ground.values().len())?;
        for (count, (id, &under)) in (1..).zip(ids.zip(ground.values())) {
            let symbol = id.parse().or(Err(format!("{id:?} is no symbol of this game")))?;
            text.push(if id == EMPTY { under } else { symbol });
            let ends = [width, width * height].into_iter().filter(|length| count % length == 0);
            text.extend(ends.map(|_| '\n'));
        }
        Ok(self.rules.read_layout(&text).map_err(|error| error.cause)?)
    }
}

/// The id on each tile of `layout`.
pub fn tiles(outline: &Outline, layout: &Layout) -> Vec<String> {
    let id = |symbol: &char| {
        let is_part = outline.parts.iter().any(|part| part.symbol == *symbol);
        if is_part { symbol.to_string() } else { EMPTY.into() }
    };
    layout.symbols().values().iter().map(id).collect()
}

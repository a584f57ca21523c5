//! A rules file that has been read, and the reader of its layouts.

use std::fmt;
use std::sync::Arc;

use serde_json::Value;

use super::layout::{Layout, LayoutFault};
use super::{planner, rows};
use crate::game::rules::document::{Document, Named, is_same_name, names};
use crate::game::rules::error::{Checked, Mistake, RulesError, line_and_column};
use crate::game::rules::file;
use crate::text::tidy;
use crate::{InputError, UnknownName};

/// A game: the contents of a rules file. It is cheap to clone.
#[derive(Clone)]
pub struct Rules(Arc<Contents>);

struct Contents {
    text: String,
    document: Document,
    maps: Vec<Named<Layout>>,
}

impl fmt::Debug for Rules {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Rules").field(&self.0.document.name).finish()
    }
}

impl Rules {
    /// Reads a rules file. The names in its formulas are looked up by [`Problem::new`](crate::game::Problem::new),
    /// when the constants and the grid are known.
    pub fn read(text: &str) -> Result<Self, RulesError> {
        let text = tidy(text);
        let document = file::read(&text).map_err(|it| it.locate(&text))?;
        let maps: Checked<_> = document.maps.iter().map(|it| map(&document, it)).collect();
        let maps = maps.map_err(|it| it.locate(&text))?;
        Ok(Self(Arc::new(Contents { text, document, maps })))
    }

    /// Whether the file says that its layouts are exchanged with NuclearCraft's planner.
    pub fn has_planner(&self) -> bool {
        self.document().has_planner
    }

    /// One of the file's own maps.
    pub fn map(&self, name: &str) -> Result<&Layout, UnknownName> {
        let is_path = name.contains(['.', '/', '\\']);
        let found = self
            .maps()
            .iter()
            .find(|it| it.name == name || !is_path && is_same_name(&it.name, name));
        found.map(|it| &it.item).ok_or_else(|| UnknownName::new("map", name, names(self.maps())))
    }

    /// Reads a layout or a map: rows of symbols, a report as text or as JSON, or the JSON of NuclearCraft's planner.
    pub fn read_layout(&self, text: &str) -> Result<Layout, InputError<LayoutFault>> {
        let (document, text) = (self.document(), tidy(text));
        let is_json =
            text.trim_start().strip_prefix('{').is_some_and(|it| it.trim_start().starts_with('"'));
        if !is_json {
            return rows::read(document, &text);
        }
        let json: Value = serde_json::from_str(&text).map_err(|error| {
            InputError::whole(LayoutFault::Json(format!("the JSON is damaged: {error}")))
        })?;
        match json.get(planner::BLOCKS) {
            Some(_) => planner::read(document, &json).map_err(InputError::whole),
            None => {
                let reported = json["constants"].as_object().cloned().unwrap_or_default();
                Ok(Layout { reported, ..rows::read_json(document, &json["grid"])? })
            }
        }
    }

    pub(in crate::game) fn document(&self) -> &Document {
        &self.0.document
    }

    pub(in crate::game) fn maps(&self) -> &[Named<Layout>] {
        &self.0.maps
    }

    pub(in crate::game) fn locate(&self, mistake: Mistake) -> RulesError {
        mistake.locate(&self.0.text)
    }

    pub(in crate::game) fn line_and_column(&self, at: usize) -> (usize, usize) {
        line_and_column(&self.0.text, at)
    }
}

fn map(
    document: &Document,
    Named { name, at, item: text }: &Named<String>,
) -> Checked<Named<Layout>> {
    let item = rows::read(document, text).map_err(|error| {
        let before = text.split_inclusive('\n').take(error.line.map_or(0, |it| it - 1));
        Mistake::misuse(at + before.map(str::len).sum::<usize>(), error.cause.to_string())
    })?;
    Ok(Named { name: name.clone(), at: *at, item })
}

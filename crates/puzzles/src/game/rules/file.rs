//! The sections of a rules file. A key that is not known is refused, so that a later release can give it a meaning.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::document::{BLOCKED, Document, FREE, Formulas, Goal, Kind, Named, find, names};
use super::entry::Entry;
use super::error::{Checked, Mistake};
use super::limits::{COMPILING, FILE, PARTS, SIDE, TERRAINS, TILES};
use super::syntax::{Form, Syntax, check_name};
use crate::text::is_unprintable;

const SECTIONS: [&str; 16] = [
    "format",
    "name",
    "about",
    "size",
    "planner",
    "constants",
    "presets",
    "terrain",
    "parts",
    "shapes",
    "tile",
    "total",
    "constraints",
    "goal",
    "goals",
    "maps",
];

/// The keys of a part or a terrain that are not values.
pub const KIND_KEYS: [&str; 9] =
    ["symbol", "label", "colour", "like", "limit", "optional", "where", "reach", "build"];

pub fn read(file: &str) -> Checked<Document> {
    Mistake::limit(0, file.len(), FILE, "bytes in the file")?;
    let table = DeTable::parse(file).map_err(|error| {
        Mistake::syntax(error.span().map_or(0, |it| it.start), error.message().trim_end())
    })?;
    let value = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
    let sections = Entry { file, key: "", key_at: 0, value: &value }.table()?;
    if let Some(format) = sections.iter().find(|it| it.word() == "format" && it.whole() != Some(1))
    {
        return Err(format.must_be("1 for this release; the file may be for a later one"));
    }

    let empty = Kind { symbols: vec![FREE], ..Kind::default() };
    let kinds = vec![Named { name: "empty".into(), at: 0, item: empty }];
    let mut document = Document { name: "Game".into(), kinds, ..Document::default() };
    for (place, &section) in sections.iter().enumerate() {
        if sections[..place].iter().any(|it| it.word() == section.word()) {
            return Err(Mistake::misuse(
                section.key_at,
                format!("{:?} is given twice", section.word()),
            ));
        }
        read_section(section, &mut document)?;
        if !["format", "name", "about", "size", "planner", "maps"]
            .contains(&section.word().as_str())
        {
            section.summarise(&mut document.essence);
        }
    }
    if document.kinds.len() == 1 {
        let example = "water = { symbol = \"w\" }";
        return Err(Mistake::misuse(0, format!("the file needs [parts], such as {example}")));
    }
    if document.goals.is_empty() {
        return Err(Mistake::misuse(0, "the file needs a [goal], such as maximise = \"harvest\""));
    }
    Ok(document)
}

fn read_section(section: Entry, document: &mut Document) -> Checked<()> {
    match section.word().as_str() {
        "format" => {}
        "name" => document.name = section.text()?.into(),
        "about" => document.about = section.text()?.trim().into(),
        "size" => (document.size, document.has_levels) = size(section)?,
        "planner" if section.text()?.eq_ignore_ascii_case("nuclearcraft") => {
            document.has_planner = true
        }
        "planner" => return Err(section.must_be("\"nuclearcraft\", the only one that is known")),
        "constants" => document.constants = section.formulas()?,
        "presets" => document.presets = section.each(preset)?,
        "terrain" | "parts" => read_kinds(section, document)?,
        "shapes" => {
            document.shapes = section.each(|it| check_name(it.key, it.key_at).and(it.shape()))?;
        }
        "tile" => document.values = section.formulas()?,
        "total" => document.totals = section.formulas()?,
        "constraints" => document.constraints = section.each(Entry::formula)?,
        "goal" | "goals" if !document.goals.is_empty() => {
            return Err(Mistake::misuse(section.key_at, "a file has [goal] or [goals], not both"));
        }
        "goal" => {
            let item = goal(section)?;
            let name = if let Form::Name(name) = &item.formula.form { name } else { "score" };
            document.goals = vec![Named { name: name.into(), at: section.key_at, item }];
        }
        "goals" => document.goals = section.each(goal)?,
        "maps" => {
            for map in section.table()? {
                document.maps.push(Named { at: map.text_at(), ..map.named(map.text()?.into()) });
            }
        }
        _ => return Err(section.unknown(&SECTIONS)),
    }
    Ok(())
}

fn size(entry: Entry) -> Checked<(Option<[usize; 3]>, bool)> {
    let length = |it: Entry| usize::try_from(it.whole()?).ok().filter(|&it| it > 0);
    let lengths: Option<Vec<_>> = entry.list().and_then(|it| it.into_iter().map(length).collect());
    let (size, has_levels) = match lengths.as_deref() {
        Some(&[width, height]) => ([width, height, 1], false),
        Some(&[width, height, depth]) => ([width, height, depth], true),
        _ => return Err(entry.must_be("like [9, 9], or like [7, 7, 7] for a game with levels")),
    };
    size.iter().try_for_each(|&it| Mistake::limit(entry.at(), it, SIDE, "tiles along a side"))?;
    Mistake::limit(entry.at(), size.iter().product(), TILES, "tiles")?;
    Ok((Some(size), has_levels))
}

fn preset(entry: Entry) -> Checked<Vec<Named<Formulas>>> {
    check_name(entry.key, entry.key_at)?;
    let choices = entry.each(Entry::formulas)?;
    if choices.is_empty() { Err(entry.must_be("given at least one choice")) } else { Ok(choices) }
}

fn goal(entry: Entry) -> Checked<Goal> {
    let &[aim] = &entry.table()?[..] else {
        return Err(entry.must_be("given either maximise or minimise, and nothing else"));
    };
    let is_minimised = match aim.word().as_str() {
        "maximise" | "maximize" => false,
        "minimise" | "minimize" => true,
        _ => return Err(aim.unknown(&["maximise", "minimise"])),
    };
    Ok(Goal { formula: aim.formula()?, is_minimised })
}

fn read_kinds(section: Entry, document: &mut Document) -> Checked<()> {
    let is_part = section.word() == "parts";
    let mut copied = 0;
    for entry in section.table()? {
        check_name(entry.key, entry.key_at)?;
        let mut taken = document.symbols();
        let kinds = if is_part { &mut document.kinds } else { &mut document.terrains };
        let keys = entry.table()?;
        let mut kind = Kind::default();
        if let Some(like) = keys.iter().find(|it| it.word() == "like") {
            let name = like.text()?;
            let unknown = || Mistake::unknown(like.at(), "earlier entry", name, names(kinds));
            let model = find(kinds, name).ok_or_else(unknown)?;
            let others = [&model.limit, &model.place, &model.reach].into_iter().flatten();
            copied += model
                .values
                .iter()
                .map(|it| &it.item)
                .chain(others)
                .map(Syntax::size)
                .sum::<usize>();
            Mistake::limit(
                like.at(),
                8 * copied,
                COMPILING,
                "steps to read the formulas and shapes",
            )?;
            kind = Kind { symbols: Vec::new(), label: None, ..model.clone() };
        }
        for key in keys {
            read_key(key, is_part, &mut kind, &mut taken)?;
        }
        if kind.symbols.is_empty() {
            return Err(entry.must_be("given a symbol, as in { symbol = \"w\" }"));
        }
        kinds.push(entry.named(kind));
        Mistake::limit(entry.key_at, document.parts().len() - 1, PARTS, "parts")?;
        Mistake::limit(entry.key_at, document.terrains.len(), TERRAINS, "terrains")?;
    }
    Ok(())
}

fn read_key(entry: Entry, is_part: bool, kind: &mut Kind, taken: &mut Vec<char>) -> Checked<()> {
    match entry.word().as_str() {
        "like" => {}
        "symbol" => {
            let turns = entry.list().filter(|_| is_part).unwrap_or_else(|| vec![entry]);
            if ![1, 2, 4].contains(&turns.len()) {
                return Err(entry.must_be("one symbol, or a list of 2 or 4 for a part that turns"));
            }
            kind.symbols = turns.into_iter().map(|it| symbol(it, taken)).collect::<Checked<_>>()?;
        }
        "label" => kind.label = Some(entry.text()?.into()),
        "colour" | "color" => kind.colour = Some(entry.colour()?),
        "limit" if is_part => kind.limit = Some(entry.formula()?),
        "optional" if is_part => kind.is_optional = entry.truth()?,
        "where" if is_part => kind.place = Some(entry.formula()?),
        "reach" if is_part => kind.reach = Some(entry.shape()?),
        "build" if !is_part => kind.is_unbuildable = !entry.truth()?,
        _ => {
            let name = entry.key;
            check_name(name, entry.key_at)?;
            kind.values.retain(|it| it.name != name);
            kind.values.push(entry.named(entry.formula()?));
        }
    }
    Ok(())
}

fn symbol(entry: Entry, taken: &mut Vec<char>) -> Checked<char> {
    let is_fit =
        |it: &char| !it.is_whitespace() && !is_unprintable(*it) && ![FREE, BLOCKED].contains(it);
    let symbol = entry.text()?.parse().ok().filter(is_fit);
    let symbol = symbol.ok_or_else(|| entry.must_be("one character, other than . and #"))?;
    if taken.contains(&symbol) {
        return Err(Mistake::misuse(entry.at(), format!("the symbol {symbol:?} is used twice")));
    }
    taken.push(symbol);
    Ok(symbol)
}

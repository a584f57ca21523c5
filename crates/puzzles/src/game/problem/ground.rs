//! The grid that a request is for, and what is locked on it.

use gridsmith_grid::{Layer3, Tile};

use super::choices;
use crate::game::format::{self, Layout, Rules};
use crate::game::request::{ProblemError, Request};
use crate::game::rules::document::{BLOCKED, Document, FREE};
use crate::game::rules::site::{Ground, Site};

/// The map to play on, and whether its terrain is only what a layout's parts leave uncovered.
pub fn map(rules: &Rules, request: &Request) -> Result<(Layout, bool), ProblemError> {
    let document = rules.document();
    let open = |lengths| {
        format::size(document, lengths).map(|it| Layout::new(Layer3::from_fn(it, |_| FREE)))
    };
    let map = match (&request.map, request.size, &request.start) {
        (Some(map), ..) => map.clone(),
        (None, size, Some(start)) if size.is_none_or(|it| it == start.symbols.size().lengths()) => {
            return Ok(under(rules, start));
        }
        (None, Some(lengths), _) => open(lengths)?,
        (None, None, _) => match rules.maps().first() {
            Some(first) => first.item.clone(),
            None => open(document.size.ok_or(ProblemError::NoGrid)?)?,
        },
    };
    Ok((map, false))
}

/// The first of the file's maps that `layout` could stand on, or else the ground that it shows.
fn under(rules: &Rules, layout: &Layout) -> (Layout, bool) {
    let (document, symbols) = (rules.document(), &layout.symbols);
    let parts: Vec<char> = document.parts()[1..].iter().map(|it| it.symbol).collect();
    let fits = |map: &&Layout| {
        let mut pairs = symbols.values().iter().zip(map.symbols.values());
        map.symbols.size() == symbols.size()
            && pairs.all(|(own, ground)| {
                own == ground
                    || parts.contains(own) && *ground != BLOCKED && !parts.contains(ground)
            })
    };
    let is_covered = document.terrains.iter().any(|it| !it.item.is_unbuildable);
    let shown = || {
        (Layout::new(symbols.map(|&it| if parts.contains(&it) { FREE } else { it })), is_covered)
    };
    rules.maps().iter().map(|it| &it.item).find(fits).map_or_else(shown, |it| (it.clone(), false))
}

pub fn site(document: &Document, map: &Layout) -> Site {
    let ground = |symbol: &char| match document
        .terrains
        .iter()
        .position(|it| it.item.symbols.contains(symbol))
    {
        Some(terrain) => Ground::Terrain(terrain as u8),
        None if *symbol == BLOCKED => Ground::Blocked,
        None => Ground::Plain,
    };
    Site { size: map.symbols.size(), ground: map.symbols.values().iter().map(ground).collect() }
}

/// The part on each tile of `layout`. The symbols of the ground stand for none.
pub fn parts(document: &Document, site: &Site, layout: &Layout) -> Result<Vec<u8>, ProblemError> {
    if layout.symbols.size() != site.size {
        return Err(ProblemError::OtherSize(layout.symbols.size(), site.size));
    }
    let (symbols, parts) = (document.symbols(), document.parts().len());
    let part = |&symbol: &char| {
        let place =
            symbols.iter().position(|&it| it == symbol).ok_or(ProblemError::Symbol(symbol))?;
        Ok(if place < parts { place as u8 } else { 0 })
    };
    layout.symbols.values().iter().map(part).collect()
}

pub fn is_buildable(document: &Document, site: &Site, tile: Tile) -> bool {
    match site.ground[tile.index()] {
        Ground::Plain => true,
        Ground::Blocked => false,
        Ground::Terrain(terrain) => !document.terrains[usize::from(terrain)].item.is_unbuildable,
    }
}

/// By tile, the part that the map or the request keeps there.
pub fn locks(
    document: &Document,
    site: &Site,
    request: &Request,
    map: &Layout,
    start: Option<&[u8]>,
) -> Result<Vec<Option<u8>>, ProblemError> {
    let mut locks: Vec<_> =
        parts(document, site, map)?.into_iter().map(|it| Some(it).filter(|&it| it != 0)).collect();
    for area in &request.locks {
        if area.ranges.iter().zip(site.size.lengths()).any(|(range, length)| *range.end() >= length)
        {
            return Err(ProblemError::LockOutside(site.size));
        }
        let part = area
            .part
            .as_ref()
            .map(|it| choices::parts(document, it))
            .transpose()?
            .map(|it| it[0] as u8);
        let is_inside = |&tile: &Tile| {
            area.ranges.iter().zip(site.size.position(tile)).all(|(range, it)| range.contains(&it))
        };
        for tile in site.size.tiles().filter(is_inside) {
            let lock = &mut locks[tile.index()];
            if is_buildable(document, site, tile) {
                *lock = part.or(*lock).or(start.map(|it| it[tile.index()])).or(Some(0));
            } else if part.is_some_and(|it| it != 0)
                && area.ranges.iter().all(|it| it.start() == it.end())
            {
                let name = area.part.clone().unwrap_or_default();
                return Err(ProblemError::LockBlocked(name, site.name(tile, document.has_levels)));
            }
        }
    }
    Ok(locks)
}

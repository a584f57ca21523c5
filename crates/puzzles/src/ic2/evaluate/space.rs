//! A brief's slots as a space of `gridsmith-layout`: one tile for each slot that the reactor has, and parts by their ids.

use gridsmith_grid::{Layer3, Size3};
use gridsmith_layout::{LayoutError, Space};

use crate::ic2::rules::Part;
use crate::ic2::rules::brief::Brief;
use crate::ic2::rules::design::{COLUMNS, Layout, ROWS, SLOTS};

/// The slot of each tile.
pub fn slots(brief: &Brief) -> impl Iterator<Item = usize> {
    (0..SLOTS).filter(|slot| slot % COLUMNS < brief.columns)
}

/// It has the locks, the limits on each part, and the start.
pub fn space(brief: &Brief) -> Result<Space, LayoutError> {
    let size = Size3::new(brief.columns, ROWS, 1)?;
    let mut space = Space::new(size, Part::COUNT)?;
    for part in Part::all().filter(|&part| part != Part::EMPTY) {
        space.limit(part.id(), brief.most(part))?;
    }
    for (tile, slot) in size.tiles().zip(slots(brief)) {
        if let Some(part) = brief.locks.get(&slot) {
            space.lock(tile, part.id())?;
        }
    }
    if let Some(start) = &brief.start {
        space.start_from(&Layer3::from_values(size, ids_of(brief, &start.layout))?)?;
    }
    Ok(space)
}

#[inline(always)]
pub fn part_of(id: u8) -> Part {
    Part::from_id(id).unwrap_or(Part::EMPTY)
}

/// The id on each tile.
pub fn ids_of(brief: &Brief, layout: &Layout) -> Vec<u8> {
    slots(brief).map(|slot| layout[slot].id()).collect()
}

pub fn layout_of(brief: &Brief, ids: &[u8]) -> Layout {
    let mut layout = Layout::default();
    slots(brief).zip(ids).for_each(|(slot, &id)| layout[slot] = part_of(id));
    layout
}

/// Makes every rod in `ids` a `rod`, as far as the limits allow.
pub fn keep_to_rod(space: &Space, ids: &mut Vec<u8>, rod: Part) {
    ids.iter_mut().filter(|id| part_of(**id).fuel().is_some()).for_each(|id| *id = rod.id());
    *ids = space.conformed(ids);
}

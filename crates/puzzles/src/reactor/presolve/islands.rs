//! The parts of a map that have no bearing on one another, but through inlets, outlets and offices.

use crate::reactor::simulate::{Kind, Model, Site};

/// The `free` sites by island, the largest first, or nothing if there is only one. Two sites are on one island if they
/// touch, or if one of the `cells` reaches from one to the other.
pub fn islands(model: &Model, cells: &[Kind], free: &[Site]) -> Vec<Vec<Site>> {
    let mut is_seen = vec![false; usize::from(model.void()) + 1];
    is_seen[usize::from(model.void())] = true;
    let mut islands = Vec::new();
    for &first in free {
        let (mut island, mut stack) = (Vec::new(), vec![first]);
        while let Some(site) = stack.pop() {
            if !std::mem::replace(&mut is_seen[usize::from(site)], true) {
                island.extend(free.binary_search(&site).map(|_| site));
                stack.extend(model.cross(site));
                stack.extend(cells.iter().flat_map(|&cell| model.reach(cell, site)));
            }
        }
        islands.extend(Some(island).filter(|it| !it.is_empty()));
    }
    islands.sort_by_key(|island| std::cmp::Reverse(island.len()));
    if islands.len() > 1 { islands } else { Vec::new() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reactor::{Part, read_scenario};

    #[test]
    fn a_cell_that_reaches_across_water_joins_two_islands() {
        let model = Model::new(&read_scenario("terrain = ['.~...~~..']\nparts = ''").unwrap(), 1.0);
        let of = |cell| islands(&model, &[Kind::of(Part::from_symbol(cell))], &[0, 1, 2, 3, 4, 5]);
        let lengths = |cell| of(cell).iter().map(Vec::len).collect::<Vec<_>>();
        assert_eq!([lengths('s'), lengths('h'), lengths('u')], [vec![3, 2, 1], vec![4, 2], vec![]]);
    }
}

//! Extends a placement of the searched pieces to an embedding: it finds cells for the loose pieces, and sides for
//! all spare ports. Without wishes that cannot fail.

use std::collections::HashSet;

use gridsmith_run::Random;

use crate::refraction::evaluate::{Graph, sight_lines_along};
use crate::refraction::rules::{Cell, Grid, Kind, Pose, Sense, Side};

/// The rounds of repair, in each of which the two ends of every extra beam get new random orientations.
const REPAIR_ROUNDS: usize = 60;

fn shuffle<T>(items: &mut [T], random: &mut Random) {
    (1..items.len()).for_each(|index| items.swap(index, random.below(index + 1)));
}

/// Closes up all gaps that no rule needs, which lights no more cells than before.
pub fn compact(graph: &Graph, pieces: &[usize], cells: &mut [Cell]) {
    for axis in graph.task.grid.axes() {
        let mut order = pieces.to_vec();
        order.sort_by_key(|&piece| cells[piece][axis]);
        let (mut before, mut after) = (order.first().map_or(0, |&piece| cells[piece][axis]), 0);
        for piece in order {
            after += (cells[piece][axis] - before).min(graph.spacing);
            before = std::mem::replace(&mut cells[piece][axis], after);
        }
    }
}

/// Turns, mirrors and shifts the pieces at random.
pub fn apply_random_isometry(
    grid: Grid,
    pieces: &[usize],
    cells: &mut [Cell],
    random: &mut Random,
) {
    let mut axes: Vec<usize> = grid.axes().collect();
    shuffle(&mut axes, random);
    let before = cells.to_vec();
    for (to, from) in axes.into_iter().enumerate() {
        let steps = pieces.iter().map(|&piece| before[piece][from]);
        let (low, high) = (steps.clone().min().unwrap_or(0), steps.max().unwrap_or(0));
        let (start, is_mirrored) =
            (random.below((grid.width() - (high - low)) as usize) as u32, random.chance(0.5));
        for &piece in pieces {
            cells[piece][to] = start
                + if is_mirrored { high - before[piece][from] } else { before[piece][from] - low };
        }
    }
}

/// Cells that are not `taken`, in random order: all of them, or on a roomy grid well over `wanted`.
fn free_cells(grid: Grid, taken: &HashSet<Cell>, wanted: usize, random: &mut Random) -> Vec<Cell> {
    let (sample_size, mut seen) = (2 * wanted + 16, HashSet::new());
    if grid.cells() > 2 * (taken.len() + sample_size) as u64 {
        let step = |axis: usize, random: &mut Random| {
            if axis < grid.dimensions() { random.below(grid.width() as usize) as u32 } else { 0 }
        };
        let draws = std::iter::repeat_with(|| std::array::from_fn(|axis| step(axis, random)));
        return draws
            .filter(|cell| !taken.contains(cell) && seen.insert(*cell))
            .take(sample_size)
            .collect();
    }
    let mut free: Vec<Cell> =
        (0..grid.cells()).map(|it| grid.cell(it)).filter(|it| !taken.contains(it)).collect();
    shuffle(&mut free, random);
    free
}

/// Cells for `count` more blockers, which make the set of all blockers symmetric.
fn symmetric_cells(
    graph: &Graph,
    fixed: &[Cell],
    count: usize,
    taken: &mut HashSet<Cell>,
    random: &mut Random,
) -> Option<Vec<Cell>> {
    let (grid, symmetry) = (graph.task.grid, graph.task.wishes.symmetry?);
    let is_fixed = HashSet::<&Cell>::from_iter(fixed);
    let images =
        fixed.iter().map(|&cell| symmetry.image(grid, cell)).filter(|it| !is_fixed.contains(it));
    let mut chosen =
        images.map(|image| taken.insert(image).then_some(image)).collect::<Option<Vec<Cell>>>()?;
    let free = free_cells(grid, taken, count, random);
    // Pairs first; then cells that are their own image, which on a roomy grid have to be looked for.
    let centred = free.iter().map(|&cell| {
        let image = symmetry.image(grid, cell);
        std::array::from_fn(|axis| cell[axis].midpoint(image[axis]))
    });
    for cell in free.iter().copied().filter(|&it| symmetry.image(grid, it) != it).chain(centred) {
        let mut orbit = vec![cell, symmetry.image(grid, cell)];
        orbit.dedup();
        if chosen.len() + orbit.len() <= count && orbit.iter().all(|cell| !taken.contains(cell)) {
            taken.extend(&orbit);
            chosen.extend(orbit);
        }
    }
    (chosen.len() == count).then_some(chosen)
}

/// Whether a beam runs along this line of sight that the mission has not asked for.
pub fn is_extra(graph: &Graph, poses: &[Pose], (from, side, to): (usize, Side, usize)) -> bool {
    poses[from].ports[Sense::Out as usize] & side.bit() != 0
        && poses[to].ports[Sense::In as usize] & side.opposite().bit() != 0
        && !graph.has_edge(from, to)
}

/// An embedding in which the `searched` pieces have their `cells`, unless this try does not meet the wishes,
/// or is stopped.
pub fn extend(
    graph: &Graph,
    searched: &[usize],
    mut cells: Vec<Cell>,
    random: &mut Random,
    should_stop: &dyn Fn() -> bool,
) -> Option<Vec<Pose>> {
    let (task, mut taken) = (graph.task, graph.lit_cells(&cells));
    let mut is_loose = vec![true; cells.len()];
    for &piece in searched {
        taken.insert(cells[piece]);
        is_loose[piece] = false;
    }
    let is_paired =
        |&piece: &usize| task.wishes.symmetry.is_some() && graph.kind(piece) == Kind::Blocker;
    let (paired, others): (Vec<usize>, Vec<usize>) =
        (0..cells.len()).filter(|&it| is_loose[it]).partition(is_paired);
    if task.wishes.symmetry.is_some() {
        let fixed: Vec<Cell> =
            searched.iter().copied().filter(is_paired).map(|piece| cells[piece]).collect();
        let chosen = symmetric_cells(graph, &fixed, paired.len(), &mut taken, random)?;
        paired.into_iter().zip(chosen).for_each(|(piece, cell)| cells[piece] = cell);
    }
    let free = free_cells(task.grid, &taken, others.len(), random);
    others.iter().zip(free.get(..others.len())?).for_each(|(&piece, &cell)| cells[piece] = cell);

    let orient = |piece: usize, random: &mut Random| {
        graph.port_rule(piece).random_orientation(graph.needed_ports(piece, &cells), random)
    };
    let mut poses: Vec<Pose> = (0..cells.len())
        .map(|piece| Pose { cell: cells[piece], ports: orient(piece, random) })
        .collect();
    if !task.wishes.forbids_extra_beams {
        return Some(poses);
    }
    let pieces = Vec::from_iter(0..cells.len());
    let axes = task.grid.axes().take_while(|_| !should_stop());
    let lines = Vec::from_iter(axes.flat_map(|axis| sight_lines_along(axis, &pieces, &cells)));
    for _ in (0..REPAIR_ROUNDS).take_while(|_| !should_stop()) {
        let extra: Vec<_> = lines.iter().filter(|&&line| is_extra(graph, &poses, line)).collect();
        if extra.is_empty() {
            return Some(poses);
        }
        for piece in extra.into_iter().flat_map(|&(from, _, to)| [from, to]) {
            poses[piece].ports = orient(piece, random);
        }
    }
    None
}

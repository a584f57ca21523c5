//! Exact model counting, by backtracking over the placements of the constrained pieces.
//!
//! Pieces without an edge need only a free cell that is not lit, so unless a wish or a projection looks at
//! them, they are a factor and are never placed. Shifts of one placement are a factor too.

mod big;

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow::{self, Break, Continue};

use gridsmith_run::Control;
use num_bigint::BigUint;

pub(super) use self::big::decimal;
use self::big::{arrangements, product};
use super::enumerate::backtrack::Backtracker;
use super::enumerate::orientations::{OrientationCache, for_each_beam_set};
use super::enumerate::{MOST_PLACED, breadth_first, is_symmetric};
use super::evaluate::{Graph, TaskError};
use super::rules::{Cell, Grid, Kind, Sense, Side, Task};
use super::solve::{Options, Outcome, solve};

/// Which pieces are placed, and in which order.
struct PlacementOrder {
    order: Vec<usize>,
    /// From here on the order has blockers that nothing tells apart.
    alike_from: usize,
    /// The pieces that are not placed, and only multiply the count.
    loose: Vec<usize>,
}

impl PlacementOrder {
    fn new(graph: &Graph, looks_at_beams: bool) -> Self {
        let pieces = 0..graph.links.len();
        let has_spare = |sense: Sense| {
            pieces.clone().any(|it| {
                graph.links[it].iter().filter(|link| link.2 == sense).count()
                    < graph.port_rule(it).counts[sense as usize]
            })
        };
        let places_all = looks_at_beams && Sense::ALL.into_iter().all(has_spare);
        let is_blocker = |piece: usize| graph.kind(piece) == Kind::Blocker;
        let is_placed = |&it: &usize| {
            places_all
                || graph.is_constrained(it)
                || is_blocker(it) && graph.task.wishes.symmetry.is_some()
        };
        let (placed, loose): (Vec<usize>, _) = pieces.clone().partition(is_placed);
        let (alike, others): (Vec<usize>, _) =
            placed.into_iter().partition(|&it| is_blocker(it) && !graph.is_constrained(it));
        let alike_from = others.len();
        Self { order: [breadth_first(graph, others), alike].concat(), alike_from, loose }
    }

    /// Shows `visit` each placement that has the wished symmetry, with its number of lit cells (0 if there is no
    /// loose piece) and its shifts. Says whether it has shown all.
    fn for_each_placement(
        &self,
        graph: &Graph,
        grid: Grid,
        control: &dyn Control,
        mut visit: impl FnMut(&[Cell], usize, Cell) -> ControlFlow<()>,
    ) -> bool {
        let should_stop = || control.should_stop();
        let mut backtracker = Backtracker::new(graph, grid, &self.order, &should_stop);
        backtracker.factors_out_shifts = graph.is_movable();
        backtracker.alike_from = self.alike_from;
        self.order.len() <= MOST_PLACED
            && backtracker.run(&mut |cells, shifts| {
                let lit = if self.loose.is_empty() { 0 } else { lit_count(graph, cells) };
                if control.should_stop() {
                    Break(())
                } else if is_symmetric(graph, cells) {
                    visit(cells, lit, shifts)
                } else {
                    Continue(())
                }
            })
    }
}

/// How many cells are lit, in a time that does not grow with the beams' lengths.
fn lit_count(graph: &Graph, cells: &[Cell]) -> usize {
    let beam = |&(from, to): &(usize, usize)| {
        let (side, length) = Side::towards(&cells[from], &cells[to])?;
        Some((cells[from].min(cells[to]), side.axis(), length))
    };
    let beams: Vec<(Cell, usize, u32)> = graph.edges().iter().filter_map(beam).collect();
    let own_cells = |(index, &(start, axis, length)): (usize, &(Cell, usize, u32))| {
        let crossing = |&(other_start, other_axis, other_length): &(Cell, usize, u32)| {
            let mut cell = start;
            cell[axis] = other_start[axis];
            let is_on = |start: &Cell, axis: usize, length: u32| {
                Side::towards(start, &cell).is_some_and(|(side, steps)| {
                    Some(side) == Side::new(axis, true) && steps < length
                })
            };
            (is_on(&start, axis, length) && is_on(&other_start, other_axis, other_length))
                .then_some(cell[axis])
        };
        length as usize
            - 1
            - beams[..index].iter().filter_map(crossing).collect::<HashSet<_>>().len()
    };
    beams.iter().enumerate().map(own_cells).sum()
}

/// Whether there is no embedding, or `None` if the solver cannot tell in time.
fn is_unsatisfiable(task: &Task, control: &dyn Control) -> Result<Option<bool>, TaskError> {
    let outcome = solve(task, Options::default(), control)?;
    Ok((outcome != Outcome::Unknown).then_some(matches!(outcome, Outcome::Unsatisfiable(_))))
}

/// The number of embeddings, or `None` if `control` stops it first. It takes time in proportion to the
/// placements of the pieces that have edges, but for their shifts.
pub fn count(task: &Task, control: &dyn Control) -> Result<Option<BigUint>, TaskError> {
    let graph = &Graph::new(task)?;
    if let settled @ (None | Some(true)) = is_unsatisfiable(task, control)? {
        return Ok(settled.map(|_| BigUint::ZERO));
    }
    let placing = PlacementOrder::new(graph, task.wishes.forbids_extra_beams);
    let orientations = |piece: usize, cells: &[Cell]| {
        graph.port_rule(piece).orientation_count(graph.needed_ports(piece, cells))
    };
    let (mut cache, mut by_lit) = (OrientationCache::default(), HashMap::<usize, BigUint>::new());
    let is_done = placing.for_each_placement(graph, task.grid, control, |cells, lit, shifts| {
        let total = by_lit.entry(lit).or_default();
        let mut add = |factors: &[u32]| {
            *total += factors.iter().chain(&shifts).filter(|&&it| it != 1).product::<BigUint>()
        };
        if !task.wishes.forbids_extra_beams {
            add(&Vec::from_iter(placing.order.iter().map(|&piece| orientations(piece, cells))));
            return Continue(());
        }
        for_each_beam_set(graph, &placing.order, cells, &mut cache, |extra, factors| {
            extra.is_empty().then(|| add(factors));
            if control.should_stop() { Break(()) } else { Continue(()) }
        })
    });
    let free =
        BigUint::from(task.grid.width()).pow(task.grid.dimensions() as u32) - placing.order.len();
    let with_loose_pieces = || {
        let mut total = BigUint::ZERO;
        for (lit, ways) in by_lit {
            total += ways * arrangements(&(&free - lit), placing.loose.len(), control)?;
        }
        let alike = placing.order.len() - placing.alike_from;
        let spare_ports = placing.loose.iter().map(|&piece| orientations(piece, &[]).into());
        let spare_ports = product(&Vec::from_iter(spare_ports), control)?;
        product(&[total, arrangements(&alike.into(), alike, control)?, spare_ports], control)
    };
    Ok(is_done.then(with_loose_pieces).flatten())
}

/// The number of different sets of beams, extra ones included, over all embeddings; or `None` if `control`
/// stops it first. Where an extra beam is possible, every piece has to be placed in every way.
pub fn count_beam_sets(task: &Task, control: &dyn Control) -> Result<Option<BigUint>, TaskError> {
    let graph = &Graph::new(task)?;
    if let settled @ (None | Some(true)) = is_unsatisfiable(task, control)? {
        return Ok(settled.map(|_| BigUint::ZERO));
    }
    let placing = PlacementOrder::new(graph, true);
    // Closing up gaps changes no beam and lights no more cells, so a wider grid has no other sets.
    let useful_width = placing.order.len().saturating_sub(1) as u64 * u64::from(graph.spacing) + 1;
    let grid = if graph.is_movable() { task.grid.narrowed(useful_width) } else { task.grid };
    let (mut cache, mut sets) = (OrientationCache::default(), HashSet::new());
    let is_done = placing.for_each_placement(graph, grid, control, |cells, lit, _| {
        if (graph.links.len() + lit) as u64 > task.grid.cells() {
            return Continue(());
        }
        let sides: Vec<_> = graph
            .edges()
            .iter()
            .map(|&(from, to)| Side::towards(&cells[from], &cells[to]).map(|it| it.0))
            .collect();
        for_each_beam_set(graph, &placing.order, cells, &mut cache, |extra, _| {
            if extra.is_empty() || !task.wishes.forbids_extra_beams {
                sets.insert((sides.clone(), extra.to_vec()));
            }
            if control.should_stop() { Break(()) } else { Continue(()) }
        })
    });
    Ok(is_done.then(|| sets.len().into()))
}

#[cfg(test)]
mod tests {
    use gridsmith_run::Budget;

    use super::*;
    use crate::refraction::read_mission;

    #[test]
    fn crossings_are_counted_once() {
        let text =
            "type(s(1..3),source; t(1..3),target). graph_edge(s(1),t(1); s(2),t(2); s(3),t(3)).";
        for (dimensions, width) in [(2, 4), (3, 3)] {
            let grid = Grid::new(dimensions, width).unwrap();
            let task = Task::new(read_mission(text, grid, &[]).unwrap(), grid);
            let (graph, mut crossed) = (Graph::new(&task).unwrap(), 0);
            PlacementOrder::new(&graph, false).for_each_placement(
                &graph,
                grid,
                &Budget::unlimited(),
                |cells, _, _| {
                    let lengths = graph
                        .edges()
                        .iter()
                        .map(|&(a, b)| Side::towards(&cells[a], &cells[b]).unwrap().1 - 1);
                    assert_eq!(lit_count(&graph, cells), graph.lit_cells(cells).len());
                    crossed +=
                        usize::from(lengths.sum::<u32>() as usize > lit_count(&graph, cells));
                    Continue(())
                },
            );
            assert!(crossed > 0);
        }
    }
}

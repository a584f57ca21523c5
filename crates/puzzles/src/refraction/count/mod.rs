//! Exact counts, by visiting every placement of the pieces that matter.
//!
//! Pieces without an edge need only a free cell that is not lit, so unless a wish or a projection looks at
//! them, they are a factor and are never placed. Shifts of one placement are a factor too.

mod turning;
mod walk;

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow::{self, Break, Continue};

use gridsmith_run::Control;
use num_bigint::BigUint;

use self::turning::{Turns, for_each_outcome, for_each_pick, is_lit};
use self::walk::Walk;
use super::evaluate::{Graph, TaskError};
use super::rules::{Cell, Grid, Kind, Pose, Sense, Side, Task};
use super::solve::{Options, Outcome, breadth_first, solve};

/// The most pieces that are placed one by one. The walk could never finish with as many.
const MOST_PLACED: usize = 1000;

/// Which pieces are placed, and in which order.
struct Cast {
    order: Vec<usize>,
    /// From here on the order has blockers that nothing tells apart.
    alike_from: usize,
    /// The pieces that are only a factor.
    loose: Vec<usize>,
}

impl Cast {
    fn new(graph: &Graph, looks_at_beams: bool) -> Self {
        let pieces = 0..graph.links.len();
        let has_spare = |sense: Sense| {
            pieces.clone().any(|it| {
                graph.links[it].iter().filter(|link| link.2 == sense).count()
                    < graph.kind(it).ports(sense)
            })
        };
        let places_all = looks_at_beams && Sense::ALL.into_iter().all(has_spare);
        let is_blocker = |piece: usize| graph.kind(piece) == Kind::Blocker;
        let is_placed = |&it: &usize| {
            places_all
                || graph.is_bound(it)
                || is_blocker(it) && graph.task.wishes.symmetry.is_some()
        };
        let (placed, loose): (Vec<usize>, _) = pieces.clone().partition(is_placed);
        let (alike, others): (Vec<usize>, _) =
            placed.into_iter().partition(|&it| is_blocker(it) && !graph.is_bound(it));
        let alike_from = others.len();
        Self { order: [breadth_first(graph, others), alike].concat(), alike_from, loose }
    }

    /// Shows `visit` each placement that is symmetric enough, with its lit cells if the loose pieces need
    /// that, and its shifts. Says whether it has shown all.
    fn walk(
        &self,
        graph: &Graph,
        grid: Grid,
        control: &dyn Control,
        mut visit: impl FnMut(&[Cell], usize, Cell) -> ControlFlow<()>,
    ) -> bool {
        let mut walk = Walk::new(graph, grid, &self.order, control);
        (walk.is_floating, walk.alike_from) = (graph.is_movable(), self.alike_from);
        self.order.len() <= MOST_PLACED
            && walk.run(&mut |cells, shifts| {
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

fn is_symmetric(graph: &Graph, cells: &[Cell]) -> bool {
    let blockers = (0..cells.len())
        .filter(|&piece| graph.kind(piece) == Kind::Blocker)
        .map(|piece| cells[piece]);
    graph.task.wishes.symmetry.is_none_or(|symmetry| {
        blockers.clone().all(|cell| {
            blockers.clone().any(|other| other == symmetry.image(graph.task.grid, cell))
        })
    })
}

/// Multiplies halves, so that large numbers meet only near the end.
fn product(factors: &[BigUint]) -> BigUint {
    match factors {
        [] => 1_u32.into(),
        [only] => only.clone(),
        _ => product(&factors[..factors.len() / 2]) * product(&factors[factors.len() / 2..]),
    }
}

/// The ways to give `count` pieces a cell each, out of `cells`.
fn arrangements(cells: &BigUint, count: usize) -> BigUint {
    if *cells < count.into() {
        BigUint::ZERO
    } else {
        product(&Vec::from_iter((0..count).map(|taken| cells - taken)))
    }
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
    let cast = Cast::new(graph, task.wishes.forbids_extra_beams);
    let (mut turns, mut by_lit) = (Turns::default(), HashMap::<usize, BigUint>::new());
    let is_done = cast.walk(graph, task.grid, control, |cells, lit, shifts| {
        let total = by_lit.entry(lit).or_default();
        let mut add = |factors: &[u32]| {
            *total += factors.iter().chain(&shifts).filter(|&&it| it != 1).product::<BigUint>()
        };
        if !task.wishes.forbids_extra_beams {
            add(&Vec::from_iter(
                cast.order.iter().map(|&piece| turns.of(graph, piece, cells).len() as u32),
            ));
            return Continue(());
        }
        for_each_outcome(graph, &cast.order, cells, &mut turns, |extra, factors| {
            extra.is_empty().then(|| add(factors));
            if control.should_stop() { Break(()) } else { Continue(()) }
        })
    });
    let free =
        BigUint::from(task.grid.width()).pow(task.grid.dimensions() as u32) - cast.order.len();
    let mut total = BigUint::ZERO;
    for (lit, ways) in by_lit {
        if control.should_stop() {
            return Ok(None);
        }
        total += ways * arrangements(&(&free - lit), cast.loose.len());
    }
    let alike = cast.order.len() - cast.alike_from;
    let loose_turns: Vec<BigUint> =
        cast.loose.iter().map(|&piece| turns.of(graph, piece, &[]).len().into()).collect();
    Ok(is_done.then(|| total * arrangements(&alike.into(), alike) * product(&loose_turns)))
}

/// The number of different sets of beams, extra ones included, over all embeddings; or `None` if `control`
/// stops it first. Where an extra beam is possible, every piece has to be placed in every way.
pub fn count_beam_sets(task: &Task, control: &dyn Control) -> Result<Option<BigUint>, TaskError> {
    let graph = &Graph::new(task)?;
    if let settled @ (None | Some(true)) = is_unsatisfiable(task, control)? {
        return Ok(settled.map(|_| BigUint::ZERO));
    }
    let cast = Cast::new(graph, true);
    // Closing up gaps changes no beam, and lights no more cells.
    let useful_width = cast.order.len().saturating_sub(1) as u64 * u64::from(graph.spacing) + 1;
    let grid = if graph.is_movable() { task.grid.narrowed(useful_width) } else { task.grid };
    let (mut turns, mut sets) = (Turns::default(), HashSet::new());
    let is_done = cast.walk(graph, grid, control, |cells, lit, _| {
        if (graph.links.len() + lit) as u64 > task.grid.cells() {
            return Continue(());
        }
        let sides: Vec<_> = graph
            .edges()
            .iter()
            .map(|&(from, to)| Side::towards(&cells[from], &cells[to]).map(|it| it.0))
            .collect();
        for_each_outcome(graph, &cast.order, cells, &mut turns, |extra, _| {
            if extra.is_empty() || !task.wishes.forbids_extra_beams {
                sets.insert((sides.clone(), extra.to_vec()));
            }
            if control.should_stop() { Break(()) } else { Continue(()) }
        })
    });
    Ok(is_done.then(|| sets.len().into()))
}

/// Shows `visit` every embedding, and says whether it has shown all.
pub(super) fn list(
    graph: &Graph,
    control: &dyn Control,
    mut visit: impl FnMut(&[Pose]) -> ControlFlow<()>,
) -> bool {
    let (task, mut turns) = (graph.task, Turns::default());
    let order = breadth_first(graph, (0..graph.links.len()).collect());
    order.len() <= MOST_PLACED
        && Walk::new(graph, task.grid, &order, control).run(&mut |cells, _| {
            let all: Vec<_> = (0..cells.len()).map(|piece| turns.of(graph, piece, cells)).collect();
            let mut lines = if task.wishes.forbids_extra_beams {
                graph.sight_lines(&order, cells)
            } else {
                Vec::new()
            };
            lines.retain(|line| !graph.has_edge(line.0, line.2));
            let lengths = if is_symmetric(graph, cells) {
                all.iter().map(|it| it.len()).collect()
            } else {
                vec![0]
            };
            for_each_pick(&lengths, |picks| {
                let ports = |piece: usize| all[piece][picks[piece]];
                match lines.iter().any(|&line| is_lit(ports, line)) {
                    _ if control.should_stop() => Break(()),
                    true => Continue(()),
                    false => visit(&Vec::from_iter(
                        (0..cells.len())
                            .map(|piece| Pose { cell: cells[piece], ports: ports(piece) }),
                    )),
                }
            })
        })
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
            Cast::new(&graph, false).walk(&graph, grid, &Budget::unlimited(), |cells, _, _| {
                let lengths = graph
                    .edges()
                    .iter()
                    .map(|&(a, b)| Side::towards(&cells[a], &cells[b]).unwrap().1 - 1);
                assert_eq!(lit_count(&graph, cells), graph.lit_cells(cells).len());
                crossed += usize::from(lengths.sum::<u32>() as usize > lit_count(&graph, cells));
                Continue(())
            });
            assert!(crossed > 0);
        }
    }
}

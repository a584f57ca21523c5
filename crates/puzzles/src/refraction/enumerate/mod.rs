//! Enumeration by backtracking, which both the solver and the count use.

pub mod backtrack;
pub mod orientations;

use std::collections::VecDeque;
use std::ops::ControlFlow::{self, Break, Continue};

use self::backtrack::Backtracker;
use self::orientations::{OrientationCache, for_each_combination, is_lit};
use super::evaluate::Graph;
use super::rules::{Cell, Kind, Pose};

/// The most pieces that are placed one by one. Backtracking could never finish with as many.
pub const MOST_PLACED: usize = 1000;

/// `members`, each component from its piece of highest degree outwards, in the order of those degrees.
pub fn breadth_first(graph: &Graph, mut members: Vec<usize>) -> Vec<usize> {
    members.sort_by_key(|&piece| std::cmp::Reverse(graph.links[piece].len()));
    let (mut order, mut is_seen) = (Vec::new(), vec![false; graph.links.len()]);
    for first in members {
        let mut queue = VecDeque::from([first]);
        while let Some(piece) = queue.pop_front() {
            if !std::mem::replace(&mut is_seen[piece], true) {
                order.push(piece);
                queue.extend(graph.links[piece].iter().map(|link| link.1));
            }
        }
    }
    order
}

/// Whether the blockers have the wished symmetry.
pub fn is_symmetric(graph: &Graph, cells: &[Cell]) -> bool {
    let blockers = (0..cells.len())
        .filter(|&piece| graph.kind(piece) == Kind::Blocker)
        .map(|piece| cells[piece]);
    graph.task.wishes.symmetry.is_none_or(|symmetry| {
        blockers.clone().all(|cell| {
            blockers.clone().any(|other| other == symmetry.image(graph.task.grid, cell))
        })
    })
}

/// Shows `visit` every embedding, and says whether it has shown all.
pub fn list(
    graph: &Graph,
    should_stop: &dyn Fn() -> bool,
    mut visit: impl FnMut(&[Pose]) -> ControlFlow<()>,
) -> bool {
    let (task, mut cache) = (graph.task, OrientationCache::default());
    let order = breadth_first(graph, (0..graph.links.len()).collect());
    order.len() <= MOST_PLACED
        && Backtracker::new(graph, task.grid, &order, should_stop).run(&mut |cells, _| {
            let all: Vec<_> = (0..cells.len()).map(|piece| cache.of(graph, piece, cells)).collect();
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
            for_each_combination(&lengths, |picks| {
                let ports = |piece: usize| all[piece][picks[piece]];
                match lines.iter().any(|&line| is_lit(ports, line)) {
                    _ if should_stop() => Break(()),
                    true => Continue(()),
                    false => visit(&Vec::from_iter(
                        (0..cells.len())
                            .map(|piece| Pose { cell: cells[piece], ports: ports(piece) }),
                    )),
                }
            })
        })
}

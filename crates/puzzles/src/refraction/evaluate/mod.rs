//! What the solver and the counter both need to know of a task: its graph, its pins, and its geometry.

mod ports;

use std::collections::HashSet;

pub use self::ports::{PortRule, Ports};
use super::rules::{Atom, Cell, Kind, MAX_DIMENSIONS, Sense, Side, Task};
use crate::figures::grouped;

/// Why a task cannot be worked on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TaskError {
    /// A pin names no piece, or something that the grid lacks.
    #[error("the pin {0} is not about a piece of this mission on this grid")]
    Pin(Atom),
    /// A mirror's axis is not the grid's.
    #[error("the grid has no axis {0} to mirror")]
    Mirror(usize),
    /// The search would need too much memory.
    #[error(
        "the search would have {} coordinates to decide (pieces x axes x width), and the limit is {}",
        grouped(*size),
        grouped(*limit)
    )]
    TooLarge {
        /// Pieces times axes times the width in use.
        size: u64,
        /// The limit.
        limit: u64,
    },
    /// The referee does not confirm what the search found. This is a bug in this crate.
    #[error("the referee does not confirm the search's layout ({0}); please report this bug")]
    Unconfirmed(String),
}

/// What is pinned of one piece.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Pins {
    /// Axis and step.
    pub steps: Vec<(usize, u32)>,
    pub ports: Ports,
}

pub struct Graph<'a> {
    pub task: &'a Task,
    /// By piece: each edge's number, the piece at its other end, and the port that it needs here.
    pub links: Vec<Vec<(usize, usize, Sense)>>,
    pub pins: Vec<Pins>,
    /// The least length of an edge, from 1.
    pub spacing: u32,
}

impl<'a> Graph<'a> {
    pub fn new(task: &'a Task) -> Result<Self, TaskError> {
        let (count, grid) = (task.mission.pieces.len(), task.grid);
        let (mut links, mut pins) = (vec![Vec::new(); count], vec![Pins::default(); count]);
        for (edge, &(from, to)) in task.mission.edges.iter().enumerate() {
            links[from].push((edge, to, Sense::Out));
            links[to].push((edge, from, Sense::In));
        }
        let numbers =
            if task.wishes.pins.is_empty() { Default::default() } else { task.mission.numbers() };
        for pin in &task.wishes.pins {
            match (numbers.get(pin.piece()), pin) {
                (Some(&piece), &Atom::At(_, axis, step))
                    if axis < grid.dimensions() && (0..grid.width().into()).contains(&step) =>
                {
                    pins[piece].steps.push((axis, step as u32));
                }
                (Some(&piece), &Atom::Port(_, side, sense)) if side.axis() < grid.dimensions() => {
                    pins[piece].ports[sense as usize] |= side.bit();
                }
                _ => return Err(TaskError::Pin(pin.clone())),
            }
        }
        match task.wishes.symmetry {
            Some(super::Symmetry::Mirror(axis)) if axis >= grid.dimensions() => {
                Err(TaskError::Mirror(axis))
            }
            _ => Ok(Self { task, links, pins, spacing: task.wishes.spacing.max(1) }),
        }
    }

    pub fn kind(&self, piece: usize) -> Kind {
        self.task.mission.pieces[piece].kind
    }

    pub fn port_rule(&self, piece: usize) -> PortRule {
        PortRule::new(&self.task.mission.pieces[piece], self.task.grid)
    }

    pub fn edges(&self) -> &'a [(usize, usize)] {
        &self.task.mission.edges
    }

    /// Whether a piece has an edge or a pin. The others only need some cell that is free and not lit.
    pub fn is_constrained(&self, piece: usize) -> bool {
        !self.links[piece].is_empty() || self.pins[piece] != Pins::default()
    }

    /// Whether any embedding stays one when it is shifted, turned or mirrored.
    pub fn is_movable(&self) -> bool {
        self.task.wishes.pins.is_empty() && self.task.wishes.symmetry.is_none()
    }

    /// The ports that a piece must have, given the cells of the pieces that it is linked to.
    pub fn needed_ports(&self, piece: usize, cells: &[Cell]) -> Ports {
        let mut ports = self.pins[piece].ports;
        for &(_, other, sense) in &self.links[piece] {
            ports[sense as usize] |=
                Side::towards(&cells[piece], &cells[other]).map_or(0, |it| it.0.bit());
        }
        ports
    }

    /// The cells that lie strictly between the ends of some edge.
    pub fn lit_cells(&self, cells: &[Cell]) -> HashSet<Cell> {
        self.edges().iter().flat_map(|&(from, to)| between(cells[from], cells[to])).collect()
    }

    /// For each of `pieces` and each side, the nearest of them there, as (piece, side, other).
    pub fn sight_lines(&self, pieces: &[usize], cells: &[Cell]) -> Vec<(usize, Side, usize)> {
        self.task.grid.axes().flat_map(|axis| sight_lines_along(axis, pieces, cells)).collect()
    }

    pub fn has_edge(&self, from: usize, to: usize) -> bool {
        self.links[from].iter().any(|&(_, other, sense)| other == to && sense == Sense::Out)
    }
}

/// The [sight lines](Graph::sight_lines) on one axis.
pub fn sight_lines_along(
    axis: usize,
    pieces: &[usize],
    cells: &[Cell],
) -> Vec<(usize, Side, usize)> {
    let line_and_step = |&piece: &usize| {
        let mut line = cells[piece];
        let step = std::mem::take(&mut line[axis]);
        (line, step, piece)
    };
    let mut sorted = Vec::from_iter(pieces.iter().map(line_and_step));
    sorted.sort_unstable();
    let side = Side(2 * axis as u8);
    let neighbours = sorted.windows(2).filter(|pair| pair[0].0 == pair[1].0);
    neighbours
        .flat_map(|pair| [(pair[0].2, side, pair[1].2), (pair[1].2, side.opposite(), pair[0].2)])
        .collect()
}

/// The cells strictly between two that are in line.
pub fn between(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let axis = (0..MAX_DIMENSIONS).find(|&axis| from[axis] != to[axis]).unwrap_or(0);
    (from[axis].min(to[axis]) + 1..from[axis].max(to[axis])).map(move |step| {
        let mut cell = from;
        cell[axis] = step;
        cell
    })
}

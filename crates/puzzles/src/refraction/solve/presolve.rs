//! Presolving: simple reasons why a mission has no embedding.

use crate::figures::grouped;
use crate::refraction::evaluate::Graph;
use crate::refraction::rules::{Kind, Sense};

/// Why there is no embedding. Names are those of pieces.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Reason {
    /// An edge names a piece that has no type.
    #[error("an edge names {0}, which has no type")]
    Undeclared(String),
    /// A piece has an edge to itself.
    #[error("{0} has an edge to itself")]
    Loop(String),
    /// Two pieces have edges both ways.
    #[error("{0} and {1} have edges both ways")]
    BothWays(String, String),
    /// A piece has more edges in or out than it has such ports.
    #[error("{0} has more edges than its {1}puts can take")]
    TooManyEdges(String, &'static str),
    /// A piece has more ports than a cell has sides, or its pinned ports are not its type's.
    #[error("the ports of {0} cannot be put on the sides of a cell")]
    Ports(String),
    /// There are more pieces than cells.
    #[error("there are too few cells: {} for {} pieces", grouped(*cells), grouped(*pieces))]
    TooFewCells {
        /// The grid's cells.
        cells: u64,
        /// The mission's pieces.
        pieces: usize,
    },
    /// Three pieces are all joined to one another.
    #[error("{0}, {1} and {2} form a triangle, and beams run only along the axes")]
    Triangle(String, String, String),
    /// An odd number of benders form a ring in two dimensions.
    #[error("{0} is in an odd ring of {length} benders, whose beams cannot alternate between two axes", length = grouped(*.1))]
    OddRing(String, usize),
    /// The search has ruled out every layout.
    #[error("the search has ruled out every layout")]
    Exhausted,
}

pub fn refute(graph: &Graph) -> Option<Reason> {
    let (mission, cells) = (&graph.task.mission, graph.task.grid.cells());
    let (name, pieces) = (|piece: usize| mission.pieces[piece].name.clone(), mission.pieces.len());
    let of_piece = |piece: usize| {
        let (links, rule) = (&graph.links[piece], graph.port_rule(piece));
        let is_crowded = |&sense: &Sense| {
            links.iter().filter(|link| link.2 == sense).count() > rule.counts[sense as usize]
        };
        if graph.has_edge(piece, piece) {
            Some(Reason::Loop(name(piece)))
        } else if rule.orientation_count(graph.pins[piece].ports) == 0 {
            Some(Reason::Ports(name(piece)))
        } else {
            Sense::ALL
                .into_iter()
                .find(is_crowded)
                .map(|sense| Reason::TooManyEdges(name(piece), sense.name()))
        }
    };
    let of_edge = |&(from, to): &(usize, usize)| {
        let mut others = graph.links[from].iter().map(|link| link.1);
        let third = others.find(|&other| graph.links[to].iter().any(|link| link.1 == other));
        let both_ways = graph.has_edge(to, from).then(|| Reason::BothWays(name(from), name(to)));
        both_ways.or(third.map(|third| Reason::Triangle(name(from), name(to), name(third))))
    };
    (mission.undeclared.first().cloned().map(Reason::Undeclared))
        .or_else(|| (0..pieces).find_map(of_piece))
        .or((pieces as u64 > cells).then_some(Reason::TooFewCells { cells, pieces }))
        .or_else(|| mission.edges.iter().find_map(of_edge))
        .or_else(|| odd_ring(graph).map(|(piece, length)| Reason::OddRing(name(piece), length)))
}

fn odd_ring(graph: &Graph) -> Option<(usize, usize)> {
    let mut is_seen = vec![false; graph.links.len()];
    (0..graph.links.len()).filter(|_| graph.task.grid.dimensions() == 2).find_map(|first| {
        let (mut piece, mut length) = (first, 0);
        while graph.kind(piece) == Kind::Bender && !std::mem::replace(&mut is_seen[piece], true) {
            piece = graph.links[piece].iter().find(|link| link.2 == Sense::Out)?.1;
            length += 1;
        }
        (piece == first && length % 2 == 1).then_some((first, length))
    })
}

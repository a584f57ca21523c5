//! The ways to turn the spare ports of a placement, as far as they bear on its extra beams.

use std::collections::{BTreeMap, HashMap};
use std::ops::ControlFlow;
use std::rc::Rc;

use crate::refraction::evaluate::Graph;
use crate::refraction::rules::{Cell, Kind, Sense, Side};

pub type Beam = (usize, Side, usize);
/// By sense, the sides that have a port.
type Ports = [u16; 2];

/// Remembers the turns of each kind with each set of needed ports.
#[derive(Default)]
pub struct Turns(HashMap<(Kind, Ports), Rc<Vec<Ports>>>);

impl Turns {
    pub fn of(&mut self, graph: &Graph, piece: usize, cells: &[Cell]) -> Rc<Vec<[u16; 2]>> {
        let (kind, needed) = (graph.kind(piece), graph.needed_ports(piece, cells));
        Rc::clone(
            self.0.entry((kind, needed)).or_insert_with(|| Rc::new(graph.turns(kind, needed))),
        )
    }
}

/// Shows `visit` each way to pick one of every list, by the places of the picks.
pub fn for_each_pick(
    lengths: &[usize],
    mut visit: impl FnMut(&[usize]) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut picks = vec![0; lengths.len()];
    while !lengths.contains(&0) {
        visit(&picks)?;
        let Some(place) = (0..picks.len()).find(|&place| picks[place] + 1 < lengths[place]) else {
            break;
        };
        picks[..place].fill(0);
        picks[place] += 1;
    }
    ControlFlow::Continue(())
}

/// Whether `ports`, by piece, make a beam along a line of sight.
pub fn is_lit(ports: impl Fn(usize) -> [u16; 2], (from, side, to): Beam) -> bool {
    ports(from)[Sense::Out as usize] & side.bit() != 0
        && ports(to)[Sense::In as usize] & side.opposite().bit() != 0
}

/// For a placement of `pieces`, shows `visit` sets of extra beams, each with factors whose product is the
/// number of ways to turn the pieces that it stands for. A set may come more than once.
pub fn for_each_outcome(
    graph: &Graph,
    pieces: &[usize],
    cells: &[Cell],
    turns: &mut Turns,
    mut visit: impl FnMut(&[Beam], &[u32]) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut all = vec![Rc::default(); cells.len()];
    pieces.iter().for_each(|&piece| all[piece] = turns.of(graph, piece, cells));
    let possible = |piece: usize| {
        all[piece].iter().fold([0; 2], |any, ports| [any[0] | ports[0], any[1] | ports[1]])
    };
    let mut lines = graph.sight_lines(pieces, cells);
    lines.retain(|&line| !graph.has_edge(line.0, line.2) && is_lit(possible, line));
    lines.sort_unstable();
    // Turns that are the same on the sides that could make such a beam are taken together.
    let mut telling = vec![[0; 2]; cells.len()];
    for &(from, side, to) in &lines {
        telling[from][Sense::Out as usize] |= side.bit();
        telling[to][Sense::In as usize] |= side.opposite().bit();
    }
    let classes = |&piece: &usize| {
        let mut classes = BTreeMap::<[u16; 2], u32>::new();
        all[piece].iter().for_each(|it| {
            *classes.entry([0, 1].map(|sense| it[sense] & telling[piece][sense])).or_default() += 1
        });
        Vec::from_iter(classes)
    };
    let classes: Vec<_> = pieces.iter().map(classes).collect();
    let (mut ports, mut factors, mut extra) = (telling.clone(), vec![0; pieces.len()], Vec::new());
    for_each_pick(&Vec::from_iter(classes.iter().map(Vec::len)), |picks| {
        (0..pieces.len()).for_each(|place| {
            (ports[pieces[place]], factors[place]) = classes[place][picks[place]]
        });
        extra.clear();
        extra.extend(lines.iter().filter(|&&line| is_lit(|piece| ports[piece], line)));
        visit(&extra, &factors)
    })
}

//! The orientations of a placement's pieces, grouped by the extra beams that they make.

use std::collections::{BTreeMap, HashMap};
use std::ops::ControlFlow;
use std::rc::Rc;

use crate::refraction::evaluate::{Graph, PortRule, Ports};
use crate::refraction::rules::{Cell, Sense, Side};

pub type Beam = (usize, Side, usize);

/// The cache is emptied once it holds this many orientations. A piece with sixteen ports has thousands.
const MOST_CACHED: usize = 4_000_000;

/// Remembers the orientations under each rule with each set of needed ports.
#[derive(Default)]
pub struct OrientationCache {
    lists: HashMap<(PortRule, Ports), Rc<Vec<Ports>>>,
    size: usize,
}

impl OrientationCache {
    pub fn of(&mut self, graph: &Graph, piece: usize, cells: &[Cell]) -> Rc<Vec<Ports>> {
        if self.size > MOST_CACHED {
            *self = Self::default();
        }
        let (rule, needed) = (graph.port_rule(piece), graph.needed_ports(piece, cells));
        Rc::clone(self.lists.entry((rule, needed)).or_insert_with(|| {
            let list = rule.orientations(needed);
            self.size += list.len();
            Rc::new(list)
        }))
    }
}

/// Shows `visit` each way to pick one of every list, by the places of the picks.
pub fn for_each_combination(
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
pub fn is_lit(ports: impl Fn(usize) -> Ports, (from, side, to): Beam) -> bool {
    ports(from)[Sense::Out as usize] & side.bit() != 0
        && ports(to)[Sense::In as usize] & side.opposite().bit() != 0
}

/// For a placement of `pieces`, shows `visit` sets of extra beams, each with factors whose product is the
/// number of ways to turn the pieces that it stands for. A set may come more than once.
pub fn for_each_beam_set(
    graph: &Graph,
    pieces: &[usize],
    cells: &[Cell],
    cache: &mut OrientationCache,
    mut visit: impl FnMut(&[Beam], &[u32]) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut all = vec![Rc::default(); cells.len()];
    pieces.iter().for_each(|&piece| all[piece] = cache.of(graph, piece, cells));
    let possible = |piece: usize| {
        all[piece].iter().fold([0; 2], |any, ports| [any[0] | ports[0], any[1] | ports[1]])
    };
    let mut lines = graph.sight_lines(pieces, cells);
    lines.retain(|&line| !graph.has_edge(line.0, line.2) && is_lit(possible, line));
    lines.sort_unstable();
    // Orientations that agree on the sides that could make such a beam form one class.
    let mut relevant = vec![[0; 2]; cells.len()];
    for &(from, side, to) in &lines {
        relevant[from][Sense::Out as usize] |= side.bit();
        relevant[to][Sense::In as usize] |= side.opposite().bit();
    }
    let classes = |&piece: &usize| {
        let mut classes = BTreeMap::<Ports, u32>::new();
        all[piece].iter().for_each(|it| {
            *classes.entry([0, 1].map(|sense| it[sense] & relevant[piece][sense])).or_default() += 1
        });
        Vec::from_iter(classes)
    };
    let classes: Vec<_> = pieces.iter().map(classes).collect();
    let (mut ports, mut factors, mut extra) = (relevant.clone(), vec![0; pieces.len()], Vec::new());
    for_each_combination(&Vec::from_iter(classes.iter().map(Vec::len)), |picks| {
        (0..pieces.len()).for_each(|place| {
            (ports[pieces[place]], factors[place]) = classes[place][picks[place]]
        });
        extra.clear();
        extra.extend(lines.iter().filter(|&&line| is_lit(|piece| ports[piece], line)));
        visit(&extra, &factors)
    })
}

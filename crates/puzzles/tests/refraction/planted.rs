//! Missions that are read off a random layout, and so have an embedding.

use std::collections::{HashMap, HashSet};

use gridsmith_run::Random;

/// How a layout is grown. A fifth of its pieces are blockers.
#[derive(Clone, Copy, Debug)]
pub struct Plant {
    pub pieces: usize,
    pub dimensions: usize,
    /// The cells of the grid for each piece.
    pub room: f64,
    /// The most steps of a beam to a new piece. One that closes a cycle may have twice as many.
    pub reach: usize,
    /// The edges for each linked piece, if so many fit.
    pub density: f64,
}

struct Growth {
    width: i64,
    cells: Vec<Vec<i64>>,
    owners: HashMap<Vec<i64>, usize>,
    lit: HashSet<Vec<i64>>,
    /// By piece, the sides that have a beam, and whether it leaves there.
    beams: Vec<Vec<(usize, bool)>>,
    edges: Vec<(usize, usize)>,
}

impl Growth {
    /// Sends a beam at most `length` steps, to a new piece or else to an old one, if it can.
    fn shoot(&mut self, from: usize, side: usize, length: usize, makes_piece: bool) -> Option<()> {
        let (mut cell, mut path) = (self.cells[from].clone(), Vec::new());
        while path.len() < length && (path.is_empty() || !self.owners.contains_key(&cell)) {
            cell[side / 2] += [1, -1][side % 2];
            path.push(cell.clone());
        }
        let is_free = (0..self.width).contains(&cell[side / 2]) && !self.lit.contains(&cell);
        let owner = self.owners.get(&cell).copied();
        let is_used = self.beams[from].iter().any(|beam| beam.0 == side);
        (is_free && !is_used && owner.is_none() == makes_piece).then_some(())?;
        let to = owner.unwrap_or(self.cells.len());
        let takes = |piece: usize, leaves: bool| {
            let senses = self.beams.get(piece).into_iter().flatten().map(|beam| beam.1);
            let same = 1 + senses.clone().filter(|&it| it == leaves).count();
            same <= 3 && (same == 1 || senses.count() <= same)
        };
        let leaves = [true, false].into_iter().find(|&it| takes(from, it) && takes(to, !it))?;
        if makes_piece {
            self.owners.insert(cell.clone(), to);
            self.cells.push(cell);
            self.beams.push(Vec::new());
        }
        path.pop();
        self.lit.extend(path);
        self.beams[from].push((side, leaves));
        self.beams[to].push((side ^ 1, !leaves));
        self.edges.push(if leaves { (from, to) } else { (to, from) });
        Some(())
    }
}

fn kind(beams: &[(usize, bool)]) -> &'static str {
    let outputs = beams.iter().filter(|beam| beam.1).count();
    match (beams.len() - outputs, outputs) {
        (0, 1) => "source",
        (1, 0) => "target",
        (1, 1) if beams[0].0 / 2 != beams[1].0 / 2 => "bender",
        (_, 3) => "splitter3",
        (3, _) => "combiner3",
        (2, _) => "combiner2",
        _ => "splitter2",
    }
}

impl Plant {
    pub fn width(&self) -> u32 {
        (self.room * self.pieces as f64).powf(1.0 / self.dimensions as f64).ceil() as u32
    }

    /// Its pieces and edges are shuffled, so that their order tells nothing of the layout.
    pub fn mission(&self, random: &mut Random) -> String {
        let (width, linked) = (i64::from(self.width()), self.pieces * 4 / 5);
        let centre = vec![width / 2; self.dimensions];
        let mut growth = Growth {
            width,
            owners: HashMap::from([(centre.clone(), 0)]),
            cells: vec![centre],
            lit: HashSet::new(),
            beams: vec![Vec::new()],
            edges: Vec::new(),
        };
        for _ in 0..1000 * linked {
            let (count, side) = (growth.cells.len(), random.below(2 * self.dimensions));
            let lacks_edges = (growth.edges.len() as f64) < self.density * count as f64 - 1.0;
            if lacks_edges && random.chance(0.8) {
                growth.shoot(random.below(count), side, 2 * self.reach, false);
            } else if count < linked {
                growth.shoot(random.below(count), side, 1 + random.below(self.reach), true);
            } else if !lacks_edges {
                break;
            }
        }
        let (count, lit) = (growth.cells.len(), growth.lit.len());
        assert!(self.pieces + lit <= width.pow(self.dimensions as u32) as usize);
        let types = growth.beams.iter().enumerate();
        let mut facts =
            Vec::from_iter(types.map(|(it, beams)| format!("type({it},{}).", kind(beams))));
        facts.extend(growth.edges.iter().map(|(from, to)| format!("graph_edge({from},{to}).")));
        facts.push(format!("type(x(1..{}),blocker).", self.pieces - count));
        random.shuffle(&mut facts);
        facts.join("\n")
    }
}

/// So many separate loops of six pieces, each with a splitter and a combiner.
pub fn forks(copies: usize) -> String {
    let fork = "type(s(#),source; f(#),splitter2; b(#,1..2),bender; j(#),combiner2; t(#),target).
        graph_edge(s(#),f(#); f(#),b(#,1..2); b(#,1..2),j(#); j(#),t(#)).\n";
    (0..copies).map(|copy| fork.replace('#', &copy.to_string())).collect()
}

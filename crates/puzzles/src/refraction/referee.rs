//! The plain checker: it takes atoms as they come, traces every beam, and tests each rule by itself.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fmt;

use super::rules::{Atom, Cell, Kind, MAX_DIMENSIONS, Sense, Side, Task};

/// One of the six rules, or one of a designer's [`Wishes`](super::Wishes).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// R1: every piece has exactly one step of the grid on every axis.
    Position,
    /// R2: no two pieces share a cell.
    Overlap,
    /// R3: every piece has exactly the ports of its type, each on a real side.
    Ports,
    /// R4: no side is both an input and an output.
    Sides,
    /// R5: a bender turns.
    Bend,
    /// R6: every mission edge has its beam.
    Edge,
    /// A pinned atom holds.
    Pin,
    /// Mission edges are long enough.
    Spacing,
    /// Mission edges do not cross.
    Crossing,
    /// There are no other beams.
    ExtraBeam,
    /// The blockers are symmetric.
    Symmetry,
}

impl Rule {
    /// Such as `R2, overlap`.
    pub fn name(self) -> &'static str {
        const NAMES: [&str; 11] = [
            "R1, position",
            "R2, overlap",
            "R3, ports",
            "R4, sides",
            "R5, bend",
            "R6, edge",
            "pin",
            "spacing",
            "no crossings",
            "no extra beams",
            "symmetry",
        ];
        NAMES[self as usize]
    }
}

/// One way in which atoms break a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Violation {
    /// The rule.
    pub rule: Rule,
    /// The numbers of the pieces at fault.
    pub pieces: Vec<usize>,
    /// What is wrong, in words.
    pub detail: String,
}

impl fmt::Display for Violation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}", self.rule.name(), self.detail)
    }
}

/// What some atoms come to, valid or not.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    /// By piece, its cell, if it has just one.
    pub cells: Vec<Option<Cell>>,
    /// By piece, its ports on real sides.
    pub ports: Vec<BTreeSet<(Side, Sense)>>,
    /// Every beam, the extra ones too: from, to, and the side that it leaves by.
    pub beams: Vec<(usize, usize, Side)>,
    /// What is wrong with it, by rule. It is a valid embedding if there is nothing.
    pub violations: Vec<Violation>,
}

impl Layout {
    /// The steps on axes 2 and up at which there is a piece, in order.
    pub(super) fn layers(&self) -> Vec<Vec<u32>> {
        BTreeSet::from_iter(self.cells.iter().flatten().map(|cell| cell[2..].to_vec()))
            .into_iter()
            .collect()
    }
}

struct Check<'a> {
    task: &'a Task,
    layout: Layout,
}

impl<'a> Check<'a> {
    fn name(&self, piece: usize) -> &'a str {
        &self.task.mission.pieces[piece].name
    }

    fn fault(&mut self, rule: Rule, pieces: &[usize], detail: String) {
        self.layout.violations.push(Violation { rule, pieces: pieces.to_vec(), detail });
    }

    fn placed(&self) -> Vec<(usize, Cell)> {
        self.layout
            .cells
            .iter()
            .enumerate()
            .filter_map(|(piece, cell)| Some((piece, (*cell)?)))
            .collect()
    }

    fn read(&mut self, atoms: &BTreeSet<&Atom>) {
        let (grid, numbers) = (self.task.grid, self.task.mission.numbers());
        let mut steps: HashMap<(usize, usize), Vec<i64>> = HashMap::new();
        for &atom in atoms {
            let rule = if matches!(atom, Atom::At(..)) { Rule::Position } else { Rule::Ports };
            match (numbers.get(atom.piece()), atom) {
                (None, _) => {
                    self.fault(rule, &[], format!("{atom} is about no piece of the mission"))
                }
                (Some(&piece), &Atom::At(_, axis, step)) if axis < grid.dimensions() => {
                    steps.entry((piece, axis)).or_default().push(step);
                }
                (Some(&piece), &Atom::Port(_, side, sense)) if side.axis() < grid.dimensions() => {
                    self.layout.ports[piece].insert((side, sense));
                }
                (Some(&piece), _) => {
                    self.fault(rule, &[piece], format!("{atom} is on an axis that the grid lacks"))
                }
            }
        }
        for piece in 0..numbers.len() {
            let mut cell = Some([0; MAX_DIMENSIONS]);
            for axis in 0..grid.dimensions() {
                let detail = match steps.get(&(piece, axis)).map_or(&[][..], Vec::as_slice) {
                    &[step] if (0..grid.width().into()).contains(&step) => {
                        cell.iter_mut().for_each(|cell| cell[axis] = step as u32);
                        continue;
                    }
                    [step] => format!("is off the grid, at step {step}"),
                    steps => format!("has {} steps", steps.len()),
                };
                self.fault(
                    Rule::Position,
                    &[piece],
                    format!("{} {detail} on axis {axis}", self.name(piece)),
                );
                cell = None;
            }
            self.layout.cells.push(cell);
        }
    }

    fn check_pieces(&mut self) {
        let mut owners = HashMap::new();
        for (piece, cell) in self.placed() {
            if let Some(other) = owners.insert(cell, piece) {
                self.fault(
                    Rule::Overlap,
                    &[other, piece],
                    format!("{} and {} share a cell", self.name(other), self.name(piece)),
                );
            }
        }
        for (piece, ports) in self.layout.ports.clone().into_iter().enumerate() {
            let (name, kind) = (self.name(piece), self.task.mission.pieces[piece].kind);
            for sense in Sense::ALL {
                let (found, wanted) =
                    (ports.iter().filter(|port| port.1 == sense).count(), kind.ports(sense));
                if found != wanted {
                    let (sense, kind) = (sense.name(), kind.name());
                    self.fault(
                        Rule::Ports,
                        &[piece],
                        format!("{name} has {found} {sense}puts, and a {kind} has {wanted}"),
                    );
                }
            }
            for &(side, _) in ports.iter().filter(|port| port.1 == Sense::In) {
                if ports.contains(&(side, Sense::Out)) {
                    self.fault(
                        Rule::Sides,
                        &[piece],
                        format!("side {side} of {name} is both an input and an output"),
                    );
                }
                if kind == Kind::Bender
                    && self.task.grid.dimensions() > 1
                    && ports.contains(&(side.opposite(), Sense::Out))
                {
                    self.fault(Rule::Bend, &[piece], format!("the bender {name} goes straight on"));
                }
            }
        }
    }

    fn trace_beams(&mut self) {
        let line_of = |mut cell: Cell, axis: usize| {
            cell[axis] = 0;
            (axis, cell)
        };
        let (placed, mut lines) = (self.placed(), HashMap::<_, BTreeMap<u32, usize>>::new());
        let outputs = placed.iter().flat_map(|&(piece, cell)| {
            self.layout.ports[piece]
                .iter()
                .filter(|port| port.1 == Sense::Out)
                .map(move |port| (piece, cell, port.0))
        });
        let outputs: Vec<_> = outputs.collect();
        lines.extend(
            outputs.iter().map(|&(_, cell, side)| (line_of(cell, side.axis()), BTreeMap::new())),
        );
        for (&(piece, cell), axis) in
            placed.iter().flat_map(|it| self.task.grid.axes().map(move |axis| (it, axis)))
        {
            lines.entry(line_of(cell, axis)).and_modify(|line| _ = line.insert(cell[axis], piece));
        }
        for (piece, cell, side) in outputs {
            let (line, step) = (&lines[&line_of(cell, side.axis())], cell[side.axis()]);
            let nearest = if side.faces_larger() {
                line.range(step + 1..).next()
            } else {
                line.range(..step).next_back()
            };
            let receiver = nearest.filter(|(_, other)| {
                self.layout.ports[**other].contains(&(side.opposite(), Sense::In))
            });
            self.layout.beams.extend(receiver.map(|(_, &other)| (piece, other, side)));
        }
    }

    fn check_edges(&mut self) {
        let (mission, wishes) = (&self.task.mission, &self.task.wishes);
        let beams: HashMap<_, _> =
            self.layout.beams.iter().map(|&(from, to, side)| ((from, to), side)).collect();
        for name in &mission.undeclared {
            self.fault(Rule::Edge, &[], format!("an edge names {name}, which has no type"));
        }
        let mut lit = HashMap::new();
        for &(from, to) in &mission.edges {
            let edge = format!("from {} to {}", self.name(from), self.name(to));
            let ends = self.layout.cells[from].zip(self.layout.cells[to]);
            let Some((side, (mut cell, end))) = beams.get(&(from, to)).zip(ends) else {
                self.fault(Rule::Edge, &[from, to], format!("there is no beam {edge}"));
                continue;
            };
            let axis = side.axis();
            let (low, high) = (cell[axis].min(end[axis]), cell[axis].max(end[axis]));
            if high - low < wishes.spacing {
                self.fault(
                    Rule::Spacing,
                    &[from, to],
                    format!("the beam {edge} is only {} long", high - low),
                );
            }
            for step in (low + 1..high).take_while(|_| wishes.forbids_crossings) {
                cell[axis] = step;
                if let Some(other) = lit.insert(cell, edge.clone()) {
                    self.fault(
                        Rule::Crossing,
                        &[from, to],
                        format!("the beam {edge} crosses that {other}"),
                    );
                }
            }
        }
        let edges: HashSet<_> = mission.edges.iter().collect();
        for (from, to, _) in
            self.layout.beams.clone().into_iter().filter(|_| wishes.forbids_extra_beams)
        {
            if !edges.contains(&(from, to)) {
                self.fault(
                    Rule::ExtraBeam,
                    &[from, to],
                    format!("there is a beam from {} to {}", self.name(from), self.name(to)),
                );
            }
        }
    }

    fn check_symmetry(&mut self) {
        let Some(symmetry) = self.task.wishes.symmetry else { return };
        let mut blockers = self.placed();
        blockers.retain(|&(piece, _)| self.task.mission.pieces[piece].kind == Kind::Blocker);
        let cells: HashSet<Cell> = blockers.iter().map(|blocker| blocker.1).collect();
        for (piece, cell) in blockers {
            if !cells.contains(&symmetry.image(self.task.grid, cell)) {
                self.fault(
                    Rule::Symmetry,
                    &[piece],
                    format!("there is no blocker across from {}", self.name(piece)),
                );
            }
        }
    }
}

/// Works out what `atoms` come to, and every rule of `task` that they break. Repeats change nothing.
pub fn judge(task: &Task, atoms: &[Atom]) -> Layout {
    let (atoms, ports) =
        (BTreeSet::from_iter(atoms), vec![BTreeSet::new(); task.mission.pieces.len()]);
    let mut check = Check {
        task,
        layout: Layout { cells: Vec::new(), ports, beams: Vec::new(), violations: Vec::new() },
    };
    check.read(&atoms);
    check.check_pieces();
    check.trace_beams();
    check.check_edges();
    check.check_symmetry();
    for pin in task.wishes.pins.iter().filter(|pin| !atoms.contains(pin)) {
        check.fault(Rule::Pin, &[], format!("{pin} does not hold"));
    }
    check.layout.violations.sort_by_key(|violation| violation.rule as u8);
    check.layout
}

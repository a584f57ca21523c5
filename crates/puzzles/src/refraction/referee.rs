//! The plain checker: it takes atoms as they come, traces every beam, and tests each rule by itself.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fmt;

use super::rules::{Atom, Cell, Kind, MAX_DIMENSIONS, Sense, Side, Task};

/// The atoms read between two checks whether to stop.
const POLL_INTERVAL: usize = 1 << 14;

/// One of the six rules, or one of a designer's [`Wishes`](super::Wishes).
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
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

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

/// One way in which atoms break a rule.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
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
#[derive(Clone, Debug, PartialEq, Eq, Default, serde::Serialize)]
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

/// The steps on axes 2 and up.
pub(super) type Layer = [u32; MAX_DIMENSIONS - 2];

impl Layout {
    /// The steps on axes 2 and up at which there is a piece, in order.
    pub(super) fn layers(&self) -> Vec<Layer> {
        let mut layers =
            Vec::from_iter(self.cells.iter().flatten().map(|&[_, _, layer @ ..]| layer));
        layers.sort_unstable();
        layers.dedup();
        layers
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

    fn add_violation(&mut self, rule: Rule, pieces: &[usize], detail: String) {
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

    /// Sorts the atoms by piece. Says `None` if it has to stop.
    fn read(&mut self, atoms: &[Atom], should_stop: &dyn Fn() -> bool) -> Option<()> {
        let (grid, numbers) = (self.task.grid, self.task.mission.numbers());
        let (mut steps, mut strays) = (vec![Vec::new(); numbers.len()], BTreeSet::new());
        for batch in atoms.chunks(POLL_INTERVAL) {
            for atom in batch {
                match (numbers.get(atom.piece()), atom) {
                    (Some(&piece), &Atom::At(_, axis, step)) if axis < grid.dimensions() => {
                        steps[piece].push((axis, step));
                    }
                    (Some(&piece), &Atom::Port(_, side, sense))
                        if side.axis() < grid.dimensions() =>
                    {
                        self.layout.ports[piece].insert((side, sense));
                    }
                    (piece, _) => drop(strays.insert((atom, piece))),
                }
            }
            if batch.len() == POLL_INTERVAL && should_stop() {
                return None;
            }
        }
        for (atom, piece) in strays {
            let rule = if matches!(atom, Atom::At(..)) { Rule::Position } else { Rule::Ports };
            let detail = match piece {
                None => format!("{atom} is about no piece of the mission"),
                Some(_) => format!("{atom} is on an axis that the grid lacks"),
            };
            self.add_violation(rule, piece.copied().as_slice(), detail);
        }
        for (piece, mut steps) in steps.into_iter().enumerate() {
            steps.sort_unstable();
            steps.dedup();
            let mut cell = Some([0; MAX_DIMENSIONS]);
            for axis in 0..grid.dimensions() {
                let detail = match steps.chunk_by(|a, b| a.0 == b.0).find(|it| it[0].0 == axis) {
                    Some(&[(_, step)]) if (0..grid.width().into()).contains(&step) => {
                        cell.iter_mut().for_each(|cell| cell[axis] = step as u32);
                        continue;
                    }
                    Some([(_, step)]) => format!("is off the grid, at step {step}"),
                    steps => format!("has {} steps", steps.map_or(0, <[_]>::len)),
                };
                self.add_violation(
                    Rule::Position,
                    &[piece],
                    format!("{} {detail} on axis {axis}", self.name(piece)),
                );
                cell = None;
            }
            self.layout.cells.push(cell);
        }
        Some(())
    }

    fn check_pieces(&mut self) {
        let mut owners = HashMap::new();
        for (piece, cell) in self.placed() {
            if let Some(other) = owners.insert(cell, piece) {
                self.add_violation(
                    Rule::Overlap,
                    &[other, piece],
                    format!("{} and {} share a cell", self.name(other), self.name(piece)),
                );
            }
        }
        for (piece, ports) in self.layout.ports.clone().into_iter().enumerate() {
            let declared = &self.task.mission.pieces[piece];
            let (name, kind) = (&declared.name, declared.kind);
            for sense in Sense::ALL {
                let (found, wanted) =
                    (ports.iter().filter(|port| port.1 == sense).count(), declared.ports(sense));
                if found != wanted {
                    let (sense, kind) = (sense.name(), declared.type_name());
                    self.add_violation(
                        Rule::Ports,
                        &[piece],
                        format!("{name} has {found} {sense}puts, and a {kind} has {wanted}"),
                    );
                }
            }
            for &(side, _) in ports.iter().filter(|port| port.1 == Sense::In) {
                if ports.contains(&(side, Sense::Out)) {
                    self.add_violation(
                        Rule::Sides,
                        &[piece],
                        format!("side {side} of {name} is both an input and an output"),
                    );
                }
                if kind == Kind::Bender
                    && self.task.grid.dimensions() > 1
                    && ports.contains(&(side.opposite(), Sense::Out))
                {
                    self.add_violation(
                        Rule::Bend,
                        &[piece],
                        format!("the bender {name} goes straight on"),
                    );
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
            self.add_violation(Rule::Edge, &[], format!("an edge names {name}, which has no type"));
        }
        let words = |from: usize, to: usize| {
            format!("from {} to {}", mission.pieces[from].name, mission.pieces[to].name)
        };
        let mut lit = HashMap::new();
        for &(from, to) in &mission.edges {
            let edge = words(from, to);
            let ends = self.layout.cells[from].zip(self.layout.cells[to]);
            let Some((side, (mut cell, end))) = beams.get(&(from, to)).zip(ends) else {
                self.add_violation(Rule::Edge, &[from, to], format!("there is no beam {edge}"));
                continue;
            };
            let axis = side.axis();
            let (low, high) = (cell[axis].min(end[axis]), cell[axis].max(end[axis]));
            if high - low < wishes.spacing {
                self.add_violation(
                    Rule::Spacing,
                    &[from, to],
                    format!("the beam {edge} is only {} long", high - low),
                );
            }
            for step in (low + 1..high).take_while(|_| wishes.forbids_crossings) {
                cell[axis] = step;
                if let Some(other) = lit.insert(cell, (from, to)) {
                    self.add_violation(
                        Rule::Crossing,
                        &[from, to],
                        format!("the beam {edge} crosses that {}", words(other.0, other.1)),
                    );
                }
            }
        }
        let edges: HashSet<_> = mission.edges.iter().collect();
        for (from, to, _) in
            self.layout.beams.clone().into_iter().filter(|_| wishes.forbids_extra_beams)
        {
            if !edges.contains(&(from, to)) {
                self.add_violation(
                    Rule::ExtraBeam,
                    &[from, to],
                    format!("there is a beam from {} to {}", self.name(from), self.name(to)),
                );
            }
        }
    }

    fn check_pins(&mut self, atoms: &[Atom]) {
        let pins = &self.task.wishes.pins;
        let mut missing = BTreeSet::from_iter(pins);
        atoms.iter().for_each(|atom| _ = missing.remove(atom));
        for pin in pins.iter().filter(|pin| missing.contains(pin)) {
            self.add_violation(Rule::Pin, &[], format!("{pin} does not hold"));
        }
    }

    fn check_symmetry(&mut self) {
        let Some(symmetry) = self.task.wishes.symmetry else { return };
        let mut blockers = self.placed();
        blockers.retain(|&(piece, _)| self.task.mission.pieces[piece].kind == Kind::Blocker);
        let cells: HashSet<Cell> = blockers.iter().map(|blocker| blocker.1).collect();
        for (piece, cell) in blockers {
            if !cells.contains(&symmetry.image(self.task.grid, cell)) {
                self.add_violation(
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
    judge_unless(task, atoms, &|| false).expect("nothing stops it")
}

/// The same, or `None` if `should_stop` says so first. A small embedding is always judged whole.
pub(super) fn judge_unless(
    task: &Task,
    atoms: &[Atom],
    should_stop: &dyn Fn() -> bool,
) -> Option<Layout> {
    let ports = vec![BTreeSet::new(); task.mission.pieces.len()];
    let mut check = Check { task, layout: Layout { ports, ..Layout::default() } };
    check.read(atoms, should_stop)?;
    for step in [Check::check_pieces, Check::trace_beams, Check::check_edges, Check::check_symmetry]
    {
        if atoms.len() >= POLL_INTERVAL && should_stop() {
            return None;
        }
        step(&mut check);
    }
    check.check_pins(atoms);
    check.layout.violations.sort_by_key(|violation| violation.rule as u8);
    Some(check.layout)
}

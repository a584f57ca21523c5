//! From the graph to a program: drops what no score needs, and gives the rest its registers and cells.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use gridsmith_grid::Offset3;

use super::graph::{self, Counter, Graph, Id, Layer, Node, ZERO};
use super::lower::Lowered;
use super::program::{
    Addend, Code, Effect, Field, Gather, Index, Network, NetworkTotal, Operation, Program, Push,
    Routine, Total, Watch,
};
use super::tally::Fold;
use crate::game::rules::arithmetic::Binary;
use crate::game::rules::error::{Checked, Mistake};
use crate::game::rules::limits::COMPILING;

struct Linker<'a> {
    graph: &'a Graph,
    program: Program,
    /// For each node that is needed and is no constant: its register and its operation.
    registers: BTreeMap<Id, usize>,
    operations: BTreeMap<Id, Operation>,
    /// By part, the nodes whose registers it gives out.
    roots: Vec<Vec<Id>>,
    /// The slots of layers that are gathered, and of pushes by word and shape.
    layers: BTreeMap<Layer, usize>,
    pushes: BTreeMap<(usize, usize), usize>,
    networks: Vec<(graph::Network, Vec<Id>)>,
    /// The bit among the watchers of each gather and each network's total.
    bits: BTreeMap<Id, u64>,
}

pub fn link(Lowered { graph, value, violations }: &Lowered, parts: usize) -> Checked<Program> {
    let results: Vec<Id> = violations.iter().chain([value]).copied().collect();
    let live = closure(&results, |id| needs(graph, id));
    let program = Program {
        registers: live.iter().map(|&id| graph.constant(id).unwrap_or(0.0)).collect(),
        offsets: Vec::new(),
        routines: vec![Routine::default(); parts + 2],
        effects: Vec::new(),
        readers: Vec::new(),
        watchers: [0; 256],
        lists: Vec::new(),
        fields: Vec::new(),
        gathers: Vec::new(),
        networks: Vec::new(),
        totals: Vec::new(),
        published: Vec::new(),
        score: Code::new(),
        value: 0,
        violations: Vec::new(),
        uses_position: live.iter().any(|&id| matches!(graph.nodes[id], Node::Position(_))),
    };
    let mut linker = Linker {
        graph,
        program,
        registers: live.iter().copied().zip(0..).collect(),
        operations: BTreeMap::new(),
        roots: vec![Vec::new(); parts + 2],
        layers: BTreeMap::new(),
        pushes: BTreeMap::new(),
        networks: Vec::new(),
        bits: BTreeMap::new(),
    };
    linker.pack_counters(&live);
    for id in live {
        if let Some(operation) = linker.operation(id) {
            linker.operations.insert(id, operation);
        }
    }
    linker.finish_routines()?;
    linker.finish_networks();
    Ok(Program {
        score: linker.code(&results),
        value: linker.registers[value],
        violations: violations.iter().map(|it| linker.registers[it]).collect(),
        ..linker.program
    })
}

/// `roots` and all that they lead to, in the order of the graph.
fn closure(roots: &[Id], next: impl Fn(Id) -> Vec<Id>) -> BTreeSet<Id> {
    let (mut found, mut pending) = (BTreeSet::new(), roots.to_vec());
    while let Some(id) = pending.pop() {
        if found.insert(id) {
            pending.extend(next(id));
        }
    }
    found
}

/// The nodes that `id` needs, on any tile.
fn needs(graph: &Graph, id: Id) -> Vec<Id> {
    let (layers, others): (BTreeSet<Layer>, _) = match &graph.nodes[id] {
        Node::Counter(Counter { terms, .. }) | Node::Total(_, terms) => {
            ([*terms].into(), Vec::new())
        }
        Node::Gather(it) => {
            (it.arms.iter().map(|arm| arm.1).chain(it.line.map(|it| it.0)).collect(), Vec::new())
        }
        Node::Network(network, _, terms, _) => ([network.roles, *terms].into(), Vec::new()),
        Node::Each(network, _, term) => ([network.roles].into(), vec![*term]),
        node => return node.operands(),
    };
    layers.into_iter().flat_map(|it| &graph.layers[it]).copied().chain(others).collect()
}

impl Linker<'_> {
    fn directions(&mut self, offsets: impl IntoIterator<Item = Offset3>) -> Range<usize> {
        let first = self.program.offsets.len();
        self.program.offsets.extend(offsets);
        first..self.program.offsets.len()
    }

    fn slot(&mut self, effect: Effect) -> usize {
        self.program.effects.push(effect);
        self.program.effects.len() - 1
    }

    /// A slot to which each part gives its node of `layer`.
    fn output(&mut self, layer: Layer, effect: Effect) -> usize {
        let slot = self.slot(effect);
        for (part, &id) in self.graph.layers[layer].iter().enumerate().filter(|it| *it.1 != ZERO) {
            self.program.routines[part].outputs.push((slot, self.registers[&id]));
            self.roots[part].push(id);
        }
        slot
    }

    /// Packs the counters into as few words as come easily, so that one addition serves several.
    fn pack_counters(&mut self, live: &BTreeSet<Id>) {
        let graph = self.graph;
        let counter =
            |&id: &Id| if let Node::Counter(it) = &graph.nodes[id] { Some((id, it)) } else { None };
        let mut used: Vec<u32> = Vec::new();
        for (id, &Counter { grain, bias, bits, .. }) in live.iter().filter_map(counter) {
            let word = used.iter().position(|it| it + bits <= u64::BITS).unwrap_or(used.len());
            used.resize(used.len().max(word + 1), 0);
            self.operations.insert(id, Operation::Counter(self.program.fields.len() as Index));
            let (mask, unit) = ((1 << bits) - 1, 2_f64.powi(grain));
            self.program.fields.push(Field { word, shift: used[word], mask, bias, unit });
            used[word] += bits;
        }
        self.program.readers = vec![[0; 256]; used.len()];
        self.program.effects = vec![Effect::None; used.len()];
        for (field, (_, counter)) in live.iter().filter_map(counter).enumerate() {
            for (part, &term) in
                graph.layers[counter.terms].iter().enumerate().filter(|it| *it.1 != ZERO)
            {
                self.push(self.program.fields[field], part, counter.shapes[part], term);
            }
        }
    }

    fn push(
        &mut self,
        Field { word, shift, unit, .. }: Field,
        part: usize,
        shape: usize,
        term: Id,
    ) {
        let slot = self.pushes.get(&(word, shape)).copied().unwrap_or_else(|| {
            let directions = self.directions(self.graph.shapes[shape].iter().copied());
            self.slot(Effect::Push { word, directions })
        });
        self.pushes.insert((word, shape), slot);
        let pushes = &mut self.program.routines[part].pushes;
        let place = pushes.iter().position(|it| it.slot == slot).unwrap_or_else(|| {
            pushes.push(Push { slot, constant: 0, addends: Vec::new() });
            pushes.len() - 1
        });
        let push = &mut pushes[place];
        if let Some(number) = self.graph.constant(term) {
            push.constant = push.constant.wrapping_add((((number / unit) as i64) << shift) as u64);
        } else {
            push.addends.push(Addend { register: self.registers[&term], scale: 1.0 / unit, shift });
            self.roots[part].push(term);
        }
    }

    fn operation(&mut self, id: Id) -> Option<Operation> {
        let register = |id: &Id| self.registers[id] as Index;
        Some(match &self.graph.nodes[id] {
            Node::Number(_) | Node::Counter(_) => return None,
            Node::Position(axis) => Operation::Position(*axis as Index),
            Node::Terrain => Operation::Terrain,
            Node::Unary(operator, a) => Operation::Unary(*operator, register(a)),
            Node::Binary(operator, a, b) => {
                let are_whole = [a, b].iter().all(|&&it| self.graph.bounds[it].is_small_whole());
                binary(
                    *operator,
                    register(a),
                    register(b),
                    self.graph.bounds[id].may_fail,
                    are_whole,
                )
            }
            Node::Select(test, a, b) => Operation::Select(register(test), register(a), register(b)),
            Node::Otherwise(a, b) => Operation::Otherwise(register(a), register(b)),
            Node::Fold(fold, terms) => {
                self.program.lists.push(terms.iter().map(|it| self.registers[it]).collect());
                Operation::Fold(*fold, self.program.lists.len() as Index - 1)
            }
            Node::Gather(gather) => self.gather(id, gather),
            &Node::Network(network, fold, terms, is_any) => {
                let number = self.network(network);
                let total = self.program.networks[number].totals.len();
                let slot = self.output(terms, Effect::NetworkTerm(number, total));
                self.program.networks[number].totals.push(NetworkTotal { fold, slot, is_any });
                self.bits.insert(id, 1 << (63 - number % 64));
                Operation::Network(number as Index, total as Index)
            }
            &Node::Total(fold, terms) => {
                let place = self.output(terms, Effect::Total(self.program.totals.len(), fold));
                let is_inventory =
                    self.graph.layers[terms].iter().all(|&it| self.graph.constant(it).is_some());
                self.total(Total { fold, place, network: None, is_inventory })
            }
            &Node::Each(network, fold, term) => self.each(network, fold, term),
        })
    }

    fn total(&mut self, total: Total) -> Operation {
        self.program.totals.push(total);
        Operation::Total(self.program.totals.len() as Index - 1)
    }

    fn each(&mut self, network: graph::Network, fold: Fold, term: Id) -> Operation {
        let number = self.network(network);
        self.networks[number].1.push(term);
        self.program.networks[number]
            .terms
            .push((self.program.totals.len(), self.registers[&term]));
        self.total(Total { fold, place: 0, network: Some(number), is_inventory: false })
    }

    fn gathered(&mut self, layer: Layer) -> usize {
        let slot = self
            .layers
            .get(&layer)
            .copied()
            .unwrap_or_else(|| self.output(layer, Effect::Layer(Vec::new())));
        self.layers.insert(layer, slot);
        slot
    }

    fn gather(&mut self, id: Id, graph::Gather { fold, arms, line }: &graph::Gather) -> Operation {
        let (number, directions) =
            (self.program.gathers.len(), self.directions(arms.iter().map(|it| it.0)));
        let slots: Vec<usize> = arms.iter().map(|it| self.gathered(it.1)).collect();
        let (line, bit) =
            (line.map(|(layer, steps)| (self.gathered(layer), steps)), 1 << (number % 64));
        let singles = slots.iter().zip(directions.clone()).map(|(&slot, it)| (slot, it..it + 1));
        for (slot, directions) in singles.chain(line.map(|it| (it.0, directions.clone()))) {
            let Effect::Layer(watches) = &mut self.program.effects[slot] else { continue };
            match watches.last_mut().filter(|it| {
                it.bit == bit && it.line == line && it.directions.end == directions.start
            }) {
                Some(last) => last.directions.end = directions.end,
                None => watches.push(Watch { directions, line, bit }),
            }
        }
        self.bits.insert(id, bit);
        self.program.gathers.push(Gather {
            fold: *fold,
            is_exact: *fold == Fold::Sum && self.graph.bounds[id].is_small_whole(),
            first_direction: directions.start,
            slots,
            line,
        });
        Operation::Gather(number as Index)
    }

    fn network(&mut self, network: graph::Network) -> usize {
        self.networks.iter().position(|it| it.0 == network).unwrap_or_else(|| {
            let number = self.networks.len();
            let directions = self.directions(self.graph.shapes[network.shape].iter().copied());
            let (role, label) =
                (self.output(network.roles, Effect::Role(number)), self.slot(Effect::None));
            let (totals, code, terms) = Default::default();
            self.program.networks.push(Network {
                directions,
                role,
                label,
                totals,
                code,
                terms,
                bit: 0,
            });
            self.networks.push((network, Vec::new()));
            number
        })
    }

    fn on_one_tile(&self, roots: &[Id]) -> BTreeSet<Id> {
        closure(roots, |id| self.graph.nodes[id].operands())
    }

    fn code(&self, roots: &[Id]) -> Code {
        let line = |id| Some((self.registers[&id] as Index, *self.operations.get(&id)?));
        self.on_one_tile(roots).into_iter().filter_map(line).collect()
    }

    fn finish_routines(&mut self) -> Checked<()> {
        let (mut size, mut published) = (0, BTreeSet::new());
        for (part, roots) in std::mem::take(&mut self.roots).iter().enumerate() {
            let (mut code, mut work) = (self.code(roots), 1);
            let bits = self.on_one_tile(roots).into_iter().filter_map(|id| self.bits.get(&id));
            let watched = bits.fold(0, |all, bit| all | bit);
            let program = &mut self.program;
            program.watchers[part] = watched;
            for (_, operation) in &mut code {
                match *operation {
                    Operation::Total(total) => {
                        *operation = Operation::Published(total);
                        program.routines[part].reads_totals = true;
                        published.insert(total as usize);
                    }
                    Operation::Counter(field) => {
                        let Field { word, shift, mask, .. } = program.fields[field as usize];
                        program.readers[word][part] |= mask << shift;
                    }
                    Operation::Network(number, _) => {
                        program.networks[number as usize].bit = 1 << (63 - number % 64)
                    }
                    Operation::Gather(number) => {
                        let Gather { slots, line, .. } = &program.gathers[number as usize];
                        work += slots.len() * line.map_or(1, |it| it.1);
                    }
                    _ => {}
                }
            }
            let routine = &mut program.routines[part];
            routine.slots = routine
                .pushes
                .iter()
                .map(|it| it.slot)
                .chain(routine.outputs.iter().map(|it| it.0))
                .collect();
            routine.writes = vec![false; program.effects.len()];
            routine.slots.iter().for_each(|&slot| routine.writes[slot] = true);
            size += code.len() + program.effects.len() / 16;
            (routine.work, routine.code) = (work + code.len() + routine.slots.len(), code);
            Mistake::limit(0, size, COMPILING, "steps to compile the formulas")?;
        }
        self.program.published.extend(published);
        Ok(())
    }

    fn finish_networks(&mut self) {
        for number in 0..self.networks.len() {
            self.program.networks[number].code = self.code(&self.networks[number].1);
            let network = &self.program.networks[number];
            for (term, &(total, _)) in network.terms.iter().enumerate() {
                self.program.totals[total].place = network.term(term);
            }
        }
    }
}

fn binary(operator: Binary, a: Index, b: Index, may_fail: bool, are_whole: bool) -> Operation {
    match operator {
        _ if may_fail => Operation::Binary(operator, a, b),
        Binary::Add => Operation::Add(a, b),
        Binary::Subtract => Operation::Subtract(a, b),
        Binary::Multiply => Operation::Multiply(a, b),
        Binary::Divide => Operation::Divide(a, b),
        Binary::Min => Operation::Min(a, b),
        Binary::Max => Operation::Max(a, b),
        Binary::Equal if are_whole => Operation::Equal(a, b),
        Binary::Unequal if are_whole => Operation::Unequal(a, b),
        Binary::Less if are_whole => Operation::Less(a, b),
        Binary::Greater if are_whole => Operation::Less(b, a),
        Binary::AtMost if are_whole => Operation::AtMost(a, b),
        Binary::AtLeast if are_whole => Operation::AtMost(b, a),
        _ => Operation::Binary(operator, a, b),
    }
}

//! Branch and bound over the switches, depth first.
//!
//! A switch that is not set yet acts as a source, which gives an upper bound. If the best flow then
//! uses one in part, the search tries it on and off. Each setting is solved by maximum flow if that is
//! enough, and else by the linear program, which carries on from its last basis.

use gridsmith_run::{Control, Progress, StopReason};

use super::by_max_flow::Relaxed;
use super::flow::allows;
use super::meter::Meter;
use super::program::Program;
use super::{Cut, Flow, Fraction, Optimum, Outcome, Stopped};
use crate::{Network, Node, Scratch, Verdict};

/// A part of the search that is still to do.
struct Branch {
    /// How many switches were set above it.
    depth: usize,
    /// The switch that it sets, and what that adds. The root sets none.
    choice: Option<(usize, u64)>,
    upper_bound: Fraction,
}

struct Search<'a> {
    network: &'a Network,
    /// The network, with a fixed node for each switch that is set.
    setting: Network,
    /// The switches that branches have set, in order.
    trail: Vec<usize>,
    open: Vec<Branch>,
    best: Option<Optimum>,
    meter: Meter<'a>,
    scratch: Scratch,
    program: Option<Program>,
}

/// `network` must be valid.
pub(super) fn search(network: &Network, control: &dyn Control) -> Outcome {
    let supplies = network.nodes.iter().map(|(node, _)| node.fixed_supply() + node.free_supply());
    let root = Branch { depth: 0, choice: None, upper_bound: supplies.map(Fraction::from).sum() };
    let mut search = Search {
        network,
        setting: network.clone(),
        trail: Vec::new(),
        open: vec![root],
        best: None,
        meter: Meter { control, work: 0 },
        scratch: Scratch::new(),
        program: None,
    };
    while let Some(branch) = search.open.pop() {
        match search.explore(&branch) {
            Ok(None) => {}
            Ok(Some(cut)) => return Outcome::Infeasible(cut),
            Err(reason) => return search.stopped(reason, branch),
        }
    }
    Outcome::Optimal(search.best.expect("less supply never hurts, so all switches can be off"))
}

impl Search<'_> {
    /// Gives a cut if `branch` shows that the whole network is infeasible.
    fn explore(&mut self, branch: &Branch) -> Result<Option<Cut>, StopReason> {
        if !self.would_improve(&branch.upper_bound) {
            return Ok(None);
        }
        for switch in self.trail.drain(branch.depth..) {
            self.setting.nodes[switch] = self.network.nodes[switch];
        }
        if let Some((switch, amount)) = branch.choice {
            self.setting.nodes[switch].0 = Node::Fixed(amount);
            self.trail.push(switch);
        }
        let optimum = match self.solve_setting()? {
            Relaxed::Infeasible(cut) if branch.choice.is_none() => return Ok(Some(cut)),
            Relaxed::Optimal(optimum) if self.would_improve(optimum.flow.value()) => optimum,
            _ => return Ok(None),
        };
        let upper_bound = optimum.flow.value().clone();
        let Some((amount, switch)) = self.largest_partial_switch(&optimum.flow) else {
            let value = upper_bound.to_f64();
            self.meter.control.report(Progress::new(self.meter.work, value, value));
            self.best = Some(optimum);
            return Ok(None);
        };
        if branch.choice.is_none() {
            self.turn_off_what_never_fits()?;
        }
        let depth = self.trail.len();
        self.open.extend([0, amount].map(|amount| Branch {
            depth,
            choice: Some((switch, amount)),
            upper_bound: upper_bound.clone(),
        }));
        Ok(None)
    }

    fn would_improve(&self, value: &Fraction) -> bool {
        self.best.as_ref().is_none_or(|best| value > best.flow.value())
    }

    /// Leaves the setting undecided only if it cannot improve on the best flow.
    fn solve_setting(&mut self) -> Result<Relaxed, StopReason> {
        self.meter.tick()?;
        let Scratch { relaxation, wide_relaxation, .. } = &mut self.scratch;
        match relaxation.solve(&self.setting).or_else(|_| wide_relaxation.solve(&self.setting)) {
            Ok(Relaxed::Undecided(bound)) if self.would_improve(&bound) => {}
            Ok(decided) => return Ok(decided),
            // The amounts overflow machine words, which the linear program does not mind.
            Err(_) => {}
        }
        let program = self.program.get_or_insert_with(|| Program::new(self.network));
        program.solve(&self.setting, &mut self.meter)
    }

    /// Its amount and its number.
    fn largest_partial_switch(&self, flow: &Flow) -> Option<(u64, usize)> {
        let partial = self.setting.nodes().filter(|&(id, node)| !allows(node, &flow[id]));
        partial.map(|(id, node)| (node.free_supply(), id.index())).max()
    }

    /// A switch that does not fit even alone would loosen the bound of every branch.
    fn turn_off_what_never_fits(&mut self) -> Result<(), StopReason> {
        for (id, node) in self.network.nodes() {
            let Node::Switch(amount) = node else { continue };
            self.meter.tick()?;
            self.setting.nodes[id.index()].0 = Node::Fixed(amount);
            let may_fit = self.setting.feasibility(&mut self.scratch) != Ok(Verdict::Infeasible);
            self.setting.nodes[id.index()].0 = if may_fit { node } else { Node::Fixed(0) };
        }
        Ok(())
    }

    /// `branch` was under way, so its bound is above the best value.
    fn stopped(self, reason: StopReason, branch: Branch) -> Outcome {
        let bounds = self.open.into_iter().map(|branch| branch.upper_bound);
        let upper_bound = bounds.fold(branch.upper_bound, Fraction::max);
        Outcome::Stopped(Stopped { reason, best: self.best.map(|best| best.flow), upper_bound })
    }
}

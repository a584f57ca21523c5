//! Whether the exchangers can carry every surplus to spare cooling: a question for the flow engine.

use gridsmith_flow::{Network, Node, NodeId, Scratch, Verdict};

use super::board::{Board, INSIDE, PADDED, beside, grown, indices};
use super::catalogue::{Catalogue, class};

/// The flow network and its work space, kept so that a warm evaluator allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct FlowScratch {
    network: Network,
    scratch: Scratch,
}

/// The hull as a node of the network.
#[derive(Clone, Copy)]
pub struct Hull {
    /// Its heat, for the exchangers and `vents` to take as they can.
    pub heat: f32,
    pub vents: u64,
    /// Whether those can hand heat back, as they do to the game's hull when it is below 0.
    pub may_be_refilled: bool,
}

impl FlowScratch {
    /// `surplus` is for `ticks` ticks.
    #[inline(always)]
    pub fn is_feasible(
        &mut self,
        catalogue: &Catalogue,
        board: &Board,
        surplus: &[f32; PADDED],
        hull: Hull,
        ticks: f32,
    ) -> bool {
        let (exchangers, at_hull) =
            (board.sets[class::SIDE_EXCHANGER], board.sets[class::HULL_EXCHANGER]);
        let linked = grown(exchangers) & board.sets[class::STORE] | at_hull | hull.vents;
        let bits = surplus[INSIDE].iter().zip(0..64);
        let overloaded = bits.fold(0, |set, (&heat, bit)| set | u64::from(heat > 0.0) << bit);
        if overloaded & !linked != 0 {
            return false;
        } else if hull.heat == 0.0
            && (overloaded == 0
                || is_settled_locally(catalogue, board, *surplus, overloaded, ticks))
        {
            return true;
        }

        let Self { network, scratch } = self;
        network.clear();
        let core = network.add_node(Node::Fixed(hull.heat as u64));
        let mut nodes: [NodeId; PADDED] = [core; PADDED];
        for index in indices(linked) {
            let amount = surplus[index].abs() as u32 as u64;
            let node = if surplus[index] > 0.0 { Node::Fixed(amount) } else { Node::Sink(amount) };
            nodes[index] = network.add_node(node);
        }
        let of = |index: usize| catalogue.of(board.parts[index]);
        let mut link = |from: NodeId, to: NodeId, rate: f32, is_two_way: bool| {
            let capacity = Some((rate * ticks) as u32 as u64);
            network.add_edge(from, to, capacity);
            if is_two_way {
                network.add_edge(to, from, capacity);
            }
        };
        for index in indices(exchangers) {
            for other in beside(index).into_iter().filter(|&other| nodes[other] != core) {
                link(nodes[index], nodes[other], of(index).side.into(), true);
            }
        }
        indices(at_hull).for_each(|index| link(core, nodes[index], of(index).core, true));
        indices(hull.vents).for_each(|it| link(core, nodes[it], of(it).draw, false));
        for index in indices(hull.vents).filter(|_| hull.may_be_refilled) {
            network.add_edge(nodes[index], core, None);
        }
        network.feasibility(scratch) != Ok(Verdict::Infeasible)
    }
}

/// Whether it is enough for each exchanger in turn to pass heat among itself and its own neighbours. It
/// usually is, and that spares building a network.
#[inline(always)]
fn is_settled_locally(
    catalogue: &Catalogue,
    board: &Board,
    mut surplus: [f32; PADDED],
    overloaded: u64,
    ticks: f32,
) -> bool {
    let smaller = |a: f32, b: f32| if a < b { a } else { b };
    let positive = |a: f32| if a > 0.0 { a } else { 0.0 };
    for exchanger in indices(board.sets[class::SIDE_EXCHANGER]) {
        let (link, others) =
            (f32::from(catalogue.of(board.parts[exchanger]).side) * ticks, beside(exchanger));
        let offered = others.map(|other| smaller(positive(surplus[other]), link));
        let wanted = others.map(|other| smaller(positive(-surplus[other]), link));
        // The exchanger takes in no more than it can shed or pass on, and passes on no more than it has.
        let mut to_take = smaller(
            offered.iter().sum(),
            positive(wanted.iter().sum::<f32>() - surplus[exchanger]),
        );
        let mut to_give = smaller(wanted.iter().sum(), positive(surplus[exchanger] + to_take));
        surplus[exchanger] += to_take - to_give;
        for side in 0..4 {
            let (taken, given) = (smaller(offered[side], to_take), smaller(wanted[side], to_give));
            (to_take, to_give) = (to_take - taken, to_give - given);
            surplus[others[side]] += given - taken;
        }
    }
    indices(overloaded).all(|index| surplus[index] <= 0.0)
}

//! The ordinary problem: one source, one sink, whole numbers.

mod check;
mod dimacs;
mod terminals;

use std::hint::select_unpredictable;

pub(crate) use terminals::Terminals;

use crate::amount::Amount;
use crate::plain::MOST_SMALL_NODES;
use crate::{FlowError, Scratch};

/// How much can flow from a source to a sink, along one-way edges `(from, to, capacity)`.
///
/// Nodes are numbers from 0, and so are edges, in the order they were added. Edges may be parallel,
/// opposite or looping. Mistakes in building it are reported when it is solved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct MaxFlowProblem {
    nodes: usize,
    source: usize,
    sink: usize,
    edges: Vec<(usize, usize, u64)>,
}

impl MaxFlowProblem {
    /// A problem with nodes `0..nodes` and no edges. It costs O(1) and allocates nothing.
    pub fn new(nodes: usize, source: usize, sink: usize) -> Self {
        Self { nodes, source, sink, edges: Vec::new() }
    }

    /// Adds edges `(from, to, capacity)`, in amortised O(1) each.
    #[must_use]
    pub fn with_edges(mut self, edges: impl IntoIterator<Item = (usize, usize, u64)>) -> Self {
        self.edges.extend(edges);
        self
    }

    /// Adds an edge and gives its number. Amortised O(1).
    #[inline]
    pub fn add_edge(&mut self, from: usize, to: usize, capacity: u64) -> usize {
        self.edges.push((from, to, capacity));
        self.edges.len() - 1
    }

    /// Makes it as [`new`](Self::new) would in O(1), but keeps its memory.
    pub fn reset(&mut self, nodes: usize, source: usize, sink: usize) {
        (self.nodes, self.source, self.sink) = (nodes, source, sink);
        self.edges.clear();
    }

    /// How many nodes there are. O(1).
    pub fn node_count(&self) -> usize {
        self.nodes
    }

    /// The node that the flow leaves. O(1).
    pub fn source(&self) -> usize {
        self.source
    }

    /// The node that the flow reaches. O(1).
    pub fn sink(&self) -> usize {
        self.sink
    }

    /// The edges, as `(from, to, capacity)`. O(1).
    pub fn edges(&self) -> &[(usize, usize, u64)] {
        &self.edges
    }

    /// The edges, to be changed between one solve and the next. O(1).
    pub fn edges_mut(&mut self) -> &mut [(usize, usize, u64)] {
        &mut self.edges
    }

    /// Finds a maximum flow and a minimum cut. No capacities can make it overflow.
    ///
    /// Takes O(nodes² × edges) time at worst, and not much above linear time on grids;
    /// O(nodes + edges) space.
    ///
    /// # Errors
    /// [`FlowError::NoSuchNode`], [`FlowError::SourceIsSink`] or [`FlowError::TooLarge`].
    pub fn solve(&self) -> Result<MaxFlow, FlowError> {
        let mut scratch = Scratch::new();
        self.solve_in(&mut scratch)?;
        Ok(scratch.max_flow)
    }

    /// As [`solve`](Self::solve), at the same cost, but it allocates nothing once `scratch` has grown.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn solve_in<'a>(&self, scratch: &'a mut Scratch) -> Result<&'a MaxFlow, FlowError> {
        let mut answer = std::mem::take(&mut scratch.max_flow);
        let value = self.run(scratch, &mut answer.source_side, Some(&mut answer.edge_flows));
        scratch.max_flow = answer;
        scratch.max_flow.value = value?;
        Ok(&scratch.max_flow)
    }

    /// Finds a minimum cut alone, and so the value of a maximum flow. That spares the time and the memory of
    /// the edges' flows.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn min_cut(&self) -> Result<MinCut, FlowError> {
        let mut scratch = Scratch::new();
        self.min_cut_in(&mut scratch)?;
        Ok(scratch.min_cut)
    }

    /// As [`min_cut`](Self::min_cut), but it allocates nothing once `scratch` has grown.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn min_cut_in<'a>(&self, scratch: &'a mut Scratch) -> Result<&'a MinCut, FlowError> {
        let mut source_side = std::mem::take(&mut scratch.min_cut.source_side);
        let value = self.run(scratch, &mut source_side, None)?;
        scratch.min_cut = MinCut { value, source_side };
        Ok(&scratch.min_cut)
    }

    /// Solves it in the narrowest numbers that hold the whole supply, and gives the value.
    fn run(
        &self,
        scratch: &mut Scratch,
        source_side: &mut Vec<bool>,
        mut flows: Option<&mut Vec<u64>>,
    ) -> Result<u128, FlowError> {
        // Narrow numbers pay only where there is much memory to save.
        if self.nodes <= MOST_SMALL_NODES {
            self.validate()?;
        } else if self.validated_supply()? < i32::INFINITY as u128 {
            return scratch.narrow_terminals.solve(self, source_side, flows);
        }
        match scratch.terminals.solve(self, source_side, flows.as_deref_mut()) {
            Err(FlowError::Overflow) => scratch.wide_terminals.solve(self, source_side, flows),
            solved => solved,
        }
    }

    fn validate(&self) -> Result<(), FlowError> {
        self.validated_supply().map(drop)
    }

    /// Gives the capacity that leaves the source too, so that the edges are read once. Inlined, that sum costs
    /// nothing where it is dropped.
    #[inline(always)]
    fn validated_supply(&self) -> Result<u128, FlowError> {
        FlowError::check_size(self.nodes, self.edges.len())?;
        let (mut last_node, mut supply) = (self.source.max(self.sink), 0);
        for &(from, to, capacity) in &self.edges {
            last_node = last_node.max(from.max(to));
            supply += u128::from(select_unpredictable(from == self.source, capacity, 0));
        }
        FlowError::check_node(last_node, self.nodes)?;
        if self.source == self.sink {
            return Err(FlowError::SourceIsSink { node: self.source });
        }
        Ok(supply)
    }
}

/// A maximum flow, and a minimum cut that proves it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct MaxFlow {
    value: u128,
    edge_flows: Vec<u64>,
    source_side: Vec<bool>,
}

impl MaxFlow {
    /// How much reaches the sink. O(1).
    pub fn value(&self) -> u128 {
        self.value
    }

    /// The flow on each edge, by its number. Some of it may go round in circles. O(1).
    pub fn edge_flows(&self) -> &[u64] {
        &self.edge_flows
    }

    /// Whether each node is on the source's side of the cut. Where there are several minimum cuts,
    /// this may be any of them. O(1).
    pub fn source_side(&self) -> &[bool] {
        &self.source_side
    }

    /// The numbers of the edges of `problem` that lead from the source's side to the sink's. Their
    /// capacities add up to the value. O(edges) in all.
    pub fn cut_edges(&self, problem: &MaxFlowProblem) -> impl Iterator<Item = usize> {
        cut_edges(&self.source_side, problem)
    }
}

/// A minimum cut, without the flow that would prove it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct MinCut {
    value: u128,
    source_side: Vec<bool>,
}

impl MinCut {
    /// Its capacity, which is the value of a maximum flow.
    pub fn value(&self) -> u128 {
        self.value
    }

    /// As [`MaxFlow::source_side`].
    pub fn source_side(&self) -> &[bool] {
        &self.source_side
    }

    /// As [`MaxFlow::cut_edges`].
    pub fn cut_edges(&self, problem: &MaxFlowProblem) -> impl Iterator<Item = usize> {
        cut_edges(&self.source_side, problem)
    }
}

fn cut_edges(source_side: &[bool], problem: &MaxFlowProblem) -> impl Iterator<Item = usize> {
    let side = |node: usize| source_side.get(node).copied();
    (problem.edges.iter().enumerate())
        .filter(move |&(_, &(from, to, _))| (side(from), side(to)) == (Some(true), Some(false)))
        .map(|(edge, _)| edge)
}

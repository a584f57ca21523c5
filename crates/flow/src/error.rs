//! All that can go wrong.

/// Why a problem could not be read or solved, or why a certificate fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FlowError {
    /// An edge, the source or the sink names a node that is not there.
    #[error("there is no node {node}: the {nodes} nodes are numbered from 0")]
    NoSuchNode {
        /// The node's number.
        node: usize,
        /// How many nodes there are.
        nodes: usize,
    },
    /// A sink was added as a broadcast node.
    #[error("node {node} is a sink, and a sink cannot broadcast")]
    BroadcastSink {
        /// The node's number.
        node: usize,
    },
    /// One node is both the source and the sink.
    #[error("node {node} is both the source and the sink")]
    SourceIsSink {
        /// The node's number.
        node: usize,
    },
    /// There are too many nodes or edges.
    #[error("there are {given} nodes or edges, and the limit is {limit}")]
    TooLarge {
        /// The count that is over its limit.
        given: usize,
        /// That limit.
        limit: usize,
    },
    /// The total supply, over the common denominator of the broadcast shares, passes 126 bits.
    #[error("the supplies, once split exactly, do not fit in 126 bits")]
    Overflow,
    /// Text is not in the DIMACS format for maximum flow.
    #[error("line {line}: {cause}")]
    Dimacs {
        /// The line, counted from 1. It is the last one if something is missing.
        line: usize,
        /// What is wrong there.
        cause: DimacsCause,
    },
    /// Text is not a fraction.
    #[error("expected a whole number, or a fraction such as 7/2 with a denominator above 0")]
    NotAFraction,
    /// A certificate does not prove what it should.
    #[error(transparent)]
    Violation(#[from] Violation),
}

impl FlowError {
    /// Refuses a problem whose arcs could not be numbered in 32 bits, or whose nodes alone would take
    /// many gigabytes.
    #[inline]
    pub(crate) fn check_size(nodes: usize, edges: usize) -> Result<(), Self> {
        for (given, limit) in [(nodes, 1 << 27), (edges, 1 << 30)] {
            if given > limit {
                return Err(Self::TooLarge { given, limit });
            }
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn check_node(node: usize, nodes: usize) -> Result<(), Self> {
        if node < nodes { Ok(()) } else { Err(Self::NoSuchNode { node, nodes }) }
    }
}

/// What is wrong with a line of DIMACS text. Nodes are numbered as in the text, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DimacsCause {
    /// The line has the wrong form.
    #[error("expected {0}")]
    Expected(&'static str),
    /// This field is not a whole number that fits in 64 bits.
    #[error("the {0} must be a whole number from 0 to 18446744073709551615")]
    BadNumber(&'static str),
    /// The problem line, the source or the sink is given twice.
    #[error("the {0} is given twice")]
    Repeated(&'static str),
    /// The problem line, the source or the sink is not given.
    #[error("the {0} is missing")]
    Missing(&'static str),
    /// The problem line claims more nodes than the reader allows.
    #[error("there are {given} nodes, and the limit is {limit}")]
    TooManyNodes {
        /// The number claimed.
        given: u64,
        /// The limit.
        limit: usize,
    },
    /// A node's number is out of range.
    #[error("there is no node {node}: the {nodes} nodes are numbered from 1")]
    NoSuchNode {
        /// The node's number.
        node: u64,
        /// How many nodes there are.
        nodes: usize,
    },
    /// One node is both the source and the sink.
    #[error("the source and the sink are the same node")]
    SourceIsSink,
    /// The text has more or fewer edges than its problem line says.
    #[error("the problem line promises {promised} edges, but there are {found}")]
    EdgeCount {
        /// The number on the problem line.
        promised: u64,
        /// The number of `a` lines.
        found: usize,
    },
}

/// The rule that a certificate breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Violation {
    /// It has another number of nodes or edges than the problem.
    #[error("the certificate belongs to a problem of another size")]
    WrongSize,
    /// An edge carries less than 0, or more than its capacity.
    #[error("the flow on edge {edge} is outside its capacity")]
    Capacity {
        /// The edge's number.
        edge: usize,
    },
    /// A node adds or absorbs an amount that its kind does not allow.
    #[error("node {node} adds or absorbs an amount that its kind does not allow")]
    Amount {
        /// The node's number.
        node: usize,
    },
    /// What enters a node is not what leaves it.
    #[error("what enters node {node} is not what leaves it")]
    Balance {
        /// The node's number.
        node: usize,
    },
    /// A broadcast node sends different amounts along its edges.
    #[error("broadcast node {node} sends different amounts along its edges")]
    UnequalShares {
        /// The node's number.
        node: usize,
    },
    /// The stated value is not what the flow delivers.
    #[error("the stated value is not what the flow delivers")]
    Value,
    /// The cut does not prove the flow optimal, or the network infeasible.
    #[error("the cut does not prove the claim")]
    Cut,
}

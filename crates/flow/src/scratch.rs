//! Reusable work space.

use crate::max_flow::{MaxFlow, MinCut, Terminals};
use crate::relaxation::Relaxation;

/// Work space that can be used for one problem after another, of any size and kind.
///
/// It grows to O(nodes + edges) and never shrinks, so a stream of similar problems soon stops allocating.
/// Threads can share a problem, and keep a `Scratch` each.
#[derive(Clone, Debug, Default)]
pub struct Scratch {
    pub(crate) relaxation: Relaxation<i64>,
    pub(crate) wide_relaxation: Relaxation<i128>,
    pub(crate) narrow_terminals: Terminals<i32>,
    pub(crate) terminals: Terminals<i64>,
    pub(crate) wide_terminals: Terminals<i128>,
    pub(crate) max_flow: MaxFlow,
    pub(crate) min_cut: MinCut,
}

impl Scratch {
    /// An empty work space. It costs O(1) and allocates nothing.
    pub fn new() -> Self {
        Self::default()
    }
}

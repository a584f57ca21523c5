//! The DIMACS text format for maximum flow.

use super::MaxFlowProblem;
use crate::{DimacsCause, FlowError};

impl MaxFlowProblem {
    /// The most nodes that [`from_dimacs`](Self::from_dimacs) accepts: 16,777,216.
    pub const DIMACS_NODE_LIMIT: usize = 1 << 24;

    /// Reads DIMACS text, in time and space linear in its length. Node `k` of the text becomes `k - 1`.
    ///
    /// A byte-order mark, CRLF, blank lines, any Unicode spaces and either letter case are accepted.
    ///
    /// ```
    /// use gridsmith_flow::MaxFlowProblem;
    ///
    /// let text = "c a chain\np max 3 2\nn 1 s\nn 3 t\na 1 2 7\na 2 3 4\n";
    /// assert_eq!(MaxFlowProblem::from_dimacs(text)?.solve()?.value(), 4);
    /// # Ok::<(), gridsmith_flow::FlowError>(())
    /// ```
    ///
    /// # Errors
    /// [`FlowError::Dimacs`], with the line and the cause. A text that claims more than
    /// [`DIMACS_NODE_LIMIT`](Self::DIMACS_NODE_LIMIT) nodes is refused at that line.
    pub fn from_dimacs(text: &str) -> Result<Self, FlowError> {
        let (mut reader, mut line) = (Reader::default(), 1);
        for (number, words) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
            line = number;
            reader.read(words).map_err(|cause| FlowError::Dimacs { line, cause })?;
        }
        reader.finish().map_err(|cause| FlowError::Dimacs { line, cause })
    }

    /// Writes it as DIMACS text, in O(edges).
    pub fn to_dimacs(&self) -> String {
        let name = |node: usize| node as u128 + 1;
        let mut text = format!("p max {} {}\n", self.nodes, self.edges.len());
        text += &format!("n {} s\nn {} t\n", name(self.source), name(self.sink));
        for &(from, to, capacity) in &self.edges {
            text += &format!("a {} {} {capacity}\n", name(from), name(to));
        }
        text
    }
}

#[derive(Default)]
struct Reader {
    /// The numbers of nodes and of edges.
    header: Option<(usize, u64)>,
    source: Option<usize>,
    sink: Option<usize>,
    edges: Vec<(usize, usize, u64)>,
}

impl Reader {
    fn read(&mut self, line: &str) -> Result<(), DimacsCause> {
        let mut words = line.split_whitespace();
        let Some(kind) = words.next().filter(|kind| !kind.starts_with(['c', 'C'])) else {
            return Ok(());
        };
        match (kind, [(); 4].map(|()| words.next())) {
            ("p" | "P", [Some(name), Some(nodes), Some(edges), None])
                if name.eq_ignore_ascii_case("max") =>
            {
                self.read_header(nodes, edges)
            }
            ("n" | "N", [Some(node), Some("s" | "S"), None, _]) => {
                let node = self.node(node)?;
                set_terminal(&mut self.source, node, self.sink, "source")
            }
            ("n" | "N", [Some(node), Some("t" | "T"), None, _]) => {
                let node = self.node(node)?;
                set_terminal(&mut self.sink, node, self.source, "sink")
            }
            ("a" | "A", [Some(from), Some(to), Some(capacity), None]) => {
                self.edges.push((self.node(from)?, self.node(to)?, number(capacity, "capacity")?));
                Ok(())
            }
            ("p" | "P", _) => Err(DimacsCause::Expected("`p max NODES EDGES`")),
            ("n" | "N", _) => Err(DimacsCause::Expected("`n NODE s` or `n NODE t`")),
            ("a" | "A", _) => Err(DimacsCause::Expected("`a FROM TO CAPACITY`")),
            _ => Err(DimacsCause::Expected("a line that starts with `c`, `p`, `n` or `a`")),
        }
    }

    fn read_header(&mut self, nodes: &str, edges: &str) -> Result<(), DimacsCause> {
        let (given, limit) = (number(nodes, "node count")?, MaxFlowProblem::DIMACS_NODE_LIMIT);
        if given > limit as u64 {
            return Err(DimacsCause::TooManyNodes { given, limit });
        }
        match self.header.replace((given as usize, number(edges, "edge count")?)) {
            Some(_) => Err(DimacsCause::Repeated("problem line")),
            None => Ok(()),
        }
    }

    fn node(&self, word: &str) -> Result<usize, DimacsCause> {
        let (nodes, _) = self.header.ok_or(DimacsCause::Expected("`p max NODES EDGES` first"))?;
        match number(word, "node")? {
            node if (1..=nodes as u64).contains(&node) => Ok(node as usize - 1),
            node => Err(DimacsCause::NoSuchNode { node, nodes }),
        }
    }

    fn finish(self) -> Result<MaxFlowProblem, DimacsCause> {
        let (nodes, promised) = self.header.ok_or(DimacsCause::Missing("problem line"))?;
        let source = self.source.ok_or(DimacsCause::Missing("source"))?;
        let sink = self.sink.ok_or(DimacsCause::Missing("sink"))?;
        if promised != self.edges.len() as u64 {
            return Err(DimacsCause::EdgeCount { promised, found: self.edges.len() });
        }
        Ok(MaxFlowProblem { nodes, source, sink, edges: self.edges })
    }
}

fn number(word: &str, field: &'static str) -> Result<u64, DimacsCause> {
    word.parse().map_err(|_| DimacsCause::BadNumber(field))
}

fn set_terminal(
    terminal: &mut Option<usize>,
    node: usize,
    other: Option<usize>,
    name: &'static str,
) -> Result<(), DimacsCause> {
    match terminal.replace(node) {
        Some(_) => Err(DimacsCause::Repeated(name)),
        None if other == Some(node) => Err(DimacsCause::SourceIsSink),
        None => Ok(()),
    }
}

//! Maximum flow on the eleven standard families, beside OR-Tools if `python3` has the package `ortools`.
//!
//!     cargo bench --bench flow-standard [-- FAMILY...]
//!
//! Each time is the least CPU time of three, taken in turns. Both solvers start from a list of edges, build their
//! residual network in fresh memory, and find every edge's flow.

mod cpu;
mod flow_families;

use std::io::Write;
use std::process::{Command, Stdio};

use flow_families::FAMILIES;
use gridsmith_flow::MaxFlowProblem;
use gridsmith_run::Random;

/// Reads rows of three 64-bit numbers: the source, the sink and 0, and then the edges.
const OR_TOOLS: &str = "
import sys, time, numpy
from ortools.graph.python.max_flow import SimpleMaxFlow
rows = numpy.frombuffer(sys.stdin.buffer.read(), numpy.int64).reshape(-1, 3)
solver = SimpleMaxFlow()
solver.add_arcs_with_capacity(*rows[1:].T)
start = time.process_time()
solver.solve(*rows[0, :2])
print(solver.optimal_flow(), time.process_time() - start)
";

/// Its value and its seconds, if it is there.
fn or_tools(problem: &MaxFlowProblem) -> Option<(u128, f64)> {
    let rows = [(problem.source(), problem.sink(), 0)].into_iter().chain(problem.edges().to_vec());
    let numbers = rows.flat_map(|(from, to, capacity)| [from as u64, to as u64, capacity]);
    let mut command = Command::new("python3");
    command.args(["-c", OR_TOOLS]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut python = command.stderr(Stdio::null()).spawn().ok()?;
    let sent = python.stdin.take()?.write_all(&Vec::from_iter(numbers.flat_map(u64::to_ne_bytes)));
    let output = String::from_utf8(sent.and(python.wait_with_output()).ok()?.stdout).ok()?;
    let (value, seconds) = output.trim().split_once(' ')?;
    Some((value.parse().ok()?, seconds.parse().ok()?))
}

/// The least seconds for the cut alone, for the flow, and for OR-Tools, which are NaN without it.
fn measure(problem: &MaxFlowProblem) -> [f64; 3] {
    let mut least = [f64::NAN; 3];
    for _ in 0..3 {
        let (cut, cut_seconds) = cpu::timed(|| problem.min_cut().unwrap());
        let (flow, flow_seconds) = cpu::timed(|| problem.solve().unwrap());
        let (value, peer_seconds) = or_tools(problem).unwrap_or((flow.value(), f64::NAN));
        assert_eq!((flow.check(problem), cut.value(), value), (Ok(()), flow.value(), flow.value()));
        let seconds = [cut_seconds, flow_seconds, peer_seconds];
        least = std::array::from_fn(|index| least[index].min(seconds[index]));
    }
    least
}

fn main() {
    let wanted = Vec::from_iter(std::env::args().skip(1).filter(|it| !it.starts_with('-')));
    let mut logarithms = Vec::new();
    println!("family              nodes     edges    cut ms   flow ms  OR-Tools     ratio");
    for (name, generate) in FAMILIES {
        if wanted.is_empty() || wanted.iter().any(|it| name.contains(it)) {
            let problem = generate(&mut Random::new(1));
            let [cut, flow, peer] = measure(&problem).map(|seconds| 1000.0 * seconds);
            let (nodes, edges, ratio) = (problem.node_count(), problem.edges().len(), peer / flow);
            println!("{name:15}{nodes:10}{edges:10}{cut:10.1}{flow:10.1}{peer:10.1}{ratio:10.2}");
            logarithms.push(ratio.ln());
        }
    }
    match (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp() {
        mean if mean.is_nan() => {
            println!("no ratios: they need a family, and `pip install ortools`")
        }
        mean => println!("geometric mean of the ratios: {mean:.2}"),
    }
}

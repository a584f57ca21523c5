//! The standard families of large networks for maximum flow, made from their published descriptions.

use gridsmith_flow::MaxFlowProblem;
use gridsmith_run::Random;

type Edge = (usize, usize, u64);
pub type Generator = fn(&mut Random) -> MaxFlowProblem;

pub const FAMILIES: [(&str, Generator); 11] = [
    ("genrmf-long", |random| genrmf(23, 512, random)),
    ("genrmf-wide", |random| genrmf(84, 9, random)),
    ("levels-long", |random| random_levels(64, 8192, random)),
    ("levels-wide", |random| random_levels(4096, 64, random)),
    ("line", |random| line(4096, 4, 64, random)),
    ("acyclic-dense", |random| acyclic_dense(2048, random)),
    ("ak", |_| ak(8192)),
    ("matching", |random| matching(100_000, 5, random)),
    ("picture", |random| segmentation(512, 2, 40.0, random)),
    ("picture-smooth", |random| segmentation(512, 2, 400.0, random)),
    ("volume", |random| segmentation(64, 3, 20.0, random)),
];

/// Lists the edges by the node that they leave, as DIMACS files usually do.
fn problem(nodes: usize, source: usize, sink: usize, mut edges: Vec<Edge>) -> MaxFlowProblem {
    edges.sort_by_key(|edge| edge.0);
    MaxFlowProblem::new(nodes, source, sink).with_edges(edges)
}

fn up_to(most: usize, random: &mut Random) -> u64 {
    1 + random.below(most) as u64
}

/// Each pair of neighbours on the axis that has this `stride`, in a cube of `count` points.
fn neighbours(count: usize, side: usize, stride: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).filter(move |it| it / stride % side + 1 < side).map(move |it| (it, it + stride))
}

/// Goldfarb and Grigoriadis: square frames of wide edges, each joined to the next by a random permutation.
fn genrmf(side: usize, frames: usize, random: &mut Random) -> MaxFlowProblem {
    let (area, mut edges) = (side * side, Vec::new());
    let (nodes, wide) = (area * frames, 10_000 * area as u64);
    for (a, b) in [1, side].into_iter().flat_map(|stride| neighbours(nodes, side, stride)) {
        edges.extend([(a, b, wide), (b, a, wide)]);
    }
    for start in (area..nodes).step_by(area) {
        let mut next = Vec::from_iter(start..start + area);
        random.shuffle(&mut next);
        edges.extend((start - area..).zip(next).map(|(a, b)| (a, b, up_to(10_000, random))));
    }
    problem(nodes, 0, nodes - 1, edges)
}

/// Adds a source that feeds the first `width` of the nodes, and a sink that the last `width` feed.
fn end_to_end(nodes: usize, width: usize, capacity: u64, mut edges: Vec<Edge>) -> MaxFlowProblem {
    edges.extend((0..width).map(|to| (nodes, to, capacity)));
    edges.extend((nodes - width..nodes).map(|from| (from, nodes + 1, capacity)));
    problem(nodes + 2, nodes, nodes + 1, edges)
}

/// Washington's random level graph: each node has three edges to the next level.
fn random_levels(width: usize, levels: usize, random: &mut Random) -> MaxFlowProblem {
    let edges = (0..width * (levels - 1)).flat_map(|from| [from; 3]).map(|from| {
        (from, (from / width + 1) * width + random.below(width), up_to(10_000, random))
    });
    end_to_end(width * levels, width, 30_000, edges.collect())
}

/// Washington's line: each node has `degree` edges to the next `width * degree`.
fn line(length: usize, width: usize, degree: usize, random: &mut Random) -> MaxFlowProblem {
    let nodes = length * width;
    let edges = (0..nodes * degree)
        .map(|edge| edge / degree)
        .map(|from| (from, from + 1 + random.below(width * degree), up_to(10_000, random)))
        .filter(|edge| edge.1 < nodes);
    end_to_end(nodes, width, 10_000 * degree as u64, edges.collect())
}

/// An edge from each node to every later one.
fn acyclic_dense(nodes: usize, random: &mut Random) -> MaxFlowProblem {
    let pairs = (0..nodes).flat_map(|from| (from + 1..nodes).map(move |to| (from, to)));
    let edges = pairs.map(|(from, to)| (from, to, up_to(1_000_000, random)));
    problem(nodes, 0, nodes - 1, edges.collect())
}

/// Cherkassky and Goldberg's two gadgets, which take push-relabel and Dinic's algorithm quadratic time.
fn ak(k: usize) -> MaxFlowProblem {
    let (upper, lower, path, size) = (2, k + 3, 2 * k + 4, k as u64);
    let mut edges = vec![(upper + k, lower + k, 1), (upper + k, lower, 1)];
    for i in 0..k {
        edges.extend([(upper + i, upper + i + 1, size - i as u64 + 1), (upper + i, lower, 1)]);
        edges.extend([(lower + i, lower + i + 1, size + 1), (path + i, path + 2 * k + 1 - i, 1)]);
    }
    edges.extend((path..=path + 2 * k).map(|from| (from, from + 1, size)));
    let ends = [(0, upper), (0, path), (lower + k, 1), (path + 2 * k + 1, 1)];
    edges.extend(ends.map(|(from, to)| (from, to, 1_000_000)));
    problem(4 * k + 6, 0, 1, edges)
}

/// Bipartite matching, with `degree` random edges from each node of one side.
fn matching(side: usize, degree: usize, random: &mut Random) -> MaxFlowProblem {
    let edges = (0..side * degree).map(|edge| (edge / degree, side + random.below(side), 1));
    end_to_end(2 * side, side, 1, edges.collect())
}

/// A noisy picture of blobs, to be cut in two. Each point has an edge with both terminals, and neighbours hold
/// together the more for being alike.
fn segmentation(side: usize, axes: u32, smoothing: f64, random: &mut Random) -> MaxFlowProblem {
    let (points, strides) = (side.pow(axes), (0..axes).map(|axis| side.pow(axis)));
    let mut field = Vec::from_iter((0..points).map(|_| random.normal()));
    // Three box blurs on each axis come close to a Gaussian one.
    for stride in strides.clone().flat_map(|stride| [stride; 3]) {
        let blurred = (0..points).map(|point| {
            let step = point / stride % side;
            let window = step.saturating_sub(side / 32)..side.min(step + side / 32 + 1);
            window.map(|other| field[point - step * stride + other * stride]).sum::<f64>()
        });
        field = blurred.collect();
    }
    let shades = Vec::from_iter(field.iter().map(|&it| f64::from(it > 0.0) + random.normal()));
    let (source, sink, mut edges) = (points, points + 1, Vec::new());
    for (point, shade) in shades.iter().enumerate() {
        let misfit = |ideal: f64| 1 + (20.0 * (shade - ideal).powi(2)) as u64;
        edges.extend([(source, point, misfit(0.0)), (point, sink, misfit(1.0))]);
    }
    for (a, b) in strides.flat_map(|stride| neighbours(points, side, stride)) {
        let weight = 1 + (smoothing * (-(shades[a] - shades[b]).powi(2) / 8.0).exp()) as u64;
        edges.extend([(a, b, weight), (b, a, weight)]);
    }
    problem(points + 2, source, sink, edges)
}

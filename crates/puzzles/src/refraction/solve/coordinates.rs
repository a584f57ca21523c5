//! Finds coordinates for a [`Shape`], by a min-conflicts local search with constraint weighting.
//!
//! Every edge keeps its axis and its least length throughout, so only collisions are left to remove. A move shifts
//! one class of a colliding piece, which pushes or passes the classes in its way, or else a whole small component. It
//! is kept by the Metropolis rule. A piece that goes on colliding gains weight, until it is worth disturbing others.

use gridsmith_run::Random;

use super::placement::Placement;
use super::shape::{Shape, components};
use crate::refraction::evaluate::Graph;
use crate::refraction::rules::{Cell, Grid};

// These were tuned on missions like those of `benches/refraction_scale.rs`.
/// It gives up after this much effort, times the square of the pieces.
const EFFORT: u64 = 300;
/// The cost of a step of a beam, where a new collision costs 1.
const LENGTH_COST: f64 = 0.2;
const TEMPERATURE: f64 = 0.3;
/// The mean of the distance that a class is shifted beyond one step.
const MEAN_SHIFT: f64 = 8.0;
/// The share of those moves that may turn edges round.
const PASSING_MOVES: f64 = 0.85;
/// The most classes that one move may push, and the most pieces of a component that moves as one.
const MOST_MOVED: usize = 24;
/// The weights of pieces that do not collide fall after every so many rounds.
const DECAY_INTERVAL: u64 = 40;
/// A round has a move for each collision, and at least one for each so many pieces.
const PIECES_PER_MOVE: usize = 16;
/// The Gauss-Seidel sweeps that give the first steps.
const SWEEPS: usize = 100;
const OVER_RELAXATION: f64 = 1.8;
/// The most width that it uses, as a multiple of the spacing and of the square root of the pieces.
const MOST_WIDTH: u64 = 8;
const MOST_CELLS: f64 = 4e6;

/// By piece, cells for the linked `pieces` that leave enough free for the others, unless it gives up.
pub fn find(
    graph: &Graph,
    pieces: &[usize],
    shape: &Shape,
    random: &mut Random,
    should_stop: &dyn Fn() -> bool,
) -> Option<Vec<Cell>> {
    let (grid, count) = (graph.task.grid, pieces.len() as u64);
    let most_used = grid.cells() - (graph.links.len() as u64 - count);
    let grid = grid.narrowed(MOST_WIDTH * count.isqrt() * u64::from(graph.spacing));
    let grid = grid.narrowed(MOST_CELLS.powf(1.0 / grid.dimensions() as f64) as u64);
    let components = components(graph, pieces, |_| true);
    let mut component_of = vec![&[][..]; graph.links.len()];
    for component in &components {
        component.iter().for_each(|&piece| component_of[piece] = component);
    }
    let steps = first_steps(graph, shape, grid, &components, random)?;
    let mut placement = Placement::new(graph, shape, grid, steps);
    for round in 1.. {
        if placement.collisions() == 0 && placement.used_cells() <= most_used {
            break;
        } else if placement.effort() > EFFORT * count * count || should_stop() {
            return None;
        }
        placement.reweigh(pieces, round % DECAY_INTERVAL == 0);
        let colliding = placement.colliding_pieces(pieces);
        // Without collisions, the beams are still too long.
        let among = if colliding.is_empty() { pieces } else { &colliding };
        for _ in 0..colliding.len().max(pieces.len() / PIECES_PER_MOVE) {
            let piece = among[random.below(among.len())];
            let class_of = &shape.class_of[random.below(grid.dimensions())];
            let component = component_of[piece];
            if component.len() <= MOST_MOVED && random.chance(0.5) {
                let step = random.below(grid.width() as usize) as i64;
                let classes = component.iter().map(|&piece| class_of[piece]);
                placement.plan_shift(classes, step - placement.step(class_of[piece]));
            } else {
                let distance = 1 + (MEAN_SHIFT * random.exponential()) as i64;
                let distance = if random.chance(0.5) { distance } else { -distance };
                let may_pass = random.chance(PASSING_MOVES);
                placement.plan_push(class_of[piece], distance, may_pass, MOST_MOVED);
            }
            placement.try_move(LENGTH_COST, TEMPERATURE * random.exponential());
        }
    }
    Some(placement.cells())
}

/// By class, steps that bring all edges as near to a length of 1 as least squares can.
fn least_squares(shape: &Shape) -> Vec<f64> {
    let mut steps = vec![0.0; shape.classes.len()];
    for &class in std::iter::repeat_n(&shape.order, SWEEPS).flatten() {
        let [below, above] = &shape.classes[class].beside;
        let sum: f64 = below.iter().chain(above).map(|&other| steps[other]).sum();
        let (below, above) = (below.len() as f64, above.len() as f64);
        let best = (sum + below - above) / (below + above).max(1.0);
        steps[class] += OVER_RELAXATION * (best - steps[class]);
    }
    steps
}

/// Steps for the classes that keep their order, and stretch each component over its share of the grid, at a random
/// place. There are none if a chain of classes is longer than the grid is wide.
fn first_steps(
    graph: &Graph,
    shape: &Shape,
    grid: Grid,
    components: &[Vec<usize>],
    random: &mut Random,
) -> Option<Vec<i64>> {
    let (ideal, spacing) = (least_squares(shape), i64::from(graph.spacing));
    let (mut steps, last) = (vec![0; ideal.len()], f64::from(grid.width() - 1));
    let total = components.iter().map(Vec::len).sum::<usize>() as f64;
    for pieces in components {
        // Less than the root of its share, as components are dropped at random and not packed.
        let share = (pieces.len() as f64 / total).powf(0.75);
        for class_of in &shape.class_of {
            let classes = pieces.iter().map(|&piece| class_of[piece]);
            let low = classes.clone().map(|it| ideal[it]).fold(f64::MAX, f64::min);
            let span = classes.clone().map(|it| ideal[it] - low).fold(1.0, f64::max);
            let extent = (share * last).max(span * spacing as f64).min(last);
            let start = random.unit() * (last - extent);
            for class in classes {
                steps[class] = (start + extent * (ideal[class] - low) / span).round() as i64;
            }
        }
    }
    for &class in &shape.order {
        let floors = shape.classes[class].beside[0].iter().map(|&below| steps[below] + spacing);
        steps[class] = floors.fold(steps[class], i64::max);
    }
    for &class in shape.order.iter().rev() {
        let ceilings = shape.classes[class].beside[1].iter().map(|&above| steps[above] - spacing);
        steps[class] = ceilings.fold(steps[class].min(last as i64), i64::min);
    }
    steps.iter().all(|&step| step >= 0).then_some(steps)
}

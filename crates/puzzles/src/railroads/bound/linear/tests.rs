//! The tree alone, without the other bounds, against brute force.

use gridsmith_grid::{Layer, Size};
use gridsmith_paths::{Ports, Side};
use gridsmith_run::{Budget, Random};

use super::plan::Plan;
use super::tree::Tree;
use crate::railroads::bound::instance::{Instance, moving_trains};
use crate::railroads::referee::judge;
use crate::railroads::rules::tariff::Tariff;
use crate::railroads::rules::{Track, Train, Weights, World};

fn instance(world: World, weights: Weights) -> (Instance, Option<Plan>) {
    let (tariff, trains) = (Tariff::new(&world, weights), moving_trains(&world));
    let mut instance = Instance::new(world.into(), weights, &tariff);
    instance.route(&Budget::unlimited());
    let plan = Plan::new(instance.world.size(), &trains, instance.penalty.is_some());
    (instance, plan)
}

/// The least excess of any set of edges.
fn optimum(Instance { world, weights, floor, tiles, .. }: &Instance) -> u64 {
    let size = world.size();
    let edges = size.tiles().flat_map(|cell| [Side::East, Side::South].map(|side| (cell, side)));
    let edges: Vec<_> = edges
        .filter_map(|(cell, side)| Some((cell, side, size.step(cell, side.offset())?)))
        .collect();
    let cost = |chosen: u32| {
        let mut ports = Layer::filled(size, Ports::NONE);
        for (_, &(from, side, to)) in (0..).zip(&edges).filter(|it| chosen >> it.0 & 1 == 1) {
            ports[from] |= side;
            ports[to] |= side.opposite();
        }
        let grid = Layer::from_fn(size, |cell| {
            tiles[usize::from(world.tiles()[cell].ports().bits())][usize::from(ports[cell].bits())]
        });
        judge(world, *weights, &grid).unwrap().cost
    };
    (0..1 << edges.len()).map(cost).min().unwrap() - floor
}

/// The bound rises to the optimum, so a fault that prunes the optimum would take it higher.
#[test]
fn it_ends_at_the_optimum_whatever_the_weights_ends_layers_and_cutoff() {
    let mut random = Random::new(3);
    for case in 0..300 {
        let (width, height) = [(3, 3), (3, 3), (5, 2), (2, 4), (1, 7), (12, 1)][case % 6];
        let size = Size::new(width, height).unwrap();
        let tiles = Layer::from_fn(size, |_| Track::ALL[random.below(11)]);
        let count = 1 + random.below(7);
        let mut cell = || size.tile_at(random.below(size.area())).unwrap();
        let trains = (0..count).map(|_| Train { origin: cell(), destination: cell() }).collect();
        let price = *random.pick(&[0, 1, 1, 3, 70_001]).unwrap();
        let swap = *random.pick(&[0, 1, 2, 2, 7, 1009, u32::MAX]).unwrap();
        let stranded =
            random.chance(0.5).then(|| random.below(9) as u64 * u64::from(price.max(swap)) / 3);
        let (instance, plan) =
            instance(World::new(tiles, trains).unwrap(), Weights { price, swap, stranded });
        let Some(mut plan) = plan else { continue };
        plan.layers = 1 + random.below(3);
        plan.copies = random.below(3);
        let optimum = optimum(&instance);
        let cutoff = *random.pick(&[optimum, optimum + instance.grain, u64::MAX]).unwrap();
        let mut tree = Tree::new(&instance, plan, cutoff);
        tree.run(&instance, 200_000_000, cutoff, &Budget::unlimited());
        let (bound, context) =
            (tree.bound(), format!("{:?} {:?}", instance.world, instance.weights));
        assert!(bound <= optimum, "{bound} over {optimum}: {context}");
        // Weights that are far apart need more precision than the solver has.
        let slack = u64::from(price.max(swap)) / 50;
        assert!(bound + slack >= optimum, "{bound} under {optimum}: {context}");
    }
}

/// One layer leaves gaps that only branching closes, and three seldom do, so the two check each other.
#[test]
fn branching_ends_at_the_same_bound_as_more_layers() {
    for seed in 0..12 {
        let stranded = (seed % 3 == 0).then_some(2);
        let world = World::seeded(7, 6, 7, seed).unwrap();
        let (instance, plan) = instance(world, Weights { stranded, ..Weights::default() });
        let [weak, strong] = [1, 3].map(|layers| {
            let mut plan = plan.unwrap();
            plan.layers = layers;
            let mut tree = Tree::new(&instance, plan, u64::MAX);
            tree.run(&instance, 2_000_000_000, u64::MAX, &Budget::unlimited());
            assert_eq!(tree.time(), None, "seed {seed}, {layers} layers");
            tree.bound()
        });
        assert_eq!(weak, strong, "seed {seed}");
    }
}

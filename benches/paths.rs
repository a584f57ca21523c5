//! `paths-connect`: which trains arrive, on solved worlds of 100 x 100 tiles with 200 trains.
//!
//! Every function starts from the same layer of ports and the same pairs of tiles, and writes one answer
//! for each train. Each keeps whatever memory its library lets it keep between worlds.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use gridsmith_grid::{Layer, Tile};
use gridsmith_paths::{Flood, Ports, Side};
use gridsmith_puzzles::railroads::{Method, Options, Weights, World, solve};
use gridsmith_run::Budget;
use pathfinding::prelude::dfs_reach;
use petgraph::unionfind::UnionFind;

const SIDE: usize = 100;
const TRAINS: usize = 200;
/// Enough that the branch predictor cannot learn them by heart.
const WORLDS: u64 = 32;

struct Case {
    ports: Layer<Ports>,
    trains: Vec<(Tile, Tile)>,
}

fn case(world: &World, ports: Layer<Ports>) -> Case {
    let trains = world.trains().iter().map(|train| (train.origin, train.destination));
    Case { ports, trains: trains.collect() }
}

fn solved(world: &World) -> Case {
    let mut options = Options::new(world, Method::Tuned, 2, 1 << 30);
    (options.population, options.seeks_proof) = (2, false);
    let answer = solve(world, Weights::default(), options, &Budget::work(1)).unwrap();
    case(world, answer.grid.map(|track| track.ports()))
}

/// Numbers the runs of linked tiles in each row, lists the edges between rows without a branch, and joins
/// the runs. This is nearly twice as quick as a union for each edge between tiles.
fn by_union_find(case: &Case, runs: &mut [u16], edges: &mut [[u16; 2]], arrivals: &mut Vec<bool>) {
    let (rows, runs_by_row) =
        (case.ports.values().as_chunks::<SIDE>().0, runs.as_chunks_mut::<SIDE>().0);
    let (mut run, mut count) = (0, 0);
    for (row, runs) in rows.iter().zip(&mut *runs_by_row) {
        let mut before = Ports::NONE;
        for (&ports, slot) in row.iter().zip(runs) {
            run += u16::from(!(before.has(Side::East) & ports.has(Side::West)));
            (*slot, before) = (run, ports);
        }
    }
    for y in 1..rows.len() {
        for x in 0..SIDE {
            edges[count] = [runs_by_row[y - 1][x], runs_by_row[y][x]];
            count += usize::from(rows[y - 1][x].has(Side::South) & rows[y][x].has(Side::North));
        }
    }
    let mut sets = UnionFind::<u32>::new(usize::from(run) + 1);
    for &[one, other] in &edges[..count] {
        sets.union(one.into(), other.into());
    }
    let mut find = |tile: Tile| sets.find_mut(runs[tile.index()].into());
    arrivals.extend(case.trains.iter().map(|&(from, to)| find(from) == find(to)));
}

/// Searches once from each origin that no earlier search has reached.
fn by_searches(case: &Case, labels: &mut [u16], arrivals: &mut Vec<bool>) {
    let tiles = case.ports.values();
    let successors = |&index: &u16| {
        let index = usize::from(index);
        let (x, y) = (index % SIDE, index / SIDE);
        let beside = [
            (y > 0, index.wrapping_sub(SIDE)),
            (x + 1 < SIDE, index + 1),
            (y + 1 < SIDE, index + SIDE),
            (x > 0, index.wrapping_sub(1)),
        ];
        tiles[index].sides().filter_map(move |side| {
            let (exists, other) = beside[side as usize];
            (exists && tiles[other].has(side.opposite())).then_some(other as u16)
        })
    };
    labels.fill(0);
    for (label, &(from, to)) in (1..).zip(&case.trains) {
        if labels[from.index()] == 0 {
            dfs_reach(from.index() as u16, successors).for_each(|it| labels[it as usize] = label);
        }
        arrivals.push(labels[from.index()] == labels[to.index()]);
    }
}

type Contender = Box<dyn FnMut(&Case, &mut Vec<bool>)>;

fn contenders() -> [(&'static str, Contender); 3] {
    let mut flood = Flood::new();
    let (mut runs, mut labels) = (vec![0; SIDE * SIDE], vec![0; SIDE * SIDE]);
    let mut edges = vec![[0; 2]; SIDE * SIDE];
    [
        (
            "gridsmith",
            Box::new(move |case, arrivals| {
                arrivals.extend(flood.connects(&case.ports, case.trains.iter().copied()));
            }),
        ),
        (
            "petgraph",
            Box::new(move |case, arrivals| by_union_find(case, &mut runs, &mut edges, arrivals)),
        ),
        ("pathfinding", Box::new(move |case, arrivals| by_searches(case, &mut labels, arrivals))),
    ]
}

fn assert_agreement(cases: &[Case]) {
    let [ours, peers @ ..] = contenders().map(|(name, mut answer)| {
        let mut arrivals = Vec::new();
        cases.iter().for_each(|case| answer(case, &mut arrivals));
        (name, arrivals)
    });
    for (name, arrivals) in peers {
        assert_eq!(arrivals, ours.1, "{name} disagrees");
    }
}

fn connect(criterion: &mut Criterion) {
    let worlds = (1..=WORLDS).map(|seed| World::seeded(SIDE, SIDE, TRAINS, seed).unwrap());
    let cases: Vec<Case> = worlds.clone().map(|world| solved(&world)).collect();
    assert_agreement(&cases);
    // Every train of a solved world arrives, so only unsolved ones can show a wrong yes.
    let unsolved = worlds.map(|world| case(&world, world.tiles().map(|track| track.ports())));
    assert_agreement(&unsolved.collect::<Vec<_>>());

    let mut group = criterion.benchmark_group("paths-connect");
    group.throughput(Throughput::Elements(WORLDS));
    let mut arrivals = Vec::new();
    for (name, mut answer) in contenders() {
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                for case in &cases {
                    arrivals.clear();
                    answer(black_box(case), &mut arrivals);
                    black_box(&arrivals);
                }
            });
        });
    }
    group.finish();
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    connect(&mut criterion);
    criterion.final_summary();
}

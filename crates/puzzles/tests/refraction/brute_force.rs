//! The solver and the counts against every list of atoms that the referee accepts.

use std::collections::BTreeSet;

use gridsmith_puzzles::refraction::{
    Atom, Options, Outcome, Piece, Sense, Side, Symmetry, Task, count, count_beam_sets, judge,
    solve,
};
use gridsmith_run::{Budget, Random};

use crate::task;

/// Every cell and every way to give each side a port or none, with the right numbers of ports.
fn poses(task: &Task, piece: &Piece) -> Vec<Vec<Atom>> {
    let (axes, width) = (task.grid.dimensions(), task.grid.width() as usize);
    let mut poses = Vec::new();
    for (cell, ports) in (0..width.pow(axes as u32))
        .flat_map(|cell| (0..9_usize.pow(axes as u32)).map(move |it| (cell, it)))
    {
        let senses: Vec<(Side, Sense)> = (0..)
            .zip(task.grid.sides())
            .filter_map(|(place, side)| {
                Some((side, *Sense::ALL.get(ports / 3_usize.pow(place) % 3)?))
            })
            .collect();
        if Sense::ALL
            .iter()
            .all(|&sense| senses.iter().filter(|it| it.1 == sense).count() == piece.ports(sense))
        {
            let steps = (0..axes).map(|axis| {
                Atom::At(piece.name.clone(), axis, (cell / width.pow(axis as u32) % width) as i64)
            });
            poses.push(
                steps
                    .chain(
                        senses
                            .iter()
                            .map(|&(side, sense)| Atom::Port(piece.name.clone(), side, sense)),
                    )
                    .collect(),
            );
        }
    }
    poses
}

const BUILT_IN: &[&str] = &[
    "source",
    "source",
    "target",
    "target",
    "bender",
    "splitter2",
    "combiner2",
    "blocker",
    "blocker",
];
const CUSTOM: &[&str] = &[
    "source", "target", "bender", "target2", "source2", "source3", "relay", "hub", "wall",
    "blocker",
];
const PORTS: &str = "ports(target2,2,0; source2,0,2; source3,0,3; relay,1,1; hub,2,2; wall,0,0). ";

fn any_task(kinds: &[&str], random: &mut Random) -> Task {
    let (dimensions, width) =
        *random.pick(&[(1, 4), (1, 6), (2, 2), (2, 3), (2, 3), (3, 2)]).unwrap();
    let pieces: Vec<&str> =
        (0..1 + random.below(5)).map(|_| *random.pick(kinds).unwrap()).collect();
    let mut text: String = pieces
        .iter()
        .enumerate()
        .map(|(number, kind)| format!("type({number},{kind}). "))
        .collect();
    for _ in 0..random.below(7) {
        let (from, to) = (random.below(pieces.len()), random.below(pieces.len()));
        if from != to
            && !["target", "target2", "blocker"].contains(&pieces[from])
            && !["source", "source2", "blocker"].contains(&pieces[to])
        {
            text += &format!("graph_edge({from},{to}). ");
        }
    }
    let mut task = task(&(text + PORTS), dimensions, width);
    if random.chance(0.6) {
        let wishes = &mut task.wishes;
        (wishes.forbids_crossings, wishes.forbids_extra_beams) =
            (random.chance(0.3), random.chance(0.5));
        wishes.spacing = 2 * u32::from(random.chance(0.2));
        wishes.symmetry =
            [None, None, Some(Symmetry::HalfTurn), Some(Symmetry::Mirror(dimensions - 1))]
                [random.below(4)];
        for _ in 0..random.below(5).saturating_sub(2) {
            let (piece, axis) = (random.below(pieces.len()).to_string(), random.below(dimensions));
            wishes.pins.push(match random.chance(0.6) {
                true => Atom::At(piece, axis, random.below(width as usize) as i64),
                false => Atom::Port(
                    piece,
                    Side::new(axis, random.chance(0.5)).unwrap(),
                    Sense::ALL[random.below(2)],
                ),
            });
        }
    }
    task
}

#[test]
fn tiny_missions_agree_with_brute_force() {
    compare(BUILT_IN, 250);
}

#[test]
fn so_do_those_with_types_of_their_own() {
    compare(CUSTOM, 120);
}

fn compare(kinds: &[&str], cases: usize) {
    let (mut random, unlimited) = (Random::new(1), &Budget::unlimited());
    let (mut satisfiable, mut unsatisfiable) = (0, 0);
    while satisfiable < cases {
        let task = &any_task(kinds, &mut random);
        let poses: Vec<_> = task.mission.pieces().iter().map(|piece| poses(task, piece)).collect();
        let combinations: usize = poses.iter().map(Vec::len).product();
        if combinations > 12_000 {
            continue;
        }
        let (mut valid, mut beam_sets) = (BTreeSet::new(), BTreeSet::new());
        for mut number in 0..combinations {
            let mut pick = |poses: &Vec<Vec<Atom>>| {
                (poses[number % poses.len()].clone(), number /= poses.len()).0
            };
            let atoms: Vec<Atom> = poses.iter().flat_map(&mut pick).collect();
            let layout = judge(task, &atoms);
            if layout.violations.is_empty() {
                valid.insert(BTreeSet::from_iter(atoms));
                beam_sets.insert(BTreeSet::from_iter(layout.beams));
            }
        }
        assert_eq!(count(task, unlimited), Ok(Some(valid.len().into())), "{task:?}");
        assert_eq!(count_beam_sets(task, unlimited), Ok(Some(beam_sets.len().into())), "{task:?}");

        let mut options = Options::default();
        options.models = 40;
        match solve(task, options, unlimited).unwrap() {
            Outcome::Satisfiable { embeddings, are_all, .. } => {
                let found: BTreeSet<_> =
                    embeddings.into_iter().map(|it| BTreeSet::from_iter(it.atoms)).collect();
                assert!(found.is_subset(&valid) && found.len() == valid.len().min(40), "{task:?}");
                assert_eq!(are_all, valid.len() < 40);
                satisfiable += 1;
                if valid.len() <= 200 {
                    let all = solve(task, options.with_models(usize::MAX), unlimited).unwrap();
                    let Outcome::Satisfiable { embeddings, are_all: true, .. } = all else {
                        panic!("{task:?}")
                    };
                    assert_eq!(embeddings.len(), valid.len());
                    let all = embeddings.into_iter().map(|it| BTreeSet::from_iter(it.atoms));
                    assert_eq!(BTreeSet::from_iter(all), valid);
                }
            }
            other => {
                assert!(valid.is_empty() && other != Outcome::Unknown, "{task:?}");
                unsatisfiable += 1;
            }
        }
    }
    assert!(unsatisfiable > cases / 5, "{unsatisfiable}");
}

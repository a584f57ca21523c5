//! Networks against the obvious way: relabel a whole set at every join.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Networks, Random, Size, UndoableNetworks, any_tile};

#[test]
fn agrees_with_plain_relabelling() {
    let size = Size::new(6, 4).unwrap();
    let tiles: Vec<_> = size.tiles().collect();
    let reused = std::cell::RefCell::new(Networks::<u32>::new(size));
    let config = ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() };
    proptest!(config, |(steps in prop::collection::vec((0..24_usize, 0..24_usize, 0..9_u32), 0..30))| {
        let mut networks = reused.borrow_mut();
        networks.clear();
        let (mut labels, mut amounts) = ((0..24).collect::<Vec<usize>>(), [0; 24]);
        for (a, b, amount) in steps {
            networks.add(tiles[b], amount);
            amounts[b] += amount;
            let (first, second) = (labels[a].min(labels[b]), labels[a].max(labels[b]));
            if amount % 2 == 0 {
                prop_assert_eq!(networks.join(tiles[a], tiles[b]), first != second);
            } else {
                networks.join_all(tiles[a], [tiles[b], tiles[a], tiles[b]]);
            }
            labels.iter_mut().filter(|label| **label == second).for_each(|label| *label = first);
        }
        for (index, &tile) in tiles.iter().enumerate() {
            let total: u32 = (0..24).filter(|&i| labels[i] == labels[index]).map(|i| amounts[i]).sum();
            prop_assert_eq!(networks.find(tile), tiles[labels[index]]);
            prop_assert_eq!(*networks.total(tile), total);
        }
        prop_assert!(networks.iter().map(|it| it.0.index()).eq((0..24).filter(|&i| labels[i] == i)));
    });
}

#[test]
fn undoing_agrees_with_keeping_copies() {
    let (size, mut random) = (Size::new(5, 4).unwrap(), Random::new(1));
    let mut networks = UndoableNetworks::<u64>::new(size);
    let (mut labels, mut amounts, mut saved) = (Vec::from_iter(0..20), [0; 20], Vec::new());
    for _ in 0..2000 {
        if saved.is_empty() || random.chance(0.3) {
            saved.push((networks.mark(), labels.clone(), amounts));
        }
        let (one, other) = (any_tile(size, &mut random), any_tile(size, &mut random));
        let (kept, lost) = (labels[one.index()], labels[other.index()]);
        assert_eq!(networks.join(one, other), kept != lost);
        labels.iter_mut().filter(|label| **label == lost).for_each(|label| *label = kept);
        networks.add(other, kept as u64);
        amounts[other.index()] += kept as u64;
        if random.chance(0.15) {
            let mark;
            (mark, labels, amounts) = saved.drain(random.below(saved.len())..).next().unwrap();
            networks.undo_to(mark);
        }
        for tile in size.tiles() {
            let members = (0..20).filter(|&it| labels[it] == labels[tile.index()]);
            assert_eq!(networks.tile_count(tile), members.clone().count());
            assert_eq!(*networks.total(tile), members.map(|it| amounts[it]).sum::<u64>());
            assert_eq!(networks.connects(tile, one), labels[tile.index()] == labels[one.index()]);
        }
        assert_eq!(networks.count(), (0..20).filter(|&it| labels[it] == it).count());
    }
    networks.clear();
    assert!(size.tiles().all(|tile| networks.find(tile) == tile && *networks.total(tile) == 0));
}

//! Networks against the obvious way: relabel a whole set at every join.

use gridsmith_grid::Size;
use gridsmith_paths::Networks;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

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
    });
}

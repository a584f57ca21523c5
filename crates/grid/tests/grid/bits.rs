//! Whole-word operations against the same thing done a tile at a time.

use super::*;

#[test]
fn set_operations_agree_with_booleans() {
    proptest!(config(), |(layer in layers(4))| {
        let set = |values: &[u8]| BitLayer::from_layer(&layer, |it| values.contains(it));
        let (a, b) = (&set(&[1, 3]), &set(&[2, 3]));
        prop_assert_eq!([a | b, a & b, a ^ b, a - b, !a], [&[1, 2, 3][..], &[3], &[1, 2], &[1], &[0, 2]].map(set));
        prop_assert_eq!((a.is_subset(b), a.intersects(b)), (!layer.values().contains(&1), layer.values().contains(&3)));
        let members: Vec<_> = layer.size().tiles().filter(|&tile| layer[tile] % 2 == 1).collect();
        prop_assert_eq!((a.len(), a.is_empty()), (members.len(), members.is_empty()));
        prop_assert_eq!(a.iter().collect::<Vec<_>>(), members);
        prop_assert_eq!(&a.to_string().parse::<BitLayer>().unwrap(), a);
    });
}

#[test]
fn a_shift_moves_each_tile() {
    proptest!(config(), |(layer in layers(2), dx in prop_oneof![-3..4_isize, -140..140_isize], dy in -3..4_isize)| {
        let (size, mut set) = (layer.size(), BitLayer::from_layer(&layer, |&it| it == 1));
        let moved = set.iter().filter_map(|tile| size.step(tile, (dx, dy)));
        let expected = BitLayer::from_positions(size, moved.map(|tile| size.position(tile)));
        set.shift((dx, dy));
        prop_assert_eq!(Ok(set), expected);
    });
}

#[test]
fn growing_and_flooding_agree_with_a_search() {
    proptest!(config(), |(layer in layers(100), walls in 10..60_u8)| {
        let (size, open) = (layer.size(), BitLayer::from_layer(&layer, |&it| it >= walls));
        let seeds = BitLayer::from_layer(&layer, |&it| it % 99 == 0);
        for adjacency in [Adjacency::Four, Adjacency::Eight] {
            let near = |tile| size.neighbours(tile, adjacency.offsets());
            let grown = BitLayer::from_fn(size, |it| near(it).chain([it]).any(|it| seeds.contains(it)));
            prop_assert_eq!(seeds.grown(adjacency), grown);

            let (mut expected, mut stack) = (BitLayer::new(size), Vec::from_iter(seeds.iter()));
            while let Some(tile) = stack.pop() {
                if open.contains(tile) && !expected.contains(tile) {
                    expected.set(tile, true);
                    stack.extend(near(tile));
                }
            }
            let mut flooded = seeds.clone();
            flooded.flood(&open, adjacency);
            prop_assert_eq!(flooded, expected);
        }
    });
}

#[test]
fn positions_anywhere_get_the_smallest_grid() {
    assert_eq!(BitLayer::enclosing([(-5, 7), (-3, 8)]).unwrap().to_string(), "#..\n..#");
    assert_eq!(BitLayer::enclosing([]), Err(GridError::Empty));
    let far_apart = BitLayer::enclosing([(isize::MIN, 0), (isize::MAX, 0)]);
    assert!(matches!(far_apart, Err(GridError::TooLarge { .. })));
}

#[test]
fn other_grids_are_refused() {
    let (mut set, other) = (BitLayer::full(size(2, 3)), BitLayer::full(size(3, 2)));
    let foreign = size(9, 9).tile_at(6).unwrap();
    assert!(!set.contains(foreign));
    assert_eq!(set.try_set(foreign, true), Err(GridError::Foreign { index: 6, size: set.size() }));
    let mismatch = Err(GridError::Mismatch { found: other.size(), expected: set.size() });
    assert_eq!(set.try_flood(&other, Adjacency::Four), mismatch);
    assert!(!set.is_subset(&other) && !set.intersects(&other));
}

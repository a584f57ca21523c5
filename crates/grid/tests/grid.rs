//! Layers, bit layers and neighbour tables against their definitions.

use gridsmith_grid::{
    BitLayer, CROSS, GridError, Layer, Neighbours, Shape, Size, diagonals, diamond,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn rows_must_make_a_rectangle() {
    let read = |rows: &[&str]| Layer::from_rows(rows.iter().map(|row| row.chars()));
    assert_eq!(read(&["ab", "cd"]).unwrap().get(0, 1), Some(&'c'));
    assert_eq!(read(&["ab", "cd"]).unwrap().get(2, 0), None);
    assert_eq!(read(&["ab", "cd", "e"]), Err(GridError::Ragged { row: 2, found: 1, expected: 2 }));
    assert_eq!(read(&[]), Err(GridError::Empty));
    assert!(matches!(Size::new(usize::MAX, 2), Err(GridError::TooLarge { .. })));
}

#[test]
fn neighbourhoods_have_their_sizes() {
    assert_eq!(
        [diamond(1).len(), diamond(2).len(), diamond(3).len(), diagonals(3).len()],
        [4, 12, 24, 12]
    );
}

#[test]
fn masks_and_neighbours_follow_their_definitions() {
    let config = ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() };
    proptest!(config, |(width in 1..14_usize, height in 1..14_usize, bits in prop::collection::vec(any::<bool>(), 169))| {
        let size = Size::new(width, height).unwrap();
        let mut mask = BitLayer::from_fn(size, |_| true);
        size.tiles().for_each(|tile| mask.set(tile, bits[tile.index()]));
        let expected: Vec<_> = size.tiles().filter(|tile| bits[tile.index()]).collect();
        prop_assert_eq!((mask.len(), mask.is_empty()), (expected.len(), expected.is_empty()));
        let shape = Shape::new(mask);
        prop_assert_eq!(shape.tiles(), &expected);

        let table = Neighbours::new(&shape, &CROSS);
        for tile in size.tiles() {
            let (x, y) = size.position(tile);
            let beside = [(x.wrapping_sub(1), y), (x, y.wrapping_sub(1)), (x + 1, y), (x, y + 1)];
            let wanted = beside.iter().filter_map(|&(x, y)| size.tile(x, y));
            let wanted: Vec<_> = wanted.filter(|other| bits[tile.index()] && bits[other.index()]).collect();
            prop_assert_eq!(table.of(tile), &wanted);
        }
    });
}

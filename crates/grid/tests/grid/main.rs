//! The public interface against plain definitions.

mod bits;
mod geometry;
mod layers;
#[cfg(feature = "serde")]
mod saving;
mod three;

use gridsmith_grid::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn config() -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { rng_seed, cases: 128, failure_persistence: None, ..Default::default() }
}

/// Layers of the digits below `kinds`, narrower than a word and wider.
fn layers(kinds: u8) -> impl Strategy<Value = Layer<u8>> {
    (prop_oneof![1..4_usize, 1..14_usize, 62..67_usize, 127..131_usize], 1..9_usize).prop_flat_map(
        move |(width, height)| {
            let size = Size::new(width, height).unwrap();
            prop::collection::vec(0..kinds, size.area())
                .prop_map(move |values| Layer::from_values(size, values).unwrap())
        },
    )
}

fn size(width: usize, height: usize) -> Size {
    Size::new(width, height).unwrap()
}

#[test]
fn public_types_can_be_shared_between_threads() {
    fn check<T: std::fmt::Debug + Send + Sync>() {}
    check::<(Size, Tile, Layer<u8>, BitLayer, Shape, Neighbours)>();
    check::<(Window<u8>, Symmetry, Adjacency, GridError)>();
}

#[test]
fn work_in_place_allocates_nothing() {
    let layer = Layer::from_fn(size(70, 9), |tile| tile.index() % 11);
    let open = BitLayer::from_layer(&layer, |&value| value > 0);
    let (mut copy, mut set) = (layer.clone(), open.clone());
    let counted = allocation_counter::measure(|| {
        copy.clone_from(&layer);
        set.clone_from(&open);
        set.shift((40, 5));
        set &= &open;
        set.flood(&open, Adjacency::Eight);
        assert_eq!(set, open);
        assert_eq!(copy.windows(size(3, 3)).flat_map(Window::values).count(), 68 * 7 * 9);
        std::hint::black_box(copy.canonical_symmetry());
    });
    assert_eq!(counted.count_total, 0);
}

//! What is saved comes back, and what is damaged does not.

use serde_json::{from_value, json, to_value};

use super::*;

#[test]
fn saved_grids_come_back() {
    let layer = Layer::from_fn(size(13, 5), |tile| tile.index() % 3);
    let shape = Shape::from_layer(&layer, |&it| it > 0);
    let all = (layer, shape.mask().clone(), shape, Symmetry::Clockwise, Adjacency::Eight);
    assert_eq!(all, from_value(to_value(&all).unwrap()).unwrap());
}

#[test]
fn damage_is_an_error() {
    let size = json!({"width": 3, "height": 1});
    assert!(from_value::<Size>(json!({"width": 0, "height": 1})).is_err());
    assert!(from_value::<Layer<u8>>(json!({"size": size, "values": [1, 2]})).is_err());
    let loads = |words: &[u64]| from_value::<Shape>(json!({"size": size, "words": words})).is_ok();
    assert_eq!([&[7][..], &[8], &[], &[1, 0]].map(loads), [true, false, false, false]);
}

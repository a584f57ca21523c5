//! Steps, neighbourhoods and symmetries.

use super::*;

#[test]
fn neighbourhoods_have_their_sizes() {
    let sizes = [diamond(1), diamond(2), diamond(3), diagonals(3), square(2)].map(|it| it.len());
    assert_eq!(sizes, [4, 12, 24, 12, 24]);
    assert!(square(1).iter().all(|offset| RING.contains(offset)));
}

#[test]
fn rays_steps_and_distances() {
    let size = size(5, 4);
    let at = |x, y| size.tile(x, y).unwrap();
    assert!(size.ray(at(1, 3), (1, -1)).eq([at(2, 2), at(3, 1), at(4, 0)]));
    assert_eq!(size.ray(at(1, 3), (0, 0)).count(), 0);
    assert_eq!(size.step(at(4, 0), (1, 0)), None);
    assert_eq!(size.wrapping_step(at(4, 0), (11, -1)), at(0, 3));
    let (one, other) = (at(4, 0), at(0, 3));
    assert_eq!(size.offset(one, other), (-4, 3));
    assert_eq!((size.manhattan(one, other), size.chebyshev(one, other)), (7, 4));
    assert_eq!(size.euclidean(one, other), 5.0);
}

#[test]
fn borders_and_neighbour_tables_follow_their_definitions() {
    proptest!(config(), |(layer in layers(2))| {
        let (size, shape) = (layer.size(), Shape::from_layer(&layer, |&it| it == 1));
        let border = size.tiles().filter(|&tile| size.neighbours(tile, &CROSS).count() < 4);
        prop_assert!(size.border().eq(border.clone()));
        prop_assert!(size.tiles().filter(|&tile| size.is_border(tile)).eq(border));

        let table = Neighbours::new(&shape, &CROSS);
        for tile in size.tiles() {
            let (x, y) = size.position(tile);
            let beside = [(x.wrapping_sub(1), y), (x, y.wrapping_sub(1)), (x + 1, y), (x, y + 1)];
            let wanted = beside.iter().filter_map(|&(x, y)| size.tile(x, y));
            let wanted: Vec<_> = wanted.filter(|&other| layer[tile] + layer[other] == 2).collect();
            prop_assert_eq!(table.of(tile), &wanted);
        }
    });
}

#[test]
fn each_symmetry_does_what_its_name_says() {
    let layer: Layer<char> = "abc\ndef".parse().unwrap();
    assert_eq!(
        Symmetry::ALL.map(|it| layer.transformed(it).to_string().replace('\n', " ")),
        [
            "abc def", "cba fed", "def abc", "fed cba", "ad be cf", "da eb fc", "cf be ad",
            "fc eb da"
        ]
    );
    let (size, [a, _, _, _, _, f]) =
        (layer.size(), std::array::from_fn(|it| layer.size().tile_at(it).unwrap()));
    for one in Symmetry::ALL {
        let image = layer.transformed(one);
        let [new_a, new_f] = [a, f].map(|tile| one.tile(size, tile).unwrap());
        assert_eq!((image[new_a], image[new_f]), ('a', 'f'));
        assert_eq!(image.size().offset(new_a, new_f), one.offset(size.offset(a, f)));
        assert_eq!(one.then(one.inverse()), Symmetry::Identity);
        for next in Symmetry::ALL {
            assert_eq!(image.transformed(next), layer.transformed(one.then(next)));
        }
    }
}

#[test]
fn the_canonical_form_is_the_least_of_the_eight() {
    proptest!(config(), |(layer in layers(2))| {
        let forms = Symmetry::ALL.map(|it| layer.transformed(it));
        let least = forms.iter().min_by_key(|form| (form.size().width(), form.values())).unwrap();
        let bits = |layer| BitLayer::from_layer(layer, |&it: &u8| it == 1);
        for form in &forms {
            prop_assert_eq!(&form.canonical(), least);
            prop_assert_eq!(bits(form).canonical(), bits(least));
        }
        prop_assert!(layer.symmetries().eq(Symmetry::ALL.into_iter().filter(|&it| layer.transformed(it) == layer)));
    });
}

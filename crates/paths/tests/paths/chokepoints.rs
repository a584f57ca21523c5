//! Chokepoints against taking each tile and each edge away in turn.

use super::*;

#[test]
fn chokepoints_are_what_cannot_be_taken_away() {
    let (mut random, mut found) = (Random::new(1), [0; 3]);
    for adjacency in [Adjacency::Four, Adjacency::Eight].repeat(80) {
        let (size, density) = (any_size(8, &mut random), 0.5 + random.unit() / 3.0);
        let open = Layer::from_fn(size, |_| random.chance(density));
        let near = |a| size.neighbours(a, adjacency.offsets()).map(move |b| (a, b));
        let edges = size.tiles().flat_map(near).filter(|&(a, b)| a < b && open[a] && open[b]);
        let mut edges: Vec<_> = edges.collect();
        edges.sort();
        let count_without = |is_lost: &dyn Fn((Tile, Tile)) -> bool| {
            let mut networks = Networks::<u32>::new(size);
            edges
                .iter()
                .filter(|&&edge| !is_lost(edge))
                .for_each(|&(a, b)| networks.join_all(a, [b]));
            networks.iter().count()
        };
        let whole = count_without(&|_| false);
        // A tile without its edges is one more network by itself.
        let tiles =
            size.tiles().filter(|&it| count_without(&|(a, b)| a == it || b == it) > whole + 1);
        let bridges = edges.iter().copied().filter(|&it| count_without(&|edge| edge == it) > whole);
        let mut chokepoints = Chokepoints::new(size).with_adjacency(adjacency);
        let cuts = chokepoints.cuts(|a, b| open[a] && open[b]);
        assert_eq!(
            (cuts.tiles, cuts.bridges),
            (&*Vec::from_iter(tiles), &*Vec::from_iter(bridges))
        );
        (found[0], found[1]) = (found[0] + cuts.tiles.len(), found[1] + cuts.bridges.len());

        let mut finder = Pathfinder::new(size).with_offsets(adjacency.offsets());
        for _ in 0..4 {
            let (from, to) = (any_tile(size, &mut random), any_tile(size, &mut random));
            let mut expected = finder.shortest(from, to, |it| open[it]).map(|it| it.tiles.to_vec());
            if let Some(route) = &mut expected {
                route.retain(|&wall| {
                    wall != to && finder.shortest(from, to, |it| open[it] && it != wall).is_none()
                });
                found[2] += route.len();
            }
            assert_eq!(chokepoints.between(from, to, |it| open[it]), expected.as_deref());
        }
    }
    assert!(found.iter().all(|&count| count > 50), "{found:?}");
}

#[test]
fn a_long_corridor_needs_no_deep_call_stack() {
    let size = Size::new(200_000, 1).unwrap();
    assert_eq!(Chokepoints::new(size).cuts(|_, _| true).bridges.len(), 199_999);
}

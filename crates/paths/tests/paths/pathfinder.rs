//! Routes against relaxing every edge until nothing changes.

use super::*;

const NEIGHBOURHOODS: [&[Offset]; 4] = [&CROSS, &RING, &[(1, 2), (-2, 1), (0, -1)], &[]];

fn relaxed(
    size: Size,
    offsets: &[Offset],
    starts: &[Tile],
    cost: impl Fn(Tile, Tile) -> Option<u32>,
) -> Layer<Option<u64>> {
    let mut costs = Layer::from_fn(size, |tile| starts.contains(&tile).then_some(0));
    loop {
        let before = costs.clone();
        for tile in size.tiles() {
            for next in size.neighbours(tile, offsets) {
                let total = costs[tile].zip(cost(tile, next)).map(|(a, b)| a + u64::from(b));
                costs[next] = costs[next].into_iter().chain(total).min();
            }
        }
        if costs == before {
            return costs;
        }
    }
}

#[test]
fn every_search_finds_the_least_cost_and_a_route_that_has_it() {
    let (mut random, mut found) = (Random::new(1), 0);
    for offsets in NEIGHBOURHOODS.repeat(80) {
        let size = any_size(10, &mut random);
        let prices = [None, Some(0), Some(1), Some(4), Some(u32::MAX)];
        let map = Layer::from_fn(size, |_| prices[random.below(5)]);
        let [from, second, to] = [(); 3].map(|()| any_tile(size, &mut random));
        let starts: [Tile; 3] = [from, second, from];
        let is_open = |tile: Tile| map[tile].is_some();
        let mut finder = Pathfinder::new(size).with_offsets(offsets);
        for is_priced in [false, true] {
            let cost = |from: Tile, to: Tile| {
                map[to].map(|price| if is_priced { price ^ (from.index() % 2) as u32 } else { 1 })
            };
            let paid = |route: Route, starts: &[Tile]| {
                assert!(starts.contains(&route.tiles[0]) && route.tiles.ends_with(&[to]));
                let steps = route.tiles.windows(2).map(|step| {
                    assert!(offsets.contains(&size.offset(step[0], step[1])));
                    u64::from(cost(step[0], step[1]).unwrap())
                });
                assert_eq!(steps.sum::<u64>(), route.cost);
                route.cost
            };
            let expected = relaxed(size, offsets, &starts, cost);
            let mut reach = if is_priced {
                finder.costs(starts, cost)
            } else {
                finder.distances(starts, is_open)
            };
            assert_eq!(Layer::from_fn(size, |tile| reach.cost(tile)), expected);
            assert_eq!(reach.tiles().len(), expected.values().iter().flatten().count());
            assert!(reach.tiles().is_sorted_by_key(|&tile| expected[tile]));
            let previous = reach.previous(to);
            assert_eq!(
                reach.route(to).and_then(|it| it.tiles.iter().nth_back(1).copied()),
                previous
            );
            assert_eq!(reach.route(to).map(|it| paid(it, &starts)), expected[to]);

            // Never too high, but so uneven that tiles come up more than once.
            let estimate = |tile: Tile| {
                let truth = relaxed(size, offsets, &[tile], cost)[to].unwrap_or(u64::MAX);
                if tile.index().is_multiple_of(3) { truth } else { 0 }
            };
            let guided = finder.cheapest_guided(starts, |tile| tile == to, cost, estimate);
            assert_eq!(guided.map(|it| paid(it, &starts)), expected[to]);

            let single = if is_priced {
                finder.cheapest(from, to, cost)
            } else {
                finder.shortest(from, to, is_open)
            };
            assert_eq!(
                single.map(|it| paid(it, &[from])),
                relaxed(size, offsets, &[from], cost)[to]
            );
            found += usize::from(single.is_some());
        }
    }
    assert!((200..500).contains(&found), "{found}");
}

#[test]
fn ties_go_to_the_earlier_offset() {
    let size = Size::new(3, 2).unwrap();
    let tiles = [(0, 0), (1, 0), (2, 0), (2, 1)].map(|(x, y)| size.tile(x, y).unwrap());
    assert_eq!(Pathfinder::new(size).shortest(tiles[0], tiles[3], |_| true).unwrap().tiles, tiles);
}

#[test]
fn a_good_estimate_keeps_the_search_near_its_route() {
    let size = Size::new(50, 50).unwrap();
    let (from, to, mut asked) = (size.tile(0, 0).unwrap(), size.tile(49, 49).unwrap(), 0);
    let cost = |_, _| {
        asked += 1;
        Some(1)
    };
    let estimate = |tile| size.manhattan(tile, to) as u64;
    Pathfinder::new(size).cheapest_guided([from], |tile| tile == to, cost, estimate).unwrap();
    assert!(asked < 4 * 99, "{asked}");
}

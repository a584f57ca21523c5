//! Connection and cheapest paths against plain twins, on random grids.

use gridsmith_grid::{Layer, Size, Tile};
use gridsmith_paths::{Flood, Labelling, Networks, Ports, Router, Side, Tolls, is_route};
use gridsmith_run::Random;

fn any_tile(size: Size, random: &mut Random) -> Tile {
    size.tile_at(random.below(size.area())).unwrap()
}

#[test]
fn labelling_and_flood_agree_with_union_find() {
    let (mut random, mut labelling, mut flood) = (Random::new(1), Labelling::new(), Flood::new());
    let mut connected = 0;
    for _ in 0..400 {
        let (size, density) = (
            Size::new(1 + random.below(35), 1 + random.below(35)).unwrap(),
            0.5 + random.unit() / 2.0,
        );
        let ports = Layer::from_fn(size, |_| {
            Side::ALL.into_iter().filter(|_| random.chance(density)).collect::<Ports>()
        });
        let mut networks = Networks::<u32>::new(size);
        for (tile, side) in
            size.tiles().flat_map(|tile| ports[tile].sides().map(move |side| (tile, side)))
        {
            let other =
                size.step(tile, side.offset()).filter(|&other| ports[other].has(side.opposite()));
            networks.join_all(tile, other);
        }
        let pairs: Vec<_> =
            (0..30).map(|_| (any_tile(size, &mut random), any_tile(size, &mut random))).collect();
        labelling.label_from(&ports, pairs.iter().map(|pair| pair.0));
        for (&(from, to), is_flooded) in pairs.iter().zip(flood.connects(&ports, pairs.clone())) {
            let expected = networks.find(from) == networks.find(to);
            assert_eq!((labelling.connects(from, to), is_flooded), (expected, expected));
            let route = labelling.route(from, to);
            assert_eq!(
                route.map(|it| (it[0], it[it.len() - 1], is_route(&ports, &it))),
                expected.then_some((from, to, true))
            );
            connected += usize::from(expected);
        }
    }
    assert!((2000..10_000).contains(&connected), "{connected}");
}

#[test]
fn a_route_needs_a_port_on_both_sides() {
    let ports = Layer::from_rows([[2, 10, 2].map(Ports::from_bits)]).unwrap();
    let tiles: Vec<Tile> = ports.size().tiles().collect();
    assert!(is_route(&ports, &tiles[..2]) && !is_route(&ports, &tiles[1..]));
}

struct RandomTolls {
    seed: u64,
    goal: Tile,
}

impl Tolls for RandomTolls {
    fn passing(&mut self, tile: Tile, entry: Option<Side>) -> [Option<u16>; 4] {
        let mut random =
            Random::stream(self.seed, &[tile.index() as u64, entry.map_or(4, |it| it as u64)]);
        [(); 4].map(|()| random.chance(0.85).then(|| random.below(8) as u16))
    }

    fn ending(&mut self, tile: Tile, entry: Side) -> Option<u16> {
        (tile == self.goal).then_some(2 * entry as u16)
    }
}

#[test]
fn the_router_agrees_with_relaxing_every_edge() {
    let (mut random, size) = (Random::new(2), Size::new(7, 5).unwrap());
    let mut router = Router::new(size, 7);
    for seed in 0..300 {
        let (start, mut tolls) =
            (any_tile(size, &mut random), RandomTolls { seed, goal: any_tile(size, &mut random) });
        let mut costs = std::collections::HashMap::from([((start, None), 0)]);
        let mut changed = vec![(start, None)];
        while let Some((tile, entry)) = changed.pop() {
            for (side, toll) in Side::ALL.into_iter().zip(tolls.passing(tile, entry)) {
                let Some((next, toll)) =
                    size.step(tile, side.offset()).zip(toll).filter(|_| entry != Some(side))
                else {
                    continue;
                };
                let (state, cost) =
                    ((next, Some(side.opposite())), costs[&(tile, entry)] + u32::from(toll));
                if costs.get(&state).is_none_or(|&old| cost < old) {
                    costs.insert(state, cost);
                    changed.push(state);
                }
            }
        }
        let endings = costs.iter().filter_map(|(&(tile, entry), cost)| {
            Some(cost + u32::from(tolls.ending(tile, entry?)?))
        });
        let (best, limit) = (endings.min(), random.below(40) as u32);

        let path = router.cheapest(start, limit, &mut tolls);
        assert_eq!(path.map(|path| path.cost), best.filter(|&best| best <= limit));
        let Some(path) = path else { continue };
        let (mut at, mut paid) = ((start, None), 0);
        for &(tile, entry) in path.steps {
            assert_eq!(size.step(tile, entry.offset()), Some(at.0));
            paid += tolls.passing(at.0, at.1)[entry.opposite() as usize].unwrap();
            at = (tile, Some(entry));
        }
        assert_eq!(u32::from(paid + tolls.ending(at.0, at.1.unwrap()).unwrap()), path.cost);
    }
}

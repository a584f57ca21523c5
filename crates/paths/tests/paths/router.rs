//! The router against relaxing every edge.

use super::*;

pub struct RandomTolls {
    pub seed: u64,
    pub goal: Tile,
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

        let route = router.cheapest(start, limit, &mut tolls);
        assert_eq!(route.map(|route| route.cost), best.filter(|&best| best <= limit));
        let Some(route) = route else { continue };
        let (mut at, mut paid) = ((start, None), 0);
        for &(tile, entry) in route.steps {
            assert_eq!(size.step(tile, entry.offset()), Some(at.0));
            paid += tolls.passing(at.0, at.1)[entry.opposite() as usize].unwrap();
            at = (tile, Some(entry));
        }
        assert_eq!(u32::from(paid + tolls.ending(at.0, at.1.unwrap()).unwrap()), route.cost);
    }
}

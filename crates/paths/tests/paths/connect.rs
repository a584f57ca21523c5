//! Connection through ports against union-find, on random grids.

use super::*;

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

#[test]
fn a_crossing_keeps_its_paths_apart() {
    let layer = Layer::filled(Size::new(3, 3).unwrap(), Junction::CROSSING);
    let (at, mut labelling) = (|x, y| layer.size().tile(x, y).unwrap(), JunctionLabelling::new());
    labelling.label(&layer);
    assert_eq!(labelling.count(), 6);
    assert!(!labelling.connects((at(1, 1), Side::North), (at(1, 1), Side::East)));
    let route = labelling.route((at(2, 1), Side::East), (at(0, 1), Side::West));
    assert_eq!(route.unwrap(), [at(2, 1), at(1, 1), at(0, 1)]);
    assert_eq!(Junction::CROSSING.transformed(Symmetry::Clockwise), Junction::CROSSING);
    assert_eq!(Junction::new(Ports::ALL, Side::East.into()), None);
    assert_eq!(Ports::from_bits(3).transformed(Symmetry::Clockwise), Ports::from_bits(6));
}

#[test]
fn junctions_agree_with_union_find_over_ports() {
    let (mut random, mut labelling) = (Random::new(3), JunctionLabelling::new());
    for _ in 0..100 {
        let size = any_size(7, &mut random);
        let layer = Layer::from_fn(size, |_| {
            let [one, other] = [(); 2].map(|()| Ports::from_bits(random.bits() as u8));
            Junction::new(one, !one & (other | Side::South)).unwrap()
        });
        let all =
            size.tiles().flat_map(|tile| layer[tile].ports().sides().map(move |it| (tile, it)));
        let all: Vec<_> = all.collect();
        let nodes = Size::new(4, size.area()).unwrap();
        let node = |(tile, side): (Tile, Side)| nodes.tile(side as usize, tile.index()).unwrap();
        let mut networks = Networks::<u32>::new(nodes);
        for &(tile, side) in &all {
            let beyond = size.step(tile, side.offset()).map(|other| (other, side.opposite()));
            let within = layer[tile].path(side).sides().map(|other| (tile, other));
            let joined = within.chain(beyond.filter(|port| all.contains(port)));
            networks.join_all(node((tile, side)), joined.map(node));
        }
        labelling.label(&layer);
        for (&from, &to) in
            all.iter().flat_map(|from| all.iter().step_by(7).map(move |to| (from, to)))
        {
            let expected = networks.connects(node(from), node(to));
            assert_eq!(labelling.connects(from, to), expected);
            let ports = layer.map(|junction| junction.ports());
            let route = labelling.route(from, to);
            let found = route.map(|it| (it[0], it[it.len() - 1], is_route(&ports, &it)));
            assert_eq!(found, expected.then_some((from.0, to.0, true)));
        }
    }
}

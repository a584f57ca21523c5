//! The public interface against plain twins.

mod chokepoints;
mod connect;
mod networks;
mod pathfinder;
mod router;

use gridsmith_paths::grid::*;
use gridsmith_paths::*;
use gridsmith_run::Random;

fn any_size(most: usize, random: &mut Random) -> Size {
    Size::new(1 + random.below(most), 1 + random.below(most)).unwrap()
}

fn any_tile(size: Size, random: &mut Random) -> Tile {
    size.tile_at(random.below(size.area())).unwrap()
}

#[test]
fn public_types_can_be_shared_between_threads() {
    fn check<T: std::fmt::Debug + Send + Sync>() {}
    check::<(Pathfinder, Route, Reach, Chokepoints, Cuts, Networks, UndoableNetworks, Mark)>();
    check::<(Side, Ports, Flood, Labelling, Junction, JunctionLabelling, Router, TolledRoute)>();
}

#[test]
fn warm_searches_allocate_nothing() {
    let (size, mut random) = (Size::new(30, 20).unwrap(), Random::new(1));
    let ports = Layer::from_fn(size, |_| Ports::from_bits(15 - u8::from(random.chance(0.5))));
    let (junctions, from, to) =
        (ports.map(|&it| Junction::from(it)), size.tile(0, 0), size.tile(29, 19));
    let (from, to) = (from.unwrap(), to.unwrap());
    let (mut finder, mut chokepoints) = (Pathfinder::new(size), Chokepoints::new(size));
    let (mut flood, mut labelling, mut crossings) =
        (Flood::new(), Labelling::new(), JunctionLabelling::new());
    let (mut networks, mut undoable) =
        (Networks::<u32>::new(size), UndoableNetworks::<u32>::new(size));
    let mut router = Router::new(size, 7);
    let mut search = || {
        let is_edge = |one, other| are_connected(&ports, one, other);
        assert!(finder.shortest(from, to, |_| true).is_some());
        assert!(finder.cheapest(from, to, |one, other| is_edge(one, other).then_some(3)).is_some());
        assert!(finder.distances([to], |_| true).route(from).is_some());
        assert!(chokepoints.between(from, to, |_| true).is_some());
        chokepoints.cuts(is_edge);
        assert!(flood.connects(&ports, [(from, to)]).eq([true]));
        labelling.label(&ports);
        crossings.label(&junctions);
        networks.clear();
        undoable.clear();
        assert!(networks.join(from, to) && undoable.join(from, to));
        router.cheapest(from, 1000, &mut router::RandomTolls { seed: 1, goal: to });
    };
    search();
    assert_eq!(allocation_counter::measure(search).count_total, 0);
}

#[test]
fn a_foreign_tile_is_out_of_reach_or_an_error() {
    let size = Size::new(2, 2).unwrap();
    let (own, foreign) = (size.tile_at(0).unwrap(), Size::new(9, 9).unwrap().tile_at(4).unwrap());
    let (ports, mut finder) = (Layer::filled(size, Ports::ALL), Pathfinder::new(size));
    for (from, to) in [(own, foreign), (foreign, own), (foreign, foreign)] {
        assert_eq!(finder.shortest(from, to, |_| true), None);
        assert_eq!(finder.cheapest(from, to, |_, _| Some(1)), None);
        assert_eq!(finder.distances([from], |_| true).previous(to), None);
        assert_eq!(Chokepoints::new(size).between(from, to, |_| true), None);
        assert!(Flood::new().connects(&ports, [(from, to)]).eq([false]));
        let error = Err(GridError::Foreign { index: 4, size });
        assert_eq!(Networks::<u32>::new(size).try_join(from, to), error);
        assert_eq!(UndoableNetworks::<u32>::new(size).try_join(from, to), error);
    }
}

#[cfg(feature = "serde")]
#[test]
fn saved_tiles_come_back_and_damage_is_an_error() {
    use serde_json::{from_str, to_string};
    let all = (Side::West, Ports::ALL, Layer::filled(Size::new(2, 1).unwrap(), Junction::CROSSING));
    assert_eq!(all, from_str(&to_string(&all).unwrap()).unwrap());
    assert!(from_str::<Ports>("16").is_err() && from_str::<Junction>("[3, 6]").is_err());
}

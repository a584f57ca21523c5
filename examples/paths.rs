//! Crosses a marsh by the shortest route and by the cheapest, and shows where one wall would close it.

use gridsmith_paths::grid::{GridError, Layer, Tile};
use gridsmith_paths::{Chokepoints, Pathfinder};

const MAP: &str = "\
.........#......
..~~~~~..#.~~~..
S.~~~~~~...~~~.E
..~~~~~..#.~~~~.
.........#..~~..";

fn show(title: &str, map: &Layer<char>, tiles: &[Tile]) {
    let mut picture = map.clone();
    tiles.iter().for_each(|&tile| picture[tile] = '*');
    println!("{title}\n{picture}\n");
}

fn main() -> Result<(), GridError> {
    let map: Layer<char> = MAP.parse()?;
    let [start, end] = ['S', 'E'].map(|mark| map.find(|&it| it == mark).expect("it is on the map"));
    let is_open = |tile| map[tile] != '#';
    let cost = |_, to| is_open(to).then_some(if map[to] == '~' { 5 } else { 1 });

    let mut finder = Pathfinder::new(map.size());
    if let Some(route) = finder.shortest(start, end, is_open) {
        show(&format!("shortest, in {} steps:", route.cost), &map, route.tiles);
    }
    if let Some(route) = finder.cheapest(start, end, cost) {
        show(&format!("cheapest, at {}:", route.cost), &map, route.tiles);
    }
    if let Some(tiles) = Chokepoints::new(map.size()).between(start, end, is_open) {
        show("every route passes:", &map, tiles);
    }
    Ok(())
}

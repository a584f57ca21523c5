//! Finds the islands of a map, and groups those that are one shape, however turned or flipped.

use gridsmith_grid::{Adjacency, BitLayer, GridError};

const MAP: &str = "\
##...#....###.
#....##......#
#.....#..##...
...#......##..
.###..#.......
......#..###..
.##...#...#...";

fn main() -> Result<(), GridError> {
    let mut land: BitLayer = MAP.parse()?;
    let size = land.size();
    let mut shapes: Vec<(BitLayer, usize)> = Vec::new();
    loop {
        let Some(first) = land.iter().next() else { break };
        let mut island = BitLayer::new(size);
        island.set(first, true);
        island.flood(&land, Adjacency::Four);
        land -= &island;

        let shape =
            BitLayer::enclosing(island.iter().map(|it| size.offset(first, it)))?.canonical();
        match shapes.iter_mut().find(|(known, _)| *known == shape) {
            Some((_, count)) => *count += 1,
            None => shapes.push((shape, 1)),
        }
    }
    for (shape, count) in shapes {
        println!("{count} like this:\n{shape}\n");
    }
    Ok(())
}

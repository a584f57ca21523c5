//! A new puzzle on the public interfaces: spend some gold on walls and towers, so that the creeps still have a
//! route and take the most damage on it. `docs/new-puzzle.md` walks through this file.
//!
//!     cargo run --release --example tower-defence -- [MAP-FILE [GOLD]]

use std::error::Error;

use gridsmith_evolve::operators::Region;
use gridsmith_evolve::run::{Budget, Random};
use gridsmith_evolve::{Context, Evolution, Genome, Replacement, Settings};
use gridsmith_grid::{CROSS, Layer, Neighbours, RING, Shape, Tile, diamond};
use gridsmith_paths::Pathfinder;

// 1. The rules. Creeps walk from S to E in the fewest steps, and of such routes take the safest.

const MAP: &str = "\
.....^........
S....^........
..........^...
..........^...
...^^.........
..............
........^....E
........^.....";
const GOLD: u32 = 90;

#[derive(Clone, Copy, PartialEq)]
struct Part {
    symbol: char,
    price: u32,
    /// It deals `damage` to a creep on each tile within `range` steps.
    damage: u32,
    range: u8,
}

const PARTS: [Part; 3] = [
    Part { symbol: '#', price: 1, damage: 0, range: 0 },
    Part { symbol: 'a', price: 4, damage: 2, range: 2 },
    Part { symbol: 'C', price: 15, damage: 4, range: 3 },
];

/// The problem: all that is fixed, worked out once and shared by the threads.
struct Level {
    map: Layer<char>,
    entrance: Tile,
    exit: Tile,
    gold: u32,
    /// Where parts may stand.
    ground: Shape,
    /// For each part, the tiles that it hits from each tile.
    targets: [Neighbours; PARTS.len()],
}

impl Level {
    fn read(text: &str, gold: u32) -> Result<Self, Box<dyn Error>> {
        let map = Layer::parse(text, |symbol| ".^SE".contains(symbol).then_some(symbol))?;
        let find = |mark: char| map.find(|&it| it == mark).ok_or(format!("the map has no {mark}"));
        let (entrance, exit) = (find('S')?, find('E')?);
        let open = Shape::from_layer(&map, |&symbol| symbol != '^');
        let mut finder = Pathfinder::new(map.size());
        finder.shortest(entrance, exit, |tile| open.contains(tile)).ok_or("rocks bar the way")?;
        let targets = PARTS.map(|part| Neighbours::new(&open, &diamond(part.range)));
        let ground = Shape::from_layer(&map, |&symbol| symbol == '.');
        Ok(Self { map, entrance, exit, gold, ground, targets })
    }
}

/// The genome: which of the parts, if any, stands on each tile.
#[derive(Clone)]
struct Defence(Layer<Option<usize>>);

impl Defence {
    fn parts(&self) -> impl Iterator<Item = (Tile, usize)> {
        self.0.iter().filter_map(|(tile, part)| Some((tile, (*part)?)))
    }

    fn price(&self) -> u32 {
        self.parts().map(|(_, part)| PARTS[part].price).sum()
    }
}

// 2. The referee: slow, plain, and with no shortcut in common with the search.

/// The steps that the creeps walk and the damage that they take, or `None` if the defence is not allowed.
fn judge(level: &Level, defence: &Defence) -> Option<(u32, u32)> {
    let size = level.map.size();
    let damage = |tile: Tile| -> u32 {
        let hits =
            |&(at, part): &(Tile, usize)| size.manhattan(at, tile) <= PARTS[part].range.into();
        defence.parts().filter(hits).map(|(_, part)| PARTS[part].damage).sum()
    };
    let mut best = Layer::filled(size, None);
    best[level.entrance] = Some((0, 0));
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for tile in size.tiles().filter(|&it| level.map[it] != '^' && defence.0[it].is_none()) {
            let before = size.neighbours(tile, &CROSS).filter_map(|it| best[it]).min();
            let arrival = before.map(|(steps, taken)| (steps + 1, taken + damage(tile)));
            if arrival.is_some() && (best[tile].is_none() || arrival < best[tile]) {
                (best[tile], has_changed) = (arrival, true);
            }
        }
    }
    let is_on_ground = defence.parts().all(|(tile, _)| level.map[tile] == '.');
    best[level.exit].filter(|_| is_on_ground && defence.price() <= level.gold)
}

// 3. What the genetic algorithm needs.

/// One thread's work space, so that scoring a defence allocates nothing.
struct Scratch {
    finder: Pathfinder,
    damage: Layer<u32>,
}

/// A step costs more than the damage of any route, so the cheapest route is the shortest, and then the safest.
const STEP: u32 = 1 << 24;

fn any_part(random: &mut Random) -> Option<usize> {
    [None, Some(0), Some(0), Some(random.below(PARTS.len()))][random.below(4)]
}

impl Genome<Level> for Defence {
    /// The damage, and among equals the longer route, which leaves more to build on.
    type Fitness = (u32, u32);
    type Scratch = Scratch;

    fn scratch(level: &Level) -> Scratch {
        let size = level.map.size();
        Scratch { finder: Pathfinder::new(size), damage: Layer::filled(size, 0) }
    }

    fn random(cx: &mut Context<Level, Scratch>) -> Self {
        let Level { map, ground, .. } = cx.problem;
        Self(Layer::from_fn(map.size(), |tile| {
            any_part(cx.random).filter(|_| ground.contains(tile))
        }))
    }

    /// Parts that stand together work together, so a rectangle comes from the mate.
    fn cross(&mut self, mate: &Self, cx: &mut Context<Level, Scratch>) {
        let size = self.0.size();
        let region = Region::random((size.width(), size.height()), (4, 4), cx.random);
        region.splice(self.0.values_mut(), mate.0.values());
    }

    /// Changes a few tiles that touch, or swaps them with their neighbours.
    fn mutate(&mut self, cx: &mut Context<Level, Scratch>) {
        let (ground, random) = (&cx.problem.ground, &mut *cx.random);
        let mut next = random.pick(ground.tiles()).copied();
        while let Some(tile) = next {
            next =
                ground.size().step(tile, RING[random.below(8)]).filter(|&it| ground.contains(it));
            match next {
                Some(neighbour) if random.chance(0.5) => self.0.swap(tile, neighbour),
                _ => self.0[tile] = any_part(random),
            }
            next = next.filter(|_| random.chance(0.5));
        }
    }

    /// Sells parts at random until the gold is enough, and then the fewest that open a route.
    fn repair(&mut self, cx: &mut Context<Level, Scratch>) {
        let (level, mut price) = (cx.problem, self.price());
        while let Some(&tile) = cx.random.pick(level.ground.tiles()).filter(|_| price > level.gold)
        {
            price -= self.0[tile].take().map_or(0, |part| PARTS[part].price);
        }
        let toll = |_, to: Tile| (level.map[to] != '^').then(|| self.0[to].is_some().into());
        if let Some(breach) = cx.scratch.finder.cheapest(level.entrance, level.exit, toll) {
            breach.tiles.iter().for_each(|&tile| self.0[tile] = None);
        }
    }

    fn fitness(&self, cx: &mut Context<Level, Scratch>) -> (u32, u32) {
        let (level, Scratch { finder, damage }) = (cx.problem, &mut *cx.scratch);
        damage.fill(0);
        for (tile, part) in self.parts() {
            level.targets[part].of(tile).iter().for_each(|&hit| damage[hit] += PARTS[part].damage);
        }
        let toll =
            |_, to: Tile| (level.map[to] != '^' && self.0[to].is_none()).then(|| STEP + damage[to]);
        let cost = finder.cheapest(level.entrance, level.exit, toll).map_or(0, |route| route.cost);
        ((cost % u64::from(STEP)) as u32, (cost / u64::from(STEP)) as u32)
    }

    fn distance(&self, other: &Self, _: &Level) -> u64 {
        self.0.values().iter().zip(other.0.values()).filter(|(a, b)| a != b).count() as u64
    }
}

// 4. The program.

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let map = arguments.next().map_or(Ok(MAP.into()), std::fs::read_to_string)?;
    let level = Level::read(&map, arguments.next().map_or(Ok(GOLD), |gold| gold.parse())?)?;

    let settings = Settings::default()
        .with_population(50)
        .with_islands(4)
        .with_migration(1, 200)
        .with_replacement(Replacement::NearerParent)
        .with_crossover_rate(0.2)
        .with_stagnation(1000);
    let mut evolution = Evolution::<Level, Defence>::new(settings)?;
    let reason = evolution.run(&level, &Budget::work(4000));

    let best = evolution.best().ok_or("nothing was bred")?;
    let (steps, damage) = judge(&level, &best.genome).ok_or("the referee refuses the defence")?;
    assert_eq!((damage, steps), best.fitness, "the fast path and the referee disagree");
    let mut picture = level.map.clone();
    best.genome.parts().for_each(|(tile, part)| picture[tile] = PARTS[part].symbol);
    println!("{picture}\n{damage} damage in {steps} steps, for {} gold", best.genome.price());
    println!("{reason:?} after {} generations", evolution.state().generations());
    Ok(())
}

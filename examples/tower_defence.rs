//! A game with an evaluator of its own: spend some gold on walls and towers, so that the creeps still have a route
//! and take the most damage on it. `docs/new-puzzle.md` walks through this file.
//!
//!     cargo run --release --example tower-defence -- [MAP-FILE [GOLD]]

use std::error::Error;

use gridsmith_grid::{CROSS, Layer, Neighbours, Shape, Tile, diamond};
use gridsmith_layout::run::{Budget, Control};
use gridsmith_layout::{
    Design, EMPTY, Edit, Evaluator, Game, LayoutError, Options, Patience, Rank, Score, Search,
    Space, Threshold,
};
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

struct Part {
    symbol: char,
    price: u32,
    /// It deals `damage` to a creep on each tile within `range` steps.
    damage: u32,
    range: u8,
}

/// The engine knows a part by its place here. The first is the empty one.
const PARTS: [Part; 4] = [
    Part { symbol: '.', price: 0, damage: 0, range: 0 },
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
    space: Space,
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
        let mut space = Space::new(map.size().into(), PARTS.len())?;
        map.iter().filter(|(_, symbol)| **symbol != '.').for_each(|(tile, _)| space.block(tile));
        Ok(Self { map, entrance, exit, gold, space, targets })
    }
}

// 2. The fast evaluator.

/// One thread's layout, with what has been worked out from it.
struct State {
    parts: Layer<u8>,
    damage: Layer<u32>,
    price: u32,
    finder: Pathfinder,
}

/// A step costs more than the damage of any route, so the cheapest route is the shortest, and then the safest.
const STEP: u32 = 1 << 24;

impl Level {
    fn put(&self, state: &mut State, tile: Tile, new: u8) {
        let [old, new] = [std::mem::replace(&mut state.parts[tile], new), new].map(usize::from);
        self.targets[old].of(tile).iter().for_each(|&hit| state.damage[hit] -= PARTS[old].damage);
        self.targets[new].of(tile).iter().for_each(|&hit| state.damage[hit] += PARTS[new].damage);
        state.price = state.price + PARTS[new].price - PARTS[old].price;
    }

    /// Gold is a matter of degree, so the search may overspend on its way. Without a route there is no score at all.
    fn score(&self, State { parts, damage, price, finder }: &mut State) -> Score {
        let is_open = |tile: Tile| self.map[tile] != '^' && parts[tile] == EMPTY;
        let toll = |_, to: Tile| is_open(to).then(|| STEP + damage[to]);
        finder.cheapest(self.entrance, self.exit, toll).map_or(Score::INVALID, |route| {
            Score::new((route.cost % u64::from(STEP)) as f64)
                .with_violation(0, f64::from(*price) - f64::from(self.gold))
        })
    }
}

impl Evaluator for Level {
    type State = State;
    type Extra = ();

    fn state(&self, _: &Space) -> Result<State, LayoutError> {
        let size = self.map.size();
        let (parts, damage) = (Layer::filled(size, EMPTY), Layer::filled(size, 0));
        Ok(State { parts, damage, price: 0, finder: Pathfinder::new(size) })
    }

    fn load(&self, state: &mut State, design: &Design) -> Score {
        self.map.size().tiles().for_each(|tile| self.put(state, tile, design.parts[tile.index()]));
        self.score(state)
    }

    fn edit(&self, state: &mut State, edits: &[Edit], _: &Threshold) -> Option<Score> {
        edits.iter().for_each(|edit| self.put(state, edit.tile, edit.new));
        Some(self.score(state))
    }

    fn undo(&self, state: &mut State, edits: &[Edit]) {
        edits.iter().for_each(|edit| self.put(state, edit.tile, edit.old));
    }
}

// 3. The referee: slow, plain, and with no shortcut in common with the evaluator.

#[derive(Clone, PartialEq)]
struct Defence {
    picture: Layer<char>,
    price: u32,
    steps: u32,
    damage: u32,
}

impl Game for Level {
    type Answer = Defence;

    fn space(&self) -> &Space {
        &self.space
    }

    fn referee(&self, design: &Design, _: Patience, _: &dyn Control) -> Option<(Defence, Rank)> {
        let size = self.map.size();
        let part = |tile: Tile| &PARTS[usize::from(design.parts[tile.index()])];
        let picture = Layer::from_fn(size, |tile| match self.map[tile] {
            '.' => part(tile).symbol,
            fixed => fixed,
        });
        let damage_on = |tile: Tile| -> u32 {
            let towers =
                size.tiles().filter(|&at| size.manhattan(at, tile) <= part(at).range.into());
            towers.map(|at| part(at).damage).sum()
        };

        // The fewest steps to each tile, and then the least damage, are relaxed until none changes.
        let mut best = Layer::filled(size, None);
        best[self.entrance] = Some((0, 0));
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for tile in size.tiles().filter(|&tile| ".SE".contains(picture[tile])) {
                let before = size.neighbours(tile, &CROSS).filter_map(|it| best[it]).min();
                let arrival = before.map(|(steps, taken)| (steps + 1, taken + damage_on(tile)));
                if arrival.is_some() && (best[tile].is_none() || arrival < best[tile]) {
                    (best[tile], has_changed) = (arrival, true);
                }
            }
        }
        let price = size.tiles().map(|tile| part(tile).price).sum();
        let (steps, damage) = best[self.exit].filter(|_| price <= self.gold)?;
        Some((Defence { picture, price, steps, damage }, f64::from(damage).into()))
    }
}

// 4. The program.

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let map = arguments.next().map_or(Ok(MAP.into()), std::fs::read_to_string)?;
    let level = Level::read(&map, arguments.next().map_or(Ok(GOLD), |gold| gold.parse())?)?;

    let mut search = Search::new(level, Options::default().with_population(2))?;
    search.run(&Budget::work(20));

    let Defence { picture, price, steps, damage } = search.best().ok_or("nothing was found")?;
    println!("{picture}\n{damage} damage in {steps} steps, for {price} gold");
    Ok(())
}

#[test]
fn the_evaluator_agrees_with_the_referee() {
    use gridsmith_layout::testing::{Harness, Strategies, proptest::prop_oneof};

    let options = Options::default().with_population(2);
    let mut search = Search::new(Level::read(MAP, GOLD).unwrap(), options).unwrap();
    search.run(&Budget::work(1));
    let (level, good) = (search.game(), search.answers()[0].design().parts.clone());

    let any = Strategies::new(level.space());
    let layouts = prop_oneof![any.uniform(), any.small(5), any.near(&[good], 3)];
    Harness::default().check(level, layouts).unwrap();
}

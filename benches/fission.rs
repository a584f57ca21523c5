//! The work of `layout-moves` and `game-moves`: a good NuclearCraft reactor, and moves to try on it.

#[allow(dead_code, reason = "the example's `main` is not called here")]
#[path = "../examples/nuclearcraft.rs"]
mod nuclearcraft;

use gridsmith_layout::local::Local;
use gridsmith_layout::run::{Budget, Random};
use gridsmith_layout::{Design, Edit, Evaluator, Game, Options, Threshold};

use self::nuclearcraft::Fission;

pub const MOVES: usize = 4096;

/// A cube of LEU-235 with the mod's own coolers. Its parts are numbered as `Fission::parts` lists them.
pub(crate) struct Work {
    pub game: Local<Fission>,
    pub design: Design,
    /// Any other part on any tile.
    pub moves: Vec<Edit>,
}

impl Work {
    /// The reactor comes from a short seeded search.
    pub fn new(side: usize) -> Self {
        let reactors = || nuclearcraft::reactors([side; 3], Fission::new(120.0, 50.0, 0));
        let options = Options::default().with_population(2);
        let mut search = reactors().with_options(options).search().unwrap();
        search.run(&Budget::work(20));
        let (game, design) = (reactors().game().unwrap(), search.answers()[0].design().clone());

        let (mut random, tiles) = (Random::new(1), game.space().free_tiles().collect::<Vec<_>>());
        let edits = std::iter::repeat_with(|| {
            let tile = *random.pick(&tiles).unwrap();
            let new = random.below(game.space().parts()) as u8;
            Edit { tile, old: design.parts[tile.index()], new }
        });
        let moves = edits.filter(|edit| edit.new != edit.old).take(MOVES).collect();
        Self { game, design, moves }
    }
}

/// Tries and undoes each move, and gives the sum of the values and violations.
pub fn try_each<E: Evaluator>(evaluator: &E, state: &mut E::State, moves: &[Edit]) -> f64 {
    let try_one = |&edit: &Edit| {
        let score = evaluator.edit(state, &[edit], &Threshold::ANY).unwrap();
        evaluator.undo(state, &[edit]);
        score.value + score.violation()
    };
    moves.iter().map(try_one).sum()
}

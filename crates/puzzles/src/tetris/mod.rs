//! Tetris as in Tencent's contest of 2021: the pieces are known, and a clear scores by the number of
//! cells on the board.
//!
//! ```
//! use gridsmith_puzzles::tetris::{Options, Pieces, bound, report, solve};
//! use gridsmith_run::{Budget, Random};
//!
//! let pieces = Pieces::random(200, &mut Random::new(1));
//! let answer = solve(&pieces, Options::default(), &Budget::work(50_000))?;
//! assert!(answer.record.to_string().starts_with("N,"));
//! assert!(answer.report.score > bound(&pieces) * 8 / 10);
//! println!("{}", report::solve(&pieces, &answer, false));
//! # Ok::<(), gridsmith_puzzles::tetris::Unconfirmed>(())
//! ```

mod bound;
mod evaluate;
mod format;
mod parameters;
mod referee;
pub mod report;
mod rules;
mod scene;
mod solve;
mod tune;

pub use bound::bound;
pub use evaluate::weights::Weights;
pub use format::{
    InvalidRecord, PiecesError, Record, Rule, Submission, Warning, WeightsError, read_pieces,
    unwrap_record,
};
pub use referee::{Cells, End, Replay, Report, judge};
pub use rules::{HEIGHT, Kind, MAX_PIECES, Piece, Pieces, Step, WIDTH};
pub use scene::scene;
pub use solve::{Answer, Method, Options, Search, Standing, Unconfirmed, solve, solve_watched};
pub use tune::tune;

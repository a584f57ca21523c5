//! What a player is told: the verdict on a design, a search's answers, and the list of parts.
//!
//! ```
//! use gridsmith_puzzles::ic2::{Request, read_design, report};
//! use gridsmith_puzzles::report::Verdict;
//!
//! let request = Request::default();
//! let report = report::check(read_design("uranium: 1\nheat-vent: 2", &request.pack)?, &request)?;
//! assert_eq!(report.verdict, Verdict::Yes);
//! assert_eq!(report.figures[0].to_string(), "Output: 5 EU/t");
//! assert_eq!(report.json["endless"]["period"], 1);
//! assert!(report.picture().to_svg().contains("Mark I"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod gregtech;
mod limits;
mod materials;
mod parts;
mod solution;
mod trial;
mod whole_run;

pub use check::{check, quick_check};
pub use parts::parts;
pub use solution::{headline, solution};

use super::{Answer, Brief, read_design};
use crate::report::Score;

/// The referee's score for a design in any form that [`read_design`] takes, if it meets `brief`.
pub fn score(brief: &Brief, text: &str) -> Option<Score> {
    let [score, tie_break, _] =
        Answer::new(brief, read_design(text, &brief.pack).ok()?.design)?.ranking();
    Some([score, tie_break])
}

/// `amount` as a figure with at most `decimals`.
fn rounded(amount: f64, decimals: u8) -> String {
    let scale = 10_f64.powi(decimals.into());
    crate::figures::figure((scale * amount).round() / scale)
}

/// `amount` with just so many `decimals`, until it is large enough to need commas.
fn fixed(amount: f64, decimals: u8) -> String {
    if amount < 1000.0 {
        format!("{amount:.*}", decimals.into())
    } else {
        rounded(amount, decimals)
    }
}

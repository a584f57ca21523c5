//! The options that all puzzles share.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum};
use gridsmith_puzzles::genetic;

/// How to show a result. A verb need only have these: `verb::perform` acts on them.
#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Show {
    /// Draw the result in a .svg or .png file
    #[arg(long, value_name = "FILE", value_parser = picture_path)]
    pub picture: Option<PathBuf>,
    #[command(flatten)]
    pub print: Json,
}

/// The same for a result that has no picture.
#[derive(Args)]
pub struct Json {
    /// Print one JSON object, and nothing else
    #[arg(long, help_heading = "Output")]
    pub json: bool,
}

/// How to run any search.
#[derive(Args, Default)]
#[command(next_help_heading = "Search")]
pub struct Run {
    /// Stop searching after this long: 90, 30s, 5m or 2h [default: 10s]
    #[arg(long, value_parser = duration)]
    pub time: Option<Duration>,
    /// Fixes every random choice
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// How many threads to use [default: all that the machine offers]
    #[arg(long, value_name = "N", value_parser = count_up_to(1024))]
    pub threads: Option<usize>,
    /// Keep the best answer so far in this file, in the form that `check` reads
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub out: Option<PathBuf>,
    /// Write the progress to this file, as CSV
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub log: Option<PathBuf>,
}

/// How to run a genetic search.
#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct Breed {
    /// Stop after this many generations; such a run repeats exactly, on any number of threads
    #[arg(long, value_name = "N")]
    pub generations: Option<u64>,
    /// How many layouts the search has side by side [default: fits the machine's cores]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(2..=4096))]
    pub population: Option<usize>,
    /// Run on one thread, on several, or in several processes over MPI
    #[arg(long, value_enum, default_value_t = Mode::Parallel, ignore_case = true)]
    pub mode: Mode,
    /// How many processes --mode distributed starts [default: one for each physical core]
    #[arg(long, value_name = "N", value_parser = count_up_to(1024))]
    pub ranks: Option<usize>,
    /// Save the search here every few seconds; if the file exists, carry on from it
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Method {
    /// A small population whose operators and local search know the puzzle
    Tuned,
    /// The textbook genetic algorithm, as a baseline
    Classic,
}

impl From<Method> for genetic::Method {
    fn from(method: Method) -> Self {
        match method {
            Method::Tuned => Self::Tuned,
            Method::Classic => Self::Classic,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Mode {
    Sequential,
    Parallel,
    Distributed,
}

/// Reads a count from 1 to `most`.
pub fn count_up_to(most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most)
}

/// Reads a number that is not negative.
pub fn amount(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().parse().ok().filter(|number| (0.0..f64::INFINITY).contains(number));
    number.ok_or("expected a number, 0 or more")
}

pub fn picture_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_known =
        |it: &std::ffi::OsStr| it.eq_ignore_ascii_case("svg") || it.eq_ignore_ascii_case("png");
    let path = Some(PathBuf::from(text)).filter(|path| path.extension().is_some_and(is_known));
    path.ok_or("the name must end in .svg or .png")
}

pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let text = text.trim().to_lowercase();
    let units = [("ms", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0), ("", 1.0)];
    let seconds = units.iter().find_map(|(suffix, unit)| {
        Some(text.strip_suffix(suffix)?.trim().parse::<f64>().ok()? * unit)
    });
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("expected a time such as 90, 30s, 5m or 2h")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_take_units_and_refuse_nonsense() {
        let seconds = |text| duration(text).map(|duration| duration.as_secs_f64()).ok();
        assert_eq!(
            ["90", "1.5s", "5m", "2H", "250ms"].map(seconds),
            [90.0, 1.5, 300.0, 7200.0, 0.25].map(Some)
        );
        assert_eq!(["", "-1", "nan", "inf", "1e400", "3d"].map(seconds), [None; 6]);
    }
}

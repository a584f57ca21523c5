//! A progress log, or any other table in CSV, as a line plot.
//!
//! ```
//! use gridsmith_puzzles::{scene::Plot, table};
//!
//! let report = table::plot("seconds;best\n1;5\n2;7", Plot::new("seconds", "best", Vec::new()), None)?;
//! assert_eq!(report.scene.plots[0].series[0].points, [(1.0, 5.0), (2.0, 7.0)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use serde_json::Value;

use crate::figures::counted;
use crate::report::Report;
use crate::scene::{Axis, Plot, Scene, Series};
use crate::{InputError, UnknownName};

const MAX_LINES: usize = 32;
/// A warning names this many of the rows that are left out.
const MAX_NAMED: usize = 10;

/// Why a table cannot be plotted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The CSV parser's complaint.
    #[error("{0}")]
    Syntax(String),
    /// The header lacks a column.
    #[error(transparent)]
    Column(#[from] UnknownName),
    /// A row is longer than the header.
    #[error("the row has more cells than the header")]
    LongRow,
    /// A cell that is to be plotted has this text.
    #[error("{0:?} is not a number")]
    Number(String),
    /// The column that names the lines has too many values.
    #[error("a plot has at most {MAX_LINES} lines")]
    TooManyLines,
    /// It has only a header.
    #[error("the table has no rows")]
    Empty,
}

/// Adds to `plot` the columns that its axes' labels name, as a line for each value of the column `by`. The report
/// warns of the points that the axes cannot show.
pub fn plot(
    text: &str,
    mut plot: Plot,
    by: Option<&str>,
) -> Result<Report, InputError<TableError>> {
    let syntax = |error: csv::Error| InputError::whole(TableError::Syntax(error.to_string()));
    let mut reader = reader(text);
    let header = reader.headers().map_err(syntax)?.clone();
    let column = |name: &str| {
        let index = header.iter().position(|column| column.eq_ignore_ascii_case(name));
        index.ok_or_else(|| InputError::whole(UnknownName::new("column", name, &header)))
    };
    let (x, y, by) = (column(&plot.x.label)?, column(&plot.y.label)?, by.map(column).transpose()?);
    let (lines, mut left_out) = (&mut plot.series, [(&plot.x, Vec::new()), (&plot.y, Vec::new())]);
    for row in reader.records() {
        let row = row.map_err(syntax)?;
        let line = row.position().map_or(0, csv::Position::line) as usize;
        let fault = |cause: TableError| InputError::on_line(line, cause);
        if row.iter().all(str::is_empty) {
            continue;
        } else if row.len() > header.len() {
            return Err(fault(TableError::LongRow));
        }
        let cell = |column: usize| row.get(column).unwrap_or("");
        let number = |column: usize| {
            let number = cell(column).parse().ok().filter(|number: &f64| number.is_finite());
            number.ok_or_else(|| fault(TableError::Number(cell(column).into())))
        };
        let (name, point) = (by.map_or(&*plot.y.label, cell), (number(x)?, number(y)?));
        for ((axis, rows), value) in left_out.iter_mut().zip([point.0, point.1]) {
            rows.extend((!axis.shows(value)).then_some(line));
        }
        match lines.iter().position(|series| series.name == name) {
            Some(index) => lines[index].points.push(point),
            None if lines.len() >= MAX_LINES => return Err(fault(TableError::TooManyLines)),
            None => lines.push(Series::new(name, vec![point])),
        }
    }
    if lines.is_empty() {
        return Err(InputError::whole(TableError::Empty));
    }
    lines.iter_mut().for_each(|series| series.points.sort_by(|a, b| a.0.total_cmp(&b.0)));
    let mut report = Report::new(true, Scene::default(), Value::Null);
    report.warnings.extend(left_out.iter().filter_map(|(axis, rows)| warning(axis, rows)));
    report.scene.plots.push(plot);
    Ok(report)
}

/// Spreadsheets in many countries save with semicolons, and copy with tabs.
fn reader(text: &str) -> csv::Reader<&[u8]> {
    let first = text.trim_start().lines().next().unwrap_or("");
    let delimiter =
        [b'\t', b';', b','].into_iter().max_by_key(|&it| first.matches(char::from(it)).count());
    csv::ReaderBuilder::new()
        .delimiter(delimiter.unwrap_or(b','))
        .trim(csv::Trim::All)
        .flexible(true)
        .from_reader(text.as_bytes())
}

fn warning(axis: &Axis, rows: &[usize]) -> Option<String> {
    let first: Vec<String> = rows.iter().take(MAX_NAMED).map(usize::to_string).collect();
    (!rows.is_empty()).then(|| {
        format!(
            "left out {} whose {:?} is 0 or less, which a logarithmic axis cannot show (line {}{})",
            counted(rows.len(), "point"),
            axis.label,
            first.join(", "),
            if rows.len() > MAX_NAMED { ", ..." } else { "" },
        )
    })
}

//! Rows of symbols: by themselves, in the JSON of a report, or as a report prints them.

use gridsmith_grid::Layer3;
use serde_json::Value;

use super::layout::{Layout, LayoutFault, size};
use crate::InputError;
use crate::game::rules::document::Document;

/// How the title of a printed grid starts if it is not of the best answer.
pub const ALTERNATIVE: &str = "No. ";

/// A row, with its line if it has one.
type Row = (Option<usize>, String);
type Read = Result<Layout, InputError<LayoutFault>>;

pub fn read(document: &Document, text: &str) -> Read {
    let lines: Vec<&str> = text.lines().collect();
    let plain = || {
        let rows: Vec<Row> = (1..).map(Some).zip(lines.iter().map(|&it| it.into())).collect();
        rows.split(|it| it.1.trim().is_empty())
            .filter(|it| !it.is_empty())
            .map(<[_]>::to_vec)
            .collect()
    };
    from_levels(document, printed(&lines).unwrap_or_else(plain))
}

/// The `grid` of a report: a list of rows, or of levels.
pub fn read_json(document: &Document, grid: &Value) -> Read {
    let rows = |list: &Value| -> Option<Vec<Row>> {
        list.as_array()?.iter().map(|it| Some((None, it.as_str()?.into()))).collect()
    };
    let levels =
        rows(grid).map(|it| vec![it]).or_else(|| grid.as_array()?.iter().map(rows).collect());
    let fault = || InputError::whole(LayoutFault::Json("the JSON has no \"grid\" of rows".into()));
    from_levels(document, levels.ok_or_else(fault)?)
}

/// The levels that stand side by side, each under a title and the digits of its columns, with its rows numbered.
fn printed(lines: &[&str]) -> Option<Vec<Vec<Row>>> {
    let mut levels = Vec::new();
    let numbered: Vec<(usize, &str)> = (1..).zip(lines.iter().copied()).collect();
    for band in numbered.split(|it| it.1.is_empty()) {
        let [(_, titles), (_, digits), rows @ ..] = band else { break };
        if !digits.starts_with("    0") || !rows.first().is_some_and(|it| it.1.starts_with("  0 "))
        {
            break;
        }
        let rows: Vec<(usize, Vec<char>)> =
            rows.iter().map(|it| (it.0, it.1.chars().collect())).collect();
        let (mut titles, mut column) = (titles.split("  ").filter(|it| !it.trim().is_empty()), 0);
        for run in digits.split(' ') {
            let columns = column..column + run.len();
            column = columns.end + 1;
            if !run.is_empty() && !titles.next()?.trim().starts_with(ALTERNATIVE) {
                let cut = |(line, row): &(usize, Vec<char>)| {
                    Some((Some(*line), row.get(columns.clone())?.iter().collect()))
                };
                levels.push(rows.iter().map(cut).collect::<Option<_>>()?);
            }
        }
    }
    Some(levels).filter(|it| !it.is_empty())
}

fn from_levels(document: &Document, levels: Vec<Vec<Row>>) -> Read {
    let (known, mut symbols) = (document.symbols(), Vec::new());
    let first =
        levels.first().and_then(|it| it.first()).ok_or(InputError::whole(LayoutFault::Empty))?;
    let (width, height) =
        (first.1.chars().filter(|it| !it.is_whitespace()).count(), levels[0].len());
    for level in &levels {
        for (line, row) in level {
            let (fault, before) = (|cause| Err(InputError { line: *line, cause }), symbols.len());
            for (column, symbol) in (1..).zip(row.chars()).filter(|it| !it.1.is_whitespace()) {
                if !known.contains(&symbol) {
                    return fault(LayoutFault::Symbol(symbol, column, String::from_iter(known)));
                }
                symbols.push(symbol);
            }
            if symbols.len() - before != width {
                return fault(LayoutFault::Row(symbols.len() - before, width));
            }
        }
        if level.len() != height {
            let line = level.first().and_then(|it| it.0);
            return Err(InputError { line, cause: LayoutFault::Level(level.len(), height) });
        }
    }
    let size = size(document, [width, height, levels.len()]).map_err(InputError::whole)?;
    Layer3::from_values(size, symbols)
        .map(Layout::new)
        .or(Err(InputError::whole(LayoutFault::Size)))
}

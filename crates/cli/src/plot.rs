//! `gridsmith plot`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use gridsmith_puzzles::UnknownName;
use gridsmith_puzzles::figures::counted;
use gridsmith_puzzles::scene::{self, Scene, Series};

use crate::files::input::{self, Limit};
use crate::options::picture_path;
use crate::report::{Report, warn};
use crate::verb::{Needs, Verb};

const MAX_LINES: usize = 32;
/// A warning names this many of the rows that are left out.
const MAX_NAMED: usize = 10;

#[derive(Args)]
pub struct Plot {
    /// A CSV file with a header, or - for standard input
    table: PathBuf,
    /// The column that runs across
    #[arg(long, value_name = "COLUMN", default_value = "seconds")]
    x: String,
    /// The column that runs up
    #[arg(long, value_name = "COLUMN", default_value = "best")]
    y: String,
    /// Draw a line for each value of this column
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,
    /// Make the horizontal axis logarithmic
    #[arg(long)]
    log_x: bool,
    /// Make the vertical axis logarithmic
    #[arg(long)]
    log_y: bool,
    /// The .svg or .png file to draw in
    #[arg(long, value_name = "FILE", value_parser = picture_path)]
    picture: PathBuf,
}

impl Verb for Plot {
    fn needs(&self) -> Needs<'_> {
        Needs::default().input(&*self.table).picture(&*self.picture)
    }

    fn run(&self) -> Result<Report> {
        let mut plot = scene::Plot::new(&self.x, &self.y, Vec::new());
        plot.x.is_logarithmic = self.log_x;
        plot.y.is_logarithmic = self.log_y;
        plot.series = input::read(&self.table, Limit::Bulk, |text| self.lines(text, &plot))?;
        let mut scene = Scene::default();
        scene.plots.push(plot);
        Ok(Report::new(true, scene, serde_json::Value::Null))
    }
}

impl Plot {
    /// Reads the table, and warns of the points that the axes of `plot` cannot show.
    fn lines(&self, text: &str, plot: &scene::Plot) -> Result<Vec<Series>> {
        // Spreadsheets in many countries save with semicolons, and copy with tabs.
        let first = text.trim_start().lines().next().unwrap_or("");
        let delimiter =
            [b'\t', b';', b','].into_iter().max_by_key(|&it| first.matches(char::from(it)).count());
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(delimiter.unwrap_or(b','))
            .trim(csv::Trim::All)
            .flexible(true)
            .from_reader(text.as_bytes());
        let header = reader.headers()?.clone();
        let column = |name: &str| {
            let place = header.iter().position(|column| column.eq_ignore_ascii_case(name));
            place.ok_or_else(|| UnknownName::new("column", name, &header))
        };
        let (x, y, by) =
            (column(&self.x)?, column(&self.y)?, self.by.as_deref().map(column).transpose()?);
        let mut lines: Vec<Series> = Vec::new();
        let mut left_out = [(&plot.x, Vec::new()), (&plot.y, Vec::new())];
        for row in reader.records() {
            let row = row?;
            let line = row.position().map_or(0, csv::Position::line);
            if row.iter().all(str::is_empty) {
                continue;
            }
            ensure!(
                row.len() <= header.len(),
                "line {line}: the row has more cells than the header"
            );
            let cell = |column: usize| row.get(column).unwrap_or("");
            let number = |column: usize| {
                let number = cell(column).parse().ok().filter(|number: &f64| number.is_finite());
                number.with_context(|| format!("line {line}: {:?} is not a number", cell(column)))
            };
            let (name, point) = (by.map_or(&*self.y, cell), (number(x)?, number(y)?));
            for ((axis, rows), value) in left_out.iter_mut().zip([point.0, point.1]) {
                rows.extend((!axis.shows(value)).then_some(line));
            }
            match lines.iter_mut().find(|series| series.name == name) {
                Some(series) => series.points.push(point),
                None => lines.push(Series::new(name, vec![point])),
            }
            ensure!(lines.len() <= MAX_LINES, "line {line}: a plot has at most {MAX_LINES} lines");
        }
        ensure!(!lines.is_empty(), "the table has no rows");
        for (axis, rows) in left_out.iter().filter(|(_, rows)| !rows.is_empty()) {
            let first: Vec<String> = rows.iter().take(MAX_NAMED).map(u64::to_string).collect();
            warn(format!(
                "{}: left out {} whose {:?} is 0 or less, which a logarithmic axis cannot show (line {}{})",
                input::name(&self.table),
                counted(rows.len(), "point"),
                axis.label,
                first.join(", "),
                if rows.len() > MAX_NAMED { ", ..." } else { "" },
            ));
        }
        lines.iter_mut().for_each(|series| series.points.sort_by(|a, b| a.0.total_cmp(&b.0)));
        Ok(lines)
    }
}

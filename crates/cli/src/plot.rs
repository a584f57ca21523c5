//! `gridsmith plot`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use gridsmith_puzzles::UnknownName;
use gridsmith_puzzles::scene::{self, Scene, Series};

use crate::files::input::{self, Limit};
use crate::options::picture_path;
use crate::report::Report;
use crate::verb::{Needs, Verb};

const MAX_LINES: usize = 32;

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
        let lines = input::read(&self.table, Limit::Bulk, |text| self.lines(text))?;
        let mut plot = scene::Plot::new(&self.x, &self.y, lines);
        (plot.x.is_logarithmic, plot.y.is_logarithmic) = (self.log_x, self.log_y);
        let mut scene = Scene::default();
        scene.plots.push(plot);
        Ok(Report::new(true, scene, serde_json::Value::Null))
    }
}

impl Plot {
    fn lines(&self, text: &str) -> Result<Vec<Series>> {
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
        for row in reader.records() {
            let row = row?;
            let line = row.position().map_or(0, csv::Position::line);
            if row.iter().all(str::is_empty) {
                continue;
            }
            ensure!(row.len() <= header.len(), "line {line}: it has more cells than the header");
            let cell = |column: usize| row.get(column).unwrap_or("");
            let number = |column: usize| {
                let number = cell(column).parse().ok().filter(|number: &f64| number.is_finite());
                number.with_context(|| format!("line {line}: {:?} is not a number", cell(column)))
            };
            let (name, point) = (by.map_or(&*self.y, cell), (number(x)?, number(y)?));
            match lines.iter_mut().find(|series| series.name == name) {
                Some(series) => series.points.push(point),
                None => lines.push(Series::new(name, vec![point])),
            }
            ensure!(lines.len() <= MAX_LINES, "line {line}: a plot has at most {MAX_LINES} lines");
        }
        ensure!(!lines.is_empty(), "it has no rows");
        lines.iter_mut().for_each(|series| series.points.sort_by(|a, b| a.0.total_cmp(&b.0)));
        Ok(lines)
    }
}

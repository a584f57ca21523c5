//! `gridsmith plot`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridsmith_puzzles::{scene, table};

use crate::files::input::{self, Limit};
use crate::options::picture_path;
use crate::report::Report;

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
    #[arg(id = "picture", long, value_name = "FILE", value_parser = picture_path)]
    _picture: PathBuf,
}

impl Plot {
    pub fn run(&self) -> Result<Report> {
        let mut plot = scene::Plot::new(&self.x, &self.y, Vec::new());
        plot.x.is_logarithmic = self.log_x;
        plot.y.is_logarithmic = self.log_y;
        let read = |text: &str| table::plot(text, plot, self.by.as_deref());
        let mut report = input::read(&self.table, Limit::Bulk, read)?;
        let name = input::name(&self.table);
        report.warnings.iter_mut().for_each(|warning| *warning = format!("{name}: {warning}"));
        Ok(report.into())
    }
}

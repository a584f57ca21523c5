//! `railroads study`. Each run is a process of its own, since the modes differ in how they start.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use gridsmith_puzzles::railroads::report::{self, Sample, Timing};
use serde::Serialize;

use crate::files::draft::Draft;
use crate::files::output;
use crate::options::{Method, Mode};
use crate::report::{Report, draw};
use crate::terminal::print;

#[derive(Args)]
pub struct Study {
    /// The folder for times.csv, fitness.csv and their plots
    #[arg(long = "out", value_name = "FOLDER")]
    folder: PathBuf,
    /// The sides of the square worlds; the middle one is used while the trains vary
    #[arg(long, value_name = "N,…", value_delimiter = ',', default_value = "20,50,100")]
    sizes: Vec<usize>,
    /// The numbers of trains; the middle one is used while the size varies
    #[arg(long, value_name = "N,…", value_delimiter = ',', default_value = "10,50,200")]
    trains: Vec<usize>,
    /// The generations of each run
    #[arg(long, value_name = "N", default_value_t = 40)]
    generations: u64,
    /// The modes [default: all that this build has]
    #[arg(long, value_name = "MODE,…", value_delimiter = ',', ignore_case = true)]
    modes: Vec<Mode>,
    /// The algorithm
    #[arg(long, value_enum, default_value_t = Method::Tuned, ignore_case = true)]
    method: Method,
    /// Fixes the worlds and the searches
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

fn name(value: impl ValueEnum) -> String {
    value.to_possible_value().map_or(String::new(), |value| value.get_name().into())
}

fn write_table(path: &Path, rows: &[impl Serialize]) -> Result<()> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.iter().try_for_each(|row| writer.serialize(row))?;
    Draft::of(path, &writer.into_inner()?).commit()
}

impl Study {
    pub fn run(&self) -> Result<Report> {
        let mut modes = self.modes.clone();
        if modes.is_empty() {
            modes.extend([Mode::Sequential, Mode::Parallel]);
            modes.extend(cfg!(feature = "mpi").then_some(Mode::Distributed));
        }
        let mut study = report::Study::new(&self.sizes, &self.trains)?;
        std::fs::create_dir_all(&self.folder)
            .with_context(|| output::cannot_write(&self.folder))?;
        for world in study.worlds().to_vec() {
            for mode in modes.iter().copied().map(name) {
                let (timing, samples) = self.measure(&mode, world)?;
                print(&format!("{}\n", study.add(&mode, world, timing, samples)))?;
                write_table(&self.folder.join("times.csv"), study.timings())?;
                write_table(&self.folder.join("fitness.csv"), study.samples())?;
            }
        }
        draw(&self.folder.join("times.png"), &study.times_scene())?;
        draw(&self.folder.join("fitness.png"), &study.fitness_scene())?;
        Ok(Report::text(format!("The tables and the plots are in {}.\n", self.folder.display())))
    }

    fn measure(&self, mode: &str, (size, trains): (usize, usize)) -> Result<(Timing, Vec<Sample>)> {
        let (log, Self { generations, seed, .. }) = (tempfile::NamedTempFile::new()?, self);
        let arguments = format!(
            "railroads solve --size {size} --trains {trains} --generations {generations} --seed {seed} \
             --mode {mode} --method {} --no-bound --json --log",
            name(self.method)
        );
        let mut command = Command::new(std::env::current_exe()?);
        let ended = command.args(arguments.split(' ')).arg(log.path()).output()?;
        let message = String::from_utf8_lossy(&ended.stderr);
        let has_run = matches!(ended.status.code(), Some(0 | 1));
        ensure!(has_run, "a {mode} run has failed: {}", message.trim());
        let samples =
            csv::Reader::from_path(log.path())?.deserialize().collect::<Result<_, _>>()?;
        Ok((serde_json::from_slice(&ended.stdout)?, samples))
    }
}

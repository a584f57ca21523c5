//! `railroads study`. Each run is a process of its own, since the modes differ in how they start.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use gridsmith_puzzles::figures::grouped;
use gridsmith_puzzles::railroads::World;
use gridsmith_puzzles::scene::{Plot, Scene, Series};
use serde::{Deserialize, Serialize};

use crate::draw;
use crate::files::output;
use crate::options::{Method, Mode};
use crate::report::{Report, print};
use crate::verb::{Needs, Verb};

#[derive(Args, Clone)]
pub struct Study {
    /// The folder for times.csv, fitness.csv and their plots
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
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

/// A row of `times.csv`. The last fields are those of `solve --json`.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Timing {
    mode: String,
    size: usize,
    trains: usize,
    generations: u64,
    seconds: f64,
    excess: u64,
    floor: u64,
    messages: u64,
    message_bytes: u64,
}

/// A row of `fitness.csv`. The last fields are those of `solve --log`.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Moment {
    mode: String,
    size: usize,
    trains: usize,
    seconds: f64,
    work: u64,
    best: f64,
    mean: f64,
}

fn name(value: impl ValueEnum) -> String {
    value.to_possible_value().map_or(String::new(), |value| value.get_name().into())
}

fn write_table(path: &Path, rows: &[impl Serialize]) -> Result<()> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.iter().try_for_each(|row| writer.serialize(row))?;
    output::replace(path, &writer.into_inner()?)
}

impl Verb for Study {
    fn needs(&self) -> Needs<'_> {
        Needs::default()
    }

    fn run(&self) -> Result<Report> {
        self.clone().conduct()
    }
}

impl Study {
    fn conduct(mut self) -> Result<Report> {
        if self.modes.is_empty() {
            self.modes = vec![Mode::Sequential, Mode::Parallel];
            self.modes.extend(cfg!(feature = "mpi").then_some(Mode::Distributed));
        }
        for list in [&mut self.sizes, &mut self.trains] {
            list.sort_unstable();
            list.dedup();
        }
        let middle = (self.sizes[self.sizes.len() / 2], self.trains[self.trains.len() / 2]);
        let mut worlds: Vec<_> = self.sizes.iter().map(|&size| (size, middle.1)).collect();
        worlds.extend(
            self.trains.iter().map(|&trains| (middle.0, trains)).filter(|&world| world != middle),
        );
        worlds.iter().try_for_each(|&(size, trains)| {
            World::seeded(size, size, trains, self.seed).map(drop)
        })?;
        std::fs::create_dir_all(&self.out).with_context(|| output::cannot_write(&self.out))?;

        let (mut timings, mut moments) = (Vec::new(), Vec::new());
        for (&mode, &world) in
            worlds.iter().flat_map(|world| self.modes.iter().map(move |mode| (mode, world)))
        {
            let timing = self.measure(mode, world, &mut moments)?;
            let Timing { mode, size, trains, seconds, excess, .. } = &timing;
            print(&format!(
                "{size} x {size}, {trains} trains, {mode}: {seconds:.2} s, excess {}\n",
                grouped(*excess)
            ))?;
            timings.push(timing);
            write_table(&self.out.join("times.csv"), &timings)?;
            write_table(&self.out.join("fitness.csv"), &moments)?;
        }
        self.draw(middle, &timings, &moments)?;
        Ok(Report::text(format!("The tables and the plots are in {}.\n", self.out.display())))
    }

    fn measure(
        &self,
        mode: Mode,
        (size, trains): (usize, usize),
        moments: &mut Vec<Moment>,
    ) -> Result<Timing> {
        let (log, mode, Self { generations, seed, .. }) =
            (tempfile::NamedTempFile::new()?, name(mode), self);
        let arguments = format!(
            "railroads solve --size {size} --trains {trains} --generations {generations} --seed {seed} \
             --mode {mode} --method {} --no-bound --json --log",
            name(self.method)
        );
        let ended = Command::new(std::env::current_exe()?)
            .args(arguments.split(' '))
            .arg(log.path())
            .output()?;
        let message = String::from_utf8_lossy(&ended.stderr);
        ensure!(
            matches!(ended.status.code(), Some(0 | 1)),
            "a {mode} run has failed: {}",
            message.trim()
        );
        for moment in csv::Reader::from_path(log.path())?.deserialize() {
            moments.push(Moment { mode: mode.clone(), size, trains, ..moment? });
        }
        Ok(Timing { mode, size, trains, ..serde_json::from_slice(&ended.stdout)? })
    }

    fn draw(
        &self,
        (size, trains): (usize, usize),
        timings: &[Timing],
        moments: &[Moment],
    ) -> Result<()> {
        let by_mode = |points: &dyn Fn(&str) -> Vec<(f64, f64)>| {
            let series = |name: String| {
                let mut points = points(&name);
                points.sort_by(|a, b| a.0.total_cmp(&b.0));
                Series::new(name, points)
            };
            self.modes.iter().map(|&mode| series(name(mode))).collect()
        };
        let times = |x: &dyn Fn(&Timing) -> Option<usize>| {
            by_mode(&|mode| {
                timings
                    .iter()
                    .filter(|it| it.mode == mode)
                    .filter_map(|it| Some((x(it)? as f64, it.seconds)))
                    .collect()
            })
        };
        let title =
            |world: String| format!("Seconds for {} generations, {world}", self.generations);
        let mut scene = Scene::default();
        scene.plots = vec![
            Plot::new(
                "side",
                &title(format!("{trains} trains")),
                times(&|it| (it.trains == trains).then_some(it.size)),
            ),
            Plot::new(
                "trains",
                &title(format!("{size} x {size}")),
                times(&|it| (it.size == size).then_some(it.trains)),
            ),
        ];
        draw::picture(&self.out.join("times.png"), &scene)?;

        let fitness = |world: &Timing| {
            let of_world =
                moments.iter().filter(|it| (it.size, it.trains) == (world.size, world.trains));
            let point = |it: &Moment| (it.seconds, it.best - world.floor as f64);
            let lines =
                by_mode(&|mode| of_world.clone().filter(|it| it.mode == mode).map(point).collect());
            Plot::new(
                "seconds",
                &format!("Best excess, {0} x {0}, {1} trains", world.size, world.trains),
                lines,
            )
        };
        scene.plots = timings.iter().step_by(self.modes.len()).map(fitness).collect();
        draw::picture(&self.out.join("fitness.png"), &scene)
    }
}

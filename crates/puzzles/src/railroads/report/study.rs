//! A study of how the search's time grows, as the size and the trains vary one at a time.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::figures::grouped;
use crate::railroads::rules::{World, WorldError};
use crate::scene::{Plot, Scene, Series};

/// One run of a study. It deserialises from the JSON of `railroads solve`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Timing {
    /// How it was run, such as `parallel`.
    pub mode: String,
    /// The side of its square world.
    pub size: usize,
    /// That world's trains.
    pub trains: usize,
    /// The generations bred.
    pub generations: u64,
    /// The time that they took.
    pub seconds: f64,
    /// The answer's cost over the floor.
    pub excess: u64,
    /// The world's floor.
    pub floor: u64,
    /// The messages that rank 0 sent.
    pub messages: u64,
    /// Their total size.
    pub message_bytes: u64,
}

/// Such as `20 x 20, 50 trains, parallel: 0.31 s, excess 204`.
impl fmt::Display for Timing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { mode, size, seconds, .. } = self;
        let (trains, excess) = (grouped(self.trains), grouped(self.excess));
        write!(out, "{size} x {size}, {trains} trains, {mode}: {seconds:.2} s, excess {excess}")
    }
}

/// One moment of a run. It deserialises from a row of a progress log.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Sample {
    /// How the run was made.
    pub mode: String,
    /// The side of its square world.
    pub size: usize,
    /// That world's trains.
    pub trains: usize,
    /// The time since its start.
    pub seconds: f64,
    /// The generations so far.
    pub work: u64,
    /// The best cost then.
    pub best: f64,
    /// The population's mean cost.
    pub mean: f64,
}

/// The worlds of a study, and the results so far. The caller makes the runs.
#[derive(Clone, Debug, PartialEq)]
pub struct Study {
    worlds: Vec<(usize, usize)>,
    /// The size at which the trains vary, and the trains at which the size does.
    middle: (usize, usize),
    timings: Vec<Timing>,
    samples: Vec<Sample>,
}

impl Study {
    /// Each of `sizes` with the middle one of `trains`, and each of `trains` with the middle size. It is an error
    /// if [`World::seeded`] cannot make one of those worlds.
    pub fn new(sizes: &[usize], trains: &[usize]) -> Result<Self, WorldError> {
        let [sizes, trains] = [sizes, trains].map(|list| {
            let mut list = list.to_vec();
            list.sort_unstable();
            list.dedup();
            list
        });
        let middle_of = |list: &[usize]| list.get(list.len() / 2).copied().unwrap_or(0);
        let middle = (middle_of(&sizes), middle_of(&trains));
        let mut worlds: Vec<_> = sizes.iter().map(|&size| (size, middle.1)).collect();
        worlds.extend(trains.iter().map(|&count| (middle.0, count)).filter(|&it| it != middle));
        worlds
            .iter()
            .try_for_each(|&(size, count)| World::seeded(size, size, count, 0).map(drop))?;
        Ok(Self { worlds, middle, timings: Vec::new(), samples: Vec::new() })
    }

    /// The side and the trains of each world to run.
    pub fn worlds(&self) -> &[(usize, usize)] {
        &self.worlds
    }

    /// Adds a run, whose figures and samples it labels with `mode` and the world, and gives the labelled run.
    pub fn add(
        &mut self,
        mode: &str,
        (size, trains): (usize, usize),
        timing: Timing,
        samples: Vec<Sample>,
    ) -> &Timing {
        let label = |sample| Sample { mode: mode.into(), size, trains, ..sample };
        self.samples.extend(samples.into_iter().map(label));
        self.timings.push(Timing { mode: mode.into(), size, trains, ..timing });
        &self.timings[self.timings.len() - 1]
    }

    /// The runs so far.
    pub fn timings(&self) -> &[Timing] {
        &self.timings
    }

    /// The samples of all those runs.
    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// Two plots of the seconds in each mode: against the side, and against the trains.
    pub fn times_scene(&self) -> Scene {
        let generations = self.timings.first().map_or(0, |run| run.generations);
        let plot = |axis: &str, fixed: String, x: &dyn Fn(&Timing) -> Option<usize>| {
            let points = self
                .timings
                .iter()
                .filter_map(|run| Some((&*run.mode, (x(run)? as f64, run.seconds))));
            Plot::new(
                axis,
                &format!("Seconds for {generations} generations, {fixed}"),
                by_mode(points),
            )
        };
        let (size, trains) = self.middle;
        scene_of(vec![
            plot("side", format!("{trains} trains"), &|run| {
                (run.trains == trains).then_some(run.size)
            }),
            plot("trains", format!("{size} x {size}"), &|run| {
                (run.size == size).then_some(run.trains)
            }),
        ])
    }

    /// For each world that has been run, a plot of the best excess over time in each mode.
    pub fn fitness_scene(&self) -> Scene {
        let plot = |&(size, trains): &(usize, usize)| {
            let floor =
                self.timings.iter().find(|run| (run.size, run.trains) == (size, trains))?.floor;
            let samples = self.samples.iter().filter(|it| (it.size, it.trains) == (size, trains));
            let points = samples.map(|it| (&*it.mode, (it.seconds, it.best - floor as f64)));
            Some(Plot::new(
                "seconds",
                &format!("Best excess, {size} x {size}, {trains} trains"),
                by_mode(points),
            ))
        };
        scene_of(self.worlds.iter().filter_map(plot).collect())
    }
}

/// A line for each mode, in the order in which the modes first come.
fn by_mode<'a>(points: impl Iterator<Item = (&'a str, (f64, f64))>) -> Vec<Series> {
    let mut lines: Vec<Series> = Vec::new();
    for (mode, point) in points {
        match lines.iter_mut().find(|line| line.name == mode) {
            Some(line) => line.points.push(point),
            None => lines.push(Series::new(mode, vec![point])),
        }
    }
    lines.iter_mut().for_each(|line| line.points.sort_by(|a, b| a.0.total_cmp(&b.0)));
    lines
}

fn scene_of(plots: Vec<Plot>) -> Scene {
    let mut scene = Scene::default();
    scene.plots = plots;
    scene
}

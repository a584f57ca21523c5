//! The options that say what to lay out, where and how.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use gridsmith_puzzles::refraction::{
    Atom, Constant, Overrides, Symmetry, Task, read_pin, read_task,
};
use gridsmith_puzzles::text::decode_verbatim;

use crate::files::input::{self, Limit};
use crate::report::warn;

#[derive(Args)]
pub struct TaskOptions {
    /// The grid's axes, from 1 to 8 [default: the mission's #const dimensions, or 2]
    #[arg(long, value_name = "N")]
    dimensions: Option<usize>,
    /// The steps on each axis [default: the mission's #const width, or 10]
    #[arg(long, value_name = "N")]
    width: Option<u32>,
    /// Set a constant, as clingo does. May be repeated
    #[arg(short = 'c', long = "const", value_name = "NAME=VALUE")]
    constants: Vec<Constant>,
    /// Put a piece on a cell, as PIECE=STEP,STEP, or give at(…) and port(…) atoms that must hold. May be repeated
    #[arg(long, value_name = "PIN", value_parser = read_pin, help_heading = "Design")]
    pin: Vec<Vec<Atom>>,
    /// Make every mission edge at least this many steps long
    #[arg(long, value_name = "N", default_value_t = 1, help_heading = "Design")]
    spacing: u32,
    /// Let no two mission edges cross
    #[arg(long, help_heading = "Design")]
    no_crossings: bool,
    /// Let spare ports form no beam
    #[arg(long, help_heading = "Design")]
    no_extra_beams: bool,
    /// Make the blockers' cells symmetric: mirror-0, mirror-1 and so on, or half-turn
    #[arg(long, value_name = "KIND", help_heading = "Design")]
    symmetry: Option<Symmetry>,
}

impl TaskOptions {
    pub fn read(&self, paths: &[PathBuf]) -> Result<Task> {
        let mut values = HashMap::new();
        for (name, value) in self.constants.iter().map(|it| (it.name(), it.value())) {
            ensure!(values.insert(name, value.parse().ok()).is_none(), "-c sets {name} twice");
        }
        for (name, flag) in
            [("dimensions", self.dimensions), ("width", self.width.map(|it| it as usize))]
        {
            let is_same = flag.is_none() || values.get(name).is_none_or(|&value| value == flag);
            ensure!(is_same, "--{name} and -c {name} differ");
        }
        let mut overrides = Overrides::default();
        (overrides.dimensions, overrides.width) = (self.dimensions, self.width);
        overrides.constants.clone_from(&self.constants);
        let decode = |bytes: Vec<u8>| Ok(decode_verbatim(&bytes)?.into_owned());
        let read =
            |path: &PathBuf| Ok((input::name(path), input::read_bytes(path, Limit::Made, decode)?));
        let files = paths.iter().map(read).collect::<Result<Vec<_>>>()?;
        let (mut task, warnings) = read_task(&files, &overrides)?;
        warnings.iter().for_each(warn);
        task.wishes.pins = self.pin.concat();
        task.wishes.spacing = self.spacing;
        task.wishes.symmetry = self.symmetry;
        task.wishes.forbids_crossings = self.no_crossings;
        task.wishes.forbids_extra_beams = self.no_extra_beams;
        Ok(task)
    }
}

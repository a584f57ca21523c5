//! The options that say what to lay out, where and how.

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use gridsmith_puzzles::refraction::{
    Atom, Constant, Overrides, Symmetry, Task, read_pins, read_task,
};
use gridsmith_puzzles::text::decode_verbatim;

use crate::files::input::{self, Limit};
use crate::report::warn;
use crate::verb::Needs;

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
    #[arg(long, value_name = "PIN", value_parser = pins, help_heading = "Design")]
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

fn pins(text: &str) -> Result<Vec<Atom>> {
    let Some((piece, steps)) =
        text.rsplit_once('=').filter(|_| !text.trim_end().ends_with([')', '.']))
    else {
        let atoms = read_pins(text).map_err(|error| error.cause)?;
        ensure!(!atoms.is_empty(), "expected PIECE=STEP,STEP, or at(…) and port(…) atoms");
        return Ok(atoms);
    };
    let atoms: String = steps
        .split(',')
        .enumerate()
        .map(|(axis, step)| format!("at({piece},{axis},{step}) "))
        .collect();
    Ok(read_pins(&atoms).map_err(|error| error.cause)?)
}

pub fn inputs(paths: &[PathBuf]) -> Needs<'_> {
    paths.iter().fold(Needs::default(), |needs, path| needs.input(&**path))
}

impl TaskOptions {
    /// The grid's number that a flag or `-c` gives, as clingo's users are used to the latter.
    fn number<T: FromStr + PartialEq>(&self, name: &str, flag: Option<T>) -> Result<Option<T>> {
        let Some(constant) = self.constants.iter().find(|constant| constant.name() == name) else {
            return Ok(flag);
        };
        let number = constant
            .value()
            .parse()
            .map_err(|_| anyhow!("-c {name} must be a number, 1 or more"))?;
        ensure!(flag.is_none_or(|flag| flag == number), "--{name} and -c {name} differ");
        Ok(Some(number))
    }

    pub fn read(&self, paths: &[PathBuf]) -> Result<Task> {
        for (index, constant) in self.constants.iter().enumerate() {
            let name = constant.name();
            ensure!(
                self.constants[..index].iter().all(|other| other.name() != name),
                "-c sets {name} twice"
            );
        }
        let mut overrides = Overrides::default();
        overrides.dimensions = self.number("dimensions", self.dimensions)?;
        overrides.width = self.number("width", self.width)?;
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

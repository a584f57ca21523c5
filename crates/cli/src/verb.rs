//! The one path that every verb takes: join any ranks, check and claim its files, run it, and deliver its report.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::files::output;
use crate::options::{Breed, Run, Show};
use crate::ranks;
use crate::report::{Report, Status};

pub trait Verb {
    fn needs(&self) -> Needs<'_>;

    fn run(&self) -> Result<Report>;
}

/// A verb's files and shared options.
#[derive(Default)]
pub struct Needs<'a> {
    inputs: Vec<&'a Path>,
    outputs: Vec<&'a Path>,
    breed: Option<&'a Breed>,
    picture: Option<&'a Path>,
    is_json: bool,
}

impl<'a> Needs<'a> {
    pub fn input(mut self, path: impl Into<Option<&'a Path>>) -> Self {
        self.inputs.extend(path.into());
        self
    }

    pub fn output(mut self, path: &'a Option<PathBuf>) -> Self {
        self.outputs.extend(path.as_deref());
        self
    }

    pub fn run(self, run: &'a Run) -> Self {
        self.output(&run.out).output(&run.log)
    }

    pub fn breed(self, breed: &'a Breed) -> Self {
        Self { breed: Some(breed), ..self.output(&breed.checkpoint) }
    }

    pub fn picture(self, path: impl Into<Option<&'a Path>>) -> Self {
        Self { picture: path.into(), ..self }
    }

    pub fn json(self, is_json: bool) -> Self {
        Self { is_json, ..self }
    }

    pub fn show(self, show: &'a Show) -> Self {
        self.picture(show.picture.as_deref()).json(show.json)
    }
}

pub fn perform(verb: &dyn Verb) -> Result<Status> {
    let needs = verb.needs();
    if let Some(status) = needs.breed.map(ranks::join).transpose()?.flatten() {
        return Ok(status);
    }
    let mut claims = Vec::new();
    ranks::share(|| {
        output::check(&needs.inputs, &[&needs.outputs, needs.picture.as_slice()].concat())?;
        // A picture can be drawn again, so runs may share one.
        output::claim(&needs.outputs).map(|held| claims = held)
    })?;
    let report = verb.run()?;
    if ranks::is_leader() {
        report.deliver(needs.is_json, needs.picture)
    } else {
        Ok(report.status)
    }
}

//! The one path that every verb takes: join any ranks, check and claim its files, run it, and deliver its report.
//!
//! All of that follows from the verb's arguments. Each path among them is an input, unless it is the picture or one
//! of the [`OUTPUTS`].

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{ArgMatches, FromArgMatches};

use crate::files::output;
use crate::options::Breed;
use crate::ranks;
use crate::report::Report;
use crate::terminal::Status;

/// The arguments that name a file which only one run may write. A picture can be drawn again, so runs may share one.
const OUTPUTS: [&str; 6] = ["write_save", "planner", "dot", "out", "log", "checkpoint"];

pub fn perform(mut arguments: &ArgMatches, run: impl FnOnce() -> Result<Report>) -> Result<Status> {
    while let Some((_, inner)) = arguments.subcommand() {
        arguments = inner;
    }
    let has = |name: &str| arguments.ids().any(|id| id == name);
    if has("mode")
        && let Some(status) = ranks::join(&Breed::from_arg_matches(arguments)?)?
    {
        return Ok(status);
    }
    let paths = |name: &str| {
        arguments.try_get_many::<PathBuf>(name).into_iter().flatten().flatten().map(|it| &**it)
    };
    let others = arguments
        .ids()
        .map(|id| id.as_str())
        .filter(|id| *id != "picture" && !OUTPUTS.contains(id));
    let inputs: Vec<&Path> = others.flat_map(paths).collect();
    let outputs: Vec<&Path> = OUTPUTS.into_iter().flat_map(paths).collect();
    let (picture, mut claims) = (paths("picture").next(), Vec::new());
    ranks::share(|| {
        output::check(&inputs, &[&outputs, picture.as_slice()].concat())?;
        output::claim(&outputs).map(|held| claims = held)
    })?;
    let (report, is_json) = (run()?, has("json") && arguments.get_flag("json"));
    if ranks::is_leader() { report.deliver(is_json, picture) } else { Ok(report.status) }
}

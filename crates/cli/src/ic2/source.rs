//! A design that the player brings: a code itself, or a file that has one.

use std::path::Path;

use anyhow::{Result, anyhow};
use gridsmith_puzzles::ic2::{CodeError, Pack, Reading, read_design};
use gridsmith_puzzles::text::tidy;

use crate::files::input::{self, Limit};

pub fn read(argument: &Path, pack: &Pack) -> Result<Reading> {
    if input::is_standard_input(argument) || argument.exists() {
        return input::read(argument, Limit::Pasted, |text| read_design(text, pack));
    }
    let argument = argument.to_string_lossy();
    read_design(&tidy(&argument), pack).map_err(|error| match error.cause {
        CodeError::Missing => anyhow!("{argument:.80}: there is no such file, and {}", error.cause),
        cause => cause.into(),
    })
}

//! A design that the player brings: a code itself, or a file that has one.

use std::path::Path;

use anyhow::{Result, anyhow};
use gridsmith_puzzles::ic2::{CodeError, Pack, Reading, read_design};
use gridsmith_puzzles::text::tidy;

use crate::files::input::{self, Limit};

/// The file that `argument` names, if it names one.
pub fn file(argument: &str) -> Option<&Path> {
    Some(Path::new(argument)).filter(|path| input::is_standard_input(path) || path.exists())
}

pub fn read(argument: &str, pack: &Pack) -> Result<Reading> {
    if let Some(path) = file(argument) {
        return input::read(path, Limit::Pasted, |text| read_design(text, pack));
    }
    read_design(&tidy(argument), pack).map_err(|error| match error.cause {
        CodeError::Missing => {
            let start: String = argument.chars().take(80).collect();
            anyhow!("{start}: there is no such file, and {}", CodeError::Missing)
        }
        cause => cause.into(),
    })
}

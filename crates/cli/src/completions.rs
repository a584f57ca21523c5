//! `gridsmith completions`.

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::report::Report;
use crate::verb::{Needs, Verb};

#[derive(Args)]
pub struct Completions {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Verb for Completions {
    fn needs(&self) -> Needs<'_> {
        Needs::default()
    }

    fn run(&self) -> Result<Report> {
        let mut script = Vec::new();
        clap_complete::generate(
            self.shell,
            &mut crate::Arguments::command(),
            "gridsmith",
            &mut script,
        );
        Ok(Report::text(String::from_utf8(script)?))
    }
}

//! The page's way in to the puzzles. Requests and replies are JSON, whose types are in `web/src/engine`.
//!
//! It knows no rule of any game: it turns what a player has entered into the library's requests, and the library's
//! reports into what the page draws. Bad input is thrown as a string, and a panic as an `Error`.

#![cfg_attr(
    not(all(feature = "reactor", feature = "ic2", feature = "tetris")),
    allow(dead_code, reason = "a module has one puzzle, which needs only some of what all share")
)]

#[cfg(any(feature = "game", feature = "ic2", feature = "railroads", feature = "reactor"))]
mod breeding;
mod job;
mod json;
mod puzzle;
mod report;
mod workbench;

#[cfg(feature = "game")]
mod game;
#[cfg(feature = "ic2")]
mod ic2;
#[cfg(feature = "railroads")]
mod railroads;
#[cfg(feature = "reactor")]
mod reactor;
#[cfg(feature = "refraction")]
mod refraction;
#[cfg(feature = "tetris")]
mod tetris;

use wasm_bindgen::prelude::wasm_bindgen;

use crate::job::Job;
use crate::json::{Result, to_json};
use crate::puzzle::Service;

fn service(puzzle: &str) -> Result<&'static dyn Service> {
    match puzzle {
        #[cfg(feature = "game")]
        "game" => Ok(&game::Game),
        #[cfg(feature = "ic2")]
        "ic2" => Ok(&ic2::Ic2),
        #[cfg(feature = "railroads")]
        "railroads" => Ok(&railroads::Railroads),
        #[cfg(feature = "reactor")]
        "reactor" => Ok(&reactor::Reactor),
        #[cfg(feature = "refraction")]
        "refraction" => Ok(&refraction::Refraction),
        #[cfg(feature = "tetris")]
        "tetris" => Ok(&tetris::Tetris),
        _ => Err(format!("this module does not have the puzzle {puzzle:?}").into()),
    }
}

fn thrown<T>(result: Result<T>) -> Result<T, String> {
    result.map_err(|error| error.to_string())
}

/// Without this, JavaScript would hear only "unreachable" of a panic.
#[wasm_bindgen(start)]
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

/// Runs one of a puzzle's methods. The argument is JSON, or for `decode` a file.
#[wasm_bindgen]
pub fn call(puzzle: &str, method: &str, argument: &[u8]) -> Result<String, String> {
    thrown(service(puzzle).and_then(|it| it.call(method, argument)))
}

/// One worker's part in a search.
#[wasm_bindgen]
pub struct Search {
    job: Box<dyn Job>,
    messages: Vec<Vec<u8>>,
}

#[wasm_bindgen]
impl Search {
    /// Sets up `solve`, or another method that searches. The argument is the input and the plan, as a JSON list.
    #[wasm_bindgen(constructor)]
    pub fn new(puzzle: &str, method: &str, argument: &[u8]) -> Result<Search, String> {
        let job = thrown(service(puzzle).and_then(|it| it.start(method, argument)))?;
        Ok(Self { job, messages: Vec::new() })
    }

    /// Works for a while, when the share `spent` of the time is gone. If it gives a message, the next step needs
    /// those of all workers, and a new share. An empty one asks only for the share.
    pub fn step(&mut self, spent: f64) -> Result<Option<Vec<u8>>, String> {
        thrown(self.job.step(spent, std::mem::take(&mut self.messages)))
    }

    /// Hands over a worker's message. They must come in the order of the ranks.
    pub fn deliver(&mut self, message: Vec<u8>) {
        self.messages.push(message);
    }

    /// How far it is, as JSON.
    pub fn status(&self) -> Result<String, String> {
        thrown(to_json(self.job.status()))
    }

    /// The best answer so far, or why there is none, as JSON. A last answer may say more.
    pub fn answer(&self, is_last: bool) -> Result<String, String> {
        thrown(self.job.answer(is_last))
    }
}

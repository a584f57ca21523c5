//! What every puzzle does for the page, and how a method's name and its JSON reach that.

use gridsmith_puzzles::scene::Scene;
use gridsmith_puzzles::text;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::job::{Job, Plan};
use crate::json::{Result, ensure_size, from_json, reply, to_json, unknown};

#[derive(Serialize)]
pub struct Example<Input> {
    name: String,
    about: String,
    input: Input,
}

impl<Input> Example<Input> {
    pub fn new(name: impl Into<String>, about: impl Into<String>, input: Input) -> Self {
        Self { name: name.into(), about: about.into(), input }
    }
}

pub trait Puzzle {
    /// All that a player has entered.
    type Input: Serialize + DeserializeOwned;

    /// The size of the largest file that it reads, as in the command.
    const MEBIBYTES: usize;

    fn examples() -> Result<Vec<Example<Self::Input>>>;

    fn check(input: Self::Input) -> Result<impl Serialize>;

    fn solve(input: Self::Input, plan: Plan) -> Result<Box<dyn Job>>;

    /// The drawing of `input`, or of an `answer` to it.
    fn scene(input: Self::Input, answer: Option<&str>) -> Result<Scene>;

    /// Runs a method that not every puzzle has.
    fn call_own(method: &str, _argument: &[u8]) -> Result<String> {
        Err(unknown(method))
    }

    /// Starts a search that not every puzzle has.
    fn start_own(method: &str, _input: Self::Input, _plan: Plan) -> Result<Box<dyn Job>> {
        Err(unknown(method))
    }
}

/// A [`Puzzle`] without its types.
pub trait Service {
    fn call(&self, method: &str, argument: &[u8]) -> Result<String>;

    fn start(&self, method: &str, argument: &[u8]) -> Result<Box<dyn Job>>;
}

/// A report's scene can be many times its size, so it is made again when a picture is wanted.
#[derive(Deserialize)]
struct Picture<Input> {
    input: Input,
    answer: Option<String>,
    sentences: Vec<String>,
}

impl<P: Puzzle> Service for P {
    fn call(&self, method: &str, argument: &[u8]) -> Result<String> {
        match method {
            "examples" => to_json(P::examples()?),
            "check" => reply(argument, P::check),
            "picture" => reply(argument, |Picture { input, answer, sentences }| {
                let mut scene = P::scene(input, answer.as_deref())?;
                scene.captions.extend(sentences);
                Ok(scene.to_svg())
            }),
            "decode" => {
                ensure_size(argument, P::MEBIBYTES)?;
                to_json(text::decode_verbatim(argument)?.trim_start_matches('\u{feff}'))
            }
            _ => P::call_own(method, argument),
        }
    }

    fn start(&self, method: &str, argument: &[u8]) -> Result<Box<dyn Job>> {
        let (input, plan) = from_json(argument)?;
        if method == "solve" { P::solve(input, plan) } else { P::start_own(method, input, plan) }
    }
}

//! World files, and solution files, which are the same with other tiles.

use std::fmt;
use std::str::FromStr;

use gridsmith_grid::{Layer, Size};
use gridsmith_paths::Side;

use super::rules::{Alphabet, Grid, MAX_TRAINS, Track, Train, World, WorldError, checked_size};
use crate::InputError;
use crate::as_text::serde_as_text;

/// What is wrong with a world or a solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// A line is not what has to come there.
    #[error("expected {0}")]
    Expected(&'static str),
    /// The text stops early.
    #[error("the file ends before {0}")]
    Ends(&'static str),
    /// A character is no tile.
    #[error("{found:?} in column {column} is no tile")]
    Tile {
        /// The character.
        found: char,
        /// Its place in the row, from 1.
        column: usize,
    },
    /// A row has the wrong length.
    #[error("this row has {found} tiles, and the world is {width} wide")]
    Row {
        /// Its length.
        found: usize,
        /// The world's width.
        width: usize,
    },
    /// The numbers do not fit together, or pass a limit.
    #[error(transparent)]
    World(#[from] WorldError),
    /// A solution is for another world.
    #[error("the solution's {0} not the world's")]
    Differs(&'static str),
}

/// How a report goes on after its rows: with its legend, or its first sentence.
const AFTER_THE_ROWS: [&str; 2] = ["a train's end", "Cost "];

type Read<T> = Result<T, InputError<Fault>>;

/// The lines that have more than blanks and a comment, with their numbers.
struct Lines<'a>(Box<dyn Iterator<Item = (usize, &'a str)> + 'a>);

impl<'a> Lines<'a> {
    fn of(text: &'a str) -> Self {
        let lines = text.trim_start_matches('\u{feff}').lines();
        let bare = lines.map(|line| line.split('#').next().unwrap_or("").trim_matches([' ', '\t']));
        Self(Box::new((1..).zip(bare).filter(|(_, line)| !line.is_empty())))
    }

    fn next(&mut self, what: &'static str) -> Read<(usize, &'a str)> {
        self.0.next().ok_or(InputError::whole(Fault::Ends(what)))
    }

    /// A line of `keyword`, if there is one, and `N` numbers.
    fn numbers<const N: usize>(
        &mut self,
        keyword: Option<&str>,
        what: &'static str,
    ) -> Read<(usize, [usize; N])> {
        let (line, text) = self.next(what)?;
        let mut words = text.split([' ', '\t']).filter(|word| !word.is_empty());
        let has_keyword = keyword
            .is_none_or(|keyword| words.next().is_some_and(|it| it.eq_ignore_ascii_case(keyword)));
        let is_number =
            |word: &&str| word.len() <= 9 && word.bytes().all(|byte| byte.is_ascii_digit());
        let numbers: Option<Vec<usize>> =
            words.map(|word| Some(word).filter(is_number)?.parse().ok()).collect();
        let numbers = numbers.filter(|_| has_keyword).and_then(|numbers| numbers.try_into().ok());
        Ok((line, numbers.ok_or(InputError::on_line(line, Fault::Expected(what)))?))
    }

    fn grid(&mut self, size: Size) -> Read<Grid> {
        let (mut grid, width) = (Layer::filled(size, Track::ALL[0]), size.width());
        for row in grid.values_mut().chunks_mut(width) {
            let (line, text) = self.next("the last row of tiles")?;
            let narrowed = without_second_columns(text, width);
            let text = narrowed.as_deref().unwrap_or(text);
            for (column, (tile, found)) in (1..).zip(row.iter_mut().zip(text.chars())) {
                *tile = Track::from_symbol(found)
                    .ok_or(InputError::on_line(line, Fault::Tile { found, column }))?;
            }
            if text.chars().count() != width {
                return Err(InputError::on_line(
                    line,
                    Fault::Row { found: text.chars().count(), width },
                ));
            }
        }
        Ok(grid)
    }

    fn end(mut self) -> Read<()> {
        self.0.next().map_or(Ok(()), |(line, _)| {
            Err(InputError::on_line(line, Fault::Expected("the end of the file")))
        })
    }
}

/// Reads a world, which must have the size and the trains of `like`, if that is given.
fn read(text: &str, like: Option<&World>) -> Read<World> {
    let require = |holds: &dyn Fn(&World) -> bool, line: usize, what: &'static str| {
        if like.is_none_or(holds) {
            Ok(())
        } else {
            Err(InputError::on_line(line, Fault::Differs(what)))
        }
    };
    let mut lines = Lines::of(text);
    let (line, [width, height]) = lines.numbers(Some("railroads"), "`railroads WIDTH HEIGHT`")?;
    let size = checked_size(width, height).map_err(|error| InputError::on_line(line, error))?;
    require(&|world| world.size() == size, line, "size is")?;
    let tiles = lines.grid(size)?;
    let (line, [count]) = lines.numbers(Some("trains"), "`trains COUNT`, after the last row")?;
    if count > MAX_TRAINS {
        return Err(InputError::on_line(
            line,
            WorldError::Trains { given: count, limit: MAX_TRAINS },
        ));
    }
    require(&|world| world.trains().len() == count, line, "number of trains is")?;
    let trains = (0..count).map(|number| {
        let (line, [x1, y1, x2, y2]) = lines.numbers(None, "a train, as `X1 Y1 X2 Y2`")?;
        let ends = size.tile(x1, y1).zip(size.tile(x2, y2));
        let (origin, destination) =
            ends.ok_or(InputError::on_line(line, WorldError::Outside(number)))?;
        let train = Train { origin, destination };
        require(&|world| world.trains()[number] == train, line, "train here is").map(|()| train)
    });
    let trains = trains.collect::<Read<_>>()?;
    lines.end()?;
    World::new(tiles, trains).map_err(InputError::whole)
}

/// Reads a world file, in either alphabet or a mix of both.
pub fn read_world(text: &str) -> Result<World, InputError<Fault>> {
    read(text, None)
}

/// Reads a solution of `world`: a world file with its size and trains, the rows alone, or a solver's report, as text
/// or as JSON.
pub fn read_solution(world: &World, text: &str) -> Result<Grid, InputError<Fault>> {
    match Lines::of(text).0.next().and_then(|(_, line)| line.chars().next()) {
        Some('r' | 'R') => read(text, Some(world)).map(|solution| solution.tiles().clone()),
        Some('{') => read_json(world.size(), text),
        _ => read_rows(world.size(), text),
    }
}

fn read_json(size: Size, text: &str) -> Read<Grid> {
    #[derive(serde::Deserialize)]
    struct Solution {
        grid: Vec<String>,
    }
    let Solution { grid } =
        serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| {
            InputError::on_line(error.line(), Fault::Expected("JSON that has a `grid` of rows"))
        })?;
    // The rows have no lines of their own in the file.
    read_rows(size, &grid.join("\n")).map_err(|error| InputError::whole(error.cause))
}

fn read_rows(size: Size, text: &str) -> Read<Grid> {
    let mut lines = Lines::of(text);
    let grid = lines.grid(size)?;
    match lines.0.next() {
        Some((line, rest)) if !AFTER_THE_ROWS.iter().any(|words| rest.starts_with(words)) => {
            Err(InputError::on_line(line, Fault::Expected("the end of the file")))
        }
        _ => Ok(grid),
    }
}

/// A row as a terminal shows it has a second column for each tile, which carries on its track to the east.
fn without_second_columns(row: &str, width: usize) -> Option<String> {
    let tiles: String = row.chars().step_by(2).collect();
    let shown = tiles.chars().flat_map(|symbol| {
        let is_joined = Track::from_symbol(symbol).is_some_and(|it| it.ports().has(Side::East));
        [symbol, if is_joined { '─' } else { ' ' }]
    });
    (tiles.chars().count() == width && shown.collect::<String>().trim_end() == row).then_some(tiles)
}

/// The rows of `grid`, top first.
pub fn grid_rows(grid: &Grid, alphabet: Alphabet) -> Vec<String> {
    grid.rows().map(|row| row.iter().map(|track| track.symbol(alphabet)).collect()).collect()
}

/// The file of `world` with `grid` for its tiles: its own, or a solution's.
pub fn write_world(world: &World, grid: &Grid, alphabet: Alphabet) -> String {
    let (size, rows) = (world.size(), grid_rows(grid, alphabet).join("\n"));
    let mut text = format!(
        "railroads {} {}\n{rows}\ntrains {}\n",
        size.width(),
        size.height(),
        world.trains().len()
    );
    text.extend(world.trains().iter().map(|train| {
        let [(x1, y1), (x2, y2)] = [train.origin, train.destination].map(|end| size.position(end));
        format!("{x1} {y1} {x2} {y2}\n")
    }));
    text
}

impl FromStr for World {
    type Err = InputError<Fault>;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        read_world(text)
    }
}

/// Its file.
impl fmt::Display for World {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&write_world(self, self.tiles(), Alphabet::Boxes))
    }
}

serde_as_text!(World);

//! What a player asks of a game.

use std::ops::RangeInclusive;
use std::str::FromStr;

use gridsmith_grid::Size3;
use gridsmith_layout::Axis;

use super::format::{Layout, LayoutFault};
use super::rules::error::RulesError;
use crate::UnknownName;

/// A player's choices. The default is the rules file as it stands.
///
/// A part is given by a symbol or by its name. Names may be in any letter case, with `-` or blanks for `_`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Request {
    /// The width, height and levels of an open grid.
    pub size: Option<[usize; 3]>,
    /// The ground, in place of a size. Any parts on it are locked.
    pub map: Option<Layout>,
    /// Constants with their numbers, and presets with their choices.
    pub set: Vec<(String, String)>,
    /// One of the file's goals; by default the first.
    pub goal: Option<String>,
    /// Parts not to build. Each may also be a run of symbols.
    pub without: Vec<String>,
    /// The most of a part, in place of the file's limit.
    pub own: Vec<(String, usize)>,
    /// Tiles that the search leaves alone.
    pub locks: Vec<Area>,
    /// The ways in which a layout is its own mirror image.
    pub mirrors: Vec<Axis>,
    /// A layout to improve, or to check. It gives the blocked tiles and the size, if there is no map.
    pub start: Option<Layout>,
}

/// `X,Y` or the box `X,Y:X,Y`, perhaps with `=PART`. With a third number it is on those levels, and else on all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Area {
    pub(super) ranges: Vec<RangeInclusive<usize>>,
    pub(super) part: Option<String>,
}

impl FromStr for Area {
    type Err = ProblemError;

    fn from_str(text: &str) -> Result<Self, ProblemError> {
        let (area, part) =
            text.split_once('=').map_or((text, None), |it| (it.0, Some(it.1.trim().into())));
        let (from, to) = area.split_once(':').unwrap_or((area, area));
        let corner = |text: &str| {
            text.split(',').map(|it| it.trim().parse().ok()).collect::<Option<Vec<usize>>>()
        };
        let corners = corner(from)
            .zip(corner(to))
            .filter(|(a, b)| a.len() == b.len() && (2..=3).contains(&a.len()));
        let (from, to) = corners.ok_or(ProblemError::Area)?;
        Ok(Self {
            ranges: from.into_iter().zip(to).map(|(a, b)| a.min(b)..=a.max(b)).collect(),
            part,
        })
    }
}

/// Why some rules and a [`Request`] make no problem.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemError {
    /// The rules file has a mistake.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// A name is not in the rules, and these are.
    #[error("{0} ({list})", list = among(.1))]
    Name(UnknownName, Vec<String>),
    /// A constant was set to something that is no number.
    #[error("{0:?} must be set to a number, not {1:?}")]
    Number(String, String),
    /// Nothing says how large the grid is.
    #[error("the rules have no size and no map, so one must be given")]
    NoGrid,
    /// The size does not suit the game.
    #[error(transparent)]
    Size(#[from] LayoutFault),
    /// The size of a layout or a map, and that of the grid.
    #[error("the layout is {0}, but the grid is {1}")]
    OtherSize(Size3, Size3),
    /// A layout has a symbol of some other game.
    #[error("the layout has {0:?}, which is no symbol of this game")]
    Symbol(char),
    /// An [`Area`] has none of the forms.
    #[error(
        "expected X,Y or X,Y:X,Y, perhaps with a level as a third number, and perhaps followed by =PART"
    )]
    Area,
    /// A lock is not within a grid of this size.
    #[error("a lock is off the {0} grid, whose tiles are counted from 0")]
    LockOutside(Size3),
    /// A part is locked at a position where nothing can be built.
    #[error("{0} is locked at {1}, where nothing can be built")]
    LockBlocked(String, String),
    /// A part, how many are locked, and its limit.
    #[error("{1} of {0} are locked, but its limit is {2}")]
    OverLimit(String, usize, usize),
}

fn among(names: &[String]) -> String {
    if names.is_empty() {
        "the rules have none".into()
    } else {
        format!("the rules have {}", names.join(", "))
    }
}

impl ProblemError {
    pub(super) fn unknown<'a>(
        what: &'static str,
        name: &str,
        valid: impl Iterator<Item = &'a str>,
    ) -> Self {
        let valid: Vec<String> = valid.map(Into::into).collect();
        Self::Name(UnknownName::new(what, name, &valid), valid)
    }
}

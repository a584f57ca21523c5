//! A problem under local rules, built up a line at a time.

use std::fmt;

use gridsmith_grid::{Layer3, Size3};
use gridsmith_run::Control;

use super::{Evaluated, Local, LocalRules};
use crate::{Axis, LayoutError, Options, Part, Search, Space};

/// The layouts of a grid under some [`LocalRules`], and what to look for among them.
///
/// A mistake in any step, such as a position outside the grid, is reported by the last.
pub struct Layouts<R: LocalRules> {
    game: Result<Local<R>, LayoutError>,
    options: Options,
}

impl<R: LocalRules> fmt::Debug for Layouts<R> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Layouts")
            .field("game", &self.game)
            .field("options", &self.options)
            .finish()
    }
}

impl<R: LocalRules> Local<R> {
    /// The number by which the engine knows `part`.
    pub fn number(&self, part: R::Part) -> Result<Part, LayoutError> {
        let place = self.parts.iter().position(|&it| it == part);
        place.and_then(|it| it.try_into().ok()).ok_or(LayoutError::UnknownPart)
    }
}

impl<R: LocalRules> Layouts<R> {
    /// Those of a grid of this width, height and depth. Until another is given, the goal is the first total.
    pub fn new(size: [usize; 3], rules: R) -> Self {
        let parts = rules.parts();
        let space =
            Size3::try_from(size).map_err(Into::into).and_then(|it| Space::new(it, parts.len()));
        let goal = Box::new(|totals: R::Totals| totals.as_ref().first().copied().unwrap_or(0.0));
        let game = space.map(|space| Local { rules, parts, space, goal, constraints: Vec::new() });
        Self { game, options: Options::default() }
    }

    fn change(mut self, change: impl FnOnce(&mut Local<R>) -> Result<(), LayoutError>) -> Self {
        self.game = self.game.and_then(|mut game| change(&mut game).map(|()| game));
        self
    }

    fn with(self, change: impl FnOnce(&mut Local<R>)) -> Self {
        self.change(|game| {
            change(game);
            Ok(())
        })
    }

    /// Looks for the layout with the greatest `goal`. One for which that is not a finite number is never an answer.
    #[must_use]
    pub fn maximise(self, goal: impl Fn(R::Totals) -> f64 + Send + Sync + 'static) -> Self {
        self.with(|game| game.goal = Box::new(goal))
    }

    /// Allows only layouts whose `excess` is at most 0. Sums of fractions are rounded, so leave them a little room.
    #[must_use]
    pub fn subject_to(self, excess: impl Fn(R::Totals) -> f64 + Send + Sync + 'static) -> Self {
        self.with(|game| game.constraints.push(Box::new(excess)))
    }

    /// Allows at most `most` of `part`.
    #[must_use]
    pub fn limit(self, part: R::Part, most: usize) -> Self {
        self.change(|game| game.space.limit(game.number(part)?, most))
    }

    /// Builds `part` only at the positions that are `allowed`.
    #[must_use]
    pub fn confine(self, part: R::Part, allowed: impl Fn([usize; 3]) -> bool) -> Self {
        self.change(|game| {
            let size = game.space.size();
            game.space.confine(game.number(part)?, |tile| allowed(size.position(tile)))
        })
    }

    /// Takes a tile out of the grid.
    #[must_use]
    pub fn block(self, position: [usize; 3]) -> Self {
        self.change(|game| game.space.tile(position).map(|tile| game.space.block(tile)))
    }

    /// Keeps `part` at `position`.
    #[must_use]
    pub fn lock(self, position: [usize; 3], part: R::Part) -> Self {
        self.change(|game| game.space.lock(game.space.tile(position)?, game.number(part)?))
    }

    /// Allows only layouts that are their own mirror image along `axis`.
    #[must_use]
    pub fn mirror(self, axis: Axis) -> Self {
        self.with(|game| game.space.mirror(axis))
    }

    /// Starts from `layout`. If that is allowed and feasible, no answer is worse.
    #[must_use]
    pub fn start_from(self, layout: &Layer3<R::Part>) -> Self {
        self.change(|game| {
            let numbers = layout.values().iter().map(|&part| game.number(part));
            let numbers = Layer3::from_values(layout.size(), numbers.collect::<Result<_, _>>()?)?;
            game.space.start_from(&numbers)
        })
    }

    /// Sets the seed, the population and the number of alternatives.
    #[must_use]
    pub fn with_options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// The game, to judge layouts with, or to [resume](Search::resume) a search.
    pub fn game(self) -> Result<Local<R>, LayoutError> {
        self.game
    }

    /// A search that can be stepped and saved, and that has the alternatives.
    pub fn search(self) -> Result<Search<Local<R>>, LayoutError> {
        Search::new(self.game?, self.options)
    }

    /// Searches until `control` says to stop, on the current rayon pool, and gives the best layout.
    pub fn solve(
        self,
        control: &dyn Control,
    ) -> Result<Evaluated<R::Part, R::Totals>, LayoutError> {
        let mut search = self.search()?;
        search.run(control);
        search.best().cloned().ok_or(LayoutError::NothingFound)
    }
}

//! What all chains share: the game, the schedule and the answers to beat.

use gridsmith_run::Control;

use super::options::Options;
use super::schedule::Schedule;
use super::solution::Solution;
use crate::shortlist::{Candidate, key};
use crate::sites::Sites;
use crate::symmetry::Transform;
use crate::{Design, EMPTY, Game, LayoutError, Part, Patience, Rank, Stage, Tuning};

/// Alternatives differ in at least this share of their parts, however they are mirrored.
const DISTINCT: f64 = 0.2;

pub(crate) struct Problem<G: Game> {
    pub game: G,
    pub sites: Sites,
    pub tuning: Tuning,
    pub options: Options,
    /// As of the last whole generation, and as of the one under way.
    pub schedule: Schedule,
    pub next: Schedule,
    pub stage: Stage,
    /// The best answer, and the one that a design has to beat for a place among the answers.
    pub incumbent: Option<Candidate<G::Extra>>,
    pub floor: Option<Candidate<G::Extra>>,
}

impl<G: Game> Problem<G> {
    pub fn new(game: G, options: Options) -> Result<Self, LayoutError> {
        game.space().check()?;
        // Threads make their states later, when an error could not be reported.
        game.state(game.space())?;
        let (mut sites, tuning) = (Sites::new(game.space().clone())?, game.tuning());
        if tuning.lattices.is_some() {
            sites.symmetries.truncate(1);
        }
        let (schedule, stage) = (Schedule::new(&tuning), Stage::default());
        let (incumbent, floor) = (None, None);
        Ok(Self { game, sites, tuning, options, schedule, next: schedule, stage, incumbent, floor })
    }

    /// Whether the referee's word, and not the evaluator's, ranks the population.
    pub fn is_vetted(&self) -> bool {
        self.tuning.shortlist > 0
    }

    /// How the population ranks `candidate`.
    pub fn rank(&self, candidate: &Candidate<G::Extra>) -> Rank {
        if self.is_vetted() {
            candidate.verdict.unwrap_or(Rank::LAST)
        } else {
            self.game.rank(&candidate.score, &self.stage)
        }
    }

    /// Whether a feasible `candidate` would be among the answers.
    pub fn would_place(&self, candidate: &Candidate<G::Extra>) -> bool {
        self.floor.as_ref().is_none_or(|floor| match candidate.verdict {
            Some(_) => candidate.verdict > floor.verdict,
            None => key(&candidate.score) > key(&floor.score),
        })
    }

    /// The answer that `candidate` is, if the space allows it and the referee accepts it.
    pub fn solution(
        &self,
        candidate: &Candidate<G::Extra>,
        control: &dyn Control,
    ) -> Option<Solution<G>> {
        let Candidate { design, score, .. } = candidate;
        let Sites { space, .. } = &self.sites;
        let is_allowed = space.fits(&design.parts)
            && space.conformed_to(&design.parts, self.sites.required()) == design.parts;
        let judged = is_allowed.then(|| self.game.referee(design, Patience::Long, control));
        let (answer, rank) = judged??;
        let candidate = Candidate { design: design.clone(), score: *score, verdict: Some(rank) };
        Some(Solution { answer, candidate })
    }

    /// Whether two answers are too alike to be alternatives.
    pub fn resembles(&self, one: &Solution<G>, other: &Solution<G>) -> bool {
        let parts = one.design().parts.iter().filter(|&&part| part != EMPTY).count();
        let distance = self.distance(&one.design().parts, &other.design().parts);
        (distance as f64) < DISTINCT * parts.max(1) as f64
            || self.game.are_alike(&one.answer, &other.answer)
    }

    /// The tiles in which two layouts differ, when one is mirrored to fit the other best.
    fn distance(&self, one: &[Part], other: &[Part]) -> usize {
        let size = self.sites.space.size();
        let differences = |flips: u8| {
            let mirror = Transform::flip([1, 2, 4].map(|bit| flips & bit != 0));
            let images = size.tiles().filter_map(|tile| mirror.apply(size, tile));
            images.zip(one).filter(|(image, part)| other[image.index()] != **part).count()
        };
        (0..8).map(differences).min().unwrap_or(0)
    }
}

/// Whether a design that came from a file is safe to load.
pub(crate) fn fits<G: Game>(game: &G, design: &Design<G::Extra>) -> bool {
    game.space().fits(&design.parts) && game.fits(&design.extra)
}

//! Which trials each phase calls for, and where each starts.

use std::ops::Range;

use super::{Ledger, Offer};
use crate::reactor::Answer;
use crate::reactor::advise::offers::with_levels;
use crate::reactor::advise::shortlist::{Entry, Kind, shortlist, sort};
use crate::reactor::advise::trial::{Brief, Job, Subject, Trial};

/// The share of a purchase's unmet hope that is left after each search.
const FADING: f64 = 0.3;
/// If a purchase gains less than this share, its layout may be a better start without it than the best known.
const NEARLY_FREE: f64 = 0.1;

impl Ledger {
    /// Every offer, by what it is known or still hoped to gain.
    fn prospects(&self) -> Vec<Entry> {
        let entries = self.offers.iter().enumerate().map(|(index, offer)| {
            let Offer { holding, kind, .. } = *offer;
            let gain = self.gain(offer).max(offer.hope);
            let payback = if gain > 0.0 { offer.wait + offer.price / gain } else { f64::INFINITY };
            Entry { offer: index, holding, kind, gain, payback }
        });
        let mut entries: Vec<Entry> = entries.collect();
        sort(&mut entries);
        entries
    }

    /// The offers that are advised so far, and those that may yet be.
    fn contenders(&self, width: usize) -> Vec<Entry> {
        let mut entries = shortlist(&self.prospects(), width, self.profit());
        for (advised, _) in self.advised() {
            if entries.iter().all(|it| it.offer != advised.offer) {
                entries.push(advised);
            }
        }
        entries
    }

    fn job(&self, holding: usize, offer: Option<usize>) -> Job {
        let weight = self.holdings[holding].scenario.grass().len() as f64;
        Job { subject: Subject { holding, offer }, borrows: None, weight }
    }

    pub fn surveys(&self) -> Vec<Job> {
        // The largest go first, so that the small ones fill the end of the phase.
        (0..self.owned().count()).rev().map(|holding| self.job(holding, None)).collect()
    }

    pub fn screenings(&self) -> Vec<Job> {
        let is_single = |offer: &Offer| offer.buy.len() == 1;
        let listed = shortlist(&self.prospects(), 5, self.profit());
        let entries = self.prospects().into_iter().filter(|entry| {
            let offer = &self.offers[entry.offer];
            offer.pays_in_place
                && (is_single(offer) || listed.iter().any(|it| it.offer == entry.offer))
        });
        entries.map(|it| Job { weight: 0.0, ..self.job(it.holding, Some(it.offer)) }).collect()
    }

    pub fn searches(&self, width: usize) -> Vec<Job> {
        self.contenders(width).iter().map(|it| self.job(it.holding, Some(it.offer))).collect()
    }

    /// One job for each map that has a contender, and another from a contender's layout if that nearly does without it.
    pub fn baselines(&self, width: usize) -> Vec<Job> {
        let contenders = self.contenders(width);
        let mut jobs = Vec::new();
        for (index, holding) in self.owned().enumerate() {
            let offers = contenders.iter().filter(|it| it.holding == index).map(|it| it.offer);
            let is_nearly_free = |&offer: &usize| {
                let (offer, gain) = (&self.offers[offer], self.gain(&self.offers[offer]));
                let is_another =
                    offer.best.as_ref().is_some_and(|it| it.layout() != holding.layout());
                offer.kind == Kind::Upgrades
                    && is_another
                    && gain > 0.0
                    && gain < NEARLY_FREE * holding.profit()
            };
            jobs.extend(offers.clone().next().map(|_| self.job(index, None)));
            let borrows = offers.clone().find(is_nearly_free);
            jobs.extend(borrows.map(|_| Job { borrows, ..self.job(index, None) }));
        }
        jobs
    }

    pub fn refreshments(&self) -> Vec<Job> {
        let entries =
            self.contenders(1).into_iter().filter(|it| self.offers[it.offer].pays_in_place);
        entries.map(|it| Job { weight: 0.0, ..self.job(it.holding, Some(it.offer)) }).collect()
    }

    /// Starts `job`. A search starts from the best layout known for its subject.
    pub fn trial(&mut self, job: Job, seed: u64, stretch: Range<f64>) -> Trial {
        let (holding, is_search) = (&self.holdings[job.subject.holding], job.weight > 0.0);
        let offer = job.subject.offer.map(|it| &self.offers[it]);
        let lender = job
            .borrows
            .map(|it| &self.offers[it])
            .or(offer.filter(|it| is_search && self.gain(it) > 0.0));
        let start = lender.and_then(|it| it.best.as_ref()).map_or(holding.layout(), Answer::layout);
        let scenario = with_levels(&holding.scenario, offer.map_or(&[], |it| &it.buy));
        let brief = Brief {
            scenario: scenario.with_start(start.clone()).expect("the layout is one of this map"),
            baseline: offer.filter(|_| holding.is_owned).map(|_| holding.scenario.clone()),
            seed: is_search.then_some(seed),
            is_first: offer.is_none() && holding.best.is_none() && lender.is_none(),
            stretch,
        };
        if let Some(index) = job.subject.offer.filter(|_| is_search) {
            self.offers[index].hope *= FADING;
        }
        Trial::new(job.subject, brief)
    }
}

//! Which trials each phase calls for, and where each starts.

use std::ops::Range;

use super::{Holding, Ledger, Offer};
use crate::reactor::advise::offers::{is_within, with_levels};
use crate::reactor::advise::shortlist::{Entry, Kind, by_place, sort};
use crate::reactor::advise::trial::{Brief, Job, Start, Subject, Trial};
use crate::reactor::{Answer, Item};

/// The share of a purchase's unmet hope that is left after each search.
const FADING: f64 = 0.5;
/// If a purchase gains less than this share, its layout may be a better start without it than the best known.
const NEARLY_FREE: f64 = 0.1;
/// A map whose best layout earns less than this share of the estimate is searched afresh.
const LAGGING: f64 = 0.6;
/// How many of the most hopeful purchases have their bundles screened, and their maps searched without them.
const SCREENED: usize = 40;
const CONTENDERS: usize = 10;

impl Ledger {
    /// Every offer, by what it is known or still hoped to gain, in the order in which they would get a place in a longer
    /// and longer list of advice.
    fn prospects(&self) -> Vec<Entry> {
        let entries = self.offers.iter().enumerate().map(|(index, offer)| {
            let Offer { holding, kind, .. } = *offer;
            let gain = self.gain(offer).max(offer.hope);
            let payback = if gain > 0.0 { offer.wait + offer.price / gain } else { f64::INFINITY };
            Entry { offer: index, holding, kind, gain, payback }
        });
        let mut entries: Vec<Entry> = entries.collect();
        sort(&mut entries);
        by_place(&entries, self.profit()).into_iter().map(|(_, entry)| entry).collect()
    }

    fn search(&self, holding: usize, offer: Option<usize>, start: Start) -> Job {
        let weight = self.holdings[holding].scenario.grass().len() as f64;
        Job { subject: Subject { holding, offer }, start, weight }
    }

    fn judging(&self, offer: usize, start: Start) -> Job {
        Job { weight: 0.0, ..self.search(self.offers[offer].holding, Some(offer), start) }
    }

    /// A search from the player's own layout, for each map that has none yet or one far under the estimate.
    pub fn surveys(&self) -> Vec<Job> {
        let lags = |it: &Holding| it.best.is_none() || it.profit() < LAGGING * it.estimate;
        let maps = self.owned().enumerate().filter(|(_, holding)| lags(holding));
        maps.map(|(index, _)| self.search(index, None, Start::Own)).collect()
    }

    /// Has each map's layout judged with the purchases that could make it earn more as it stands.
    pub fn screenings(&self) -> Vec<Job> {
        let entries = self.prospects().into_iter().enumerate().filter(|&(place, entry)| {
            let offer = &self.offers[entry.offer];
            offer.pays_in_place && (offer.buy.len() == 1 || place < SCREENED)
        });
        entries.map(|(_, entry)| self.judging(entry.offer, Start::Best)).collect()
    }

    /// A search with each purchase that is not settled, the most promising first.
    pub fn searches(&self) -> Vec<Job> {
        let open = self.prospects().into_iter().filter(|it| !self.offers[it.offer].is_settled);
        let job = |entry: Entry| {
            let has_gained = self.gain(&self.offers[entry.offer]) > 0.0;
            let start = if has_gained { Start::Offer(entry.offer) } else { Start::Best };
            self.search(entry.holding, Some(entry.offer), start)
        };
        open.map(job).collect()
    }

    /// Searches with no purchase, on each map where one is known to gain: the better those layouts, the truer the gains.
    pub fn baselines(&self) -> Vec<Job> {
        let gains = self.prospects().into_iter().map(|it| it.offer);
        let gains = gains.filter(|&it| self.gain(&self.offers[it]) > 0.0).take(CONTENDERS);
        let mut jobs: Vec<Job> = Vec::new();
        for index in gains {
            let (offer, holding) =
                (&self.offers[index], &self.holdings[self.offers[index].holding]);
            if !holding.is_owned || jobs.iter().any(|it| it.subject.holding == offer.holding) {
                continue;
            }
            let is_another = offer.best.as_ref().is_some_and(|it| it.layout() != holding.layout());
            if offer.kind == Kind::Upgrades
                && is_another
                && self.gain(offer) < NEARLY_FREE * holding.profit()
            {
                jobs.push(self.search(offer.holding, None, Start::Offer(index)));
            }
            let start = if holding.profit() < LAGGING * holding.estimate {
                Start::Own
            } else {
                Start::Best
            };
            jobs.push(self.search(offer.holding, None, start));
        }
        jobs
    }

    /// Has known layouts judged with other purchases: that of each advised bundle with less, and each map's latest with
    /// those that were screened on an older one.
    pub fn reviews(&mut self) -> Vec<Job> {
        let mut jobs = Vec::new();
        for (entry, advice) in self.advised() {
            // Those of the offer's levels that its layout needs.
            let mut bundle = self.offers[entry.offer].buy.clone();
            bundle.retain(|it| advice.buy.contains(it));
            for spared in bundle.iter().filter(|it| matches!(it.item, Item::Upgrade(_))) {
                let rest = bundle.iter().copied().filter(|it| it != spared);
                self.add_offer(entry.holding, entry.kind, rest.collect(), 0.0);
            }
            let is_lesser = |it: &Offer| {
                let earns_less = it.best.as_ref().is_none_or(|best| best.worth() < advice.profit);
                let is_close = it.buy.len() == 1 || it.buy.len() + 1 >= bundle.len();
                let is_alike = (it.holding, it.kind) == (entry.holding, entry.kind);
                is_alike && is_within(&it.buy, &bundle) && earns_less && is_close
            };
            let lesser = (0..self.offers.len()).filter(|&it| is_lesser(&self.offers[it]));
            jobs.extend(lesser.map(|it| self.judging(it, Start::Offer(entry.offer))));
        }
        let stale = self
            .prospects()
            .into_iter()
            .map(|it| (it.offer, &self.offers[it.offer]))
            .filter(|(_, it)| {
                it.screened.is_some_and(|(profit, _)| profit < self.holdings[it.holding].profit())
            });
        let mut stale: Vec<_> = stale.collect();
        stale.sort_by(|a, b| a.1.payback_in_place().total_cmp(&b.1.payback_in_place()));
        jobs.extend(
            stale.iter().take(CONTENDERS).map(|&(index, _)| self.judging(index, Start::Best)),
        );
        jobs
    }

    /// Starts `job`.
    pub fn trial(&mut self, job: Job, seed: u64, stretch: Range<f64>) -> Trial {
        let (holding, is_search) = (&self.holdings[job.subject.holding], job.weight > 0.0);
        let offer = job.subject.offer.map(|it| &self.offers[it]);
        let start = match job.start {
            Start::Own => holding.scenario.origin(),
            Start::Best => holding.layout(),
            Start::Offer(it) => {
                self.offers[it].best.as_ref().map_or(holding.layout(), Answer::layout)
            }
        };
        let scenario = with_levels(&holding.scenario, offer.map_or(&[], |it| &it.buy));
        let brief = Brief {
            scenario: scenario.with_start(start.clone()).expect("the layout is one of this map"),
            baseline: offer.filter(|_| holding.is_owned).map(|_| holding.scenario.clone()),
            seed: is_search.then_some(seed),
            is_first: job.start == Start::Own && holding.best.is_none(),
            stretch,
        };
        Trial::new(job, brief)
    }

    /// Takes in what a trial has found so far, and says whether that was better than what was known.
    pub fn record(&mut self, trial: &mut Trial) -> bool {
        let (Job { subject, start, weight }, findings) = (trial.job, trial.take_findings());
        let holding = &mut self.holdings[subject.holding];
        holding.own_profit = holding.own_profit.or(findings.own_profit);
        let is_better_without = keep_better(&mut holding.best, findings.without);
        let Some(offer) = subject.offer.filter(|_| trial.is_over()).map(|it| &mut self.offers[it])
        else {
            return is_better_without;
        };
        if weight == 0.0 && start == Start::Best {
            let gain = findings.with.as_ref().map_or(0.0, |it| it.worth() - holding.profit());
            offer.screened = (gain > 0.0).then_some((holding.profit(), gain));
        }
        let is_better = keep_better(&mut offer.best, findings.with);
        if weight > 0.0 {
            offer.hope *= FADING;
            let gain = offer.best.as_ref().map_or(0.0, |it| it.worth() - holding.profit());
            offer.is_settled = !is_better && gain >= offer.hope;
        }
        is_better || is_better_without
    }
}

/// Keeps the better of `best` and `found`, and says whether that is `found`.
fn keep_better(best: &mut Option<Answer>, found: Option<Answer>) -> bool {
    let is_better = found.as_ref().map(Answer::worth) > best.as_ref().map(Answer::worth);
    if is_better {
        *best = found;
    }
    is_better
}

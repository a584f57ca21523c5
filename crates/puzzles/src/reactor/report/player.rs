//! What an answer means for a player's save: what they can pay for, and the save with the answer built.

use super::Problem;
use super::compare::exceeds;
use super::money::dollars;
use crate::reactor::rules::Cost;
use crate::reactor::{Answer, Item, Layout, Level, Map, Part, PartSet, ReadError, Save};
use crate::report::Report;

/// The cells of `layout` that the game would not rebuild on `map` by itself, even once the `levels` are bought.
pub fn unmanaged(save: &Save, map: Map, levels: &[Level], layout: &Layout) -> PartSet {
    let bought = levels.iter().filter(|it| !matches!(it.item, Item::Upgrade(_)));
    let owner = bought.fold(save.clone(), |save, &it| save.with_level(map, it).unwrap_or(save));
    let parts: PartSet = layout.values().iter().flatten().copied().collect();
    parts.iter().filter(|&part| part.role().is_cell() && !owner.rebuilds(map, part)).collect()
}

/// Names those cells, if there are any.
pub fn assumes_rebuilding(manual: PartSet) -> Option<String> {
    let names = manual.iter().map(Part::name).collect::<Vec<_>>().join(", ");
    (!names.is_empty()).then(|| format!("This assumes auto-rebuild, which is not on for: {names}."))
}

impl Problem {
    pub(super) fn cost_of_levels(&self) -> Option<Cost> {
        self.player.as_ref().map(|player| player.save.cost_of(player.map, &self.levels))
    }

    /// The save's money, less the price of the levels that were set.
    pub(super) fn means(&self) -> Option<f64> {
        Some(self.player.as_ref()?.save.money() - self.cost_of_levels()?.money)
    }

    /// For a search whose answer is to be charged to the save: lowers the budget, with a warning, to what the save can
    /// pay. It fails if the save cannot pay for the levels that were set.
    pub fn within_means(mut self) -> Result<Self, ReadError> {
        let (Some(player), Some(budget)) = (&self.player, self.scenario.budget()) else {
            return Ok(self);
        };
        let means = player.save.charged(player.save.cost_of(player.map, &self.levels))?.money();
        if budget > means {
            self.warnings
                .push(format!("the save can pay only {}, so that is the budget", dollars(means)));
            self.scenario = self.scenario.with_budget(Some(means));
        }
        Ok(self)
    }

    pub(super) fn rebuild_advice(&self, layout: &Layout) -> Option<String> {
        let player = self.player.as_ref()?;
        assumes_rebuilding(unmanaged(&player.save, player.map, &self.levels, layout))
    }

    /// The player's save with `layout` built and with the levels that were set, if the problem came from a save.
    /// Under a budget it is charged for both, and otherwise for neither.
    pub fn save_with(&self, layout: &Layout) -> Option<Result<Save, ReadError>> {
        let (player, scenario) = (self.player.as_ref()?, &self.scenario);
        let mut cost = Cost::default();
        if scenario.budget().is_some() {
            cost = player.save.cost_of(player.map, &self.levels);
            let pairs = player.layout.values().iter().zip(layout.values());
            cost.money += pairs.fold(0.0, |sum, (&from, &to)| sum + scenario.change_cost(from, to));
        }
        // A map must be owned before it has upgrades.
        let mut levels = self.levels.clone();
        levels.sort_by_key(|it| !matches!(it.item, Item::Map(_)));
        let save = player.save.charged(cost).and_then(|save| {
            levels.into_iter().try_fold(save, |save, level| save.with_level(player.map, level))
        });
        Some(save.and_then(|save| save.with_layout(player.map, scenario, layout)))
    }

    /// The player's [save with](Self::save_with) `answer` built, if the problem came from a save.
    ///
    /// It is a plain copy, and `report` says so, if the answer is worth nothing, or if no level was set and it is no
    /// better than a layout of theirs that obeys the problem's locks and parts.
    pub fn new_save(
        &self,
        answer: Option<&Answer>,
        report: &mut Report,
    ) -> Option<Result<Save, ReadError>> {
        let player = self.player.as_ref()?;
        let theirs_will_do = self.levels.is_empty() && self.scenario.check(&player.layout).is_ok();
        let theirs = self.own_run().filter(|_| theirs_will_do).and_then(|run| self.worth_of(&run));
        let is_worth_building = |answer: &&Answer| {
            answer.worth() > 0.0 && theirs.is_none_or(|theirs| exceeds(answer.worth(), theirs))
        };
        let Some(answer) = answer.filter(is_worth_building) else {
            report.sentences.push("The new save is a copy of yours, with nothing changed.".into());
            return Some(Ok(player.save.clone()));
        };
        let save = self.save_with(answer.layout())?;
        if let (Ok(save), Some(_)) = (&save, self.scenario.budget()) {
            let left = dollars(save.money());
            report.sentences.push(format!("The new save has paid for that, and has {left} left."));
        }
        Some(save)
    }
}

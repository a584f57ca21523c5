//! A scenario's goal, what its parts cost and earn, and its limits on changes.

use gridsmith_grid::{BitLayer, Layer, Tile};

use super::{Illegal, Layout, Scenario, ScenarioError};
use crate::reactor::rules::buildings::{Service, of_stage, services};
use crate::reactor::rules::{Goal, Item, Level, Map, Part, PartSet, Purchases, Selling, Upgrades};

/// All of a scenario that has to do with money.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Terms {
    goal: Goal,
    selling: Selling,
    start: Option<Layout>,
    max_changes: Option<usize>,
    budget: Option<f64>,
    purchases: Purchases,
    base_store: f64,
    allows_centres: bool,
    /// Whether a list of parts that has no building stands for those of its stage of the game.
    implies_buildings: bool,
    /// By part.
    services: Vec<Option<(Service, f64)>>,
}

impl Terms {
    pub fn new(upgrades: &Upgrades) -> Self {
        Self {
            goal: Goal::default(),
            selling: Selling::default(),
            start: None,
            max_changes: None,
            budget: None,
            purchases: Purchases::default(),
            base_store: Map::USUAL_STORE,
            allows_centres: true,
            implies_buildings: true,
            services: services(upgrades),
        }
    }

    pub fn set_levels(&mut self, upgrades: &Upgrades) {
        self.services = services(upgrades);
    }
}

impl Scenario {
    /// Sets what a search makes the most of.
    #[must_use]
    pub fn with_goal(mut self, goal: Goal) -> Self {
        self.terms.goal = goal;
        self.with_parts_settled()
    }

    /// Sets which power earns money.
    #[must_use]
    pub fn with_selling(mut self, selling: Selling) -> Self {
        self.terms.selling = selling;
        self
    }

    /// Sets what the player has built: a search starts there, and changes are counted from it. It must fit the map,
    /// but may be unstable or hold parts that are not allowed.
    pub fn with_start(mut self, start: Layout) -> Result<Self, ScenarioError> {
        if start.size() != self.size() {
            return Err(Illegal::Size { layout: start.size(), map: self.size() }.into());
        }
        let is_astray = |&tile: &Tile| start[tile].is_some() && !self.grass.contains(tile);
        if let Some(tile) = self.size().tiles().find(is_astray) {
            let (x, y) = self.size().position(tile);
            return Err(Illegal::NotGrass(x, y).into());
        }
        self.terms.start = Some(start);
        Ok(self)
    }

    /// Limits the number of tiles on which an answer differs from the [origin](Self::origin).
    #[must_use]
    pub fn with_max_changes(mut self, limit: Option<usize>) -> Self {
        self.terms.max_changes = limit;
        self
    }

    /// Limits the [cost of the changes](Self::cost_of_changes) that lead to an answer.
    #[must_use]
    pub fn with_budget(mut self, money: Option<f64>) -> Self {
        self.terms.budget = money;
        self
    }

    /// Sets what the player has bought with real money.
    #[must_use]
    pub fn with_purchases(mut self, purchases: Purchases) -> Self {
        self.terms.purchases = purchases;
        self
    }

    /// What the player has bought with real money.
    pub fn purchases(&self) -> Purchases {
        self.terms.purchases
    }

    /// Sets the level of an upgrade, or allows or forbids the parts of a research.
    pub(crate) fn with_item(mut self, Level { item, level }: Level) -> Result<Self, ScenarioError> {
        match item {
            Item::Upgrade(upgrade) => return self.with_level(upgrade, level),
            Item::Research(it) if level == 0 => self.listed = self.listed.without(it.parts()),
            Item::Research(it) => self.listed = self.listed.with(it.parts()),
            Item::Map(_) => {}
        }
        Ok(self.with_parts_settled())
    }

    /// The same with no locks and with every part allowed, to judge what a player has built already.
    pub(crate) fn unrestricted(&self) -> Self {
        let (locked, kept) = (BitLayer::new(self.size()), Layer::filled(self.size(), None));
        Self { parts: Part::all().collect(), locked, kept, ..self.clone() }
    }

    /// Takes the store of `map`, and its rule on research centres.
    pub(crate) fn with_rules_of(mut self, map: Map) -> Self {
        self.terms.base_store = map.base_store();
        self.terms.allows_centres = map.allows_centres();
        self.with_parts_settled()
    }

    /// For a save, whose research says which buildings there are even if there are none.
    pub(crate) fn with_listed_buildings_only(mut self) -> Self {
        self.terms.implies_buildings = false;
        self.with_parts_settled()
    }

    pub(super) fn with_parts_settled(mut self) -> Self {
        let Terms { goal, implies_buildings, allows_centres, .. } = self.terms;
        let none = PartSet::default();
        let implied =
            if implies_buildings && goal != Goal::Power { of_stage(self.listed) } else { none };
        let barred = if allows_centres { none } else { Service::Researches.parts() };
        self.parts = self.listed.with(implied).without(self.forbidden).without(barred);
        self
    }

    /// What a search makes the most of.
    pub fn goal(&self) -> Goal {
        self.terms.goal
    }

    /// Which power earns money.
    pub fn selling(&self) -> Selling {
        self.terms.selling
    }

    /// What the player has built, if that is known.
    pub fn start(&self) -> Option<&Layout> {
        self.terms.start.as_ref()
    }

    /// What changes are counted from: the start, or else the locked parts.
    pub fn origin(&self) -> &Layout {
        self.start().unwrap_or(&self.kept)
    }

    /// The most tiles that may be changed, if there is a limit.
    pub fn max_changes(&self) -> Option<usize> {
        self.terms.max_changes
    }

    /// The most that the changes may cost, net of refunds, if there is a limit.
    pub fn budget(&self) -> Option<f64> {
        self.terms.budget
    }

    /// What rebuilding `part` costs per tick in the long run; 0 unless it is a cell.
    #[inline]
    pub fn running_cost(&self, part: Part) -> f64 {
        if part.role().is_cell() { part.price() / (self.numbers(part).lifetime + 1.0) } else { 0.0 }
    }

    #[inline]
    fn amount(&self, part: Part, wanted: Service) -> f64 {
        let given = self.terms.services[part.index()].filter(|&(service, _)| service == wanted);
        given.map_or(0.0, |(_, amount)| amount)
    }

    /// The power that `part` sells in a tick, before banks; 0 unless it is an office.
    #[inline]
    pub fn sells(&self, part: Part) -> f64 {
        self.amount(part, Service::Sells)
    }

    /// The share that a bank adds to the sales of each office beside it.
    pub fn bank_bonus(&self) -> f64 {
        Part::all().map(|part| self.amount(part, Service::BoostsOffices)).fold(0.0, f64::max)
    }

    /// The power that `part` stores; 0 unless it is a battery.
    #[inline]
    pub fn stores(&self, part: Part) -> f64 {
        self.amount(part, Service::Stores)
    }

    /// The power that the map stores without a battery.
    pub fn base_store(&self) -> f64 {
        self.terms.base_store
    }

    /// The research points that `part` makes in a tick, with the purchases; 0 unless it is a research centre.
    #[inline]
    pub fn researches(&self, part: Part) -> f64 {
        let [_, first, second] = self.terms.purchases.factors();
        self.amount(part, Service::Researches) * first * second
    }

    /// The money for one unit of power: 1, or 3 with the purchase of extra money.
    pub fn income_factor(&self) -> f64 {
        self.terms.purchases.factors()[0]
    }

    /// What it costs to replace what stands on one tile: the price of `to`, less the refund of `from`.
    #[inline]
    pub fn change_cost(&self, from: Option<Part>, to: Option<Part>) -> f64 {
        if from == to { 0.0 } else { to.map_or(0.0, Part::price) - from.map_or(0.0, Part::refund) }
    }

    /// Each tile on which `layout` differs from the origin, with what stood there and what is to.
    pub(crate) fn changes<'a>(
        &'a self,
        layout: &'a Layout,
    ) -> impl Iterator<Item = (Tile, Option<Part>, Option<Part>)> + Clone + 'a {
        let pairs = self.origin().values().iter().zip(layout.values());
        let tiles = self.size().tiles().zip(pairs).map(|(tile, (&from, &to))| (tile, from, to));
        tiles.filter(|(_, from, to)| from != to)
    }

    /// What it costs to turn the [origin](Self::origin) into `layout`, net of refunds. It may be below 0.
    pub fn cost_of_changes(&self, layout: &Layout) -> f64 {
        self.changes(layout).fold(0.0, |sum, (_, from, to)| sum + self.change_cost(from, to))
    }

    /// Whether `layout` keeps to the limit on changes and to the budget.
    pub(crate) fn is_within_limits(&self, layout: &Layout) -> bool {
        self.max_changes().is_none_or(|limit| self.changes(layout).count() <= limit)
            && self.budget().is_none_or(|budget| self.cost_of_changes(layout) <= budget)
    }

    /// What the fingerprint gains. It is empty for power with no limits, where no term bears on which layouts are
    /// answers.
    pub(super) fn money_fingerprint(&self) -> String {
        let Terms { goal, selling, max_changes, budget, purchases, base_store, .. } = self.terms;
        let mut text = String::new();
        if goal != Goal::Power {
            let [money, first, second] = purchases.factors();
            text +=
                &format!(";{goal},{selling},{},{money},{first},{second},{base_store}", self.parts);
        }
        if max_changes.is_some() || budget.is_some() {
            let origin = self.origin().values().iter().map(|part| part.map_or('.', Part::symbol));
            let changes = max_changes.map(|limit| limit.to_string()).unwrap_or_default();
            let budget = budget.map(|it| format!("{:016x}", it.to_bits())).unwrap_or_default();
            text += &format!(";{changes},{budget},{}", String::from_iter(origin));
        }
        text
    }
}

//! The plain referee: it interprets each formula on each tile, as a spreadsheet would.
//!
//! It shares only the meaning of the operators with the evaluator. A value is worked out when it is first needed, and
//! remembered. The model must have been compiled once, which shows that this ends and does not go too deep.

use std::collections::{BTreeMap, BTreeSet};

use gridsmith_grid::Tile;
use gridsmith_run::Control;

use super::rules::arithmetic::{Binary, Unary, bounded, choice};
use super::rules::model::{
    Aggregate, Expression, Fact, Formula, Function, Model, Near, Network, Range, opposite,
};
use super::rules::site::{Ground, Site};

/// The steps that it takes before it heeds a control, so that a search's last answer is still judged unless that would
/// take long. After those it looks every so many steps.
const GRACE: usize = 8_000_000;
const STEPS_BETWEEN_LOOKS: usize = 1 << 16;

/// The first formula that had no value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NoValue {
    /// The byte of the rules file.
    pub at: usize,
    pub tile: Option<Tile>,
    pub cause: &'static str,
}

/// Where a formula is worked out.
#[derive(Clone, Copy)]
enum Place<'a> {
    /// A tile, or `None` beyond the edge, with the values of `here`.
    Tile(Option<Tile>, &'a [f64]),
    /// The whole grid, or one network.
    Tiles(&'a [Tile]),
}

pub struct Referee<'a> {
    model: &'a Model,
    site: &'a Site,
    layout: &'a [u8],
    /// Those that are not blocked.
    tiles: Vec<Tile>,
    values: Vec<Vec<Option<f64>>>,
    totals: Vec<Option<f64>>,
    /// By tile, the results of networks and of aggregates inside others, which would be worked out many times over.
    aggregates: BTreeMap<(*const Aggregate, Vec<u64>), Vec<Option<f64>>>,
    is_in_aggregate: bool,
    pub no_value: Option<NoValue>,
    control: Option<&'a dyn Control>,
    steps: usize,
    /// Whether the control has stopped it. Its results then mean nothing.
    pub is_stopped: bool,
}

impl<'a> Referee<'a> {
    pub fn new(model: &'a Model, site: &'a Site, layout: &'a [u8]) -> Self {
        let is_open = |tile: &Tile| site.ground[tile.index()] != Ground::Blocked;
        Self {
            model,
            site,
            layout,
            tiles: site.size.tiles().filter(is_open).collect(),
            values: vec![vec![None; layout.len()]; model.values.len()],
            totals: vec![None; model.totals.len()],
            aggregates: BTreeMap::new(),
            is_in_aggregate: false,
            no_value: None,
            control: None,
            steps: 0,
            is_stopped: false,
        }
    }

    pub fn with_control(self, control: &'a dyn Control) -> Self {
        Self { control: Some(control), ..self }
    }

    /// Works out every value on every tile, in case one has none.
    pub fn fill(&mut self) {
        for tile in self.tiles.clone() {
            (0..self.model.values.len()).for_each(|value| _ = self.value(value, tile));
        }
    }

    pub fn value(&mut self, value: usize, tile: Tile) -> f64 {
        if let Some(known) = self.values[value][tile.index()] {
            return known;
        }
        let kind = self.model.parts[self.part(Some(tile))].kind;
        let outer = std::mem::take(&mut self.is_in_aggregate);
        let result = self.on_tile(self.model.values[value].item.on(kind), tile);
        self.is_in_aggregate = outer;
        *self.values[value][tile.index()].insert(result)
    }

    pub fn total(&mut self, total: usize) -> f64 {
        let outer = std::mem::take(&mut self.is_in_aggregate);
        let result =
            self.totals[total].unwrap_or_else(|| self.on_grid(&self.model.totals[total].item));
        self.is_in_aggregate = outer;
        *self.totals[total].insert(result)
    }

    pub fn on_tile(&mut self, formula: &Formula, tile: Tile) -> f64 {
        self.evaluate(formula, Place::Tile(Some(tile), &[]))
    }

    pub fn on_grid(&mut self, formula: &Formula) -> f64 {
        self.evaluate(formula, Place::Tiles(&self.tiles.clone()))
    }

    /// The two sides of a constraint that is a comparison, with its words.
    pub fn comparison(&mut self, formula: &Formula) -> Option<(f64, &'static str, f64)> {
        let Expression::Binary(operator, both) = &formula.form else { return None };
        let words = match operator {
            Binary::Equal => "equal to",
            Binary::Unequal => "different from",
            Binary::Less => "less than",
            Binary::AtMost => "at most",
            Binary::Greater => "more than",
            Binary::AtLeast => "at least",
            _ => return None,
        };
        Some((self.on_grid(&both[0]), words, self.on_grid(&both[1])))
    }

    /// If a constraint is false, where: the tiles, or the tiles of the networks, that break an `all` in it.
    pub fn offenders(&mut self, formula: &Formula) -> Option<Vec<Tile>> {
        match &formula.form {
            Expression::Binary(Binary::And, both) => {
                self.offenders(&both[0]).or_else(|| self.offenders(&both[1]))
            }
            _ if self.on_grid(formula) != 0.0 => None,
            Expression::Total(total) => self.offenders(&self.model.totals[*total].item),
            Expression::Aggregate(all) if all.function == Function::All => {
                let mut tiles = self.tiles.clone();
                if let Range::Each(network) = &all.range {
                    let mut networks = self.networks(network, &tiles);
                    networks.retain(|it| self.evaluate(&all.term, Place::Tiles(&it.0)) == 0.0);
                    return Some(networks.into_iter().flat_map(|it| it.0).collect());
                }
                tiles.retain(|&tile| self.on_tile(&all.term, tile) == 0.0);
                Some(tiles)
            }
            _ => Some(Vec::new()),
        }
    }

    /// The tile, unless it is blocked or beyond the edge.
    fn open(&self, tile: Option<Tile>) -> Option<Tile> {
        tile.filter(|it| self.site.ground[it.index()] != Ground::Blocked)
    }

    fn part(&self, tile: Option<Tile>) -> usize {
        self.open(tile).map_or(0, |it| self.layout[it.index()].into())
    }

    fn fact(&self, fact: Fact, place: Option<Tile>) -> f64 {
        let Some(tile) = self.open(place) else {
            return f64::from(fact == if place.is_some() { Fact::Blocked } else { Fact::Outside });
        };
        let part = self.model.parts[self.part(place)];
        match fact {
            Fact::Kind(kind) => f64::from(part.kind == kind),
            Fact::Terrain(it) => {
                f64::from(self.site.ground[tile.index()] == Ground::Terrain(it as u8))
            }
            Fact::Part => part.kind as f64,
            Fact::Facing => part.facing as f64,
            Fact::Position(axis) => self.site.size.position(tile)[axis] as f64,
            Fact::Outside | Fact::Blocked => 0.0,
        }
    }

    fn evaluate(&mut self, formula: &Formula, place: Place) -> f64 {
        self.steps += 1;
        if self.steps > GRACE && self.steps.is_multiple_of(STEPS_BETWEEN_LOOKS) {
            self.is_stopped |= self.control.is_some_and(Control::should_stop);
        }
        if self.is_stopped {
            return 0.0;
        }
        let (tile, heres) =
            if let Place::Tile(tile, heres) = place { (tile, heres) } else { (None, &[][..]) };
        let mut cause = "the result is too large";
        let result = match &formula.form {
            Expression::Number(number) => *number,
            Expression::Fact(fact) => self.fact(*fact, tile),
            Expression::Value(value) => self.open(tile).map_or(0.0, |it| self.value(*value, it)),
            Expression::Total(total) => match place {
                Place::Tile(..) => self.open(tile).map_or(0.0, |_| self.total(*total)),
                Place::Tiles(_) => self.total(*total),
            },
            Expression::Here(here) => heres[*here],
            Expression::Unary(operator, a) => {
                cause = match operator {
                    Unary::Sqrt => "a number below 0 has no root",
                    _ => "only a number above 0 has a logarithm",
                };
                operator.apply(self.evaluate(a, place))
            }
            Expression::Binary(operator, both) => {
                let a = self.evaluate(&both[0], place);
                operator.decided_by(a).unwrap_or_else(|| {
                    let b = self.evaluate(&both[1], place);
                    match operator {
                        Binary::Divide | Binary::Mod if b == 0.0 => cause = "it divides by zero",
                        Binary::Power if a <= 0.0 => cause = "this power does not exist",
                        _ => {}
                    }
                    operator.apply(a, b)
                })
            }
            Expression::If(all) => match self.evaluate(&all[0], place) {
                test if test.is_nan() => test,
                test => self.evaluate(&all[if test != 0.0 { 1 } else { 2 }], place),
            },
            Expression::Choose(index, all) => {
                cause = "there is no choice of that number";
                let chosen = choice(self.evaluate(index, place), all.len());
                chosen.map_or(f64::NAN, |it| self.evaluate(&all[it], place))
            }
            Expression::Aggregate(aggregate) => match place {
                Place::Tile(..) => self.open(tile).map_or(0.0, |it| self.around(aggregate, it)),
                Place::Tiles(tiles) => self.over(aggregate, tiles),
            },
        };
        if result.is_nan() {
            self.no_value.get_or_insert(NoValue { at: formula.at, tile, cause });
        }
        result
    }

    /// An aggregate in a total.
    fn over(&mut self, Aggregate { function, range, term, .. }: &Aggregate, tiles: &[Tile]) -> f64 {
        let terms: Vec<f64> = match range {
            Range::Each(network) => {
                let networks = self.networks(network, tiles).into_iter();
                networks
                    .map(|(tiles, doubt)| doubt + self.evaluate(term, Place::Tiles(&tiles)))
                    .collect()
            }
            _ => tiles.iter().map(|&tile| self.on_tile(term, tile)).collect(),
        };
        combine(*function, &terms)
    }

    /// An aggregate on a tile.
    fn around(&mut self, aggregate: &Aggregate, tile: Tile) -> f64 {
        let heres: Vec<f64> = aggregate.heres.iter().map(|it| self.on_tile(it, tile)).collect();
        let key = match aggregate.range {
            Range::Network(_) => Some(heres.iter().map(|it| it.to_bits()).collect()),
            _ => self.is_in_aggregate.then(Vec::new),
        };
        let key = key.map(|heres| (std::ptr::from_ref(aggregate), heres));
        if let Some(known) = key.as_ref().and_then(|it| self.aggregates.get(it)?[tile.index()]) {
            return known;
        }
        let outer = std::mem::replace(&mut self.is_in_aggregate, true);
        let (mut sharers, mut doubt, mut seen) = (Vec::new(), 0.0, Vec::new());
        match &aggregate.range {
            Range::Near(near) => (seen, doubt) = self.near(near, tile, &heres),
            Range::Network(network) => {
                (sharers, doubt) = self.network(network, tile, &heres);
                seen.extend(sharers.iter().copied().map(Some));
            }
            Range::Tiles | Range::Each(_) => {}
        }
        let terms =
            seen.into_iter().map(|it| self.evaluate(&aggregate.term, Place::Tile(it, &heres)));
        let result = doubt + combine(aggregate.function, &terms.collect::<Vec<_>>());
        self.is_in_aggregate = outer;
        if let Some(key) = key {
            let known = self.aggregates.entry(key).or_insert_with(|| vec![None; self.layout.len()]);
            sharers.into_iter().chain([tile]).for_each(|it| known[it.index()] = Some(result));
        }
        result
    }

    /// The tiles of a shape or a line. The number is 0, or has no value if some test on the way had none.
    fn near(&mut self, near: &Near, tile: Tile, heres: &[f64]) -> (Vec<Option<Tile>>, f64) {
        let Near { shape, is_reversed, line, .. } = near;
        let offsets = near.offsets(self.part(Some(tile)));
        let (mut seen, mut doubt) = (Vec::with_capacity(offsets.len()), 0.0);
        for &offset in offsets {
            let mut last = tile;
            for step in 1.. {
                let next =
                    self.site.size.step(last, if *is_reversed { opposite(offset) } else { offset });
                if !is_reversed || shape.of(self.part(next)).binary_search(&offset).is_ok() {
                    seen.push(next);
                }
                let (Some(there), Some((through, _))) =
                    (next, line.as_ref().filter(|it| step < it.1))
                else {
                    break;
                };
                let passes = self.evaluate(through, Place::Tile(next, heres));
                doubt += 0.0 * passes;
                if passes == 0.0 {
                    break;
                }
                last = there;
            }
        }
        (seen, doubt)
    }

    /// The network that `first` is in, by a flood, with a number as for [`near`](Self::near).
    fn network(&mut self, network: &Network, first: Tile, heres: &[f64]) -> (Vec<Tile>, f64) {
        // Whether a member is a hub.
        let role = |this: &mut Self, tile: Tile| {
            let mut test = |formula| this.evaluate(formula, Place::Tile(Some(tile), heres));
            let member = test(&network.members);
            (member != 0.0).then(|| test(&network.hubs)).map(|hub| (hub != 0.0, 0.0 * member * hub))
        };
        let Some((is_hub, mut doubt)) = role(self, first) else { return (Vec::new(), 0.0) };
        let (mut found, mut pending) = (BTreeSet::from([first]), vec![(first, is_hub)]);
        while let Some((tile, is_hub)) = pending.pop() {
            for &offset in &network.offsets {
                let next = self.open(self.site.size.step(tile, offset));
                if let Some(next) = next.filter(|it| !found.contains(it))
                    && let Some((is_next_hub, more)) = role(self, next)
                    && (is_hub || is_next_hub)
                {
                    found.insert(next);
                    pending.push((next, is_next_hub));
                    doubt += more;
                }
            }
        }
        (found.into_iter().collect(), doubt)
    }

    fn networks(&mut self, network: &Network, tiles: &[Tile]) -> Vec<(Vec<Tile>, f64)> {
        let (mut networks, mut is_found) = (Vec::new(), vec![false; self.layout.len()]);
        let outer = std::mem::replace(&mut self.is_in_aggregate, true);
        for &tile in tiles {
            if !is_found[tile.index()] {
                let found = self.network(network, tile, &[]);
                found.0.iter().for_each(|it| is_found[it.index()] = true);
                networks.extend((!found.0.is_empty()).then_some(found));
            }
        }
        self.is_in_aggregate = outer;
        networks
    }
}

fn combine(function: Function, terms: &[f64]) -> f64 {
    if terms.iter().any(|it| it.is_nan()) {
        return f64::NAN;
    }
    let (all, count) = (terms.iter().copied(), terms.iter().filter(|&&it| it != 0.0).count());
    bounded(match function {
        Function::Sum => sum(terms),
        Function::Count => count as f64,
        Function::Any => f64::from(count > 0),
        Function::All => f64::from(count == terms.len()),
        Function::Highest => all.reduce(f64::max).unwrap_or(0.0),
        Function::Lowest => all.reduce(f64::min).unwrap_or(0.0),
        Function::Product if count < terms.len() => 0.0,
        Function::Product => all.product(),
    })
}

/// Neumaier's compensated sum, so that the order of the tiles does not matter.
fn sum(terms: &[f64]) -> f64 {
    let (mut sum, mut lost) = (0.0_f64, 0.0);
    for &term in terms {
        let (large, small) = if sum.abs() >= term.abs() { (sum, term) } else { (term, sum) };
        sum = large + small;
        lost += (large - sum) + small;
    }
    sum + lost
}

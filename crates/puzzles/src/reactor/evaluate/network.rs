//! Pools, and the flow network over them.

use std::ops::AddAssign;

use gridsmith_flow::{Network, Node, NodeId, Solver, Verdict};
use gridsmith_grid::{Layer, Size, Tile};
use gridsmith_paths::Networks;

use super::survey::{Sort, Survey, disposal};
use super::{SLACK, Tables};
use crate::reactor::Role;
use crate::reactor::rules::flag;

/// All the heat of a layout is this many units. Heat reaches 1e17 and beyond, and flows are whole.
const ALL_HEAT: f64 = (1_u64 << 40) as f64;

/// Converts heat to fixed point. Supplies round down and capacities up, so no stable layout is lost.
#[derive(Clone, Copy)]
struct Scale(f64);

impl Scale {
    #[inline]
    fn supply(self, heat: f64) -> u64 {
        (heat * self.0) as i64 as u64
    }

    #[inline]
    fn capacity(self, heat: f64) -> u64 {
        self.supply(heat.min(ALL_HEAT / self.0)) + u64::from(heat > 0.0)
    }
}

/// What a water pool's pumps make in a tick, and the most heat that a unit of it can convert.
#[derive(Clone, Copy, Debug, Default)]
struct Water {
    pumped: f64,
    heat_per_water: f64,
}

impl AddAssign for Water {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.pumped += other.pumped;
        if other.heat_per_water > self.heat_per_water {
            self.heat_per_water = other.heat_per_water;
        }
    }
}

/// Networks of tiles, each of which becomes a sink of the flow network when it is first needed.
#[derive(Clone, Debug)]
struct Pools<T> {
    networks: Networks<T>,
    nodes: Layer<Option<NodeId>>,
}

impl<T: Default + AddAssign> Pools<T> {
    fn new(size: Size) -> Self {
        Self { networks: Networks::new(size), nodes: Layer::filled(size, None) }
    }

    fn clear(&mut self) {
        self.networks.clear();
        self.nodes.values_mut().fill(None);
    }

    /// Joins `tile` to those of its neighbours that have one of `flags`.
    #[inline]
    fn join_beside(&mut self, tables: &Tables, survey: &Survey, tile: Tile, flags: u16) {
        for &other in tables.neighbours.of(tile) {
            if survey.is(other, flags) {
                self.networks.join(tile, other);
            }
        }
    }

    #[inline]
    fn node(&mut self, tile: Tile, flow: &mut Network, room: impl Fn(&T) -> u64) -> NodeId {
        let pool = self.networks.find(tile);
        *self.nodes[pool]
            .get_or_insert_with(|| flow.add_node(Node::Sink(room(self.networks.total(pool)))))
    }
}

#[derive(Clone, Debug)]
pub(super) struct HeatNetwork {
    /// The total is the heat that the pool disposes of without water.
    heat: Pools<f64>,
    water: Pools<Water>,
    flow: Network,
    solver: Solver,
}

impl HeatNetwork {
    pub fn new(size: Size) -> Self {
        Self {
            heat: Pools::new(size),
            water: Pools::new(size),
            flow: Network::new(),
            solver: Solver::new(),
        }
    }

    /// Whether the pools can take all of the cells' heat, whose sum is `total`.
    pub fn carries(&mut self, tables: &Tables, survey: &Survey, total: f64) -> bool {
        let scale = Scale(ALL_HEAT / total);
        self.flow.clear();
        self.flow.set_leeway((ALL_HEAT * SLACK) as u64);
        self.pool_heat(tables, survey);
        self.add_cells(survey, scale);
        self.add_drains(tables, survey, scale);
        if survey.roster(Sort::Waterworks).iter().next().is_some() {
            self.pool_water(tables, survey);
            self.add_steam(survey, scale);
        }
        self.solver.feasibility(&self.flow) != Ok(Verdict::Infeasible)
    }

    fn pool_heat(&mut self, tables: &Tables, survey: &Survey) {
        self.heat.clear();
        for (tile, generator) in survey.roster(Sort::Generator).iter() {
            self.heat.networks.add(tile, tables.scenario.numbers(generator).convert);
        }
        for (tile, sink) in
            survey.roster(Sort::Drain).iter().filter(|(_, part)| part.role() == Role::Sink)
        {
            self.heat.networks.add(tile, disposal(tables.scenario, sink));
        }
        for (pipe, _) in survey.roster(Sort::HeatPipe).iter() {
            self.heat.join_beside(tables, survey, pipe, flag::GIVES);
        }
    }

    fn pool_water(&mut self, tables: &Tables, survey: &Survey) {
        self.water.clear();
        for sort in [Sort::Generator, Sort::Waterworks] {
            for (tile, part) in survey.roster(sort).iter() {
                let numbers = tables.scenario.numbers(part);
                let pumped = numbers.water.min(numbers.max_water);
                self.water
                    .networks
                    .add(tile, Water { pumped, heat_per_water: numbers.heat_per_water });
            }
        }
        for (tile, _) in survey
            .roster(Sort::Waterworks)
            .iter()
            .filter(|&(tile, _)| survey.is(tile, flag::LEVELS))
        {
            self.water.join_beside(tables, survey, tile, flag::WET);
        }
    }

    #[inline]
    fn heat_node(&mut self, tile: Tile, scale: Scale) -> NodeId {
        self.heat.node(tile, &mut self.flow, |&dry| scale.capacity(dry))
    }

    fn add_cells(&mut self, survey: &Survey, scale: Scale) {
        let mut start = 0;
        for burner in &survey.burners {
            let takers = &survey.takers[start..burner.takers_end];
            start = burner.takers_end;
            // A whole number of equal shares spares the solver any fractions.
            let share = scale.supply(burner.heat / takers.len() as f64);
            let cell = self.flow.add_broadcast_node(Node::Fixed(share * takers.len() as u64));
            for &taker in takers {
                let pool = self.heat_node(taker, scale);
                self.flow.add_edge(cell, pool, None);
            }
        }
    }

    fn add_drains(&mut self, tables: &Tables, survey: &Survey, scale: Scale) {
        let mut hub = None;
        for (tile, part) in survey.roster(Sort::Drain).iter() {
            let own = self.heat_node(tile, scale);
            let mut hub = || *hub.get_or_insert_with(|| self.flow.add_node(Node::Transit));
            let (node, draws_on) = match part.role() {
                Role::Outlet => {
                    let hub = hub();
                    self.flow.add_edge(hub, own, None);
                    continue;
                }
                Role::Inlet => {
                    let (hub, transfer) = (hub(), tables.scenario.numbers(part).transfer);
                    self.flow.add_edge(own, hub, Some(scale.capacity(transfer)));
                    (own, flag::PIPE)
                }
                Role::BoilerHouse => {
                    let batch = scale.capacity(disposal(tables.scenario, part));
                    (self.flow.add_node(Node::Sink(batch)), flag::HOT)
                }
                _ => (own, flag::PIPE),
            };
            for &other in
                tables.neighbours.of(tile).iter().filter(|&&other| survey.is(other, draws_on))
            {
                let pool = self.heat_node(other, scale);
                self.flow.add_edge(pool, node, None);
            }
        }
    }

    fn add_steam(&mut self, survey: &Survey, scale: Scale) {
        for (tile, _) in
            survey.roster(Sort::Generator).iter().filter(|&(tile, _)| survey.steam[tile] > 0.0)
        {
            let heat = self.heat_node(tile, scale);
            let room = |water: &Water| scale.capacity(water.pumped * water.heat_per_water);
            let water = self.water.node(tile, &mut self.flow, room);
            self.flow.add_edge(heat, water, Some(scale.capacity(survey.steam[tile])));
        }
    }
}

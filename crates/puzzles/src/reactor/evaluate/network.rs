//! Pools, and the flow network over them.

use std::hint::select_unpredictable;

use gridsmith_flow::{Network, Node, NodeId, Scratch, Verdict};
use gridsmith_grid::{Layer, Size, Tile};
use gridsmith_paths::Networks;

use super::scan::{Class, Scan, disposal};
use super::{SLACK, Tables};
use crate::reactor::Role;
use crate::reactor::rules::flag;

/// All the heat of a layout is this many units. Heat reaches 1e17 and beyond, and flows are whole.
const ALL_HEAT: f64 = (1_u64 << 40) as f64;

/// `f64::min` without its care for NaN, which no scenario has.
#[inline]
fn lesser(one: f64, other: f64) -> f64 {
    if one < other { one } else { other }
}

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
        lesser(heat * self.0, ALL_HEAT) as i64 as u64 + u64::from(heat > 0.0)
    }
}

/// Networks of tiles, each of which becomes a sink of the flow network when it is first needed.
#[derive(Clone, Debug)]
struct Pools {
    networks: Networks<f64>,
    nodes: Layer<Option<NodeId>>,
}

impl Pools {
    fn new(size: Size) -> Self {
        Self { networks: Networks::new(size), nodes: Layer::filled(size, None) }
    }

    fn clear(&mut self) {
        self.networks.clear();
        self.nodes.values_mut().fill(None);
    }

    /// Joins `tile` to those of its neighbours that have one of `flags`.
    #[inline(always)]
    fn join_beside(&mut self, tables: &Tables, scan: &Scan, tile: Tile, flags: u16) {
        // Joining a tile to itself does nothing, and is cheaper than a branch that cannot be predicted.
        let beside = tables.cross[tile].iter();
        self.networks.join_all(
            tile,
            beside.map(|&other| select_unpredictable(scan.is(other, flags), other, tile)),
        );
    }

    #[inline(always)]
    fn node(
        &mut self,
        tile: Tile,
        flow: &mut Network,
        capacity: impl Fn(Tile, f64) -> u64,
    ) -> NodeId {
        let pool = self.networks.find(tile);
        if let Some(node) = self.nodes[pool] {
            return node;
        }
        let node = flow.add_node(Node::Sink(capacity(pool, *self.networks.total(pool))));
        *self.nodes[pool].insert(node)
    }
}

#[derive(Clone, Debug)]
pub(super) struct HeatNetwork {
    /// The total is the heat that the pool disposes of without water.
    heat: Pools,
    /// The total is the water that the pool's pumps make.
    water: Pools,
    /// By water pool, the most heat that one of its generators converts with a unit of water.
    heat_per_water: Layer<f64>,
    flow: Network,
    scratch: Scratch,
}

impl HeatNetwork {
    pub fn new(size: Size) -> Self {
        Self {
            heat: Pools::new(size),
            water: Pools::new(size),
            heat_per_water: Layer::filled(size, 0.0),
            flow: Network::new(),
            scratch: Scratch::new(),
        }
    }

    /// Whether the pools can take all of the cells' heat, whose sum is `total`.
    pub fn carries(&mut self, tables: &Tables, scan: &Scan, total: f64) -> bool {
        let scale = Scale(ALL_HEAT / total);
        self.flow.clear();
        self.pool_heat(tables, scan);
        self.add_cells(scan, scale);
        self.add_drains(tables, scan, scale);
        if scan.list(Class::Leveller).iter().next().is_some() {
            self.pool_water(tables, scan);
            self.add_steam(scan, scale);
        }
        let tolerance = (ALL_HEAT * SLACK) as u64;
        self.flow.feasibility_within(tolerance, &mut self.scratch) != Ok(Verdict::Infeasible)
    }

    fn pool_heat(&mut self, tables: &Tables, scan: &Scan) {
        self.heat.clear();
        for (tile, generator) in scan.list(Class::Generator).iter() {
            self.heat.networks.add(tile, tables.scenario.numbers(generator).convert);
        }
        for (tile, sink) in
            scan.list(Class::Drain).iter().filter(|(_, part)| part.role() == Role::Sink)
        {
            self.heat.networks.add(tile, disposal(&tables.scenario, sink));
        }
        for (pipe, _) in scan.list(Class::HeatPipe).iter() {
            self.heat.join_beside(tables, scan, pipe, flag::GIVES);
        }
    }

    fn pool_water(&mut self, tables: &Tables, scan: &Scan) {
        self.water.clear();
        for class in [Class::GroundPump, Class::Leveller] {
            for (tile, part) in scan.list(class).iter() {
                let numbers = tables.scenario.numbers(part);
                self.water.networks.add(tile, lesser(numbers.water, numbers.max_water));
            }
        }
        for (tile, _) in scan.list(Class::Leveller).iter() {
            self.water.join_beside(tables, scan, tile, flag::WET);
        }
        self.heat_per_water.values_mut().fill(0.0);
        for (tile, generator) in scan.list(Class::Generator).iter() {
            let best = &mut self.heat_per_water[self.water.networks.find(tile)];
            *best = best.max(tables.scenario.numbers(generator).heat_per_water);
        }
    }

    #[inline]
    fn heat_node(&mut self, tile: Tile, scale: Scale) -> NodeId {
        self.heat.node(tile, &mut self.flow, |_, dry| scale.capacity(dry))
    }

    fn add_cells(&mut self, scan: &Scan, scale: Scale) {
        let mut start = 0;
        for source in &scan.sources {
            let takers = &scan.takers[start..source.takers_end];
            start = source.takers_end;
            // A whole number of equal shares spares the solver any fractions.
            let share = scale.supply(source.heat / takers.len() as f64);
            let cell = self.flow.add_broadcast_node(Node::Fixed(share * takers.len() as u64));
            for &taker in takers {
                let pool = self.heat_node(taker, scale);
                self.flow.add_edge(cell, pool, None);
            }
        }
    }

    fn add_drains(&mut self, tables: &Tables, scan: &Scan, scale: Scale) {
        let mut hub = None;
        for (tile, part) in scan.list(Class::Drain).iter() {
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
                    let batch = scale.capacity(disposal(&tables.scenario, part));
                    (self.flow.add_node(Node::Sink(batch)), flag::HOT)
                }
                _ => (own, flag::PIPE),
            };
            for &other in tables.cross[tile]
                .iter()
                .filter(|&&other| other != tile && scan.is(other, draws_on))
            {
                let pool = self.heat_node(other, scale);
                self.flow.add_edge(pool, node, None);
            }
        }
    }

    fn add_steam(&mut self, scan: &Scan, scale: Scale) {
        for (tile, _) in
            scan.list(Class::Generator).iter().filter(|&(tile, _)| scan.steam[tile] > 0.0)
        {
            let heat = self.heat_node(tile, scale);
            let capacity = |pool, pumped: f64| scale.capacity(pumped * self.heat_per_water[pool]);
            let water = self.water.node(tile, &mut self.flow, capacity);
            self.flow.add_edge(heat, water, Some(scale.capacity(scan.steam[tile])));
        }
    }
}

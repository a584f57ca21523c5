//! Keeps the best layout of each island apart, so that a run need not do well on all of them at once.

use gridsmith_layout::Design;

use crate::reactor::presolve::{Carried, Reactor};
use crate::reactor::simulate::{Plant, Simulator, Site};

/// Less power or violation than this is rounding.
const ROUNDING: f32 = 2e-3;

/// The best answer, with the power of each of its islands.
pub struct Islands {
    best: Design<Carried>,
    powers: Vec<f32>,
}

fn power(plant: &Plant, island: &[Site]) -> f32 {
    island.iter().map(|&site| plant.spot(site).power - plant.states[usize::from(site)].sunk).sum()
}

fn violation(plant: &Plant, island: &[Site]) -> f32 {
    island
        .iter()
        .map(|&site| plant.states[usize::from(site)].violation + plant.pool_excess(site).max(0.0))
        .sum()
}

/// Gives `design` what `donor` has on `sites`.
pub fn graft(
    reactor: &Reactor,
    design: &mut Design<Carried>,
    donor: &Design<Carried>,
    sites: &[Site],
) {
    for site in sites.iter().copied().filter(|&site| site < reactor.model.void()) {
        let (tile, site) = (reactor.model.tile(site).index(), usize::from(site));
        design.parts[tile] = donor.parts[tile];
        if let Some((own, &given)) =
            design.extra.levels.get_mut(site).zip(donor.extra.levels.get(site))
        {
            *own = given;
        }
    }
}

impl Islands {
    /// There are none on a map of one island, or under a limit, which ties them together. It leaves `best` in `simulator`.
    pub fn new(
        reactor: &Reactor,
        simulator: &mut Simulator,
        best: &Design<Carried>,
    ) -> Option<Self> {
        (!reactor.islands.is_empty() && !reactor.is_limited).then(|| {
            reactor.put(simulator, best);
            let powers =
                reactor.islands.iter().map(|island| power(&simulator.plant, island)).collect();
            Self { best: best.clone(), powers }
        })
    }

    /// Gives `design` the best answer's lesser islands, where they make as much as its own convert.
    pub fn lend(&self, reactor: &Reactor, simulator: &mut Simulator, design: &mut Design<Carried>) {
        reactor.put(simulator, design);
        simulator.settle(&reactor.model, 8);
        for (island, &best) in reactor.islands.iter().zip(&self.powers).skip(1) {
            if best + ROUNDING
                >= power(&simulator.plant, island) - violation(&simulator.plant, island)
            {
                graft(reactor, design, &self.best, island);
            }
        }
    }

    /// The best answer with each island on which the measured layout in `simulator` is stable and makes more, if there is one.
    pub fn improved(&self, reactor: &Reactor, simulator: &Simulator) -> Option<Design<Carried>> {
        let plant = &simulator.plant;
        let is_better = |(island, best): &(&Vec<Site>, &f32)| {
            power(plant, island) > **best + ROUNDING && violation(plant, island) < ROUNDING
        };
        let better = reactor.islands.iter().zip(&self.powers).filter(is_better);
        let sites: Vec<Site> = better.flat_map(|(island, _)| island).copied().collect();
        (!sites.is_empty()).then(|| {
            let mut design = self.best.clone();
            graft(reactor, &mut design, &reactor.take(simulator), &sites);
            design
        })
    }
}

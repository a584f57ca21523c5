//! The genome: a layout with its heat and water, and the operators that breed it.

use gridsmith_evolve::operators::Region;
use gridsmith_evolve::{Context, Genome};
use serde::{Deserialize, Serialize};

use super::campaign::{Campaign, Standing};
use super::cool::{Cooling, cool};
use super::mend::mend;
use super::problem::Problem;
use super::salvage::salvage;
use super::schedule::Phase;
use super::workshop::{Find, Gene, Vitals, Workshop};
use crate::reactor::simulate::{Site, flag};

/// How many regions of a mate are tried.
const SPLICES: usize = 2;
/// The share of children that start again from the best proven design.
const FROM_VETERAN: f64 = 0.02;

/// The share of those far ahead of the record from which a stable layout is cut.
const SALVAGE: f64 = 0.3;

pub type Cx<'c, 'a> = Context<'c, Campaign<'a>, Workshop>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Design {
    /// One for each site.
    pub genes: Vec<Gene>,
    pub vitals: Vitals,
    pub cooling: Option<Cooling>,
    generation: u64,
    /// The best layout without fault that was met while this child was made. Other ranks need it too.
    pub find: Option<Find>,
    /// What crossover has used of this child's effort.
    #[serde(skip)]
    splicing_effort: u64,
}

impl From<Find> for Design {
    fn from(Find { genes, vitals }: Find) -> Self {
        Self { genes, vitals, ..Self::default() }
    }
}

impl Design {
    /// Whether a design that was read from a file is of the right size.
    pub fn fits(&self, problem: &Problem) -> bool {
        self.genes.len() == usize::from(problem.model.void())
    }

    /// Measures the workshop's plant, and becomes it if it is no worse.
    pub fn adopt_if_no_worse(&mut self, cx: &mut Cx) {
        let Campaign { problem, plan } = cx.problem;
        let vitals = cx.scratch.measure(&problem.model);
        if plan.rank(&vitals) >= plan.rank(&self.vitals) {
            (self.genes, self.vitals) = (cx.scratch.genes(), vitals);
        }
    }

    /// These genes, with those of `donor` in `region`.
    fn spliced(&self, problem: &Problem, donor: &Self, region: Region) -> Vec<Gene> {
        let mut genes = self.genes.clone();
        for site in problem.free_sites_in(region) {
            genes[usize::from(site)] = donor.genes[usize::from(site)];
        }
        genes
    }
}

/// Takes out the cells that are over the map's limit, which a splice can bring in.
fn drop_extra_cells(problem: &Problem, genes: &mut [Gene]) {
    let is_cell = |gene: &Gene| problem.model.traits(gene.kind).flags & flag::CELL != 0;
    let mut cells = genes.iter().filter(|gene| is_cell(gene)).count() as i32;
    for &site in &problem.free {
        let gene = &mut genes[usize::from(site)];
        if cells > problem.max_cells && is_cell(gene) {
            (gene.kind, cells) = (problem.filler(site), cells - 1);
        }
    }
}

/// Makes the workshop forget the last child that it served.
fn prepare(cx: &mut Cx) {
    let plan = &cx.problem.plan;
    let shop = &mut *cx.scratch;
    (shop.stress, shop.to_beat, shop.find, shop.effort) =
        (1.0 + plan.margin, plan.to_beat(), None, 0);
}

impl<'a> Genome<Campaign<'a>> for Design {
    type Fitness = Standing;
    type Scratch = Workshop;

    fn scratch(campaign: &Campaign<'a>) -> Workshop {
        Workshop::new(&campaign.problem)
    }

    /// Cooling starts so hot that it needs only the locked parts and a blank map.
    fn random(cx: &mut Cx<'_, 'a>) -> Self {
        let problem = &cx.problem.problem;
        let kept = (0..).zip(problem.model.kinds(problem.scenario.kept()));
        let kinds = kept
            .map(|(site, kind)| if problem.is_free(site) { problem.filler(site) } else { kind });
        Self {
            genes: kinds.map(|kind| Gene { kind, ..Gene::default() }).collect(),
            ..Self::default()
        }
    }

    /// Starts from the better of the two, and splices in those regions of the other that help.
    fn cross(&mut self, mate: &Self, cx: &mut Cx<'_, 'a>) {
        let Campaign { problem, plan } = cx.problem;
        prepare(cx);
        let mut donor = mate.clone();
        if plan.rank(&donor.vitals) > plan.rank(&self.vitals) {
            std::mem::swap(self, &mut donor);
        }
        let differs = |&site: &Site| {
            self.genes[usize::from(site)].kind != donor.genes[usize::from(site)].kind
        };
        let differing: Vec<Site> = problem.free.iter().copied().filter(differs).collect();
        for _ in 0..SPLICES {
            let Some(&site) = cx.random.pick(&differing) else { return };
            let mut genes = self.spliced(problem, &donor, problem.region_around(site, cx.random));
            drop_extra_cells(problem, &mut genes);
            cx.scratch.load(&problem.model, &genes);
            self.adopt_if_no_worse(cx);
            self.splicing_effort = cx.scratch.effort;
        }
    }

    /// The changes proper are made in [`improve`](Self::improve), where each can be annealed and judged.
    fn mutate(&mut self, cx: &mut Cx<'_, 'a>) {
        let plan = &cx.problem.plan;
        if let (Phase::Mend { .. }, Some(veteran)) = (plan.schedule.phase, &plan.veteran)
            && cx.random.chance(FROM_VETERAN)
        {
            *self = Self { splicing_effort: self.splicing_effort, ..veteran.clone() };
        }
    }

    fn improve(&mut self, cx: &mut Cx<'_, 'a>) {
        let plan = &cx.problem.plan;
        prepare(cx);
        cx.scratch.effort = std::mem::take(&mut self.splicing_effort);
        // A run may be stopped at any time, so stable layouts are cut from designs that are far ahead.
        match plan.schedule.phase {
            Phase::Cool { share, cull } => {
                cool(self, cx, share, cull);
                if plan.veteran.is_none() {
                    salvage(self, cx);
                }
            }
            Phase::Mend { .. } => {
                if plan.record < 0.97 * self.vitals.converted() && cx.random.chance(SALVAGE) {
                    salvage(self, cx);
                }
                mend(self, cx);
            }
        }
        (self.generation, self.find) = (plan.schedule.generation, cx.scratch.find.take());
    }

    fn fitness(&self, cx: &mut Cx<'_, 'a>) -> Standing {
        let Campaign { problem, plan } = cx.problem;
        Standing {
            generation: self.generation,
            rank: plan.rank(&self.vitals),
            converted: f64::from(self.vitals.converted()) * problem.model.unit,
        }
    }
}

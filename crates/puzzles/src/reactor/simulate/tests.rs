//! The tuned tick against the referee, its lanes against the scalar twin, and drafts against loading.

use fearless_simd::{Level, Simd, dispatch, f32x8};
use gridsmith_grid::Torus;
use gridsmith_layout::testing::Harness;
use gridsmith_run::Random;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::lanes::Vector;
use super::*;
use crate::reactor::presolve::{Reactor, design_of};
use crate::reactor::{Goal, Part, Scenario, judge, read_layout, read_scenario, strategies};

const PLAIN: Pace = Pace { ticks: 1, push: 0.0, pull: 0.0, stress: 1.0 };
const EVERYWHERE: Extent = Extent { budget: 200, heat_step: 1, water_step: 1 };

fn for_seeds(test: impl Fn(&mut Random)) {
    let config = ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), ..Default::default() };
    proptest!(config, |(seed: u64)| test(&mut Random::new(seed)));
}

/// Stores so large that nothing explodes, and tanks small enough to fill.
fn scenario() -> Scenario {
    let upgrades = "generatorMaxHeat = 30, heatExchangerMaxHeat = 30, heatBatteryMaxHeat = 9, \
        generatorConvertPower = 25, nuclearCell4Life = 9, nuclearCellLife = 9, gasBurnerLife = 9, \
        isolationEffectiveness = 9";
    let text = format!(
        "terrain = ['~~~~~~', '......', '..~...', '......', '.....^']\nparts = 'gn123+IO#SPG=C'\n\
         prime = 0\nticks = 12\nupgrades = {{ {upgrades} }}"
    );
    read_scenario(&text).unwrap()
}

fn random_kind(
    scenario: &Scenario,
    model: &Model,
    site: Site,
    symbols: &str,
    random: &mut Random,
) -> Kind {
    let symbol = char::from(*random.pick(symbols.as_bytes()).unwrap());
    Kind::of(
        Part::from_symbol(symbol).filter(|_| symbol != 'P' || scenario.is_shore(model.tile(site))),
    )
}

fn random_plant(scenario: &Scenario, model: &Model, symbols: &str, random: &mut Random) -> Plant {
    let mut plant = Plant::new(model);
    plant.load(
        model,
        (0..model.void()).map(|site| random_kind(scenario, model, site, symbols, random)),
    );
    plant
}

/// Drafts a change of two sites.
fn draft(scenario: &Scenario, model: &Model, plant: &mut Plant, random: &mut Random) -> Totals {
    for _ in 0..2 {
        let site = random.below(model.void().into()) as Site;
        plant.place(
            model,
            site,
            random_kind(scenario, model, site, "gnhb123++IO#SPG==C.J", random),
        );
    }
    plant.derive(model)
}

fn is_close(a: f64, b: f64, scale: f64) -> bool {
    (a - b).abs() <= 1e-4 * scale.max(a.abs())
}

#[test]
fn the_tuned_tick_follows_the_referee() {
    let (scenario, compared) = (scenario(), std::cell::Cell::new(0));
    let model = Model::new(&scenario, 1e6);
    for_seeds(|random| {
        // A sink is left out: the tuned tick gives it the same steady state, but not the same way there.
        let mut plant = random_plant(&scenario, &model, "gn12233++IO#PGG==C.", random);
        let report = judge(&scenario, &model.layout(plant.kinds())).unwrap();
        if report.outcome.explosion().is_none() {
            let mut window = Window::<Scalar>::new(&model);
            window.gather_all(&model, &plant);
            window.run::<f32>((), Pace { ticks: 12, ..PLAIN });
            window.scatter(&model, &mut plant, 0);
            let total = |amount: fn(&State) -> f32| {
                plant.states.iter().map(|state| f64::from(amount(state))).sum::<f64>()
            };
            assert!(is_close(total(|state| state.heat), report.end_heat / 1e6, 1.0));
            assert!(is_close(total(|state| state.water), report.end_water * 200.0 / 1e6, 1.0));
            compared.set(compared.get() + 1);
        }
    });
    assert!(compared.get() > 80);
}

#[inline(always)]
fn run_wide<S: Simd>(simd: S, window: &mut Window<Wide>, pace: Pace) -> Readings<Wide> {
    window.run::<f32x8<S>>(simd, pace)
}

/// Eight lanes done one at a time with the scalar twin's operations.
#[derive(Clone, Copy)]
struct OneByOne([f32; LANES]);

impl OneByOne {
    fn zip(self, other: Self, operation: fn(f32, f32) -> f32) -> Self {
        Self(std::array::from_fn(|lane| operation(self.0[lane], other.0[lane])))
    }
}

macro_rules! operators {
    ($($name:ident $method:ident),*) => {$(
        impl std::ops::$name for OneByOne {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.zip(other, std::ops::$name::$method)
            }
        }
    )*};
}
operators!(Add add, Sub sub, Mul mul, Div div);

impl Vector for OneByOne {
    type Pack = Wide;
    type Token = ();

    fn all((): (), value: f32) -> Self {
        Self([value; LANES])
    }

    fn load((): (), pack: &Wide) -> Self {
        Self(pack.as_ref().try_into().unwrap())
    }

    fn pack(self) -> Wide {
        let mut pack: Wide = lanes::Pack::splat(0.0);
        pack.as_mut().copy_from_slice(&self.0);
        pack
    }

    fn least(self, other: Self) -> Self {
        self.zip(other, Vector::least)
    }

    fn most(self, other: Self) -> Self {
        self.zip(other, Vector::most)
    }

    fn above(self, limit: Self, then: Self, otherwise: Self) -> Self {
        Self(std::array::from_fn(|lane| {
            self.0[lane].above(limit.0[lane], then.0[lane], otherwise.0[lane])
        }))
    }
}

#[test]
fn each_lane_is_its_own_layout_on_every_instruction_set() {
    let scenario = scenario();
    let model = Model::new(&scenario, 1e6);
    for_seeds(|random| {
        let mut plant = random_plant(&scenario, &model, "gn12233++IO#SPGG==C.", random);
        let patches: [Patch; LANES - 1] = std::array::from_fn(|_| {
            let mut patch = Patch::new();
            draft(&scenario, &model, &mut plant, random);
            plant.patch(&mut patch);
            plant.undo();
            patch
        });
        let mut gathered = Window::<Wide>::new(&model);
        gathered.gather(&model, &plant, &patches, EVERYWHERE);

        let pace = Pace { ticks: 6, push: 0.7, pull: 0.7, stress: 1.01 };
        let expected = gathered.clone().run::<OneByOne>((), pace);
        for level in [Level::new(), Level::baseline()] {
            assert_eq!(
                dispatch!(level, simd => run_wide(simd, &mut gathered.clone(), pace)),
                expected
            );
        }

        // What the window leaves out is cut off from it, so within it a lane matches a whole map.
        let pace = Pace { ticks: 6, ..PLAIN };
        gathered.run::<OneByOne>((), pace);
        for (lane, patch) in (1..).zip(&patches) {
            let (mut near, mut whole) = (plant.clone(), plant.clone());
            gathered.scatter(&model, &mut near, lane);
            whole.commit(&model, patch);
            let mut window = Window::<Scalar>::new(&model);
            window.gather_all(&model, &whole);
            window.run::<f32>((), pace);
            window.scatter(&model, &mut whole, 0);
            let scale = f64::from(whole.totals.power);
            for (site, _) in patch.iter().filter(|(site, new)| new.kind != plant.spot(*site).kind) {
                let (ours, theirs) =
                    (near.states[usize::from(*site)], whole.states[usize::from(*site)]);
                assert!(
                    is_close(ours.heat.into(), theirs.heat.into(), scale),
                    "{ours:?} is not {theirs:?}"
                );
                assert!(
                    is_close(ours.water.into(), theirs.water.into(), scale),
                    "{ours:?} is not {theirs:?}"
                );
            }
        }
    });
}

#[test]
fn a_draft_gives_what_loading_its_layout_would() {
    // Cells of every reach, of like heat, so that rounding hides none of them.
    let levels = "gasBurnerProduction = 120, nuclearCellProduction = 107, nuclearCell4Production = 55, generatorConvertPower = 152";
    let scenario =
        read_scenario(&format!("map = 'mini'\nparts = ''\nupgrades = {{ {levels} }}")).unwrap();
    let model = Model::new(&scenario, 1e16);
    for_seeds(|random| {
        let mut plant = random_plant(&scenario, &model, "gh3333++IO#P=C.", random);
        let mut patch = Patch::new();
        for _ in 0..20 {
            let (before, overload_before) = (plant.totals, plant.overload());
            let change = draft(&scenario, &model, &mut plant, random);
            let (at_best, _) = plant.overload_change_at_best(&model);
            let overload = plant.overload_change(&model);
            plant.patch(&mut patch);
            plant.undo();
            plant.commit(&model, &patch);

            let mut fresh = Plant::new(&model);
            fresh.load(&model, plant.kinds());
            let agree = |a: f32, b: f32| is_close(a.into(), b.into(), 10.0);
            assert!(agree(before.power + change.power, fresh.totals.power));
            assert_eq!(before.cells + change.cells, fresh.totals.cells);
            assert!(agree(overload_before.heat + overload.heat, fresh.overload().heat));
            assert_eq!(overload_before.pools + overload.pools, fresh.overload().pools);
            assert!(at_best.heat <= overload.heat + 1e-3);
            for site in 0..model.void() {
                let (ours, theirs) = (plant.spot(site), fresh.spot(site));
                assert!(
                    agree(ours.excess(), theirs.excess())
                        && agree(plant.pool_excess(site), fresh.pool_excess(site))
                );
                assert_eq!(
                    (ours.tank, ours.supply, plant.is_covered(site)),
                    (theirs.tank, theirs.supply, fresh.is_covered(site))
                );
            }
        }
    });
}

/// Sinks are left out, as what they take is known only after ticking.
#[test]
fn edits_and_undos_give_the_power_of_a_layout_that_the_referee_accepts() {
    let text = "terrain = ['.....', '.....', '~....']\nparts = 'wsc12+IO#'";
    let scenario = read_scenario(text).unwrap();
    let good = read_layout(&scenario, "s2s.w\n.+1s.\n~s2s#").unwrap();
    let (any, mut reactor) =
        (strategies(&scenario), Reactor::new(scenario.clone(), Default::default()).unwrap());
    // The search keeps to the scenario's parts by its palette, and the harness by the space.
    for part in Part::all().filter(|&part| !scenario.parts().contains(part)) {
        reactor.space.limit(Kind::of(Some(part)).0, 0).unwrap();
    }
    let layouts = prop_oneof![any.uniform(), any.small(3), any.near(&[good], 2)];
    let harness = Harness::default().with_cases(100).with_tolerance(1e-2);
    let passed =
        harness.check_with(&reactor, layouts.prop_map(|it| design_of(&it)), |score, verdict| {
            verdict.is_none_or(|(answer, _)| {
                score.violation() < 1e-3
                    && is_close(reactor.model.economy.worth(score.value), answer.power(), 1.0)
            })
        });
    passed.unwrap();
}

#[test]
fn the_ledger_keeps_the_referees_accounts_through_changes() {
    let text = "terrain = ['....', '....', '...^']\nparts = 'wJKZYR'\nticks = 44\nwindow = 22";
    let scenario = read_scenario(text).unwrap().with_goal(Goal::Profit);
    let start = read_layout(&scenario, "wwJ.\nZKR.\n..Y^").unwrap();
    let scenario = scenario.with_start(start).unwrap();
    let model = Model::new(&scenario, 0.5).with_outlook(&scenario, Outlook::default());
    for_seeds(|random| {
        let (mut ledger, mut kinds) = (Ledger::new(&model), vec![Kind::EMPTY; model.void().into()]);
        for _ in 0..20 {
            let change = [(); 2].map(|()| {
                let site = random.below(kinds.len()) as Site;
                (site, random_kind(&scenario, &model, site, "wJKZYR.", random))
            });
            let foreseen = ledger.after(&model, change);
            for (site, kind) in change {
                ledger.set(&model, site, kind);
                kinds[usize::from(site)] = kind;
            }
            assert_eq!(ledger.accounts, foreseen);
        }
        let (layout, accounts) = (model.layout(kinds.into_iter()), ledger.accounts);
        let money = judge(&scenario, &layout).unwrap().money;
        let ours = [
            accounts.price,
            0.5 * model.economy.sales(&accounts),
            -model.economy.worth(model.economy.potential(0.0, &accounts)),
            accounts.used[0],
            accounts.used[1],
        ];
        let changes = scenario.changes(&layout).count() as f64;
        let plain = [
            money.build_cost,
            money.sell_limit,
            money.running_cost,
            changes,
            scenario.cost_of_changes(&layout),
        ];
        assert!(
            ours.iter().zip(plain).all(|(a, b)| (a - b).abs() <= 1e-9 * (1.0 + b.abs())),
            "{ours:?} {plain:?}"
        );
    });
}

#[test]
fn a_period_has_the_power_and_the_overload_of_its_pattern_away_from_any_edge() {
    let rows = vec!["'....................'"; 20].join(",");
    let scenario = read_scenario(&format!("terrain = [{rows}]\nparts = 'h4#G=C'")).unwrap();
    let map = Model::new(&scenario, 1e9);
    for_seeds(|random| {
        let size = [5 + random.below(4), 2 + random.below(2), 1].try_into().unwrap();
        let torus = Torus::staggered(size, [2 + random.below(2) as u32, 0, 0]);
        let period = map.periodic(torus).unwrap();
        let kinds: Vec<Kind> = (0..period.void())
            .map(|_| random_kind(&scenario, &map, 0, "h44#G=C", random))
            .collect();
        let under =
            |site: usize| torus.wrap([(site % 20) as isize, (site / 20) as isize, 0]).index();
        let (mut small, mut large) = (Plant::new(&period), Plant::new(&map));
        small.load(&period, kinds.iter().copied());
        large.load(&map, (0..400).map(|site| kinds[under(site)]));
        for site in (6..14).flat_map(|y| (6..14).map(move |x| 20 * y + x)) {
            let [one, other] = [small.spot(under(site) as Site), large.spot(site as Site)];
            assert_eq!((one.power, one.supply), (other.power, other.supply));
            assert!((one.excess() - other.excess()).abs() < 1e-2, "{one:?} {other:?}");
        }
    });
}

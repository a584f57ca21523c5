//! The exact answer, beside a linear program that is written and solved another way.

use gridsmith_flow::Node::{Fixed, Sink, Source, Switch, Transit};
use gridsmith_flow::run::{Budget, StopReason};
use gridsmith_flow::{
    FlowError, Fraction, MaxFlow, MaxFlowProblem, Network, Node, Outcome, Scratch, Verdict,
};
use microlp::{ComparisonOp, OptimizationDirection, Problem};
use proptest::prelude::*;

use crate::support::{Edge, halving, network, seeded};

fn value(network: &Network) -> Option<Fraction> {
    let outcome = network.solve(&Budget::unlimited()).unwrap();
    assert_eq!(outcome.check(network), Ok(()));
    outcome.value().cloned()
}

#[derive(Clone, Debug)]
struct Case {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    broadcast: Vec<usize>,
}

impl Case {
    /// With every amount and capacity multiplied by `factor`, and `idle` more nodes.
    fn network(&self, factor: u64, idle: usize) -> Network {
        let nodes = self.nodes.iter().map(|&node| match node {
            Source(amount) => Source(amount * factor),
            Fixed(amount) => Fixed(amount * factor),
            Switch(amount) => Switch(amount * factor),
            Sink(amount) => Sink(amount * factor),
            other => other,
        });
        let edges =
            self.edges.iter().map(|&(from, to, most)| (from, to, most.map(|it| it * factor)));
        let nodes = Vec::from_iter(nodes.chain(vec![Transit; idle]));
        network(&nodes, &Vec::from_iter(edges), &self.broadcast)
    }

    /// The best of every setting of the switches.
    fn value_by_microlp(&self) -> Option<f64> {
        let nodes = self.nodes.iter().enumerate();
        let switches = nodes.filter(|(_, node)| matches!(node, Switch(_)));
        let all = switches.fold(0_u32, |set, (node, _)| set | 1 << node);
        let settings = std::iter::successors(Some(all), |&on| (on > 0).then(|| (on - 1) & all));
        settings.filter_map(|on| self.value_with_switches(on)).max_by(f64::total_cmp)
    }

    /// A variable for every edge, with equal shares as rows of their own.
    fn value_with_switches(&self, on: u32) -> Option<f64> {
        let mut problem = Problem::new(OptimizationDirection::Maximize);
        let flows = Vec::from_iter(self.edges.iter().map(|&(.., capacity)| {
            problem.add_var(0.0, (0.0, capacity.map_or(f64::INFINITY, |it| it as f64)))
        }));
        for (node, &kind) in self.nodes.iter().enumerate() {
            let (worth, least, most) = match kind {
                Source(amount) => (0.0, 0.0, amount as f64),
                Fixed(amount) => (0.0, amount as f64, amount as f64),
                Switch(amount) if on >> node & 1 == 1 => (0.0, amount as f64, amount as f64),
                Sink(amount) => (-1.0, -(amount as f64), 0.0),
                _ => (0.0, 0.0, 0.0),
            };
            let (mut balance, mut outgoing) =
                (vec![(problem.add_var(worth, (least, most)), 1.0)], vec![]);
            for (&(from, to, _), &flow) in self.edges.iter().zip(&flows) {
                outgoing.extend((from == node).then_some(flow));
                if (from == node) != (to == node) {
                    balance.push((flow, if to == node { 1.0 } else { -1.0 }));
                }
            }
            problem.add_constraint(balance, ComparisonOp::Eq, 0.0);
            for pair in outgoing.windows(2).filter(|_| self.broadcast.contains(&node)) {
                problem.add_constraint([(pair[0], 1.0), (pair[1], -1.0)], ComparisonOp::Eq, 0.0);
            }
        }
        match problem.solve() {
            Err(microlp::Error::Infeasible) => None,
            solved => Some(solved.unwrap().into_solution().unwrap().objective()),
        }
    }
}

fn cases(sizes: std::ops::Range<usize>) -> impl Strategy<Value = Case> {
    (sizes, 0.0..0.9).prop_flat_map(|(count, broadcast_share)| {
        let node = prop_oneof![
            3 => Just(Transit),
            2 => (0..30_u64).prop_map(Source),
            2 => (0..6_u64).prop_map(Fixed),
            2 => (0..20_u64).prop_map(Switch),
            5 => (0..20_u64).prop_map(Sink),
        ];
        let nodes = prop::collection::vec((node, prop::bool::weighted(broadcast_share)), count);
        let edge = (0..count, 0..count, prop::option::weighted(0.6, 0..20_u64));
        (nodes, prop::collection::vec(edge, count..4 * count)).prop_map(move |(nodes, edges)| {
            Case {
                broadcast: (0..count)
                    .filter(|&it| nodes[it].1 && !matches!(nodes[it].0, Sink(_)))
                    .collect(),
                nodes: nodes.into_iter().map(|(node, _)| node).collect(),
                edges,
            }
        })
    })
}

#[test]
fn values_agree_with_a_linear_program() {
    proptest!(seeded(400), |(case in cases(1..14))| {
        let network = case.network(1, 0);
        let found = value(&network);
        match (&found, case.value_by_microlp()) {
            (Some(found), Some(expected)) => prop_assert!((found.to_f64() - expected).abs() < 1e-6),
            (found, expected) => prop_assert_eq!(found.is_some(), expected.is_some()),
        }
        let wrong = if found.is_some() { Verdict::Infeasible } else { Verdict::Feasible };
        prop_assert_ne!(network.feasibility(&mut Scratch::new()).unwrap(), wrong);
        prop_assert!(network.upper_bound(&mut Scratch::new()).unwrap() >= found);
    });
}

#[test]
fn values_scale_exactly_and_ignore_idle_nodes() {
    let factor = u64::MAX / 31;
    proptest!(seeded(300), |(case in cases(1..50))| {
        let expected = value(&case.network(1, 0)).map(|value| value * Fraction::from(factor));
        prop_assert_eq!(&value(&case.network(factor, 0)), &expected);
        prop_assert_eq!(&value(&case.network(factor, 130)), &expected);
    });
}

#[test]
fn fixed_supply_is_not_handed_back_for_a_source() {
    let network = network(&[Source(5), Fixed(5), Sink(5)], &[(0, 2, None), (1, 2, None)], &[]);
    let Ok(Outcome::Optimal(optimum)) = network.solve(&Budget::unlimited()) else { panic!() };
    assert_eq!(optimum.flow.edge_flows(), [0.into(), 5.into()]);
}

#[test]
fn shares_may_outgrow_machine_words() {
    assert_eq!(halving(200).upper_bound(&mut Scratch::new()), Err(FlowError::Overflow));
    assert_eq!(value(&halving(200)), Some(Fraction::ONE));
}

#[test]
fn a_stopped_search_brackets_the_value() {
    // Even amounts can never fill an odd sink, so no bound is ever met.
    let nodes = [vec![Sink(41)], (3..12).map(|half| Switch(2 * half)).collect()].concat();
    let network = network(&nodes, &Vec::from_iter((1..10).map(|node| (node, 0, None))), &[]);
    assert_eq!(value(&network), Some(40.into()));
    for (work, bound, has_flow) in [(0, 126, false), (40, 41, true)] {
        let Ok(Outcome::Stopped(stopped)) = network.solve(&Budget::work(work)) else { panic!() };
        assert_eq!((stopped.reason, stopped.upper_bound), (StopReason::Work, bound.into()));
        assert_eq!(stopped.best.map(|flow| flow.check(&network)), has_flow.then_some(Ok(())));
    }
}

#[test]
fn the_linear_program_can_be_stopped() {
    let outcome = halving(200).solve(&Budget::work(5));
    assert!(matches!(outcome, Ok(Outcome::Stopped(_))));
}

const _: () = {
    const fn can_be_shared<T: Send + Sync + std::fmt::Debug>() {}
    can_be_shared::<(Network, MaxFlowProblem, MaxFlow, Scratch, Outcome, Verdict, FlowError)>();
};

/// Fixed supply is routed, then the rest, and then the surplus is given back, each from the flow before.
#[test]
fn large_networks_of_fixed_and_free_supply_have_certificates() {
    let mut feasible = 0;
    for seed in 0..60 {
        let random = &mut gridsmith_flow::run::Random::new(seed);
        let (count, reach) = (130 + random.below(300), 2 + random.below(30));
        let mut node = |_| match (random.below(6), random.below(20) as u64) {
            (0, amount) => Fixed(amount / 2),
            (1, amount) => Source(3 * amount),
            (2 | 3, amount) => Sink(amount),
            _ => Transit,
        };
        let nodes = Vec::from_iter((0..count).map(&mut node));
        let edges = Vec::from_iter((0..4 * count).map(|edge| {
            let to = (edge + random.below(2 * reach) + count - reach) % count;
            (edge % count, to, Some(random.below(20) as u64))
        }));
        feasible += usize::from(value(&network(&nodes, &edges, &[])).is_some());
    }
    assert!((20..60).contains(&feasible), "{feasible}");
}

//! Aggregates, each in the cheapest form that is exact: a counter, a gather, or written out tile by tile.

use gridsmith_grid::Offset3;

use super::{At, Lowering, Want};
use crate::game::evaluate::graph::{self, Gather, Id, Layer, ONE, ZERO};
use crate::game::evaluate::tally::Fold;
use crate::game::rules::arithmetic::{Binary, Unary};
use crate::game::rules::error::{Checked, Mistake};
use crate::game::rules::model::{Aggregate, Function, Near, Network, Range, opposite, sorted};

fn fold(aggregate: &Aggregate) -> Fold {
    match aggregate.function {
        Function::Highest => Fold::Highest,
        Function::Lowest => Fold::Lowest,
        Function::Product => Fold::Product,
        Function::Sum | Function::Count | Function::Any | Function::All => Fold::Sum,
    }
}

impl Lowering<'_> {
    pub(super) fn aggregate(&mut self, aggregate: &Aggregate, at: At, want: Want) -> Checked<Id> {
        self.aggregates += 1;
        let folded = match at {
            At::Part(part, _) if part >= self.model.parts.len() => None,
            At::Part(part, _) => Some(self.on_tile(aggregate, part)?),
            _ => Some(self.in_total(aggregate, at, want)?),
        };
        self.aggregates -= 1;
        Ok(match (folded, aggregate.function, want) {
            (None, ..) => ZERO,
            (Some(count), Function::Any, _) => self.graph.truth(count),
            (Some(failures), Function::All, Want::Value) => self.graph.unary(Unary::Not, failures),
            (Some(folded), ..) => folded,
        })
    }

    /// What one tile or network adds to the fold. `all` counts those that fail.
    fn term(&mut self, aggregate: &Aggregate, at: At, want: Want) -> Checked<Id> {
        let term = self.wanted(&aggregate.term, at, want)?;
        Ok(match (aggregate.function, want) {
            (Function::Count | Function::Any, _) => self.graph.truth(term),
            (Function::All, Want::Value) => self.graph.unary(Unary::Not, term),
            _ => term,
        })
    }

    /// The terms of the parts that are `is_in`.
    fn terms(
        &mut self,
        aggregate: &Aggregate,
        heres: &[Id],
        want: Want,
        is_in: impl Fn(usize) -> bool,
    ) -> Checked<Layer> {
        let identity = self.graph.number(fold(aggregate).identity());
        self.layer(aggregate.term.at, |this, part| match is_in(part) {
            true => this.term(aggregate, At::Part(part, heres), want),
            false => Ok(identity),
        })
    }

    fn in_total(&mut self, aggregate: &Aggregate, at: At, want: Want) -> Checked<Id> {
        let parts = self.model.parts.len();
        match (&aggregate.range, at) {
            (Range::Each(network), _) => {
                let (network, doubt) = self.network(network, &[])?;
                let term = self.term(aggregate, At::Network(network), want)?;
                let term = self.graph.binary(Binary::Add, term, doubt);
                Ok(self.graph.each(network, fold(aggregate), term))
            }
            (_, At::Network(network)) => self.over_network(aggregate, network, &[], want),
            _ => {
                let terms = self.terms(aggregate, &[], want, |part| part < parts)?;
                Ok(self.graph.total(fold(aggregate), terms))
            }
        }
    }

    fn on_tile(&mut self, aggregate: &Aggregate, part: usize) -> Checked<Id> {
        let heres = aggregate.heres.iter().map(|it| self.formula(it, At::Part(part, &[])));
        let heres = heres.collect::<Checked<Vec<_>>>()?;
        let varying = heres.iter().position(|&it| self.graph.constant(it).is_none());
        let (term, at) = (std::ptr::from_ref(&aggregate.term), aggregate.term.at);
        match (&aggregate.range, varying) {
            (Range::Near(near), _) => {
                let own = (near.shape.0.len() > 1 && !near.is_reversed).then_some(part);
                self.remembered((term, own, heres.clone(), Want::Value), at, |this| {
                    let offsets = near.offsets(part);
                    this.spend(
                        at,
                        offsets.len() + usize::from(near.is_reversed) * near.shape.size() / 4,
                    )?;
                    match varying {
                        _ if offsets.is_empty() => Ok(this.graph.fold(fold(aggregate), Vec::new())),
                        None => this.near(aggregate, near, offsets, &heres),
                        Some(_) => this.written_out(aggregate, near, offsets, &heres),
                    }
                })
            }
            (Range::Network(network), None) => {
                if self.formula(&network.members, At::Part(part, &heres))? == ZERO {
                    return Ok(self.graph.fold(fold(aggregate), Vec::new()));
                }
                self.remembered((term, None, heres.clone(), Want::Value), at, |this| {
                    let (network, doubt) = this.network(network, &heres)?;
                    let folded = this.over_network(aggregate, network, &heres, Want::Value)?;
                    Ok(this.graph.binary(Binary::Add, folded, doubt))
                })
            }
            _ => Err(Mistake::misuse(
                varying.map_or(at, |it| aggregate.heres[it].at),
                "in a network, `here` gives only what the part alone decides, such as here.part",
            )),
        }
    }

    fn near(
        &mut self,
        aggregate: &Aggregate,
        near: &Near,
        offsets: &[Offset3],
        heres: &[Id],
    ) -> Checked<Id> {
        let (fold, at, parts) = (fold(aggregate), aggregate.term.at, self.model.parts.len() + 2);
        let Near { shape, is_reversed, line, .. } = near;
        let line = line.as_ref().filter(|it| it.1 > 1);
        let terms = self
            .terms(aggregate, heres, Want::Value, |it| !is_reversed || !shape.of(it).is_empty())?;
        if fold == Fold::Sum && line.is_none() {
            let shapes = if *is_reversed {
                let places: Vec<_> =
                    shape.0.iter().map(|it| self.graph.shapes.place(it.clone())).collect();
                (0..parts).map(|part| *places.get(part).unwrap_or(&places[0])).collect()
            } else {
                vec![
                    self.graph.shapes.place(sorted(offsets.iter().copied().map(opposite).collect()));
                    parts
                ]
            };
            if let Some(counter) = self.graph.counter(terms, shapes) {
                return Ok(counter);
            }
        }
        let (identity, mut arms) = (self.graph.number(fold.identity()), Vec::new());
        for &offset in offsets {
            let covering = |this: &mut Self, part: usize| {
                let covers = !is_reversed || shape.of(part).binary_search(&offset).is_ok();
                Ok(if covers { this.graph.layers[terms][part] } else { identity })
            };
            arms.push((
                if *is_reversed { opposite(offset) } else { offset },
                self.layer(at, covering)?,
            ));
        }
        let line = line.map(|(through, steps)| {
            Ok((self.layer(at, |this, part| this.formula(through, At::Part(part, heres)))?, *steps))
        });
        let line = line.transpose()?;
        Ok(self.graph.gather(Gather { fold, arms, line }))
    }

    /// For terms that depend on more of the tile that looks than its part.
    fn written_out(
        &mut self,
        aggregate: &Aggregate,
        near: &Near,
        offsets: &[Offset3],
        heres: &[Id],
    ) -> Checked<Id> {
        let (fold, at, outside) = (fold(aggregate), aggregate.term.at, self.model.parts.len());
        let is_inside =
            self.layer(at, |this, part| Ok(this.graph.number(f64::from(part != outside))))?;
        let (identity, mut terms) = (self.graph.number(fold.identity()), Vec::new());
        for &offset in offsets {
            let covers = self.layer(at, |this, part| {
                let covers =
                    !near.is_reversed || near.shape.of(part).binary_search(&offset).is_ok();
                Ok(this.graph.number(f64::from(covers)))
            })?;
            let mut is_seen = ONE;
            for step in 1.. {
                let sign = if near.is_reversed { -1 } else { 1 };
                let there = offset.map(|it| it * sign * step as isize);
                let covers = if near.is_reversed { self.read(there, covers) } else { ONE };
                let is_counted = self.graph.binary(Binary::And, is_seen, covers);
                let term = self.term(aggregate, At::Offset(there, heres), Want::Value)?;
                terms.push(self.graph.select(is_counted, term, identity));
                let Some((through, _)) = near.line.as_ref().filter(|it| step < it.1) else { break };
                for goes_on in
                    [self.read(there, is_inside), self.formula(through, At::Offset(there, heres))?]
                {
                    is_seen = self.graph.binary(Binary::And, is_seen, goes_on);
                }
            }
        }
        Ok(self.graph.fold(fold, terms))
    }

    /// A test that has no value counts as passed. The node that is given with the network then has no value there.
    fn network(&mut self, network: &Network, heres: &[Id]) -> Checked<(graph::Network, Id)> {
        let (parts, at) = (self.model.parts.len(), network.members.at);
        let mut doubts = vec![ZERO; parts + 2];
        let roles = self.layer(at, |this, part| {
            let member = if part < parts {
                this.formula(&network.members, At::Part(part, heres))?
            } else {
                ZERO
            };
            if member == ZERO {
                return Ok(ZERO);
            }
            let hub = this.formula(&network.hubs, At::Part(part, heres))?;
            let graph = &mut this.graph;
            let both = [member, hub].map(|it| graph.doubt(it));
            doubts[part] = graph.fold(Fold::Sum, both.into());
            let [member, hub] = [member, hub].map(|it| graph.otherwise(it, ONE));
            let hub = graph.truth(hub);
            let role = graph.binary(Binary::Add, ONE, hub);
            Ok(graph.select(member, role, ZERO))
        })?;
        self.spend(at, network.offsets.len())?;
        let network =
            graph::Network { shape: self.graph.shapes.place(network.offsets.clone()), roles };
        let doubts = self.graph.layers.place(doubts);
        Ok((network, self.graph.network(network, Fold::Sum, doubts, false)))
    }

    fn over_network(
        &mut self,
        aggregate: &Aggregate,
        network: graph::Network,
        heres: &[Id],
        want: Want,
    ) -> Checked<Id> {
        let roles = self.graph.layers[network.roles].clone();
        let terms = self.terms(aggregate, heres, want, |part| roles[part] != ZERO)?;
        let is_any =
            want == Want::Value && matches!(aggregate.function, Function::Any | Function::All);
        Ok(self.graph.network(network, fold(aggregate), terms, is_any))
    }
}

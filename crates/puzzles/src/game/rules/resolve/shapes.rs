//! The formulas that give shapes, lines and networks.

use gridsmith_grid::Offset3;

use super::{Resolver, Scope, usage};
use crate::game::rules::arithmetic::Binary;
use crate::game::rules::document::Part;
use crate::game::rules::error::{Checked, Mistake};
use crate::game::rules::limits::{REACH, SHAPE, SIDE};
use crate::game::rules::model::{Formula, Near, Network, Range, Shape, opposite, sorted};
use crate::game::rules::names::Meaning;
use crate::game::rules::syntax::{Form, Syntax};

/// Each function that gives a shape, with how it is written.
pub const USAGES: [(&str, &str); 11] = [
    ("offset", "offset(right, down), or offset(right, down, levels)"),
    ("square", "square(distance)"),
    ("diamond", "diamond(distance)"),
    ("circle", "circle(distance)"),
    ("turn", "turn(shape, quarters)"),
    ("turns", "turns(shape)"),
    ("mirrors", "mirrors(shape)"),
    ("from", "from(shape), where the shape is not a network"),
    ("line", "line(directions, through), or line(directions, through, steps)"),
    ("network", "network(shape, members), or network(shape, members, hubs)"),
    ("each", "as the first thing in a total's sum, count, any or all"),
];

const FARTHEST: &str = "steps to the farthest tile of a shape";

/// Clockwise, as the grid is drawn.
fn turned(offset: Offset3, quarters: usize) -> Offset3 {
    (0..quarters).fold(offset, |[x, y, z], _| [-y, x, z])
}

fn same_for_all(offsets: Vec<Offset3>) -> Shape {
    Shape(vec![offsets])
}

impl<'a> Resolver<'a> {
    pub(super) fn is_shape(&self, name: &str) -> bool {
        matches!(self.names.meanings.get(name), Some(Meaning::Shape(_) | Meaning::BuiltInShape))
    }

    /// The tiles that an aggregate goes over. Formulas inside it are in `scope`.
    pub(super) fn range(&mut self, syntax: &'a Syntax, scope: Scope) -> Checked<Range> {
        let at = syntax.at;
        self.nested(at, |this| match &syntax.form {
            Form::Name(name) => match this.names.meanings.get(name.as_str()).copied() {
                Some(Meaning::Shape(syntax)) => this.opened(name, at, |it| it.range(syntax, scope)),
                Some(Meaning::BuiltInShape) => {
                    this.built_in(name, at).and_then(|it| this.plain(it, at))
                }
                Some(_) => {
                    Err(Mistake::misuse(at, format!("{name:?} is not a shape, such as sides")))
                }
                None => {
                    let shapes = this.names.meanings.keys().filter(|it| this.is_shape(it));
                    Err(Mistake::unknown(at, "shape", name, shapes))
                }
            },
            Form::Offsets(offsets) => this.plain(same_for_all(offsets.clone()), at),
            Form::Binary(operator @ (Binary::Add | Binary::Subtract), a, b) => {
                let (a, b) = (this.shape(a)?, this.shape(b)?);
                let combine = |part: usize| match operator {
                    Binary::Add => [a.of(part), b.of(part)].concat(),
                    _ => a
                        .of(part)
                        .iter()
                        .filter(|it| b.of(part).binary_search(it).is_err())
                        .copied()
                        .collect(),
                };
                this.plain(Shape((0..a.0.len().max(b.0.len())).map(combine).collect()), at)
            }
            Form::Call(name, arguments) => this.function(name, arguments, at, scope),
            _ => Err(Mistake::misuse(at, "expected a shape, such as sides or square(2)")),
        })
    }

    /// A range that is only offsets.
    fn shape(&mut self, syntax: &'a Syntax) -> Checked<Shape> {
        match self.range(syntax, Scope::Neighbour)? {
            Range::Near(Near { shape, is_reversed: false, line: None, .. }) => Ok(shape),
            _ => Err(Mistake::misuse(
                syntax.at,
                "this must be a plain shape, without line, network or from",
            )),
        }
    }

    /// A shape that is the same for every part.
    fn fixed(&mut self, syntax: &'a Syntax) -> Checked<Vec<Offset3>> {
        let [offsets] = self.shape(syntax)?.0.try_into().map_err(|_| {
            Mistake::misuse(syntax.at, "this shape must not depend on a part's reach or facing")
        })?;
        Ok(offsets)
    }

    /// A part's own `reach`.
    pub(super) fn reach(&mut self, syntax: &'a Syntax) -> Checked<Vec<Offset3>> {
        self.opened("reach", syntax.at, |this| this.fixed(syntax))
    }

    fn plain(&mut self, Shape(lists): Shape, at: usize) -> Checked<Range> {
        let shape = Shape(lists.into_iter().map(sorted).collect());
        for offsets in &shape.0 {
            self.spend(at, offsets.len() + 1)?;
            let farthest = offsets.as_flattened().iter().map(|it| it.unsigned_abs()).max();
            Mistake::limit(at, farthest.unwrap_or(0), REACH, FARTHEST)?;
            Mistake::limit(at, offsets.len(), SHAPE, "tiles in a shape")?;
        }
        Ok(Range::Near(Near::new(shape, None)))
    }

    /// The other tiles of a square, or a cube, that `is_in` accepts.
    fn within(&self, distance: isize, is_in: impl Fn(Offset3) -> bool) -> Shape {
        let (across, levels) =
            (-distance..=distance, if self.document.has_levels { distance } else { 0 });
        let mut offsets = Vec::new();
        for z in -levels..=levels {
            across.clone().for_each(|y| offsets.extend(across.clone().map(|x| [x, y, z])));
        }
        offsets.retain(|&it| it != [0; 3] && is_in(it));
        same_for_all(offsets)
    }

    fn diamond(&self, distance: isize) -> Shape {
        self.within(distance, |offset| offset.iter().map(|it| it.abs()).sum::<isize>() <= distance)
    }

    fn built_in(&mut self, name: &str, at: usize) -> Checked<Shape> {
        let offset = match name {
            "sides" => return Ok(self.diamond(1)),
            "around" => return Ok(self.within(1, |_| true)),
            "north" => [0, -1, 0],
            "east" => [1, 0, 0],
            "south" => [0, 1, 0],
            "west" => [-1, 0, 0],
            "up" => [0, 0, 1],
            "down" => [0, 0, -1],
            _ => return self.reaches(at),
        };
        Ok(same_for_all(vec![offset]))
    }

    fn reaches(&mut self, at: usize) -> Checked<Shape> {
        let kinds = &self.document.kinds;
        if kinds.iter().all(|it| it.item.reach.is_none()) {
            return Err(Mistake::misuse(
                at,
                "no part has a reach. Give one reach = \"around\", say",
            ));
        }
        let mut lists = Vec::new();
        for part in self.parts.clone() {
            let offsets =
                kinds[part.kind].item.reach.as_ref().map(|it| self.reach(it)).transpose()?;
            lists.push(offsets.into_iter().flatten().map(|it| turned(it, part.facing)).collect());
        }
        Ok(Shape(lists))
    }

    fn function(
        &mut self,
        name: &str,
        arguments: &'a [Syntax],
        at: usize,
        scope: Scope,
    ) -> Checked<Range> {
        let Some(&(_, how)) = USAGES.iter().find(|it| it.0 == name) else {
            return Err(Mistake::unknown(at, "shape", name, USAGES.map(|it| it.0)));
        };
        let images = |Shape(lists), images: &dyn Fn(Offset3) -> Vec<Offset3>| {
            Shape(lists.into_iter().map(|it| it.into_iter().flat_map(images).collect()).collect())
        };
        let reach = REACH as isize;
        let shape = match (name, arguments) {
            ("offset", [_, _] | [_, _, _]) => {
                let mut offset = [0; 3];
                for (steps, argument) in offset.iter_mut().zip(arguments) {
                    *steps = self.whole(argument, -reach, reach)?;
                }
                same_for_all(vec![offset])
            }
            ("square", [distance]) => {
                self.whole(distance, 0, reach).map(|it| self.within(it, |_| true))?
            }
            ("circle", [distance]) => {
                let distance = self.constant(distance)?.max(0.0);
                Mistake::limit(at, distance as usize, REACH, FARTHEST)?;
                let length = |offset: Offset3| {
                    (offset.iter().map(|it| it * it).sum::<isize>() as f64).sqrt()
                };
                self.within(distance as isize, |it| length(it) <= distance)
            }
            ("diamond", [distance]) => self.whole(distance, 0, reach).map(|it| self.diamond(it))?,
            ("turn", [shape, Syntax { form: Form::Name(name), .. }])
                if self.names.is_facing(name) =>
            {
                let shape = self.shape(shape)?;
                let own = |(number, part): (usize, &Part)| {
                    shape.of(number).iter().map(|&it| turned(it, part.facing)).collect()
                };
                Shape(self.parts.iter().enumerate().map(own).collect())
            }
            ("turn", [shape, quarters]) => {
                let quarters = self.whole(quarters, -4, 4)?.rem_euclid(4) as usize;
                images(self.shape(shape)?, &|it| vec![turned(it, quarters)])
            }
            ("turns", [shape]) => {
                images(self.shape(shape)?, &|it| (0..4).map(|n| turned(it, n)).collect())
            }
            ("mirrors", [shape]) => images(self.shape(shape)?, &|[x, y, z]| {
                let sign = |bits: u8, bit: u8| if bits & bit == 0 { 1 } else { -1 };
                (0..8).map(|it| [x * sign(it, 1), y * sign(it, 2), z * sign(it, 4)]).collect()
            }),
            ("from", [shape]) => {
                let Range::Near(near) = self.range(shape, scope)? else {
                    return Err(usage(at, how));
                };
                self.spend(at, near.shape.size())?;
                return Ok(Range::Near(near.reversed()));
            }
            ("line", [shape, through, steps @ ..]) if steps.len() <= 1 => {
                let steps = steps.first().map(|it| self.whole(it, 1, SIDE as isize)).transpose()?;
                let steps = steps.map_or(self.longest_side, isize::unsigned_abs);
                let (shape, line) =
                    (self.shape(shape)?, Some((self.formula(through, scope)?, steps)));
                return Ok(Range::Near(Near::new(shape, line)));
            }
            ("network", [shape, members, hubs @ ..]) if hubs.len() <= 1 => {
                let both_ways = self.fixed(shape)?.into_iter().flat_map(|it| [it, opposite(it)]);
                let offsets = sorted(both_ways.filter(|&it| it != [0; 3]).collect());
                let members = self.formula(members, scope)?;
                let hubs = hubs.first().map(|it| self.formula(it, scope)).transpose()?;
                let hubs = hubs.unwrap_or(Formula::number(at, 1.0));
                return Ok(Range::Network(Network { offsets, members, hubs }));
            }
            _ => return Err(usage(at, how)),
        };
        self.plain(shape, at)
    }
}

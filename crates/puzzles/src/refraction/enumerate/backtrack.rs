//! Backtracking over every placement of some pieces in which all their edges are straight and clear.

use std::ops::ControlFlow;

use crate::refraction::evaluate::Graph;
use crate::refraction::rules::{Cell, Grid, MAX_DIMENSIONS, Side};

/// The cells tried between two checks whether to stop.
const POLL_INTERVAL: u32 = 4096;

/// A box, as its lowest and its highest cell.
type Bounds = [Cell; 2];

fn around(one: Cell, other: Cell) -> Bounds {
    [
        std::array::from_fn(|it| one[it].min(other[it])),
        std::array::from_fn(|it| one[it].max(other[it])),
    ]
}

fn touch([low, high]: &Bounds, other: &Bounds) -> bool {
    (0..MAX_DIMENSIONS).all(|axis| low[axis] <= other[1][axis] && other[0][axis] <= high[axis])
}

pub struct Backtracker<'a> {
    graph: &'a Graph<'a>,
    grid: Grid,
    should_stop: &'a dyn Fn() -> bool,
    /// Each piece with an edge comes after one that it is linked to, if any came before.
    order: &'a [usize],
    /// Whether placements that differ by a shift are visited only once. The first piece is then fixed in the middle
    /// of a grid twice as wide, and the others kept within one width of each other.
    pub factors_out_shifts: bool,
    /// From this place in the order on, pieces are alike, and are placed in one order only.
    pub alike_from: usize,
    cells: Vec<Cell>,
    is_placed: Vec<bool>,
    /// The lit cells of each placed edge that has some.
    beams: Vec<Bounds>,
    tried: u32,
}

/// What a visit is shown: the cells by piece, and their number of shifts on each axis.
pub type Visit<'v> = dyn FnMut(&[Cell], Cell) -> ControlFlow<()> + 'v;

impl<'a> Backtracker<'a> {
    pub fn new(
        graph: &'a Graph,
        grid: Grid,
        order: &'a [usize],
        should_stop: &'a dyn Fn() -> bool,
    ) -> Self {
        let (cells, is_placed) =
            (vec![Cell::default(); graph.links.len()], vec![false; graph.links.len()]);
        let alike_from = order.len();
        Self {
            graph,
            grid,
            should_stop,
            order,
            factors_out_shifts: false,
            alike_from,
            cells,
            is_placed,
            beams: Vec::new(),
            tried: 0,
        }
    }

    /// Says whether it has visited all.
    pub fn run(&mut self, visit: &mut Visit) -> bool {
        let last: Cell = std::array::from_fn(|axis| {
            if axis < self.grid.dimensions() { self.grid.width() - 1 } else { 0 }
        });
        let range = if self.factors_out_shifts && !self.order.is_empty() {
            [last, last]
        } else {
            [Cell::default(), last]
        };
        self.place(0, range, None, visit).is_continue()
    }

    /// Places the pieces from `index` on. The next may go in `range`, and those before are within `used`.
    fn place(
        &mut self,
        index: usize,
        range: Bounds,
        used: Option<Bounds>,
        visit: &mut Visit,
    ) -> ControlFlow<()> {
        let Some(&piece) = self.order.get(index) else {
            let shifts = |[low, high]: Bounds| {
                std::array::from_fn(|it| {
                    if it < self.grid.dimensions() {
                        self.grid.width() - (high[it] - low[it])
                    } else {
                        1
                    }
                })
            };
            return visit(
                &self.cells,
                used.filter(|_| self.factors_out_shifts).map_or([1; MAX_DIMENSIONS], shifts),
            );
        };
        let anchor = self.graph.links[piece]
            .iter()
            .find(|link| self.is_placed[link.1])
            .map(|link| self.cells[link.1]);
        let mut ranges = vec![range];
        if let Some(anchor) = anchor {
            let line = |axis: usize| {
                range.map(|end| {
                    std::array::from_fn(|it| if it == axis { end[it] } else { anchor[it] })
                })
            };
            ranges = self.grid.axes().map(line).collect();
        }
        for cell in ranges.into_iter().flat_map(cells_in) {
            self.tried = self.tried.wrapping_add(1);
            if self.tried.is_multiple_of(POLL_INTERVAL) && (self.should_stop)() {
                return ControlFlow::Break(());
            }
            let beams = self.beams.len();
            if (index <= self.alike_from || cell > self.cells[self.order[index - 1]])
                && self.put(index, cell)
            {
                let used = used
                    .map_or([cell; 2], |[low, high]| [around(low, cell)[0], around(high, cell)[1]]);
                self.is_placed[piece] = true;
                self.place(
                    index + 1,
                    if self.factors_out_shifts { self.range_around(used) } else { range },
                    Some(used),
                    visit,
                )?;
                self.is_placed[piece] = false;
            }
            self.beams.truncate(beams);
        }
        ControlFlow::Continue(())
    }

    /// Where a piece may go so that all still fit in the grid's width.
    fn range_around(&self, [low, high]: Bounds) -> Bounds {
        let reach =
            |axis: usize| if axis < self.grid.dimensions() { self.grid.width() - 1 } else { 0 };
        [
            std::array::from_fn(|it| high[it] - reach(it)),
            std::array::from_fn(|it| low[it] + reach(it)),
        ]
    }

    /// Puts a piece on `cell`, with its beams to those before it, and says whether it may be there.
    fn put(&mut self, index: usize, cell: Cell) -> bool {
        let (graph, piece, earlier) = (self.graph, self.order[index], &self.order[..index]);
        self.cells[piece] = cell;
        if graph.pins[piece].steps.iter().any(|&(axis, step)| cell[axis] != step)
            || earlier.iter().any(|&other| self.cells[other] == cell)
            || self.beams.iter().any(|beam| touch(beam, &[cell; 2]))
        {
            return false;
        }
        for &(_, other, _) in graph.links[piece].iter().filter(|link| self.is_placed[link.1]) {
            let Some((side, length)) =
                Side::towards(&cell, &self.cells[other]).filter(|it| it.1 >= graph.spacing)
            else {
                return false;
            };
            if self.goes_straight(other, side.axis()) || self.goes_straight(piece, side.axis()) {
                return false;
            }
            let mut beam = around(cell, self.cells[other]);
            (beam[0][side.axis()], beam[1][side.axis()]) =
                (beam[0][side.axis()] + 1, beam[1][side.axis()] - 1);
            if length > 1 {
                let is_blocked = earlier.iter().any(|&other| touch(&beam, &[self.cells[other]; 2]));
                if is_blocked
                    || graph.task.wishes.forbids_crossings
                        && self.beams.iter().any(|it| touch(it, &beam))
                {
                    return false;
                }
                self.beams.push(beam);
            }
        }
        true
    }

    /// Whether `piece` is a bender that has both its beams by now, along `axis`.
    fn goes_straight(&self, piece: usize, axis: usize) -> bool {
        let newest = self.order.iter().find(|&&it| !self.is_placed[it]);
        let runs_along = |link: &(usize, usize, _)| {
            (self.is_placed[link.1] || Some(&link.1) == newest)
                && self.cells[link.1][axis] != self.cells[piece][axis]
        };
        self.graph.kind(piece) == crate::refraction::Kind::Bender
            && self.grid.dimensions() > 1
            && self.graph.links[piece].iter().filter(|link| runs_along(link)).count() == 2
    }
}

fn cells_in([low, high]: Bounds) -> impl Iterator<Item = Cell> {
    std::iter::successors(Some(low), move |&cell| {
        let axis = (0..MAX_DIMENSIONS).find(|&axis| cell[axis] < high[axis])?;
        Some(std::array::from_fn(|it| {
            if it < axis { low[it] } else { cell[it] + u32::from(it == axis) }
        }))
    })
}

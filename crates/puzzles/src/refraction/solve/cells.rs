//! Clauses about single cells, for crowded grids: each holds one piece or light, and only so many are lit.
//!
//! They grow with the number of cells, so they are added only on small grids, and only when needed.

use batsat::Lit;

use super::model::Model;

/// The most pairs of a cell and a piece or an edge.
const MOST_PAIRS: u64 = 600_000;
/// The most clauses for the count of lit cells, roughly.
const MOST_TOTALIZER_CLAUSES: u64 = 2_000_000;

impl Model<'_> {
    /// The pairs that [`add_cells`](Self::add_cells) would have, if it can be afforded.
    pub fn cell_pairs(&self) -> Option<u64> {
        let objects =
            (self.pieces.len() + self.graph.edges().len() * self.grid.dimensions() / 2) as u64;
        Some(self.grid.cells().saturating_mul(objects.max(1))).filter(|&pairs| pairs <= MOST_PAIRS)
    }

    /// Returns, by cell, a literal that holds if it is lit.
    pub fn add_cells(&mut self) -> Vec<Lit> {
        let (grid, width) = (self.grid, self.grid.width() as usize);
        let cells: Vec<_> = (0..grid.cells()).map(|number| grid.cell(number)).collect();
        let mut at = vec![Vec::new(); self.graph.links.len()];
        for &piece in &self.pieces {
            for (axis, step) in (0..grid.dimensions())
                .flat_map(|axis| (0..grid.width()).map(move |step| (axis, step)))
            {
                let bounds =
                    [self.at_least(piece, axis, step), !self.at_least(piece, axis, step + 1)];
                at[piece].push(self.formula.all_of(&bounds));
            }
        }
        let not_at = |piece: usize, cell: usize, axis: usize| {
            !at[piece][axis * width + cells[cell][axis] as usize]
        };

        let lit: Vec<Lit> = cells.iter().map(|_| self.formula.fresh(false)).collect();
        for (cell, &lit) in lit.iter().enumerate() {
            let mut occupants = vec![lit];
            for &piece in &self.pieces {
                let on = self.formula.fresh(false);
                self.formula.add(grid.axes().map(|axis| not_at(piece, cell, axis)).chain([on]));
                occupants.push(on);
            }
            self.formula.at_most_one(&occupants);
        }
        for (&(from, to), axis) in
            self.graph.edges().iter().flat_map(|edge| grid.axes().map(move |it| (edge, it)))
        {
            let mut passes = vec![!self.formula.truth; width];
            for step in 1..grid.width() - 1 {
                passes[step as usize] = self.formula.fresh(false);
                for [low, high] in [[from, to], [to, from]] {
                    let beyond =
                        [self.at_least(low, axis, step), !self.at_least(high, axis, step + 1)];
                    self.formula.add(beyond.into_iter().chain([passes[step as usize]]));
                }
            }
            for (cell, &lit) in lit.iter().enumerate() {
                let elsewhere = (0..grid.dimensions())
                    .filter(|&other| other != axis)
                    .map(|other| not_at(from, cell, other));
                self.formula.add(elsewhere.chain([!passes[cells[cell][axis] as usize], lit]));
            }
        }
        lit
    }

    /// Lets at most `most` of `lit` hold, if that can be afforded. Says whether it could.
    pub fn limit_light(&mut self, lit: &[Lit], most: u64) -> bool {
        let is_affordable = most.saturating_mul(lit.len() as u64) <= MOST_TOTALIZER_CLAUSES;
        if is_affordable {
            self.formula.at_most(most as usize, lit);
        }
        is_affordable
    }
}

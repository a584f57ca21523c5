//! Operators for genes in the rows of a grid.

use gridsmith_run::Random;

/// A rectangle of a grid whose genes are stored row by row.
///
/// Genes that are close on a grid work together, and a cut through the rows would part most of them.
/// A region keeps them together. Making one costs O(1), and using it O(its area).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    /// The left column and the top row.
    corner: (usize, usize),
    size: (usize, usize),
    grid: (usize, usize),
}

impl Region {
    /// The part of a `(width, height)` grid that is within `(dx, dy)` of `(x, y)`.
    pub fn around(grid: (usize, usize), (x, y): (usize, usize), (dx, dy): (usize, usize)) -> Self {
        let span = |centre: usize, reach: usize, limit: usize| {
            let end = centre.saturating_add(reach).saturating_add(1).min(limit);
            let start = centre.saturating_sub(reach).min(end);
            (start, end - start)
        };
        let ((left, width), (top, height)) = (span(x, dx, grid.0), span(y, dy, grid.1));
        Self { corner: (left, top), size: (width, height), grid }
    }

    /// A region around a random tile of a `(width, height)` grid, reaching up to `(dx, dy)` from it.
    pub fn random(grid: (usize, usize), (dx, dy): (usize, usize), random: &mut Random) -> Self {
        let centre = (random.below(grid.0), random.below(grid.1));
        let reach = (random.below(dx.saturating_add(1)), random.below(dy.saturating_add(1)));
        Self::around(grid, centre, reach)
    }

    /// A region of the same size, anywhere on the grid.
    #[must_use]
    pub fn moved(self, random: &mut Random) -> Self {
        let corner = (
            random.below(self.grid.0 - self.size.0 + 1),
            random.below(self.grid.1 - self.size.1 + 1),
        );
        Self { corner, ..self }
    }

    /// Whether it holds column `x` of row `y`.
    pub fn contains(self, (x, y): (usize, usize)) -> bool {
        x.wrapping_sub(self.corner.0) < self.size.0 && y.wrapping_sub(self.corner.1) < self.size.1
    }

    /// The indices of its genes, row by row.
    pub fn indices(self) -> impl Iterator<Item = usize> + Clone {
        self.mirrored((false, false))
    }

    fn mirrored(self, (flip_x, flip_y): (bool, bool)) -> impl Iterator<Item = usize> + Clone {
        let axis = |start: usize, length: usize, flip: bool| {
            (0..length).map(move |step| start + if flip { length - 1 - step } else { step })
        };
        let rows = axis(self.corner.1, self.size.1, flip_y);
        rows.flat_map(move |y| {
            axis(self.corner.0, self.size.0, flip_x).map(move |x| y * self.grid.0 + x)
        })
    }

    /// Region crossover: the genes in this region come from `mate`.
    pub fn splice<T: Clone>(self, genes: &mut [T], mate: &[T]) {
        self.transplant(genes, mate, self, (false, false));
    }

    /// Fills this region with the genes of `donor` at `from`, a region of the same size, mirrored
    /// left to right and top to bottom as `flips` says. A pattern that works in one place often works
    /// in another.
    pub fn transplant<T: Clone>(
        self,
        genes: &mut [T],
        donor: &[T],
        from: Self,
        flips: (bool, bool),
    ) {
        for (to, from) in self.indices().zip(from.mirrored(flips)) {
            if let (Some(gene), Some(given)) = (genes.get_mut(to), donor.get(from)) {
                gene.clone_from(given);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn regions_are_clipped_spliced_and_mirrored() {
        let corner = Region::around((3, 3), (0, 0), (1, 1));
        let mut genes = *b".........";
        corner.splice(&mut genes, b"abcdefghi");
        assert_eq!(&genes, b"ab.de....");
        Region::around((3, 3), (2, 2), (1, 1)).transplant(
            &mut genes,
            b"abcdefghi",
            corner,
            (true, false),
        );
        assert_eq!(&genes, b"ab.dba.ed");
        assert!(corner.contains((1, 1)) && !corner.contains((2, 1)));
        assert_eq!(Region::around((3, 3), (9, 9), (1, 1)).indices().count(), 0);
    }
}

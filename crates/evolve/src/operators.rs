//! Ready-made crossovers and mutations, for genes in a line or in the rows of a grid.

use gridsmith_run::Random;

/// One-point crossover: everything after a random cut comes from `mate`. Each parent gives at least
/// one gene, if there are two to give.
pub fn one_point<T: Clone>(genes: &mut [T], mate: &[T], random: &mut Random) {
    let length = genes.len().min(mate.len());
    if length >= 2 {
        let cut = 1 + random.below(length - 1);
        genes[cut..length].clone_from_slice(&mate[cut..length]);
    }
}

/// One-gene mutation: a random gene becomes `change(its index, the gene, random)`.
pub fn one_gene<T>(
    genes: &mut [T],
    random: &mut Random,
    change: impl FnOnce(usize, &T, &mut Random) -> T,
) {
    let index = random.below(genes.len());
    if let Some(gene) = genes.get_mut(index) {
        *gene = change(index, gene, random);
    }
}

/// A rectangle of a grid whose genes are stored row by row.
///
/// Genes that are close on a grid work together, and a cut through the rows would part most of them.
/// A region keeps them together.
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
    fn one_point_takes_from_both_parents_at_every_cut() {
        let mut random = Random::new(1);
        let children = (0..100).map(|_| {
            let mut genes = [0; 4];
            one_point(&mut genes, &[1; 4], &mut random);
            genes
        });
        let children: std::collections::BTreeSet<_> = children.collect();
        assert_eq!(Vec::from_iter(children), [[0, 0, 0, 1], [0, 0, 1, 1], [0, 1, 1, 1]]);
    }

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

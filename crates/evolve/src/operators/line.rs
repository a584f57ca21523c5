//! Operators for genes in a line.

use std::ops::Range;

use gridsmith_run::Random;

/// One-point crossover: everything after a random cut comes from `mate`. Each parent gives at least
/// one gene, if there are two to give. It costs O(genes).
pub fn one_point<T: Clone>(genes: &mut [T], mate: &[T], random: &mut Random) {
    let length = genes.len().min(mate.len());
    if length >= 2 {
        let cut = 1 + random.below(length - 1);
        genes[cut..length].clone_from_slice(&mate[cut..length]);
    }
}

/// Crossover at `cuts` different places, or as many as there are: the runs between them come from each parent
/// in turn. It costs O(genes + cuts²), and allocates for more than 16 cuts.
pub fn multi_point<T: Clone>(genes: &mut [T], mate: &[T], cuts: usize, random: &mut Random) {
    for_each_mate_run(genes.len().min(mate.len()), cuts, random, |run| {
        genes[run.clone()].clone_from_slice(&mate[run]);
    });
}

/// Calls `take` with every second run between `cuts` random cuts of `0..length`.
pub(crate) fn for_each_mate_run(
    length: usize,
    cuts: usize,
    random: &mut Random,
    mut take: impl FnMut(Range<usize>),
) {
    let gaps = length.saturating_sub(1);
    let (count, mut few, mut many) = (cuts.min(gaps), [0; 16], Vec::new());
    let cuts = few.get_mut(..count).unwrap_or_else(|| {
        many.resize(count, 0);
        &mut many
    });
    // Floyd's way to draw a subset evenly, with one draw for each member.
    for (drawn, last) in (gaps + 1 - count..=gaps).enumerate() {
        let cut = 1 + random.below(last);
        cuts[drawn] = if cuts[..drawn].contains(&cut) { last } else { cut };
    }
    cuts.sort_unstable();
    cuts.chunks(2).for_each(|pair| take(pair[0]..*pair.get(1).unwrap_or(&length)));
}

/// Uniform crossover: each gene comes from `mate` with a chance of a half. It costs O(genes).
pub fn uniform<T: Clone>(genes: &mut [T], mate: &[T], random: &mut Random) {
    for (genes, mate) in genes.chunks_mut(64).zip(mate.chunks(64)) {
        let mut chosen = random.bits() & u64::MAX >> (64 - genes.len().min(mate.len()));
        while chosen != 0 {
            let index = chosen.trailing_zeros() as usize;
            genes[index].clone_from(&mate[index]);
            chosen &= chosen - 1;
        }
    }
}

/// One-gene mutation: a random gene becomes `change(its index, the gene, random)`, in O(1).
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

/// Changes each gene as [`one_gene`] does, with a chance of `rate`. It costs O(1) for each gene that it changes.
pub fn each_gene<T>(
    genes: &mut [T],
    rate: f64,
    random: &mut Random,
    mut change: impl FnMut(usize, &T, &mut Random) -> T,
) {
    Gaps::at(rate).for_each_hit(genes.len(), random, |index, random| {
        genes[index] = change(index, &genes[index], random);
    });
}

/// The gaps between genes that are each hit with one chance. They are geometric, so they can be leapt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Gaps {
    mean: f64,
}

impl Gaps {
    pub fn at(rate: f64) -> Self {
        Self { mean: if rate > 0.0 { -1.0 / (-rate.min(1.0)).ln_1p() } else { f64::INFINITY } }
    }

    #[inline]
    pub fn for_each_hit(
        self,
        length: usize,
        random: &mut Random,
        mut hit: impl FnMut(usize, &mut Random),
    ) {
        let mut index = 0;
        loop {
            let gap = random.exponential() * self.mean;
            if gap.is_nan() || gap >= (length - index) as f64 {
                return;
            }
            index += gap as usize;
            hit(index, random);
            index += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn children(cross: impl Fn(&mut [u8; 4], &mut Random)) -> Vec<[u8; 4]> {
        let mut random = Random::new(1);
        let children = (0..200).map(|_| {
            let mut genes = [0; 4];
            cross(&mut genes, &mut random);
            genes
        });
        children.collect::<BTreeSet<_>>().into_iter().collect()
    }

    #[test]
    fn cuts_fall_between_genes_and_never_coincide() {
        let once = [[0, 0, 0, 1], [0, 0, 1, 1], [0, 1, 1, 1]];
        assert_eq!(children(|genes, random| one_point(genes, &[1; 4], random)), once);
        let cut = |cuts| children(|genes, random| multi_point(genes, &[1; 4], cuts, random));
        assert_eq!(cut(0), [[0; 4]]);
        assert_eq!(cut(1), once);
        assert_eq!(cut(2), [[0, 0, 1, 0], [0, 1, 0, 0], [0, 1, 1, 0]]);
        assert_eq!(cut(99), [[0, 1, 0, 1]]);
        let mut long = [0; 100];
        multi_point(&mut long, &[1; 100], 40, &mut Random::new(1));
        assert_eq!(long.windows(2).filter(|pair| pair[0] != pair[1]).count(), 40);
    }

    #[test]
    fn every_gene_has_the_stated_chance() {
        let check = |expected: f64, change: &dyn Fn(&mut [u8], &mut Random)| {
            let (mut random, mut counts) = (Random::new(1), [0.0; 70]);
            for _ in 0..20_000 {
                let mut genes = [0; 70];
                change(&mut genes, &mut random);
                counts.iter_mut().zip(genes).for_each(|(sum, it)| *sum += f64::from(it) / 2e4);
            }
            assert!(counts.iter().all(|share| (share - expected).abs() < 0.015), "{counts:?}");
        };
        check(0.5, &|genes, random| uniform(genes, &[1; 99], random));
        for rate in [0.0, 0.03, 0.6, 1.0] {
            check(rate, &|genes, random| each_gene(genes, rate, random, |_, _, _| 1));
        }
    }
}

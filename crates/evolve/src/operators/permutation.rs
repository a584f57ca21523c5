//! Operators that keep a permutation one.

use gridsmith_run::Random;

/// Two different places, the lower first.
fn two_places(length: usize, random: &mut Random) -> Option<(usize, usize)> {
    let (first, other) = (random.below(length), random.below(length.checked_sub(2)? + 1));
    Some(if other < first { (other, first) } else { (first, other + 1) })
}

/// Swaps two genes, in O(1).
pub fn swap<T>(genes: &mut [T], random: &mut Random) {
    if let Some((first, last)) = two_places(genes.len(), random) {
        genes.swap(first, last);
    }
}

/// Reverses a run of genes, in O(genes). On a tour this is the 2-opt move.
pub fn reverse<T>(genes: &mut [T], random: &mut Random) {
    if let Some((first, last)) = two_places(genes.len(), random) {
        genes[first..=last].reverse();
    }
}

/// Takes one gene out and puts it in elsewhere, in O(genes).
pub fn shift<T>(genes: &mut [T], random: &mut Random) {
    if let Some((first, last)) = two_places(genes.len(), random) {
        let run = &mut genes[first..=last];
        if random.chance(0.5) { run.rotate_left(1) } else { run.rotate_right(1) }
    }
}

/// Where each number is, if both parents are permutations of the same `0..n`.
fn places(genes: &[usize], mate: &[usize]) -> Option<Vec<usize>> {
    let mut places = vec![usize::MAX; genes.len()];
    for (place, &gene) in genes.iter().enumerate() {
        *places.get_mut(gene)? = place;
    }
    let mut is_seen = vec![false; genes.len()];
    for &gene in mate {
        *is_seen.get_mut(gene)? = true;
    }
    let is_whole = !places.contains(&usize::MAX) && !is_seen.contains(&false);
    (is_whole && genes.len() == mate.len()).then_some(places)
}

/// Order crossover (Davis, 1985): a run of genes stays, and the others follow it in the order that `mate` has
/// them. It suits tours. It costs O(genes) time and space, and does nothing unless both are permutations of `0..n`.
pub fn order(genes: &mut [usize], mate: &[usize], random: &mut Random) {
    let (Some(places), Some((first, last))) =
        (places(genes, mate), two_places(genes.len(), random))
    else {
        return;
    };
    let after_the_run = mate[last + 1..].iter().chain(&mate[..=last]);
    let others = after_the_run.filter(|&&gene| !(first..=last).contains(&places[gene]));
    (last + 1..genes.len()).chain(0..first).zip(others).for_each(|(at, &gene)| genes[at] = gene);
}

/// Partially mapped crossover (Goldberg and Lingle, 1985): a run comes from `mate`, and the genes that it displaces
/// take the places that it leaves. It suits assignments. Its cost and its demands are those of [`order`].
pub fn partially_mapped(genes: &mut [usize], mate: &[usize], random: &mut Random) {
    let (Some(mut places), Some((first, last))) =
        (places(genes, mate), two_places(genes.len(), random))
    else {
        return;
    };
    for place in first..=last {
        let (leaving, coming) = (genes[place], mate[place]);
        genes.swap(place, places[coming]);
        places.swap(leaving, coming);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn permutations_stay_permutations_and_mutations_always_change_them() {
        let random = &mut Random::new(1);
        for length in (0..9).cycle().take(900) {
            let sorted: Vec<usize> = (0..length).collect();
            let (mut genes, mut mate) = (sorted.clone(), sorted.clone());
            random.shuffle(&mut mate);
            for mutate in [swap, reverse, shift] {
                let before = genes.clone();
                mutate(&mut genes, random);
                assert_eq!(genes == before, length < 2);
            }
            order(&mut genes, &mate, random);
            partially_mapped(&mut genes, &mate, random);
            genes.sort_unstable();
            assert_eq!(genes, sorted);
        }
    }

    #[test]
    fn crossovers_give_the_textbook_children() {
        let seed = (0..).find(|&it| two_places(8, &mut Random::new(it)) == Some((3, 5))).unwrap();
        let child = |cross: fn(&mut [usize], &[usize], &mut Random), mate: &[usize]| {
            let mut genes = [0, 1, 2, 3, 4, 5, 6, 7];
            cross(&mut genes, mate, &mut Random::new(seed));
            genes
        };
        let mate = [2, 6, 4, 0, 5, 7, 1, 3];
        assert_eq!(child(order, &mate), [6, 0, 7, 3, 4, 5, 1, 2]);
        assert_eq!(child(partially_mapped, &mate), [3, 1, 2, 0, 5, 7, 6, 4]);
        for bad in [&[1; 8][..], &[9; 8], &[1, 0]] {
            assert_eq!(
                [child(order, bad), child(partially_mapped, bad)],
                [[0, 1, 2, 3, 4, 5, 6, 7]; 2]
            );
        }
    }
}

//! Push-relabel (Goldberg and Tarjan, 1988) for networks so small that a set of nodes is one number.
//!
//! With a mask of open arcs for each node, a global relabelling (finding every node's distance to a deficit)
//! costs one `or` a node. So there is no local relabelling. Each phase relabels globally and then discharges
//! every active node, highest label first. A phase that leaves excess has raised some label,
//! so there are O(nodes²) of them at worst; a grid needs a handful. Space O(nodes² + edges).

use std::hint::select_unpredictable;

use crate::amount::Amount;

/// A set of nodes.
type Set = u128;

pub(crate) const MOST_NODES: usize = Set::BITS as usize;

/// A [`Set`] in two words, so that changing one member needs no wide shift.
#[derive(Clone, Copy, Debug, Default)]
struct Halves([u64; 2]);

impl Halves {
    #[inline]
    fn set(self) -> Set {
        Set::from(self.0[0]) | Set::from(self.0[1]) << 64
    }

    #[inline]
    fn contains(&self, node: usize) -> bool {
        self.0[node / 64 % 2] >> (node % 64) & 1 == 1
    }

    #[inline]
    fn insert(&mut self, node: usize) {
        self.0[node / 64 % 2] |= 1 << (node % 64);
    }

    #[inline]
    fn remove_if(&mut self, node: usize, condition: bool) {
        self.0[node / 64 % 2] &= !(u64::from(condition) << (node % 64));
    }
}

/// Removes and gives the lowest member of a set that is not empty.
#[inline]
fn take_first(set: &mut Set) -> usize {
    let node = set.trailing_zeros() as usize;
    *set &= *set - 1;
    node
}

/// The other ends of a node's open arcs.
#[derive(Clone, Copy, Debug, Default)]
struct Open {
    outward: Halves,
    inward: Halves,
}

#[derive(Clone, Debug, Default)]
pub(super) struct PushRelabel<A> {
    open: Vec<Open>,
    /// At `from * nodes + to`, the one arc for all such edges. It is stale unless one way is open.
    arc_between: Vec<u16>,
    /// By arc. The reverse of an arc is `arc ^ 1`. Arc 0 is for edges of no capacity, and stays shut.
    residuals: Vec<A>,
    /// For each edge, its arc, and the capacity that earlier edges gave to that arc.
    places: Vec<(u16, A)>,
    /// The nodes at each distance from a deficit.
    layers: Vec<Set>,
    /// Nodes that can reach no deficit, with all the stranded excess among them.
    cut_off: Set,
}

impl<A: Amount> PushRelabel<A> {
    // Inlined, its loop runs out of registers.
    #[inline(never)]
    pub fn build(
        &mut self,
        nodes: usize,
        edge_bound: usize,
        edges: impl Iterator<Item = (u32, u32, A)>,
    ) {
        self.open.clear();
        self.open.resize(nodes, Open::default());
        let open = &mut self.open[..];
        let arc_between = at_least(&mut self.arc_between, nodes * nodes);
        let residuals = at_least(&mut self.residuals, 2 + 2 * edge_bound.min(nodes * nodes));
        let (places, mut next_arc) = (at_least(&mut self.places, edge_bound), 2);
        // Unlike a `for` loop, this lets a filter in `edges` be inlined.
        edges.enumerate().for_each(|(index, (from, to, capacity))| {
            let (from, to) = (from as usize, to as usize);
            if capacity == A::ZERO {
                return places[index] = (0, A::ZERO);
            }
            if open[from].outward.contains(to) | open[from].inward.contains(to) {
                let arc = arc_between[from * nodes + to];
                let residual = &mut residuals[usize::from(arc)];
                places[index] = (arc, *residual);
                *residual = residual.capped_add(capacity);
            } else {
                let arc = next_arc;
                next_arc += 2;
                (arc_between[from * nodes + to], arc_between[to * nodes + from]) = (arc, arc + 1);
                residuals[usize::from(arc)..][..2].copy_from_slice(&[capacity, A::ZERO]);
                places[index] = (arc, A::ZERO);
            }
            open[from].outward.insert(to);
            open[to].inward.insert(from);
        });
    }

    /// Of parallel edges, the last is filled first.
    #[inline]
    pub fn flow(&self, index: usize, capacity: A) -> A {
        let (arc, earlier) = self.places[index];
        let unused = (self.residuals[usize::from(arc)] - earlier).positive_part();
        (capacity.min(A::INFINITY - earlier) - unused).positive_part()
    }

    #[inline]
    pub fn is_on_source_side(&self, node: usize) -> bool {
        self.cut_off >> node & 1 == 1
    }

    pub fn drain(&mut self, excesses: &mut [A]) {
        let nodes = excesses.len();
        self.layers.resize(nodes + 1, 0);
        let (open, layers) = (&mut self.open[..nodes], &mut self.layers[..]);
        let (arc_between, residuals) = (&self.arc_between[..], &mut self.residuals[..]);
        let (mut deficits, mut active): (Set, Set) = (0, 0);
        for &excess in excesses.iter().rev() {
            deficits = deficits << 1 | Set::from(excess < A::ZERO);
            active = active << 1 | Set::from(excess > A::ZERO);
        }
        self.cut_off = 0;
        while active != 0 {
            let (farthest, reached) = find_layers(open, deficits, active, layers);
            if active & !reached != 0 {
                self.cut_off = !reached;
                active &= reached;
            }
            for distance in (1..=farthest).rev() {
                let mut senders = layers[distance] & active;
                while senders != 0 {
                    let node = take_first(&mut senders);
                    let mut excess = excesses[node];
                    // Its arc to the layer below is still open, as only it could have filled that.
                    let mut receivers = open[node].outward.set() & layers[distance - 1];
                    loop {
                        let receiver = receivers & receivers.wrapping_neg();
                        let to = take_first(&mut receivers);
                        let arc = usize::from(arc_between[node * nodes + to]);
                        let (amount, fills) =
                            (excess.min(residuals[arc]), excess >= residuals[arc]);
                        residuals[arc] -= amount;
                        residuals[arc ^ 1] += amount;
                        excess -= amount;
                        excesses[to] += amount;
                        active |= select_unpredictable(excesses[to] > A::ZERO, receiver, 0);
                        deficits &= !select_unpredictable(excesses[to] >= A::ZERO, receiver, 0);
                        open[node].outward.remove_if(to, fills);
                        open[to].inward.remove_if(node, fills);
                        open[to].outward.insert(node);
                        open[node].inward.insert(to);
                        if (excess == A::ZERO) | (receivers == 0) {
                            break;
                        }
                    }
                    excesses[node] = excess;
                    active ^= Set::from(excess == A::ZERO) << node;
                }
            }
        }
    }
}

/// Searches back from `deficits` until it has reached all of `wanted`, or all that it can. Gives the last
/// distance, and the nodes reached.
#[inline]
fn find_layers(open: &[Open], deficits: Set, wanted: Set, layers: &mut [Set]) -> (usize, Set) {
    let (mut distance, mut layer, mut reached) = (0, deficits, deficits);
    layers[0] = deficits;
    while layer != 0 && wanted & !reached != 0 {
        let mut beside = 0;
        while layer != 0 {
            beside |= open[take_first(&mut layer)].inward.set();
        }
        layer = beside & !reached;
        reached |= layer;
        distance += 1;
        layers[distance] = layer;
    }
    (distance, reached)
}

/// The start of `list`, grown if need be but not cleared.
#[inline]
fn at_least<T: Clone + Default>(list: &mut Vec<T>, length: usize) -> &mut [T] {
    if list.len() < length {
        list.resize(length, T::default());
    }
    &mut list[..length]
}

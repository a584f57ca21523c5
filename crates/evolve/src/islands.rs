//! How islands trade members.

/// Carries migrants of type `M` between islands.
pub trait Exchange<M> {
    /// `migrants[i]` holds those who leave island `i`, and must end up holding those who arrive.
    fn exchange(&mut self, migrants: &mut [Vec<M>]);
}

/// Each island sends to the next, and the last to the first.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ring;

impl<M> Exchange<M> for Ring {
    fn exchange(&mut self, migrants: &mut [Vec<M>]) {
        if !migrants.is_empty() {
            migrants.rotate_right(1);
        }
    }
}

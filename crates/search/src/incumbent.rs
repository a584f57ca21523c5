//! The incumbent: the best line that has ended, kept while a beam goes on with the rest.

pub(crate) struct Incumbent<M>(Option<(i32, Vec<M>)>);

impl<M> Incumbent<M> {
    pub fn new() -> Self {
        Self(None)
    }

    /// Whether a line of this rank is better. A tie goes to the incumbent, which was found at no greater depth.
    pub fn is_beaten_by(&self, rank: i32) -> bool {
        self.0.as_ref().is_none_or(|&(best, _)| rank > best)
    }

    pub fn replace(&mut self, rank: i32, line: Vec<M>) {
        self.0 = Some((rank, line));
    }

    pub fn line(&self) -> Option<&[M]> {
        self.0.as_ref().map(|(_, line)| &line[..])
    }
}

//! Members on their way between ranks.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use gridsmith_run::Control;

use crate::offspring::{Offspring, Status};
use crate::{Exchange, Member};

/// A member with its place, among the children or the islands, and its parents' places.
type Message<M> = (usize, [usize; 2], M);

/// What this process breeds.
#[derive(Clone, Copy)]
pub(crate) enum Share {
    All,
    /// Every `.1`th child, from number `.0`.
    Children(usize, usize),
    /// The same of the islands.
    Islands(usize, usize),
}

impl Share {
    #[inline]
    pub fn has_island(self, island: usize) -> bool {
        !matches!(self, Self::Islands(rank, ranks) if island % ranks != rank)
    }

    #[inline]
    pub fn has_child(self, child: usize, island: usize) -> bool {
        self.has_island(island)
            && !matches!(self, Self::Children(rank, ranks) if child % ranks != rank)
    }
}

/// Some messages, and whether their senders finished their work.
type Delivery<M> = (Vec<Message<M>>, bool);
type Encode<M> = fn(&[Message<&M>], bool) -> Vec<u8>;
type Decode<M> = fn(&[u8]) -> Option<Delivery<M>>;

/// An exchange, with the means to send members through it.
pub(crate) struct Link<G, F> {
    pub exchange: Arc<dyn Exchange>,
    encode: Encode<Member<G, F>>,
    decode: Decode<Member<G, F>>,
    has_failed: AtomicBool,
}

impl<G, F> Link<G, F> {
    #[cfg(feature = "serde")]
    pub fn new(exchange: Arc<dyn Exchange>) -> Self
    where
        Member<G, F>: serde::Serialize + serde::de::DeserializeOwned,
    {
        Self {
            exchange,
            encode: |messages, is_whole| {
                postcard::to_stdvec(&(messages, is_whole)).unwrap_or_default()
            },
            decode: |bytes| postcard::from_bytes(bytes).ok(),
            has_failed: false.into(),
        }
    }

    /// Sends `mine` to the other ranks and gives theirs, and whether all finished. A message that cannot
    /// be read counts as unfinished, on its sender too, so that all ranks agree. `None` is a suspended step.
    fn all_gather(
        &self,
        mine: &[Message<&Member<G, F>>],
        is_whole: bool,
    ) -> Option<Delivery<Member<G, F>>> {
        let mut delivery = (Vec::new(), true);
        for (rank, message) in
            self.exchange.try_all_gather(&(self.encode)(mine, is_whole))?.iter().enumerate()
        {
            let decoded = (self.decode)(message);
            self.has_failed.fetch_or(decoded.is_none(), Ordering::Relaxed);
            let (messages, is_whole) = decoded.unwrap_or_default();
            delivery.1 &= is_whole;
            delivery.0.extend(messages.into_iter().filter(|_| rank != self.exchange.rank()));
        }
        Some(delivery)
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed.load(Ordering::Relaxed)
    }

    /// This process's rank, and how many there are.
    pub fn place(&self) -> (usize, usize) {
        (self.exchange.rank(), self.exchange.ranks())
    }

    /// Fills the other ranks' offspring, and says whether all finished, unless the step is suspended.
    pub fn gather_children(
        &self,
        offspring: &mut [Offspring<G, F>],
        is_whole: bool,
    ) -> Option<bool> {
        let mine =
            (0..).zip(&*offspring).filter_map(|(at, it)| Some((at, it.parents, it.ready()?)));
        let (theirs, is_whole) = self.all_gather(&mine.collect::<Vec<_>>(), is_whole)?;
        for (place, parents, child) in theirs {
            offspring[place] = Offspring { child: Some(child), parents, status: Status::Ready };
        }
        Some(is_whole)
    }

    /// The same for the islands that are not this rank's `share`.
    pub fn gather_islands(
        &self,
        islands: &mut [Vec<Member<G, F>>],
        share: Share,
        is_whole: bool,
    ) -> Option<bool> {
        let foreign = (0..).zip(&mut *islands).filter(|(number, _)| !share.has_island(*number));
        foreign.for_each(|(_, island)| island.clear());
        let mine = (0..)
            .zip(&*islands)
            .flat_map(|(place, island)| island.iter().map(move |member| (place, [0; 2], member)));
        let (theirs, is_whole) = self.all_gather(&mine.collect::<Vec<_>>(), is_whole)?;
        theirs.into_iter().for_each(|(place, _, member)| islands[place].push(member));
        Some(is_whole)
    }
}

/// The run's control, which all ranks agree on, and this rank's own wish to stop.
pub(crate) struct Local<'a> {
    pub control: &'a dyn Control,
    pub exchange: Option<&'a dyn Exchange>,
}

impl Control for Local<'_> {
    #[inline]
    fn should_stop(&self) -> bool {
        self.control.should_stop() || self.exchange.is_some_and(Exchange::should_stop)
    }

    fn spent(&self, work: u64) -> f64 {
        self.control.spent(work)
    }
}

//! Members on their way between ranks.

use std::sync::Arc;

use gridsmith_run::Control;

use crate::Exchange;

/// A member with its place, among the children or the islands, and its parents' places.
pub(crate) type Parcel<M> = (usize, [usize; 2], M);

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
    pub fn has_island(self, island: usize) -> bool {
        !matches!(self, Self::Islands(rank, ranks) if island % ranks != rank)
    }

    pub fn has_child(self, child: usize, island: usize) -> bool {
        self.has_island(island)
            && !matches!(self, Self::Children(rank, ranks) if child % ranks != rank)
    }
}

/// An exchange, with the means to send members of type `M` through it.
pub(crate) struct Link<M> {
    pub exchange: Arc<dyn Exchange>,
    encode: fn(&[Parcel<&M>], bool) -> Vec<u8>,
    decode: fn(&[u8]) -> Option<Delivery<M>>,
}

/// Some parcels, and whether their senders finished their work.
pub(crate) type Delivery<M> = (Vec<Parcel<M>>, bool);

impl<M> Link<M> {
    #[cfg(feature = "serde")]
    pub fn new(exchange: Arc<dyn Exchange>) -> Self
    where
        M: serde::Serialize + serde::de::DeserializeOwned,
    {
        Self {
            exchange,
            encode: |parcels, is_whole| {
                postcard::to_stdvec(&(parcels, is_whole)).unwrap_or_default()
            },
            decode: |bytes| postcard::from_bytes(bytes).ok(),
        }
    }

    /// Sends `mine` to the other ranks and gives theirs, and whether all finished. A message that cannot
    /// be read counts as unfinished, on its sender too, so that all ranks agree.
    pub fn trade(&self, mine: &[Parcel<&M>], is_whole: bool) -> Delivery<M> {
        let mut delivery = (Vec::new(), true);
        for (rank, message) in
            self.exchange.all_gather(&(self.encode)(mine, is_whole)).iter().enumerate()
        {
            let (parcels, is_whole) = (self.decode)(message).unwrap_or_default();
            delivery.1 &= is_whole;
            delivery.0.extend(parcels.into_iter().filter(|_| rank != self.exchange.rank()));
        }
        delivery
    }
}

/// The run's control, which all ranks agree on, and this rank's own wish to stop.
pub(crate) struct Local<'a> {
    pub control: &'a dyn Control,
    pub exchange: Option<&'a dyn Exchange>,
}

impl Control for Local<'_> {
    fn should_stop(&self) -> bool {
        self.control.should_stop() || self.exchange.is_some_and(Exchange::should_stop)
    }

    fn spent(&self, work: u64) -> f64 {
        self.control.spent(work)
    }
}

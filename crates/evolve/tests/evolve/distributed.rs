//! A distributed run, with threads for ranks, against the same run in one process.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Barrier, Mutex};

use gridsmith_evolve::encodings::Grids;
use gridsmith_evolve::{
    Context, Evolution, Exchange, Genome, Objective, Replacement, Settings, State, operators,
};
use gridsmith_run::{Budget, StopReason};

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
struct Digits(Vec<u8>);

impl Genome<AtomicUsize> for Digits {
    type Fitness = u32;
    type Scratch = ();

    fn scratch(_: &AtomicUsize) {}

    fn random(cx: &mut Context<AtomicUsize>) -> Self {
        Self((0..40).map(|_| cx.random.bits() as u8).collect())
    }

    fn cross(&mut self, mate: &Self, cx: &mut Context<AtomicUsize>) {
        operators::one_point(&mut self.0, &mate.0, cx.random);
    }

    fn mutate(&mut self, cx: &mut Context<AtomicUsize>) {
        operators::one_gene(&mut self.0, cx.random, |_, _, random| random.bits() as u8);
    }

    fn fitness(&self, cx: &mut Context<AtomicUsize>) -> u32 {
        cx.problem.fetch_add(1, Ordering::Relaxed);
        self.0.iter().map(|&digit| u32::from(digit)).sum()
    }

    fn distance(&self, other: &Self, _: &AtomicUsize) -> u64 {
        self.0.iter().zip(&other.0).filter(|(a, b)| a != b).count() as u64
    }

    /// So coarse that duplicates are common.
    fn key(&self, _: &AtomicUsize) -> Option<u64> {
        Some(self.0.iter().map(|&digit| u64::from(digit)).sum::<u64>() / 4)
    }
}

struct Rank {
    rank: usize,
    board: Arc<(Barrier, Mutex<Vec<Vec<u8>>>)>,
    /// The questions whether to stop that it answers with no.
    patience: AtomicUsize,
}

impl Exchange for Rank {
    fn rank(&self) -> usize {
        self.rank
    }

    fn ranks(&self) -> usize {
        self.board.1.lock().unwrap().len()
    }

    fn all_gather(&self, message: &[u8]) -> Vec<Vec<u8>> {
        self.board.1.lock().unwrap()[self.rank] = message.to_vec();
        self.board.0.wait();
        let messages = self.board.1.lock().unwrap().clone();
        self.board.0.wait();
        messages
    }

    fn should_stop(&self) -> bool {
        self.patience
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1))
            .is_err()
    }
}

/// The state of each rank after at most `generations`, and the children that it scored.
fn run(
    settings: Settings,
    ranks: usize,
    generations: u64,
    patience: usize,
) -> Vec<(State<Digits, u32>, usize)> {
    let board = Arc::new((Barrier::new(ranks), Mutex::new(vec![Vec::new(); ranks])));
    let one = |rank: usize| {
        let (mut evolution, scored) = (Evolution::new(settings).unwrap(), AtomicUsize::new(0));
        let patience = AtomicUsize::new(if rank == 1 { patience } else { usize::MAX });
        if ranks > 1 {
            evolution.distribute(Arc::new(Rank { rank, board: board.clone(), patience }));
        }
        while evolution.advance(&scored, &Budget::work(generations), |_| {}) {}
        (evolution.state().clone(), scored.into_inner())
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..ranks).map(|rank| scope.spawn(move || one(rank))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

#[test]
fn ranks_share_the_work_and_end_in_the_same_state() {
    for (islands, replacement) in [
        (1, Replacement::Best),
        (4, Replacement::NearerParent),
        (6, Replacement::Generational { elites: 2 }),
        (2, Replacement::Pareto),
    ] {
        let mut settings = Settings::default()
            .with_population(14)
            .with_islands(islands)
            .with_migration(1, 5)
            .with_replacement(replacement);
        settings.skips_duplicates = islands <= 2;
        let (alone, work) = run(settings, 1, 23, 0).remove(0);
        assert_eq!(alone.generations(), 23);
        for ranks in [2, 3] {
            for (state, scored) in run(settings, ranks, 23, usize::MAX) {
                assert_eq!(state, alone);
                assert!(scored * ranks < work * 5 / 4, "{scored} of {work}");
            }
            // When one rank stops, all fall back to a state that an unbroken run passes through.
            let stopped = run(settings, ranks, 23, 12 * 14 * islands / ranks);
            let generations = stopped[0].0.generations();
            assert!((5..23).contains(&generations));
            assert!(stopped.iter().all(|it| it.0 == run(settings, 1, generations, 0)[0].0));
        }
    }
}

/// A rank that never waits: it keeps its message until it is given those of all.
struct Suspending {
    place: (usize, usize),
    outgoing: Mutex<Vec<u8>>,
    incoming: Mutex<Option<Vec<Vec<u8>>>>,
}

impl Exchange for Suspending {
    fn rank(&self) -> usize {
        self.place.0
    }

    fn ranks(&self) -> usize {
        self.place.1
    }

    fn all_gather(&self, _: &[u8]) -> Vec<Vec<u8>> {
        unreachable!()
    }

    fn try_all_gather(&self, message: &[u8]) -> Option<Vec<Vec<u8>>> {
        *self.outgoing.lock().unwrap() = message.to_vec();
        self.incoming.lock().unwrap().take()
    }
}

#[test]
fn ranks_that_are_suspended_breed_each_child_once_and_end_in_the_same_state() {
    for (islands, ranks) in [(1, 1), (1, 3), (4, 2), (4, 3)] {
        let settings =
            Settings::default().with_population(14).with_islands(islands).with_migration(1, 5);
        let (alone, work) = run(settings, 1, 23, 0).remove(0);
        let start = |rank| {
            let (outgoing, incoming) = Default::default();
            let exchange = Arc::new(Suspending { place: (rank, ranks), outgoing, incoming });
            let mut evolution = Evolution::<_, Digits>::new(settings).unwrap();
            evolution.distribute(exchange.clone());
            (evolution, exchange)
        };
        let (mut all, scored): (Vec<_>, _) = ((0..ranks).map(start).collect(), AtomicUsize::new(0));
        // Each generation is suspended at most once.
        for _ in 0..2 * 23 {
            let advance = |(evolution, exchange): &mut (Evolution<_, _>, Arc<Suspending>)| {
                let is_whole = evolution.advance(&scored, &Budget::work(23), |_| {});
                (!is_whole).then(|| exchange.outgoing.lock().unwrap().clone())
            };
            let messages = Vec::from_iter(all.iter_mut().map(advance));
            let messages: Option<Vec<_>> = messages.into_iter().collect();
            all.iter().for_each(|it| it.1.incoming.lock().unwrap().clone_from(&messages));
        }
        assert!(all.iter().all(|it| *it.0.state() == alone));
        assert_eq!(scored.into_inner(), work);
    }
}

#[test]
fn a_member_that_cannot_travel_ends_the_run_as_a_failure() {
    #[derive(Clone, PartialEq, Hash, serde::Serialize, serde::Deserialize)]
    #[serde(untagged)]
    enum Untagged {
        Number(u8),
    }

    let problem = Objective::new(Grids::new(1, 1, [Untagged::Number(1)]).unwrap(), |_| 0);
    let mut evolution = problem.evolution(Settings::default()).unwrap();
    let board = Arc::new((Barrier::new(1), Mutex::new(vec![Vec::new()])));
    evolution.distribute(Arc::new(Rank { rank: 0, board, patience: usize::MAX.into() }));
    assert_eq!(evolution.run(&problem, &Budget::work(3)), StopReason::Failed);
}

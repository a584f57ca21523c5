//! The four methods against brute force, on random games small enough to solve.

use gridsmith_run::{Budget, Control, Random, StopFlag, StopReason};
use gridsmith_search::{Beam, Greedy, LookAhead, MonteCarlo, Problem, Search};

/// A walk over `places` places. Each move has a random reward and target, or is missing.
struct Maze {
    seed: u64,
    depth: usize,
    places: usize,
    missing: f64,
    goal: Option<usize>,
    /// Lines end at this many of the last places.
    ends: usize,
    has_keys: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct State {
    step: usize,
    place: usize,
    score: i32,
}

impl Maze {
    fn new(seed: u64, depth: usize, places: usize) -> Self {
        Self { seed, depth, places, missing: 0.0, goal: None, ends: 0, has_keys: true }
    }

    fn edge(&self, state: &State, choice: u8) -> Option<(usize, i32)> {
        let path = [state.step as u64, state.place as u64, choice.into()];
        let mut random = Random::stream(self.seed, &path);
        let edge = (random.below(self.places), random.below(100) as i32 - 60);
        (!random.chance(self.missing)).then_some(edge)
    }

    /// Panics on a move that is missing.
    fn follow(&self, line: &[u8]) -> State {
        line.iter().fold(self.start(), |state, &choice| self.play(&state, choice))
    }

    fn optimum(&self, state: State) -> Option<i32> {
        if state.step == self.depth || self.is_end(&state) {
            return Some(state.score);
        }
        let legal = (0..3).filter(|&choice| self.edge(&state, choice).is_some());
        legal.filter_map(|choice| self.optimum(self.play(&state, choice))).max()
    }
}

impl Problem for Maze {
    type State = State;
    type Move = u8;

    fn start(&self) -> State {
        State { step: 0, place: 0, score: 0 }
    }

    fn depth(&self) -> usize {
        self.depth
    }

    fn moves(&self, state: &State, mut offer: impl FnMut(u8, i32)) {
        assert!(state.step < self.depth && !self.is_end(state));
        for choice in 0..3 {
            self.edge(state, choice).into_iter().for_each(|(_, reward)| offer(choice, reward));
        }
    }

    fn play(&self, state: &State, choice: u8) -> State {
        let (place, reward) = self.edge(state, choice).unwrap();
        State { step: state.step + 1, place, score: state.score + reward }
    }

    fn rank(&self, state: &State) -> i32 {
        state.score
    }

    fn key(&self, state: &State) -> Option<u64> {
        self.has_keys.then_some(state.place as u64)
    }

    fn is_end(&self, state: &State) -> bool {
        state.place + self.ends >= self.places
    }

    fn family(&self, state: &State) -> u8 {
        (state.place % 4) as u8
    }

    fn is_goal(&self, state: &State) -> bool {
        Some(state.place) == self.goal
    }
}

fn line(mut search: impl Search<Maze>, control: &dyn Control) -> Vec<u8> {
    search.run(control);
    search.line()
}

fn all_but_greedy(maze: &Maze, control: &dyn Control) -> [Vec<u8>; 3] {
    [
        line(
            Beam::default().with_shortlist_factor(2.0).with_family_share(0.3).start(maze),
            control,
        ),
        line(LookAhead::default().start(maze), control),
        line(MonteCarlo::default().with_noise(30.0).start(maze), control),
    ]
}

#[test]
fn enough_effort_finds_the_optimum() {
    for seed in 0..60 {
        let maze = &Maze { missing: 0.2, ..Maze::new(seed, 7, 12) };
        let Some(optimum) = maze.optimum(maze.start()) else { continue };
        let unlimited = &Budget::default();
        for line in [
            // With duplicates removed, a width of one for each place loses nothing.
            line(Beam::default().with_width(12).with_family_share(0.25).start(maze), unlimited),
            line(LookAhead::default().with_depth(7).start(maze), unlimited),
            line(
                MonteCarlo::default().with_play_outs(2000).with_noise(80.0).start(maze),
                unlimited,
            ),
        ] {
            assert_eq!((line.len(), maze.follow(&line).score), (7, optimum), "seed {seed}");
        }
    }
}

#[test]
fn the_least_effort_is_greedy() {
    let (maze, unlimited) = (&Maze::new(1, 300, 1000), &Budget::default());
    let greedy = line(Greedy::default().start(maze), unlimited);
    assert_eq!(line(Beam::default().with_width(1).start(maze), unlimited), greedy);
    assert_eq!(line(LookAhead::default().with_depth(1).start(maze), unlimited), greedy);
    for better in all_but_greedy(maze, unlimited) {
        assert!(maze.follow(&better).score > maze.follow(&greedy).score + 500);
    }
}

#[test]
fn threads_do_not_change_the_answer() {
    let maze = &Maze::new(2, 150, 5000);
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| all_but_greedy(maze, &Budget::work(150_000)))
    };
    assert_eq!(on(1), on(2));
    assert_eq!(on(1), on(5));
}

#[test]
fn a_budget_is_used_and_the_line_is_finished_within_it() {
    let maze = &Maze::new(3, 400, 100_000);
    for limit in [40_000, 400_000] {
        let searches: [Box<dyn Search<Maze>>; 3] = [
            Box::new(Beam::default().start(maze)),
            Box::new(LookAhead::default().start(maze)),
            Box::new(MonteCarlo::default().start(maze)),
        ];
        for mut search in searches {
            search.run(&Budget::work(limit));
            assert_eq!(search.line().len(), 400);
            assert!((limit * 9 / 10..=limit).contains(&search.progress().work));
        }
    }
}

#[test]
fn a_family_gets_no_more_than_its_share() {
    let maze = &Maze::new(4, 30, 100_000);
    let mut search = Beam::default().with_width(40).with_family_share(0.25).start(maze);
    search.run(&Budget::default());
    let members = search.parents().iter();
    assert_eq!(members.filter(|state| maze.family(state) == 0).count(), 10);
}

#[test]
fn dead_ends_are_backed_out_of() {
    let unlimited = &Budget::default();
    let mut rescued = 0;
    for seed in 0..20 {
        let maze = &Maze { missing: 0.3, ..Maze::new(seed, 300, 1000) };
        let beam = Beam::default().with_width(1);
        let stuck = line(beam.with_retreats(0).start(maze), unlimited).len();
        let lines = [
            line(beam.start(maze), unlimited),
            line(LookAhead::default().with_depth(1).start(maze), unlimited),
        ];
        assert!(lines.iter().all(|line| maze.follow(line).step >= stuck));
        rescued += usize::from(stuck < 300 && lines.iter().all(|line| line.len() == 300));
    }
    assert!(rescued >= 17, "{rescued}");
}

#[test]
fn retreats_stay_within_their_work_and_keep_the_longest_line() {
    // Most moves are missing, so no line is whole.
    let (unlimited, limit) = (&Budget::default(), 300);
    let mut limited = [0; 3];
    for seed in 0..40 {
        let maze = &Maze { missing: 0.67, ..Maze::new(seed, 100_000, 1000) };
        let outcomes = |work| {
            let searches: [Box<dyn Search<Maze>>; 3] = [
                Box::new(Beam::default().with_width(4).with_retreat_work(work).start(maze)),
                Box::new(LookAhead::default().with_retreat_work(work).start(maze)),
                Box::new(
                    MonteCarlo::default().with_play_outs(2).with_retreat_work(work).start(maze),
                ),
            ];
            searches.map(|mut search| {
                assert_eq!(search.run(unlimited), StopReason::DeadEnd);
                (search.progress().work, search.end_state().step)
            })
        };
        let [none, some, all] = [0, limit, u64::MAX].map(outcomes);
        for method in 0..3 {
            assert!(none[method].1 <= some[method].1 && some[method].1 <= all[method].1);
            // A move onto new ground, which is free of charge, ranks fewer than 100 states.
            assert!(some[method].0 <= limit + 100 * (1 + some[method].1 as u64));
            limited[method] += usize::from(2 * some[method].0 < all[method].0);
        }
    }
    assert!(limited.iter().all(|&count| count >= 3), "{limited:?}");
}

#[test]
fn a_search_can_own_its_problem() {
    let (maze, unlimited) = (|| Box::new(Maze::new(11, 40, 100)), &Budget::default());
    let owners: [Box<dyn Search<Maze> + Send + 'static>; 4] = [
        Box::new(Greedy::default().start_owning(maze())),
        Box::new(Beam::default().with_width(20).start_owning(maze())),
        Box::new(LookAhead::default().start_owning(maze())),
        Box::new(MonteCarlo::default().start_owning(maze())),
    ];
    for (mut owner, mut borrower) in owners.into_iter().zip(all_methods(&maze())) {
        assert_eq!(
            (owner.run(unlimited), owner.line()),
            (borrower.run(unlimited), borrower.line())
        );
    }
}

#[test]
fn a_goal_ends_the_search() {
    let maze = &Maze { goal: Some(7), ..Maze::new(5, 1000, 50) };
    for line in all_but_greedy(maze, &Budget::default()) {
        assert!(line.len() < 100 && maze.follow(&line).place == 7);
    }
}

#[test]
fn a_stopped_search_keeps_its_line() {
    let (maze, flag) = (&Maze::new(6, 500, 1000), StopFlag::default());
    let control = &Budget::default().with_stop_flag(flag.clone());
    let mut search = Beam::default().with_width(30).start(maze);
    while search.step(control) {
        if search.depth() == 200 {
            flag.raise();
        }
    }
    assert_eq!(maze.follow(&search.line()), search.leader());
    assert_eq!(search.leader().step, 200);
}

fn all_methods(maze: &Maze) -> [Box<dyn Search<Maze> + Send + Sync + '_>; 4] {
    [
        Box::new(Greedy::default().start(maze)),
        Box::new(Beam::default().with_width(20).start(maze)),
        Box::new(LookAhead::default().start(maze)),
        Box::new(MonteCarlo::default().start(maze)),
    ]
}

#[test]
fn lines_that_end_early_compete_with_whole_ones() {
    let (mut lengths, unlimited) = (std::collections::BTreeSet::new(), &Budget::default());
    for seed in 0..60 {
        let maze =
            &Maze { missing: 0.1, ends: 2, has_keys: seed % 2 == 0, ..Maze::new(seed, 6, 12) };
        let Some(optimum) = maze.optimum(maze.start()) else { continue };
        for line in [
            line(
                Beam::default().with_width(if maze.has_keys { 12 } else { 729 }).start(maze),
                unlimited,
            ),
            line(LookAhead::default().with_depth(6).start(maze), unlimited),
            line(
                MonteCarlo::default().with_play_outs(2000).with_noise(80.0).start(maze),
                unlimited,
            ),
        ] {
            assert_eq!(maze.follow(&line).score, optimum, "seed {seed}");
            lengths.insert(line.len());
        }
    }
    assert!(lengths.len() >= 4, "{lengths:?}");
}

#[test]
fn a_run_says_why_it_stopped() {
    let (plain, flag) = (|| Maze::new(7, 300, 50), StopFlag::new());
    flag.raise();
    for (maze, budget, reason) in [
        (plain(), Budget::unlimited(), StopReason::Finished),
        (Maze { ends: 50, ..plain() }, Budget::unlimited(), StopReason::Finished),
        (Maze { goal: Some(7), ..plain() }, Budget::unlimited(), StopReason::Target),
        (Maze { missing: 1.0, ..plain() }, Budget::unlimited(), StopReason::DeadEnd),
        (plain(), Budget::work(20), StopReason::Work),
        (plain(), Budget::unlimited().with_stop_flag(flag), StopReason::Interrupted),
    ] {
        for mut search in all_methods(&maze) {
            assert_eq!(search.run(&budget), reason);
            assert_eq!(search.end_state(), maze.follow(&search.line()));
        }
    }
}

#[test]
fn a_problem_needs_no_depth() {
    let maze = &Maze { ends: 40, ..Maze::new(8, usize::MAX, 50) };
    for mut search in all_methods(maze) {
        assert_eq!(search.run(&Budget::work(1_000_000)), StopReason::Finished);
        assert!(maze.is_end(&search.end_state()));
    }
}

#[test]
fn a_warm_step_allocates_nothing_for_each_state() {
    let (maze, unlimited) = (&Maze::new(9, 300, 100_000), &Budget::default());
    let allocations = |search: &mut dyn Search<Maze>| {
        let mut take = |steps| (0..steps).for_each(|_| assert!(search.step(unlimited)));
        take(130);
        allocation_counter::measure(|| take(100)).count_total
    };
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| {
        assert_eq!(allocations(&mut Greedy::default().start(maze)), 0);
        assert_eq!(allocations(&mut LookAhead::default().start(maze)), 0);
        assert_eq!(allocations(&mut MonteCarlo::default().start(maze)), 0);
        // A beam allocates for its history, a few times in a step of 3,000 states.
        assert!(allocations(&mut Beam::default().start(maze)) < 100 * 20);
    });
}

#[cfg(feature = "serde")]
#[test]
fn settings_are_saved_and_any_that_load_can_run() {
    use serde_json::{from_str, to_string};
    let all = (
        Greedy::default(),
        Beam::default(),
        LookAhead::default().with_depth(2),
        MonteCarlo::default(),
    );
    assert_eq!(all, from_str(&to_string(&all).unwrap()).unwrap());
    assert!(from_str::<Beam>(r#"{"widht": 3}"#).is_err());

    let (maze, unlimited) = (&Maze::new(10, 20, 50), &Budget::default());
    let beam: Beam = from_str(r#"{"width": 0, "max_width": 0, "shortlist": -1}"#).unwrap();
    let tree: LookAhead = from_str(r#"{"depth": 0, "branches": 0, "shortlist": 0}"#).unwrap();
    let sampler: MonteCarlo = from_str(r#"{"play_outs": 0, "horizon": 0}"#).unwrap();
    assert_eq!(line(beam.start(maze), unlimited).len(), 20);
    assert_eq!(line(tree.start(maze), unlimited).len(), 20);
    assert_eq!(line(sampler.start(maze), unlimited).len(), 20);
}

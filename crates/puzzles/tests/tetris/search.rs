use gridsmith_puzzles::tetris::{
    Answer, End, Method, Options, Pieces, Search, Weights, WeightsError, bound, judge, read_pieces,
    solve, solve_watched, tune,
};
use gridsmith_run::{Budget, Random, StopFlag, StopReason};

const METHODS: [Method; 4] = [Method::Greedy, Method::LookAhead, Method::MonteCarlo, Method::Beam];

fn options<'a>(method: Method, effort: Option<usize>) -> Options<'a> {
    let mut options = Options::default();
    (options.method, options.effort) = (method, effort);
    options
}

#[track_caller]
fn assert_replays(pieces: &Pieces, answer: &Answer) {
    let report = judge(pieces, &answer.record.to_string().parse().unwrap());
    assert_eq!((&report, report.blocked), (&answer.report, 0));
    assert!(report.score <= bound(pieces));
}

#[test]
fn each_record_replays_to_the_score_claimed() {
    let mut random = Random::new(1);
    let odd = ["I", "ZO", "OOOOOO", &"S".repeat(150), &"I".repeat(150), &"SZ".repeat(75)];
    let mut sequences = Vec::from(odd.map(|letters| read_pieces(letters).unwrap()));
    sequences.extend((0..10).map(|_| Pieces::random(2 + random.below(250), &mut random)));
    for pieces in &sequences {
        for method in METHODS {
            let answer = solve(pieces, options(method, None), &Budget::work(30_000)).unwrap();
            assert_replays(pieces, &answer);
        }
    }
}

#[test]
fn all_but_greedy_finish_near_the_bound() {
    let pieces = Pieces::random(600, &mut Random::new(2));
    for (method, percent) in [(Method::LookAhead, 80), (Method::MonteCarlo, 80), (Method::Beam, 90)]
    {
        let report = solve(&pieces, options(method, None), &Budget::work(400_000)).unwrap().report;
        assert!(report.locked >= 599 && report.end != Some(End::RecordEnd), "{method:?}");
        assert!(100 * report.score > percent * bound(&pieces), "{method:?}: {}", report.score);
    }
}

#[test]
fn the_beam_gives_one_answer_on_any_number_of_threads() {
    let pieces = Pieces::random(200, &mut Random::new(3));
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| solve(&pieces, options(Method::Beam, Some(300)), &Budget::unlimited()))
    };
    assert_eq!(on(1).unwrap(), on(3).unwrap());
}

#[test]
fn a_stopped_search_leaves_the_game_so_far() {
    let pieces = Pieces::contest();
    let flag = StopFlag::default();
    let budget = Budget::unlimited().with_stop_flag(flag.clone());
    let answer = solve_watched(&pieces, options(Method::Beam, Some(20)), &budget, |standing| {
        if standing.placed() == 300 {
            flag.raise();
        }
    });
    let answer = answer.unwrap();
    assert_replays(&pieces, &answer);
    assert_eq!((answer.report.locked, answer.report.end), (300, Some(End::RecordEnd)));
}

/// Steps `search` until it stops or has done `work`, as if a stop flag were raised then.
fn score_after(mut search: Search, budget: &Budget, work: u64) -> (u64, usize) {
    while search.progress().work < work && search.step(budget) {}
    let answer = search.best().unwrap();
    (answer.report.score, answer.record.pieces())
}

#[test]
fn stopped_under_no_limit_it_does_about_as_well_as_if_it_had_known() {
    let pieces = Pieces::random(500, &mut Random::new(5));
    for (method, percent) in [(Method::Beam, 97), (Method::MonteCarlo, 94)] {
        let search = || Search::new(pieces.clone(), options(method, None));
        let (paced, _) = score_after(search(), &Budget::work(500_000), u64::MAX);
        for budget in [Budget::unlimited(), Budget::work(u64::MAX)] {
            let (score, played) = score_after(search(), &budget, 500_000);
            assert!(
                played == 500 && 100 * score >= percent * paced,
                "{method:?}: {score}, {paced}"
            );
        }
    }
}

#[test]
fn with_no_limit_it_ends_and_is_no_worse_than_the_default_effort() {
    let pieces = Pieces::random(60, &mut Random::new(6));
    for (method, effort) in METHODS.into_iter().zip([1, 4, 32, 1000]) {
        let [free, fixed] = [None, Some(effort)]
            .map(|effort| solve(&pieces, options(method, effort), &Budget::unlimited()).unwrap());
        assert!(free.report.score >= fixed.report.score, "{method:?}");
    }
}

#[test]
fn a_sequence_that_cannot_be_finished_takes_little_more_work_than_one_that_can() {
    let mut random = Random::new(7);
    let letters: String = (0..1000).map(|_| if random.chance(0.5) { 'S' } else { 'Z' }).collect();
    let mut search = Search::new(read_pieces(&letters).unwrap(), options(Method::Beam, Some(100)));
    while search.step(&Budget::unlimited()) {}
    assert_eq!(search.stop_reason(&Budget::unlimited()), Some(StopReason::DeadEnd));
    // A whole game ranks five boards for each of 100 kept, after each of 1,000 pieces.
    assert!(search.progress().work < 3 * 500_000 && search.best().unwrap().report.locked > 200);
}

#[test]
fn a_search_that_owns_all_it_needs_gives_the_same_game_on_another_thread() {
    let (pieces, budget) = (Pieces::random(80, &mut Random::new(8)), Budget::work(20_000));
    for method in METHODS {
        let weights = Weights::shipped().clone();
        let mut search = Search::with_weights(pieces.clone(), options(method, None), weights);
        let worker = std::thread::spawn(move || {
            while search.step(&Budget::work(20_000)) {}
            search.best()
        });
        assert_eq!(worker.join().unwrap(), solve(&pieces, options(method, None), &budget));
    }
}

#[test]
fn a_beam_widens_only_as_far_as_its_memory() {
    let pieces = Pieces::random(12, &mut Random::new(9));
    let memory = options(Method::Beam, Some(400)).bytes(&pieces);
    let mut search = Search::new(pieces, Options::default().with_memory(memory));
    while search.step(&Budget::work(1_000_000_000)) {}
    // Half of the memory holds 200 boards, and about five moves are ranked for each.
    assert!((5000..20_000).contains(&search.progress().work), "{search:?}");
}

#[test]
fn weights_survive_their_file_and_damage_is_refused() {
    let mut bytes = Weights::shipped().to_bytes();
    assert!(Weights::from_bytes(&bytes).unwrap() == *Weights::shipped());
    let refusal = |bytes: &[u8]| Weights::from_bytes(bytes).err();
    assert_eq!(refusal(&bytes[..bytes.len() - 9]), Some(WeightsError::Damaged));
    assert_eq!(refusal(b"N,D1"), Some(WeightsError::Foreign));
    bytes[5000] ^= 1;
    assert_eq!(refusal(&bytes), Some(WeightsError::Damaged));
}

#[test]
fn tuning_repeats_and_improves_on_the_first_guess() {
    let learn = |episodes| tune(1, &Budget::work(episodes), |_| {}).unwrap();
    assert!(learn(2) == learn(2));
    let pieces = Pieces::random(2000, &mut Random::new(4));
    let score = |weights: Weights| {
        let mut options = options(Method::Beam, Some(30));
        options.weights = Some(&weights);
        solve(&pieces, options, &Budget::unlimited()).unwrap().report.score
    };
    assert!(score(learn(12)) > score(learn(0)) + 2000);
}

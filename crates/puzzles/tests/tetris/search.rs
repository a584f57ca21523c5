use gridsmith_puzzles::tetris::{
    Answer, End, Method, Options, Pieces, Weights, WeightsError, bound, judge, read_pieces, solve,
    solve_watched, tune,
};
use gridsmith_run::{Budget, Random, StopFlag};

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
    let learn = |lessons| tune(1, &Budget::work(lessons), |_| {}).unwrap();
    assert!(learn(2) == learn(2));
    let pieces = Pieces::random(2000, &mut Random::new(4));
    let score = |weights: Weights| {
        let mut options = options(Method::Beam, Some(30));
        options.weights = Some(&weights);
        solve(&pieces, options, &Budget::unlimited()).unwrap().report.score
    };
    assert!(score(learn(12)) > score(learn(0)) + 2000);
}

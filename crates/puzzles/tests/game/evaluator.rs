//! The incremental evaluator against the referee, over edits and undos.

use gridsmith_layout::{Design, Edit, Evaluator, Score, Threshold};
use gridsmith_puzzles::game::{FaultKind, Options, Problem, Request, Rules, State, solve};
use gridsmith_run::{Budget, Random};

use crate::random::{Author, SYMBOLS};
use crate::{built_in, is_close};

/// One layout in an evaluator's state.
struct Trial<'a> {
    rules: &'a Rules,
    problem: &'a Problem,
    symbols: Vec<char>,
    state: State,
    parts: Vec<u8>,
    score: Score,
}

impl<'a> Trial<'a> {
    fn new(rules: &'a Rules, problem: &'a Problem, symbols: Vec<char>, parts: Vec<u8>) -> Self {
        let mut state = problem.state(problem.space()).unwrap();
        let score = problem.load(&mut state, &Design::from(parts.clone()));
        Self { rules, problem, symbols, state, parts, score }
    }

    /// Makes up to three edits.
    fn edit(&mut self, random: &mut Random) -> Vec<Edit> {
        let (space, mut edits) = (self.problem.space(), Vec::<Edit>::new());
        for _ in 0..1 + random.below(3) {
            let tile = space.size().tile_at(random.below(self.parts.len())).unwrap();
            let (old, new) = (self.parts[tile.index()], random.below(space.parts()) as u8);
            let is_allowed =
                space.is_free(tile) && space.may_stand(new, tile) && space.most(new) > 0;
            if is_allowed && old != new && edits.iter().all(|it| it.tile != tile) {
                edits.push(Edit { tile, old, new });
                self.parts[tile.index()] = new;
            }
        }
        self.score = self.problem.edit(&mut self.state, &edits, &Threshold::ANY).unwrap();
        edits
    }

    fn settle(&mut self, edits: &[Edit], is_kept: bool) {
        if is_kept {
            return self.problem.keep(&mut self.state, edits);
        }
        self.problem.undo(&mut self.state, edits);
        edits.iter().for_each(|it| self.parts[it.tile.index()] = it.old);
    }

    /// Compares the score with the referee's, and says whether the layout is valid.
    fn compare(&self, sign: f64, context: &str) -> bool {
        let [width, height, _] = self.problem.space().size().lengths();
        let row = |row: &[u8]| {
            row.iter().map(|&it| self.symbols[usize::from(it)]).chain(['\n']).collect::<String>()
        };
        let levels =
            self.parts.chunks(width * height).map(|level| level.chunks(width).map(row).collect());
        let text = levels.collect::<Vec<String>>().join("\n");
        let judged = self.problem.judge(&self.rules.read_layout(&text).unwrap()).unwrap();
        let has_values = judged.faults.iter().all(|it| it.kind != FaultKind::NoValue);
        let agrees = self.score.is_valid() == has_values
            && self.score.is_feasible() == judged.score.is_some()
            && judged.score.is_none_or(|it| is_close(sign * it, self.score.value));
        assert!(agrees, "{context}\n{text}\n{:?}\n{judged:?}", self.score);
        judged.score.is_some()
    }
}

/// Gives how many of the layouts that were compared were valid, and how many were not.
fn random_files(seeds: std::ops::Range<u64>, moves: usize, every: usize) -> [usize; 2] {
    let mut counts = [0; 2];
    for seed in seeds {
        let mut random = Random::new(seed);
        let file = Author::new(&mut random).file();
        let (rules, mut request) = (Rules::read(&file).unwrap(), Request::default());
        request.without.extend(random.chance(0.2).then(|| "b".into()));
        let problem =
            Problem::new(&rules, &request).unwrap_or_else(|error| panic!("{error}\n{file}"));
        let (sign, context) =
            (if file.contains("minimise") { -1.0 } else { 1.0 }, format!("seed {seed}\n{file}"));
        let mut trial = Trial::new(&rules, &problem, SYMBOLS.into(), problem.space().blank());
        for number in 0..moves {
            let edits = trial.edit(&mut random);
            if number % every == 0 {
                counts[usize::from(!trial.compare(sign, &context))] += 1;
            }
            trial.settle(&edits, random.chance(0.5));
        }
        Trial::new(&rules, &problem, SYMBOLS.into(), trial.parts).compare(sign, &context);
    }
    counts
}

#[test]
fn it_equals_the_referee_on_random_rules() {
    let [valid, invalid] = random_files(0..600, 60, 1);
    assert!(valid > 15_000 && invalid > 3_000, "{valid} valid and {invalid} invalid");
}

#[test]
fn it_does_not_drift_on_random_rules() {
    assert!(random_files(1000..1020, 20_000, 2_000)[0] > 50);
}

#[test]
#[ignore = "takes a minute"]
fn it_equals_the_referee_on_many_more_random_rules() {
    assert!(random_files(2000..10_000, 60, 1)[0] > 200_000);
    assert!(random_files(100..106, 1_000_000, 100_000)[0] > 15);
}

#[test]
fn it_does_not_drift_in_millions_of_moves_on_the_built_in_games() {
    for (name, size, symbols) in [
        ("nuclearcraft", [4, 4, 3], ".CMwrqgsldhecimotaWRQGSLDHEYIZOTA"),
        ("beacons", [7, 7, 1], ".FbkohvneswBKOHVNESW"),
        ("power-plant", [4, 4, 1], ".GADB"),
    ] {
        let (rules, mut request, mut random) = (built_in(name), crate::set(&[]), Random::new(1));
        request.size = Some(size);
        if name == "nuclearcraft" {
            request.set.push(("fuel".into(), "LEU-233-Oxide".into()));
            request.own = vec![("W".into(), 48), ("R".into(), 48)];
        }
        let problem = Problem::new(&rules, &request).unwrap();
        let mut trial =
            Trial::new(&rules, &problem, symbols.chars().collect(), problem.space().blank());
        let mut valid = 0;
        for number in 0..1_000_000 {
            let edits = trial.edit(&mut random);
            valid += usize::from(number % 2_000 == 0 && trial.compare(1.0, name));
            trial.settle(&edits, trial.score.is_feasible() && number % 3 == 0);
        }
        assert!(valid > 100, "{name}: {valid}");
    }
}

/// The search also runs the evaluator on a torus, where a tile can be its own neighbour.
#[test]
fn a_search_of_random_rules_gives_only_valid_answers() {
    let mut found = 0;
    for seed in 0..24 {
        let rules = Rules::read(&Author::new(&mut Random::new(seed)).file()).unwrap();
        let problem = Problem::new(&rules, &Request::default()).unwrap();
        let options = Options::default().with_population(2);
        if let Some(answer) = solve(&problem, options, &Budget::work(1)).unwrap() {
            assert_eq!(problem.judge(answer.layout()).unwrap().score, Some(answer.score()));
            found += 1;
        }
    }
    assert!(found > 12);
}

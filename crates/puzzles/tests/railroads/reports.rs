use gridsmith_puzzles::railroads::report::{self, Sample, Study, Timing, View};
use gridsmith_puzzles::railroads::{Weights, World, WorldError, read_solution};
use gridsmith_puzzles::report::Verdict;
use serde_json::{from_value, json};

use crate::best;

#[test]
fn a_report_has_its_figures_and_is_read_back_in_each_form() {
    let (world, weights) = (&World::seeded(6, 3, 2, 1).unwrap(), Weights::default());
    let answer = best(world, weights, 5);
    let solved = report::solve(world, weights, &answer, View::default());
    assert_eq!((solved.verdict, solved.figures[0].to_string()), (Verdict::Yes, "Cost: 51".into()));
    assert_eq!(solved.sentences[0], "Cost 51, which is 5 over the floor: 45 ports and 3 swaps.");
    for text in [
        solved.to_string(),
        solved.json.to_string(),
        json!(answer).to_string(),
        solved.answer.unwrap(),
    ] {
        assert_eq!(read_solution(world, &text).as_ref(), Ok(&answer.grid), "{text}");
    }
    let unsolved = report::check(world, weights, world.tiles(), View::default()).unwrap();
    assert!(unsolved.verdict == Verdict::No && unsolved.sentences[1].starts_with("Stranded: "));
    assert_eq!(
        from_value::<(World, Weights)>(json!([world, {}])).unwrap(),
        (world.clone(), weights)
    );
}

#[test]
fn a_study_varies_one_thing_at_a_time_and_has_a_line_for_each_mode() {
    assert_eq!(Study::new(&[2], &[3]), Err(WorldError::Trains { given: 3, limit: 2 }));
    let mut study = Study::new(&[30, 10, 20, 10], &[2, 8]).unwrap();
    assert_eq!(study.worlds(), [(10, 8), (20, 8), (30, 8), (20, 2)]);
    for (size, trains) in study.worlds().to_vec() {
        for (mode, speed) in [("slow", 1), ("fast", 2)] {
            let timing: Timing =
                from_value(json!({"seconds": size * trains / speed, "floor": 100})).unwrap();
            let sample: Sample = from_value(json!({"seconds": 1, "best": 100 + size})).unwrap();
            study.add(mode, (size, trains), timing, vec![sample]);
        }
    }
    let (times, fitness) = (study.times_scene().plots, study.fitness_scene().plots);
    assert_eq!(times[0].series[0].points, [(10.0, 80.0), (20.0, 160.0), (30.0, 240.0)]);
    assert_eq!(times[1].series[1].points, [(2.0, 20.0), (8.0, 80.0)]);
    assert_eq!((fitness.len(), &fitness[2].series[1].points[..]), (4, &[(1.0, 30.0)][..]));
}

//! Missions, and `-c` on the first line. What is read must be safe to judge and to draw.
#![no_main]

use gridsmith_puzzles::refraction::{Constant, Grid, Task, judge, read_mission, write_dot};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let first = text.split_once('\n').and_then(|(it, rest)| Some((it.parse().ok()?, rest)));
    let (constants, text): (Vec<Constant>, &str) =
        first.map_or((vec![], text), |it| (vec![it.0], it.1));
    let Ok(mission) = read_mission(text, Grid::default(), &constants) else { return };
    if mission.pieces().len() + mission.edges().len() < 1000 {
        let task = Task::new(mission, Grid::default());
        assert!(!write_dot(&task, &judge(&task, &[])).contains('\u{1b}'));
    }
});

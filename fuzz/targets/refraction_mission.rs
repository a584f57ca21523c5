//! Missions, with `-c` on the first line and a form feed between files. What is read must be safe to judge and to draw.
#![no_main]

use gridsmith_puzzles::refraction::{Constant, Overrides, judge, read_task, scene, write_dot};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let first = text.split_once('\n').and_then(|(it, rest)| Some((it.parse().ok()?, rest)));
    let (constants, text): (Vec<Constant>, &str) =
        first.map_or((vec![], text), |it| (vec![it.0], it.1));
    let mut overrides = Overrides::default();
    overrides.constants = constants;
    let files = Vec::from_iter(text.split('\u{c}').map(|file| ("m.lp", file)));
    let Ok((task, _)) = read_task(&files, &overrides) else { return };
    if task.mission.pieces().len() + task.mission.edges().len() < 1000 {
        scene(&task, &judge(&task, &[]));
        assert!(!write_dot(&task, &judge(&task, &[])).contains('\u{1b}'));
    }
});

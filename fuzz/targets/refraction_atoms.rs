//! Embeddings and pins, bare or as a solver prints them. Any must be safe to judge and to draw.
#![no_main]

use std::sync::LazyLock;

use gridsmith_puzzles::refraction::{
    Grid, Task, judge, read_answers, read_mission, read_pins, scene,
};

static TASK: LazyLock<Task> = LazyLock::new(|| {
    let text = include_str!("../../crates/cli/tests/samples/mission.lp");
    Task::new(read_mission(text, Grid::default(), &[]).unwrap(), Grid::default())
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    for atoms in read_answers(text).unwrap_or_default() {
        scene(&TASK, &judge(&TASK, &atoms));
    }
    if let Ok(pins) = read_pins(text) {
        let again: String = pins.iter().map(|pin| format!("{pin} ")).collect();
        assert_eq!(read_pins(&again), Ok(pins));
    }
});

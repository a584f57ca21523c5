//! A run until the fuel is spent, in words.

use super::fixed;
use crate::figures::{figure, grouped};
use crate::ic2::rules::design::position;
use crate::ic2::{COLUMNS, Design, Role, WholeRun};

pub fn sentences(design: &Design, run: &WholeRun) -> Vec<String> {
    let (ticks, unit) = (grouped(run.ticks), run.unit);
    let mut sentences = vec![match run.output {
        Some(output) => {
            format!(
                "A whole run: {ticks} ticks, {} {unit} on average, at most {}.",
                figure(output.avg),
                figure(output.max)
            )
        }
        None => format!(
            "A whole run explodes in tick {ticks}, with a power of {}.",
            fixed(run.blast.unwrap_or(0.0), 1)
        ),
    }];
    if let Some((tick, output)) = run.first_spent_tick.zip(run.output_to_first_spent) {
        let (tick, mean) = (grouped(tick), figure(output.avg));
        sentences.push(format!(
            "The first rod is spent in tick {tick}, after {mean} {unit} on average."
        ));
    }
    if let Some((it, output)) = run.first_broken.zip(run.output_to_first_broken) {
        let fate = if it.id.role() == Role::Reflector { "wears out" } else { "breaks" };
        let (name, place, tick) =
            (it.id.name(), position(it.row * COLUMNS + it.col), grouped(it.tick));
        let (mean, efficiency) = (figure(output.avg), fixed(design.efficiency(output.avg), 2));
        sentences.push(format!(
            "First to go: the {name} at {place} {fate} in tick {tick}, after {mean} {unit} at efficiency {efficiency}."
        ));
    }
    for part in design.layout.counts().into_keys().filter(|part| part.fuel().is_none()) {
        let counts =
            design.layout.parts().zip(&run.renewals).filter(|it| it.0 == part).map(|it| *it.1);
        if let Some(most) = counts.clone().max().filter(|&most| most > 0) {
            let (total, every) = (grouped(counts.sum::<u64>()), grouped(run.ticks / most));
            sentences.push(format!(
                "Renewals of {}: {total}; the busiest about every {every} ticks.",
                part.name()
            ));
        }
    }
    sentences
}

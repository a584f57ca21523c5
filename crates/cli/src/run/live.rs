//! The live view on standard error: the best answer so far, over a progress bar.

use std::time::Duration;

use console::Term;
use gridsmith_puzzles::scene::Scene;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::terminal::has_colour;

const STEPS: u64 = 1000;

/// It draws nothing unless standard error is a terminal, and clears itself when dropped.
pub struct Live {
    bar: ProgressBar,
    has_colour: bool,
}

impl Live {
    pub fn new() -> Self {
        let has_colour = has_colour(&Term::stderr());
        let bar = if has_colour { "{bar:30.green/dim}" } else { "{bar:30}" };
        let style =
            ProgressStyle::with_template(&format!("{{msg}}\n{bar} {{percent:>3}}%  {{elapsed}}"));
        let bar =
            ProgressBar::new(STEPS).with_finish(ProgressFinish::AndClear).with_message("Searching");
        bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(200));
        }
        Self { bar, has_colour }
    }

    pub fn is_visible(&self) -> bool {
        !self.bar.is_hidden()
    }

    /// The bar never goes back.
    pub fn set_spent(&self, share: f64) {
        let position = (share * STEPS as f64) as u64;
        if position > self.bar.position() {
            self.bar.set_position(position);
        }
    }

    /// Shows as much of the scene as fits, since lines that scroll away could not be redrawn.
    pub fn show(&self, scene: impl FnOnce() -> Scene) {
        if self.bar.is_hidden() {
            return;
        }
        let (height, width) = Term::stderr().size();
        let mut scene = scene();
        scene.legend.clear();
        let room = usize::from(height).saturating_sub(scene.captions.len() + 4);
        scene.shrink_to(width.into(), room);
        scene.rows.truncate(usize::from(height).saturating_sub(scene.captions.len() + 3));
        let mut lines = scene.to_lines(self.has_colour);
        // Panels are cut too, and the captions stay.
        let drawn = lines.len() - scene.captions.len();
        lines.drain((room + 2).min(drawn)..drawn);
        let lines: Vec<_> =
            lines.iter().map(|line| console::truncate_str(line, width.into(), "")).collect();
        self.bar.set_message(lines.join("\n"));
    }

    /// Hides the view while `write` uses the terminal.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        self.bar.suspend(write)
    }
}

//! IC2 reactors through their public interface.
#![cfg(feature = "ic2")]

mod codes;
mod evaluator;
mod gregtech;
mod grids;
mod numbers;
mod referee;
mod reference;
mod search;

use gridsmith_puzzles::ic2::{Design, Layout, Part};

/// A design whose top left has these rows of tags.
fn build(rows: &[&str]) -> Design {
    let mut layout = Layout::default();
    for (row, tags) in layout.0.iter_mut().zip(rows) {
        row.iter_mut().zip(tags.split(' ')).for_each(|(slot, tag)| *slot = part(tag));
    }
    Design::new(layout)
}

fn part(name: &str) -> Part {
    name.parse().unwrap()
}

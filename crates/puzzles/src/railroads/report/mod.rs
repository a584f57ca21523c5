//! What a player is told of a railroad grid, and of a study of the search's speed.

mod study;

use serde_json::json;

pub use self::study::{Sample, Study, Timing};
use super::format::{grid_rows, read_solution, write_world};
use super::referee::{self, WrongSize, judge};
use super::rules::tariff::floor;
use super::rules::{Alphabet, Grid, Weights, World};
use super::scene::scene;
use super::solve::Answer;
use crate::builders::builders;
use crate::figures::{counted, grouped};
use crate::report::{Figure, Report, Score};

/// The stranded trains that a sentence names.
const MOST_NAMED: usize = 12;

/// How to show a grid. The default suits a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct View {
    /// The characters of its rows.
    pub alphabet: Alphabet,
    /// Whether the scene has the track and the routes as strokes, which only a picture needs.
    pub has_routes: bool,
}

impl Default for View {
    fn default() -> Self {
        Self { alphabet: Alphabet::Boxes, has_routes: true }
    }
}

impl View {
    builders!(with_alphabet(alphabet: Alphabet), with_routes(has_routes: bool));
}

/// Scores `grid` as a solution of `world`. The verdict is whether every train arrives.
pub fn check(
    world: &World,
    weights: Weights,
    grid: &Grid,
    view: View,
) -> Result<Report, WrongSize> {
    let costs = judge(world, weights, grid)?;
    Ok(scored(world, grid, &costs, floor(world, weights), view))
}

/// A search's answer for this world and these weights, with its distance from the lower bound.
pub fn solve(world: &World, weights: Weights, answer: &Answer, view: View) -> Report {
    let floor = floor(world, weights);
    let mut report = scored(world, &answer.grid, &answer.report, floor, view);
    report.figures.push(Figure::new("Lower bound", answer.lower_bound as f64, ""));
    report.sentences.push(gap(answer, floor));
    report.json["grid"] = json!(grid_rows(&answer.grid, view.alphabet));
    report.json["lower_bound"] = json!(answer.lower_bound);
    report.json["optimal"] = json!(answer.is_optimal());
    report.answer = Some(write_world(world, &answer.grid, view.alphabet));
    report
}

/// The referee's score for a text, if it is a solution of `world`: the less it costs, the greater.
pub fn score(world: &World, weights: Weights, text: &str) -> Option<Score> {
    let costs = judge(world, weights, &read_solution(world, text).ok()?).ok()?;
    Some([-(costs.cost as f64), 0.0])
}

fn scored(world: &World, grid: &Grid, costs: &referee::Report, floor: u64, view: View) -> Report {
    let referee::Report { cost, price, swaps, ref stranded } = *costs;
    let excess = cost.saturating_sub(floor);
    let json = json!({
        "cost": cost,
        "floor": floor,
        "excess": excess,
        "price": price,
        "swaps": swaps,
        "stranded": stranded.len(),
        "stranded_trains": stranded,
    });
    let scene = scene(world, grid, view.alphabet, view.has_routes);
    let mut report = Report::new(stranded.is_empty(), scene, json);
    report.figures = vec![
        Figure::new("Cost", cost as f64, ""),
        Figure::new("Over the floor", excess as f64, ""),
        Figure::new("Swaps", swaps as f64, ""),
        Figure::new("Stranded trains", stranded.len() as f64, ""),
    ];
    let [cost, excess, price] = [cost, excess, price].map(grouped);
    let swaps = counted(swaps, "swap");
    report.sentences = vec![
        format!("Cost {cost}, which is {excess} over the floor: {price} ports and {swaps}."),
        arrivals(world.trains().len(), stranded),
    ];
    report
}

fn arrivals(trains: usize, stranded: &[usize]) -> String {
    let [trains, count] = [trains, stranded.len()].map(grouped);
    if stranded.is_empty() {
        return format!("All trains arrive ({trains}).");
    }
    let named: Vec<String> = stranded.iter().take(MOST_NAMED).map(ToString::to_string).collect();
    let more = if stranded.len() > MOST_NAMED { ", …" } else { "" };
    format!("Stranded: {count} of {trains} trains ({}{more}).", named.join(", "))
}

fn gap(answer: &Answer, floor: u64) -> String {
    let (cost, bound) = (answer.report.cost, answer.lower_bound);
    match bound.saturating_sub(floor) {
        _ if answer.is_optimal() => "It is optimal: the lower bound is the same.".into(),
        0 => format!("No bound above the floor, {}, has been worked out.", grouped(floor)),
        excess => {
            let [bound, excess, gap] = [bound, excess, cost.saturating_sub(bound)].map(grouped);
            format!(
                "No grid costs less than {bound}, or {excess} over the floor; the gap is {gap}."
            )
        }
    }
}

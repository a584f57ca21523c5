//! Lays a plot out on a sheet.

use gridsmith_puzzles::scene::{Axis, Colour, PALETTE, Plot};
use gridsmith_puzzles::text::printable;

use super::sheet::{ADVANCE, LINE, MARGIN, Mark, Sheet, TEXT_SIZE};
use crate::words::{figure, grouped};

const HEIGHT: u32 = 260;
/// The room for the numbers of the vertical axis.
const GUTTER: u32 = 72;
const NUMBER_SIZE: u32 = 11;
const RULE: Colour = Colour(0xdd, 0xe1, 0xe6);
/// A line with more points shows no dots.
const MOST_DOTS: usize = 30;

/// An axis with its range, in its own units or their logarithms.
struct Scale {
    is_logarithmic: bool,
    low: f64,
    step: f64,
    steps: u32,
}

fn can_show(axis: &Axis, value: f64) -> bool {
    value.abs() < 1e300 && (value > 0.0 || !axis.is_logarithmic)
}

impl Scale {
    /// A range of a few round steps that holds all `values`.
    fn new(&Axis { is_logarithmic, .. }: &Axis, values: impl Iterator<Item = f64>) -> Self {
        let values = values.map(|value| if is_logarithmic { value.log10() } else { value });
        let range = values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (least, most) = range.unwrap_or((0.0, 1.0));
        let width =
            if most - least > most.abs() * 1e-9 { most - least } else { most.abs().max(1.0) };
        let rough = (width / 7.0).max(if is_logarithmic { 1.0 } else { 1e-300 });
        let unit = 10_f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|it| it * unit >= rough).unwrap_or(10.0) * unit;
        let low = (least / step).floor() * step;
        Self { is_logarithmic, low, step, steps: (((most - low) / step).ceil() as u32).max(1) }
    }

    /// Where `value` lies, from 0 to 1.
    fn share(&self, value: f64) -> f32 {
        let value = if self.is_logarithmic { value.log10() } else { value };
        ((value - self.low) / (self.step * f64::from(self.steps))) as f32
    }

    /// Each tick's share and label.
    fn ticks(&self) -> impl Iterator<Item = (f32, String)> {
        (0..=self.steps).map(|tick| {
            let value = self.low + self.step * f64::from(tick);
            let value = if self.is_logarithmic { 10_f64.powf(value) } else { value };
            let label = match value {
                1e4..1e8 if self.step >= 1.0 => grouped(value.round() as u64),
                _ if value.abs() >= 1e8 => format!("{value:.2e}"),
                _ => figure(value),
            };
            (tick as f32 / self.steps as f32, label)
        })
    }
}

fn text_width(text: &str, size: u32) -> u32 {
    (text.chars().count() as f32 * ADVANCE * size as f32) as u32
}

impl Sheet {
    /// Adds `plot` at the bottom.
    pub fn plot(&mut self, plot: &Plot) {
        let shown = |&&(x, y): &&(f64, f64)| can_show(&plot.x, x) && can_show(&plot.y, y);
        let all = plot.series.iter().flat_map(|series| &series.points).filter(shown);
        let across = Scale::new(&plot.x, all.clone().map(|point| point.0));
        let up = Scale::new(&plot.y, all.map(|point| point.1));

        self.text(MARGIN, self.height + TEXT_SIZE, TEXT_SIZE, printable(&plot.y.label));
        let (left, top) = (MARGIN + GUTTER, self.height + LINE + 8);
        let width = self.width - left - 2 * MARGIN;
        let x_at = |share: f32| left as f32 + share * width as f32;
        let y_at = |share: f32| (top + HEIGHT) as f32 - share * HEIGHT as f32;
        for (share, label) in up.ticks() {
            let y = y_at(share) as u32;
            self.rectangle((left, y), (width, 1), RULE);
            self.text(
                (left - 6).saturating_sub(text_width(&label, NUMBER_SIZE)),
                y + 4,
                NUMBER_SIZE,
                label,
            );
        }
        for (share, label) in across.ticks() {
            let x = x_at(share) as u32;
            self.rectangle((x, top), (1, HEIGHT), RULE);
            let start = x.saturating_sub(text_width(&label, NUMBER_SIZE) / 2);
            self.text(start, top + HEIGHT + 16, NUMBER_SIZE, label);
        }
        let label = printable(&plot.x.label);
        let start = (left + width / 2).saturating_sub(text_width(&label, TEXT_SIZE) / 2);
        self.text(start, top + HEIGHT + 36, TEXT_SIZE, label);
        self.height = top + HEIGHT + 48;

        let mut legend_x = left;
        for (series, &colour) in plot.series.iter().zip(PALETTE.iter().cycle()) {
            let place = |&(x, y): &(f64, f64)| (x_at(across.share(x)), y_at(up.share(y)));
            let points: Vec<_> = series.points.iter().filter(shown).map(place).collect();
            let dots = points.iter().filter(|_| points.len() <= MOST_DOTS);
            self.marks.extend(dots.map(|&dot| Mark::Line {
                points: vec![dot],
                width: 7.0,
                colour,
            }));
            self.marks.push(Mark::Line { points, width: 2.0, colour });

            let name = printable(&series.name);
            let length = 40 + text_width(&name, TEXT_SIZE);
            if legend_x > left && legend_x + length > self.width {
                (legend_x, self.height) = (left, self.height + LINE);
            }
            self.rectangle((legend_x, self.height + 7), (16, 4), colour);
            self.text(legend_x + 22, self.height + TEXT_SIZE, TEXT_SIZE, name);
            legend_x += length;
        }
        self.height += LINE + MARGIN;
    }
}

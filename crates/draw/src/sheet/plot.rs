//! Lays a plot out on a sheet.

use super::{LINE, MARGIN, Mark, NUMBER_SIZE, Sheet, TEXT_SIZE, text_width};
use crate::figures::counted;
use crate::scale::Scale;
use crate::{Colour, PALETTE, Plot, printable};

const HEIGHT: u32 = 260;
/// The least room for the numbers of the vertical axis.
const GUTTER: u32 = 72;
const RULE: Colour = Colour(0xdd, 0xe1, 0xe6);
/// A line with more points shows no dots.
const MOST_DOTS: usize = 30;

impl Sheet {
    /// Adds `plot` at the bottom.
    pub(super) fn plot(&mut self, plot: &Plot) {
        let shown = |&&(x, y): &&(f64, f64)| plot.x.shows(x) && plot.y.shows(y);
        let all = plot.series.iter().flat_map(|series| &series.points);
        let across = Scale::new(&plot.x, all.clone().filter(shown).map(|point| point.0));
        let up = Scale::new(&plot.y, all.clone().filter(shown).map(|point| point.1));

        self.text(MARGIN, self.height + TEXT_SIZE, TEXT_SIZE, printable(&plot.y.label));
        let widths = up.ticks().into_iter().map(|(_, label)| text_width(&label, NUMBER_SIZE) + 6);
        let (left, top) = (MARGIN + widths.fold(GUTTER, u32::max), self.height + LINE + 8);
        let width = self.width - left - 2 * MARGIN;
        let x_at = |share: f32| left as f32 + share * width as f32;
        let y_at = |share: f32| (top + HEIGHT) as f32 - share * HEIGHT as f32;
        for (share, label) in up.ticks() {
            let y = y_at(share) as u32;
            self.rectangle((left, y), (width, 1), RULE);
            self.text(left - 6 - text_width(&label, NUMBER_SIZE), y + 4, NUMBER_SIZE, label);
        }
        let mut free_from = 0;
        for (share, label) in across.ticks() {
            let (x, length) = (x_at(share) as u32, text_width(&label, NUMBER_SIZE));
            self.rectangle((x, top), (1, HEIGHT), RULE);
            // A label that would touch the one before it is left out.
            let start = x.saturating_sub(length / 2).min(self.width - length - 2);
            if start >= free_from {
                self.text(start, top + HEIGHT + 16, NUMBER_SIZE, label);
                free_from = start + length + 8;
            }
        }
        self.centred_text(left + width / 2, top + HEIGHT + 36, TEXT_SIZE, printable(&plot.x.label));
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
        let left_out = all.filter(|point| !shown(point)).count();
        if left_out > 0 {
            self.height += LINE;
            let note =
                format!("Left out: {} that the axes cannot show.", counted(left_out, "point"));
            self.text(left, self.height + TEXT_SIZE, TEXT_SIZE, note);
        }
        self.height += LINE + MARGIN;
    }
}

//! The report of a layout that a player brings.

use gridsmith_grid::{Layer3, Tile};
use gridsmith_layout::{Design, EMPTY, Edit, Evaluator};
use serde_json::{Value, json};

use super::shown;
use crate::figures::{counted, grouped};
use crate::game::format::Layout;
use crate::game::judgement::{Fault, FaultKind};
use crate::game::problem::{Problem, choices};
use crate::game::referee::Referee;
use crate::game::request::ProblemError;
use crate::game::rules::arithmetic::ROUNDING;
use crate::game::rules::document::BLOCKED;
use crate::game::scene;
use crate::report::Report;
use crate::scene::{PAPER, Square};

/// The most tiles that a sentence names.
const NAMED: usize = 8;
/// The most steps that are spent looking for idle parts.
const IDLE_STEPS: usize = 200_000_000;

impl Problem {
    /// Runs `layout` past the referee, and says what it scores, what it breaks and which of its parts do nothing.
    /// It also shows each of the rules' `values` on every tile.
    pub fn check(&self, layout: &Layout, values: &[String]) -> Result<Report, ProblemError> {
        let (parts, judged) = (self.parts_of(layout)?, self.judge(layout)?);
        let (reported, layout) = (&layout.reported, &self.layout_of(&parts));
        let mut report = self.report(layout, judged.score, &judged.totals);
        let is_other = |(name, value): &(&String, &Value)| {
            report.json["constants"].get(name).is_some_and(|own| own != *value)
        };
        let others =
            reported.iter().filter(is_other).map(|(name, value)| format!("{name} {value}"));
        let others = others.collect::<Vec<_>>().join(", ");
        if !others.is_empty() {
            report.warnings.push(format!("the layout was made for other constants: {others}"));
        }
        report.sentences.push(match judged.score {
            Some(score) => self.headline(score) + ". The layout is valid.",
            None => format!("{}: the layout is not valid.", self.document().name),
        });
        report.sentences.extend(judged.faults.iter().map(|it| self.sentence(it)));
        report.sentences.extend(self.numbers(&judged.totals));
        let constraint = |it: &Fault| {
            if let FaultKind::Constraint(name) = &it.kind { Some(name.clone()) } else { None }
        };
        report.json["broken"] = judged.faults.iter().filter_map(constraint).collect();
        let fault = |it: &Fault| json!({"message": it.message, "tiles": self.positions(&it.tiles)});
        report.json["faults"] = judged.faults.iter().map(fault).collect();

        let (idle, is_complete) = self.idle(&parts);
        report.json["idle"] = self.positions(&idle);
        if !idle.is_empty() {
            let verb = if idle.len() == 1 { "does" } else { "do" };
            report.sentences.push(format!(
                "{} {verb} nothing{}.",
                counted(idle.len(), "part"),
                self.at(&idle)
            ));
        }
        if !is_complete {
            report.warnings.push(
                "these rules take too long to try every part for whether it does nothing".into(),
            );
        }

        let mut gauges = None;
        for name in values {
            let value = choices::place("value", &self.model.values, name)?;
            let (name, numbers) =
                (&self.model.values[value].name, self.on_each_tile(value, &parts));
            report.sentences.extend(self.table(name, &numbers));
            let levels: Vec<Vec<_>> = numbers.levels().map(Iterator::collect).collect();
            report.json["values"][name] =
                if self.document().has_levels { json!(levels) } else { json!(levels[0]) };
            gauges.get_or_insert(numbers);
        }
        let marked = judged.faults.iter().flat_map(|it| &it.tiles).chain(&idle);
        self.mark(&mut report, layout, marked.copied(), gauges);
        Ok(report)
    }

    /// Draws `layout` again, with an alarm on some tiles, and each of some numbers as a share of the greatest.
    fn mark(
        &self,
        report: &mut Report,
        layout: &Layout,
        tiles: impl Iterator<Item = Tile>,
        numbers: Option<Layer3<Option<f64>>>,
    ) {
        let mut is_marked = Layer3::from_fn(self.site.size, |_| false);
        tiles.for_each(|tile| is_marked[tile] = true);
        let most = numbers
            .iter()
            .flat_map(|it| it.values())
            .flatten()
            .fold(0.0, |most, it| it.abs().max(most));
        let mark = |tile: Tile, square: Square| {
            let number = numbers.as_ref().and_then(|it| it[tile]).filter(|it| it.abs() > 0.0);
            square.with_alarm(is_marked[tile]).with_gauge(number.map(|it| it.abs() / most))
        };
        report.scene.panels = scene::panels(self.document(), layout, "", mark);
        if is_marked.values().contains(&true) {
            report
                .scene
                .legend
                .push((Square::lettered(PAPER, ' ').with_alarm(true), "idle, or at fault".into()));
        }
    }

    pub(super) fn sentence(&self, fault: &Fault) -> String {
        format!("{}{}.", fault.message, self.at(&fault.tiles))
    }

    /// Such as ", at (1, 2), (3, 4) and 5 more".
    fn at(&self, tiles: &[Tile]) -> String {
        let names: Vec<String> = tiles.iter().take(NAMED).map(|&it| self.tile_name(it)).collect();
        match tiles.len() - names.len() {
            _ if tiles.is_empty() => String::new(),
            0 => format!(", at {}", names.join(", ")),
            more => format!(", at {} and {} more", names.join(", "), grouped(more)),
        }
    }

    fn positions(&self, tiles: &[Tile]) -> Value {
        let axes = 2 + usize::from(self.document().has_levels);
        tiles.iter().map(|&it| self.site.size.position(it)[..axes].to_vec()).collect()
    }

    /// The parts that can be taken out, each by itself, with no harm and with no change to any total but a count of
    /// parts or of their prices. It also says whether all were tried.
    fn idle(&self, parts: &[u8]) -> (Vec<Tile>, bool) {
        let is_compiled = parts.iter().all(|&it| self.space().most(it) > 0)
            || self.space().start() == Some(parts);
        let Some(mut state) = self.state(self.space()).ok().filter(|_| is_compiled) else {
            return (Vec::new(), true);
        };
        let before = self.load(&mut state, &Design::from(parts.to_vec()));
        let mut idle = Vec::new();
        state.reset_work();
        for tile in
            self.space().free_tiles().filter(|it| parts[it.index()] != EMPTY && before.is_valid())
        {
            if state.work() > IDLE_STEPS {
                return (idle, false);
            }
            let edit = [Edit { tile, old: parts[tile.index()], new: EMPTY }];
            let after = state.edit(&self.program, &edit);
            let is_no_worse = after.value >= before.value - ROUNDING * before.value.abs()
                && after.violation() <= before.violation() * (1.0 + ROUNDING);
            idle.extend((is_no_worse && !state.has_had_effect(&self.program)).then_some(tile));
            state.undo(&edit);
        }
        (idle, true)
    }

    /// A blocked tile has no number.
    fn on_each_tile(&self, value: usize, parts: &[u8]) -> Layer3<Option<f64>> {
        let mut referee = Referee::new(&self.model, &self.site, parts);
        Layer3::from_fn(self.site.size, |tile| {
            (!self.space().is_blocked(tile)).then(|| referee.value(value, tile) + 0.0)
        })
    }

    fn table(&self, name: &str, numbers: &Layer3<Option<f64>>) -> Vec<String> {
        let cells = numbers.map(|it| it.map_or(BLOCKED.into(), shown));
        let width = cells.values().iter().map(String::len).max().unwrap_or(0);
        let mut lines = Vec::new();
        for (level, rows) in cells.levels().enumerate() {
            lines.push(if self.document().has_levels {
                format!("{name}, level {level}:")
            } else {
                format!("{name}:")
            });
            lines.extend(
                rows.map(|row| row.iter().map(|it| format!("  {it:>width$}")).collect::<String>()),
            );
        }
        lines
    }
}

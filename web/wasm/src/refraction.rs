//! Refraction. Each worker searches from a seed of its own, and the first to finish has the answer.

use std::collections::{BTreeMap, BTreeSet};

use gridsmith_puzzles::figures::counted;
use gridsmith_puzzles::refraction::{
    self, Atom, Cell, Layout, Options, Outcome, Overrides, Sense, Side, Task, for_each_answer,
    read_task, report,
};
use gridsmith_puzzles::report::{Figure, Verdict};
use gridsmith_puzzles::run::Budget;
use gridsmith_puzzles::scene::Scene;
use serde::{Deserialize, Serialize};

use crate::job::{Job, Plan, Status};
use crate::json::{Result, to_json};
use crate::puzzle::{Example, Puzzle};
use crate::report::Report;

/// Each example's name, what it is about, and its mission.
const EXAMPLES: [[&str; 3]; 3] = [
    ["Split and join", "A beam is split, and joined again.", include_str!("../inputs/split.lp")],
    ["A long way round", "One beam through twelve benders.", include_str!("../inputs/chain.lp")],
    ["A triangle", "Three beams that no grid can hold.", include_str!("../inputs/triangle.lp")],
];

pub struct Refraction;

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Input {
    mission: String,
    width: Option<u32>,
    pins: BTreeMap<String, Vec<i64>>,
    spacing: u32,
    forbids_crossings: bool,
    forbids_extra_beams: bool,
    #[serde(default)]
    atoms: String,
}

/// The task that an input comes to.
struct Posed {
    task: Task,
    warnings: Vec<String>,
    pins: BTreeMap<String, Vec<i64>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Port {
    axis: usize,
    sign: i8,
    is_output: bool,
}

#[derive(Serialize)]
struct Piece {
    name: String,
    r#type: String,
    cell: Option<Vec<i64>>,
    ports: Vec<Port>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Beam {
    from: usize,
    to: usize,
    is_mission: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Embedding {
    report: Report,
    dimensions: usize,
    width: u32,
    first_step: u32,
    pieces: Vec<Piece>,
    beams: Vec<Beam>,
}

impl Posed {
    fn new(input: &Input) -> Result<Self> {
        let mut overrides = Overrides::default();
        overrides.width = input.width;
        let (mut task, warnings) =
            read_task(&[("mission", &input.mission)], &overrides).map_err(|it| it.error)?;
        for (name, steps) in &input.pins {
            let atom = |(axis, &step)| Atom::At(name.clone(), axis, step);
            task.wishes.pins.extend(steps.iter().enumerate().map(atom));
        }
        task.wishes.spacing = input.spacing;
        task.wishes.forbids_crossings = input.forbids_crossings;
        task.wishes.forbids_extra_beams = input.forbids_extra_beams;
        let warnings = warnings.iter().map(|it| it.error.to_string()).collect();
        Ok(Self { task, warnings, pins: input.pins.clone() })
    }

    /// The referee's word on the answers in `text`, if it is not blank.
    fn judge(&self, text: &str) -> Result<Option<report::Check<'_>>> {
        let mut check = None::<report::Check>;
        if !text.trim().is_empty() {
            for_each_answer(text.as_bytes(), |atoms| match &mut check {
                Some(check) => check.add(&atoms),
                None => check = Some(report::Check::new(&self.task, &atoms)),
            })?;
        }
        Ok(check)
    }

    /// A `layout`, or without one the pins and the mission's edges.
    fn embedding(
        &self,
        layout: Option<&Layout>,
        mut report: gridsmith_puzzles::report::Report,
    ) -> Embedding {
        let Task { mission, grid, .. } = &self.task;
        let steps = |cell: Cell| grid.axes().map(|axis| cell[axis].into()).collect();
        let port = |&(side, sense): &(Side, Sense)| Port {
            axis: side.axis(),
            sign: if side.faces_larger() { 1 } else { -1 },
            is_output: sense == Sense::Out,
        };
        let piece = |(number, piece): (usize, &refraction::Piece)| Piece {
            name: piece.name.clone(),
            r#type: piece.type_name().into(),
            cell: layout
                .map_or(self.pins.get(&piece.name).cloned(), |it| it.cells[number].map(steps)),
            ports: layout.iter().flat_map(|it| &it.ports[number]).map(port).collect(),
        };
        let edges = BTreeSet::from_iter(mission.edges().iter().copied());
        let beams =
            layout.map_or(edges.clone(), |it| it.beams.iter().map(|it| (it.0, it.1)).collect());
        let beam = |(from, to)| Beam { from, to, is_mission: edges.contains(&(from, to)) };
        report.warnings.extend_from_slice(&self.warnings);
        Embedding {
            report: report.into(),
            dimensions: grid.dimensions(),
            width: grid.width(),
            first_step: 0,
            pieces: mission.pieces().iter().enumerate().map(piece).collect(),
            beams: beams.into_iter().map(beam).collect(),
        }
    }
}

impl Puzzle for Refraction {
    type Input = Input;

    const MEBIBYTES: usize = 8;

    fn examples() -> Result<Vec<Example<Input>>> {
        let example = |[name, about, mission]: [&str; 3]| {
            Example::new(
                name,
                about,
                Input { mission: mission.into(), spacing: 2, ..Input::default() },
            )
        };
        Ok(EXAMPLES.map(example).into())
    }

    fn check(input: Input) -> Result<impl Serialize> {
        let posed = Posed::new(&input)?;
        if let Some(check) = posed.judge(&input.atoms)? {
            return Ok(posed.embedding(Some(check.layout()), check.report()));
        }
        let Task { mission, grid, .. } = &posed.task;
        let (pieces, edges) = (mission.pieces().len(), mission.edges().len());
        let mut report = gridsmith_puzzles::report::Report::new(
            Verdict::Unknown,
            Scene::default(),
            serde_json::json!({}),
        );
        report.figures =
            vec![Figure::new("Pieces", pieces as f64, ""), Figure::new("Edges", edges as f64, "")];
        let (pieces, edges) = (counted(pieces, "piece"), counted(edges, "edge"));
        report.sentences.push(format!("To lay out on {grid} cells: {pieces} and {edges}."));
        Ok(posed.embedding(None, report))
    }

    fn solve(input: Input, plan: Plan) -> Result<Box<dyn Job>> {
        let options = Options::default().with_seed(plan.seed.wrapping_add(plan.rank as u64));
        Ok(Box::new(Solving {
            posed: Posed::new(&input)?,
            options,
            budget: plan.deadline()?,
            outcome: None,
        }))
    }

    fn scene(input: Input, answer: Option<&str>) -> Result<Scene> {
        let posed = Posed::new(&input)?;
        let check = posed.judge(answer.unwrap_or(&input.atoms))?;
        Ok(check.map(|it| it.report().scene).unwrap_or_default())
    }
}

struct Solving {
    posed: Posed,
    options: Options,
    budget: Budget,
    outcome: Option<Outcome>,
}

impl Solving {
    fn layout(&self) -> Option<&Layout> {
        let Some(Outcome::Satisfiable { embeddings, .. }) = &self.outcome else { return None };
        embeddings.first().map(|it| &it.layout)
    }
}

impl Job for Solving {
    fn step(&mut self, _: f64, _: Vec<Vec<u8>>) -> Result<Option<Vec<u8>>> {
        self.outcome = Some(refraction::solve(&self.posed.task, self.options, &self.budget)?);
        Ok(None)
    }

    fn status(&self) -> Status {
        let revision = self.layout().is_some().into();
        Status { is_over: self.outcome.is_some(), revision, work: revision, ..Status::default() }
    }

    fn answer(&self, _: bool) -> Result<String> {
        let outcome = self.outcome.as_ref().unwrap_or(&Outcome::Unknown);
        to_json(
            self.posed.embedding(self.layout(), report::solved(&self.posed.task, outcome, None)),
        )
    }
}

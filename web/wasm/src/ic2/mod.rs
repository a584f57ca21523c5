//! IndustrialCraft 2's reactor.

mod options;

use gridsmith_puzzles::ic2::{
    self, Answer, Brief, COLUMNS, Layout, Part, ROWS, Reading, Regime, Request, RequestError, Role,
    SLOTS, Search, Warning, read_design, report,
};
use gridsmith_puzzles::report::{Figure, Report};
use gridsmith_puzzles::scene::{INK, Scene};
use serde::Serialize;
use serde_json::{Value, json};

use self::options::{Design, GoalName, Options, PackName, id, reactor, with_reactor};
use crate::breeding::{self, Breeding};
use crate::job::{Job, Plan, Refuted};
use crate::json::{Result, reply};
use crate::puzzle::{Example, Puzzle};
use crate::report::figures;
use crate::workbench::{self, Board, Checked, Count, Export, Ground, Opened, Workbench};

pub struct Ic2;

type Referee = fn(Reading, &Request) -> Result<Report, RequestError>;

fn judge(design: &Design, referee: Referee) -> Result<Report> {
    Ok(referee(reactor(design)?.into(), &design.options.request()?)?)
}

fn checked(design: &Design, referee: Referee) -> Result<Checked> {
    Ok(Checked::new(judge(design, referee)?, counts(&reactor(design)?.layout)))
}

fn counts(layout: &Layout) -> Vec<Count> {
    let count = |(part, count): (Part, _)| Count { id: id(part), name: part.name().into(), count };
    layout.counts().into_iter().map(count).collect()
}

impl Puzzle for Ic2 {
    type Input = Design;

    const MEBIBYTES: usize = 2;

    fn examples() -> Result<Vec<Example<Design>>> {
        let usual = Options { columns: COLUMNS, ..Options::default() };
        let blank = |change: fn(&mut Options)| {
            let mut options = usual.clone();
            change(&mut options);
            Design::blank(options)
        };
        let slots = "quad-uranium: 23\noverclocked-heat-vent: 14, 22, 24, 32\n\
                     component-heat-vent: 13, 15, 31, 33";
        Ok(vec![
            Example::new(
                "A first reactor",
                "One quad rod and its vents, with six chambers to fill.",
                Self::open(slots, blank(|_| {}))?.design,
            ),
            Example::new(
                "No chambers",
                "The bare reactor's three columns.",
                blank(|it| it.columns = 3),
            ),
            Example::new(
                "Cheapest for 200 EU/t",
                "The fewest materials that will do.",
                blank(|it| (it.goal, it.at_least) = (GoalName::Cheapest, Some(200.0))),
            ),
            Example::new(
                "Heat-neutral MOX",
                "Preheated once, it keeps its heat when it is off.",
                blank(|it| (it.fuels, it.is_heat_neutral) = (vec!["mox".into()], true)),
            ),
            Example::new("Fluid reactor", "Its output is heat.", blank(|it| it.is_fluid = true)),
            Example::new(
                "GTNH vacuum reactor",
                "Its coolant cells are swapped for cold ones.",
                blank(|it| (it.pack, it.regime) = (PackName::Gtnh, Regime::Swapped)),
            ),
        ])
    }

    fn check(design: Design) -> Result<impl Serialize> {
        checked(&design, report::quick_check)
    }

    fn solve(design: Design, plan: Plan) -> Result<Box<dyn Job>> {
        let mut request = design.options.request()?;
        request.start = Some(reactor(&design)?).filter(|_| !design.is_blank());
        request.locks = design.locked.iter().map(|&slot| (slot, None)).collect();
        let brief = request.brief()?;
        if brief.check().is_err() {
            let answer = workbench::answer::<Options>(report::solution(&brief, &[]), None)?;
            return Ok(Box::new(Refuted(answer)));
        }
        let usual = ic2::Options::new(plan.ranks).with_seed(plan.seed);
        let options = usual.with_population(breeding::population(plan, usual.population)?);
        let search = Search::owning(brief.clone(), options)?;
        breeding::start(Solving { design, brief }, search, plan)
    }

    fn scene(design: Design, answer: Option<&str>) -> Result<Scene> {
        let answered = answer.map(|code| Self::open(code, design.clone())).transpose()?;
        Ok(judge(&answered.map_or(design, |it| it.design), report::quick_check)?.scene)
    }

    fn call_own(method: &str, argument: &[u8]) -> Result<String> {
        match method {
            "checkFully" => reply(argument, |design| checked(&design, report::check)),
            _ => workbench::call::<Self>(method, argument),
        }
    }
}

#[derive(Serialize)]
struct Choices {
    fuels: Vec<&'static str>,
}

/// The numbers in a part's entry in the list of parts.
fn numbers(entry: &Value) -> impl Iterator<Item = Figure> {
    let fields = entry.as_object().into_iter().flatten().filter(|(name, _)| *name != "id");
    fields.filter_map(|(name, value)| Some(Figure::new(name, value.as_f64()?, "")))
}

impl Workbench for Ic2 {
    type Options = Options;

    fn open(text: &str, mut current: Design) -> Result<Opened<Options>> {
        let Reading { design: mut read, warnings, .. } =
            read_design(text, &current.options.pack()?)?;
        let options = &mut current.options;
        if warnings.contains(&Warning::OnlyParts) {
            (read.hull_heat, read.is_fluid) = (options.hull_heat, options.is_fluid);
        } else {
            read.is_fluid |= options.is_fluid && warnings.contains(&Warning::NoMode);
            options.regime = read.regime();
        }
        current.locked.clear();
        let warnings = warnings.iter().map(ToString::to_string).collect();
        Ok(Opened { design: with_reactor(current, &read), warnings })
    }

    fn board(options: Options) -> Result<impl Serialize> {
        let pack = options.pack()?;
        let list = report::parts(&pack, options.rules).json;
        let entry = |part: Part| workbench::Part {
            id: id(part),
            name: part.name().into(),
            role: match part.role() {
                Role::Rod(_) => "rod".into(),
                role => json!(role).as_str().unwrap_or_default().into(),
            },
            colour: part.colour().to_string(),
            facing: None,
            is_offered: pack.has(part),
            numbers: figures(numbers(&list["parts"][usize::from(part.id())])),
        };
        let fuels = Part::all().filter(|&part| pack.has(part)).filter_map(Part::fuel);
        let mut fuels: Vec<_> = fuels.map(|fuel| fuel.name()).collect();
        fuels.dedup();
        Ok(Board {
            title: "IC2 reactor".into(),
            width: COLUMNS,
            height: ROWS,
            levels: 1,
            grounds: vec![
                Ground::new("slot", Part::EMPTY.colour(), true),
                Ground::new("blocked", INK, false),
            ],
            ground: (0..SLOTS).map(|slot| (slot % COLUMNS >= options.columns).into()).collect(),
            palette: Part::all().filter(|&part| part != Part::EMPTY).map(entry).collect(),
            own: Choices { fuels },
        })
    }

    fn exports(design: Design) -> Result<Vec<Export>> {
        let reactor = reactor(&design)?;
        Ok(vec![
            Export::new("Code", "reactor.txt", reactor.to_string()),
            Export::new("Grid", "grid.txt", format!("{}\n", reactor.layout)),
            Export::list_of_parts(&counts(&reactor.layout)),
        ])
    }
}

struct Solving {
    design: Design,
    brief: Brief,
}

impl Breeding for Solving {
    type Search = Search<'static>;

    fn score(&self, search: &Self::Search) -> Option<f64> {
        search.best().map(Answer::score)
    }

    fn answer(&self, search: &Self::Search, _: bool) -> Result<String> {
        let design = search.best().map(|best| with_reactor(self.design.clone(), best.design()));
        workbench::answer(report::solution(&self.brief, search.answers()), design)
    }
}

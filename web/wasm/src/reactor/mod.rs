//! Reactor Idle.

mod advice;
mod options;

use gridsmith_puzzles::genetic::{GeneticSearch, Method};
use gridsmith_puzzles::reactor::report::Problem;
use gridsmith_puzzles::reactor::{
    self, Answer, BuiltIn, Goal, Item, Layout, Part, PartSet, Role, Save, Scenario, Search,
    Terrain, Upgrade, colour, layout_rows, read_layout, read_scenario, scene,
};
use gridsmith_puzzles::report::{Figure, Report};
use gridsmith_puzzles::run::{Budget, StopReason};
use gridsmith_puzzles::scene::{INK, Scene};
use serde::Serialize;
use serde_json::json;

use self::options::{Design, Options, Source, design, layout, tiles, title, with_locks};
use crate::breeding::{self, Breeding};
use crate::job::{Job, Plan};
use crate::json::{Result, reply, unknown};
use crate::puzzle::{Example, Puzzle};
use crate::report::figures;
use crate::workbench::{self, Board, Checked, Count, Export, Ground, Opened, Workbench};

const TERRAINS: [(Terrain, &str); 4] = [
    (Terrain::Grass, "grass"),
    (Terrain::Water, "water"),
    (Terrain::Mountain, "mountain"),
    (Terrain::Nothing, "nothing"),
];

pub struct Reactor;

/// The problem and the layout for a check. A locked part is allowed there, as it is in a search.
fn posed(mut design: Design) -> Result<(Problem, Layout)> {
    let problem = design.options.problem()?;
    let layout = layout(&design, problem.scenario())?;
    design.locked.retain(|&tile| layout.values().get(tile).is_some_and(Option::is_some));
    // If the locked parts break a rule, the check names it.
    Ok((with_locks(problem.clone(), &design, &layout).unwrap_or(problem), layout))
}

fn counts(layout: &Layout) -> Vec<Count> {
    let parts = || layout.values().iter().flatten().copied();
    let count = |part: Part| Count {
        id: part.symbol().into(),
        name: part.name().into(),
        count: parts().filter(|&it| it == part).count(),
    };
    PartSet::from_iter(parts()).iter().map(count).collect()
}

fn loads_as_details(report: &Report) -> Vec<Vec<Figure>> {
    let figure = |load: f64| Figure::new("Load", (1000.0 * load).round() / 10.0, "%");
    report.scene.rows.iter().flatten().map(|it| Vec::from_iter(it.gauge.map(figure))).collect()
}

fn on_map((current, map): (Design, String)) -> Result<Design> {
    let Source::Save { text, .. } = current.options.source else {
        return Err("only a save has several maps".into());
    };
    let source = Source::Save { text, map };
    design(Options { source, levels: Default::default(), ..current.options }, None)
}

fn without_save(mut design: Design) -> Result<Design> {
    let Some(save) = design.options.save()? else { return Ok(design) };
    let problem = design.options.posed(|item| matches!(item, Item::Map(_)))?;
    let scenario = problem.scenario();
    let file = json!({
        "map": title(scenario),
        "parts": Vec::from_iter(save.parts().iter().map(Part::symbol)),
        "upgrades": scenario.upgrades(),
        "purchases": Vec::from_iter(scenario.purchases().ids()),
    });
    design.options.source = Source::Scenario { text: file.to_string() };
    Ok(design)
}

impl Puzzle for Reactor {
    type Input = Design;

    const MEBIBYTES: usize = 2;

    fn examples() -> Result<Vec<Example<Design>>> {
        let blank = |name: &str| Design::blank(Options::new(Source::BuiltIn { name: name.into() }));
        let begun =
            Self::open(include_str!("../../inputs/village.txt"), blank("village-gas"))?.design;
        let mut saved = Self::open(include_str!("../../inputs/save.txt"), begun.clone())?.design;
        saved.options.goal = Goal::Profit;
        let own = [
            Example::new("A first plant", "Two gas burners, with the village to fill.", begun),
            Example::new(
                "A save",
                "A made-up game with two maps, offices and money to spend.",
                saved,
            ),
        ];
        let built_in =
            BuiltIn::all().map(|it| Example::new(it.name(), it.about(), blank(it.name())));
        Ok(own.into_iter().chain(built_in).collect())
    }

    fn check(design: Design) -> Result<impl Serialize> {
        let (problem, layout) = posed(design)?;
        let mut report = problem.check(&layout);
        report.details = loads_as_details(&report);
        Ok(Checked::new(report, counts(&layout)))
    }

    fn solve(design: Design, plan: Plan) -> Result<Box<dyn Job>> {
        let mut problem = design.options.problem()?;
        let layout = layout(&design, problem.scenario())?;
        if !design.is_blank() || problem.own_layout().is_some() {
            problem = problem.with_start(layout.clone())?;
        }
        let problem = with_locks(problem, &design, &layout)?.within_means()?;
        let usual = reactor::Options::new(Method::Tuned, plan.ranks).with_seed(plan.seed);
        let options = usual.with_population(breeding::population(plan, usual.population)?);
        let search = Search::owning(problem.scenario().clone(), options)?;
        breeding::start(Solving { design, problem }, search, plan)
    }

    fn scene(design: Design, answer: Option<&str>) -> Result<Scene> {
        let (problem, own) = posed(design)?;
        let answered = answer.map(|rows| read_layout(problem.scenario(), rows)).transpose()?;
        Ok(problem.check(&answered.unwrap_or(own)).scene)
    }

    fn call_own(method: &str, argument: &[u8]) -> Result<String> {
        match method {
            "onMap" => reply(argument, on_map),
            "withoutSave" => reply(argument, without_save),
            _ => workbench::call::<Self>(method, argument),
        }
    }

    fn start_own(method: &str, design: Design, plan: Plan) -> Result<Box<dyn Job>> {
        if method == "advise" { advice::start(design.options, plan) } else { Err(unknown(method)) }
    }
}

#[derive(Serialize)]
struct OwnLevel {
    id: &'static str,
    level: u32,
}

#[derive(Serialize)]
struct Choices {
    maps: Vec<&'static str>,
    upgrades: Vec<OwnLevel>,
}

fn palette_entry(scenario: &Scenario, part: Part) -> workbench::Part {
    let own = json!(scenario.numbers(part));
    let own = own.as_object().into_iter().flatten();
    let own = own.filter_map(|(name, value)| Some((name.as_str(), value.as_f64()?)));
    let money = [
        ("price", part.price()),
        ("sells", scenario.sells(part)),
        ("stores", scenario.stores(part)),
        ("researches", scenario.researches(part)),
    ];
    let numbers = own.chain(money).filter(|(_, value)| *value != 0.0);
    workbench::Part {
        id: part.symbol().into(),
        name: part.name().into(),
        role: match part.role() {
            Role::Cell(_) => "cell".into(),
            role => json!(role).as_str().unwrap_or_default().replace('_', "-"),
        },
        colour: colour(part).to_string(),
        facing: None,
        is_offered: scenario.parts().contains(part),
        numbers: figures(numbers.map(|(name, value)| Figure::new(name, value, ""))),
    }
}

/// Each terrain has the colour that the picture gives it.
fn grounds(scenario: &Scenario) -> Vec<Ground> {
    let squares = scene(scenario, &scenario.kept().map(|_| None), None).rows.concat();
    let ground = |(terrain, name): (Terrain, &str)| {
        let square = squares.iter().find(|square| square.plain == terrain.symbol());
        Ground::new(name, square.map_or(INK, |it| it.fill), terrain == Terrain::Grass)
    };
    TERRAINS.map(ground).into()
}

/// The source that `text` is, unless it is meant as a layout.
fn source(text: &str, current: &Source) -> Result<Option<Source>> {
    if let Ok(built_in) = text.trim().parse::<BuiltIn>() {
        return Ok(Some(Source::BuiltIn { name: built_in.name().into() }));
    }
    if let Ok(save) = Save::read(text) {
        let owned = Vec::from_iter(save.owned().iter().map(|map| map.name));
        let is_current =
            |name: &&&str| matches!(current, Source::Save { map, .. } if map == **name);
        let map = owned.iter().find(is_current).or(owned.last()).ok_or("the save owns no map")?;
        return Ok(Some(Source::Save { text: text.into(), map: map.to_string() }));
    }
    // A scenario has some of these keys, and no layout has any.
    let has_key = |key: &str| {
        let text = text.to_lowercase().replace([' ', '"', '\''], "");
        text.contains(&format!("{key}=")) || text.contains(&format!("{key}:"))
    };
    if ["parts", "map", "terrain"].into_iter().any(has_key) {
        read_scenario(text)?;
        return Ok(Some(Source::Scenario { text: text.into() }));
    }
    Ok(None)
}

impl Workbench for Reactor {
    type Options = Options;

    fn open(text: &str, current: Design) -> Result<Opened<Options>> {
        let design = match source(text, &current.options.source)? {
            Some(source) => {
                design(Options { source, levels: Default::default(), ..current.options }, None)?
            }
            None => {
                let layout = read_layout(current.options.problem()?.scenario(), text)?;
                design(current.options, Some(&layout))?
            }
        };
        Ok(Opened { warnings: design.options.problem()?.take_warnings(), design })
    }

    fn board(options: Options) -> Result<impl Serialize> {
        let (problem, own) =
            (options.posed(|_| true)?, options.posed(|it| matches!(it, Item::Map(_)))?);
        let scenario = problem.scenario();
        let bears = |upgrade: &Upgrade| {
            let mut changed = Part::all().filter(|&part| upgrade.changes(part)).peekable();
            changed.peek().is_none() || changed.any(|part| scenario.parts().contains(part))
        };
        let level =
            |it: Upgrade| OwnLevel { id: it.id(), level: own.scenario().upgrades().level(it) };
        let place =
            |terrain: &Terrain| TERRAINS.iter().position(|it| it.0 == *terrain).unwrap_or(0);
        Ok(Board {
            title: title(scenario).into(),
            width: scenario.size().width(),
            height: scenario.size().height(),
            levels: 1,
            grounds: grounds(scenario),
            ground: scenario.terrain().values().iter().map(place).collect(),
            palette: Part::all().map(|part| palette_entry(scenario, part)).collect(),
            own: Choices {
                maps: options.save()?.iter().flat_map(Save::owned).map(|map| map.name).collect(),
                upgrades: Upgrade::all().filter(bears).map(level).collect(),
            },
        })
    }

    fn exports(design: Design) -> Result<Vec<Export>> {
        let (problem, layout) = posed(design)?;
        let save = problem.save_with(&layout).map(|save| match save {
            Ok(save) => Export::new("Save", "save.txt", save.text()),
            Err(why) => Export::refused("Save", "save.txt", why.to_string()),
        });
        let rows = layout_rows(problem.scenario(), &layout).join("\n") + "\n";
        let others =
            [Export::new("Layout", "layout.txt", rows), Export::list_of_parts(&counts(&layout))];
        Ok(save.into_iter().chain(others).collect())
    }
}

struct Solving {
    design: Design,
    problem: Problem,
}

impl Breeding for Solving {
    type Search = Search<'static>;

    fn score(&self, search: &Self::Search) -> Option<f64> {
        search.best().map(Answer::worth).filter(|&worth| worth > 0.0)
    }

    fn answer(&self, search: &Self::Search, is_last: bool) -> Result<String> {
        let (best, reason) = (search.best(), search.stop_reason(&Budget::unlimited()));
        let report = if is_last {
            self.problem.solved(best, reason.unwrap_or(StopReason::Time))
        } else {
            self.problem.so_far(best)
        };
        let found = best.filter(|_| report.answer.is_some());
        let design =
            found.map(|best| Design { tiles: tiles(best.layout()), ..self.design.clone() });
        workbench::answer(report, design)
    }
}

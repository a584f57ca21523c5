//! Games from rules files.

mod options;

use gridsmith_puzzles::game::report::{Outline, Symbol};
use gridsmith_puzzles::game::{self, Answer, BuiltIn, Layout, Problem, Rules, Search};
use gridsmith_puzzles::report::Figure;
use gridsmith_puzzles::scene::Scene;
use serde::Serialize;

use self::options::{Design, Options, Setting, Source, tiles};
use crate::breeding::{self, Breeding};
use crate::job::{Job, Plan};
use crate::json::Result;
use crate::puzzle::{Example, Puzzle};
use crate::workbench::{self, Board, Checked, Count, Export, Ground, Opened, Part, Workbench};

/// The smallest of the built-in games, which is the one to open on.
const FIRST_EXAMPLE: &str = "sugar-cane";

pub struct Game;

/// The problem and the layout for a check.
fn posed(design: &Design) -> Result<(Problem, Layout)> {
    let mut setting = Setting::new(&design.options)?;
    let layout = setting.layout(design)?;
    setting.request.start = Some(layout.clone());
    Ok((setting.problem()?, layout))
}

/// All turns of a part count as its first.
fn counts(outline: &Outline, layout: &Layout) -> Vec<Count> {
    let count = |turns: &[Symbol]| {
        let is_turn = |symbol: &&char| turns.iter().any(|turn| turn.symbol == **symbol);
        let count = layout.symbols().values().iter().filter(is_turn).count();
        Count { id: turns[0].symbol.into(), name: turns[0].label.clone(), count }
    };
    let kinds = outline.parts.chunk_by(|one, next| one.name == next.name);
    kinds.map(count).filter(|it| it.count > 0).collect()
}

/// The size of one value on each tile, as a share of the greatest.
fn loads(details: &[Vec<Figure>], name: &str) -> Vec<Option<f64>> {
    let size = |tile: &Vec<Figure>| tile.iter().find(|it| it.name == name).map(|it| it.value.abs());
    let most = details.iter().filter_map(size).fold(0.0, f64::max);
    details.iter().map(|tile| Some(size(tile)? / most)).collect()
}

impl Puzzle for Game {
    type Input = Design;

    const MEBIBYTES: usize = 8;

    fn examples() -> Result<Vec<Example<Design>>> {
        let mut games = Vec::from_iter(BuiltIn::all());
        games.sort_by_key(|game| game.name() != FIRST_EXAMPLE);
        let example = |game: BuiltIn| {
            let options = Options::new(Source::BuiltIn(game.name().into()));
            let Outline { name, about, .. } = Setting::new(&options)?.problem()?.outline();
            Ok(Example::new(name, about, Design::blank(options)))
        };
        games.into_iter().map(example).collect()
    }

    fn check(design: Design) -> Result<impl Serialize> {
        let (problem, layout) = posed(&design)?;
        let mut report = problem.check(&layout, &[])?;
        report.details = problem.details(&layout)?;
        let shown = design.options.shown_value.map(|name| loads(&report.details, &name));
        let mut checked = Checked::new(report, counts(&problem.outline(), &layout));
        checked.loads = shown.unwrap_or(checked.loads);
        Ok(checked)
    }

    fn solve(design: Design, plan: Plan) -> Result<Box<dyn Job>> {
        let mut setting = Setting::new(&design.options)?;
        setting.request.start = Some(setting.layout(&design)?).filter(|_| !design.is_blank());
        let size = setting.map.symbols().size();
        for tile in design.locked.iter().filter_map(|&index| size.tile_at(index)) {
            let [x, y, level] = size.position(tile);
            setting.request.locks.push(format!("{x},{y},{level}").parse()?);
        }
        let (problem, population) =
            (setting.problem()?, breeding::population(plan, plan.ranks.max(2))?);
        let options = game::Options::default().with_seed(plan.seed).with_population(population);
        let search = Search::new(&problem, options)?;
        breeding::start(Solving { design, problem }, search, plan)
    }

    fn scene(design: Design, answer: Option<&str>) -> Result<Scene> {
        let answered = answer.map(|rows| Self::open(rows, design.clone())).transpose()?;
        let (problem, layout) = posed(&answered.map_or(design, |it| it.design))?;
        Ok(problem.check(&layout, &[])?.scene)
    }

    fn call_own(method: &str, argument: &[u8]) -> Result<String> {
        workbench::call::<Self>(method, argument)
    }
}

#[derive(Serialize)]
struct Constant {
    name: String,
    value: f64,
}

#[derive(Serialize)]
struct Preset {
    name: String,
    choices: Vec<String>,
    choice: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Choices {
    text: String,
    about: String,
    has_levels: bool,
    goals: Vec<String>,
    maps: Vec<String>,
    values: Vec<String>,
    constants: Vec<Constant>,
    presets: Vec<Preset>,
}

/// Whether a text that is no layout is meant as a rules file, so that the right mistake is named.
fn is_rules(text: &str) -> bool {
    let keys = ["[", "name", "size", "parts", "goal"];
    let mut lines = text.lines().map(str::trim_start);
    text.contains('=') && lines.any(|line| keys.iter().any(|key| line.starts_with(key)))
}

fn open_layout(mut setting: Setting, layout: Layout, mut options: Options) -> Result<Design> {
    let outline = setting.problem()?.outline();
    let tiles = tiles(&outline, &layout);
    let on_own_map = Design { options: options.clone(), tiles: tiles.clone(), locked: Vec::new() };
    let fits = setting.layout(&on_own_map).is_ok_and(|it| it.symbols() == layout.symbols());
    setting.request.start = Some(layout);
    if !fits {
        (setting.request.map, setting.request.size) = (None, None);
        let map = setting.rules.ground(&setting.request)?;
        let named = outline.maps.iter().find(|name| setting.rules.map(name) == Ok(&map));
        let is_open = map.symbols().values().iter().all(|&it| it == outline.grounds[0].symbol);
        options.size = Some(map.symbols().size().lengths());
        options.map = named.cloned().or((!is_open).then(|| map.to_string()));
    }
    // A planner's file names its fuel, which shows in the constants that it changes.
    let with_layout = setting.problem()?.outline().constants;
    setting.request.map = Some(setting.rules.ground(&setting.request)?);
    setting.request.start = None;
    let without = setting.problem()?.outline().constants;
    let changed = with_layout.into_iter().filter(|it| !without.contains(it));
    options.set.extend(changed.map(|(name, number)| (name, number.to_string())));
    Ok(Design { options, tiles, locked: Vec::new() })
}

impl Workbench for Game {
    type Options = Options;

    fn open(text: &str, current: Design) -> Result<Opened<Options>> {
        let read = Setting::new(&current.options)
            .and_then(|setting| Ok((setting.rules.read_layout(text)?, setting)));
        let design = match read {
            Ok((layout, setting)) => open_layout(setting, layout, current.options)?,
            Err(_) if is_rules(text) => {
                Rules::read(text)?;
                Design::blank(Options::new(Source::Text(text.into())))
            }
            Err(error) => return Err(error),
        };
        Ok(Opened { design, warnings: Vec::new() })
    }

    fn board(options: Options) -> Result<impl Serialize> {
        let setting = Setting::new(&options)?;
        let (outline, map) = (setting.problem()?.outline(), setting.map.symbols());
        // A part that the map itself holds is there to stay.
        let fixed = outline.parts.iter().filter(|part| map.values().contains(&part.symbol));
        let grounds = outline.grounds.iter().map(|it| (it, it.is_buildable));
        let grounds = Vec::from_iter(grounds.chain(fixed.map(|part| (part, false))));
        let place = |symbol: &char| grounds.iter().position(|it| it.0.symbol == *symbol);
        let entry = |part: &Symbol| Part {
            id: part.symbol.into(),
            name: part.label.clone(),
            role: part.name.clone(),
            colour: part.colour.to_string(),
            facing: part.facing,
            is_offered: part.is_buildable,
            numbers: Vec::new(),
        };
        let [width, height, levels] = map.size().lengths();
        let constant = |(name, value)| Constant { name, value };
        let preset = |(name, choices, choice)| Preset { name, choices, choice };
        Ok(Board {
            width,
            height,
            levels,
            ground: map.values().iter().map(|symbol| place(symbol).unwrap_or(0)).collect(),
            grounds: grounds
                .iter()
                .map(|(it, is_free)| Ground::new(&it.label, it.colour, *is_free))
                .collect(),
            palette: outline.parts.iter().map(entry).collect(),
            title: outline.name,
            own: Choices {
                text: options.text()?.into(),
                about: outline.about,
                has_levels: outline.has_levels,
                goals: outline.goals,
                maps: outline.maps,
                values: outline.values,
                constants: outline.constants.into_iter().map(constant).collect(),
                presets: outline.presets.into_iter().map(preset).collect(),
            },
        })
    }

    fn exports(design: Design) -> Result<Vec<Export>> {
        let ((problem, layout), text) = (posed(&design)?, design.options.text()?);
        let mut exports = vec![Export::new("Layout", "layout.txt", layout.to_string())];
        if Rules::read(text)?.has_planner() {
            exports.push(Export::new(
                "Planner file",
                "planner.json",
                problem.planner_file(&layout),
            ));
        }
        exports.push(Export::list_of_parts(&counts(&problem.outline(), &layout)));
        exports.push(Export::new("Rules", "rules.toml", text.into()));
        Ok(exports)
    }
}

struct Solving {
    design: Design,
    problem: Problem,
}

impl Breeding for Solving {
    type Search = Search;

    fn score(&self, search: &Search) -> Option<f64> {
        search.best().map(Answer::score)
    }

    fn answer(&self, search: &Search, _: bool) -> Result<String> {
        let design = search.best().map(|best| Design {
            tiles: tiles(&self.problem.outline(), best.layout()),
            ..self.design.clone()
        });
        workbench::answer(self.problem.solved(search.answers()), design)
    }
}

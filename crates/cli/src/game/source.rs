//! The arguments that shape the problem, which `solve` and `check` share.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use gridsmith_puzzles::game::{Area, Axis, BuiltIn, Layout, Problem, ProblemError, Request, Rules};

use crate::files::input::{self, Limit};

#[derive(Args)]
pub struct Source {
    /// A built-in game (see `game list`), a rules file, or - for standard input
    rules: PathBuf,
    /// An open grid: WIDTHxHEIGHT, or WIDTHxHEIGHTxLEVELS [default: the rules' own]
    #[arg(long, value_name = "SIZE", value_parser = size, conflicts_with = "map")]
    size: Option<[usize; 3]>,
    /// One of the rules' maps, or a file of rows with . for a free tile and # for a blocked one
    #[arg(long, value_name = "NAME-OR-FILE")]
    map: Option<PathBuf>,
    /// Change a constant, or choose a preset, such as fuel=HEU-235. May be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = pair)]
    set: Vec<(String, String)>,
    /// One of the rules' goals [default: the first]
    #[arg(long, value_name = "NAME")]
    goal: Option<String>,
    /// Parts not to build: symbols or names, with commas. May be repeated
    #[arg(long, visible_alias = "forbid", value_name = "PARTS", value_delimiter = ',')]
    without: Vec<String>,
    /// The most of a part to use, such as cryotheum=20. May be repeated
    #[arg(long, value_name = "PART=N", value_delimiter = ',', value_parser = count)]
    own: Vec<(String, usize)>,
    /// Keep a tile as it is in --from, or empty: X,Y or the box X,Y:X,Y, from 0 at the top left, perhaps with a
    /// level as a third number; add =PART to put a part there. May be repeated
    #[arg(long, value_name = "AREA")]
    lock: Vec<Area>,
    /// Make the layout its own mirror image along these axes, such as x or xyz
    #[arg(long, value_name = "AXES", value_parser = axes)]
    mirror: Vec<std::vec::Vec<Axis>>,
    /// Your own layout, which `solve` improves: a file in any form that `check` reads
    #[arg(long, value_name = "LAYOUT")]
    from: Option<PathBuf>,
    /// Also write the layout as JSON that NuclearCraft's planner opens
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub planner: Option<PathBuf>,
}

fn size(text: &str) -> Result<[usize; 3], &'static str> {
    let lengths: Result<Vec<usize>, _> =
        text.split(['x', 'X', '×', ',']).map(|it| it.trim().parse()).collect();
    match lengths.as_deref() {
        Ok(&[width, height]) => Ok([width, height, 1]),
        Ok(&[width, height, levels]) => Ok([width, height, levels]),
        _ => Err("expected a size such as 9x9 or 7x7x7"),
    }
}

fn pair(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.rsplit_once('=').ok_or("expected a name, = and a value")?;
    Ok((name.trim().into(), value.trim().into()))
}

fn count(text: &str) -> Result<(String, usize), &'static str> {
    let (name, count) = pair(text)?;
    Ok((name, count.parse().or(Err("expected a whole number after ="))?))
}

fn axes(text: &str) -> Result<Vec<Axis>, &'static str> {
    let axis = |letter| "xyz".find(letter).map(|it| [Axis::X, Axis::Y, Axis::Z][it]);
    let axes: Option<_> = text.to_lowercase().replace([',', ' '], "").chars().map(axis).collect();
    axes.ok_or("expected some of x, y and z")
}

/// Whether `path` is meant as a file, and not as a misspelt name.
fn is_file(path: &Path) -> bool {
    input::is_standard_input(path) || path.exists() && !path.is_dir() || path.extension().is_some()
}

pub fn read_layout(rules: &Rules, path: &Path) -> Result<Layout> {
    // A planner's file takes some tens of bytes for each tile.
    input::read(path, Limit::Made, |text| rules.read_layout(text))
}

impl Source {
    pub fn rules(&self) -> Result<Rules> {
        match input::name(&self.rules).parse::<BuiltIn>() {
            Ok(built_in) => Ok(built_in.rules()),
            Err(unknown) if !is_file(&self.rules) => {
                bail!(
                    "{unknown} (no file has that name either; `gridsmith game list` shows the built-in ones)"
                )
            }
            Err(_) => input::read(&self.rules, Limit::Pasted, Rules::read),
        }
    }

    /// The problem for a search, or for a layout that is `checked`.
    pub fn problem(&self, rules: &Rules, checked: Option<&Layout>) -> Result<Problem> {
        let mut request = Request::default();
        request.size = self.size;
        request.map = self.map.as_deref().map(|path| map(rules, path)).transpose()?;
        request.set.clone_from(&self.set);
        request.goal.clone_from(&self.goal);
        request.without = self.without.iter().map(|it| it.trim().into()).collect();
        request.own.clone_from(&self.own);
        request.locks.clone_from(&self.lock);
        request.mirrors = self.mirror.concat();
        let from = self.from.as_deref().map(|path| read_layout(rules, path)).transpose()?;
        request.start = from.or(checked.cloned());
        let problem = Problem::new(rules, &request).map_err(|error| match error {
            ProblemError::Rules(error) => anyhow!(error).context(input::name(&self.rules)),
            ProblemError::NoGrid => anyhow!("{error}, with --size or --map"),
            ProblemError::Size(_) => anyhow!(error).context("--size"),
            _ => error.into(),
        })?;
        ensure!(
            self.planner.is_none() || rules.has_planner(),
            "--planner is for rules that say planner = \"nuclearcraft\""
        );
        Ok(problem)
    }
}

fn map(rules: &Rules, path: &Path) -> Result<Layout> {
    match rules.map(&input::name(path)) {
        Ok(map) => Ok(map.clone()),
        Err(unknown) if !is_file(path) => Err(unknown).context("--map names no file"),
        Err(_) => read_layout(rules, path),
    }
}

//! The options that say what reactor is wanted. `solve` designs one, and `check` holds a design to them.

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum};
use gridsmith_puzzles::Lock;
use gridsmith_puzzles::ic2::{self, COLUMNS, Fuel, Part, ROWS, Regime, Request};

use super::numbers::PackOptions;
use super::source;
use crate::options::amount;
use crate::report::warn;

#[derive(Args)]
pub struct Problem {
    /// Your own design, which `solve` improves: a code, a file that has one, or - for standard input
    #[arg(long, value_name = "CODE-OR-FILE", allow_hyphen_values = true)]
    from: Option<PathBuf>,
    #[command(flatten)]
    aim: Aim,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Args)]
#[command(next_help_heading = "Goal")]
struct Aim {
    /// What to make the most of
    #[arg(long, value_enum, default_value_t = Goal::Output, ignore_case = true)]
    goal: Goal,
    /// The least output that will do, in EU/t or HU/t
    #[arg(long, value_name = "RATE", value_parser = amount, required_if_eq("goal", "cheapest"))]
    at_least: Option<f64>,
    /// A fluid reactor, whose output is heat
    #[arg(long)]
    fluid: bool,
    /// A reactor that a clock turns on and off
    #[arg(long, conflicts_with = "swapped")]
    pulsed: bool,
    /// A "vacuum" reactor, whose coolant cells are swapped for cold ones
    #[arg(long, visible_alias = "vacuum")]
    swapped: bool,
    /// The ticks for which each swap stops the reactor, to report its uptime; no goal or limit counts it
    #[arg(long, value_name = "TICKS", default_value_t = 0.0, value_parser = amount)]
    swap_stop: f64,
    /// A reactor whose hull keeps its heat when it is off, for MOX
    #[arg(long)]
    heat_neutral: bool,
    /// What one unit of a material is worth to you, such as iridium=100; others are worth 1
    #[arg(long, value_name = "MATERIAL=N", value_delimiter = ',', value_parser = named::<String>)]
    price: Vec<(String, f64)>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Goal {
    /// EU/t, or HU/t with --fluid
    Output,
    /// Output for each cell of fuel, with --at-least
    Efficiency,
    /// The cheapest materials, with --at-least
    #[value(alias = "cost")]
    Cheapest,
    /// The most cells of fuel burnt, as for lutetium
    Burn,
    /// The most glowstone or lithium rods charged in an hour
    Breed,
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
struct Limits {
    /// The reactor's columns: 3, and one for each chamber [default: 9]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(3..=9))]
    columns: Option<usize>,
    /// The fuels to burn, such as uranium,mox [default: uranium, or those of --from]
    #[arg(long, value_name = "FUELS", value_delimiter = ',')]
    fuel: Vec<Fuel>,
    /// Use only one kind of rod, which is easier to refuel
    #[arg(long)]
    one_rod: bool,
    /// Parts not to use: names, tags or ids as in `ic2 list`, or `reflectors`, `exchangers` or `vents`
    #[arg(long, visible_alias = "forbid", value_name = "PARTS", value_delimiter = ',', value_parser = Part::group)]
    without: Vec<std::vec::Vec<Part>>,
    /// The most of a part to use, such as iridium=2
    #[arg(long, value_name = "PART=N", value_delimiter = ',', value_parser = named::<Part>)]
    own: Vec<(Part, f64)>,
    /// Keep a slot as it is in --from, or empty: COLUMN,ROW or a rectangle COLUMN,ROW:COLUMN,ROW, from 0;
    /// add =PART to put a part there. May be repeated
    #[arg(long, value_name = "AREA")]
    lock: Vec<Lock<Part>>,
    /// Keep the hull under this share of its capacity; MOX is preheated to just under it [default in `solve`: 85]
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    max_hull: Option<f64>,
    /// Use no reflector that wears out, and no condensator
    #[arg(long)]
    no_running_cost: bool,
    /// Swap a cell when it is this full [default: 90]
    #[arg(long, value_name = "PERCENT", value_parser = percent, requires = "swapped")]
    swap_at: Option<f64>,
    /// The ticks by which any swap must be allowed to be late
    #[arg(long, value_name = "TICKS", requires = "swapped")]
    slack: Option<u32>,
    /// The most swaps in an hour
    #[arg(long, value_name = "N", value_parser = amount, requires = "swapped")]
    max_swaps: Option<f64>,
    #[command(flatten)]
    pack: PackOptions,
}

fn named<T: FromStr<Err: Into<anyhow::Error>>>(text: &str) -> Result<(T, f64)> {
    let (name, number) = text.split_once('=').context("expected NAME=NUMBER")?;
    Ok((name.parse().map_err(Into::into)?, amount(number).map_err(|fault| anyhow!(fault))?))
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let percent = amount(text.trim_end_matches('%')).ok().filter(|it| (1.0..=100.0).contains(it));
    percent.map(|percent| percent / 100.0).ok_or("expected a percentage from 1 to 100")
}

impl Problem {
    pub fn request(&self) -> Result<Request> {
        let (Self { from, aim, limits }, mut request) = (self, Request::default());
        request.pack = limits.pack.read()?;
        request.rules = limits.pack.rules();
        if let Some(from) = from {
            let reading = source::read(from, &request.pack)?;
            reading.warnings.iter().for_each(warn);
            request.start = Some(reading.design);
        }
        request.goal = match aim.goal {
            Goal::Output => ic2::Goal::Output,
            Goal::Efficiency => ic2::Goal::Efficiency,
            Goal::Cheapest => ic2::Goal::Cheapest,
            Goal::Burn => ic2::Goal::FuelBurnt,
            Goal::Breed => ic2::Goal::Breeding,
        };
        request.least_rate = aim.at_least;
        request.is_fluid = aim.fluid;
        request.regime =
            aim.pulsed.then_some(Regime::Pulsed).or(aim.swapped.then_some(Regime::Swapped));
        request.swap_stop = aim.swap_stop;
        request.is_heat_neutral = aim.heat_neutral;
        request.prices.clone_from(&aim.price);
        request.columns = limits.columns;
        request.fuels.clone_from(&limits.fuel);
        request.has_one_kind_of_rod = limits.one_rod;
        request.has_no_running_cost = limits.no_running_cost;
        request.hull_limit = limits.max_hull;
        request.swap_threshold = limits.swap_at;
        request.least_slack = limits.slack;
        request.most_swaps = limits.max_swaps;
        for &(part, count) in &limits.own {
            ensure!(count.fract() == 0.0, "--own: {count} is not a whole number");
            request.stock.insert(part, count as usize);
        }
        request.stock.extend(limits.without.iter().flatten().map(|&part| (part, 0)));
        for lock in &limits.lock {
            let area = lock.area(COLUMNS, ROWS).context("--lock")?;
            request.locks.extend(area.into_iter().map(|(x, y)| (y * COLUMNS + x, lock.part)));
        }
        Ok(request)
    }
}

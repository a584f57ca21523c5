//! The options of `ic2 solve` that say what to design.

use std::str::FromStr;

use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum};
use gridsmith_puzzles::ic2::{self, Brief, COLUMNS, Design, Fuel, Part, ROWS, Regime, Role};

use super::numbers::{PackOptions, RegimeOptions, Rules};
use crate::lock::Lock;
use crate::options::amount;

#[derive(Args)]
#[command(next_help_heading = "Goal")]
pub struct Aim {
    /// What to make the most of
    #[arg(long, value_enum, default_value_t = Goal::Output, ignore_case = true)]
    goal: Goal,
    /// The least output that will do, in EU/t or HU/t
    #[arg(long, value_name = "RATE", value_parser = amount, required_if_eq("goal", "cheapest"))]
    at_least: Option<f64>,
    /// A fluid reactor, whose output is heat
    #[arg(long)]
    fluid: bool,
    #[command(flatten)]
    pub regime: RegimeOptions,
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
    /// The most glowstone rods charged in an hour
    Breed,
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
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
    #[arg(long, visible_alias = "forbid", value_name = "PARTS", value_delimiter = ',')]
    without: Vec<Parts>,
    /// The most of a part to use, such as iridium=2
    #[arg(long, value_name = "PART=N", value_delimiter = ',', value_parser = named::<Part>)]
    own: Vec<(Part, f64)>,
    /// Keep a slot as it is in --from, or empty: COLUMN,ROW or a rectangle COLUMN,ROW:COLUMN,ROW, from 0;
    /// add =PART to put a part there. May be repeated
    #[arg(long, value_name = "AREA")]
    lock: Vec<Lock<Part>>,
    /// Keep the hull under this share of its capacity; MOX is preheated to just under it
    #[arg(long, value_name = "PERCENT", default_value = "85", value_parser = percent)]
    max_hull: f64,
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
    /// Be stable by these rules alone [default: both]
    #[arg(long, value_enum, ignore_case = true)]
    rules: Option<Rules>,
    #[command(flatten)]
    pub pack: PackOptions,
}

/// One part, or all of one role.
#[derive(Clone)]
struct Parts(Vec<Part>);

impl FromStr for Parts {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        let roles: &[Role] = match &*name.trim().to_lowercase() {
            "reflectors" => &[Role::Reflector],
            "exchangers" => &[Role::Exchanger],
            "vents" => &[Role::Vent, Role::ComponentVent],
            _ => return Ok(Self(vec![name.parse()?])),
        };
        Ok(Self(Part::all().filter(|part| roles.contains(&part.role())).collect()))
    }
}

fn named<T: FromStr<Err: Into<anyhow::Error>>>(text: &str) -> Result<(T, f64)> {
    let (name, number) = text.split_once('=').context("expected NAME=NUMBER")?;
    Ok((name.parse().map_err(Into::into)?, amount(number).map_err(|fault| anyhow!(fault))?))
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let percent = amount(text.trim_end_matches('%')).ok().filter(|it| (1.0..=100.0).contains(it));
    percent.map(|percent| percent / 100.0).ok_or("expected a percentage from 1 to 100")
}

pub fn brief(aim: &Aim, limits: &Limits, start: Option<Design>) -> Result<Brief> {
    let mut brief = Brief::default();
    let layout = start.as_ref().map(|start| start.layout).unwrap_or_default();
    brief.pack = limits.pack.read()?;
    brief.rules = limits.rules.map(Into::into);
    brief.goal = match aim.goal {
        Goal::Output => ic2::Goal::Output,
        Goal::Efficiency => ic2::Goal::Efficiency,
        Goal::Cheapest => ic2::Goal::Cheapest,
        Goal::Burn => ic2::Goal::FuelBurnt,
        Goal::Breed => ic2::Goal::Breeding,
    };
    brief.least_rate = aim.at_least.unwrap_or(0.0);
    brief.is_fluid = aim.fluid || start.as_ref().is_some_and(|start| start.is_fluid);
    (brief.regime, brief.is_heat_neutral) = (aim.regime.regime(), aim.heat_neutral);
    if let (Some(start), Regime::AlwaysOn) = (&start, brief.regime) {
        brief.regime = start.regime();
    }
    ensure!(
        aim.regime.swap_stop == 0.0 || brief.regime == Regime::Swapped,
        "--swap-stop is for --swapped"
    );
    for (material, price) in &aim.price {
        brief.prices.set(material, *price).context("--price")?;
    }

    brief.columns = limits.columns.unwrap_or(COLUMNS);
    let own_fuels: Vec<Fuel> = layout.parts().filter_map(Part::fuel).collect();
    brief.fuels = [&limits.fuel, &own_fuels]
        .into_iter()
        .find(|it| !it.is_empty())
        .unwrap_or(&brief.fuels)
        .clone();
    (brief.has_one_kind_of_rod, brief.has_no_running_cost) =
        (limits.one_rod, limits.no_running_cost);
    brief.hull_limit = limits.max_hull;
    if brief.regime == Regime::Swapped {
        brief.swapping.threshold = limits.swap_at.unwrap_or(brief.swapping.threshold);
        brief.swapping.least_slack = limits.slack.unwrap_or(0);
        brief.swapping.most_per_hour = limits.max_swaps.unwrap_or(f64::INFINITY);
    }
    // What the player has built, they own, even if the pack does not offer it.
    let foreign =
        layout.counts().into_iter().filter(|it| it.0.fuel().is_none() && !brief.pack.offers(it.0));
    brief.stock = foreign.collect();
    for &(part, count) in &limits.own {
        ensure!(count.fract() == 0.0, "--own: {count} is not a whole number");
        brief.stock.insert(part, count as usize);
    }
    brief.stock.extend(limits.without.iter().flat_map(|parts| &parts.0).map(|&part| (part, 0)));
    for lock in &limits.lock {
        for (x, y) in lock.area(COLUMNS, ROWS).context("--lock")? {
            let (slot, part) = (y * COLUMNS + x, lock.part.unwrap_or(layout.0[y][x]));
            let earlier = brief.locks.insert(slot, part);
            ensure!(earlier.is_none_or(|it| it == part), "--lock gives ({x}, {y}) two parts");
        }
    }
    brief.start = start;
    Ok(brief)
}

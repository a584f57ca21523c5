//! The parts that one annealing run draws from.

use gridsmith_run::Random;

use super::tuning::{BROAD_SHARE, WITHOUT_FRAGILE_SHARE};
use crate::ic2::evaluate::incremental::Problem;
use crate::ic2::evaluate::space::{keep_to_rod, part_of};
use crate::ic2::rules::brief::Goal;
use crate::ic2::rules::{Numbers, Part, Regime, Role};

/// Whether a store holds only a few ticks of the heat that it moves. The one-step evaluator knows mean flows and
/// no capacities, so it cannot tell whether such a part breaks. No built-in pack has one.
fn is_fragile(it: &Numbers) -> bool {
    // An exchanger can send 36 to any store, however little that moves by itself.
    let per_tick = (it.vent + it.draw + 4 * it.side + it.core).max(36);
    it.is_store() && it.capacity < 8 * per_tick
}

/// If the brief allows only one kind of rod: chooses it, and makes every rod in `ids` that kind.
pub fn keep_one_kind_of_rod(
    problem: &Problem,
    ids: &mut Vec<u8>,
    random: &mut Random,
) -> Option<Part> {
    let brief = Some(&problem.brief).filter(|brief| brief.has_one_kind_of_rod)?;
    let is_rod = |part: &Part| part.fuel().is_some() && brief.most(*part) > 0;
    let present =
        brief.locks.values().copied().chain(ids.iter().map(|&id| part_of(id))).find(is_rod);
    let rod = present.or(random.pick(&Vec::from_iter(Part::all().filter(is_rod))).copied())?;
    keep_to_rod(&problem.space, ids, rod);
    Some(rod)
}

/// The id of each part, as often as it should be drawn.
pub fn palette(
    problem: &Problem,
    only_rod: Option<Part>,
    is_hot: bool,
    random: &mut Random,
) -> Vec<u8> {
    let (brief, pack) = (&problem.brief, problem.brief.numbers());
    let most = |part: Part| problem.space.most(part.id());
    let allowed = || Part::all().filter(|&part| most(part) > 0);
    // Each run trusts its own choice of the fragile parts, so that one that always breaks cannot spoil all runs.
    let left_out: Vec<Part> = allowed()
        .filter(|&part| is_fragile(&pack[part]) && random.chance(WITHOUT_FRAGILE_SHARE))
        .collect();
    let usable = || allowed().filter(|part| !left_out.contains(part));
    let slots = brief.free_slots().count();
    let is_plentiful = |part: Part| most(part) >= slots;
    // Within a role that has one job, a part is of no use beside a better one in plenty.
    let is_best = |part: Part, strength: &dyn Fn(&Numbers) -> i64| {
        let mut rivals =
            usable().filter(|&other| other.role() == part.role() && is_plentiful(other));
        !rivals.any(|other| (strength(&pack[other]), part) > (strength(&pack[part]), other))
    };
    let counts_cost = brief.goal == Goal::Cheapest;
    let is_broad = random.chance(BROAD_SHARE) || counts_cost;
    let has_cells =
        brief.regime == Regime::Swapped && usable().any(|part| part.role() == Role::Coolant);
    let has_vents = !has_cells || is_broad && random.chance(0.5);
    let best_vent =
        usable().filter(|&it| is_plentiful(it)).map(|it| pack[it].vent).max().unwrap_or(0);
    let best_side =
        usable().filter(|&it| is_plentiful(it)).map(|it| pack[it].side).max().unwrap_or(0);

    let weight = |part: Part| {
        let numbers = &pack[part];
        match numbers.role {
            Role::Empty => 1,
            Role::Rod(_) if only_rod.is_some() => 3 * usize::from(only_rod == Some(part)),
            Role::Rod(_) => 1 + usize::from(numbers.cells > 1),
            Role::Breeder => 4,
            Role::Reflector => usize::from(
                counts_cost || is_best(part, &|it| if it.life == 0 { i64::MAX } else { it.life }),
            ),
            Role::Coolant if has_cells => {
                3 * usize::from(counts_cost || is_best(part, &|it| it.capacity))
            }
            Role::Plating if brief.goal == Goal::Breeding => {
                2 * usize::from(is_best(part, &|it| it.hull))
            }
            Role::Vent | Role::ComponentVent | Role::Exchanger if !has_vents => 0,
            Role::Vent if numbers.vent >= best_vent => 5,
            Role::Vent => {
                usize::from(is_broad || 2 * numbers.vent > best_vent || is_hot && numbers.draw > 0)
            }
            Role::ComponentVent => 4,
            Role::Exchanger if is_hot && numbers.core > 0 => 0,
            Role::Exchanger if numbers.side >= best_side => 2,
            Role::Exchanger => usize::from(is_broad),
            Role::Coolant | Role::Plating | Role::Condensator => 0,
        }
    };
    usable().flat_map(|part| std::iter::repeat_n(part.id(), weight(part))).collect()
}

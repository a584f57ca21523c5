//! Clauses, and the SAT library that decides them.

use std::cell::Cell;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use gridsmith_run::Random;

/// The decisions made, or the clauses added, between two checks whether to stop.
const POLL_INTERVAL: u32 = 2048;

struct Limits<'a> {
    should_stop: &'a dyn Fn() -> bool,
    until_asking: Cell<u32>,
    /// The conflicts that the call under way may still have.
    conflicts: u64,
}

impl Callbacks for Limits<'_> {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        self.conflicts = self.conflicts.saturating_sub(matches!(kind, ClauseKind::Learnt).into());
    }

    fn stop(&self) -> bool {
        if self.until_asking.get() == 0 && (self.should_stop)() {
            return true;
        }
        self.until_asking.set(self.until_asking.get().checked_sub(1).unwrap_or(POLL_INTERVAL));
        self.conflicts == 0
    }
}

pub struct Formula<'a> {
    solver: Solver<Limits<'a>>,
    clause: Vec<Lit>,
    clauses_added: u32,
    is_abandoned: bool,
    /// A literal that always holds.
    pub truth: Lit,
}

impl<'a> Formula<'a> {
    pub fn new(random: &mut Random, should_stop: &'a dyn Fn() -> bool) -> Self {
        let options = SolverOpts {
            random_seed: 1.0 + random.below(1 << 30) as f64,
            // The default keeps learnt clauses in proportion to the original ones, of which an order encoding has many.
            min_learnts_lim: 2000,
            learntsize_factor: 0.05,
            ..SolverOpts::default()
        };
        let mut solver =
            Solver::new(options, Limits { should_stop, until_asking: Cell::new(0), conflicts: 0 });
        let truth = Lit::new(solver.new_var_default(), true);
        solver.add_clause_reuse(&mut vec![truth]);
        Self { solver, clause: Vec::new(), clauses_added: 0, is_abandoned: false, truth }
    }

    /// Whether the search was told to stop while clauses were added. The rest are dropped, and nothing is solved.
    pub fn is_abandoned(&self) -> bool {
        self.is_abandoned
    }

    /// A new literal, with the value that the search tries first.
    pub fn fresh(&mut self, first_try: bool) -> Lit {
        Lit::new(self.solver.new_var_default(), !first_try)
    }

    /// A literal that holds just when one of the two does, and that the search never guesses.
    pub fn either(&mut self, [a, b]: [Lit; 2]) -> Lit {
        let either = Lit::new(self.solver.new_var(lbool::UNDEF, false), true);
        self.add([!a, either]);
        self.add([!b, either]);
        self.add([a, b, !either]);
        either
    }

    /// Requires one of `literals`.
    pub fn add(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.clauses_added = self.clauses_added.wrapping_add(1);
        if self.clauses_added.is_multiple_of(POLL_INTERVAL) && !self.is_abandoned {
            self.is_abandoned = (self.solver.cb().should_stop)();
        }
        if self.is_abandoned {
            return;
        }
        self.clause.clear();
        self.clause.extend(literals);
        if !self.clause.contains(&self.truth) {
            self.solver.add_clause_reuse(&mut self.clause);
        }
    }

    /// A literal that holds just when all of `literals` do.
    pub fn all_of(&mut self, literals: &[Lit]) -> Lit {
        let all = self.fresh(false);
        literals.iter().for_each(|&literal| self.add([!all, literal]));
        self.add(literals.iter().map(|&literal| !literal).chain([all]));
        all
    }

    pub fn at_most_one(&mut self, literals: &[Lit]) {
        if literals.len() <= 6 {
            for (index, &one) in literals.iter().enumerate() {
                literals[..index].iter().for_each(|&other| self.add([!one, !other]));
            }
            return;
        }
        // Chen's product encoding: at most one row, and at most one column.
        let width = literals.len().isqrt() + 1;
        let [rows, columns] = [literals.len().div_ceil(width), width]
            .map(|it| Vec::from_iter((0..it).map(|_| self.fresh(false))));
        for (index, &literal) in literals.iter().enumerate() {
            self.add([!literal, rows[index / width]]);
            self.add([!literal, columns[index % width]]);
        }
        self.at_most_one(&rows);
        self.at_most_one(&columns);
    }

    pub fn at_most(&mut self, most: usize, literals: &[Lit]) {
        if let Some(&too_many) = self.totalizer(most + 1, literals).get(most) {
            self.add([!too_many]);
        }
    }

    /// A totalizer: entry `k`, for `k` below `limit`, holds if more than `k` of `literals` do.
    fn totalizer(&mut self, limit: usize, literals: &[Lit]) -> Vec<Lit> {
        if literals.len() <= 1 {
            return literals.to_vec();
        }
        let (left, right) = literals.split_at(literals.len() / 2);
        let (left, right) = (self.totalizer(limit, left), self.totalizer(limit, right));
        let sum: Vec<Lit> = (0..limit.min(literals.len())).map(|_| self.fresh(false)).collect();
        let at_least =
            |totalizer: &[Lit], count: usize| count.checked_sub(1).map(|index| !totalizer[index]);
        for (a, b) in (0..=left.len()).flat_map(|a| (0..=right.len()).map(move |b| (a, b))) {
            if (1..=sum.len()).contains(&(a + b)) {
                self.add(
                    [at_least(&left, a), at_least(&right, b), Some(sum[a + b - 1])]
                        .into_iter()
                        .flatten(),
                );
            }
        }
        sum
    }

    /// Whether the clauses can all hold, if that is settled within `conflicts` and before it has to stop.
    pub fn solve(&mut self, conflicts: u64) -> Option<bool> {
        if self.is_abandoned {
            return None;
        }
        self.solver.cb_mut().conflicts = conflicts.max(1);
        let result = self.solver.solve_limited(&[]);
        (result != lbool::UNDEF).then_some(result == lbool::TRUE)
    }

    /// In the last solution.
    pub fn holds(&self, literal: Lit) -> bool {
        self.solver.value_lit(literal) == lbool::TRUE
    }

    pub fn conflicts(&self) -> u64 {
        self.solver.num_conflicts()
    }
}

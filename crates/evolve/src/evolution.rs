//! The algorithm: breed a generation, let it in, and now and then let the islands trade.

use gridsmith_run::{Control, Progress, Random};

use crate::genome::rank;
use crate::settings::require;
use crate::{
    Context, Exchange, Fitness, Genome, Member, Replacement, Ring, Settings, SettingsError, workers,
};

/// All that a run needs to carry on exactly as it would have, given the same [`Settings`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct State<G, F> {
    generations: u64,
    /// Each island's members, best first. They are empty until the first generation is whole.
    islands: Vec<Vec<Member<G, F>>>,
}

impl<G, F> State<G, F> {
    fn check(&self, settings: &Settings) -> Result<(), SettingsError> {
        settings.check()?;
        let Settings { islands, population, .. } = *settings;
        require(self.islands.len() == islands, "islands", islands as f64, "as when the run began")?;
        let expected = if self.generations == 0 { 0 } else { population };
        let fits = self.islands.iter().all(|island| island.len() == expected);
        require(fits, "population", population as f64, "as when the run began")
    }

    /// How many generations are finished, the first, random one included.
    pub fn generations(&self) -> u64 {
        self.generations
    }

    /// Every member, island by island, best first on each.
    pub fn members(&self) -> impl Iterator<Item = &Member<G, F>> + Clone {
        self.islands.iter().flatten()
    }
}

/// A place for one child. It keeps the memory of whichever genome last lost its place.
struct Cradle<G, F> {
    child: Option<Member<G, F>>,
    parents: [usize; 2],
    is_bred: bool,
}

type MemberOf<P, G> = Member<G, <G as Genome<P>>::Fitness>;

/// A run of the genetic algorithm for genomes `G` of a problem `P`, on the current rayon pool.
pub struct Evolution<P: ?Sized, G: Genome<P>> {
    settings: Settings,
    state: State<G, G::Fitness>,
    cradles: Vec<Cradle<G, G::Fitness>>,
    scratches: Vec<G::Scratch>,
    exchange: Box<dyn Exchange<MemberOf<P, G>> + Send + Sync>,
}

impl<P: Sync + ?Sized, G: Genome<P>> Evolution<P, G> {
    /// A run that has not started. Its islands trade in a [`Ring`].
    pub fn new(settings: Settings) -> Result<Self, SettingsError> {
        settings.check()?;
        Self::resume(
            settings,
            State { generations: 0, islands: vec![Vec::new(); settings.islands] },
        )
    }

    /// Carries on from a [`state`](Self::state) that was saved under the same settings.
    pub fn resume(settings: Settings, state: State<G, G::Fitness>) -> Result<Self, SettingsError> {
        state.check(&settings)?;
        Ok(Self {
            settings,
            state,
            cradles: Vec::new(),
            scratches: Vec::new(),
            exchange: Box::new(Ring),
        })
    }

    /// Changes the rules from the next generation on. The population and the islands must stay.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), SettingsError> {
        self.state.check(&settings)?;
        self.settings = settings;
        Ok(())
    }

    /// Lets the islands trade in another way.
    #[must_use]
    pub fn with_exchange(
        mut self,
        exchange: impl Exchange<MemberOf<P, G>> + Send + Sync + 'static,
    ) -> Self {
        self.exchange = Box::new(exchange);
        self
    }

    /// The run as of its last whole generation.
    pub fn state(&self) -> &State<G, G::Fitness> {
        &self.state
    }

    /// The best member, once there is a generation.
    pub fn best(&self) -> Option<&MemberOf<P, G>> {
        let leaders = self.state.islands.iter().filter_map(|island| island.first());
        leaders.min_by(|a, b| b.fitness.compare(&a.fitness))
    }

    /// The generations finished, and the best and mean score.
    pub fn progress(&self) -> Progress {
        let scores = self.state.members().map(|member| member.fitness.score());
        Progress {
            work: self.state.generations,
            best: self.best().map_or(0.0, |best| best.fitness.score()),
            mean: scores.clone().sum::<f64>() / scores.count().max(1) as f64,
        }
    }

    /// Steps until `control` says that the budget is over, and reports to it after each generation.
    pub fn run(&mut self, problem: &P, control: &dyn Control) {
        while !control.is_over(self.state.generations) {
            self.step(problem, control, |_| {});
            control.report(self.progress());
        }
    }

    /// Makes one generation, and shows each child to `inspect` before it wins or loses a place.
    ///
    /// If `control` asks to stop meanwhile, the children so far are still shown, but the state stays
    /// as it was, and the result is false.
    pub fn step(
        &mut self,
        problem: &P,
        control: &dyn Control,
        inspect: impl FnMut(&MemberOf<P, G>),
    ) -> bool {
        let brood = match self.state.generations {
            0 => self.settings.population,
            _ => self.settings.population - self.settings.elites(),
        };
        self.breed(problem, control, brood);
        let bred = self.cradles.iter().filter(|cradle| cradle.is_bred);
        bred.filter_map(|cradle| cradle.child.as_ref()).for_each(inspect);
        if control.should_stop() || self.cradles.iter().any(|cradle| !cradle.is_bred) {
            return false;
        }
        for (island, cradles) in self.state.islands.iter_mut().zip(self.cradles.chunks_mut(brood)) {
            admit(island, cradles, &self.settings);
        }
        self.state.generations += 1;
        if self.settings.islands > 1
            && self.state.generations.is_multiple_of(self.settings.migration_interval)
        {
            self.migrate();
        }
        true
    }

    /// Scores every member afresh, for use after a change in the problem.
    pub fn rescore(&mut self, problem: &P, control: &dyn Control) {
        let (seed, generation) = (self.settings.seed, self.state.generations);
        let spent = control.spent(generation);
        for (island, members) in (0..).zip(&mut self.state.islands) {
            workers::for_each(
                members,
                &mut self.scratches,
                || G::scratch(problem),
                |index, member, scratch| {
                    let random = &mut Random::stream(seed, &[generation, island, index as u64]);
                    member.fitness = member.genome.fitness(&mut Context {
                        problem,
                        scratch,
                        random,
                        control,
                        spent,
                    });
                },
            );
            rank(members);
        }
    }

    fn breed(&mut self, problem: &P, control: &dyn Control, brood: usize) {
        let Self { settings, state, cradles, scratches, .. } = self;
        let spent = control.spent(state.generations);
        cradles.resize_with(brood * settings.islands, || Cradle {
            child: None,
            parents: [0; 2],
            is_bred: false,
        });
        workers::for_each(
            cradles,
            scratches,
            || G::scratch(problem),
            |index, cradle, scratch| {
                cradle.is_bred = !control.should_stop();
                if cradle.is_bred {
                    let random =
                        &mut Random::stream(settings.seed, &[state.generations, index as u64]);
                    let cx = &mut Context { problem, scratch, random, control, spent };
                    make_child(cradle, &state.islands[index / brood], index % brood, settings, cx);
                }
            },
        );
    }

    /// The migrants take the places of the worst members, where they are better.
    fn migrate(&mut self) {
        let leaving = |island: &Vec<_>| island[..self.settings.migrants].to_vec();
        let mut migrants: Vec<Vec<_>> = self.state.islands.iter().map(leaving).collect();
        self.exchange.exchange(&mut migrants);
        for (island, arrivals) in self.state.islands.iter_mut().zip(migrants) {
            island.extend(arrivals);
            rank(island);
            island.truncate(self.settings.population);
        }
    }
}

fn make_child<P: ?Sized, G: Genome<P>>(
    cradle: &mut Cradle<G, G::Fitness>,
    island: &[MemberOf<P, G>],
    number: usize,
    settings: &Settings,
    cx: &mut Context<P, G::Scratch>,
) {
    let mut genome = if island.is_empty() {
        G::random(cx)
    } else {
        let first = match settings.replacement {
            Replacement::NearerParent => number,
            _ => settings.draw_rank(cx.random),
        };
        let mut genome = match cradle.child.take() {
            Some(Member { mut genome, .. }) => {
                genome.clone_from(&island[first].genome);
                genome
            }
            None => island[first].genome.clone(),
        };
        cradle.parents = [first; 2];
        if cx.random.chance(settings.crossover_rate) {
            cradle.parents[1] = settings.draw_rank(cx.random);
            genome.cross(&island[cradle.parents[1]].genome, cx);
        }
        genome.mutate(cx);
        genome
    };
    genome.repair(cx);
    genome.improve(cx);
    cradle.child = Some(Member { fitness: genome.fitness(cx), genome });
}

fn admit<P: ?Sized, G: Genome<P>>(
    island: &mut Vec<MemberOf<P, G>>,
    cradles: &mut [Cradle<G, G::Fitness>],
    settings: &Settings,
) {
    match settings.replacement {
        _ if island.is_empty() => {
            island.extend(cradles.iter_mut().filter_map(|cradle| cradle.child.take()))
        }
        Replacement::Generational { elites } => {
            let children = cradles.iter_mut().filter_map(|cradle| cradle.child.as_mut());
            island[elites..]
                .iter_mut()
                .zip(children)
                .for_each(|(old, child)| std::mem::swap(old, child));
        }
        Replacement::Best => {
            island.splice(0..0, cradles.iter_mut().filter_map(|cradle| cradle.child.take()));
            rank(island);
            let losers = island.drain(settings.population..);
            cradles.iter_mut().zip(losers).for_each(|(cradle, loser)| cradle.child = Some(loser));
        }
        Replacement::NearerParent => {
            for Cradle { child, parents: [first, second], .. } in cradles {
                let Some(child) = child else { continue };
                let distance = |parent: usize| child.genome.distance(&island[parent].genome);
                let nearer = if distance(*second) < distance(*first) { *second } else { *first };
                if child.fitness.compare(&island[nearer].fitness).is_ge() {
                    std::mem::swap(&mut island[nearer], child);
                }
            }
        }
    }
    rank(island);
}

//! The algorithm: breed a generation, let it in, and now and then let the islands trade.

use gridsmith_run::{Control, Progress, Random};

use crate::brood::{Cradle, MemberOf, admit, make_child, settle};
use crate::genome::rank;
use crate::link::{Link, Local, Parcel, Share};
use crate::settings::require;
use crate::{Context, Fitness, Genome, Member, Settings, SettingsError, workers};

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

/// A run of the genetic algorithm for genomes `G` of a problem `P`, on the current rayon pool.
pub struct Evolution<P: ?Sized, G: Genome<P>> {
    settings: Settings,
    state: State<G, G::Fitness>,
    cradles: Vec<Cradle<G, G::Fitness>>,
    scratches: Vec<G::Scratch>,
    link: Option<Link<MemberOf<P, G>>>,
}

impl<P: Sync + ?Sized, G: Genome<P>> Evolution<P, G> {
    /// A run that has not started. Each island sends its migrants to the next, in a ring.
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
        Ok(Self { settings, state, cradles: Vec::new(), scratches: Vec::new(), link: None })
    }

    /// Changes the rules from the next generation on. The population and the islands must stay.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), SettingsError> {
        self.state.check(&settings)?;
        self.settings = settings;
        Ok(())
    }

    /// Shares the work from now on with the other ranks of `exchange`. The result stays the same.
    ///
    /// Every rank must start from the same state and make the same calls, with controls that give the same
    /// answers; a rank's own clock belongs in [`Exchange::should_stop`](crate::Exchange::should_stop). After each
    /// call all hold the whole state. [`step`](Self::step) shares out one generation's children.
    /// [`advance`](Self::advance) shares out the islands where they divide evenly, and then sends nothing
    /// between migrations.
    #[cfg(feature = "serde")]
    pub fn distribute(&mut self, exchange: std::sync::Arc<dyn crate::Exchange>)
    where
        MemberOf<P, G>: serde::Serialize + serde::de::DeserializeOwned,
    {
        self.link = Some(Link::new(exchange));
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
        Progress::new(
            self.state.generations,
            self.best().map_or(0.0, |best| best.fitness.score()),
            scores.clone().sum::<f64>() / scores.count().max(1) as f64,
        )
    }

    /// Steps until `control` says that the budget is over, and reports to it at each migration.
    pub fn run(&mut self, problem: &P, control: &dyn Control) {
        while self.advance(problem, control, |_| {}) {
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
        let ranks = self.link.as_ref().map(|link| (link.exchange.rank(), link.exchange.ranks()));
        let share = ranks.map_or(Share::All, |(rank, ranks)| Share::Children(rank, ranks));
        let is_whole = self.make_generation(problem, control, share, inspect);
        if is_whole {
            self.migrate_if_due();
        }
        is_whole
    }

    /// Makes the first generation, or all those up to the next migration or the end of the budget. It shows
    /// `inspect` the children that this process holds, and is false if it was stopped or had nothing to do.
    pub fn advance(
        &mut self,
        problem: &P,
        control: &dyn Control,
        mut inspect: impl FnMut(&MemberOf<P, G>),
    ) -> bool {
        let (interval, start) = (self.settings.migration_interval, self.state.generations);
        let next_migration =
            if start == 0 { 1 } else { (start / interval + 1).saturating_mul(interval) };
        let is_due =
            |generations: u64| generations < next_migration && control.spent(generations) < 1.0;
        let ranks = self.link.as_ref().map(|link| (link.exchange.rank(), link.exchange.ranks()));
        let islands = ranks.filter(|&(_, ranks)| self.settings.islands.is_multiple_of(ranks));
        let before = islands.map(|_| self.state.clone());
        let mut is_whole = !control.is_over(start);
        while is_whole && is_due(self.state.generations) {
            is_whole = match islands {
                Some((rank, ranks)) => self.make_generation(
                    problem,
                    control,
                    Share::Islands(rank, ranks),
                    &mut inspect,
                ),
                None => self.step(problem, control, &mut inspect),
            };
        }
        if let Some(((rank, ranks), before)) = islands.zip(before) {
            is_whole = self.gather_islands(Share::Islands(rank, ranks), is_whole);
            if is_whole { self.migrate_if_due() } else { self.state = before }
        }
        is_whole
    }

    fn make_generation(
        &mut self,
        problem: &P,
        control: &dyn Control,
        share: Share,
        inspect: impl FnMut(&MemberOf<P, G>),
    ) -> bool {
        let brood = match self.state.generations {
            0 => self.settings.population,
            _ => self.settings.population - self.settings.elites(),
        };
        let exchange = self.link.as_ref().map(|link| link.exchange.clone());
        let control = &Local { control, exchange: exchange.as_deref() };
        self.breed(problem, control, brood, share);
        let mut own =
            (0..).zip(&self.cradles).filter(|(child, _)| share.has_child(*child, child / brood));
        let mut is_whole = !control.should_stop() && own.all(|(_, cradle)| cradle.is_bred);
        if matches!(share, Share::Children(..)) {
            is_whole = self.gather_children(is_whole);
        }
        let bred = self.cradles.iter().filter(|cradle| cradle.is_bred);
        bred.filter_map(|cradle| cradle.child.as_ref()).for_each(inspect);
        if is_whole {
            let islands =
                self.state.islands.iter_mut().zip(self.cradles.chunks_mut(brood)).enumerate();
            for (_, (island, cradles)) in islands.filter(|(number, _)| share.has_island(*number)) {
                admit(island, cradles, &self.settings);
            }
            self.state.generations += 1;
        }
        is_whole
    }

    fn gather_children(&mut self, is_whole: bool) -> bool {
        let Some(link) = &self.link else { return is_whole };
        let bred = (0..).zip(&self.cradles).filter(|(_, cradle)| cradle.is_bred);
        let mine: Vec<Parcel<_>> =
            bred.filter_map(|(place, it)| Some((place, it.parents, it.child.as_ref()?))).collect();
        let (theirs, is_whole) = link.trade(&mine, is_whole);
        for (place, parents, child) in theirs {
            self.cradles[place] = Cradle { child: Some(child), parents, is_bred: true };
        }
        is_whole
    }

    fn gather_islands(&mut self, share: Share, is_whole: bool) -> bool {
        let (Some(link), islands) = (&self.link, &mut self.state.islands) else { return is_whole };
        islands
            .iter_mut()
            .enumerate()
            .filter(|it| !share.has_island(it.0))
            .for_each(|it| it.1.clear());
        let members = (0..)
            .zip(&*islands)
            .flat_map(|(place, it)| it.iter().map(move |member| (place, [0; 2], member)));
        let (theirs, is_whole) = link.trade(&members.collect::<Vec<_>>(), is_whole);
        theirs.into_iter().for_each(|(place, _, member)| islands[place].push(member));
        is_whole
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

    fn breed(&mut self, problem: &P, control: &dyn Control, brood: usize, share: Share) {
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
                cradle.is_bred = share.has_child(index, index / brood) && !control.should_stop();
                if cradle.is_bred {
                    let random =
                        &mut Random::stream(settings.seed, &[state.generations, index as u64]);
                    let cx = &mut Context { problem, scratch, random, control, spent };
                    make_child(cradle, &state.islands[index / brood], index % brood, settings, cx);
                }
            },
        );
    }

    fn migrate_if_due(&mut self) {
        let Self { settings, state, .. } = self;
        if settings.islands > 1 && state.generations.is_multiple_of(settings.migration_interval) {
            let mut migrants: Vec<_> =
                state.islands.iter().map(|it| it[..settings.migrants].to_vec()).collect();
            migrants.rotate_right(1);
            state
                .islands
                .iter_mut()
                .zip(migrants)
                .for_each(|(island, arrivals)| settle(island, arrivals, settings));
        }
    }
}

//! The choices and options that are still allowed at a node of the branch-and-bound tree.

use gridsmith_paths::{Ports, Side};

use super::model::{Choice, Model};

/// A set of the numbers of a cell's choices.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Choices([u64; 4]);

impl Choices {
    pub fn numbers(self) -> impl Iterator<Item = usize> {
        self.0.into_iter().enumerate().flat_map(|(place, mut word)| {
            std::iter::from_fn(move || {
                let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
                word &= word - 1;
                Some(64 * place + bit)
            })
        })
    }

    pub fn retain(&mut self, mut keeps: impl FnMut(usize) -> bool) {
        *self = self.numbers().filter(|&number| keeps(number)).collect();
    }
}

impl FromIterator<usize> for Choices {
    fn from_iter<I: IntoIterator<Item = usize>>(numbers: I) -> Self {
        let mut choices = Self::default();
        numbers.into_iter().for_each(|number| choices.0[number / 64] |= 1 << (number % 64));
        choices
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Domain {
    /// By cell.
    pub choices: Vec<Choices>,
    /// By demand and option.
    pub options: Vec<Vec<bool>>,
}

impl Domain {
    /// All that a forest can do whose leaves are ends.
    pub fn new(model: &Model) -> Self {
        let mut is_served = vec![false; model.cells()];
        for demand in model.demands.iter().filter(|it| it.penalty.is_none()) {
            demand.ends.iter().for_each(|&end| is_served[end] = true);
        }
        let allows = |cell: usize, choice: Choice| match (choice.entry, choice.exits.is_empty()) {
            _ if !model.inward[cell].covers(choice.ports()) => false,
            (None, true) => !is_served[cell],
            (None, false) => model.root_at[cell].is_some(),
            (Some(_), is_leaf) => !is_leaf || model.is_end[cell],
        };
        let choices =
            |cell| (0..model.choices.len()).filter(|&it| allows(cell, model.choices[it])).collect();
        let options = model.demands.iter().map(|demand| {
            (0..=demand.roots).map(|it| it < demand.roots || demand.penalty.is_some()).collect()
        });
        Self { choices: (0..model.cells()).map(choices).collect(), options: options.collect() }
    }

    /// Whether `demand` may be in a tree of `layer`.
    pub fn reaches(&self, model: &Model, demand: usize, layer: usize) -> bool {
        model.roots_in(demand, layer).any(|root| self.options[demand][root])
    }

    /// Drops all that nothing else can go with, and says whether each cell and each demand has something left.
    pub fn propagate(&mut self, model: &Model) -> bool {
        loop {
            let before = self.clone();
            self.match_roots(model);
            self.match_neighbours(model);
            if *self == before {
                return !self.choices.contains(&Choices::default())
                    && self.options.iter().all(|options| options.contains(&true));
            }
        }
    }

    /// An end that is served is in a layer of its demand, and a demand's root is a root.
    fn match_roots(&mut self, model: &Model) {
        let is_root = |choice: Choice| choice.entry.is_none() && !choice.exits.is_empty();
        for (number, demand) in model.demands.iter().enumerate() {
            for (root, &cell) in model.roots[..demand.roots].iter().enumerate() {
                let can_root = self.choices[cell].numbers().any(|it| is_root(model.choices[it]));
                self.options[number][root] &= can_root;
            }
            if self.options[number][demand.roots] {
                continue;
            }
            for &end in &demand.ends {
                let mut choices = self.choices[end];
                choices.retain(|it| match (model.choices[it], model.root_at[end]) {
                    (Choice { entry: Some((layer, _)), .. }, _) => {
                        self.reaches(model, number, layer)
                    }
                    (choice, Some(root)) if is_root(choice) => {
                        root < demand.roots && self.options[number][root]
                    }
                    _ => false,
                });
                self.choices[end] = choices;
            }
        }
    }

    /// In each layer, an exit needs an entry of the neighbour, and an entry an exit.
    fn match_neighbours(&mut self, model: &Model) {
        let place = |cell: usize, layer: usize| cell * model.layers + layer;
        let mut entries = vec![Ports::NONE; model.cells() * model.layers];
        let mut exits = entries.clone();
        for (cell, choices) in self.choices.iter().enumerate() {
            for choice in choices.numbers().map(|it| model.choices[it]) {
                let Some(layer) = model.layer_at(cell, choice) else { continue };
                let beyond = |side: Side| place(side.across(cell, model.width), layer);
                choice.exits.sides().for_each(|side| entries[beyond(side)] |= side.opposite());
                choice.entry.inspect(|&(_, side)| exits[beyond(side)] |= side.opposite());
            }
        }
        for (cell, choices) in self.choices.iter_mut().enumerate() {
            choices.retain(|number| {
                let choice = model.choices[number];
                model.layer_at(cell, choice).is_none_or(|layer| {
                    exits[place(cell, layer)].covers(choice.exits)
                        && choice.entry.is_none_or(|it| entries[place(cell, layer)].has(it.1))
                })
            });
        }
    }
}

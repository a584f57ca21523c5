//! Fits the network and the promises to one episode's TD errors, by stochastic gradient steps.

use gridsmith_run::Random;

use super::episode::{self, Layer, soft_max};
use super::table::{Table, Vector, add_scaled};
use crate::tetris::evaluate::features::{self, GAIN};
use crate::tetris::evaluate::network::{HIDDEN, LINEAR};
use crate::tetris::evaluate::promise::for_each_offer;
use crate::tetris::parameters::training::{BATCH, LOSS_TEMPERATURE, PROMISE_TEMPERATURE};
use crate::tetris::rules::Kind;
use crate::tetris::solve::game::{Game, State};

/// One board's pass through the network.
struct Pass {
    sums: Vector,
    gains: Vector,
    error: f32,
}

/// One episode's sequence, and all that follows from it.
pub struct Trainer<'a> {
    pub pieces: &'a [Kind],
    pub game: &'a Game<'a>,
    /// The share of the full learning rate.
    pub rate: f32,
}

impl Trainer<'_> {
    #[inline(always)]
    pub fn fit_network(&self, table: &mut Table, layers: &[Layer], random: &mut Random) {
        let boards: usize = layers.iter().map(|layer| layer.states.len()).sum();
        for _ in 0..boards / BATCH {
            if let Some(layer) = random.pick(layers) {
                self.fit_batch(table, layer, random);
            }
        }
    }

    #[inline(always)]
    fn fit_batch(&self, table: &mut Table, layer: &Layer, random: &mut Random) {
        let number = layer.states[0].number as usize;
        let (mut biases, mut gains) = ([0.0; HIDDEN], [0.0; HIDDEN]);
        let mut shared = Vec::new();
        features::of_pieces(&self.pieces[number..], number, |feature| shared.push(feature));
        for &feature in &shared {
            table.add_to(&mut biases, feature);
            table.add_to(&mut gains, feature + GAIN);
        }
        let mut batch = Vec::with_capacity(BATCH);
        for _ in 0..BATCH {
            let index = random.below(layer.states.len());
            let state = &layer.states[index];
            let value = layer.ranks[index] - self.game.base_rank(state);
            let pass = Pass { sums: biases, gains, error: value as f32 + layer.td_errors[index] };
            batch.push((state, self.forward(table, state, pass)));
        }
        let baseline = soft_max(batch.iter().map(|(_, pass)| pass.error), LOSS_TEMPERATURE);
        let (mut bias_gradient, mut gain_gradient) = ([0.0; HIDDEN], [0.0; HIDDEN]);
        for (state, pass) in &batch {
            let gradient = LOSS_TEMPERATURE
                * (BATCH as f32 * ((pass.error - baseline) / LOSS_TEMPERATURE).exp() - 1.0);
            let (on_sums, on_gains) = self.backward(table, state, pass, gradient);
            add_scaled(&mut bias_gradient, &on_sums, 1.0);
            add_scaled(&mut gain_gradient, &on_gains, 1.0);
        }
        let (on_biases, on_gains) =
            (table.step(bias_gradient, self.rate), table.gain_step(gain_gradient, self.rate));
        for &feature in &shared {
            table.apply(feature, &on_biases);
            table.apply(feature + GAIN, &on_gains);
        }
    }

    /// Completes the sums, and takes the network's value off the error.
    #[inline(always)]
    fn forward(&self, table: &Table, state: &State, mut pass: Pass) -> Pass {
        for feature in self.game.count(state).features {
            table.add_to(&mut pass.sums, feature.into());
            table.add_to(&mut pass.gains, usize::from(feature) + GAIN);
        }
        features::of_board(
            &state.board,
            #[inline(always)]
            |feature| table.add_to(&mut pass.sums, feature),
        );
        for sum in &mut pass.sums[LINEAR..] {
            *sum = sum.max(0.0);
        }
        let terms = pass.sums.iter().zip(&pass.gains).map(|(sum, gain)| sum * gain);
        pass.error -= terms.sum::<f32>();
        pass
    }

    /// Changes the entries that are this board's own, and returns the gradients on the sums and the gains.
    #[inline(always)]
    fn backward(
        &self,
        table: &mut Table,
        state: &State,
        pass: &Pass,
        gradient: f32,
    ) -> (Vector, Vector) {
        let (mut on_sums, mut on_gains) = ([0.0; HIDDEN], [0.0; HIDDEN]);
        for unit in 0..HIDDEN {
            on_sums[unit] = if pass.sums[unit] != 0.0 { gradient * pass.gains[unit] } else { 0.0 };
            on_gains[unit] = gradient * pass.sums[unit];
        }
        // The first unit carries the first guess, in points, so its gain stays.
        on_gains[0] = 0.0;
        let (sum_step, gain_step) =
            (table.step(on_sums, self.rate), table.gain_step(on_gains, self.rate));
        for feature in self.game.count(state).features {
            table.apply(feature.into(), &sum_step);
            table.apply(usize::from(feature) + GAIN, &gain_step);
        }
        features::of_board(
            &state.board,
            #[inline(always)]
            |feature| table.apply(feature, &sum_step),
        );
        (on_sums, on_gains)
    }

    pub fn fit_promises(&self, promises: &mut [f32], layer: &Layer) {
        let families = layer.children.chunk_by(|a, b| a.parent == b.parent);
        for siblings in
            families.filter(|it| episode::is_examined(&layer.states[it[0].parent as usize]))
        {
            let parent = siblings[0].parent as usize;
            let (state, mut children) = (&layer.states[parent], siblings.iter());
            let gains = self.game.base_gains(state);
            for_each_offer(&state.board, self.game.piece(state), |offer| {
                let Some(child) = children.next() else { return };
                let rise = (child.rank - layer.ranks[parent] - gains[offer.rows]) as f32;
                let guess: f32 = offer.entries.iter().map(|&entry| promises[entry]).sum();
                let gradient =
                    ((rise - layer.drift - guess) / PROMISE_TEMPERATURE).clamp(-8.0, 2.0).exp()
                        - 1.0;
                offer
                    .entries
                    .iter()
                    .for_each(|&entry| promises[entry] += (0.1 + self.rate) * gradient);
            });
        }
    }
}

//! Teaches the network and the promises what one lesson has shown.

use gridsmith_run::Random;

use super::lesson::{self, DARING, Layer, soft_max};
use super::table::{Table, Vector, add_scaled};
use crate::tetris::evaluate::features::{self, GAIN};
use crate::tetris::evaluate::network::{HIDDEN, LINEAR};
use crate::tetris::evaluate::promise::for_each_offer;
use crate::tetris::rules::Kind;
use crate::tetris::solve::game::{Game, State};

/// The boards of one layer that are compared in one step.
const BATCH: usize = 16;
/// A promise is a high estimate of its move's worth: the lower this is, in points, the higher.
const OPTIMISM: f32 = 60.0;

/// One board's pass through the network.
struct Pass {
    sums: Vector,
    gains: Vector,
    error: f32,
}

/// One lesson's sequence, and all that follows from it.
pub struct Course<'a> {
    pub pieces: &'a [Kind],
    pub game: &'a Game<'a>,
    /// The share of the full pace.
    pub rate: f32,
}

impl Course<'_> {
    #[inline(always)]
    pub fn teach_network(&self, table: &mut Table, layers: &[Layer], random: &mut Random) {
        let boards: usize = layers.iter().map(|layer| layer.states.len()).sum();
        for _ in 0..boards / BATCH {
            if let Some(layer) = random.pick(layers) {
                self.teach_batch(table, layer, random);
            }
        }
    }

    #[inline(always)]
    fn teach_batch(&self, table: &mut Table, layer: &Layer, random: &mut Random) {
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
            let value = layer.ranks[index] - self.game.sure_rank(state);
            let pass = Pass { sums: biases, gains, error: value as f32 + layer.surprises[index] };
            batch.push((state, self.forward(table, state, pass)));
        }
        let usual = soft_max(batch.iter().map(|(_, pass)| pass.error), DARING);
        let (mut bias_pull, mut gain_pull) = ([0.0; HIDDEN], [0.0; HIDDEN]);
        for (state, pass) in &batch {
            let pull = DARING * (BATCH as f32 * ((pass.error - usual) / DARING).exp() - 1.0);
            let (on_sums, on_gains) = self.backward(table, state, pass, pull);
            add_scaled(&mut bias_pull, &on_sums, 1.0);
            add_scaled(&mut gain_pull, &on_gains, 1.0);
        }
        let (on_biases, on_gains) =
            (table.step(bias_pull, self.rate), table.gain_step(gain_pull, self.rate));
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

    /// Changes the entries that are this board's own, and returns the pulls on the sums and the gains.
    #[inline(always)]
    fn backward(
        &self,
        table: &mut Table,
        state: &State,
        pass: &Pass,
        pull: f32,
    ) -> (Vector, Vector) {
        let (mut on_sums, mut on_gains) = ([0.0; HIDDEN], [0.0; HIDDEN]);
        for unit in 0..HIDDEN {
            on_sums[unit] = if pass.sums[unit] != 0.0 { pull * pass.gains[unit] } else { 0.0 };
            on_gains[unit] = pull * pass.sums[unit];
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

    pub fn teach_promises(&self, promises: &mut [f32], layer: &Layer) {
        let broods = layer.children.chunk_by(|a, b| a.parent == b.parent);
        for brood in broods.filter(|it| lesson::is_examined(&layer.states[it[0].parent as usize])) {
            let parent = brood[0].parent as usize;
            let (state, mut children) = (&layer.states[parent], brood.iter());
            let gains = self.game.sure_gains(state);
            for_each_offer(&state.board, self.game.piece(state), |offer| {
                let Some(child) = children.next() else { return };
                let rise = (child.rank - layer.ranks[parent] - gains[offer.rows]) as f32;
                let guess: f32 = offer.entries.iter().map(|&entry| promises[entry]).sum();
                let pull = ((rise - layer.drift - guess) / OPTIMISM).clamp(-8.0, 2.0).exp() - 1.0;
                offer.entries.iter().for_each(|&entry| promises[entry] += (0.1 + self.rate) * pull);
            });
        }
    }
}

//! The part of the tactician's thinking that is fitted, by `examples/fit_tactician`.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

pub const HIDDEN: usize = 32;
pub type Layer = [f32; HIDDEN];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Judgement {
    /// Corrects the log-odds that a runner wins.
    pub runner: Network,
    /// Corrects the worth of an attack.
    pub attack: Network,
}

impl Judgement {
    #[expect(clippy::expect_used, reason = "the weights are embedded, and a test loads them")]
    pub fn fitted() -> &'static Judgement {
        static FITTED: LazyLock<Judgement> = LazyLock::new(|| {
            serde_json::from_str(include_str!("../../assets/race-tactician.json"))
                .expect("the weights are valid")
        });
        &FITTED
    }
}

/// One layer of rectified units. It only adds and multiplies, so every platform agrees on it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Network {
    /// By input, its weight in each unit.
    pub inputs: Vec<Layer>,
    pub output: Layer,
}

impl Network {
    #[inline]
    pub fn units(&self, inputs: &[f32]) -> Layer {
        let mut sums = [0.0; HIDDEN];
        for (input, weights) in inputs.iter().zip(&self.inputs) {
            for (sum, weight) in sums.iter_mut().zip(weights) {
                *sum += input * weight;
            }
        }
        sums.map(|sum| if sum > 0.0 { sum } else { 0.0 })
    }

    pub fn judge(&self, inputs: &[f32]) -> f32 {
        // Four running totals, which the compiler may keep in one register.
        let (units, mut totals) = (self.units(inputs), [0.0; 4]);
        for (index, (unit, weight)) in units.iter().zip(&self.output).enumerate() {
            totals[index % 4] += unit * weight;
        }
        totals.iter().sum()
    }
}

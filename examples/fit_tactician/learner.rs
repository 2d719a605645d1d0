//! Gradient ascent on one network, by Adam.

use clothesline::dice::{Casual, Dice};
use clothesline::sim::race::{HIDDEN, Layer, Network};

pub struct Learner {
    gradient: Network,
    mean: Network,
    square: Network,
}

impl Learner {
    /// A learner, and a network that starts by correcting nothing.
    pub fn new(inputs: usize, dice: &mut Casual) -> (Learner, Network) {
        let zero = Network { inputs: vec![[0.0; HIDDEN]; inputs], output: [0.0; HIDDEN] };
        let mut network = zero.clone();
        for weight in network.inputs.as_flattened_mut() {
            *weight = (f32::from(dice.roll(201)) - 101.0) * 0.015 / (inputs as f32).sqrt();
        }
        (Learner { gradient: zero.clone(), mean: zero.clone(), square: zero }, network)
    }

    /// Notes that the network's answer to these inputs should be higher by so much.
    pub fn nudge(&mut self, network: &Network, inputs: &[f32], by: f32) {
        let units = network.units(inputs);
        add(&mut self.gradient.output, &units, by);
        let back: Layer = std::array::from_fn(|at| f32::from(units[at] > 0.0) * network.output[at]);
        for (row, input) in self.gradient.inputs.iter_mut().zip(inputs) {
            add(row, &back, input * by);
        }
    }

    /// Acts on the nudges since the last step.
    pub fn step(&mut self, network: &mut Network, rate: f32) {
        let moments = weights(&mut self.mean).zip(weights(&mut self.square));
        for ((weight, gradient), (mean, square)) in
            weights(network).zip(weights(&mut self.gradient)).zip(moments)
        {
            *mean += (*gradient - *mean) * 0.1;
            *square += (*gradient * *gradient - *square) * 0.01;
            *weight += rate * (*mean / (square.sqrt() + 1e-6) - *weight * 0.003);
            *gradient = 0.0;
        }
    }
}

pub fn weights(network: &mut Network) -> impl Iterator<Item = &mut f32> {
    network.inputs.as_flattened_mut().iter_mut().chain(&mut network.output)
}

fn add(sums: &mut Layer, terms: &Layer, scale: f32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term * scale;
    }
}

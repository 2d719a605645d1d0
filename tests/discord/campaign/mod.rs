//! Deadlines, rulings, seasons, the judges' review and people's data.

mod league;

mod pacing;
mod privacy;
mod real_clock;
mod review;
mod rulings;
mod season;
mod servers;
mod situations;

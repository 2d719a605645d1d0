//! The few types that both games' rules share.

mod name;
mod seat;
mod sink;

pub use name::{Name, NameError};
pub use seat::Seat;
pub use sink::{Discard, Sink};

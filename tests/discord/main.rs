//! End-to-end tests, through a stand-in for Discord.

#[path = "../stand_in/mod.rs"]
mod stand_in;

mod stand_in_checks;

mod club;

mod campaign;
mod faults;
mod play;

mod whole_race;

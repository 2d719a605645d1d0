//! Running Man by the book, one file for each mechanic.

mod arbitrary;
mod booking;
mod cards;
mod charts;
mod choices;
mod clocks;
mod commentary;
mod credit;
mod die_sizes;
mod entries;
mod events;
mod falls;
mod opening;
mod properties;
mod random_card;
mod roster;
mod rulings;
mod saved_cards;
mod simulation;
mod specials;
mod support;
mod tactician;
mod toy_box;
mod trap_door;
mod weapons;
mod widowmaker;

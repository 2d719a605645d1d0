//! Murderthon, a file for each mechanic. `track` places runners and scripts their dice.

mod behind;
mod body_block;
mod commentary;
mod contacts;
mod declaring;
mod defences;
mod finish;
mod injury;
mod menus;
mod movement;
mod order;
mod properties;
mod published;
mod quick;
mod roster;
mod rulings;
mod secrets;
mod sheets;
mod sideswipe;
mod simulation;
mod stalling;
mod strikes;
mod styles;
mod track;
mod trip;
mod wild;

//! What people read and see, as Discord markdown and pictures. Nothing here does I/O.

pub mod announce;
pub mod board;
pub mod campaign;
pub mod help;
pub mod library;
pub mod lobby;
pub mod log;
pub mod menu;
pub mod message;
pub mod naming;
pub mod odds;
pub mod passage;
pub mod picture;
pub mod press;
pub mod race;
pub mod refusal;
pub mod rulebook;
pub mod ruling;
pub mod running_man;
pub mod text;

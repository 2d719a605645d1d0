//! What people read and see, as Discord markdown and pictures. Nothing here does I/O.

pub mod passage;

pub mod race;

pub mod picture;

pub mod rulebook;

pub mod running_man;

pub mod text;

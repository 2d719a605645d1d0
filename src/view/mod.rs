//! What people read and see, as Discord markdown and pictures. Nothing here does I/O.

pub mod text;

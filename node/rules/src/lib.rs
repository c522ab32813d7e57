//! The rules of Battleship and Curuk as plain types.

#![warn(missing_docs)]

pub mod battleship;
pub mod curuk;

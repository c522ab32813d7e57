//! The rules of Battleship and Curuk as plain types.

pub mod curuk;

pub mod battleship;

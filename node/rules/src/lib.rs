//! The rules of Battleship and Curuk as plain types.

//! The page that a node serves to its player.

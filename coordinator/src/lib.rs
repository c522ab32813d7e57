//! The coordinator: it collects the shots and releases each round.

//! Tests across crates: real processes, dishonest peers and the seeded simulation.

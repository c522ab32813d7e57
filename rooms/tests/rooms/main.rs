//! The room's state machine under a clock of the test's own, and whole rooms on a real coordinator.

mod auto;
mod crowding;
mod disk;
mod evening;
mod games;
mod members;
mod places;
mod private;
mod seasons;
mod secrets;
mod tables;
mod test_room;

//! The table under a fake clock, and the whole coordinator over gRPC on loopback.

mod arbitrary;
mod grpc;
mod messages;
mod table;

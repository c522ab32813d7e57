//! The table under a fake clock, and the whole coordinator over gRPC on loopback.

mod grpc;
mod messages;

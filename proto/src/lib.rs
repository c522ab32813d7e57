//! The wire format of broadside: gRPC service, public log and player events.

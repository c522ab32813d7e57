//! Generates the messages, the gRPC stubs and the JSON form of the player's events, without protoc.

use std::{env, error::Error, fs, path::PathBuf};

use prost::Message;

const FILES: [&str; 5] = [
    "broadside/v1/admin.proto",
    "broadside/v1/coordinator.proto",
    "broadside/v1/node.proto",
    "broadside/v1/player.proto",
    "broadside/v1/rooms.proto",
];
const FILES_WITH_JSON: [&str; 3] =
    ["broadside/v1/game.proto", "broadside/v1/player.proto", "broadside/v1/rooms.proto"];
/// `redacted.rs` gives these a `Debug` that shows nothing.
const SECRET_MESSAGES: [&str; 8] =
    ["Hello", "Fire", "Opening", "OwnLink", "Revealed", "Seeded", "RoomHello", "SeatTicket"];
const REFUSED: &str = ".broadside.v1.Refused";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=broadside");
    let descriptors = protox::compile(FILES, ["."])?;
    fs::write(PathBuf::from(env::var("OUT_DIR")?).join("descriptors.bin"), descriptors.encode_to_vec())?;

    let mut json = pbjson_build::Builder::new();
    for file in descriptors.file.iter().filter(|file| FILES_WITH_JSON.contains(&file.name())) {
        json.register_file_descriptor(file.clone());
    }
    json.btree_map([REFUSED]).build(&[".broadside.v1"])?;

    tonic_prost_build::configure()
        .build_client(cfg!(feature = "grpc"))
        .build_server(cfg!(feature = "grpc"))
        .codec_path("crate::codec::SmallBufferCodec")
        .bytes(".broadside.v1.PlayResponse.entries")
        .bytes(".broadside.v1.WatchResponse.stored")
        .bytes(".broadside.v1.SeatReports.sealed")
        .bytes(".broadside.v1.Report.sealed")
        .bytes(".broadside.v1.LateReports.sealed")
        .btree_map(REFUSED)
        .boxed(".broadside.v1.PlayRequest.command.hello")
        .boxed(".broadside.v1.RoomEvent.event.room")
        .boxed(".broadside.v1.RoomEvent.event.room_change")
        .boxed(".broadside.v1.RoomEvent.event.game_event")
        .skip_debug(SECRET_MESSAGES.map(|name| format!(".broadside.v1.{name}")))
        .compile_fds(descriptors)?;
    Ok(())
}

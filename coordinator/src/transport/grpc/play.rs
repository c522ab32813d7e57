//! `Play` on an HTTP/2 stream.

use std::sync::Arc;

use broadside_proto::v1::PlayRequest;
use prost::Message;
use tonic::Status;

use super::{caller::Caller, framing::HEADER_BYTES, streams::RequestStream};
use crate::transport::play::{CallerInput, Inbound};

pub(super) struct PlayRequests {
    pub(super) stream: RequestStream,
    pub(super) caller: Arc<Caller>,
}

impl Inbound for PlayRequests {
    const WATCHES_WITHOUT_TOKEN: bool = false;

    async fn receive(&mut self) -> Result<CallerInput, Status> {
        let Some(framed) = self.stream.next_frame().await? else { return Ok(CallerInput::Finished) };
        self.caller.note_sign_of_life();
        // From a slice, or a report would hold on to the connection's read buffer until its barrier falls.
        match PlayRequest::decode(&framed[HEADER_BYTES..]) {
            Ok(request) => Ok(CallerInput::Request(request.into())),
            Err(_) => Err(Status::invalid_argument("this is no PlayRequest")),
        }
    }
}

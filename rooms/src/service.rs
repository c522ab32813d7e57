//! `broadside.v1.Rooms`, and a visit over any stream of requests.

use std::{pin::pin, sync::Arc, time::Duration};

use async_stream::stream;
use broadside_coordinator::{ClientAddress, Overflow, ReserveShare};
use broadside_proto::v1::{
    self, RoomEvent, RoomHello, RoomRequest, room_event::Event, room_request::Request, rooms_server,
};
use futures_util::{Stream, StreamExt, stream::BoxStream};
use tokio::time::timeout;
use tonic::{Code, Response, Status, Streaming};

use crate::{RoomRefusal, Rooms, TokenHash, Visit};

const HELLO_TIMEOUT: Duration = Duration::from_secs(10);

/// A request, or why it could not be read.
type RequestOrRefusal = Result<RoomRequest, RoomRefusal>;

impl Rooms {
    /// A whole visit, from its hello on. It lasts until the events are dropped: a caller who has
    /// finished sending, as grpcurl has at once, still receives.
    pub fn converse<S>(
        &self,
        requests: S,
        from: ClientAddress,
        overflow: Option<Arc<Overflow>>,
    ) -> impl Stream<Item = RoomEvent> + use<S>
    where
        S: Stream<Item = RequestOrRefusal>,
    {
        let rooms = self.clone();
        stream! {
            let mut requests = pin!(requests.fuse());
            // What is brief is boxed, so that ten thousand visits do not each carry room for it.
            let (mut visit, _share) = match Box::pin(rooms.greet(requests.next(), from, overflow)).await {
                Ok(admitted) => admitted,
                Err(RoomRefusal::RoomUnavailable) => return,
                Err(refusal) => return yield Event::TurnedAway(refusal.into()).into(),
            };
            loop {
                let request = tokio::select! {
                    biased;
                    event = visit.next() => match event {
                        Some(event) => Err(event),
                        None => return,
                    },
                    Some(request) = requests.next() => Ok(request),
                };
                match request {
                    Ok(Ok(request)) => Box::pin(visit.request(request)).await,
                    Ok(Err(unreadable)) => visit.refuse(unreadable),
                    Err(event) => yield event,
                }
            }
        }
    }

    async fn greet(
        &self,
        first: impl Future<Output = Option<RequestOrRefusal>>,
        from: ClientAddress,
        overflow: Option<Arc<Overflow>>,
    ) -> Result<(Visit, Option<ReserveShare>), RoomRefusal> {
        let first = tokio::select! {
            first = timeout(HELLO_TIMEOUT, first) => first.ok().flatten(),
            () = Overflow::pushed_out(overflow.as_deref()) => None,
        };
        let Some(Request::Hello(hello)) = first.ok_or(RoomRefusal::RoomUnavailable)??.request else {
            return Err(RoomRefusal::bad_request("the first request must be a hello"));
        };
        let share = match overflow {
            Some(overflow) => Some(self.let_in(&hello, &overflow).await?),
            None => None,
        };
        Ok((self.enter(hello, from).await?, share))
    }

    /// Past a limit on connections, a member gets one visit, and an own link gets in. Whoever names a room that has
    /// no place for them is told the same as for one that does not exist.
    async fn let_in(&self, hello: &RoomHello, overflow: &Arc<Overflow>) -> Result<ReserveShare, RoomRefusal> {
        let is_online = self.look_up(&hello.room).await.ok().filter(|room| room.expects(hello)).map(|room| {
            let view = room.view.borrow();
            let own = TokenHash::of(&hello.token).ok().flatten().and_then(|token| view.places.get(&token));
            own.is_some_and(|own| view.room.members.iter().any(|one| one.id == own.you.member && one.online))
        });
        match is_online {
            Some(false)
                if !hello.open
                    && let Ok(share) = overflow.let_in() =>
            {
                Ok(share)
            }
            // Their last link may be dead, and not yet known to be. They dial again.
            Some(_) => Err(RoomRefusal::RoomUnavailable),
            None => Err(RoomRefusal::TooManyConnections { cause: overflow.refusal().message().to_owned() }),
        }
    }
}

#[tonic::async_trait]
impl rooms_server::Rooms for Rooms {
    type EnterStream = BoxStream<'static, Result<RoomEvent, Status>>;

    async fn get_room(
        &self,
        request: tonic::Request<v1::GetRoomRequest>,
    ) -> Result<Response<v1::Room>, Status> {
        Ok(self.describe(&request.get_ref().room, address_of(&request)).await?.into())
    }

    async fn get_listed_rooms(
        &self,
        _: tonic::Request<v1::GetListedRoomsRequest>,
    ) -> Result<Response<v1::ListedRooms>, Status> {
        Ok(self.listed().into())
    }

    async fn get_history(
        &self,
        request: tonic::Request<v1::GetHistoryRequest>,
    ) -> Result<Response<v1::History>, Status> {
        Ok(self.history(request.get_ref(), address_of(&request)).await?.into())
    }

    async fn get_season(
        &self,
        request: tonic::Request<v1::GetSeasonRequest>,
    ) -> Result<Response<v1::Season>, Status> {
        Ok(self.season(request.get_ref(), address_of(&request)).await?.into())
    }

    async fn get_record(
        &self,
        request: tonic::Request<v1::GetRecordRequest>,
    ) -> Result<Response<v1::MemberRecord>, Status> {
        Ok(self.record(request.get_ref(), address_of(&request)).await?.into())
    }

    async fn get_transcript(
        &self,
        request: tonic::Request<v1::GetTranscriptRequest>,
    ) -> Result<Response<v1::GetTranscriptResponse>, Status> {
        let v1::GetTranscriptRequest { room, game } = request.get_ref();
        let transcript = self.transcript(room, game, address_of(&request)).await?.to_bytes();
        Ok(v1::GetTranscriptResponse { transcript }.into())
    }

    async fn enter(
        &self,
        request: tonic::Request<Streaming<RoomRequest>>,
    ) -> Result<Response<Self::EnterStream>, Status> {
        let (from, overflow) = (address_of(&request), request.extensions().get().cloned());
        let requests = request
            .into_inner()
            .map(|read| read.map_err(|status| RoomRefusal::bad_request(status.message())));
        Ok(self.converse(requests, from, overflow).map(Ok).boxed().into())
    }
}

fn address_of<T>(request: &tonic::Request<T>) -> ClientAddress {
    request.extensions().get().copied().unwrap_or(ClientAddress(None))
}

impl From<RoomRefusal> for Status {
    fn from(refusal: RoomRefusal) -> Self {
        let code = match refusal {
            RoomRefusal::NoSuchRoom { .. }
            | RoomRefusal::NoSuchRoomGame { .. }
            | RoomRefusal::NoSuchSeason { .. } => Code::NotFound,
            RoomRefusal::TooManyGuesses | RoomRefusal::TooFast => Code::ResourceExhausted,
            RoomRefusal::RoomUnavailable | RoomRefusal::CannotSave => Code::Unavailable,
            RoomRefusal::RoomDamaged => Code::DataLoss,
            _ => Code::InvalidArgument,
        };
        Self::new(code, refusal.to_string())
    }
}

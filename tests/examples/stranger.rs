//! For the browser's tests: `stranger COORDINATOR TICKET SHOTS [lies]` plays the seat of a room's
//! ticket, which is given as JSON. Its ships are stacked on A1, and with `lies` it hides a hit.

use std::env;

use broadside_proto::v1::{Hello, SeatTicket};
use broadside_tests::{
    Contender, Layout, Plan, PlayLink, seeded,
    stranger::{Deceit, Stranger},
};

fn main() {
    let args: Vec<_> = env::args().collect();
    let [_, coordinator, ticket, shots, lies @ ..] = &args[..] else { panic!("too few arguments") };
    let SeatTicket { game, settings, name, token, .. } = serde_json::from_str(ticket).unwrap();
    let (token, shots) = (hex::decode(token).unwrap(), shots.split(' ').map(str::to_owned).collect());
    let plan = Plan { game, settings: settings.unwrap(), name, layout: Layout::stacked("A1 h"), shots };
    let mut stranger = Stranger::new(plan, &mut seeded(u64::from_be_bytes(token.as_chunks().0[0])));
    stranger.deceit = (!lies.is_empty()).then_some(Deceit::HidesHit);
    let hello = Hello { token, create: None, or_join: false, ..stranger.hello() };
    let (line, welcome) = PlayLink::open(coordinator.parse().unwrap(), hello).unwrap();
    line.play(welcome, &mut stranger);
}

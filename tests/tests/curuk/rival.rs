//! A peer that speaks the protocol by hand, and so can do what no honest node would.

use std::fs;

use broadside_node::options::curuk_settings;
use broadside_proto::{
    chain::{self, Hash},
    dice,
    signed::{move_message, opening_message},
    v1::{self, coordinator_client::CoordinatorClient, entry::Kind, play_request::Command},
};
use broadside_tests::{CoordinatorProcess, PATIENCE, PlayerProcess};
use ed25519_dalek::{Signer, SigningKey};
use prost::Message;
use tokio::{runtime::Runtime, sync::mpsc, time::timeout};
use tokio_stream::wrappers::ReceiverStream;
use tonic::Streaming;
use x25519_dalek::{PublicKey, StaticSecret};

pub(crate) const GAME: &str = "K7QM2X";
const SEAT: u32 = 1;

/// "Mal", who creates the game.
pub(crate) struct ForeignPeer {
    requests: mpsc::Sender<v1::PlayRequest>,
    responses: Streaming<v1::PlayResponse>,
    runtime: Runtime,
    key: SigningKey,
    /// Every entry so far, with its hash.
    log: Vec<(Kind, Hash)>,
    seed: Hash,
}

impl ForeignPeer {
    /// The game, with a real node called Ana at its second seat. Only Ana has committed.
    pub(crate) fn against_ana(server: &CoordinatorProcess, grace_seconds: u32) -> (Self, PlayerProcess) {
        let key = SigningKey::from_bytes(&[1; 32]);
        let exchange_key = |secret| PublicKey::from(&StaticSecret::from([secret; 32])).to_bytes().to_vec();
        let hello = v1::Hello {
            game: GAME.into(),
            token: vec![2; 32],
            create: Some(v1::Settings { grace_seconds, ..curuk_settings(600, false) }),
            join: Some(v1::Seated {
                name: "Mal".into(),
                signing_key: key.verifying_key().to_bytes().to_vec(),
                sending_key: exchange_key(3),
                receiving_key: exchange_key(4),
                bot: false,
            }),
            ..Default::default()
        };
        let (requests, outgoing) = mpsc::channel(8);
        requests.blocking_send(Command::Hello(Box::new(hello)).into()).unwrap();
        let runtime = Runtime::new().unwrap();
        let responses = runtime.block_on(async {
            let mut client =
                CoordinatorClient::connect(format!("http://{}", server.address())).await.unwrap();
            client.play(ReceiverStream::new(outgoing)).await.unwrap().into_inner()
        });
        let mut rival = Self { requests, responses, runtime, key, log: Vec::new(), seed: [0; 32] };
        rival.wait_for(|entry| matches!(entry, Kind::Seated(_)));
        let ana = PlayerProcess::start(server.address(), "Ana", &["--game", GAME]);
        rival.wait_for(|entry| matches!(entry, Kind::Committed(_)));
        (rival, ana)
    }

    /// Commits to a seed that gives such a roll. Only a test can: it reads Ana's seed off her disk.
    pub(crate) fn commit(&mut self, ana: &PlayerProcess, is_such: impl Fn(&v1::Roll) -> bool) {
        let seat = fs::read_dir(ana.data().join("seats")).unwrap().next().unwrap().unwrap().path();
        let saved: serde_json::Value =
            serde_json::from_slice(&fs::read(seat.join("seat.json")).unwrap()).unwrap();
        let hers = hex::decode(saved["data"]["memory"]["secrets"]["salt"].as_str().unwrap()).unwrap();
        let mut seeds = (0u32..).map(|attempt| chain::sha256(&[&attempt.to_be_bytes()]));
        self.seed = seeds.find(|seed| is_such(&dice::roll(seed, &hers))).unwrap();
        let commitment = chain::commitment(GAME.parse().unwrap(), SEAT, "", &self.seed).to_vec();
        self.send(Command::Commit(v1::Committed { commitment }));
        self.wait_for(|entry| matches!(entry, Kind::Started(_)));
    }

    pub(crate) fn reveal_seed(&mut self) {
        self.send(Command::Seed(v1::Seeded { seed: self.seed.to_vec() }));
        self.wait_for(|entry| matches!(entry, Kind::Rolled(_)));
    }

    /// Signs and sends any presses, once their ply is open.
    pub(crate) fn press(&mut self, ply: u32, hand: v1::Hand, target: v1::Target) {
        let turn = self.wait_for(|entry| match entry {
            Kind::Rolled(_) => ply == 1,
            Kind::Moved(moved) => moved.ply + 1 == ply,
            _ => false,
        });
        let presses = v1::CurukMove { hand: hand.into(), target: target.into(), give: 0 };
        let mut moved = v1::Moved { ply, r#move: Some(presses), ..Default::default() };
        moved.signature =
            self.key.sign(&move_message(GAME.parse().unwrap(), SEAT, &turn, &moved)).to_bytes().to_vec();
        self.send(Command::Move(moved));
    }

    /// Vouches for the log, once play has ended.
    pub(crate) fn open(&mut self) {
        self.wait_for(|entry| matches!(entry, Kind::Ended(_)));
        let mut opening =
            v1::Opening { seq: self.log.len() as u32, hash: self.head().to_vec(), ..Default::default() };
        opening.signature =
            self.key.sign(&opening_message(GAME.parse().unwrap(), SEAT, &opening)).to_bytes().to_vec();
        self.send(Command::Open(opening));
    }

    pub(crate) fn send(&self, command: Command) {
        self.requests.blocking_send(command.into()).unwrap();
    }

    fn head(&self) -> Hash {
        self.log.last().map_or(chain::ORIGIN, |&(_, hash)| hash)
    }

    /// The hash of the first such entry.
    fn wait_for(&mut self, is_such: impl Fn(&Kind) -> bool) -> Hash {
        loop {
            if let Some(&(_, hash)) = self.log.iter().find(|(entry, _)| is_such(entry)) {
                return hash;
            }
            let next = self.runtime.block_on(async { timeout(PATIENCE, self.responses.message()).await });
            let response = next.unwrap().unwrap().expect("the stream is open");
            assert_eq!(response.refusal, "");
            for stored in response.entries {
                let hash = chain::extend(&self.head(), &stored);
                self.log.push((v1::Entry::decode(stored).unwrap().kind.unwrap(), hash));
            }
        }
    }
}

//! Simulates eight players on unreliable connections to a relay that keeps restarting, and checks
//! that they all end with the same game state.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use jigsvg_document::Document;
use jigsvg_game::{Board, Move, SyncMode};
use jigsvg_geometry::Random;
use jigsvg_relay::{Connection, Output, Request, Room};
use serde_json::{Value, json};

use crate::invariants::{hidden_piece, unjoined_fits};
use crate::{Disk, drop_upright, open, puzzle};

const PLAYERS: u32 = 8;
const STEPS: usize = 500;

/// A simulated player's browser, with the messages in transit to the relay (`up`) and from the
/// relay (`down`).
struct Player {
    id: String,
    is_host: bool,
    document: Document,
    connection: Option<Connection>,
    is_welcomed: bool,
    up: VecDeque<Value>,
    down: VecDeque<String>,
}

/// Counts of the confirmed moves by kind, and of the refused moves by reason.
type Tally = BTreeMap<String, u32>;

impl Player {
    /// Performs one random action that a real player might take, whether or not the player is
    /// connected.
    fn act(&mut self, random: &mut Random) {
        let (game, piece) = (&mut self.document.session, random.below(12));
        match random.below(43) {
            0..=7 => drop_upright(game, piece, (random.within(300.0), random.within(300.0))),
            // Drop near the piece's place on the board, or near another region, so that pieces
            // often join.
            8..=13 => drop_upright(game, piece, (random.within(9.0), random.within(9.0))),
            14..=19 => {
                let (x, y) = game
                    .game()
                    .matrix(game.game().region_of(random.below(12)).unwrap())
                    .apply(0.0, 0.0);
                drop_upright(game, piece, (x + random.within(9.0), y));
            }
            20..=21 => {
                let mut grab = game.grab(&[piece, random.below(12)]);
                grab.drag(random.within(80.0), random.within(80.0));
                game.drop(&grab).ok();
            }
            22..=23 => drop(game.tap(piece, (50.0, 50.0), random.chance(0.5))),
            24..=29 => drop(game.undo()),
            30..=32 => drop(game.redo()),
            33..=35 if self.is_host => game.tidy(&game.game().sorted_pieces(&[])),
            36 if self.is_host => game.restart(random.bits(), random.between(0.5, 2.0)),
            37..=39 if self.is_welcomed => {
                self.up.push_back(json!({ "type": "hold", "pieces": [piece] }))
            }
            40 => game.put_aside(&[piece]),
            41 => game.close_tray(),
            42 => game.view_mut().edges_only ^= true,
            _ => {}
        }
        let made = game.take_outbox();
        self.send(made);
    }

    fn send(&mut self, moves: Vec<Move>) {
        if self.is_welcomed {
            self.up.extend(moves.iter().map(|played| json!({ "type": "move", "move": played })));
        }
    }

    fn receive_next(&mut self, tally: &mut Tally) {
        let Some(text) = self.down.pop_front() else { return };
        let message: Value = serde_json::from_str(&text).unwrap();
        let played = serde_json::from_value::<Move>(message["move"].clone()).ok();
        let mut count = |name: &str| *tally.entry(name.to_owned()).or_default() += 1;
        match (message["type"].as_str().unwrap(), played) {
            ("welcome", _) => {
                self.document.set_state(&message["state"].to_string()).unwrap();
                self.is_welcomed = true;
                self.send(self.document.session.unconfirmed().cloned().collect());
            }
            ("move", Some(played)) => {
                count(message["move"]["move"].as_str().unwrap());
                if played.regions.iter().any(|placed| !placed.parts.is_empty()) {
                    count("undone join");
                }
                self.document.session.receive(played).expect("a confirmed move applies everywhere");
            }
            ("refused", Some(played)) => {
                count(message["reason"].as_str().unwrap());
                self.document.session.withdraw(&played);
            }
            _ => {}
        }
    }

    /// Disconnects the player, discarding the messages in transit. Returns the connection that was
    /// lost, if there was one.
    fn disconnect(&mut self) -> Option<Connection> {
        (self.up, self.down, self.is_welcomed) = Default::default();
        self.connection.take()
    }
}

struct Simulation {
    room: Room<Disk>,
    players: Vec<Player>,
    connections: Connection,
    now: Duration,
}

impl Simulation {
    fn new(start: &Document) -> Self {
        let player = |index| {
            let (id, mut document) = (format!("player{index}"), start.clone());
            document.session.take_seat(id.clone(), SyncMode::Ordered);
            document.session.view_mut().room =
                Some(start.game().table().rect().inflate(99.0, 99.0));
            let (connection, is_welcomed, up, down) = Default::default();
            Player { id, is_host: index == 0, document, connection, is_welcomed, up, down }
        };
        let players = (0..PLAYERS).map(player).collect();
        Self { room: open(start, Disk::new()), players, connections: 0, now: Duration::ZERO }
    }

    /// Delivers the next message from the player at `index` to the room, or reconnects that player
    /// if disconnected. Then queues the room's replies for the players.
    fn deliver_to_relay(&mut self, index: usize) {
        let player = &mut self.players[index];
        match (player.connection, player.up.pop_front()) {
            (None, _) => {
                self.connections += 1;
                player.connection = Some(self.connections);
                self.room.join(self.connections, player.id.clone(), player.is_host);
            }
            (Some(from), Some(message)) => {
                self.room.receive(from, Request::read(&message.to_string()), self.now);
            }
            _ => {}
        }
        self.room.tick(self.now);
        let game = self.room.referee().document().game();
        assert_eq!((hidden_piece(game), unjoined_fits(game)), (None, vec![]));
        for output in self.room.take_outputs() {
            let Output::Send(connections, text) = output else { continue };
            for player in &mut self.players {
                if player.connection.is_some_and(|own| connections.contains(&own)) {
                    player.down.push_back(text.clone());
                }
            }
        }
    }

    fn step(&mut self, start: &Document, random: &mut Random, tally: &mut Tally) {
        self.now += Duration::from_millis(random.below(300).into());
        let index = random.below(PLAYERS) as usize;
        match random.below(400) {
            0..=99 => self.players[index].act(random),
            100..=239 => self.deliver_to_relay(index),
            240..=389 => {
                (0..random.below(16)).for_each(|_| self.players[index].receive_next(tally))
            }
            // Lose a connection. Half of the time, the relay does not notice until the player
            // reconnects.
            390..=396 => {
                let lost = self.players[index].disconnect().filter(|_| random.chance(0.5));
                lost.into_iter().for_each(|connection| self.room.leave(connection));
            }
            397..=398 => self.room.log().is_full = random.chance(0.2),
            _ => {
                self.players.iter_mut().for_each(|player| _ = player.disconnect());
                self.room = open(start, self.room.log().clone());
            }
        }
    }

    /// Delivers messages until every player is connected and no message is in transit.
    fn settle(&mut self, tally: &mut Tally) {
        let is_busy = |one: &Player| !(one.is_welcomed && one.up.is_empty() && one.down.is_empty());
        while self.players.iter().any(is_busy) {
            for index in 0..self.players.len() {
                self.deliver_to_relay(index);
                self.players[index].receive_next(tally);
            }
        }
    }
}

#[test]
fn eight_players_end_with_one_game_in_a_thousand_runs() {
    let starts = [puzzle(1, Board::Free), puzzle(4, Board::Snap), puzzle(4, Board::Lock)];
    let mut tally = Tally::new();
    for seed in 0..1000 {
        let (start, mut random) = (&starts[seed % starts.len()], Random::new(seed as u64));
        let mut simulation = Simulation::new(start);
        (0..STEPS).for_each(|_| simulation.step(start, &mut random, &mut tally));
        simulation.settle(&mut tally);

        let relay = simulation.room.referee().document().clone();
        let reopened = open(start, simulation.room.log().clone());
        assert_eq!(reopened.referee().document().state(), relay.state(), "seed {seed}");
        for Player { id, mut document, .. } in simulation.players {
            assert_eq!(document.session.unconfirmed().len(), 0, "seed {seed}, {id}");
            document.milliseconds = relay.milliseconds;
            assert_eq!(document.state(), relay.state(), "seed {seed}, {id}");
        }
    }
    println!("{tally:?}");
    assert_eq!(tally.get("illegal"), None, "an honest move is never illegal");
    for event in
        ["drop", "raise", "undo", "undone join", "tidy", "restart", "stale", "held", "storage"]
    {
        assert!(
            tally.get(event).is_some_and(|&count| count > 100),
            "too few of {event}: {tally:?}"
        );
    }
}

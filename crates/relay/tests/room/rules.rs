//! Tests which requests a room accepts, and which messages it sends to each player.

use std::time::Duration;

use jigsvg_game::{Board, Move, MoveKind, Session, SyncMode};
use jigsvg_relay::{Connection, Output, Request, Room, limits};
use serde_json::{Value, json};

use crate::{Disk, drop_upright, open, puzzle};

const HOST: Connection = 0;
const GUEST: Connection = 1;

/// A test room with a host and a guest. Each player's id is their connection number as a string.
struct Table {
    room: Room<Disk>,
    now: Duration,
}

impl Table {
    fn new() -> Self {
        Self::on(Disk::new())
    }

    fn on(disk: Disk) -> Self {
        let mut room = open(&puzzle(1, Board::Free), disk);
        [HOST, GUEST].into_iter().for_each(|who| room.join(who, who.to_string(), who == HOST));
        room.take_outputs();
        Self { room, now: Duration::ZERO }
    }

    /// Ticks the room, and returns the messages sent to `who` since the last call. Messages to
    /// other players are discarded.
    fn received(&mut self, who: Connection) -> Vec<Value> {
        self.room.tick(self.now);
        let read = |output| match output {
            Output::Send(to, text) => {
                to.contains(&who).then(|| serde_json::from_str(&text).unwrap())
            }
            Output::Close(closed) => (closed == who).then(|| json!({ "type": "closed" })),
        };
        self.room.take_outputs().into_iter().filter_map(read).collect()
    }

    fn send(&mut self, who: Connection, message: Value) -> Vec<Value> {
        self.room.receive(who, Request::read(&message.to_string()), self.now);
        self.received(who)
    }

    fn hold(&mut self, who: Connection, pieces: &[u32]) -> String {
        summary(&self.send(who, json!({ "type": "hold", "pieces": pieces })))
    }

    /// Runs `gesture` as the player `who` on a copy of the game, and returns the last move that it
    /// produces.
    fn move_from(&self, who: Connection, gesture: impl FnOnce(&mut Session)) -> Move {
        let mut game = self.room.referee().document().session.clone();
        game.take_seat(who.to_string(), SyncMode::Ordered);
        gesture(&mut game);
        game.take_outbox().pop().unwrap()
    }

    fn play(&mut self, who: Connection, played: &Move) -> String {
        summary(&self.send(who, json!({ "type": "move", "move": played })))
    }

    fn drop_at(&mut self, who: Connection, piece: u32, x: f64) -> String {
        self.play(who, &self.move_from(who, |game| drop_upright(game, piece, (x, 40.0))))
    }
}

/// Summarises messages as space-separated words: the reason of each refusal, and the type of any
/// other message.
fn summary(messages: &[Value]) -> String {
    let word = |one: &Value| one.get("reason").unwrap_or(&one["type"]).as_str().unwrap().to_owned();
    messages.iter().map(word).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_held_region_cannot_be_taken_moved_or_joined_until_its_holder_moves() {
    let mut table = Table::new();
    assert_eq!([0, 1].map(|piece| table.drop_at(HOST, piece, 30.0)), ["move", "move"]);
    assert_eq!([table.hold(HOST, &[0]), table.hold(GUEST, &[5])], ["player", "player"]);
    assert_eq!(table.hold(GUEST, &[5, 1]), "held player");
    assert_eq!(table.hold(GUEST, &[12]), "illegal");
    assert_eq!([table.drop_at(GUEST, 1, 90.0), table.drop_at(GUEST, 2, 30.0)], ["held", "held"]);
    assert_eq!(table.drop_at(HOST, 0, 60.0), "move player");
    assert_eq!(table.hold(GUEST, &[1]), "player");
    table.room.leave(GUEST);
    assert_eq!(table.hold(HOST, &[1]), "left player");
}

#[test]
fn a_hold_ends_when_its_player_is_idle() {
    let mut table = Table::new();
    table.hold(GUEST, &[0]);
    table.now += Duration::from_secs(14);
    table.send(GUEST, json!({ "type": "pointer", "x": 1, "y": 2 }));
    assert_eq!(table.room.deadline(), Some(Duration::from_secs(29)));
    table.now += Duration::from_secs(14);
    assert_eq!(table.hold(HOST, &[0]), "held");
    table.now += Duration::from_secs(1);
    assert_eq!(summary(&table.received(GUEST)), "idle player");
    assert_eq!(table.hold(HOST, &[0]), "player");
}

#[test]
fn only_the_host_tidies_and_restarts_and_a_restart_ends_every_hold() {
    let mut table = Table::new();
    table.drop_at(GUEST, 0, 30.0);
    let tidy = |game: &mut Session| game.tidy(&game.game().sorted_pieces(&[]));
    let restart = |game: &mut Session| game.restart(7, 1.0);
    assert_eq!(table.play(GUEST, &table.move_from(GUEST, tidy)), "host-only");
    assert_eq!(table.play(GUEST, &table.move_from(GUEST, restart)), "host-only");
    table.hold(GUEST, &[0]);
    assert_eq!(table.play(HOST, &table.move_from(HOST, tidy)), "held");
    assert_eq!(table.play(HOST, &table.move_from(HOST, restart)), "move player");
    assert_eq!(table.play(HOST, &table.move_from(HOST, tidy)), "move");
}

#[test]
fn a_refused_move_is_echoed_and_changes_nothing() {
    let mut table = Table::new();
    let played = table.move_from(GUEST, |game| drop_upright(game, 0, (30.0, 40.0)));
    let (state, area) =
        (table.room.referee().document().state(), table.room.referee().document().game().table());
    for wrong in [
        Move { by: None, ..played.clone() },
        Move { by: Some(HOST.to_string()), ..played.clone() },
        Move { layout: Some(Box::new(played.clone())), ..played.clone() },
        Move { expects: Vec::new(), ..played.clone() },
        Move { kind: MoveKind::Scatter, ..played.clone() },
        Move { kind: MoveKind::Redo, ..played.clone() },
        Move { kind: MoveKind::Undo, ..played.clone() },
        Move { kind: MoveKind::Raise, table: Some(area), ..played.clone() },
    ] {
        let received = table.send(GUEST, json!({ "type": "move", "move": wrong }));
        assert_eq!((summary(&received).as_str(), &received[0]["move"]), ("illegal", &json!(wrong)));
    }
    assert_eq!(summary(&table.send(GUEST, json!({ "type": "pointer", "x": "far" }))), "malformed");
    table.room.log().is_full = true;
    assert_eq!(table.play(GUEST, &played), "storage");
    assert_eq!(table.room.referee().document().state(), state);
    assert_eq!(table.room.log().lines, Disk::new().lines);
    table.room.log().is_full = false;
    assert_eq!([(); 2].map(|()| table.play(GUEST, &played)), ["move", "stale"]);
}

#[test]
fn an_undo_is_ones_own_and_outlasts_a_restart_of_the_relay() {
    let mut table = Table::new();
    let undo = table.move_from(GUEST, |game| {
        drop_upright(game, 0, (30.0, 40.0));
        game.undo().unwrap();
    });
    table.drop_at(GUEST, 0, 30.0);
    let mut table = Table::on(table.room.log().clone());
    let forged = Move { by: Some(HOST.to_string()), ..undo.clone() };
    assert_eq!(table.play(HOST, &Move { undoes: None, ..forged.clone() }), "illegal");
    // An undo that names its move may have been sent before that move was refused.
    assert_eq!(table.play(HOST, &forged), "stale");
    assert_eq!(table.play(GUEST, &undo), "move");
}

#[test]
fn the_relay_makes_logs_and_announces_a_join_that_neither_player_saw() {
    let mut table = Table::new();
    let settle = |piece| move |game: &mut Session| drop_upright(game, piece, (30.0, 40.0));
    let [first, second] = [table.move_from(HOST, settle(0)), table.move_from(GUEST, settle(1))];
    table.play(HOST, &first);
    let received = table.send(GUEST, json!({ "type": "move", "move": second }));
    assert_eq!(received[0]["move"]["regions"][0]["joins"], json!([0]));
    let reopened = Table::on(table.room.log().clone());
    assert_eq!(reopened.room.referee().document().game().region_count(), 11);
}

#[test]
fn the_clock_counts_a_minute_of_each_gap_at_most() {
    let mut table = Table::new();
    let times = [100, 3, 500].map(|gap| {
        table.now += Duration::from_secs(gap);
        table.drop_at(HOST, 0, gap as f64 / 10.0);
        table.room.referee().document().milliseconds
    });
    assert_eq!(times, [0, 3000, 63_000]);
    let mut table = Table::on(table.room.log().clone());
    assert_eq!(table.room.referee().document().milliseconds, 63_000);
    table.play(HOST, &table.move_from(HOST, |game| game.restart(7, 1.0)));
    assert_eq!(table.room.referee().document().milliseconds, 0);
}

#[test]
fn a_name_stays_short_plain_text() {
    for (given, kept) in [
        ("  <b>Ann</b>\n", "<b>Ann</b>"),
        ("\u{202e}B\u{7}o\u{2066}", "Bo"),
        (&"é".repeat(99), &"é".repeat(24)),
    ] {
        let received = Table::new().send(GUEST, json!({ "type": "name", "name": given }));
        assert_eq!(received[0]["player"]["name"], kept);
    }
}

#[test]
fn pointers_are_batched_and_only_the_latest_is_sent() {
    let mut table = Table::new();
    let mut point =
        |who, x| summary(&table.send(who, json!({ "type": "pointer", "x": x, "y": 0 })));
    assert_eq!([point(HOST, 1), point(GUEST, 2), point(GUEST, 3)], ["pointers", "", ""]);
    table.now += limits::POINTER_INTERVAL;
    assert_eq!(table.received(HOST)[0]["pointers"], json!([{ "id": "1", "x": 3.0, "y": 0.0 }]));
    assert_eq!(table.room.deadline(), None);
}

#[test]
fn a_full_table_still_takes_back_its_own_players() {
    let mut table = Table::new();
    table.send(GUEST, json!({ "type": "name", "name": "Ann" }));
    (2..=32).for_each(|who| table.room.join(who, who.to_string(), false));
    assert_eq!(summary(&table.received(32)), "full closed");
    table.room.join(99, GUEST.to_string(), false);
    let player = &table.received(99)[1]["player"];
    assert_eq!((&player["name"], &player["number"]), (&json!("Ann"), &json!(2)));
    assert_eq!(table.hold(GUEST, &[0]), "");
    table.room.leave(5);
    table.room.join(100, "late".into(), false);
    assert_eq!(table.received(100)[1]["player"]["number"], 6);
}

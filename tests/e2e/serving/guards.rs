//! Tests that a player who exceeds one of the relay's limits is told so, does not change the game,
//! and does not delay other players.

use jigsvg_tests::Scratch;
use serde_json::json;

use super::{Player, Server, scratch};

#[test]
fn bad_messages_are_refused_clearly_and_change_nothing() {
    let here = scratch();
    let server = Server::start(&here, "puzzle.svg");
    let (before, log) = (Player::join(&server.url, 0).welcome, here.text(&server.log()));
    let illegal = json!({ "type": "move", "move": { "move": "drop", "by": before["you"],
        "regions": [{ "piece": 99, "pose": { "turn": 0, "x": 0, "y": 0 } }] } });
    for (message, times, reason, words) in [
        (illegal.to_string(), 1, "illegal", "no piece 99"),
        ("{".to_owned(), 1, "malformed", "cannot be read"),
        (
            json!({ "type": "name", "name": "x".repeat(7000) }).to_string(),
            1,
            "too-large",
            "6496 bytes",
        ),
        (json!({ "type": "hold", "pieces": [] }).to_string(), 20_000, "flood", "200 messages"),
    ] {
        let mut player = Player::join(&server.url, 0);
        (0..times).for_each(|_| player.send(&message));
        let refusal = player.next("refused").unwrap();
        let is_clear = refusal["message"].as_str().unwrap().contains(words);
        assert!(refusal["reason"] == reason && is_clear, "{refusal}");
        if matches!(reason, "too-large" | "flood") {
            assert_eq!(player.nudge(0), None, "the socket is closed");
        }
    }
    assert_eq!(Player::join(&server.url, 0).welcome, before);
    assert_eq!(here.text(&server.log()), log);
}

#[test]
fn a_slow_reader_is_dropped_while_the_others_play_on() {
    let here = Scratch::default();
    let server = Server::start(&here, "photo.png --grid 15x10");
    let slow = Player::join(&server.url, 0);
    // Large moves soon fill the socket buffers. Each connection sends too few to hit the rate
    // limit.
    for key in 1..=40 {
        let mut busy = Player::join(&server.url, key);
        let regions: Vec<_> = (0..150)
            .map(|piece| json!({ "piece": piece, "size": 1, "pose": busy.pose(piece) }))
            .collect();
        let played = json!({ "move": "raise", "by": busy.welcome["you"], "regions": regions, "expects": regions });
        let message = json!({ "type": "move", "move": played }).to_string();
        for _ in 0..100 {
            busy.send(&message);
            busy.next("move").unwrap();
        }
        let players = Player::join(&server.url, key).welcome["players"].to_string();
        if !players.contains(slow.welcome["you"].as_str().unwrap()) {
            return;
        }
    }
    panic!("the slow reader is still at the table");
}

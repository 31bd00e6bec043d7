//! Tests that the relay never loses a move that it has confirmed.

use std::sync::mpsc;
use std::thread;

use serde_json::{Value, json};

use super::{Player, Server, get, scratch};
use crate::leaks;

#[test]
fn twenty_kills_under_load_lose_no_confirmed_move() {
    let here = scratch();
    let mut confirmed: Vec<Value> = Vec::new();
    for round in 0..20 {
        let server = Server::start(&here, "puzzle.svg");
        let (log, (confirm, confirmations)) = (server.log(), mpsc::channel());
        for piece in 0..6 {
            let (mut player, confirm) = (Player::join(&server.url, piece), confirm.clone());
            // Pieces only move right, so a piece's x must be at least that of its last confirmed
            // move.
            let mut own = confirmed.iter().map(|played| &played["regions"][0]);
            let last = own.rfind(|placed| placed["piece"] == piece);
            assert!(
                last.is_none_or(
                    |last| player.pose(piece)["x"].as_i64() >= last["pose"]["x"].as_i64()
                )
            );
            thread::spawn(move || {
                while let Some(answer) = player.nudge(piece) {
                    confirm.send(answer).unwrap();
                }
            });
        }
        drop(confirm);
        let mut answers: Vec<_> = confirmations.iter().take(20 + 3 * round).collect();
        drop(server);
        answers.extend(confirmations);
        answers.retain(|answer| answer["reason"] != "flood");
        assert!(answers.iter().all(|answer| answer["type"] == "move"));
        confirmed.extend(answers.into_iter().map(|mut answer| answer["move"].take()));

        let (text, key) = (here.text(&log), |played: &Value| played["regions"].to_string());
        let lines = text.lines().filter_map(|line| serde_json::from_str(line).ok());
        let stored: std::collections::BTreeSet<_> = lines.map(|line| key(&line)).collect();
        assert!(confirmed.iter().all(|played| stored.contains(&key(played))), "round {round}");
    }
}

#[test]
fn a_torn_last_line_is_cut_off_and_other_damage_is_left_alone() {
    let here = scratch();
    let server = Server::start(&here, "puzzle.svg");
    let (log, folder, mut player) =
        (server.log(), server.folder.clone(), Player::join(&server.url, 0));
    player.nudge(0).and(player.nudge(1)).unwrap();
    drop(server);
    let whole = here.text(&log);
    let replay = || here.json(&format!("jigsvg replay {folder}/puzzle.svg {log} -o played.svg"), 0);
    let replayed = replay();
    assert_eq!(replayed["regions"][11]["pieces"], json!([1]));

    here.write(&log, whole.clone() + r#"{"move":"drop","by":"#);
    assert_eq!(replay(), replayed);
    let server = Server::start(&here, "puzzle.svg");
    assert_eq!(here.text(&log), whole);
    assert_eq!(Player::join(&server.url, 0).nudge(2).unwrap()["type"], "move");
    drop(server);
    assert_eq!(replay()["regions"][11]["pieces"], json!([2]));

    let serve = "jigsvg serve puzzle.svg --data data --port 0";
    let damaged = whole.replacen("drop", "drip", 1) + "{";
    here.write(&log, &damaged);
    here.refused(serve, "line 2");
    here.write(&format!("{folder}/table.json"), r#"{"format":"jigsvg-table","version":2}"#);
    here.refused(serve, "upgrade jigsvg");
    here.ok(&format!("rm {folder}/table.json"));
    here.refused(serve, "no table.json");
    assert_eq!(here.text(&log), damaged);
}

#[test]
#[cfg_attr(without = "prlimit", ignore = "needs prlimit")]
fn a_full_disk_refuses_moves_until_there_is_room() {
    let here = scratch();
    drop(Server::start(&here, "puzzle.svg"));
    let server = Server::after("ulimit -S -f 2", &here, "puzzle.svg");
    let mut player = Player::join(&server.url, 0);
    let answers: Vec<_> = (0..30).map(|_| player.nudge(0).unwrap()).collect();
    let stored = answers.iter().filter(|answer| answer["type"] == "move").count();
    assert!(answers[29]["reason"] == "storage" && answers[29].to_string().contains("disk"));
    let log = here.text(&server.log());
    assert!(stored > 0 && log.ends_with('\n') && log.lines().count() == 1 + stored);

    here.ok(&format!("prlimit --pid {} --fsize=unlimited:", server.process.0.id()));
    assert_eq!(player.nudge(0).unwrap()["type"], "move");
    drop(server);
    let server = Server::start(&here, "puzzle.svg");
    assert_eq!(Player::join(&server.url, 0).pose(0), player.pose(0));
}

#[test]
fn a_full_log_refuses_moves_with_a_remedy_and_keeps_its_players() {
    let here = scratch();
    let server = Server::start(&here, "puzzle.svg");
    Player::join(&server.url, 0).nudge(0).unwrap();
    let (log, folder) = (server.log(), server.folder.clone());
    drop(server);
    // Pad the last line with spaces, to leave room for only a few moves.
    let (lines, most) = (here.text(&log), jigsvg_relay::limits::log_bytes(12) as usize);
    here.write(&log, format!("{}{}\n", lines.trim_end(), " ".repeat(most - lines.len() - 1000)));

    let server = Server::start(&here, "puzzle.svg");
    let (mut player, mut other) = (Player::join(&server.url, 0), Player::join(&server.url, 1));
    let answers: Vec<_> = (0..30).map(|_| player.nudge(0).unwrap()).collect();
    assert!(answers[0]["type"] == "move" && answers[29]["reason"] == "storage");
    assert!(answers[29].to_string().contains("limit of 64 MiB") && here.bytes(&log).len() <= most);
    player.send(r#"{"type": "pointer", "x": 1, "y": 2}"#);
    assert!(other.next("pointers").is_some());

    drop(server);
    here.ok(&format!("jigsvg replay {folder}/puzzle.svg {log} -o played.svg; mv data full"));
    let server = Server::start(&here, "played.svg");
    let mut continuing = Player::join(&server.url, 0);
    assert_eq!(continuing.pose(0), player.pose(0));
    assert_eq!(continuing.nudge(0).unwrap()["type"], "move");
}

#[test]
fn a_table_holds_nothing_that_a_mask_hides() {
    let here = leaks::planted();
    leaks::cut_as_before(&here);
    for arguments in ["secret.png --mask mask.svg --pieces 12 --seed 2", "older.svg"] {
        let server = Server::start(&here, arguments);
        let stored = here.text(&format!("{}/puzzle.svg", server.folder));
        for file in [stored, get(&format!("{}/puzzle.svg", server.url), "").1] {
            assert_eq!(leaks::magenta_inside(&here, &file), 0, "{arguments}");
        }
    }
}

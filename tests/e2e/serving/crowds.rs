//! Tests that clients who stall, or who come in great numbers, do not lock the players out.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::thread::sleep;
use std::time::{Duration, Instant};

use jigsvg_relay::limits::{HEARTBEAT, SILENCE};
use serde_json::json;
use tokio_tungstenite::tungstenite;

use super::{Player, Server, connect, get, scratch, split};

/// Opens a connection that sends `requests` requests for the element's script, and reads nothing.
fn never_reading(url: &str, requests: usize) -> TcpStream {
    let (mut stream, (host, path)) = (connect(url), split(url));
    let request = format!("GET {path}/jigsvg.js HTTP/1.1\r\nHost: {host}\r\n\r\n");
    stream.write_all(request.repeat(requests).as_bytes()).ok();
    stream
}

/// Returns the number of sockets that the relay has open.
fn sockets(server: &Server) -> usize {
    let files = std::fs::read_dir(format!("/proc/{}/fd", server.process.0.id())).unwrap();
    let targets = files.filter_map(|file| std::fs::read_link(file.ok()?.path()).ok());
    targets.filter(|target| target.to_string_lossy().starts_with("socket:")).count()
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs /proc")]
fn a_client_that_stalls_in_any_state_is_dropped_and_a_quiet_watcher_is_not() {
    let here = scratch();
    let server = Server::start(&here, "puzzle.svg");
    let mut watcher = Player::join(&server.url, 0);
    let mut slow_reader = never_reading(&server.url, 100);
    let _ = slow_reader.read(&mut [0]).unwrap();
    let (before, start) = (sockets(&server), Instant::now());

    let mut half_request = connect(&server.url);
    half_request.write_all(b"GET / HTTP/1.1\r\nHo").unwrap();
    let mut missing_body = connect(&server.url);
    missing_body.write_all(b"POST / HTTP/1.1\r\nContent-Length: 99\r\n\r\n").unwrap();
    let _silent = (connect(&server.url), Player::join(&server.url, 1));
    let _deaf = never_reading(&server.url, 100);
    // This player keeps sending, and is sent a refusal each time, but reads none.
    let mut talker = Player::join(&server.url, 2);
    let nonsense = json!({ "type": "x".repeat(200) });
    (0..900).for_each(|_| talker.send(&nonsense));

    let (mut heartbeats, mut has_dropped) = (0, false);
    while sockets(&server) > before {
        has_dropped |= sockets(&server) < before + 5;
        assert!(!has_dropped || start.elapsed() >= SILENCE, "a client was dropped early");
        assert!(start.elapsed() < 2 * SILENCE, "{} clients remain", sockets(&server) - before);
        // Reading answers the relay's pings, as a browser does.
        let message = watcher.find(|_| true).expect("the watcher was dropped");
        heartbeats += u32::from(message["type"] == "alive");
        talker.send(&nonsense);
        slow_reader.read_exact(&mut vec![0; 200_000]).expect("the slow reader was dropped");
    }
    assert!(HEARTBEAT * (heartbeats + 2) >= SILENCE, "{heartbeats} heartbeats");
    assert_eq!(watcher.nudge(0).unwrap()["type"], "move");
    // The slow reader's connection is still open after more than its buffers could hold.
    slow_reader.read_exact(&mut vec![0; 20_000_000]).unwrap();
}

#[test]
fn a_crowd_of_connections_locks_nobody_out() {
    let here = scratch();
    let server = Server::after("ulimit -n 100", &here, "puzzle.svg");
    let mut seated = Player::join(&server.url, 0);
    for (key, requests) in [(1, 0), (2, 20)] {
        let _crowd: Vec<_> = (0..200).map(|_| never_reading(&server.url, requests)).collect();
        let start = Instant::now();
        assert_eq!(get(&format!("{}/puzzle.svg", server.url), "").0, 200);
        assert_eq!(Player::join(&server.url, key).nudge(key).unwrap()["type"], "move");
        assert_eq!(seated.nudge(0).unwrap()["type"], "move");
        assert!(start.elapsed() < SILENCE, "the player had to wait for the crowd to be dropped");
    }
}

#[test]
fn at_the_limit_on_sockets_a_newcomer_is_told_and_the_seated_play_on() {
    let here = scratch();
    let server = Server::after("ulimit -n 50", &here, "puzzle.svg");
    let url = format!("{}/socket?key={:016}", server.url.replacen("http", "ws", 1), 99);
    let join = || {
        tungstenite::client(&url, connect(&server.url)).map(drop).map_err(|error| error.to_string())
    };
    let mut seated: Vec<_> = (0..8).map(|key| Player::join(&server.url, key)).collect();
    assert!(join().unwrap_err().contains("503"));
    assert_eq!(seated[0].nudge(0).unwrap()["type"], "move");
    seated.pop();
    let is_admitted = (0..300).any(|_| {
        sleep(Duration::from_millis(100));
        join().is_ok()
    });
    assert!(is_admitted);
}

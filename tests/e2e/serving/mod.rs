//! `jigsvg serve`, as a real process with real sockets.

mod guards;
mod links;
mod proxy;
mod storage;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use jigsvg_tests::{Scratch, binary};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

/// A process that is killed, with SIGKILL, when this is dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

struct Server {
    process: Process,
    url: String,
    host_url: String,
    folder: String,
    address: String,
}

/// A folder with `puzzle.svg`, of 12 pieces.
fn scratch() -> Scratch {
    let here = Scratch::default();
    here.ok("jigsvg cut photo.png --grid 4x3");
    here
}

impl Server {
    fn start(here: &Scratch, arguments: &str) -> Self {
        Self::after("true", here, arguments)
    }

    /// Starts it from a shell that has run `preparation`.
    fn after(preparation: &str, here: &Scratch, arguments: &str) -> Self {
        let line = format!(
            "{preparation} && exec \"$0\" serve {arguments} --data data --port 0 --json --quiet"
        );
        let mut shell = Command::new("bash");
        shell.args(["-c", &line]).arg(binary()).current_dir(here.path(""));
        let mut process =
            Process(shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
        let Some(first) = BufReader::new(process.0.stdout.as_mut().unwrap()).lines().next() else {
            panic!("{:?}", std::io::read_to_string(process.0.stderr.as_mut().unwrap()));
        };
        let printed: Value = serde_json::from_str(&first.unwrap()).unwrap();
        let [url, host_url, folder, address] = ["url", "hostUrl", "folder", "address"]
            .map(|field| printed[field].as_str().unwrap().to_owned());
        Self { process, url, host_url, folder, address }
    }

    fn log(&self) -> String {
        format!("{}/moves.jsonl", self.folder)
    }
}

/// The address and the path of a URL.
fn split(url: &str) -> (&str, &str) {
    let rest = url.strip_prefix("http://").unwrap();
    rest.split_at(rest.find('/').unwrap())
}

fn connect(url: &str) -> TcpStream {
    let stream = TcpStream::connect(split(url).0).unwrap();
    // This only ends a test that would otherwise hang.
    stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
    stream.set_nodelay(true).unwrap();
    stream
}

/// The status and the whole text of the answer to a request with these further `headers`.
fn get(url: &str, headers: &str) -> (u16, String) {
    let (mut stream, (host, path), mut answer) = (connect(url), split(url), String::new());
    let request = format!("GET {path} HTTP/1.0\r\nHost: {host}\r\n{headers}\r\n");
    stream.write_all(request.as_bytes()).unwrap();
    stream.read_to_string(&mut answer).unwrap();
    (answer[9..12].parse().unwrap(), answer)
}

struct Player {
    socket: WebSocket<TcpStream>,
    welcome: Value,
}

impl Player {
    fn join(link: &str, key: usize) -> Self {
        let url = format!("{}/socket?key={key:016}", link.replacen("http", "ws", 1));
        let (socket, _) = tungstenite::client(url, connect(link)).unwrap();
        let mut player = Self { socket, welcome: Value::Null };
        player.welcome = player.next("welcome").unwrap();
        player
    }

    /// Sends a message. If the socket has closed, the next read shows it.
    fn send(&mut self, message: impl ToString) {
        self.socket.send(Message::text(message.to_string())).ok();
    }

    /// The next message of which `is_wanted` holds, or none if the socket closes first.
    fn find(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Option<Value> {
        loop {
            let Message::Text(text) = self.socket.read().ok()? else { continue };
            let message = serde_json::from_str(&text).unwrap();
            if is_wanted(&message) {
                return Some(message);
            }
        }
    }

    fn next(&mut self, kind: &str) -> Option<Value> {
        self.find(|message| message["type"] == kind)
    }

    /// Where a loose piece lay when this player joined, or last moved it.
    fn pose(&mut self, piece: usize) -> &mut Value {
        let regions = self.welcome["state"]["regions"].as_array_mut().unwrap();
        &mut regions.iter_mut().find(|region| region["pieces"][0] == piece).unwrap()["pose"]
    }

    /// Moves a loose piece by a hair, always the same way, and gives the relay's answer.
    fn nudge(&mut self, piece: usize) -> Option<Value> {
        let (id, from) = (self.welcome["you"].clone(), self.pose(piece).clone());
        let mut to = from.clone();
        to["x"] = json!(from["x"].as_i64().unwrap() + 1);
        self.send(json!({ "type": "move", "move": {
            "move": "drop", "by": id, "regions": [{ "piece": piece, "pose": to }],
            "expects": [{ "piece": piece, "size": 1, "pose": from }],
        }}));
        let answer = self.find(|message| message["move"]["by"] == id)?;
        if answer["type"] == "move" {
            *self.pose(piece) = to;
        }
        Some(answer)
    }
}

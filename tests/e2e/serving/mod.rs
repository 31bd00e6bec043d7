//! Tests `jigsvg serve` as a real process with real sockets.

mod crowds;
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

/// A child process that is killed with SIGKILL on drop.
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

/// Returns a temporary folder that holds a 12-piece `puzzle.svg`.
fn scratch() -> Scratch {
    let here = Scratch::default();
    here.ok("jigsvg cut photo.png --grid 4x3");
    here
}

impl Server {
    fn start(here: &Scratch, arguments: &str) -> Self {
        Self::after("true", here, arguments)
    }

    /// Starts `jigsvg serve` with `arguments`, in a shell that first runs the command
    /// `preparation`.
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

/// Splits an HTTP URL into its `host:port` and its path.
fn split(url: &str) -> (&str, &str) {
    let rest = url.strip_prefix("http://").unwrap();
    rest.split_at(rest.find('/').unwrap())
}

fn connect(url: &str) -> TcpStream {
    let stream = TcpStream::connect(split(url).0).unwrap();
    // The timeout only exists to end a test that would otherwise hang.
    stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
    stream.set_nodelay(true).unwrap();
    stream
}

/// Sends a GET request with the extra `headers`. Returns the status code and the full response,
/// including its headers.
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

    /// Sends a message to the relay. Errors are ignored, because the next read detects a closed
    /// socket.
    fn send(&mut self, message: impl ToString) {
        self.socket.send(Message::text(message.to_string())).ok();
    }

    /// Reads messages until one satisfies `is_wanted`, and returns that message, or `None` if the
    /// socket closes first.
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

    /// Returns the pose that the unjoined `piece` had when this player connected, or last moved it.
    fn pose(&mut self, piece: usize) -> &mut Value {
        let regions = self.welcome["state"]["regions"].as_array_mut().unwrap();
        &mut regions.iter_mut().find(|region| region["pieces"][0] == piece).unwrap()["pose"]
    }

    /// Moves the unjoined `piece` one unit to the right. Returns the relay's response, or `None` if
    /// the socket closes first.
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

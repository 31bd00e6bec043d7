//! A load test of `jigsvg serve` with a thousand players over loopback.
//! `cargo xtask bench PICTURE relay` runs it in a folder that holds `photo.jpg`, with `jigsvg` on
//! the `PATH`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::time::{Instant, interval_at, sleep_until};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

const TABLES: usize = 100;
const PLAYERS: usize = 10;
const POINTER_INTERVAL: Duration = Duration::from_millis(100);
const MOVE_INTERVAL: Duration = Duration::from_secs(2);
const MOVES: u32 = 10;

struct Relay(Child);

impl Drop for Relay {
    fn drop(&mut self) {
        self.0.kill().ok();
    }
}

struct Player {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    id: Value,
    /// The index of the only piece that this player moves.
    piece: usize,
    /// The current position and rotation of this player's piece.
    pose: Value,
}

impl Player {
    async fn join(link: &str, piece: usize) -> Self {
        let url = format!("{}/socket?key={piece:016}", link.replacen("http", "ws", 1));
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let (mut socket, _) = connect_async_with_config(url, Some(config), true).await.unwrap();
        let welcome = parse(socket.next().await.unwrap().unwrap().to_text().unwrap());
        let mut regions = welcome["state"]["regions"].as_array().unwrap().iter();
        let pose = regions.find(|region| region["pieces"][0] == piece).unwrap()["pose"].clone();
        Self { socket, id: welcome["you"].clone(), piece, pose }
    }

    async fn send(&mut self, message: Value) {
        self.socket.send(Message::text(message.to_string())).await.unwrap();
    }

    async fn nudge(&mut self) {
        let expected = json!({ "piece": self.piece, "size": 1, "pose": self.pose });
        self.pose["x"] = json!(self.pose["x"].as_i64().unwrap() + 1);
        let placed = json!({ "piece": self.piece, "pose": self.pose });
        let played =
            json!({ "move": "drop", "by": self.id, "regions": [placed], "expects": [expected] });
        self.send(json!({ "type": "move", "move": played })).await;
    }

    /// Sends this player's moves until every move at the table has been received, and appends each
    /// received move's latency to `delays`.
    ///
    /// `due` holds the scheduled time of each player's first move. Latency is measured from a
    /// move's scheduled time, so a move that is sent late counts as late.
    async fn play(mut self, due: [Instant; PLAYERS], delays: Arc<Mutex<Vec<Duration>>>) -> Self {
        let mut moves = interval_at(due[self.piece], MOVE_INTERVAL);
        let mut pointers = interval_at(due[self.piece] - MOVE_INTERVAL, POINTER_INTERVAL);
        let (mut sent, mut seen) = (0, [0; PLAYERS]);
        while seen != [MOVES; PLAYERS] {
            tokio::select! {
                _ = pointers.tick() => self.send(json!({ "type": "pointer", "x": 123.45, "y": sent })).await,
                _ = moves.tick(), if sent < MOVES => {
                    sent += 1;
                    self.nudge().await;
                }
                message = self.socket.next() => if let Some(piece) = moved(&message.unwrap().unwrap()) {
                    delays.lock().unwrap().push((due[piece] + MOVE_INTERVAL * seen[piece]).elapsed());
                    seen[piece] += 1;
                }
            }
        }
        self
    }
}

fn parse(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// Returns the index of the piece that `message` moves, or `None` if the message is not a move.
fn moved(message: &Message) -> Option<usize> {
    let text = message.to_text().ok()?;
    assert!(!text.starts_with(r#"{"type":"refused""#), "{text}");
    let message = parse(Some(text).filter(|text| text.starts_with(r#"{"type":"move""#))?);
    Some(message["move"]["regions"][0]["piece"].as_u64()? as usize)
}

/// Starts a relay that serves a hundred puzzles, and returns the relay and the puzzles' URLs.
fn serve() -> (Relay, Vec<String>) {
    fs::remove_dir_all("tables").ok();
    fs::create_dir("tables").unwrap();
    let cut = "cut photo.jpg --grid 40x25 --max-size 2000 --json -o tables/0.svg".split(' ');
    let printed = Command::new("jigsvg").args(cut).output().unwrap().stdout;
    let (printed, svg) =
        (parse(str::from_utf8(&printed).unwrap()), fs::read_to_string("tables/0.svg").unwrap());
    let files: Vec<_> = (0..TABLES).map(|table| format!("tables/{table}.svg")).collect();
    for (table, file) in files.iter().enumerate() {
        fs::write(file, svg.replace(printed["id"].as_str().unwrap(), &format!("{table:016x}")))
            .unwrap();
    }
    let mut command = Command::new("jigsvg");
    command.args("serve --data tables --port 0 --json --quiet".split(' ')).args(files);
    let mut relay = Relay(command.stdout(Stdio::piped()).spawn().unwrap());
    let lines = BufReader::new(relay.0.stdout.as_mut().unwrap()).lines().take(TABLES);
    let links =
        lines.map(|line| parse(&line.unwrap())["url"].as_str().unwrap().to_owned()).collect();
    (relay, links)
}

/// Runs the load test, and returns the latency from each move to each player who receives it, in
/// ascending order.
async fn load(links: &[String]) -> Vec<Duration> {
    let mut players = Vec::new();
    for index in 0..TABLES * PLAYERS {
        players.push(Player::join(&links[index / PLAYERS], index % PLAYERS).await);
    }
    let (start, delays) = (Instant::now() + MOVE_INTERVAL, Arc::<Mutex<Vec<_>>>::default());
    // A stride that is coprime with the player count spreads the start times evenly, in shuffled
    // order.
    let due = |index: usize| start + MOVE_INTERVAL * (index * 617 % 1000) as u32 / 1000;
    let playing = players.into_iter().enumerate().map(|(index, player)| {
        let table = std::array::from_fn(|piece| due(index / PLAYERS * PLAYERS + piece));
        tokio::spawn(player.play(table, delays.clone()))
    });
    futures_util::future::try_join_all(playing).await.unwrap();
    let mut delays = delays.lock().unwrap().clone();
    delays.sort();
    delays
}

/// Makes 10,000 moves at the table at `link`, then returns the median time that a new player waits
/// between connecting and receiving the welcome message.
async fn late_join(link: &str) -> Duration {
    // Spread the moves over 20 connections, because the relay limits each connection's message
    // rate.
    for _ in 0..20 {
        let mut player = Player::join(link, 0).await;
        for _ in 0..500 {
            player.nudge().await;
            while moved(&player.socket.next().await.unwrap().unwrap()).is_none() {}
        }
    }
    let mut times = Vec::new();
    for piece in 1..=9 {
        sleep_until(Instant::now() + POINTER_INTERVAL).await;
        let start = Instant::now();
        Player::join(link, piece).await;
        times.push(start.elapsed());
    }
    times.sort();
    times[times.len() / 2]
}

/// Returns the relay process's peak resident memory in MB, or `None` if the system does not report
/// it.
fn peak_memory(relay: &Relay) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{}/status", relay.0.id())).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim().trim_end_matches(" kB").parse::<f64>().ok()? * 1.024e-3)
}

fn row(work: &str, figure: f64, unit: &str, most: Option<f64>) {
    let verdict =
        |most| format!("< {most} {unit}, {}", if figure < most { "met" } else { "missed" });
    println!("| {work} | {figure:.1} {unit} | | | | {} |", most.map(verdict).unwrap_or_default());
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    rlimit::increase_nofile_limit(4096).unwrap();
    let (relay, links) = serve();
    let delays = load(&links).await;
    let milliseconds = |time: Duration| time.as_secs_f64() * 1e3;
    let percentile = |rank: usize| milliseconds(delays[delays.len() * rank / 100]);
    row("1,000 players see a move, median", percentile(50), "ms", None);
    row("1,000 players see a move, 99th percentile", percentile(99), "ms", Some(50.0));
    row("The relay's peak memory", peak_memory(&relay).unwrap_or(f64::NAN), "MB", Some(500.0));
    row("Joining after 10,000 moves", milliseconds(late_join(&links[0]).await), "ms", Some(1000.0));
    drop(relay);
    fs::remove_dir_all("tables").ok();
}

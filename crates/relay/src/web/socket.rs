//! One player's WebSocket, between its table's inbox and its own outbox.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use axum::body::Bytes;
use axum::extract::WebSocketUpgrade;
use axum::extract::ws::{Message, WebSocket};
use axum::response::Response;
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{sleep, timeout};

use super::Served;
use super::rate::Rate;
use crate::limits::{self, HEARTBEAT, MESSAGES_A_SECOND, SILENCE};
use crate::message::Notice;
use crate::table::{Event, Inbox, Outbox, Queued};
use crate::{Connection, Reason, Request};

/// How long a socket is kept once its table has done with it. To close it at once, with input
/// unread, would reset the connection, and the player might never read why.
const LINGER: Duration = Duration::from_secs(2);

/// The library's default, 128 KB for each socket, would be most of the relay's memory.
const BUFFER_BYTES: usize = 4096;

pub fn accept(upgrade: WebSocketUpgrade, table: &Served, id: String, is_host: bool) -> Response {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    let connection = NEXT.fetch_add(1, Ordering::Relaxed);
    let (inbox, most) = (table.inbox.clone(), limits::message_bytes(table.pieces));
    let (outbox, queued, closed) = Outbox::new(limits::outbox_bytes(table.pieces));
    let upgrade = upgrade.max_message_size(most).max_frame_size(most);
    let upgrade = upgrade.read_buffer_size(BUFFER_BYTES).write_buffer_size(BUFFER_BYTES);
    upgrade.on_upgrade(move |socket| async move {
        let (mut sink, mut stream) = socket.split();
        inbox.send((connection, Event::Joined { id, is_host, outbox })).await.ok();
        let reading = async {
            let last = read(&mut stream, &inbox, connection, most).await;
            inbox.send((connection, last)).await.ok();
        };
        // Whichever half fails, the table hears of it and drops the outbox, which ends both.
        let writing = async {
            if write(&mut sink, queued).await.is_err() {
                inbox.send((connection, Event::Left)).await.ok();
            }
        };
        let lingering = async {
            closed.await.ok();
            sleep(LINGER).await;
        };
        let working = async {
            tokio::join!(reading, writing);
            std::future::pending().await
        };
        tokio::select! { () = working => {}, () = lingering => {} }
    })
}

/// Passes messages on to the table, and gives the event that ends them.
async fn read(
    stream: &mut SplitStream<WebSocket>,
    inbox: &Inbox,
    connection: Connection,
    most: usize,
) -> Event {
    let mut rate = Rate::new(Instant::now());
    loop {
        let message = match timeout(SILENCE, stream.next()).await {
            Ok(Some(Ok(message))) => message,
            Ok(Some(Err(error))) if is_too_large(&error) => {
                let message = format!("a message to this table may have at most {most} bytes");
                return Event::Expelled(Reason::TooLarge.because(message));
            }
            _ => return Event::Left,
        };
        if !rate.admits(Instant::now()) {
            let message =
                format!("a player may send at most {MESSAGES_A_SECOND} messages a second");
            return Event::Expelled(Reason::Flood.because(message));
        }
        let request = match message {
            Message::Text(text) => Request::read(&text),
            Message::Binary(_) => Err(Reason::Malformed.because("a message must be JSON text")),
            Message::Ping(_) | Message::Pong(_) => continue,
            Message::Close(_) => return Event::Left,
        };
        if inbox.send((connection, Event::Sent(request))).await.is_err() {
            return Event::Left;
        }
    }
}

fn is_too_large(error: &axum::Error) -> bool {
    let cause = std::error::Error::source(error).and_then(|cause| cause.downcast_ref());
    matches!(cause, Some(tungstenite::Error::Capacity(_)))
}

/// Sends what the table queues, and closes the socket when the table drops the outbox.
async fn write(
    sink: &mut SplitSink<WebSocket, Message>,
    mut queued: UnboundedReceiver<Queued>,
) -> Result<(), axum::Error> {
    let mut pinged = Instant::now();
    loop {
        match timeout(HEARTBEAT, queued.recv()).await {
            Ok(Some((text, _room))) => sink.feed(Message::Text(text)).await?,
            Ok(None) => return sink.close().await,
            Err(_quiet) => sink.feed(Message::text(Notice::Alive.to_json())).await?,
        }
        // A player who only watches sends nothing but the answers to these.
        if pinged.elapsed() >= HEARTBEAT {
            pinged = Instant::now();
            sink.feed(Message::Ping(Bytes::new())).await?;
        }
        if queued.is_empty() {
            sink.flush().await?;
        }
    }
}

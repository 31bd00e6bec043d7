//! Runs one player's WebSocket: forwards incoming messages to the table's thread, and sends the
//! messages that the table queues for the player.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use axum::body::Bytes;
use axum::extract::WebSocketUpgrade;
use axum::extract::ws::{Message, WebSocket};
use axum::response::Response;
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use tokio::sync::OwnedSemaphorePermit;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{sleep, timeout};

use super::ServedTable;
use super::rate::RateLimiter;
use crate::limits::{self, HEARTBEAT, MESSAGES_A_SECOND, SILENCE};
use crate::message::Notice;
use crate::table::{Event, Inbox, Outbox, QueuedMessage};
use crate::{Connection, Reason, Request};

/// How long a socket stays open after its table has dropped it. Closing at once with unread input
/// would reset the connection, and the player might never receive the reason.
const LINGER: Duration = Duration::from_secs(2);

/// The size of each socket's read buffer and write buffer. The WebSocket library's default of 128
/// KB per socket would account for most of the relay's memory.
const BUFFER_BYTES: usize = 4096;

pub fn accept(
    upgrade: WebSocketUpgrade,
    permit: OwnedSemaphorePermit,
    table: &ServedTable,
    id: String,
    is_host: bool,
) -> Response {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    let connection = NEXT.fetch_add(1, Ordering::Relaxed);
    let (inbox, max_bytes) = (table.inbox.clone(), limits::message_bytes(table.pieces));
    let (outbox, queued, closed) = Outbox::new(limits::outbox_bytes(table.pieces));
    let upgrade = upgrade.max_message_size(max_bytes).max_frame_size(max_bytes);
    let upgrade = upgrade.read_buffer_size(BUFFER_BYTES).write_buffer_size(BUFFER_BYTES);
    upgrade.on_upgrade(move |socket| async move {
        let _held_until_closed = permit;
        let (mut sink, mut stream) = socket.split();
        inbox.send((connection, Event::Joined { id, is_host, outbox })).await.ok();
        let reading = async {
            let last = read(&mut stream, &inbox, connection, max_bytes).await;
            inbox.send((connection, last)).await.ok();
        };
        // If either reading or writing fails, the table is notified and drops the outbox, which
        // ends both.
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

/// Forwards a socket's messages to the table's `inbox` until the connection ends or breaks a limit.
/// Returns the final event, `Left` or `Expelled`.
async fn read(
    stream: &mut SplitStream<WebSocket>,
    inbox: &Inbox,
    connection: Connection,
    max_bytes: usize,
) -> Event {
    let mut rate = RateLimiter::new(Instant::now());
    loop {
        let message = match timeout(SILENCE, stream.next()).await {
            Ok(Some(Ok(message))) => message,
            Ok(Some(Err(error))) if is_too_large(&error) => {
                let message = format!("a message to this table may have at most {max_bytes} bytes");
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

/// Writes the table's queued messages to the socket, along with heartbeats and pings. Closes the
/// socket when the table drops the outbox.
async fn write(
    sink: &mut SplitSink<WebSocket, Message>,
    mut queued: UnboundedReceiver<QueuedMessage>,
) -> Result<(), axum::Error> {
    let mut pinged = Instant::now();
    loop {
        match timeout(HEARTBEAT, queued.recv()).await {
            Ok(Some((text, _permit))) => sink.feed(Message::Text(text)).await?,
            Ok(None) => return sink.close().await,
            Err(_quiet) => sink.feed(Message::text(Notice::Alive.to_json())).await?,
        }
        // A player who only watches sends nothing but replies to pings, which prevent the read
        // timeout.
        if pinged.elapsed() >= HEARTBEAT {
            pinged = Instant::now();
            sink.feed(Message::Ping(Bytes::new())).await?;
        }
        if queued.is_empty() {
            sink.flush().await?;
        }
    }
}

//! The thread that runs one table's room, and the queues between that thread and the players'
//! sockets.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::{io, thread};

use axum::extract::ws::Utf8Bytes;
use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc, oneshot};
use tokio::time::{Instant, timeout_at};

use crate::{Connection, Log, Output, Refusal, Request, Room};

/// The capacity of a table's event queue. While the queue is full, the table's sockets are not
/// read.
const INBOX_CAPACITY: usize = 256;

/// An event on a player's connection, which the socket's task sends to the table's thread.
pub enum Event {
    Joined { id: String, is_host: bool, outbox: Outbox },
    Sent(Result<Request, Refusal>),
    Expelled(Refusal),
    Left,
}

pub type Inbox = mpsc::Sender<(Connection, Event)>;

/// An outgoing message, with a permit that counts its bytes against the outbox's capacity until the
/// permit is dropped.
pub type QueuedMessage = (Utf8Bytes, OwnedSemaphorePermit);

/// The sending end of the queue of messages from a table to one socket. Dropping the outbox closes
/// the socket.
pub struct Outbox {
    queue: mpsc::UnboundedSender<QueuedMessage>,
    free_bytes: Arc<Semaphore>,
    _is_open: oneshot::Sender<()>,
}

impl Outbox {
    /// Creates an outbox with a capacity of `bytes`. Also returns the queue's receiving end, and a
    /// future that completes when the outbox is dropped.
    pub fn new(
        bytes: usize,
    ) -> (Self, mpsc::UnboundedReceiver<QueuedMessage>, oneshot::Receiver<()>) {
        let ((queue, queued), (_is_open, closed)) = (mpsc::unbounded_channel(), oneshot::channel());
        (Self { queue, free_bytes: Arc::new(Semaphore::new(bytes)), _is_open }, queued, closed)
    }

    /// Queues a message, or returns `false` if the outbox is full or closed. Never blocks, so a
    /// slow client does not delay the other players.
    fn try_send(&self, text: &Utf8Bytes) -> bool {
        let permit = self.free_bytes.clone().try_acquire_many_owned(text.len() as u32);
        permit.is_ok_and(|permit| self.queue.send((text.clone(), permit)).is_ok())
    }
}

/// Starts a thread that runs `room`, and returns the sender for its events. The thread ends when
/// every clone of that sender is dropped.
pub fn spawn(room: Room<impl Log + Send + 'static>, runtime: Handle) -> io::Result<Inbox> {
    let (inbox, events) = mpsc::channel(INBOX_CAPACITY);
    thread::Builder::new()
        .name("table".into())
        .spawn(move || runtime.block_on(run(room, events)))?;
    Ok(inbox)
}

async fn run(mut room: Room<impl Log>, mut events: mpsc::Receiver<(Connection, Event)>) {
    let (start, mut outboxes) = (Instant::now(), BTreeMap::new());
    loop {
        let next = match room.deadline() {
            Some(deadline) => timeout_at(start + deadline, events.recv()).await,
            None => Ok(events.recv().await),
        };
        match next {
            Ok(Some((from, Event::Joined { id, is_host, outbox }))) => {
                outboxes.insert(from, outbox);
                room.join(from, id, is_host);
            }
            Ok(Some((from, Event::Sent(request)))) => room.receive(from, request, start.elapsed()),
            Ok(Some((from, Event::Expelled(refusal)))) => room.expel(from, &refusal),
            Ok(Some((from, Event::Left))) => {
                outboxes.remove(&from);
                room.leave(from);
            }
            Ok(None) => return,
            Err(_deadline) => {}
        }
        room.tick(start.elapsed());
        deliver(&mut room, &mut outboxes);
    }
}

fn deliver(room: &mut Room<impl Log>, outboxes: &mut BTreeMap<Connection, Outbox>) {
    let mut outputs = room.take_outputs();
    // Disconnecting a slow client queues a message for the other players, so repeat until no output
    // is left.
    while !outputs.is_empty() {
        for output in outputs {
            match output {
                Output::Close(connection) => drop(outboxes.remove(&connection)),
                Output::Send(connections, text) => {
                    let text = Utf8Bytes::from(text);
                    for connection in connections {
                        if outboxes.get(&connection).is_some_and(|outbox| !outbox.try_send(&text)) {
                            outboxes.remove(&connection);
                            room.leave(connection);
                        }
                    }
                }
            }
        }
        outputs = room.take_outputs();
    }
}

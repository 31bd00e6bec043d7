//! The thread that runs one room, and the queues between it and its sockets.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::{io, thread};

use axum::extract::ws::Utf8Bytes;
use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc, oneshot};
use tokio::time::{Instant, timeout_at};

use crate::{Connection, Log, Output, Refusal, Request, Room};

/// When this many events wait, the table's sockets are read no further until it catches up.
const INBOX: usize = 256;

/// What has happened on a connection.
pub enum Event {
    Joined { id: String, is_host: bool, outbox: Outbox },
    Sent(Result<Request, Refusal>),
    Expelled(Refusal),
    Left,
}

pub type Inbox = mpsc::Sender<(Connection, Event)>;

/// A message, which takes up room in its outbox until it is dropped.
pub type Queued = (Utf8Bytes, OwnedSemaphorePermit);

/// The table's end of the queue to one socket. Dropping it closes the socket.
pub struct Outbox {
    queue: mpsc::UnboundedSender<Queued>,
    free_bytes: Arc<Semaphore>,
    _is_open: oneshot::Sender<()>,
}

impl Outbox {
    /// An outbox that holds this many bytes, its other end, and a future that ends when it is dropped.
    pub fn new(bytes: usize) -> (Self, mpsc::UnboundedReceiver<Queued>, oneshot::Receiver<()>) {
        let ((queue, queued), (_is_open, closed)) = (mpsc::unbounded_channel(), oneshot::channel());
        (Self { queue, free_bytes: Arc::new(Semaphore::new(bytes)), _is_open }, queued, closed)
    }

    /// Queues a message if there is room. It never waits, so a slow reader holds nobody up.
    fn offer(&self, text: &Utf8Bytes) -> bool {
        let room = self.free_bytes.clone().try_acquire_many_owned(text.len() as u32);
        room.is_ok_and(|room| self.queue.send((text.clone(), room)).is_ok())
    }
}

/// Starts the thread of `room`, which ends when its inbox is dropped.
pub fn spawn(room: Room<impl Log + Send + 'static>, runtime: Handle) -> io::Result<Inbox> {
    let (inbox, events) = mpsc::channel(INBOX);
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
    // Dropping a slow reader is itself news for the others.
    while !outputs.is_empty() {
        for output in outputs {
            match output {
                Output::Close(connection) => drop(outboxes.remove(&connection)),
                Output::Send(connections, text) => {
                    let text = Utf8Bytes::from(text);
                    for connection in connections {
                        if outboxes.get(&connection).is_some_and(|outbox| !outbox.offer(&text)) {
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

//! Limits the number of connections, so that no crowd of clients can lock the others out.
//!
//! A new connection is always accepted. If there are then too many HTTP connections, an old one is
//! closed. A WebSocket is never closed to make room, so seated players keep playing.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::JoinHandle;

use crate::limits::{HTTP_CONNECTIONS, SOCKETS};

/// The file descriptors that are set aside for the runtime, the listener and the standard streams.
const OWN_FILES: usize = 24;
/// The file descriptors of each table: its log and its lock.
const FILES_PER_TABLE: usize = 2;
/// The file descriptors of an HTTP connection: its socket, and the puzzle that it may be reading.
const FILES_PER_HTTP: usize = 2;
/// The number of HTTP connections that remain possible when every WebSocket is in use.
const FEWEST_HTTP: usize = 8;

/// The serial number of an HTTP connection, which counts up from 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Serial(pub u64);

/// A relay's open connections.
pub struct Connections {
    /// The file descriptors that connections may use.
    files: usize,
    most_sockets: usize,
    free_sockets: Arc<Semaphore>,
    http: Mutex<HttpConnections>,
}

/// The tasks that serve HTTP connections, oldest first.
#[derive(Default)]
struct HttpConnections {
    /// The connections that have not shown a table's token.
    anonymous: BTreeMap<Serial, JoinHandle<()>>,
    authorised: BTreeMap<Serial, JoinHandle<()>>,
}

impl Connections {
    /// Creates the limits for a process that may open `files` file descriptors, and serves `tables`
    /// tables.
    pub fn new(files: usize, tables: usize) -> Self {
        let files = files.saturating_sub(OWN_FILES + FILES_PER_TABLE * tables);
        let most_sockets = files.saturating_sub(FILES_PER_HTTP * FEWEST_HTTP).clamp(1, SOCKETS);
        let free_sockets = Arc::new(Semaphore::new(most_sockets));
        Self { files, most_sockets, free_sockets, http: Mutex::default() }
    }

    /// Runs `serving` as the task of a new HTTP connection, and closes older connections until the
    /// rest are within the limit.
    pub async fn admit(self: &Arc<Self>, serial: Serial, serving: impl Future + Send + 'static) {
        let connections = self.clone();
        let task = async move {
            serving.await;
            let mut http = connections.http();
            http.anonymous.remove(&serial).or_else(|| http.authorised.remove(&serial));
        };
        {
            // The lock is taken first, so that the task cannot end before it is listed.
            let mut http = self.http();
            http.anonymous.insert(serial, tokio::spawn(task));
        }
        while let Some(task) = self.take_surplus() {
            task.abort();
            // Wait for the task's file descriptors to be closed.
            task.await.ok();
        }
    }

    /// Records that a connection has shown a table's token.
    pub fn authorise(&self, serial: Serial) {
        let mut http = self.http();
        if let Some(task) = http.anonymous.remove(&serial) {
            http.authorised.insert(serial, task);
        }
    }

    /// Returns the permit that a WebSocket holds while it is open, or `None` if there are too many
    /// WebSockets.
    pub fn open_socket(&self) -> Option<OwnedSemaphorePermit> {
        self.free_sockets.clone().try_acquire_owned().ok()
    }

    /// If there are too many HTTP connections, removes and returns the oldest of the more numerous
    /// kind. So a crowd with no token cannot end a player's download, and a crowd with a token
    /// cannot end a new connection before it sends its request.
    fn take_surplus(&self) -> Option<JoinHandle<()>> {
        let sockets = self.most_sockets - self.free_sockets.available_permits();
        let most = (self.files.saturating_sub(sockets) / FILES_PER_HTTP)
            .clamp(FEWEST_HTTP, HTTP_CONNECTIONS);
        let HttpConnections { anonymous, authorised } = &mut *self.http();
        if anonymous.len() + authorised.len() <= most {
            return None;
        }
        let crowd = if anonymous.len() >= authorised.len() { anonymous } else { authorised };
        crowd.pop_first().map(|(_, task)| task)
    }

    fn http(&self) -> MutexGuard<'_, HttpConnections> {
        self.http.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

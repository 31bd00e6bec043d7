//! Starts the relay: binds its listening socket, opens its tables and serves them.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;

use jigsvg_document::{Artwork, Document};
use jigsvg_input::link;
use tokio::net::TcpListener;
use tokio::runtime::Runtime;

use crate::identity::is_url_safe;
use crate::web::{self, Connections, Origins, Page, ServedTable, Site, Website};
use crate::{Room, error, limits, store, table};
use jigsvg_input::Error;

/// A relay's configuration: its network address, its data folder and the sites that may use it.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The data folder, in which each table has a subfolder.
    pub data: PathBuf,
    /// The host name or IP address to listen on.
    pub host: String,
    /// The TCP port to listen on, or 0 for any free port.
    pub port: u16,
    /// The other sites whose pages may join a table from a different origin.
    pub origins: Vec<Site>,
    /// The URL at which players reach the relay, if it differs from the listening address.
    pub public_url: Option<Site>,
    /// The name and the code of each JavaScript module of `<jig-svg>`.
    pub element: &'static [(&'static str, &'static [u8])],
}

/// The links by which players join a table, and the folder in which the table is stored.
#[derive(Clone, Debug)]
pub struct Links {
    /// The link with which ordinary players join the table.
    pub guest: String,
    /// The link for the table's host, who may also tidy the table and restart the game.
    pub host: String,
    /// The folder in which the table's files are stored.
    pub folder: PathBuf,
}

/// A multiplayer server with a bound socket. It answers requests once [`run`](Self::run) is called.
pub struct Relay {
    listener: TcpListener,
    address: SocketAddr,
    settings: Settings,
    tables: BTreeMap<String, Arc<ServedTable>>,
    /// The number of file descriptors that the process may open.
    files: usize,
    runtime: Runtime,
}

impl Relay {
    /// Creates a relay with no tables, listening on the host and port in `settings`.
    pub fn bind(settings: Settings) -> Result<Self, Error> {
        // Each player needs a file descriptor, and many systems allow only 1,024 by default.
        let files = rlimit::increase_nofile_limit(u64::MAX).unwrap_or(u64::MAX);
        let files = usize::try_from(files).unwrap_or(usize::MAX);
        // With transparent huge pages, the allocator would take several for each table's thread and
        // leave them mostly empty.
        #[cfg(target_os = "linux")]
        rustix::thread::disable_transparent_huge_pages(true).ok();
        let runtime = Runtime::new().map_err(error::system)?;
        #[cfg(unix)]
        {
            use tokio::signal::unix::{SignalKind, signal};
            // Without a handler for SIGXFSZ, a write past `ulimit -f` kills the process instead of
            // returning an error.
            let _entered = runtime.enter();
            drop(signal(SignalKind::from_raw(libc::SIGXFSZ)).map_err(error::system)?);
        }
        let Settings { host, port, .. } = &settings;
        let listener = runtime
            .block_on(TcpListener::bind((host.trim_matches(['[', ']']), *port)))
            .map_err(|cause| {
                Error::invalid(format!(
                    "cannot listen on {host}:{port}: {cause}; choose another host or port"
                ))
            })?;
        let address = listener.local_addr().map_err(error::system)?;
        Ok(Self { listener, address, settings, tables: BTreeMap::new(), files, runtime })
    }

    /// Returns the address on which the relay listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Opens a table for a puzzle, and returns the table's links. A puzzle that was served from the
    /// same data folder before keeps its links and its game.
    pub fn open(&mut self, document: Document, artwork: &Artwork) -> Result<Links, Error> {
        let id = document.id().to_owned();
        self.check_new_table(&id, artwork)?;
        let (page, pieces) = (Page::new(&document), document.game().cut().piece_count());
        let folder = self.settings.data.join(&id);
        let store::StoredTable { tokens, referee, log, puzzle } =
            store::open(&folder, document, artwork)?;
        let inbox = table::spawn(Room::new(referee, log), self.runtime.handle().clone())
            .map_err(error::system)?;
        let [guest, host] = [&tokens.guest, &tokens.host]
            .map(|token| format!("{}/{id}/{}", self.base_url(), token.as_str()));
        self.tables.insert(id, Arc::new(ServedTable { tokens, page, puzzle, pieces, inbox }));
        Ok(Links { guest, host, folder })
    }

    /// Serves the tables until the process ends. Ending the process loses no confirmed move, since
    /// each is written to disk first.
    pub fn run(self) -> ! {
        let Self { listener, address, settings, tables, files, runtime } = self;
        let sites = settings.origins.iter().chain(&settings.public_url);
        let origins = Origins::new(sites, address.ip().is_loopback());
        let connections = Arc::new(Connections::new(files, tables.len()));
        let website = Website { tables, origins, connections, element: settings.element };
        match runtime.block_on(web::serve(listener, website)) {}
    }

    fn check_new_table(&self, id: &str, artwork: &Artwork) -> Result<(), Error> {
        // The id comes from the puzzle file and is used as a folder name, so it must be validated.
        if !(1..=64).contains(&id.len()) || id.starts_with('.') || !is_url_safe(id) {
            return Err(Error::invalid(format!(
                "the puzzle's id {id:?} cannot be part of a link; cut the puzzle again"
            )));
        }
        if self.tables.contains_key(id) {
            return Err(Error::invalid(
                "this puzzle is given twice; for a second table, cut it with another seed",
            ));
        }
        if self.tables.len() == limits::TABLES {
            return Err(Error::invalid(format!(
                "a relay has at most {} tables; run another for the rest",
                limits::TABLES
            )));
        }
        match artwork {
            Artwork::Link(url)
                if !matches!(link::scheme(url).as_deref(), Some("http" | "https")) =>
            {
                Err(Error::invalid(format!(
                    "the puzzle's picture is the link {url:?}, which other players cannot follow; embed the picture, or link to a full https URL"
                )))
            }
            _ => Ok(()),
        }
    }

    /// Returns the base URL with which every table's link starts.
    fn base_url(&self) -> String {
        match &self.settings.public_url {
            Some(site) => site.to_string(),
            None if self.address.ip().is_unspecified() => {
                format!("http://{}:{}", Ipv4Addr::LOCALHOST, self.address.port())
            }
            None => format!("http://{}", self.address),
        }
    }
}

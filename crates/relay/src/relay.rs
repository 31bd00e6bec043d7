//! Starting up: listening, and opening tables.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;

use jigsvg_document::{Artwork, Document};
use jigsvg_input::link;
use tokio::net::TcpListener;
use tokio::runtime::Runtime;

use crate::identity::is_url_safe;
use crate::web::{self, Origins, Page, Served, Site, Website};
use crate::{Room, error, limits, store, table};
use jigsvg_input::Error;

/// Where a relay listens, and what it keeps.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The folder that holds a folder for each table.
    pub data: PathBuf,
    /// The name or address to listen on.
    pub host: String,
    /// The port, or 0 for a free one.
    pub port: u16,
    /// Other sites whose pages may join.
    pub origins: Vec<Site>,
    /// Where players reach the relay, if that is not where it listens.
    pub public_url: Option<Site>,
    /// The JavaScript module that defines `<jig-svg>`.
    pub element: &'static [u8],
}

/// The ways to a table.
#[derive(Clone, Debug)]
pub struct Links {
    /// The link for everyone.
    pub guest: String,
    /// The link that may also tidy and restart.
    pub host: String,
    /// The table's folder.
    pub folder: PathBuf,
}

/// A relay that listens, and answers once it is [run](Self::run).
pub struct Relay {
    listener: TcpListener,
    address: SocketAddr,
    settings: Settings,
    tables: BTreeMap<String, Arc<Served>>,
    runtime: Runtime,
}

impl Relay {
    /// Takes the address in `settings`.
    pub fn bind(settings: Settings) -> Result<Self, Error> {
        // Each player takes a file descriptor, and many systems allow only 1,024 until asked.
        rlimit::increase_nofile_limit(u64::MAX).ok();
        // An allocator that takes huge pages takes several for each table's thread, and fills none.
        #[cfg(target_os = "linux")]
        rustix::thread::disable_transparent_huge_pages(true).ok();
        let runtime = Runtime::new().map_err(error::system)?;
        #[cfg(unix)]
        {
            use tokio::signal::unix::{SignalKind, signal};
            // Unless this is handled, a write past `ulimit -f` ends the process instead of failing.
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
        Ok(Self { listener, address, settings, tables: BTreeMap::new(), runtime })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Opens the table of a puzzle. One that was served before keeps its links and its game.
    pub fn open(&mut self, document: Document, artwork: &Artwork) -> Result<Links, Error> {
        let id = document.id().to_owned();
        self.check(&id, artwork)?;
        let (page, pieces) = (Page::new(&document), document.game.cut().piece_count());
        let folder = self.settings.data.join(&id);
        let store::Stored { tokens, referee, log, puzzle } =
            store::open(&folder, document, artwork)?;
        let inbox = table::spawn(Room::new(referee, log), self.runtime.handle().clone())
            .map_err(error::system)?;
        let [guest, host] = [&tokens.guest, &tokens.host]
            .map(|token| format!("{}/{id}/{}", self.base(), token.as_str()));
        self.tables.insert(id, Arc::new(Served { tokens, page, puzzle, pieces, inbox }));
        Ok(Links { guest, host, folder })
    }

    /// Serves the tables until the process ends. Every confirmed move is on disk by then.
    pub fn run(self) -> ! {
        let Self { listener, address, settings, tables, runtime } = self;
        let sites = settings.origins.iter().chain(&settings.public_url);
        let origins = Origins::new(sites, address.ip().is_loopback());
        let website = Website { tables, origins, element: settings.element };
        match runtime.block_on(web::serve(listener, website)) {}
    }

    fn check(&self, id: &str, artwork: &Artwork) -> Result<(), Error> {
        // The id comes from the puzzle's file, and names a folder.
        if !(1..=64).contains(&id.len()) || id.starts_with('.') || !is_url_safe(id) {
            return Err(Error::invalid(format!(
                "its id {id:?} cannot be part of a link; cut the puzzle again"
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
                    "its picture is the link {url:?}, which other players cannot follow; embed the picture, or link to a full https URL"
                )))
            }
            _ => Ok(()),
        }
    }

    /// What each link starts with.
    fn base(&self) -> String {
        match &self.settings.public_url {
            Some(site) => site.to_string(),
            None if self.address.ip().is_unspecified() => {
                format!("http://{}:{}", Ipv4Addr::LOCALHOST, self.address.port())
            }
            None => format!("http://{}", self.address),
        }
    }
}

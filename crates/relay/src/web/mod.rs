//! The relay's HTTP and WebSocket server.

mod origin;
mod page;
mod rate;
mod routes;
mod socket;

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::path::PathBuf;
use std::sync::Arc;

use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;

pub use self::origin::{Origins, Site};
pub use self::page::Page;
use crate::limits::SILENCE;
use crate::store::Tokens;
use crate::table::Inbox;

/// Everything that the HTTP server needs: the tables by id, the allowed origins and the script that
/// defines `<jig-svg>`.
pub struct Website {
    pub tables: BTreeMap<String, Arc<ServedTable>>,
    pub origins: Origins,
    pub element: &'static [u8],
}

/// The data that the HTTP server needs to serve one table.
pub struct ServedTable {
    pub tokens: Tokens,
    pub page: Page,
    pub puzzle: PathBuf,
    pub pieces: u32,
    pub inbox: Inbox,
}

/// Accepts and serves HTTP connections for ever. `axum::serve` is not used, because it has no
/// timeout for a client that never sends a request.
pub async fn serve(mut listener: TcpListener, website: Website) -> Infallible {
    let router = routes::router(website);
    loop {
        let (stream, _) = Listener::accept(&mut listener).await;
        // Disable Nagle's algorithm, so that a move is sent without waiting for more bytes.
        stream.set_nodelay(true).ok();
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(SILENCE);
        let service = TowerToHyperService::new(router.clone());
        tokio::spawn(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
    }
}

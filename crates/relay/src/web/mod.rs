//! The relay's side of HTTP and WebSocket.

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

/// All that is served.
pub struct Website {
    pub tables: BTreeMap<String, Arc<Served>>,
    pub origins: Origins,
    pub element: &'static [u8],
}

/// What is served of one table.
pub struct Served {
    pub tokens: Tokens,
    pub page: Page,
    pub puzzle: PathBuf,
    pub pieces: u32,
    pub inbox: Inbox,
}

/// Answers every connection. `axum::serve` would wait for ever for a request that never comes.
pub async fn serve(mut listener: TcpListener, website: Website) -> Infallible {
    let router = routes::router(website);
    loop {
        let (stream, _) = Listener::accept(&mut listener).await;
        // A move must not wait for more bytes to fill its packet.
        stream.set_nodelay(true).ok();
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(SILENCE);
        let service = TowerToHyperService::new(router.clone());
        tokio::spawn(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
    }
}

//! The relay's HTTP and WebSocket server.

mod connections;
mod origin;
mod page;
mod rate;
mod routes;
mod socket;

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::path::PathBuf;
use std::pin::Pin;
use std::sync::Arc;

use axum::serve::Listener;
use hyper::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio_io_timeout::TimeoutWriter;

pub use self::connections::Connections;
use self::connections::Serial;
pub use self::origin::{Origins, Site};
pub use self::page::Page;
use crate::limits::SILENCE;
use crate::store::Tokens;
use crate::table::Inbox;

/// Everything that the HTTP server needs: the tables by id, the allowed origins, the open
/// connections and the modules of `<jig-svg>`.
pub struct Website {
    pub tables: BTreeMap<String, Arc<ServedTable>>,
    pub origins: Origins,
    pub connections: Arc<Connections>,
    pub element: &'static [(&'static str, &'static [u8])],
}

/// The data that the HTTP server needs to serve one table.
pub struct ServedTable {
    pub tokens: Tokens,
    pub page: Page,
    pub puzzle: PathBuf,
    pub pieces: u32,
    pub inbox: Inbox,
}

/// The size of a connection's buffers for requests and replies, which also limits a request's
/// headers.
const HTTP_BUFFER_BYTES: usize = 64 << 10;

/// Accepts and serves HTTP connections for ever. `axum::serve` is not used, because it has no
/// timeouts and no limit on connections.
pub async fn serve(mut listener: TcpListener, website: Website) -> Infallible {
    let connections = website.connections.clone();
    let router = routes::router(website);
    let mut serial = Serial(0);
    loop {
        let (stream, _) = Listener::accept(&mut listener).await;
        serial.0 += 1;
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(SILENCE).max_buf_size(HTTP_BUFFER_BYTES);
        let routes = TowerToHyperService::new(router.clone());
        let service = service_fn(move |mut request: Request<Incoming>| {
            request.extensions_mut().insert(serial);
            routes.call(request)
        });
        let serving = http.serve_connection(TokioIo::new(with_timeout(stream)), service);
        connections.admit(serial, serving.with_upgrades()).await;
    }
}

/// Makes writing to `stream` fail once the client has read nothing for [`SILENCE`]. The timeout
/// stays in force if the connection becomes a WebSocket.
fn with_timeout(stream: TcpStream) -> Pin<Box<TimeoutWriter<TcpStream>>> {
    // Disable Nagle's algorithm, so that a move is sent without waiting for more bytes.
    stream.set_nodelay(true).ok();
    // Linux would buffer megabytes for each client, which hides both a stall and slow progress.
    #[cfg(target_os = "linux")]
    {
        let socket = socket2::SockRef::from(&stream);
        socket.set_tcp_notsent_lowat(HTTP_BUFFER_BYTES as u32).ok();
        socket.set_tcp_user_timeout(Some(SILENCE)).ok();
    }
    let mut stream = TimeoutWriter::new(stream);
    stream.set_timeout(Some(SILENCE));
    Box::pin(stream)
}

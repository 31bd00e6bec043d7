//! The HTTP routes under a table's link, `/<table>/<token>`. No other path is served.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{Path, Query, Request, State, WebSocketUpgrade};
use axum::http::header::{self, HeaderName};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::any;
use axum::{Extension, Router};
use serde::Deserialize;
use tokio::fs::File;
use tokio_util::io::ReaderStream;

use super::{Connections, ServedTable, Website, page, socket};
use crate::player_id;

/// The headers added to every response. A table's URL contains a secret token, which these keep
/// from other sites, shared caches and search engines.
const COMMON_HEADERS: [(&str, &str); 5] = [
    ("referrer-policy", "no-referrer"),
    ("cache-control", "private, no-cache"),
    ("x-robots-tag", "noindex"),
    ("x-content-type-options", "nosniff"),
    ("vary", "origin"),
];

const PUZZLE_POLICY: &str =
    "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data: https: http:";

type HttpError = (StatusCode, String);

/// The result of authorising a request: the table that its token opens, and whether that token is
/// the host's.
#[derive(Clone)]
struct Access {
    table: Arc<ServedTable>,
    token: String,
    is_host: bool,
    connections: Arc<Connections>,
}

#[derive(Deserialize)]
struct SocketQuery {
    key: String,
}

pub fn router(website: Website) -> Router {
    let with_modules = website.element.iter().fold(Router::new(), |router, &(name, code)| {
        let script = ([(header::CONTENT_TYPE, "text/javascript; charset=utf-8")], code);
        router.route(&format!("/{{table}}/{{token}}/{name}"), any(script))
    });
    // `authorise` checks the method, so that a wrong method gets the same 404 as a wrong path.
    with_modules
        .route("/{table}/{token}", any(table_page))
        .route("/{table}/{token}/", any(without_slash))
        .route("/{table}/{token}/puzzle.svg", any(puzzle))
        .route("/{table}/{token}/socket", any(upgrade))
        .route_layer(middleware::from_fn_with_state(Arc::new(website), authorise))
        .fallback(not_found())
        .layer(middleware::map_response(async |response: Response| (COMMON_HEADERS, response)))
}

/// Passes a request on to its handler only if its token, method and origin are allowed.
async fn authorise(
    State(website): State<Arc<Website>>,
    link: Result<Path<(String, String)>, PathRejection>,
    mut request: Request,
    next: Next,
) -> Result<Response, HttpError> {
    let Path((id, token)) = link.map_err(|_| not_found())?;
    let table = website.tables.get(&id).ok_or_else(not_found)?.clone();
    let is_host = table.tokens.host.matches(&token);
    let is_guest = table.tokens.guest.matches(&token);
    if !(is_host || is_guest) || !matches!(*request.method(), Method::GET | Method::HEAD) {
        return Err(not_found());
    }
    let origin = allowed_origin(&website, request.headers())?;
    let connections = website.connections.clone();
    request.extensions().get().into_iter().for_each(|&serial| connections.authorise(serial));
    request.extensions_mut().insert(Access { table, token, is_host, connections });
    let mut response = next.run(request).await;
    response
        .headers_mut()
        .extend(origin.map(|origin| (header::ACCESS_CONTROL_ALLOW_ORIGIN, origin)));
    Ok(response)
}

/// Returns the 404 response. A wrong token and a missing table both get this response, so that it
/// does not reveal which tables exist.
fn not_found() -> HttpError {
    let message =
        "There is no table at this link. Check that the link is whole, or ask for it again.\n";
    (StatusCode::NOT_FOUND, message.to_owned())
}

/// Returns the request's `Origin` header, or a 403 error if that origin is not allowed. Returns
/// `None` if the header is absent, as it is for clients other than browsers.
fn allowed_origin(
    website: &Website,
    headers: &HeaderMap,
) -> Result<Option<HeaderValue>, HttpError> {
    let text = |name: HeaderName| {
        headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
    };
    let (origin, name) = (headers.get(header::ORIGIN), text(header::ORIGIN));
    if origin.is_none() || website.origins.allow(name, text(header::HOST)) {
        return Ok(origin.cloned());
    }
    let message = format!(
        "Pages from the origin {name:?} may not join this table. Its relay allows one with --origin.\n"
    );
    Err((StatusCode::FORBIDDEN, message))
}

async fn table_page(
    Extension(Access { table, token, .. }): Extension<Access>,
) -> impl IntoResponse {
    ([(header::CONTENT_SECURITY_POLICY, page::POLICY)], Html(table.page.html(&token)))
}

async fn without_slash(Extension(Access { token, .. }): Extension<Access>) -> Redirect {
    Redirect::permanent(&format!("../{token}"))
}

/// Responds with the table's puzzle file. The file is streamed from disk, so that the relay's
/// memory use does not grow with the size of its pictures.
async fn puzzle(Extension(Access { table, .. }): Extension<Access>) -> Result<Response, HttpError> {
    let unreadable = |error| {
        (StatusCode::INTERNAL_SERVER_ERROR, format!("The relay cannot read the puzzle: {error}.\n"))
    };
    let file = File::open(&table.puzzle).await.map_err(unreadable)?;
    let length = file.metadata().await.map_err(unreadable)?.len().to_string();
    let headers = [
        (header::CONTENT_TYPE, "image/svg+xml"),
        (header::CONTENT_LENGTH, &length),
        (header::CONTENT_SECURITY_POLICY, PUZZLE_POLICY),
    ];
    Ok((headers, Body::from_stream(ReaderStream::with_capacity(file, 64 << 10))).into_response())
}

async fn upgrade(
    Extension(Access { table, is_host, connections, .. }): Extension<Access>,
    query: Result<Query<SocketQuery>, QueryRejection>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response, HttpError> {
    let bad = |message: &str| (StatusCode::BAD_REQUEST, format!("{message}\n"));
    let id = query.ok().and_then(|query| player_id(&query.key)).ok_or_else(|| {
        bad("A socket needs ?key= with a secret of 16 to 64 letters, digits, - or _.")
    })?;
    let upgrade = upgrade.map_err(|_| {
        bad("This is a WebSocket. A proxy must pass on the headers Upgrade and Connection.")
    })?;
    let permit = connections.open_socket().ok_or_else(|| {
        let message = "The relay has reached its limit on connections. Try again later.\n";
        (StatusCode::SERVICE_UNAVAILABLE, message.to_owned())
    })?;
    Ok(socket::accept(upgrade, permit, &table, id, is_host))
}

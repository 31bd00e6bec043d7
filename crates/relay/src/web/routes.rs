//! What lies under a link, `/<table>/<token>`. Nothing else is served.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::{FromRequestParts, Request, State, WebSocketUpgrade};
use axum::http::header::{self, HeaderName};
use axum::http::request::Parts;
use axum::http::{HeaderValue, Method, StatusCode};
use axum::response::{Html, IntoResponse, Redirect, Response};
use tokio::fs::File;
use tokio_util::io::ReaderStream;

use super::{Served, Website, page, socket};
use crate::player_id;

/// A URL holds a secret, so it is kept from other sites, shared caches and search engines.
const ALWAYS: [(&str, &str); 5] = [
    ("referrer-policy", "no-referrer"),
    ("cache-control", "private, no-cache"),
    ("x-robots-tag", "noindex"),
    ("x-content-type-options", "nosniff"),
    ("vary", "origin"),
];

const PUZZLE_POLICY: &str =
    "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data: https: http:";

type Refused = (StatusCode, String);

pub async fn answer(State(website): State<Arc<Website>>, request: Request) -> Response {
    (ALWAYS, route(&website, request.into_parts().0).await).into_response()
}

async fn route(website: &Website, mut request: Parts) -> Result<Response, Refused> {
    let path = request.uri.path().to_owned();
    let mut segments = path.splitn(4, '/').skip(1);
    let table = segments.next().and_then(|id| website.tables.get(id)).ok_or_else(not_found)?;
    let token = segments.next().unwrap_or_default();
    let is_host = table.tokens.host.matches(token);
    let is_guest = table.tokens.guest.matches(token);
    if !(is_host || is_guest) || !matches!(request.method, Method::GET | Method::HEAD) {
        return Err(not_found());
    }
    let origin = allowed_origin(website, &request)?;
    let mut response = match segments.next() {
        None => ([(header::CONTENT_SECURITY_POLICY, page::POLICY)], Html(table.page.html(token)))
            .into_response(),
        Some("") => Redirect::permanent(&format!("../{token}")).into_response(),
        Some("jigsvg.js") => {
            ([(header::CONTENT_TYPE, "text/javascript; charset=utf-8")], website.element)
                .into_response()
        }
        Some("puzzle.svg") => puzzle(table).await?,
        Some("socket") => upgrade(table, is_host, &mut request).await?,
        Some(_) => return Err(not_found()),
    };
    response
        .headers_mut()
        .extend(origin.map(|origin| (header::ACCESS_CONTROL_ALLOW_ORIGIN, origin)));
    Ok(response)
}

/// A wrong token is answered as a missing table is, so the answer tells nothing of which exist.
fn not_found() -> Refused {
    let message =
        "There is no table at this link. Check that the link is whole, or ask for it again.\n";
    (StatusCode::NOT_FOUND, message.to_owned())
}

/// The request's origin, if it has one. A program that is no browser sends none.
fn allowed_origin(website: &Website, request: &Parts) -> Result<Option<HeaderValue>, Refused> {
    let text = |name: HeaderName| {
        request.headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
    };
    let (origin, name) = (request.headers.get(header::ORIGIN), text(header::ORIGIN));
    if origin.is_none() || website.origins.allow(name, text(header::HOST)) {
        return Ok(origin.cloned());
    }
    let message = format!(
        "Pages from the origin {name:?} may not join this table. Its relay allows one with --origin.\n"
    );
    Err((StatusCode::FORBIDDEN, message))
}

/// The puzzle is streamed, so that a relay's memory does not grow with its pictures.
async fn puzzle(table: &Served) -> Result<Response, Refused> {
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

async fn upgrade(table: &Served, is_host: bool, request: &mut Parts) -> Result<Response, Refused> {
    let bad = |message: &str| (StatusCode::BAD_REQUEST, format!("{message}\n"));
    let mut query = request.uri.query().unwrap_or_default().split('&');
    let id = query.find_map(|pair| player_id(pair.strip_prefix("key=")?)).ok_or_else(|| {
        bad("A socket needs ?key= with a secret of 16 to 64 letters, digits, - or _.")
    })?;
    let upgrade = WebSocketUpgrade::from_request_parts(request, &()).await.map_err(|_| {
        bad("This is a WebSocket. A proxy must pass on the headers Upgrade and Connection.")
    })?;
    Ok(socket::accept(upgrade, table, id, is_host))
}

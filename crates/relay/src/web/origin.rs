//! Which sites' pages may join a table.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use axum::http::Uri;

/// An `http` or `https` URL, spelled as browsers spell an origin, and perhaps with a path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    scheme: &'static str,
    host: String,
    /// The port, unless it is the scheme's own.
    port: Option<u16>,
    path: String,
}

impl Site {
    fn origin(&self) -> String {
        let port = self.port.map(|port| format!(":{port}")).unwrap_or_default();
        format!("{}://{}{port}", self.scheme, self.host)
    }

    fn is_loopback(&self) -> bool {
        let address = self.host.trim_matches(['[', ']']).parse::<IpAddr>();
        self.host == "localhost" || address.is_ok_and(|address| address.is_loopback())
    }
}

impl FromStr for Site {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "write a URL like https://example.com, with no query";
        let uri: Uri = text.parse().map_err(|_| EXPECTED)?;
        let (scheme, usual_port) = match uri.scheme_str() {
            Some("http") => ("http", 80),
            Some("https") => ("https", 443),
            _ => return Err(EXPECTED),
        };
        let host = uri.host().filter(|host| !host.is_empty() && uri.query().is_none());
        Ok(Self {
            scheme,
            host: host.ok_or(EXPECTED)?.to_ascii_lowercase(),
            port: uri.port_u16().filter(|&port| port != usual_port),
            path: uri.path().trim_end_matches('/').to_owned(),
        })
    }
}

impl fmt::Display for Site {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.origin(), self.path)
    }
}

pub struct Origins {
    named: Vec<String>,
    allows_loopback: bool,
}

impl Origins {
    pub fn new<'a>(sites: impl Iterator<Item = &'a Site>, allows_loopback: bool) -> Self {
        Self { named: sites.map(Site::origin).collect(), allows_loopback }
    }

    /// Whether a request with these `Origin` and `Host` headers is allowed.
    pub fn allow(&self, origin: &str, host: &str) -> bool {
        let Ok(site) = origin.parse::<Site>() else { return false };
        // Behind a proxy the relay cannot know its own scheme, so it takes the page's.
        let own = format!("{}://{host}", site.scheme).parse::<Site>();
        own.as_ref() == Ok(&site)
            || self.named.contains(&site.origin())
            || self.allows_loopback && site.is_loopback()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_origin_is_the_relays_own_or_named_or_as_local_as_the_relay() {
        let named: [Site; 1] = ["https://Blog.example:443/puzzles/".parse().unwrap()];
        assert_eq!(named[0].to_string(), "https://blog.example/puzzles");
        for (origin, in_public, on_loopback) in [
            ("https://relay.example", true, true),
            ("https://blog.example", true, true),
            ("http://localhost:3000", false, true),
            ("http://[::1]:3000", false, true),
            ("http://blog.example", false, false),
            ("https://relay.example:8443", false, false),
            ("https://blog.example.other.example", false, false),
            ("http://localhost.other.example", false, false),
            ("null", false, false),
        ] {
            let allow = |local| Origins::new(named.iter(), local).allow(origin, "relay.example");
            assert_eq!((allow(false), allow(true)), (in_public, on_loopback), "{origin}");
        }
    }
}

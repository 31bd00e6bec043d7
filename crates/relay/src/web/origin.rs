//! Checks the `Origin` header, to decide which sites' pages may join a table.

use std::fmt;
use std::str::FromStr;

use url::{Host, Origin, Url};

/// An `http` or `https` URL with no query string, which identifies a site and optionally a path on
/// it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site(Url);

impl Site {
    fn is_loopback(&self) -> bool {
        self.0.host().is_some_and(|host| match host {
            Host::Domain(name) => name == "localhost",
            Host::Ipv4(address) => address.is_loopback(),
            Host::Ipv6(address) => address.is_loopback(),
        })
    }
}

impl FromStr for Site {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_site = |url: &Url| matches!(url.scheme(), "http" | "https") && url.query().is_none();
        let url = Url::parse(text).ok().filter(is_site);
        url.map(Self).ok_or("write a URL like https://example.com, with no query")
    }
}

impl fmt::Display for Site {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.0.path().trim_end_matches('/');
        write!(formatter, "{}{path}", self.0.origin().ascii_serialization())
    }
}

pub struct Origins {
    named: Vec<Origin>,
    allows_loopback: bool,
}

impl Origins {
    pub fn new<'a>(sites: impl Iterator<Item = &'a Site>, allows_loopback: bool) -> Self {
        Self { named: sites.map(|site| site.0.origin()).collect(), allows_loopback }
    }

    /// Returns whether a request with these `Origin` and `Host` headers is allowed. The origin must
    /// be the relay's own, a configured one, or a loopback address if those are allowed.
    pub fn allow(&self, origin: &str, host: &str) -> bool {
        let Ok(site) = origin.parse::<Site>() else { return false };
        // Behind a proxy, the relay cannot know its own URL scheme, so it assumes the requesting
        // page's scheme.
        let own = format!("{}://{host}", site.0.scheme()).parse::<Site>();
        own.as_ref() == Ok(&site)
            || self.named.contains(&site.0.origin())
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

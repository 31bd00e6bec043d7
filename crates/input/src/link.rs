//! Distinguishes URLs from local file paths.

/// Returns a link's URL scheme in lower case, or `None` if it has no scheme by the URL Standard.
pub fn scheme(link: &str) -> Option<String> {
    let (before_colon, _) = link.trim_start_matches(|c| c <= ' ').split_once(':')?;
    // Browsers skip tabs and line breaks anywhere in a URL.
    let name = before_colon.replace(['\t', '\n', '\r'], "");
    let is_scheme = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '+' | '-' | '.'));
    is_scheme.then(|| name.to_ascii_lowercase())
}

/// Returns the local file path that a link refers to, still percent-encoded, or `None` for a remote
/// link.
pub fn local_path(link: &str) -> Option<&str> {
    let link = link.trim();
    let path = match scheme(link).as_deref() {
        None => link,
        Some(_) if starts_with_drive(link) => link,
        Some("file") => {
            let (_, rest) = link.split_once(':')?;
            let path = match rest.strip_prefix("//") {
                Some(path) if path.starts_with('/') || starts_with_drive(path) => path,
                Some(host) => {
                    host.strip_prefix("localhost").filter(|path| path.starts_with('/'))?
                }
                None => rest,
            };
            // The leading slash in `/C:/photo.png` belongs to the URL, and not to the Windows path.
            path.strip_prefix('/').filter(|path| starts_with_drive(path)).unwrap_or(path)
        }
        Some(_) => return None,
    };
    let names_a_host = matches!(path.as_bytes(), [b'/' | b'\\', b'/' | b'\\', ..]);
    (!names_a_host).then_some(path)
}

/// Returns whether `path` starts with a Windows drive, such as `C:\` or `C:/`.
pub fn starts_with_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic())
}

#[cfg(test)]
mod tests {
    use super::local_path;

    #[test]
    fn files_have_a_path_and_remote_links_have_none() {
        let cases = [
            ("shot 12:30.png", Some("shot 12:30.png")),
            ("2026-01-01T12:30.png", Some("2026-01-01T12:30.png")),
            ("in/a:b.png", Some("in/a:b.png")),
            ("file:///home/a.png", Some("/home/a.png")),
            ("FILE://localhost/home/a.png", Some("/home/a.png")),
            ("file:///C:/Users/a.png", Some("C:/Users/a.png")),
            ("file://C:/a.png", Some("C:/a.png")),
            (r"C:\Users\a.png", Some(r"C:\Users\a.png")),
            ("file://server/share/a.png", None),
            (r"\\server\share\a.png", None),
            ("//example.com/a.png", None),
            (" HT\tTPS://example.com/a.png", None),
        ];
        for (link, path) in cases {
            assert_eq!(local_path(link), path, "{link}");
        }
    }
}

//! Resolves and reads an SVG's links: data URLs, and files in the allowed folders.

use std::path::PathBuf;

use jigsvg_input::{file, link};

use super::options::OpenOptions;
use crate::Error;

const OUTSIDE: &str =
    "the link's target is not a file in the SVG's folder; supply the picture, or allow its folder";

pub(super) fn is_data_url(href: &str) -> bool {
    link::scheme(href.get(..16).unwrap_or(href)).is_some_and(|scheme| scheme == "data")
}

pub(super) fn decode_data_url(href: &str) -> Result<Vec<u8>, Error> {
    // Nearly all data URLs are plain base64, which `base64_simd` decodes many times faster than the
    // general parser.
    let base64 = href.split_once(',').filter(|(head, _)| head.ends_with(";base64"));
    let quickly = base64.and_then(|(_, data)| base64_simd::STANDARD.decode_to_vec(data).ok());
    let by_the_standard = || Some(data_url::DataUrl::process(href).ok()?.decode_to_vec().ok()?.0);
    quickly.or_else(by_the_standard).ok_or_else(|| Error::corrupt("the data URL is not base64"))
}

/// Returns the bytes of the font file at `url`, or `None` if the file cannot be read.
pub(super) fn font(url: &str, options: &OpenOptions) -> Option<Vec<u8>> {
    if is_data_url(url) {
        decode_data_url(url).ok()
    } else {
        read(locate(url, options).ok()?, options).ok()
    }
}

pub(super) fn read(path: PathBuf, options: &OpenOptions) -> Result<Vec<u8>, Error> {
    if let Some(files) = &options.linked {
        files.add(&path);
    }
    file::read(&path, &options.limits)
}

impl OpenOptions {
    /// Records the file that `href` refers to in [`linked`](#structfield.linked), without reading
    /// it.
    pub fn note_link(&self, href: &str) {
        if let Some(files) =
            self.linked.as_ref().filter(|_| !href.starts_with('#') && !is_data_url(href))
            && let Ok(path) = resolve(href, self)
        {
            files.add(&path);
        }
    }
}

/// Returns the canonical path of the file that `href` refers to. Fails with a message unless the
/// file lies in an allowed folder after symbolic links are resolved.
pub(super) fn locate(href: &str, options: &OpenOptions) -> Result<PathBuf, &'static str> {
    let path = resolve(href, options)?;
    let holds =
        |folder: &PathBuf| folder.canonicalize().is_ok_and(|folder| path.starts_with(folder));
    if options.folders.iter().any(holds) { Ok(path) } else { Err(OUTSIDE) }
}

/// Returns the canonical path of the file that `href` refers to, without checking that its folder
/// is allowed. Fails with a message if `href` is not an existing local file.
fn resolve(href: &str, options: &OpenOptions) -> Result<PathBuf, &'static str> {
    let local = link::local_path(href).ok_or(if href.contains("//") {
        "jigsvg never uses the network; download the picture, and supply it"
    } else {
        "a browser takes the link for a URL; if it names a file, start the link with ./"
    })?;
    if link::starts_with_drive(local) && !cfg!(windows) {
        return Err(
            "the link is a Windows path; put the picture in the SVG's folder and link to it by name, or supply it",
        );
    }
    let base = options.folders.first().ok_or(
"the SVG was not opened from a file, so it has no folder; supply the picture, or allow its folder",
)?;
    // The link is tried as a URL first, and then as a literal file name, which may contain `%`, `?`
    // or `#`.
    let decoded =
        percent_encoding::percent_decode_str(local.split(['?', '#']).next().unwrap_or(local))
            .decode_utf8_lossy();
    let path = base
        .join(&*decoded)
        .canonicalize()
        .or_else(|_| base.join(local).canonicalize())
        .or(Err(OUTSIDE))?;
    if path.is_file() { Ok(path) } else { Err(OUTSIDE) }
}

//! Loads the pictures that an SVG links to or embeds.
//!
//! usvg calls [`PictureLoader::resolve`] for each picture as it builds its tree. That callback
//! reads the file once, checks its header against the limits, and starts to decode it on another
//! core. The callback cannot return an error, so the first error is stored and returned by
//! [`LoaderState::finish`].

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use jigsvg_input::text;
use jigsvg_style::ImageBox;
use usvg::ImageKind;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128, xxh3_128_with_seed};

use super::links::{self, is_data_url};
use super::notes::Notes;
use super::options::OpenOptions;
use super::raster::Raster;
use super::rasters::{CachedPicture, Rasters};
use crate::file::{self, Format, Header, Proportions, unknown_format};
use crate::parallel::Spawn;
use crate::{Compression, Error, ErrorKind, Limit, Picture};

/// The name that messages use for a picture embedded in a data URL.
const EMBEDDED: &str = "data:…";

/// The file that stands in for a missing picture. An SVG with no size fills its element's box.
const EMPTY_BOX: &[u8] = br#"<svg xmlns="http://www.w3.org/2000/svg"/>"#;

/// A picture that is being decoded: the address of its file's bytes, and a slot for the result.
type Decoding = (usize, Arc<OnceLock<Result<Raster, Error>>>);

/// A callback that builds usvg's tree from the text of an SVG that an `<image>` refers to.
type BuildSvg<'a> = &'a dyn Fn(&str) -> Result<usvg::Tree, Error>;

/// A link (`href`) from an SVG to a picture.
#[derive(Clone, Copy)]
pub(super) struct Link<'a> {
    pub href: &'a str,
    /// The hash of `href`, used as a cache key because a data URL is too long to look up at each
    /// use.
    pub key: u128,
    /// The byte offset of the linking element in its document.
    pub byte: usize,
    /// The linking element's box.
    pub frame: ImageBox,
}

impl Link<'_> {
    /// Returns the cache key for an SVG, whose layout depends on the linking element's box.
    fn key_with_box(&self) -> u128 {
        self.key ^ xxh3_128(self.frame.key().map(u64::to_le_bytes).as_flattened())
    }

    fn name(&self) -> &str {
        if is_data_url(self.href) { EMBEDDED } else { self.href }
    }
}

/// Reads, caches and decodes the pictures that one SVG document links to or embeds.
pub(super) struct PictureLoader<'a> {
    options: &'a OpenOptions,
    spawn: Spawn<'a>,
    state: Mutex<LoaderState>,
}

/// The mutable state of a [`PictureLoader`], which is shared with usvg's callbacks.
#[derive(Default)]
pub(super) struct LoaderState {
    /// The pictures read so far, by the hash of the link or data URL, so that each is read only
    /// once.
    known: HashMap<u128, CachedPicture>,
    /// The raster pictures that an earlier build decoded.
    decoded: HashMap<usize, Arc<Raster>>,
    /// The raster pictures that this build decodes, in the order of their first use.
    decoding: Vec<Decoding>,
    /// The total number of pixels in the raster pictures read so far. The limit on input pixels
    /// applies to this total.
    pixels: u64,
    /// The total length of the nested SVGs. Each may have been gzipped, and is parsed again for
    /// each box that it is used in.
    inflated_bytes: u64,
    /// The total number of elements in the document and in the SVGs that it uses as pictures,
    /// counting each use separately.
    pub elements: u64,
    /// Whether a repeated use of an SVG picture was only counted and left out of the tree, so that
    /// the tree must be built a second time.
    pub left_out_copies: bool,
    /// Whether this is the second build of usvg's tree, which includes every use of each nested SVG
    /// picture. The first build only counts repeated uses, to check them against the element limit.
    pub is_second_build: bool,
    /// Whether the tree being built is that of a nested SVG, which is used as a picture.
    nested: bool,
    /// Whether the document links to more than one distinct picture file.
    pub has_several_links: bool,
    pub notes: Notes,
    pub error: Option<Error>,
}

impl LoaderState {
    fn cached(&self, link: Link<'_>) -> Option<&CachedPicture> {
        self.known.get(&link.key).or_else(|| self.known.get(&link.key_with_box()))
    }

    /// Returns the picture cache, and the warnings and other facts collected while loading. Fails
    /// with the first error from loading or decoding. Every background job must have finished.
    pub fn finish(self) -> Result<(Rasters, Notes), Error> {
        let Self { known, mut decoded, decoding, notes, error, .. } = self;
        if let Some(error) = error {
            return Err(error);
        }
        for (address, slot) in decoding {
            let result = Arc::into_inner(slot).and_then(OnceLock::into_inner);
            decoded.insert(address, Arc::new(result.expect("every job has finished")?));
        }
        Ok((Rasters { by_link: known, decoded }, notes))
    }
}

impl<'a> PictureLoader<'a> {
    /// Creates a loader that reuses the raster pictures in `cache`, without reading or decoding
    /// them again.
    pub fn new(options: &'a OpenOptions, cache: Rasters, spawn: Spawn<'a>) -> Self {
        let Rasters { by_link: mut known, decoded } = cache;
        known.retain(|_, picture| !matches!(picture.kind, ImageKind::SVG(_)));
        let state = LoaderState { known, decoded, ..LoaderState::default() };
        Self { options, spawn, state: Mutex::new(state) }
    }

    pub fn into_state(self) -> LoaderState {
        self.state.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn state(&self) -> MutexGuard<'_, LoaderState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns the picture that `link` refers to, reading it only on first use. Returns `None`
    /// after any error. Also returns `None` for a repeated use of an SVG picture in the first build
    /// of usvg's tree, which only counts such uses against the element limit. `line` returns
    /// the source line of the link.
    pub fn resolve(
        &self,
        link: Link<'_>,
        line: &dyn Fn() -> u32,
        build_svg: BuildSvg<'_>,
    ) -> Option<ImageKind> {
        if self.state().error.is_some() {
            return None;
        }
        let known = self.state().cached(link).map(|known| known.elements);
        let loaded = match known {
            Some(elements) if elements == 0 || self.state().is_second_build => Ok(()),
            Some(elements) => {
                self.state().left_out_copies = true;
                self.count_elements(elements)
            }
            None => {
                let before = self.state().elements;
                let file = match self.read(link.href) {
                    Err(error)
                        if error.kind() == ErrorKind::LinkedPicture
                            && self.options.skips_missing_pictures =>
                    {
                        Ok(self.stand_in(link.href, &error, line)?)
                    }
                    file => file.inspect(|file| self.note_file(link.href, file)),
                };
                file.and_then(|file| self.load(link, Arc::new(file), build_svg)).map(
                    |(key, kind)| {
                        let elements = self.state().elements - before;
                        self.state().known.insert(key, CachedPicture { kind, elements });
                    },
                )
            }
        };
        if let Err(error) = loaded {
            self.state().error.get_or_insert_with(|| picture_error(link.name(), &error));
            return None;
        }
        let state = self.state();
        let is_left_out =
            !state.is_second_build && !state.nested && known.is_some_and(|elements| elements > 0);
        state.cached(link).filter(|_| !is_left_out).map(|known| known.kind.clone())
    }

    /// Warns that the picture at `href` is missing, and returns the file to draw instead. Returns
    /// `None` inside a nested SVG, which cannot hold another SVG.
    fn stand_in(&self, href: &str, error: &Error, line: &dyn Fn() -> u32) -> Option<Vec<u8>> {
        let mut state = self.state();
        let line = (!state.nested).then(line);
        state.notes.warnings.add_missing_picture(href, error.message(), line);
        state.notes.missing_pictures.insert(href.to_owned());
        line.map(|_| EMPTY_BOX.to_vec())
    }

    pub fn note_file(&self, link: &str, file: &[u8]) {
        if !is_data_url(link) {
            self.state().notes.linked.insert(xxh3_128_with_seed(file, xxh3_64(link.as_bytes())));
        }
    }

    pub fn count_elements(&self, more: u64) -> Result<(), Error> {
        let mut state = self.state();
        state.elements += more;
        Ok(self.options.limits.check(Limit::Elements, state.elements)?)
    }

    fn count_inflated(&self, bytes: usize) -> Result<(), Error> {
        let mut state = self.state();
        state.inflated_bytes += bytes as u64;
        Ok(self.options.limits.check(Limit::InflatedBytes, state.inflated_bytes)?)
    }

    /// Checks a newly read picture `file` against the limits, and returns its cache key and the
    /// picture in the form that usvg needs. A raster picture starts to decode, and an SVG is
    /// built with `build_svg`.
    fn load(
        &self,
        link: Link<'_>,
        mut file: Arc<Vec<u8>>,
        build_svg: BuildSvg<'_>,
    ) -> Result<(u128, ImageKind), Error> {
        let limits = &self.options.limits;
        if !Picture::is_raster(&file) {
            let decoded = text::decode_markup(&file, limits)?.ok_or_else(unknown_format)?;
            if std::mem::replace(&mut self.state().nested, true) {
                return Err(Error::invalid_svg(
                    "an SVG used as a picture cannot itself use an SVG as a picture",
                ));
            }
            self.count_inflated(decoded.text.len())?;
            let tree = build_svg(&decoded.text);
            self.state().notes.add_malformed(decoded.malformed);
            self.state().nested = false;
            return Ok((link.key_with_box(), ImageKind::SVG(tree?)));
        }
        let header = Header::read(&file, limits)?;
        self.state().pixels += header.pixels;
        limits.check(Limit::Pixels, self.state().pixels)?;
        self.state().notes.undrawn.add_picture(&file, limits);
        // usvg reads the picture's size from these bytes, but ignores orientation and knows few
        // formats. So any file that needs special handling is converted to a plain PNG.
        let as_is = header.is_plain_jpeg_or_png(&file);
        let kind = match header.format {
            Format::Jpeg if as_is => ImageKind::JPEG,
            Format::Png if as_is => ImageKind::PNG,
            _ => {
                let picture = file::decode(&file, Proportions::Stored, limits)?;
                file = Arc::new(picture.to_png_with(Compression::Fast)?);
                ImageKind::PNG
            }
        };
        self.decode_in_background(link.name().to_owned(), file.clone());
        Ok((link.key, kind(file)))
    }

    fn decode_in_background(&self, name: String, file: Arc<Vec<u8>>) {
        let (limits, slot) = (self.options.limits, Arc::new(OnceLock::new()));
        self.state().decoding.push((Arc::as_ptr(&file) as usize, slot.clone()));
        (self.spawn)(Box::new(move || {
            let picture = file::decode(&file, Proportions::Stored, &limits);
            let picture = picture.map_err(|error| picture_error(&name, &error));
            slot.get_or_init(|| picture.map(|picture| Raster::new(picture, file)));
        }));
    }

    /// Returns the bytes of the picture at `href`, or of the substitute in `OpenOptions::picture`
    /// if that applies to this link.
    fn read(&self, href: &str) -> Result<Vec<u8>, Error> {
        if is_data_url(href) {
            return links::decode_data_url(href);
        }
        let located = links::locate(href, self.options);
        let is_replaced = located.is_err() || !self.state().has_several_links;
        if let Some(picture) = self.options.picture.as_ref().filter(|_| is_replaced) {
            return Ok(picture.to_vec());
        }
        let path = located.map_err(|cause| Error::new(ErrorKind::LinkedPicture, cause))?;
        links::read(path, self.options)
    }
}

/// Wraps `error` in a `LinkedPicture` error that names the picture at `href`. A limit error keeps
/// its kind and message, so that callers can recognise it.
fn picture_error(href: &str, error: &Error) -> Error {
    if let ErrorKind::Limit(_) = error.kind() {
        return Error::new(error.kind(), error.message());
    }
    let href: String = href.chars().take(200).collect();
    Error::new(ErrorKind::LinkedPicture, format!("the picture {href:?} cannot be drawn: {error}"))
}

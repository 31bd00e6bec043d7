//! Loading the pictures that an SVG links to or embeds.
//!
//! usvg calls [`PictureLoader::resolve`] for each picture as it builds its tree. That callback reads
//! the file once, checks its header against the limits, and queues it. [`PictureLoader::finish`] then
//! decodes the queue in parallel. The callback cannot fail, so the first error is kept until then.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use jigsvg_input::text;
use usvg::ImageKind;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128_with_seed};

use super::links::{self, is_data_url};
use super::notes::Notes;
use super::options::OpenOptions;
use super::raster::Raster;
use super::rasters::{CachedPicture, Rasters};
use crate::file::{Format, Header, unknown_format};
use crate::{Compression, Error, ErrorKind, Limit, Picture, parallel};

/// The name of a picture in a data URL, in messages.
const EMBEDDED: &str = "data:…";

/// A picture's name in messages, and its file.
type Linked = (String, Arc<Vec<u8>>);

/// Builds the tree of an SVG that is used as a picture, from its text.
type BuildSvg<'a> = &'a dyn Fn(&str) -> Result<usvg::Tree, Error>;

/// A link to a picture.
#[derive(Clone, Copy)]
pub(super) struct Link<'a> {
    pub href: &'a str,
    /// The hash of `href`, since a data URL is too long to look up at each use.
    pub key: u128,
    /// The link's byte offset in its document.
    pub byte: usize,
}

impl Link<'_> {
    fn name(&self) -> &str {
        if is_data_url(self.href) { EMBEDDED } else { self.href }
    }
}

/// Loads the pictures of one document.
pub(super) struct PictureLoader<'a> {
    options: &'a OpenOptions,
    decoded: HashMap<usize, Arc<Raster>>,
    state: Mutex<State>,
}

#[derive(Default)]
pub(super) struct State {
    /// A picture is read once however often it is used, by its link or by its content.
    known: HashMap<u128, CachedPicture>,
    /// The raster files that [`PictureLoader::finish`] is to decode.
    undecoded: Vec<Linked>,
    /// The pixels of all the raster pictures so far, which share one limit.
    pixels: u64,
    /// The elements of the document and of the SVGs that it uses as pictures, at each use.
    pub elements: u64,
    /// Whether an SVG picture was used again, so that the tree must be built a second time.
    pub left_out_copies: bool,
    /// Whether this is that second build, whose copies are known to be within the limit.
    pub is_counted: bool,
    /// Whether an SVG that is used as a picture is being built.
    nested: bool,
    /// Whether the document links to more than one picture.
    pub has_several_links: bool,
    pub notes: Notes,
    pub error: Option<Error>,
}

impl<'a> PictureLoader<'a> {
    /// Starts with the raster pictures in `cache`, which are then neither read nor decoded again.
    pub fn new(options: &'a OpenOptions, mut cache: Rasters) -> Self {
        cache.by_link.retain(|_, picture| !matches!(picture.kind, ImageKind::SVG(_)));
        let state = State { known: cache.by_link, ..State::default() };
        Self { options, decoded: cache.decoded, state: Mutex::new(state) }
    }

    /// Decodes every picture, or gives the first thing that went wrong.
    pub fn finish(self) -> Result<(Rasters, Notes), Error> {
        let State { known, undecoded, notes, error, .. } =
            self.state.into_inner().unwrap_or_else(PoisonError::into_inner);
        if let Some(error) = error {
            return Err(error);
        }
        let (limits, mut decoded) = (self.options.limits, self.decoded);
        let decode = |(href, file): &Linked| {
            let picture = Picture::decode(file, &limits).map_err(|error| unusable(href, &error))?;
            Ok::<_, Error>((Arc::as_ptr(file) as usize, Raster::new(picture, file.clone())))
        };
        for result in parallel::map(&undecoded, decode) {
            let (address, raster) = result?;
            decoded.insert(address, Arc::new(raster));
        }
        Ok((Rasters { by_link: known, decoded }, notes))
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The picture for a link, which is read only at its first use. There is none after an error,
    /// or for a copy that is left to the second build.
    pub fn resolve(&self, link: Link<'_>, build_svg: BuildSvg<'_>) -> Option<ImageKind> {
        let key = link.key;
        if self.state().error.is_some() {
            return None;
        }
        let known = self.state().known.get(&key).map(|known| known.elements);
        let admitted = match known {
            Some(elements) if elements == 0 || self.state().is_counted => Ok(()),
            Some(elements) => {
                self.state().left_out_copies = true;
                self.count_elements(elements)
            }
            None => {
                let before = self.state().elements;
                let file = self.read(link.href).inspect(|file| self.note_file(link.href, file));
                file.and_then(|file| self.admit(link, Arc::new(file), build_svg)).map(|kind| {
                    let elements = self.state().elements - before;
                    self.state().known.insert(key, CachedPicture { kind, elements });
                })
            }
        };
        if let Err(error) = admitted {
            self.state().error.get_or_insert_with(|| unusable(link.name(), &error));
            return None;
        }
        let state = self.state();
        let is_left_out =
            !state.is_counted && !state.nested && known.is_some_and(|elements| elements > 0);
        state.known.get(&key).filter(|_| !is_left_out).map(|known| known.kind.clone())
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

    /// Checks a new file against the limits. A raster picture is queued, and an SVG is built.
    fn admit(
        &self,
        link: Link<'_>,
        mut file: Arc<Vec<u8>>,
        build_svg: BuildSvg<'_>,
    ) -> Result<ImageKind, Error> {
        let limits = &self.options.limits;
        if !Picture::is_raster(&file) {
            let decoded = text::decode_markup(&file, limits)?.ok_or_else(unknown_format)?;
            if std::mem::replace(&mut self.state().nested, true) {
                return Err(Error::invalid_svg(
                    "an SVG used as a picture cannot itself use an SVG as a picture",
                ));
            }
            let tree = build_svg(&decoded.text);
            self.state().notes.add_malformed(decoded.malformed);
            self.state().nested = false;
            return tree.map(ImageKind::SVG);
        }
        let header = Header::read(&file)?;
        self.state().pixels += header.pixels;
        limits.check(Limit::Pixels, self.state().pixels)?;
        self.state().notes.undrawn.add_picture(&file);
        // usvg takes the picture's size from these bytes, knowing no orientation and few formats.
        let as_is = header.needs_no_care(&file);
        let kind = match header.format {
            Format::Jpeg if as_is => ImageKind::JPEG,
            Format::Png if as_is => ImageKind::PNG,
            _ => {
                file = Arc::new(Picture::decode(&file, limits)?.to_png_with(Compression::Fast)?);
                ImageKind::PNG
            }
        };
        self.state().undecoded.push((link.name().to_owned(), file.clone()));
        Ok(kind(file))
    }

    /// The file for a link: the caller's substitute if that applies, or else the one that it names.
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

/// `error` as the fault of the picture at `href`. A limit stays a limit, so callers can tell it.
fn unusable(href: &str, error: &Error) -> Error {
    if let ErrorKind::Limit(_) = error.kind() {
        return Error::new(error.kind(), error.message());
    }
    let href: String = href.chars().take(200).collect();
    Error::new(ErrorKind::LinkedPicture, format!("the picture {href:?} cannot be drawn: {error}"))
}

//! The pictures that an SVG refers to: which it may read, and their decoding.
//!
//! usvg calls [`Hrefs`] back for each picture as it builds its tree. The callback reads the file
//! once, checks its header against the limits, and queues it. [`Hrefs::finish`] then decodes the
//! queue in parallel. A callback cannot fail, so the first error is kept until then.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use jigsvg_input::{file, link, text, xml};
use usvg::{ImageHrefResolver, ImageKind};

use super::raster::Raster;
use super::{OpenOptions, cost, fonts, guarded, with_xml};
use crate::file::{Format, Header};
use crate::{Compression, Error, Limit, Picture, parallel};

/// The name of a picture in a data URL, in messages.
const EMBEDDED: &str = "data:…";

/// A picture's link, and its file.
type Linked = (String, Arc<Vec<u8>>);

/// The pictures that an SVG has read.
#[derive(Clone, Default)]
pub(super) struct Rasters {
    known: HashMap<Linked, Known>,
    /// Their pixels, by the address of the bytes that the tree holds for them.
    decoded: HashMap<usize, Arc<Raster>>,
}

impl Rasters {
    pub fn get(&self, kind: &ImageKind) -> Option<&Raster> {
        bytes_of(kind)
            .and_then(|bytes| self.decoded.get(&(Arc::as_ptr(bytes) as usize)))
            .map(Arc::as_ref)
    }

    pub fn is_empty(&self) -> bool {
        self.decoded.is_empty()
    }
}

/// A picture that has been read and checked.
#[derive(Clone)]
struct Known {
    kind: ImageKind,
    /// The elements that each further use copies. Pixels have none.
    elements: u64,
}

/// Resolves the pictures of one document for usvg.
pub(super) struct Hrefs<'a> {
    options: &'a OpenOptions,
    decoded: HashMap<usize, Arc<Raster>>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// A picture is read once however often it is used, by its link or by its content.
    known: HashMap<Linked, Known>,
    /// The raster files that [`Hrefs::finish`] is to decode.
    undecoded: Vec<Linked>,
    /// The pixels of all the raster pictures so far, which share one limit.
    pixels: u64,
    /// The elements of the document and of the SVGs that it uses as pictures, at each use.
    elements: u64,
    /// Whether an SVG picture was used again, so that the tree must be built a second time.
    left_out_copies: bool,
    /// Whether this is that second build, whose copies are known to be within the limit.
    is_counted: bool,
    /// Whether an SVG that is used as a picture is being built.
    nested: bool,
    /// Whether the document links to more than one picture.
    has_several_links: bool,
    error: Option<Error>,
}

impl<'a> Hrefs<'a> {
    /// Starts with the pictures of `earlier`, which are then neither read nor decoded again.
    pub fn new(options: &'a OpenOptions, earlier: Rasters) -> Self {
        let state = State { known: earlier.known, ..State::default() };
        Self { options, decoded: earlier.decoded, state: Mutex::new(state) }
    }

    /// Builds usvg's tree, with every picture passing through here.
    ///
    /// Each use of an SVG as a picture is a copy of its tree. So later uses are at first only
    /// counted, and the tree is built again with them if they are within the limit.
    pub fn convert(&self, document: &roxmltree::Document<'_>) -> Result<usvg::Tree, Error> {
        let tree = self.count_and_build(document)?;
        let mut state = self.state();
        if !state.left_out_copies || state.error.is_some() {
            return Ok(tree);
        }
        state.is_counted = true;
        drop((state, tree));
        self.build(document)
    }

    fn count_and_build(&self, document: &roxmltree::Document<'_>) -> Result<usvg::Tree, Error> {
        let elements = cost::check_expansion(document, &self.options.limits)?;
        self.count_elements(elements)?;
        let images = document
            .descendants()
            .filter(|node| matches!(node.tag_name().name(), "image" | "feImage"));
        let hrefs = images.filter_map(xml::href);
        if !hrefs.clone().all(is_sound_data_url) {
            return Err(unusable(EMBEDDED, &Error::Corrupt("it is not base64".to_owned())));
        }
        let mut links = hrefs.filter(|href| !href.starts_with("data:") && !href.starts_with('#'));
        self.state().has_several_links |=
            links.next().is_some_and(|first| links.any(|link| link != first));
        self.build(document)
    }

    fn build(&self, document: &roxmltree::Document<'_>) -> Result<usvg::Tree, Error> {
        let image_href = ImageHrefResolver {
            resolve_data: Box::new(|_, file, _, _| {
                self.resolve((EMBEDDED.to_owned(), file.clone()), || Ok(file))
            }),
            resolve_string: Box::new(|href, _, _| {
                self.resolve((href.to_owned(), Arc::default()), || self.read(href))
            }),
        };
        let resolvers =
            usvg::Resolvers { image_href, font: &fonts::resolver(&self.options.fonts)? };
        let max_depth = u32::try_from(self.options.limits.get(Limit::Depth))
            .unwrap_or(u32::MAX)
            .max(usvg::DEFAULT_MAX_DEPTH);
        // 16 px is a browser's default font size.
        let options = usvg::Options { font_size: 16.0, max_depth, ..Default::default() };
        guarded(|| usvg::Tree::from_xmltree(document, &options, &resolvers))?.map_err(|error| {
            match error {
                usvg::Error::ParsingFailed(roxmltree::Error::NodesLimitReached) => Error::Size(
                    "the renderer draws at most a million elements, whatever the limits; simplify the SVG".to_owned(),
                ),
                other => Error::Svg(other.to_string()),
            }
        })
    }

    /// Decodes every picture, or gives the first thing that went wrong.
    pub fn finish(self) -> Result<Rasters, Error> {
        let State { known, undecoded, error, .. } =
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
        Ok(Rasters { known, decoded })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The picture for `key`, calling `read` only at its first use. There is none after an error,
    /// or for a copy that is left to the second build.
    fn resolve(
        &self,
        key: Linked,
        read: impl FnOnce() -> Result<Arc<Vec<u8>>, Error>,
    ) -> Option<ImageKind> {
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
                read().and_then(|file| self.admit(&key.0, file)).map(|kind| {
                    let elements = self.state().elements - before;
                    self.state().known.insert(key.clone(), Known { kind, elements });
                })
            }
        };
        if let Err(error) = admitted {
            self.state().error.get_or_insert_with(|| unusable(&key.0, &error));
            return None;
        }
        let state = self.state();
        let is_left_out =
            !state.is_counted && !state.nested && known.is_some_and(|elements| elements > 0);
        state.known.get(&key).filter(|_| !is_left_out).map(|known| known.kind.clone())
    }

    fn count_elements(&self, more: u64) -> Result<(), Error> {
        let mut state = self.state();
        state.elements += more;
        Ok(self.options.limits.check(Limit::Elements, state.elements)?)
    }

    /// Checks a new file against the limits. A raster picture is queued, and an SVG is built.
    fn admit(&self, href: &str, mut file: Arc<Vec<u8>>) -> Result<ImageKind, Error> {
        let limits = &self.options.limits;
        let header = match Header::read(&file) {
            Err(Error::UnknownFormat) => {
                return self
                    .nested(text::of_xml(file.to_vec(), limits)?.ok_or(Error::UnknownFormat)?);
            }
            other => other?,
        };
        self.state().pixels += header.pixels;
        limits.check(Limit::Pixels, self.state().pixels)?;
        // Inside patterns and filters resvg decodes for itself, knowing no orientation or profile.
        let as_is = header.needs_no_care(&file);
        let kind = match header.format {
            Format::Jpeg if as_is => ImageKind::JPEG,
            Format::Png if as_is => ImageKind::PNG,
            _ => {
                file = Arc::new(Picture::decode(&file, limits)?.to_png_with(Compression::Fast)?);
                ImageKind::PNG
            }
        };
        self.state().undecoded.push((href.to_owned(), file.clone()));
        Ok(kind(file))
    }

    /// Builds the tree of an SVG that is used as a picture.
    fn nested(&self, text: String) -> Result<ImageKind, Error> {
        if std::mem::replace(&mut self.state().nested, true) {
            return Err(Error::Svg(
                "an SVG used as a picture cannot itself use an SVG as a picture".to_owned(),
            ));
        }
        let tree = with_xml(&text, self.options, |document| self.count_and_build(document));
        self.state().nested = false;
        tree.map(ImageKind::SVG)
    }

    /// The file for a link: the caller's substitute if that applies, or else the one on disk.
    fn read(&self, href: &str) -> Result<Arc<Vec<u8>>, Error> {
        let located = self.locate(href);
        let is_replaced = located.is_err() || !self.state().has_several_links;
        if let Some(picture) = self.options.picture.as_ref().filter(|_| is_replaced) {
            return Ok(Arc::new(picture.to_vec()));
        }
        let path = located
            .map_err(|cause| Error::Href { href: href.to_owned(), cause: cause.to_owned() })?;
        if let Some(files) = &self.options.linked {
            files.add(&path);
        }
        Ok(Arc::new(file::read(&path, &self.options.limits)?))
    }

    /// The file that `href` names, if it lies in an allowed folder once every link is followed.
    fn locate(&self, href: &str) -> Result<PathBuf, &'static str> {
        const OUTSIDE: &str =
            "it is not a file in the SVG's folder; supply the picture, or allow its folder";
        let local = link::local_path(href).ok_or(if href.contains("//") {
            "jigsvg never uses the network; download it, and supply it"
        } else {
            "a browser takes it for a URL; if it is a file, start the link with ./"
        })?;
        if link::starts_with_drive(local) && !cfg!(windows) {
            return Err(
                "it is a Windows path; put the picture in the SVG's folder and link to it by name, or supply it",
            );
        }
        let base = self.options.folders.first().ok_or(
"the SVG was not opened from a file, so it has no folder; supply the picture, or allow its folder",
)?;
        // The link is tried as a URL first, and then as a file name that has `%`, `?` or `#` in it.
        let decoded =
            percent_encoding::percent_decode_str(local.split(['?', '#']).next().unwrap_or(local))
                .decode_utf8_lossy();
        let path = base
            .join(&*decoded)
            .canonicalize()
            .or_else(|_| base.join(local).canonicalize())
            .or(Err(OUTSIDE))?;
        let holds =
            |folder: &PathBuf| folder.canonicalize().is_ok_and(|folder| path.starts_with(folder));
        if path.is_file() && self.options.folders.iter().any(holds) {
            Ok(path)
        } else {
            Err(OUTSIDE)
        }
    }
}

fn bytes_of(kind: &ImageKind) -> Option<&Arc<Vec<u8>>> {
    match kind {
        ImageKind::JPEG(bytes) | ImageKind::PNG(bytes) => Some(bytes),
        _ => None,
    }
}

/// usvg drops a picture with broken base64 without a word, so that is looked for first.
fn is_sound_data_url(href: &str) -> bool {
    let Some((_, data)) = href
        .split_once(',')
        .filter(|(head, _)| head.starts_with("data:") && head.ends_with(";base64"))
    else {
        return true;
    };
    let forgiven = || {
        base64_simd::forgiving_decode_to_vec(
            &percent_encoding::percent_decode_str(data).collect::<Vec<_>>(),
        )
    };
    base64_simd::STANDARD.check(data.as_bytes()).is_ok() || forgiven().is_ok()
}

/// `error` as the fault of the picture at `href`. A limit stays a limit, so callers can tell it.
fn unusable(href: &str, error: &Error) -> Error {
    let cause =
        if let Error::Href { cause, .. } = error { cause.clone() } else { error.to_string() };
    match error {
        Error::Limit(limit) => Error::Limit(*limit),
        _ => Error::Href { href: href.chars().take(200).collect(), cause },
    }
}

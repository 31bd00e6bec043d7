//! The pictures that an SVG refers to: which it may read, and their decoding.
//!
//! usvg calls [`Hrefs`] back for each picture as it builds its tree. The callback reads the file
//! once, checks its header against the limits, and queues it. [`Hrefs::finish`] then decodes the
//! queue in parallel. A callback cannot fail, so the first error is kept until then.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use jigsvg_input::{text, xml};
use jigsvg_style::{Plain, Settings, picture_of_link};
use roxmltree::Document;
use usvg::{ImageHrefResolver, ImageKind};
use xxhash_rust::xxh3::{xxh3_64, xxh3_128, xxh3_128_with_seed};

use super::fonts::Faces;
use super::links::{self, is_data_url};
use super::notes::Notes;
use super::raster::Raster;
use super::{OpenOptions, cost, guarded, select, with_xml};
use crate::file::{Format, Header, unknown_format};
use crate::{Compression, Error, ErrorKind, Limit, Picture, parallel};

/// The name of a picture in a data URL, in messages.
const EMBEDDED: &str = "data:…";

/// A picture's name in messages, and its file.
type Linked = (String, Arc<Vec<u8>>);

/// A link to a picture.
#[derive(Clone, Copy)]
struct Link<'a> {
    href: &'a str,
    /// Its hash, since a data URL is too long to look up at each use.
    key: u128,
    /// Where it stands in its document.
    byte: usize,
    document: &'a Document<'a>,
}

impl Link<'_> {
    fn name(&self) -> &str {
        if is_data_url(self.href) { EMBEDDED } else { self.href }
    }
}

/// The pictures that an SVG has read.
#[derive(Clone, Default)]
pub(super) struct Rasters {
    known: HashMap<u128, Known>,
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

/// How a tree is built.
#[derive(Clone, Copy, Default)]
pub(super) struct Form {
    /// The lines of the file before its XML starts.
    pub blank_lines: u32,
    /// Whether it is fitted to the pixels of the SVG at its own size.
    pub fits_pixels: bool,
    pub labels_everything: bool,
}

/// Resolves the pictures of one document for usvg.
pub(super) struct Hrefs<'a> {
    options: &'a OpenOptions,
    form: Form,
    decoded: HashMap<usize, Arc<Raster>>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// A picture is read once however often it is used, by its link or by its content.
    known: HashMap<u128, Known>,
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
    notes: Notes,
    error: Option<Error>,
}

impl<'a> Hrefs<'a> {
    /// Starts with the raster pictures of `earlier`, which are then neither read nor decoded again.
    pub fn new(options: &'a OpenOptions, mut earlier: Rasters, form: Form) -> Self {
        earlier.known.retain(|_, known| !matches!(known.kind, ImageKind::SVG(_)));
        let state = State { known: earlier.known, ..State::default() };
        Self { options, form, decoded: earlier.decoded, state: Mutex::new(state) }
    }

    /// Builds usvg's tree, with every picture passing through here, and gives the SVG's size.
    ///
    /// A side that the SVG leaves open is as long as what it draws. Percentages depend on that, so
    /// such an SVG is built once to be measured.
    ///
    /// Each use of an SVG as a picture is a copy of its tree. So later uses are at first only
    /// counted, and the tree is built again with them if they are within the limit.
    pub fn convert(
        &self,
        document: &Document<'_>,
    ) -> Result<(usvg::Tree, Option<(f64, f64)>), Error> {
        let Form { blank_lines, labels_everything, .. } = self.form;
        self.note_links(document);
        let (hidden, hides_nothing) =
            select::all_matching(document, &self.options.hidden, &self.options.limits)?;
        let settings = Settings { labels_everything, hidden: &hidden, ..self.options.settings()? };
        let line = |line: Option<u32>| Some(line? + blank_lines);
        let mut plain = self.simplify(document, settings, line)?;
        if plain.size.is_none() {
            let drawn = self.build(document, &plain)?.size();
            let open_size = Some(kurbo::Size::new(drawn.width().into(), drawn.height().into()));
            self.state().elements = 0;
            plain = self.simplify(document, Settings { open_size, ..settings }, line)?;
        }
        let size = plain
            .size
            .map(|size| [size.width, size.height].map(|side| f64::from(side as f32)).into());
        {
            let notes = &mut self.state().notes;
            notes.unlabelled = std::mem::take(&mut plain.unlabelled);
            (notes.hidden, notes.hides_nothing) = (hidden, hides_nothing);
            notes.is_unsized = plain.is_unsized;
        }
        let tree = self.build(document, &plain)?;
        let mut state = self.state();
        if !state.left_out_copies || state.error.is_some() {
            return Ok((tree, size));
        }
        state.is_counted = true;
        drop((state, tree));
        Ok((self.build(document, &plain)?, size))
    }

    /// Notes the files that a document embeds by links, even in elements that are not drawn.
    fn note_links(&self, document: &Document<'_>) {
        if self.options.linked.is_some() {
            let elements = document.descendants().filter(|node| !node.has_tag_name("a"));
            let files = elements.filter_map(xml::href).filter(|href| !is_data_url(href));
            files
                .collect::<BTreeSet<_>>()
                .iter()
                .for_each(|href| links::note_link(href, self.options));
        }
    }

    /// The plain form of a document, whose notes are kept. `line` turns its lines into the file's.
    fn simplify(
        &self,
        document: &Document<'_>,
        settings: Settings<'_>,
        line: impl Fn(Option<u32>) -> Option<u32>,
    ) -> Result<Plain, Error> {
        let settings = Settings { fits_pixels: self.form.fits_pixels, ..settings };
        let read_font =
            |url: &str| links::font(url, self.options).inspect(|file| self.note_file(url, file));
        let mut plain = guarded(|| jigsvg_style::simplify(document, &settings, &read_font))??;
        self.state().notes.add(&mut plain, line);
        Ok(plain)
    }

    fn build(&self, document: &Document<'_>, plain: &Plain) -> Result<usvg::Tree, Error> {
        let link = |&id| {
            let node = document.get_node(id)?;
            xml::href(node).map(|href| Link {
                href,
                key: xxh3_128(href.as_bytes()),
                byte: node.range().start,
                document,
            })
        };
        let links: Vec<_> = plain.pictures.iter().map(link).collect();
        let mut files = links.iter().flatten().filter(|link| !is_data_url(link.href));
        self.state().has_several_links |=
            files.next().is_some_and(|first| files.any(|link| link.key != first.key));

        let document = Document::parse(&plain.text).map_err(Error::invalid_svg)?;
        if !self.state().is_counted {
            self.count_elements(cost::check_expansion(&document, &self.options.limits)?)?;
        }
        let image_href = ImageHrefResolver {
            resolve_data: Box::new(|_, _, _, _| None),
            resolve_string: Box::new(|href, _, _| {
                self.resolve((*links.get(picture_of_link(href)?)?)?)
            }),
        };
        let resolvers = usvg::Resolvers { image_href, font: &Faces(&plain.faces) };
        // The depth has been checked already.
        let options = usvg::Options { max_depth: u32::MAX, ..Default::default() };
        guarded(|| usvg::Tree::from_xmltree(&document, &options, &resolvers))?.map_err(|error| {
            match error {
                usvg::Error::ParsingFailed(roxmltree::Error::NodesLimitReached) => Error::invalid(
                    "the renderer draws at most a million elements, whatever the limits; simplify the SVG",
                ),
                other => Error::invalid_svg(other),
            }
        })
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
        Ok((Rasters { known, decoded }, notes))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The picture for a link, which is read only at its first use. There is none after an error,
    /// or for a copy that is left to the second build.
    fn resolve(&self, link: Link<'_>) -> Option<ImageKind> {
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
                file.and_then(|file| self.admit(link, Arc::new(file))).map(|kind| {
                    let elements = self.state().elements - before;
                    self.state().known.insert(key, Known { kind, elements });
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

    fn note_file(&self, link: &str, file: &[u8]) {
        if !is_data_url(link) {
            self.state().notes.linked.insert(xxh3_128_with_seed(file, xxh3_64(link.as_bytes())));
        }
    }

    fn count_elements(&self, more: u64) -> Result<(), Error> {
        let mut state = self.state();
        state.elements += more;
        Ok(self.options.limits.check(Limit::Elements, state.elements)?)
    }

    /// Checks a new file against the limits. A raster picture is queued, and an SVG is built.
    fn admit(&self, link: Link<'_>, mut file: Arc<Vec<u8>>) -> Result<ImageKind, Error> {
        let limits = &self.options.limits;
        if !Picture::is_raster(&file) {
            let text = text::of_xml(file.to_vec(), limits)?.ok_or_else(unknown_format)?;
            return self.nested(link, text);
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

    /// Builds the tree of an SVG that is used as a picture. As in a browser, the page's style does
    /// not reach it. Its warnings get the line of the link.
    fn nested(&self, link: Link<'_>, text: String) -> Result<ImageKind, Error> {
        if std::mem::replace(&mut self.state().nested, true) {
            return Err(Error::invalid_svg(
                "an SVG used as a picture cannot itself use an SVG as a picture",
            ));
        }
        let tree = with_xml(&text, self.options, |document| {
            let settings = Settings { styles: &[], ..self.options.settings()? };
            let line = std::cell::LazyCell::new(|| link.document.text_pos_at(link.byte).row);
            self.build(document, &self.simplify(document, settings, |_| Some(*line))?)
        });
        self.state().nested = false;
        tree.map(ImageKind::SVG)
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

fn bytes_of(kind: &ImageKind) -> Option<&Arc<Vec<u8>>> {
    match kind {
        ImageKind::JPEG(bytes) | ImageKind::PNG(bytes) => Some(bytes),
        _ => None,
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

//! Building usvg's tree from an SVG document.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use jigsvg_input::xml;
use jigsvg_style::{Plain, Settings, picture_of_link, with_document};
use roxmltree::Document;
use usvg::ImageHrefResolver;
use xxhash_rust::xxh3::xxh3_128;

use super::fonts::Faces;
use super::guard::guarded;
use super::links::{self, is_data_url};
use super::notes::Notes;
use super::options::OpenOptions;
use super::pictures::{Link, PictureLoader};
use super::rasters::Rasters;
use super::{cost, select};
use crate::Error;

/// How a tree is built.
#[derive(Clone, Copy, Default)]
pub(super) struct BuildMode {
    /// The lines of the file before its XML starts.
    pub blank_lines: u32,
    /// Whether it is fitted to the pixels of the SVG at its own size.
    pub fits_pixels: bool,
    pub labels_everything: bool,
}

/// usvg's tree, and everything else that building it produced.
pub(super) struct BuiltTree {
    pub tree: usvg::Tree,
    pub size: Option<(f64, f64)>,
    pub rasters: Rasters,
    pub notes: Notes,
}

/// Builds the tree and decodes its pictures. Pictures that are in `cache` are reused.
pub(super) fn build(
    document: &Document<'_>,
    options: &OpenOptions,
    cache: Rasters,
    form: BuildMode,
) -> Result<BuiltTree, Error> {
    let builder = TreeBuilder { options, form, loader: PictureLoader::new(options, cache) };
    let built = builder.convert(document);
    // An error in a picture is reported first, since it may be the cause of an error in the tree.
    let ((rasters, notes), (tree, size)) = (builder.loader.finish()?, built?);
    Ok(BuiltTree { tree, size, rasters, notes })
}

struct TreeBuilder<'a> {
    options: &'a OpenOptions,
    form: BuildMode,
    loader: PictureLoader<'a>,
}

impl TreeBuilder<'_> {
    /// Builds usvg's tree, and returns it with the SVG's size.
    ///
    /// A side that the SVG leaves open is as long as what it draws. Percentages depend on that, so
    /// such an SVG is built once to be measured.
    ///
    /// Each use of an SVG as a picture is a copy of its tree. So later uses are at first only
    /// counted, and the tree is built again with them if they are within the limit.
    fn convert(&self, document: &Document<'_>) -> Result<(usvg::Tree, Option<(f64, f64)>), Error> {
        let BuildMode { blank_lines, labels_everything, .. } = self.form;
        self.note_links(document);
        let (hidden, hides_nothing) =
            select::all_matching(document, &self.options.hidden, &self.options.limits)?;
        let settings = Settings { labels_everything, hidden: &hidden, ..self.options.settings()? };
        let line = |line: Option<u32>| Some(line? + blank_lines);
        let mut plain = self.simplify(document, settings, line)?;
        if plain.size.is_none() {
            let drawn = self.build(document, &plain)?.size();
            let open_size = Some(kurbo::Size::new(drawn.width().into(), drawn.height().into()));
            self.loader.state().elements = 0;
            plain = self.simplify(document, Settings { open_size, ..settings }, line)?;
        }
        let size = plain
            .size
            .map(|size| [size.width, size.height].map(|side| f64::from(side as f32)).into());
        {
            let notes = &mut self.loader.state().notes;
            notes.unlabelled = std::mem::take(&mut plain.unlabelled);
            (notes.hidden, notes.hides_nothing) = (hidden, hides_nothing);
            notes.is_unsized = plain.is_unsized;
        }
        let tree = self.build(document, &plain)?;
        let mut state = self.loader.state();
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
            files.collect::<BTreeSet<_>>().iter().for_each(|href| self.options.note_link(href));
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
        let read_font = |url: &str| {
            links::font(url, self.options).inspect(|file| self.loader.note_file(url, file))
        };
        let mut plain = guarded(|| jigsvg_style::simplify(document, &settings, &read_font))??;
        self.loader.state().notes.add(&mut plain, line);
        Ok(plain)
    }

    fn build(&self, document: &Document<'_>, plain: &Plain) -> Result<usvg::Tree, Error> {
        let link = |&id| {
            let node = document.get_node(id)?;
            xml::href(node).map(|href| Link {
                href,
                key: xxh3_128(href.as_bytes()),
                byte: node.range().start,
            })
        };
        let links: Vec<_> = plain.pictures.iter().map(link).collect();
        let mut files = links.iter().flatten().filter(|link| !is_data_url(link.href));
        self.loader.state().has_several_links |=
            files.next().is_some_and(|first| files.any(|link| link.key != first.key));

        let simplified = Document::parse(&plain.text).map_err(Error::invalid_svg)?;
        if !self.loader.state().is_counted {
            self.loader
                .count_elements(cost::check_expansion(&simplified, &self.options.limits)?)?;
        }
        let image_href = ImageHrefResolver {
            resolve_data: Box::new(|_, _, _, _| None),
            resolve_string: Box::new(|href, _, _| {
                let link = (*links.get(picture_of_link(href)?)?)?;
                let line = || document.text_pos_at(link.byte).row;
                self.loader.resolve(link, &|text| self.build_picture(text, line))
            }),
        };
        let resolvers = usvg::Resolvers { image_href, font: &Faces(&plain.faces) };
        // The depth has been checked already.
        let options = usvg::Options { max_depth: u32::MAX, ..Default::default() };
        guarded(|| usvg::Tree::from_xmltree(&simplified, &options, &resolvers))?.map_err(|error| {
            match error {
                usvg::Error::ParsingFailed(roxmltree::Error::NodesLimitReached) => Error::invalid(
                    "the renderer draws at most a million elements, whatever the limits; simplify the SVG",
                ),
                other => Error::invalid_svg(other),
            }
        })
    }

    /// Builds the tree of an SVG that is used as a picture. As in a browser, the page's style does
    /// not apply to it. Its warnings get the `line` of the link.
    fn build_picture(&self, text: &str, line: impl FnOnce() -> u32) -> Result<usvg::Tree, Error> {
        with_document(text, &self.options.limits, |document| {
            let (settings, line) =
                (Settings { styles: &[], ..self.options.settings()? }, LazyCell::new(line));
            self.build(document, &self.simplify(document, settings, |_| Some(*line))?)
        })?
    }
}

//! Builds usvg's tree from an SVG document.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use jigsvg_input::xml;
use jigsvg_style::{ImageBox, Plain, Settings, picture_of_link, with_document};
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
use crate::{Error, parallel};

/// The settings for one build of usvg's tree from an SVG document.
#[derive(Clone, Copy, Default)]
pub(super) struct BuildMode {
    /// The number of lines in the file before the XML starts, which is added to reported line
    /// numbers.
    pub blank_lines: u32,
    /// Whether the SVG's text and size are snapped to whole pixels, for rendering at scale 1.
    pub fits_pixels: bool,
    /// Whether `<use>` copies and the elements inside a `<text>` also get the generated ids that
    /// link nodes of usvg's tree to XML elements.
    pub ids_on_everything: bool,
}

/// The result of building an SVG: usvg's tree, the SVG's size, its decoded pictures and its notes.
pub(super) struct BuiltTree {
    pub tree: usvg::Tree,
    pub size: Option<(f64, f64)>,
    pub rasters: Rasters,
    pub notes: Notes,
}

/// Builds usvg's tree for `document` and decodes its pictures, reusing any that are in `cache`.
pub(super) fn build(
    document: &Document<'_>,
    options: &OpenOptions,
    cache: Rasters,
    mode: BuildMode,
) -> Result<BuiltTree, Error> {
    let (built, loaded) = parallel::with_background_jobs(|spawn| {
        let loader = PictureLoader::new(options, cache, spawn);
        let builder = TreeBuilder { options, mode, loader };
        (builder.convert(document), builder.loader.into_state())
    });
    // An error in a picture is reported first, since it may be the cause of an error in the tree.
    let ((rasters, notes), (tree, size)) = (loaded.finish()?, built?);
    Ok(BuiltTree { tree, size, rasters, notes })
}

struct TreeBuilder<'a> {
    options: &'a OpenOptions,
    mode: BuildMode,
    loader: PictureLoader<'a>,
}

impl TreeBuilder<'_> {
    /// Builds usvg's tree, and returns the tree and the SVG's size.
    ///
    /// If the SVG does not specify its width or height, that side is as long as the drawn content.
    /// Percentages depend on the size, so such an SVG is built an extra time to measure it.
    ///
    /// Each use of an SVG as a picture copies its tree. So repeated uses are at first only counted,
    /// and the tree is built again with them if they are within the element limit.
    fn convert(&self, document: &Document<'_>) -> Result<(usvg::Tree, Option<(f64, f64)>), Error> {
        let BuildMode { blank_lines, ids_on_everything, .. } = self.mode;
        self.note_links(document);
        let (hidden, unmatched_hidden) =
            select::all_matching(document, &self.options.hidden, &self.options.limits)?;
        let settings = Settings { ids_on_everything, hidden: &hidden, ..self.options.settings()? };
        let line = |line: Option<u32>| Some(line? + blank_lines);
        let mut plain = self.simplify(document, settings, line)?;
        if plain.size.is_none() {
            let drawn = self.build(document, &plain)?.size();
            let fallback_size = Some(kurbo::Size::new(drawn.width().into(), drawn.height().into()));
            self.loader.state().elements = 0;
            plain = self.simplify(document, Settings { fallback_size, ..settings }, line)?;
        }
        let size = plain
            .size
            .map(|size| [size.width, size.height].map(|side| f64::from(side as f32)).into());
        {
            let notes = &mut self.loader.state().notes;
            notes.without_ids = std::mem::take(&mut plain.without_ids);
            notes.incomplete = std::mem::take(&mut plain.incomplete);
            notes.defects = std::mem::take(&mut plain.defects);
            (notes.hidden, notes.unmatched_hidden) = (hidden, unmatched_hidden);
            notes.is_unsized = plain.is_unsized;
        }
        let tree = self.build(document, &plain)?;
        let mut state = self.loader.state();
        if !state.left_out_copies || state.error.is_some() {
            return Ok((tree, size));
        }
        state.is_second_build = true;
        drop((state, tree));
        Ok((self.build(document, &plain)?, size))
    }

    /// Records in `OpenOptions::linked` the files that `document` links to, even from elements that
    /// are not drawn. Hyperlinks are ignored.
    fn note_links(&self, document: &Document<'_>) {
        if self.options.linked.is_some() {
            let elements = document.descendants().filter(|node| !node.has_tag_name("a"));
            let files = elements.filter_map(xml::href).filter(|href| !is_data_url(href));
            files.collect::<BTreeSet<_>>().iter().for_each(|href| self.options.note_link(href));
        }
    }

    /// Simplifies `document` to the plain SVG that usvg reads, and records its warnings and undrawn
    /// content. `line` maps the document's line numbers to those of the outermost file.
    fn simplify(
        &self,
        document: &Document<'_>,
        settings: Settings<'_>,
        line: impl Fn(Option<u32>) -> Option<u32>,
    ) -> Result<Plain, Error> {
        let settings = Settings { fits_pixels: self.mode.fits_pixels, ..settings };
        let read_font = |url: &str| {
            links::font(url, self.options).inspect(|file| self.loader.note_file(url, file))
        };
        let mut plain = guarded(|| jigsvg_style::simplify(document, &settings, &read_font))??;
        self.loader.state().notes.add(&mut plain, line);
        Ok(plain)
    }

    fn build(&self, document: &Document<'_>, plain: &Plain) -> Result<usvg::Tree, Error> {
        let link = |&(id, frame)| {
            let node = document.get_node(id)?;
            xml::href(node).map(|href| Link {
                href,
                key: xxh3_128(href.as_bytes()),
                byte: node.range().start,
                frame,
            })
        };
        let links: Vec<_> = plain.pictures.iter().map(link).collect();
        let mut files = links.iter().flatten().filter(|link| !is_data_url(link.href));
        self.loader.state().has_several_links |=
            files.next().is_some_and(|first| files.any(|link| link.key != first.key));

        let simplified = Document::parse(&plain.text).map_err(Error::invalid_svg)?;
        if !self.loader.state().is_second_build {
            self.loader
                .count_elements(cost::check_expansion(&simplified, &self.options.limits)?)?;
        }
        let image_href = ImageHrefResolver {
            resolve_data: Box::new(|_, _, _, _| None),
            resolve_string: Box::new(|href, _, _| {
                let link = (*links.get(picture_of_link(href)?)?)?;
                let line = || document.text_pos_at(link.byte).row + self.mode.blank_lines;
                self.loader.resolve(link, &line, &|text| self.build_picture(text, link.frame, line))
            }),
        };
        let resolvers = usvg::Resolvers { image_href, font: &Faces(&plain.faces) };
        // Disable usvg's depth limit, since the nesting depth has been checked already.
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

    /// Builds usvg's tree for a nested SVG that an `<image>` refers to. As in a browser, the host
    /// page's style sheets do not apply to the nested SVG, whose warnings are reported at `line`,
    /// the source line of the `<image>`.
    fn build_picture(
        &self,
        text: &str,
        frame: ImageBox,
        line: impl FnOnce() -> u32,
    ) -> Result<usvg::Tree, Error> {
        with_document(text, &self.options.limits, |document| {
            let settings =
                Settings { styles: &[], image_box: Some(frame), ..self.options.settings()? };
            let line = LazyCell::new(line);
            self.build(document, &self.simplify(document, settings, |_| Some(*line))?)
        })?
    }
}

//! Writes a puzzle as an SVG file or an HTML page.

use std::fmt::Write as _;

use jigsvg_game::{Pose, Region};
use jigsvg_geometry::{Piece, number};
use jigsvg_input::xml::legal_text;
use svg::Node;
use svg::node::element::{ClipPath, Element, Group, Path, Rectangle, SVG, Use};
use svg::node::{Blob, Text};

use crate::bevel::Bevel;
use crate::whole_picture::HIDING_RULE;
use crate::{Artwork, BACKING, Document, TileBox};

/// The length in bytes above which a tile's data URL is followed by a run of spaces. librsvg's
/// parser gives up when large attributes follow each other without such a gap.
const LARGE_TILE_BYTES: usize = 200_000;

/// The number of spaces written after a large tile's `<image>` element. librsvg's XML parser fails
/// when large attributes follow each other without such a gap.
const SPACES_AFTER_LARGE_TILE: usize = 8192;

/// The values needed to write one region's SVG group.
pub(crate) struct RegionParts<'a> {
    pub pieces: &'a [Piece],
    pub pose: Pose,
    /// The region's position and rotation, as the value of an SVG `transform` attribute.
    pub transform: &'a str,
    /// The region's outline, as SVG path data.
    pub outline: &'a str,
    pub images: RegionImages<'a>,
}

/// The images drawn inside a region's clip path: its pieces' tiles, or the linked picture.
pub(crate) enum RegionImages<'a> {
    /// The piece number, rectangle and data URL of each of the region's tiles.
    Tiles(Vec<(Piece, TileBox, &'a str)>),
    /// The same tiles, to be written as rectangles of the whole picture.
    Parts(Vec<(Piece, TileBox, &'a str)>),
    Link(&'a str),
}

/// The way in which a puzzle's SVG is written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form<'a> {
    Usual,
    /// With this markup of the whole picture in place of the tiles.
    Whole(&'a str),
    /// With every element, but without the metadata's text, the outlines and the tiles' files.
    Bare,
}

impl Document {
    /// Returns the puzzle's complete SVG file, with one element on each line. `script` is the
    /// player's JavaScript to embed, or `None` for a static file.
    pub fn to_svg(&self, artwork: &Artwork, script: Option<&str>) -> String {
        self.write(artwork, Form::Usual, script)
    }

    fn write(&self, artwork: &Artwork, form: Form<'_>, script: Option<&str>) -> String {
        let mut root = self.root();
        root.append(text_element("title", &self.title()));
        if let Some(description) = &self.text.description {
            root.append(text_element("desc", description));
        }
        let metadata = match form {
            Form::Usual => self.metadata(),
            Form::Whole(_) => self.metadata_for(true),
            Form::Bare => String::new(),
        };
        root.append(text_element("metadata", &metadata));
        if !self.game().is_solved() {
            root.append(self.table());
        }
        // Serialise one region at a time, so that the tiles are never all copied into an element
        // tree.
        let mut svg = root.to_string();
        svg.truncate(svg.len() - "</svg>".len());
        for region in self.game().regions() {
            writeln!(svg, "{}", self.region(region, artwork, form)).ok();
        }
        if let Form::Whole(pattern) = form {
            writeln!(svg, "{pattern}").ok();
        }
        if let Some(script) = script {
            writeln!(svg, "<script><![CDATA[{}]]></script>", script.trim()).ok();
        }
        svg + "</svg>\n"
    }

    /// Returns an HTML page that contains the puzzle's SVG and fills the window with it. A page
    /// with a script stores a photo once, since its player needs no tiles.
    pub fn to_html(&self, artwork: &Artwork, script: Option<&str>) -> String {
        let pattern = script.and_then(|_| self.pattern(artwork)).map(|pattern| pattern.to_string());
        self.page(artwork, pattern.as_deref().map_or(Form::Usual, Form::Whole), script)
    }

    pub(crate) fn page(&self, artwork: &Artwork, form: Form<'_>, script: Option<&str>) -> String {
        let lang = self
            .text
            .lang
            .as_deref()
            .unwrap_or("en")
            .replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        let table = self.look.theme.table_colour();
        let hiding = if matches!(form, Form::Whole(_)) { HIDING_RULE } else { "" };
        format!(
            "<!doctype html>\n<html lang=\"{lang}\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n{}\n{}\
             <link rel=\"icon\" href=\"data:,\">\n\
             <style>html,body,main{{height:100%;margin:0;background:{table}}}\
             .jigsvg{{display:block;width:100%;height:100%}}h1{{position:fixed;clip-path:inset(50%)}}{hiding}</style>\n\
             <main>\n{}\n{}</main>\n</html>\n",
            text_element("title", &self.title()),
            self.preview_tags(),
            text_element("h1", &self.title()),
            self.write(artwork, form, script),
        )
    }

    pub(crate) fn title(&self) -> String {
        self.text.title_with(&self.translation)
    }

    /// Returns the root `<svg>` element, without children. Its viewBox covers the table, or only
    /// the picture once the puzzle is solved.
    fn root(&self) -> SVG {
        let mut root = SVG::new().set("class", "jigsvg");
        let view = if self.game().is_solved() {
            self.game().cut().picture()
        } else {
            self.game().table().rect()
        };
        root.assign(
            "viewBox",
            [view.x0, view.y0, view.width(), view.height()].map(|value| number(value, 0)).join(" "),
        );
        match self.game().is_solved() {
            true => root.assign("data-solved", "true"),
            // A CSS background extends beyond the viewBox, so the table's colour fills a window of
            // any shape.
            false => {
                root.assign("style", format!("background-color:{}", self.look.theme.table_colour()))
            }
        }
        if let Some(lang) = &self.text.lang {
            root.assign("lang", legal_text(lang).as_ref());
        }
        root
    }

    /// Returns the SVG group that draws the table, with a darker area in the shape of the finished
    /// puzzle.
    fn table(&self) -> Group {
        let table = self.game().table();
        let cloth = Rectangle::new()
            .set("x", table.x)
            .set("y", table.y)
            .set("width", table.width)
            .set("height", table.height);
        let space = Path::new()
            .set("d", self.game().cut().shape().path_data())
            .set("fill", "#000")
            .set("fill-opacity", ".16")
            .set("stroke", "#fff")
            .set("stroke-opacity", ".1")
            .set("stroke-width", number(table.rect().size().max_side() / 1000.0, 2));
        let cloth = cloth.set("fill", self.look.theme.table_colour());
        Group::new().set("class", "jigsvg-table").add(cloth).add(space)
    }

    fn region(&self, region: &Region, artwork: &Artwork, form: Form<'_>) -> Group {
        let (pieces, is_bare) = (region.pieces(), form == Form::Bare);
        let images = match artwork {
            Artwork::Tiles(tiles) => {
                let own = |&piece| {
                    let tile = tiles.get(piece as usize)?;
                    Some((piece, tile.place(), if is_bare { "" } else { tile.url() }))
                };
                let tiles = pieces.iter().filter_map(own).collect();
                match form {
                    Form::Whole(_) => RegionImages::Parts(tiles),
                    _ => RegionImages::Tiles(tiles),
                }
            }
            Artwork::Link(url) => RegionImages::Link(url),
        };
        let outline = (!is_bare).then(|| self.game().cut().outline(&pieces).path_data());
        self.group(&RegionParts {
            pieces: &pieces,
            pose: region.pose(),
            transform: &self.game().matrix(region).to_string(),
            outline: &outline.unwrap_or_default(),
            images,
        })
    }

    /// Returns a region's SVG group: its picture and bevel, clipped to its outline. The outline is
    /// written once, and the bevel's strokes refer to it.
    pub(crate) fn group(&self, region: &RegionParts<'_>) -> Group {
        let pieces = region.pieces;
        let [clip_id, outline_id] =
            ["c", "o"].map(|kind| format!("{}-{kind}{}", self.id_prefix, pieces[0]));
        let outline = Path::new().set("id", outline_id.as_str()).set("d", region.outline);
        let traced = || Use::new().set("href", format!("#{outline_id}"));

        let mut clipped = Group::new().set("clip-path", format!("url(#{clip_id})"));
        match &region.images {
            RegionImages::Tiles(tiles) => {
                for &(piece, place, url) in tiles {
                    clipped.append(place.image(url).set("data-piece", piece));
                    if url.len() > LARGE_TILE_BYTES {
                        clipped.append(Blob::new(" ".repeat(SPACES_AFTER_LARGE_TILE)));
                    }
                }
            }
            RegionImages::Parts(tiles) => {
                for &(piece, place, _) in tiles {
                    let part = place.placed(Rectangle::new()).set("data-piece", piece);
                    clipped.append(part.set("fill", format!("url(#{})", self.pattern_id())));
                }
            }
            RegionImages::Link(url) => {
                let (width, height) = self.game().cut().size();
                let [red, green, blue, _] = BACKING;
                clipped.append(traced().set("fill", format!("#{red:02x}{green:02x}{blue:02x}")));
                let whole = TileBox { x: 0, y: 0, width, height };
                clipped.append(whole.image(url).set("preserveAspectRatio", "none"));
            }
        }
        let is_finished = pieces.len() == self.game().cut().piece_count() as usize;
        if !is_finished {
            let bevel = Bevel::of(self.game(), region.pose);
            clipped = clipped.set("fill", "none").set("stroke-width", number(bevel.width, 2));
            for ((colour, opacity), (x, y)) in Bevel::STROKES.into_iter().zip(bevel.shifts) {
                clipped.append(
                    traced()
                        .set("stroke", colour)
                        .set("stroke-opacity", opacity)
                        .set("x", number(x, 2))
                        .set("y", number(y, 2)),
                );
            }
        }
        Group::new()
            .set("class", "jigsvg-region")
            .set("id", self.region_id(pieces[0]))
            .set("data-pieces", pieces.iter().map(Piece::to_string).collect::<Vec<_>>().join(" "))
            .set("transform", region.transform)
            .add(ClipPath::new().set("id", clip_id).add(outline))
            .add(clipped)
    }
}

fn text_element(name: &str, text: &str) -> Element {
    let mut element = Element::new(name);
    element.append(Text::new(legal_text(text)));
    element
}

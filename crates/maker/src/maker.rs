use std::borrow::Cow;

use jigsvg_document::{Artwork, BACKING, Document, Text, USUAL_ASPECT};
use jigsvg_game::{Board, Game, Rules};
use jigsvg_geometry::{Cells, Cut, SMALLEST_SIDE, Shape, ShapeMap, Steering};
use jigsvg_input::{Limit, Limits};
use jigsvg_render::{Colour, Fit, Picture};
use xxhash_rust::xxh3::xxh3_64;

use crate::conceal::{conceal, conceal_beyond_edge, shape_of};
use crate::cutting::{Refusal, attempt, check_count, cut_or_refuse, cutter};
use crate::flatness::{self, Sample};
use crate::{Error, Framing, Layout, Options, Tiles, colour_lines, id, restyle, tiles};

/// The least side length that the snap distance of an SVG's shapes is a fraction of, as a fraction
/// of the picture's longer side. A map's typical piece is tiny, and its large pieces must snap too.
const LEAST_SNAP_SIDE: f64 = 0.05;

/// Makes a puzzle from a picture. It holds the options, any shape, and the picture, which is
/// already opaque and at its final size.
#[derive(Debug)]
pub struct Maker {
    options: Options,
    picture: Picture,
    picture_hash: u64,
    framing: Framing,
    shape: Option<Shape>,
    is_flat: bool,
}

impl Maker {
    /// Prepares `picture` for cutting, by cropping it, compositing it on white and shrinking it as
    /// `options` say.
    ///
    /// Fails if an option is out of range, or if the picture is empty or exceeds the limits.
    pub fn new(picture: Picture, shape: Option<Shape>, options: &Options) -> Result<Self, Error> {
        let framing = Framing::new(picture.width(), picture.height(), options)?;
        let cropped = if framing.is_cropped() { picture.crop(framing.crop) } else { picture };
        Self::cropped(cropped, framing, shape, options)
    }

    /// Like [`Maker::new`], for a `picture` that shows only the crop of `framing`, at any size.
    pub fn cropped(
        picture: Picture,
        framing: Framing,
        shape: Option<Shape>,
        options: &Options,
    ) -> Result<Self, Error> {
        options.check()?;
        if picture.pixels().is_empty() {
            return Err(Error::invalid("the picture has no pixels; use one of at least 1×1"));
        }
        if framing.is_cropped() && options.link.is_some() {
            return Err(Error::invalid(
                "a linked picture would still have what is cropped away; crop the picture's own file, or leave out the link",
            ));
        }
        let picture = picture.flatten(Colour(BACKING));
        // Test for flat artwork before shrinking, which would blur its sharp edges.
        let is_flat = flatness::is_flat(&picture);
        let picture = picture.fit(framing.size.0, framing.size.1, Fit::Stretch, &options.limits)?;
        let picture_hash = xxh3_64(picture.rgba());
        Ok(Self { options: options.clone(), picture, picture_hash, framing, shape, is_flat })
    }

    /// Decides again whether the picture is flat artwork, which `Tiles::Auto` stores as PNG, using
    /// the full-size original. This is for a picture that a browser has already shrunk. `rows`
    /// holds the original's rows that `sample` lists.
    pub fn judge_original(&mut self, sample: &Sample, rows: Picture) {
        self.is_flat = sample.is_flat(&rows.flatten(Colour(BACKING)));
    }

    /// Returns the picture's width and height in pixels, after any shrinking.
    pub fn size(&self) -> (u32, u32) {
        (self.picture.width(), self.picture.height())
    }

    /// Cuts the picture into pieces and lays them out on the table. Adds a line to `notes` for each
    /// thing that did not become a piece as asked. `shapes` are those that the option `shapes`
    /// chooses, which only the caller can draw.
    ///
    /// Fails if a placement or the pieces do not fit, if the shapes are missing, or if the cut
    /// would not hold at its real size.
    pub fn cut(
        &self,
        shapes: Option<ShapeMap>,
        notes: &mut Vec<String>,
    ) -> Result<Document, Error> {
        let (cut, own_notes) = self.cut_only(shapes.as_ref())?;
        notes.extend(own_notes);
        if self.options.shapes.is_some() && self.has_one_colour(&cut) {
            notes.push("the shapes all have one colour; to tell them apart, give them fills in the SVG or in a style sheet".to_owned());
        }
        self.new_game(cut)
    }

    /// Returns the cut and the notes of [`Maker::cut`], without laying out a game.
    pub fn cut_only(&self, shapes: Option<&ShapeMap>) -> Result<(Cut, Vec<String>), Refusal> {
        cut_or_refuse(self.size(), &self.options, &|options| {
            attempt(self.size(), self.shape.as_ref(), options, self.steering(options, shapes)?)
        })
    }

    /// Returns the sources of fixed edges that `options` ask for.
    fn steering(&self, options: &Options, shapes: Option<&ShapeMap>) -> Result<Steering, Error> {
        let mut steering = self.framing.steering(options)?;
        if options.shapes.is_some() {
            let missing = || {
                Error::invalid(
                    "only an SVG has shapes to choose; give the SVG, or follow this picture's colours by setting cells to picture",
                )
            };
            steering.shapes = Some(shapes.ok_or_else(missing)?.clone());
        } else if options.cells == Cells::Picture {
            let whole = self.picture.area().rect();
            let area = self.shape.as_ref().map_or(whole.area(), |shape| shape.extent_on(whole).0);
            let side =
                (area / f64::from(options.count.pieces().max(1))).sqrt().max(SMALLEST_SIDE.into());
            steering.lines =
                colour_lines::find(&self.picture, side, self.is_flat, &options.limits)?;
        }
        Ok(steering)
    }

    /// Like [`Maker::cut`], but ignores the figures, the real size and the options that steer the
    /// cut. A program that calls only this is much smaller.
    pub fn cut_plain(&self) -> Result<Document, Error> {
        let (width, height) = self.size();
        let cut =
            cutter(self.size(), &self.options)?.cut_plain(width, height, self.shape.as_ref())?;
        check_count(&cut, &self.options)?;
        self.new_game(cut)
    }

    /// Returns whether the picture has the same colour at the middle of every piece. A crooked
    /// piece, whose middle lies outside it, does not count.
    fn has_one_colour(&self, cut: &Cut) -> bool {
        let middles = (0..cut.piece_count()).map(|piece| (piece, cut.middle(piece)));
        let inside = middles.filter(|&(piece, at)| cut.piece_outline(piece).contains(at));
        let mut colours = inside.map(|(_, at)| self.picture.pixel(at.x as i32, at.y as i32));
        let first = colours.next();
        colours.all(|colour| Some(colour) == first)
    }

    fn new_game(&self, cut: Cut) -> Result<Document, Error> {
        // With the solved layout, a snapping board would count every piece as done from the start.
        self.lay_out(
            cut,
            if self.options.layout == Layout::Solved { Board::Free } else { Board::Snap },
        )
    }

    /// Creates a new game from `cut`, which must match the picture's size, and lays out its pieces.
    /// `board` says what a piece does when dropped near its solved position, unless the options set
    /// that. Fails as [`restyle`] does.
    pub fn lay_out(&self, cut: Cut, board: Board) -> Result<Document, Error> {
        let options = &self.options;
        let record = self.record();
        let id = id::hash(self.picture_hash, &record, &cut);
        let id_prefix = options.id_prefix.clone().unwrap_or_else(|| format!("j{}", &id[..6]));

        let least_side = options
            .shapes
            .as_ref()
            .map_or(0.0, |_| LEAST_SNAP_SIDE * cut.picture().size().max_side());
        // Convert the snap distance to pixels. Rounding up to hundredths keeps it short in the
        // metadata, and never zero.
        let snap = (options.snap * cut.side().max(least_side) * 100.0).ceil() / 100.0;
        let game = Game::new(cut, Rules { turns: options.rotation.turns, snap, board });
        let mut document = Document::new(game, Text::default(), id, id_prefix, record);
        if options.layout == Layout::Scattered {
            document.session.scatter(options.seed, USUAL_ASPECT);
            document.session.forget_moves();
        }
        restyle(&mut document, options)?;
        if (self.shape.is_some() || options.shapes.is_some()) && options.link.is_none() {
            document.mark_concealed();
        }
        Ok(document)
    }

    /// Returns whether `saved` was made from the same picture, shape and options as this `Maker`
    /// holds, even by a version of jigsvg that cuts them differently.
    pub fn recognises(&self, saved: &Document) -> bool {
        let (cut, record) = (saved.game().cut(), self.record());
        saved.id() == id::hash(self.picture_hash, &record, cut)
            && self
                .shape
                .as_ref()
                .is_none_or(|shape| self.options.shapes.is_some() || shape.is_shape_of(cut))
    }

    /// Returns the picture in the form that a puzzle file stores: a link, or an encoded tile for
    /// each piece of `cut`. The tiles contain no pixels from outside the mask or the shapes.
    ///
    /// Fails if a tile cannot be encoded.
    pub fn artwork(&self, cut: &Cut) -> Result<Artwork, Error> {
        if let Some(url) = &self.options.link {
            return Ok(Artwork::link(url)?);
        }
        let as_png = match self.options.tiles {
            Tiles::Auto => self.is_flat,
            Tiles::Jpeg => false,
            Tiles::Png => true,
        };
        let has_own_shapes = self.options.shapes.is_some();
        let mut picture = Cow::Borrowed(&self.picture);
        if let Some(shape) = &self.shape {
            let mut visible =
                if has_own_shapes { shape.path_on(cut.picture()) } else { cut.shape().path() };
            visible.extend(shape.specks_on(cut.picture()));
            conceal(picture.to_mut(), &visible);
        }
        // An island may be too small to hold a whole pixel, so the pixels on its coast must stay.
        if let Some(land) = has_own_shapes.then(|| shape_of(cut)).flatten() {
            conceal_beyond_edge(picture.to_mut(), &land);
        }
        tiles::encode(&picture, cut, as_png)
    }

    fn record(&self) -> serde_json::Value {
        id::record(&self.options, &self.framing, self.shape.is_some())
    }
}

/// Fails unless `count`, the number of shapes that `selector` chooses, can make a puzzle.
pub fn check_shape_count(selector: &str, count: usize, limits: &Limits) -> Result<(), Error> {
    limits.check(Limit::Pieces, count as u64)?;
    let remedy = match count {
        0 => "a puzzle needs at least two; check its spelling".to_owned(),
        1 => "a puzzle needs at least two; choose the shapes themselves, as in \"#map > path\""
            .to_owned(),
        2..=ShapeMap::MAX_SHAPES => return Ok(()),
        _ => format!("at most {} can be cut; choose groups of them", ShapeMap::MAX_SHAPES),
    };
    let shapes = if count == 1 { "shape" } else { "shapes" };
    Err(Error::invalid(format!("the selector {selector:?} chooses {count} {shapes}, and {remedy}")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::{blocks, noise, picture};

    fn first_tile_is_png(maker: &Maker) -> bool {
        let Ok(Artwork::Tiles(tiles)) = maker.artwork(maker.cut_plain().unwrap().game().cut())
        else {
            panic!("the picture is not in tiles");
        };
        tiles[0].url().starts_with("data:image/png")
    }

    #[test]
    fn artwork_that_is_shrunk_elsewhere_is_judged_by_its_original() {
        let (original, options) = (blocks(512, 512), Options::default().max_size(90).pieces(4));
        let native = Maker::new(original.clone(), None, &options).unwrap();
        assert!(first_tile_is_png(&native));

        let mut browser = Maker::new(native.picture.clone(), None, &options).unwrap();
        assert!(!first_tile_is_png(&browser), "shrinking must hide that it is flat");
        let sample = Sample::new(512, 512);
        let rows = picture(sample.width, sample.rows.len() as u32, |x, y| {
            let [red, green, blue, _] =
                original.pixels()[(sample.rows[y as usize] * 512 + x) as usize];
            [red, green, blue]
        });
        browser.judge_original(&sample, rows);
        assert!(first_tile_is_png(&browser));
    }

    #[test]
    fn a_save_is_recognised_until_the_picture_or_the_game_changes() {
        let options = || Options::default().pieces(6);
        let maker = |picture, options| Maker::new(picture, None, &options).unwrap();
        let saved = maker(noise(90, 60), options()).cut_plain().unwrap();
        assert!(maker(noise(90, 60), options()).recognises(&saved));
        assert!(maker(noise(90, 60), options().tiles(Tiles::Png)).recognises(&saved));
        assert!(!maker(noise(90, 60), options().seed(1)).recognises(&saved));
        assert!(!maker(noise(90, 60), options().snap(0.5)).recognises(&saved));
        assert!(!maker(blocks(90, 60), options()).recognises(&saved));
    }
}

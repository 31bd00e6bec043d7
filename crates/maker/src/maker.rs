use std::borrow::Cow;

use jigsvg_document::{Artwork, BACKING, Document};
use jigsvg_geometry::{Cells, Cut, SMALLEST_SIDE, Shape, ShapeMap, Steering};
use jigsvg_input::{Limit, Limits};
use jigsvg_render::{Colour, Fit, Picture};
use xxhash_rust::xxh3::xxh3_64;

use crate::conceal::{conceal, conceal_beyond_edge, shape_of};
use crate::cutting::{Refusal, attempt, cut_or_refuse};
use crate::flatness::{self, Sample};
use crate::{Blueprint, Error, Framing, Options, Tiles, colour_lines, tiles};

/// Makes a puzzle from a picture. It holds the options, any shape, and the picture, which is
/// already opaque and at its final size.
#[derive(Debug)]
pub struct Maker {
    blueprint: Blueprint,
    picture: Picture,
    picture_hash: u64,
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
        let blueprint = Blueprint::new(framing, shape, options)?;
        if picture.pixels().is_empty() {
            return Err(Error::invalid("the picture has no pixels; use one of at least 1×1"));
        }
        let picture = picture.flatten(Colour(BACKING));
        // Test for flat artwork before shrinking, which would blur its sharp edges.
        let is_flat = flatness::is_flat(&picture);
        let (width, height) = blueprint.size();
        let picture = picture.fit(width, height, Fit::Stretch, &options.limits)?;
        let picture_hash = xxh3_64(picture.rgba());
        Ok(Self { blueprint, picture, picture_hash, is_flat })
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
        if self.blueprint.options.shapes.is_some() && self.has_one_colour(&cut) {
            notes.push("the shapes all have one colour; to tell them apart, give them fills in the SVG or in a style sheet".to_owned());
        }
        let mut document = self.blueprint.lay_out(cut, None)?;
        crate::identify(&mut document, self.picture_hash);
        Ok(document)
    }

    /// Returns the cut and the notes of [`Maker::cut`], without laying out a game.
    pub fn cut_only(&self, shapes: Option<&ShapeMap>) -> Result<(Cut, Vec<String>), Refusal> {
        cut_or_refuse(self.size(), &self.blueprint.options, &|options| {
            attempt(
                self.size(),
                self.blueprint.shape.as_ref(),
                options,
                self.steering(options, shapes)?,
            )
        })
    }

    /// Returns the sources of fixed edges that `options` ask for.
    fn steering(&self, options: &Options, shapes: Option<&ShapeMap>) -> Result<Steering, Error> {
        let mut steering = self.blueprint.framing.steering(options)?;
        if options.shapes.is_some() {
            let missing = || {
                Error::invalid(
                    "only an SVG has shapes to choose; give the SVG, or follow this picture's colours by setting cells to picture",
                )
            };
            steering.shapes = Some(shapes.ok_or_else(missing)?.clone());
        } else if options.cells == Cells::Picture {
            let whole = self.picture.area().rect();
            let area = self
                .blueprint
                .shape
                .as_ref()
                .map_or(whole.area(), |shape| shape.extent_on(whole).0);
            let side =
                (area / f64::from(options.count.pieces().max(1))).sqrt().max(SMALLEST_SIDE.into());
            steering.lines =
                colour_lines::find(&self.picture, side, self.is_flat, &options.limits)?;
        }
        Ok(steering)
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

    /// Returns the picture in the form that a puzzle file stores: a link, or an encoded tile for
    /// each piece of `cut`. The tiles contain no pixels from outside the mask or the shapes.
    ///
    /// Fails if a tile cannot be encoded.
    pub fn artwork(&self, cut: &Cut) -> Result<Artwork, Error> {
        if let Some(url) = &self.blueprint.options.link {
            return Ok(Artwork::link(url)?);
        }
        let as_png = match self.blueprint.options.tiles {
            Tiles::Auto => self.is_flat,
            Tiles::Jpeg => false,
            Tiles::Png => true,
        };
        let has_own_shapes = self.blueprint.options.shapes.is_some();
        let mut picture = Cow::Borrowed(&self.picture);
        if let Some(shape) = &self.blueprint.shape {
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
    use crate::PictureHasher;
    use crate::fixture::{blocks, noise, picture};

    fn first_tile_is_png(maker: &Maker) -> bool {
        let Ok(Artwork::Tiles(tiles)) = maker.artwork(&maker.blueprint.cut_plain().unwrap()) else {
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
        let saved = maker(noise(90, 60), options()).cut(None, &mut Vec::new()).unwrap();
        let recognises = |maker: Maker| {
            let mut hasher = PictureHasher::default();
            maker.picture.rgba().chunks(400).for_each(|part| hasher.add(part.to_vec()));
            maker.blueprint.recognises(&saved, hasher.finish())
        };
        assert!(recognises(maker(noise(90, 60), options())));
        assert!(recognises(maker(noise(90, 60), options().tiles(Tiles::Png))));
        assert!(!recognises(maker(noise(90, 60), options().seed(1))));
        assert!(!recognises(maker(noise(90, 60), options().snap(0.5))));
        assert!(!recognises(maker(blocks(90, 60), options())));
    }
}

use jigsvg_document::{Artwork, BACKING, Document, Text, USUAL_ASPECT};
use jigsvg_game::{Board, Game, Rules};
use jigsvg_geometry::{Cut, Cutter, SMALLEST_SIDE, Shape, Tabs, built_in_figures};
use jigsvg_input::Limit;
use jigsvg_input::option::Declared;
use jigsvg_render::{Colour, Fit, Picture};
use xxhash_rust::xxh3::xxh3_64;

use crate::conceal::conceal;
use crate::flatness::{self, Sample};
use crate::{Error, Layout, Options, Tiles, id, restyle, tiles};

/// Makes a puzzle from a picture. It holds the options, any shape, and the picture, which is
/// already opaque and at its final size.
#[derive(Debug)]
pub struct Maker {
    options: Options,
    picture: Picture,
    picture_hash: u64,
    shape: Option<Shape>,
    is_flat: bool,
}

impl Maker {
    /// Prepares `picture` for cutting, by compositing it on white and shrinking it to the maximum
    /// size in `options`.
    ///
    /// Fails if an option is out of range, or if the picture is empty or exceeds the limits.
    pub fn new(picture: Picture, shape: Option<Shape>, options: &Options) -> Result<Self, Error> {
        check(options)?;
        if picture.pixels().is_empty() {
            return Err(Error::invalid("the picture has no pixels; use one of at least 1×1"));
        }
        let picture = picture.flatten(Colour(BACKING));
        // Test for flat artwork before shrinking, which would blur its sharp edges.
        let is_flat = flatness::is_flat(&picture);
        let (width, height) = options.picture_size(picture.width(), picture.height());
        let picture = picture.fit(width, height, Fit::Stretch, &options.limits)?;
        let picture_hash = xxh3_64(picture.rgba());
        Ok(Self { options: options.clone(), picture, picture_hash, shape, is_flat })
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

    /// Cuts the picture into pieces and lays them out on the table. Fails as [`cut_size`] does.
    pub fn cut(&self) -> Result<Document, Error> {
        let cut = cut_size(self.size(), self.shape.as_ref(), &self.options)?;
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
        let record = id::record(options, self.shape.is_some());
        let id = id::hash(self.picture_hash, &record, &cut);
        let id_prefix = options.id_prefix.clone().unwrap_or_else(|| format!("j{}", &id[..6]));

        // Convert the snap distance to pixels. Rounding up to hundredths keeps it short in the
        // metadata, and never zero.
        let snap = (options.snap * cut.side() * 100.0).ceil() / 100.0;
        let game = Game::new(cut, Rules { turns: options.rotation.turns, snap, board });
        let mut document = Document::new(game, Text::default(), id, id_prefix, record);
        if options.layout == Layout::Scattered {
            document.session.scatter(options.seed, USUAL_ASPECT);
            document.session.forget_moves();
        }
        restyle(&mut document, options)?;
        if self.shape.is_some() && options.link.is_none() {
            document.mark_concealed();
        }
        Ok(document)
    }

    /// Returns whether `saved` was made from the same picture, shape and options as this `Maker`
    /// holds, even by a version of jigsvg that cuts them differently.
    pub fn recognises(&self, saved: &Document) -> bool {
        let (cut, record) = (saved.game().cut(), id::record(&self.options, self.shape.is_some()));
        saved.id() == id::hash(self.picture_hash, &record, cut)
            && self.shape.as_ref().is_none_or(|shape| shape.is_shape_of(cut))
    }

    /// Returns the picture in the form that a puzzle file stores: a link, or an encoded tile for
    /// each piece of `cut`. The tiles contain no pixels that the mask hides.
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
        let Some(shape) = &self.shape else {
            return tiles::encode(&self.picture, cut, as_png);
        };
        let (mut picture, mut visible) = (self.picture.clone(), cut.shape().path());
        visible.extend(shape.specks_on(cut.picture()));
        conceal(&mut picture, &visible);
        tiles::encode(&picture, cut, as_png)
    }
}

/// Generates the cut that `options` specify for a picture of this width and height in pixels.
///
/// Fails if an option is out of range, or if the pieces do not fit the picture or exceed the limit
/// on pieces.
pub fn cut_size(
    (width, height): (u32, u32),
    shape: Option<&Shape>,
    options: &Options,
) -> Result<Cut, Error> {
    check(options)?;
    let &Options { count, cells, tabs, tab_size, jitter, seed, limits, .. } = options;
    let [columns, rows] = [width, height].map(|length| (length / SMALLEST_SIDE).max(1));
    // If the picture is too small for the count, skip the limit: the cutter's error is more useful.
    if count.pieces() <= columns.saturating_mul(rows) {
        limits.check(Limit::Pieces, count.pieces().into())?;
    }
    let jitter = jitter.unwrap_or(if tabs == Tabs::Organic { 0.5 } else { 0.0 });
    let figures = [built_in_figures(options.figures, seed), options.own_figures.clone()].concat();
    let cutter = Cutter { count, cells, tabs, tab_size, jitter, seed, figures };
    let cut = cutter.cut(width, height, shape)?;
    // Check again, since the actual count can exceed the requested one, and a file with too many
    // pieces could not be read back.
    limits.check(Limit::Pieces, cut.piece_count().into())?;
    Ok(cut)
}

/// Fails if an option's value is out of range, or if the picture's link is not an allowed URL.
fn check(options: &Options) -> Result<(), Error> {
    options.check_ranges()?;
    options.text.check_ranges()?;
    options.link.as_deref().map(Artwork::link).transpose()?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::{blocks, noise, picture};

    fn first_tile_is_png(maker: &Maker) -> bool {
        let Ok(Artwork::Tiles(tiles)) = maker.artwork(maker.cut().unwrap().game().cut()) else {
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
        let saved = maker(noise(90, 60), options()).cut().unwrap();
        assert!(maker(noise(90, 60), options()).recognises(&saved));
        assert!(maker(noise(90, 60), options().tiles(Tiles::Png)).recognises(&saved));
        assert!(!maker(noise(90, 60), options().seed(1)).recognises(&saved));
        assert!(!maker(noise(90, 60), options().snap(0.5)).recognises(&saved));
        assert!(!maker(blocks(90, 60), options()).recognises(&saved));
    }
}

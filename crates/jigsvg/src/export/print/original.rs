//! The sharpest picture that there is of a puzzle.

use std::path::Path;

use jigsvg_document::{Artwork, BACKING};
use jigsvg_geometry::fill_path;
use jigsvg_maker::conceal::shape_of;
use kurbo::Size;

use crate::export::size::INCH;
use crate::{Area, Colour, Error, Limits, LinkedFiles, OpenOptions, Picture, Puzzle, Source};

/// An SVG is drawn at this resolution, unless that makes more than [`MOST_DRAWN_PIXELS`].
const DRAWING_DPI: f64 = 300.0;
const MOST_DRAWN_PIXELS: f64 = 80e6;

/// Two pictures are compared at this many pixels a side, where shrinking and JPEG no longer show.
const THUMBNAIL_SIDE: u32 = 48;

/// They are unlike if more than one such pixel in 50 differs by more than this in a channel.
const LIKENESS_LEVELS: u8 = 24;

impl Puzzle {
    /// The picture for a print with these sides, and whether it looks unlike the tiles.
    ///
    /// It is the original if the options have one, and otherwise what the puzzle links to or holds.
    /// Only a picture from tiles has transparent pixels, which are those that no tile has.
    pub(super) fn best_picture(
        &self,
        sides: Size,
        options: &OpenOptions,
    ) -> Result<(Picture, bool), Error> {
        let (width, height) = self.size();
        let of_tiles =
            || self.paste_tiles(0..self.piece_count(), Area::new(0, 0, width, height), options);
        match (&options.picture, &self.artwork) {
            (None, Artwork::Tiles(_)) => Ok((of_tiles()?, false)),
            (None, Artwork::Link(url)) => {
                Ok((draw(self.linked_source(url, options)?, sides)?, false))
            }
            (Some(file), artwork) => {
                // The original's own links must not lead back to it.
                let mut own = self.with_own_folder(options);
                own.picture = None;
                let source = Source::from_bytes(file.to_vec(), &own)
                    .map_err(|error| error.in_file(Path::new("the original picture")))?;
                self.check_proportions(source.size())?;
                let original = draw(source, sides)?;
                let is_other = matches!(artwork, Artwork::Tiles(_))
                    && are_unlike(&self.within_shape(of_tiles()?), &original, &options.limits)?;
                Ok((original, is_other))
            }
        }
    }

    /// The picture from the tiles, made transparent outside the puzzle's shape.
    fn within_shape(&self, mut picture: Picture) -> Picture {
        let cut = self.document.game.cut();
        if let Some(shape) = shape_of(cut) {
            let alphas = fill_path(&shape, cut.picture());
            picture.pixels_mut().iter_mut().zip(alphas).for_each(|(pixel, alpha)| pixel[3] = alpha);
        }
        picture
    }

    /// The linked picture with all its pixels, which can be more than the puzzle's.
    fn linked_source(&self, url: &str, options: &OpenOptions) -> Result<Source, Error> {
        // The link is followed twice, since the caller may keep a list of linked files too.
        let files = LinkedFiles::default();
        self.open_link(url, &options.clone().linked(&files))?;
        match &files.paths()[..] {
            [path] => {
                self.open_link(url, options)?;
                Ok(Source::open(path, options)?)
            }
            // It is an SVG that links to further files.
            _ => Ok(self.open_link(url, options)?.into()),
        }
    }

    /// Refuses an original that cannot have been shrunk to the puzzle's size.
    fn check_proportions(&self, (width, height): (f64, f64)) -> Result<(), Error> {
        let (own_width, own_height) = (f64::from(self.size().0), f64::from(self.size().1));
        // Each side of either picture may have been rounded to a whole pixel.
        let rounding: f64 =
            [width, height, own_width, own_height].iter().map(|side| 0.5 / side).sum();
        if ((width / height) / (own_width / own_height) - 1.0).abs() <= rounding {
            return Ok(());
        }
        Err(Error::invalid(format!(
            "the picture is {width:.0}×{height:.0} px, which are not the proportions of the puzzle's {own_width}×{own_height}; give the picture that it was cut from"
        )))
    }
}

/// The source's pixels on white, as cutting has them.
fn draw(source: Source, sides: Size) -> Result<Picture, Error> {
    let picture = match source {
        Source::Svg(svg) => {
            let per_millimetre =
                (DRAWING_DPI / INCH.1).min((MOST_DRAWN_PIXELS / sides.area()).sqrt());
            let pixels = (sides * per_millimetre).ceil();
            svg.render_sized(pixels.width as u32, pixels.height as u32)?
        }
        other => other.into_picture()?,
    };
    Ok(picture.flatten(Colour(BACKING)))
}

/// Compares the pictures' thumbnails, where the tiles are opaque.
fn are_unlike(tiles: &Picture, original: &Picture, limits: &Limits) -> Result<bool, Error> {
    let [width, height] = [tiles.width(), tiles.height()].map(|side| side.min(THUMBNAIL_SIDE));
    let (ours, theirs) =
        (tiles.resize(width, height, limits)?, original.resize(width, height, limits)?);
    let (mut compared, mut different) = (0, 0);
    for (a, b) in ours.pixels().iter().zip(theirs.pixels()).filter(|(a, _)| a[3] == 255) {
        compared += 1;
        different += u32::from(a.iter().zip(b).any(|(a, b)| a.abs_diff(*b) > LIKENESS_LEVELS));
    }
    Ok(different * 50 > compared)
}

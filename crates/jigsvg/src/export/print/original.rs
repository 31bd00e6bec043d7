//! Finds the highest-resolution version of a puzzle's picture, for printing.

use std::path::Path;

use jigsvg_document::{Artwork, BACKING};
use jigsvg_geometry::fill_path;
use jigsvg_input::option::INCH;
use jigsvg_maker::conceal::shape_of;
use kurbo::{Affine, Rect, Size};

use crate::{Area, Colour, Error, Limits, LinkedFiles, OpenOptions, Picture, Puzzle, Source};

/// The resolution, in pixels per inch, at which an SVG is rendered for printing, unless the result
/// would exceed [`MAX_DRAWN_PIXELS`].
const DRAWING_DPI: f64 = 300.0;
const MAX_DRAWN_PIXELS: f64 = 80e6;

/// The side, in pixels, of the thumbnails by which two pictures are compared. At this size,
/// differences from shrinking and JPEG compression vanish.
const THUMBNAIL_SIDE: u32 = 48;

/// The largest difference in a colour channel at which two thumbnail pixels still match. Two
/// pictures count as different if more than one pixel in 50 does not match.
const CHANNEL_TOLERANCE: u8 = 24;

/// All of a picture, in fractions of its sides.
const WHOLE: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

impl Puzzle {
    /// Returns the best picture for a print whose size is `sides` millimetres, and whether that
    /// picture looks different from the puzzle's tiles.
    ///
    /// The picture is the original from `options` if there is one, and otherwise the linked picture
    /// or the assembled tiles. Only assembled tiles have transparent pixels, where no tile covers
    /// them.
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
                Ok((draw(self.linked_source(url, options)?, WHOLE, sides)?, false))
            }
            (Some(file), artwork) => {
                // Unset `picture` while opening the original, so that links inside it cannot
                // resolve to the original itself.
                let mut own = self.with_own_folder(options);
                own.picture = None;
                let source = Source::from_bytes(file.to_vec(), &own)
                    .map_err(|error| error.in_file(Path::new("the original picture")))?;
                let part = self.part_of_original(source.size())?;
                let original = draw(source, part, sides)?;
                let is_other = matches!(artwork, Artwork::Tiles(_))
                    && look_different(&self.within_shape(of_tiles()?), &original, &options.limits)?;
                Ok((original, is_other))
            }
        }
    }

    /// Returns `picture`, which is at the puzzle's size, made transparent outside the puzzle's
    /// shape.
    fn within_shape(&self, mut picture: Picture) -> Picture {
        let cut = self.document.game().cut();
        if let Some(shape) = shape_of(cut) {
            let alphas = fill_path(&shape, cut.picture());
            picture.pixels_mut().iter_mut().zip(alphas).for_each(|(pixel, alpha)| pixel[3] = alpha);
        }
        picture
    }

    /// Opens the puzzle's linked picture at its full resolution, which can be higher than the
    /// puzzle's.
    fn linked_source(&self, url: &str, options: &OpenOptions) -> Result<Source, Error> {
        // Open the link once with a private list, to learn its file, and again with the caller's
        // options, which may record linked files too.
        let files = LinkedFiles::default();
        self.open_link(url, &options.clone().linked(&files))?;
        match &files.paths()[..] {
            [path] => {
                self.open_link(url, options)?;
                Ok(Source::open(path, options)?)
            }
            // The linked picture is an SVG that links to further files.
            _ => Ok(self.open_link(url, options)?.into()),
        }
    }

    /// Returns the part of an original picture of this width and height that the puzzle shows, in
    /// fractions of the original's sides.
    ///
    /// Fails if the original has other proportions than the picture that was cut.
    fn part_of_original(&self, (width, height): (f64, f64)) -> Result<Rect, Error> {
        let whole = [0, 0, self.size().0, self.size().1, self.size().0, self.size().1];
        let [x, y, part_width, part_height, own_width, own_height] =
            self.document.crop().unwrap_or(whole).map(f64::from);
        // Each side of either picture may have been rounded to a whole pixel.
        let rounding: f64 =
            [width, height, own_width, own_height].iter().map(|side| 0.5 / side).sum();
        let part = Rect::new(
            x / own_width,
            y / own_height,
            (x + part_width) / own_width,
            (y + part_height) / own_height,
        )
        .intersect(WHOLE);
        if ((width / height) / (own_width / own_height) - 1.0).abs() <= rounding
            && part.area() > 0.0
        {
            return Ok(part);
        }
        Err(Error::invalid(format!(
            "the picture is {width:.0}×{height:.0} px, which are not the proportions of the puzzle's {own_width}×{own_height}; give the picture that it was cut from"
        )))
    }
}

/// Returns the pixels of `part` of `source`, composited on white as for cutting. `part` is in
/// fractions of the picture's sides. An SVG is rendered at print resolution for a size of `sides`
/// millimetres.
fn draw(source: Source, part: Rect, sides: Size) -> Result<Picture, Error> {
    // Round inwards, so that no pixel shows what is cropped away.
    let area_in = |width: f64, height: f64| {
        let scaled = Affine::scale_non_uniform(width, height).transform_rect_bbox(part);
        Area::around(if scaled.size().min_side() < 2.0 {
            scaled
        } else {
            scaled.inflate(1e-6, 1e-6).trunc()
        })
    };
    let picture = match source {
        Source::Svg(svg) => {
            let per_millimetre =
                (DRAWING_DPI / INCH.1).min((MAX_DRAWN_PIXELS / sides.area()).sqrt());
            let pixels = (sides * per_millimetre).ceil();
            let scale = pixels.width / (part.width() * svg.size().0);
            match part == WHOLE {
                true => svg.render_sized(pixels.width as u32, pixels.height as u32)?,
                false => {
                    svg.render_area(scale, area_in(scale * svg.size().0, scale * svg.size().1))?
                }
            }
        }
        other if part == WHOLE => other.into_picture()?,
        other => {
            let (width, height) = other.size();
            other.into_picture()?.crop(area_in(width, height))
        }
    };
    Ok(picture.flatten(Colour(BACKING)))
}

/// Returns whether two pictures look different, by comparing their thumbnails wherever `tiles` is
/// opaque.
fn look_different(tiles: &Picture, original: &Picture, limits: &Limits) -> Result<bool, Error> {
    let [width, height] = [tiles.width(), tiles.height()].map(|side| side.min(THUMBNAIL_SIDE));
    let (ours, theirs) =
        (tiles.resize(width, height, limits)?, original.resize(width, height, limits)?);
    let (mut compared, mut different) = (0, 0);
    for (a, b) in ours.pixels().iter().zip(theirs.pixels()).filter(|(a, _)| a[3] == 255) {
        compared += 1;
        different += u32::from(a.iter().zip(b).any(|(a, b)| a.abs_diff(*b) > CHANNEL_TOLERANCE));
    }
    Ok(different * 50 > compared)
}

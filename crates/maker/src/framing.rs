//! The relation between the picture as it was given and the picture that is cut, which may be
//! cropped and shrunk.

use jigsvg_geometry::{KeptArea, Motif, PlacedMotif, Steering};
use jigsvg_render::Area;
use jigsvg_render::kurbo::{Affine, Point, Rect, Size};

use crate::{Crop, Error, Options, Position};

/// The distance in pixels by which an area may extend past the picture, since percentages are
/// rounded.
const OVERHANG: f64 = 0.5;

/// The part of a picture that is cut, and the size at which it is cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Framing {
    /// The width and height of the picture as it was given, in pixels.
    pub given: (u32, u32),
    /// The part of the given picture that is cut.
    pub crop: Area,
    /// The width and height of the puzzle, in pixels.
    pub size: (u32, u32),
}

impl Framing {
    /// Returns how `options` frame a picture of `width` × `height` pixels. Fails if the crop does
    /// not lie inside the picture.
    pub fn new(width: u32, height: u32, options: &Options) -> Result<Self, Error> {
        let whole = Rect::new(0.0, 0.0, width.into(), height.into());
        let wanted = match options.crop {
            None => whole,
            Some(Crop::Area(area)) => area.in_picture(whole.size()),
            Some(Crop::Proportions(across, down)) => {
                let size = (Size::new(across, down)
                    * (whole.width() / across).min(whole.height() / down))
                .round();
                Rect::from_origin_size(
                    ((whole.size() - size).to_vec2() / 2.0).floor().to_point(),
                    size,
                )
            }
        };
        let crop = Area::around(wanted.round().intersect(whole));
        if let Some(given) = options.crop {
            if !whole.inflate(OVERHANG, OVERHANG).contains_rect(wanted) {
                return Err(Error::invalid(format!(
                    "the crop {given} lies outside the picture of {width}×{height} px, wholly or in part; move it, or make it smaller"
                )));
            }
            if crop.pixels() == 0 {
                return Err(Error::invalid(format!(
                    "the crop {given} leaves no pixels of the picture of {width}×{height} px; make it larger"
                )));
            }
        }
        Ok(Self {
            given: (width, height),
            crop,
            size: options.picture_size(crop.width, crop.height),
        })
    }

    /// Returns the framing of a picture that is cut whole and at its own size.
    pub(crate) fn whole((width, height): (u32, u32)) -> Self {
        Self { given: (width, height), crop: Area::new(0, 0, width, height), size: (width, height) }
    }

    /// Returns whether only part of the picture is cut.
    pub fn is_cropped(&self) -> bool {
        (self.crop.width, self.crop.height) != self.given
    }

    /// Returns the placements of `options`, in pixels of the puzzle. Fails if a word cannot be cut.
    pub(crate) fn steering(&self, options: &Options) -> Result<Steering, Error> {
        let given = Size::new(self.given.0.into(), self.given.1.into());
        let (crop, puzzle) =
            (self.crop.rect(), Rect::new(0.0, 0.0, self.size.0.into(), self.size.1.into()));
        let (across, down) = (puzzle.width() / crop.width(), puzzle.height() / crop.height());
        let to_puzzle =
            Affine::translate(-crop.origin().to_vec2()).then_scale_non_uniform(across, down);

        let uncropped = if self.is_cropped() { " of the uncropped picture" } else { "" };
        let placed = |motif, name: String, position: Option<Position>| match position {
            Some(position) => {
                let (centre, width) = position.in_picture(given);
                let (centre, width) =
                    (Some(to_puzzle * Point::from(centre)), width.map(|width| width * across));
                PlacedMotif {
                    motif,
                    centre,
                    width,
                    degrees: position.degrees,
                    name: format!("{name} at {position}{uncropped}"),
                }
            }
            None => PlacedMotif { motif, centre: None, width: None, degrees: 0.0, name },
        };
        let mut steering = Steering::default();
        for (figure, position) in &options.placed_figures {
            steering.motifs.push(placed(figure.motif(), "the figure".to_owned(), Some(*position)));
        }
        let (with_position, others): (Vec<_>, Vec<_>) =
            options.words.iter().partition(|word| word.position.is_some());
        let mut words: Vec<_> =
            with_position.iter().map(|word| (word.text.clone(), word.position)).collect();
        // The words without a position are the lines of one text, so that they read in order.
        let lines: Vec<_> = others.iter().map(|word| word.text.as_str()).collect();
        words.extend((!lines.is_empty()).then(|| (lines.join("\n"), None)));
        for (text, position) in words {
            steering.motifs.push(placed(
                Motif::word(&text)?,
                format!("the word {:?}", text.replace('\n', " / ")),
                position,
            ));
        }
        for kept in &options.kept_areas {
            let area = to_puzzle.transform_rect_bbox(kept.in_picture(given));
            let is_inside = puzzle.inflate(OVERHANG, OVERHANG).contains_rect(area);
            let area = if is_inside { area.intersect(puzzle) } else { area };
            steering.kept.push(KeptArea { area, name: format!("the kept area {kept}{uncropped}") });
        }
        Ok(steering)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn crop(text: &str) -> Result<Area, Error> {
        Framing::new(400, 300, &Options::default().crop(text.parse().unwrap()))
            .map(|framing| framing.crop)
    }

    #[test]
    fn proportions_give_the_largest_centred_part() {
        assert_eq!(crop("1:1"), Ok(Area::new(50, 0, 300, 300)));
        assert_eq!(crop("16:9"), Ok(Area::new(0, 37, 400, 225)));
        assert_eq!(crop("4:3"), Ok(Area::new(0, 0, 400, 300)));
    }

    #[test]
    fn a_crop_must_lie_in_the_picture_and_have_pixels() {
        assert_eq!(crop("25%,100,75%,200"), Ok(Area::new(100, 100, 300, 200)));
        for text in ["-1,0,10,10", "300,0,101,10", "0,0,0.1,10", "10000:1"] {
            assert!(crop(text).is_err(), "{text}");
        }
    }

    #[test]
    fn placements_are_measured_before_the_crop_and_the_shrinking() {
        let options = Options::default().crop("200,100,200,200".parse().unwrap()).max_size(100);
        let options =
            options.keep("220,50%,40,20".parse().unwrap()).word("A@75%,200,10%".parse().unwrap());
        let steering = Framing::new(400, 300, &options).unwrap().steering(&options).unwrap();
        assert_eq!(steering.kept[0].area, Rect::new(10.0, 25.0, 30.0, 35.0));
        assert_eq!(
            (steering.motifs[0].centre, steering.motifs[0].width),
            (Some(Point::new(50.0, 50.0)), Some(20.0))
        );
    }
}

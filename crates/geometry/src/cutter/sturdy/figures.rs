//! Preparing figures and letters for a material: none may fit in another's place, or be too thin.

use kurbo::{Affine, CubicBez, Line, Rect};

use super::limits::Limits;
use crate::crossing::bounds;
use crate::cutter::placing::{closed, corners};
use crate::proof::{Outlines, thin_part};
use crate::{Material, Random, Shape, shape};

/// The number of distortions that are tried on one figure, each stronger than the last.
const DRAWS: u32 = 60;

/// The largest fraction by which a figure is narrowed or shortened.
const MOST_DISTORTION: f64 = 0.15;

/// The outlines of a cut's figures and letters, which are distorted until they differ.
pub(super) struct Figures {
    originals: Vec<Vec<CubicBez>>,
    pub outlines: Vec<Vec<CubicBez>>,
}

impl Figures {
    pub fn new(outlines: Vec<Vec<CubicBez>>) -> Self {
        Self { originals: outlines.clone(), outlines }
    }

    /// Distorts each figure that is like an earlier one, by as little as makes it differ. The two
    /// Ns of ANNA then differ by about half a millimetre.
    pub fn distinguish(&mut self, limits: &Limits, random: &mut Random) {
        let mut known = Outlines::new(limits.difference);
        for figure in 0..self.outlines.len() {
            for draw in 0..DRAWS {
                let outline = limits.ruler.line(&shape::edge(&self.outlines[figure]));
                if known.find_or_insert(figure, outline).is_none() {
                    break;
                }
                self.distort(figure, 3.0 + 0.5 * f64::from(draw), limits, random);
            }
        }
    }

    /// Narrows, shortens and slants the original of `figure` at random, by up to `strength` times
    /// the distance by which figures must differ.
    pub fn distort(&mut self, figure: usize, strength: f64, limits: &Limits, random: &mut Random) {
        let bounds = bounds(&shape::edge(&self.originals[figure]).flatten());
        let most = strength * limits.ruler.pixels(limits.difference) / bounds.size().max_side();
        let (most, centre) = (most.min(MOST_DISTORTION), bounds.center().to_vec2());
        let [across, down] = [(); 2].map(|()| 1.0 - random.between(0.0, most));
        let distortion =
            Affine::new([across, 0.0, random.within(most / 2.0), down, centre.x, centre.y])
                * Affine::translate(-centre);
        self.outlines[figure] =
            self.originals[figure].iter().map(|&cubic| distortion * cubic).collect();
    }
}

/// Returns what is too thin, and the line across it in millimetres, if that is the puzzle's
/// `shape`, one of the `figures`, or the space that they leave. No layout could mend such a place.
pub(super) fn thin_place(
    figures: &[Vec<CubicBez>],
    shape: Option<&Shape>,
    picture: Rect,
    material: &Material,
    limits: &Limits,
) -> Option<(&'static str, Line)> {
    let measure = |cubics: &Vec<CubicBez>| limits.ruler.line(&shape::edge(cubics));
    let thin = |what, polygons: &[_]| {
        thin_part(material.least_width(), polygons).map(|across| (what, across))
    };
    let mut space = match shape {
        Some(shape) => shape.loops_on(picture).iter().map(measure).collect(),
        None => vec![closed(&corners(material.size.to_rect())).points],
    };
    let mut figures: Vec<_> = figures.iter().map(measure).collect();
    thin("the puzzle's shape", &space)
        .or_else(|| figures.chunks(1).find_map(|figure| thin("a figure or letter", figure)))
        .or_else(|| {
            figures.iter_mut().for_each(|figure| figure.reverse());
            space.append(&mut figures);
            thin("the gap beside a figure or letter", &space)
        })
}

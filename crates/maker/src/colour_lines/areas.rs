//! Dividing a picture into areas of one colour, none too small or too thin for a piece.
//!
//! 1. Pairs of adjacent samples are visited from the most alike to the least, and their areas merge
//!    if their mean colours are close. This is statistical region merging. A second pass over the
//!    pairs merges each small area across its weakest border.
//! 2. Each area is eroded to its core, which removes thin strips and parts an area at its necks.
//! 3. The cores grow back: first inside their own areas, and then over all that is left.

use jigsvg_geometry::{Label, LabelMap, Sets};

use super::{Samples, Shade, difference, dot};

/// The minimum size of an area after merging, and of a core, as fractions of a piece's area.
const MIN_AREA: f64 = 0.3;
const MIN_CORE: f64 = 0.12;

/// The lengths of a straight and a diagonal step in a chamfer distance transform.
const STRAIGHT: u8 = 3;
const DIAGONAL: u8 = 4;

/// Returns the areas of the picture, labelled from 1.
pub(super) fn find(samples: &Samples) -> LabelMap {
    let (areas, width) = (merged(samples), samples.width);
    let radius = (samples.sensitivity.half_width * samples.side).max(1.0);
    let is_core = depths(&areas, width)
        .into_iter()
        .map(|depth| f64::from(depth) >= radius * f64::from(STRAIGHT));
    let cores = LabelMap { width, labels: is_core.map(Label::from).collect() }.parts();
    let is_large =
        |core: &&Vec<_>| core_area(core) as f64 >= MIN_CORE * samples.side * samples.side;

    let mut map = LabelMap { width, labels: vec![0; areas.len()] };
    for (label, core) in (1..=Label::MAX).zip(cores.iter().filter(is_large)) {
        core.iter().for_each(|run| map.labels[run.samples.clone()].fill(label));
    }
    grow(&mut map, (1.6 * radius) as usize + 1, |from, to| areas[from] == areas[to]);
    grow(&mut map, usize::MAX, |_, _| true);
    // A diagonal step can leave a few samples cut off from their core.
    for part in map.parts().iter().filter(|part| {
        part.iter().map(|run| run.samples.len()).sum::<usize>() < samples.side as usize
    }) {
        part.iter().for_each(|run| map.labels[run.samples.clone()].fill(0));
    }
    grow(&mut map, usize::MAX, |_, _| true);
    map.remove_pinches();
    map
}

/// Returns the number of samples in `part` if it is a core, and otherwise 0.
fn core_area(part: &[jigsvg_geometry::Run]) -> usize {
    part.iter().map(|run| usize::from(run.label) * run.samples.len()).sum()
}

/// Returns a number for each sample that identifies its area.
fn merged(samples: &Samples) -> Vec<u32> {
    let Samples { shades, width, .. } = samples;
    // A pair is twice its first sample's index, plus 1 if the second sample is below the first.
    let ends =
        |pair: u32| (pair as usize / 2, pair as usize / 2 + if pair % 2 == 1 { *width } else { 1 });
    let mut by_distance = vec![Vec::new(); 256];
    for pair in 0..2 * shades.len() as u32 {
        let (first, second) = ends(pair);
        if second < shades.len() && (pair % 2 == 1 || second % width != 0) {
            let step = difference(shades[first], shades[second]);
            by_distance[usize::from(dot(step, step).sqrt() as u8)].push(pair);
        }
    }

    let mut sets = Sets::new(shades.len());
    // The mean colour and the number of samples of each area.
    let mut means: Vec<(Shade, f32)> = shades.iter().map(|&shade| (shade, 1.0)).collect();
    let (contrast, least) =
        (samples.sensitivity.contrast, (MIN_AREA * samples.side * samples.side) as f32);
    let mut pairs = by_distance.concat();
    for is_first_pass in [true, false] {
        pairs.retain(|&pair| {
            let (first, second) = ends(pair);
            let (first, second) = (sets.root(first), sets.root(second));
            let (small, large) =
                if means[first].1 < means[second].1 { (first, second) } else { (second, first) };
            let step = difference(means[small].0, means[large].0);
            let merges = if is_first_pass {
                dot(step, step) < contrast * contrast
            } else {
                means[small].1 < least
            };
            if merges && small != large {
                let (mean, count) = (means[large].0, means[large].1 + means[small].1);
                means[large] =
                    (std::array::from_fn(|at| mean[at] + step[at] * means[small].1 / count), count);
                sets.merge(small, large);
            }
            !merges
        });
    }
    (0..shades.len()).map(|sample| sets.root(sample) as u32).collect()
}

/// Returns each sample's distance from the nearest border between `areas`, in chamfer steps.
fn depths(areas: &[u32], width: usize) -> Vec<u8> {
    let is_on_border = |sample: usize| {
        neighbours(sample, width, areas.len(), 4).any(|next| areas[next] != areas[sample])
    };
    let mut depths: Vec<_> =
        (0..areas.len()).map(|sample| if is_on_border(sample) { 0 } else { u8::MAX }).collect();
    // Reversing the samples turns the picture half round, so one sweep serves both directions.
    for _ in 0..2 {
        for sample in 0..depths.len() {
            let (has_left, has_right) = (sample % width > 0, sample % width + 1 < width);
            for (is_there, back, step) in [
                (has_left, 1, STRAIGHT),
                (true, width, STRAIGHT),
                (has_left, width + 1, DIAGONAL),
                (has_right, width - 1, DIAGONAL),
            ] {
                if is_there && sample >= back {
                    depths[sample] = depths[sample].min(depths[sample - back].saturating_add(step));
                }
            }
        }
        depths.reverse();
    }
    depths
}

/// Spreads the labels of `map` over its unlabelled samples, for up to `steps` steps, and only from
/// one sample to the next if `may_pass`. Every other step is diagonal too, so growth is nearly
/// round.
fn grow(map: &mut LabelMap, steps: usize, may_pass: impl Fn(usize, usize) -> bool) {
    let (width, labels) = (map.width, &mut map.labels);
    let count = labels.len();
    let is_at_front = |&sample: &usize| {
        labels[sample] != 0 && neighbours(sample, width, count, 4).any(|next| labels[next] == 0)
    };
    let mut front: Vec<_> = (0..count).filter(is_at_front).collect();
    for step in 0..steps {
        for sample in std::mem::take(&mut front) {
            for next in neighbours(sample, width, count, if step % 2 == 0 { 4 } else { 8 }) {
                if labels[next] == 0 && may_pass(sample, next) {
                    labels[next] = labels[sample];
                    front.push(next);
                }
            }
        }
        if front.is_empty() {
            break;
        }
    }
}

/// Returns the 4 straight neighbours of `sample`, or those and the 4 diagonal ones, that exist.
fn neighbours(
    sample: usize,
    width: usize,
    count: usize,
    directions: usize,
) -> impl Iterator<Item = usize> {
    const OFFSETS: [(isize, isize); 8] =
        [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];
    let x = sample % width;
    let in_row =
        OFFSETS[..directions].iter().filter(move |(dx, _)| x.wrapping_add_signed(*dx) < width);
    in_row
        .map(move |(dx, dy)| sample.wrapping_add_signed(dy * width as isize + dx))
        .filter(move |&next| next < count)
}

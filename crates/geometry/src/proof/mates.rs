//! An index of edges that finds a false mate: another edge that fits in an edge's place.
//!
//! Aligning every pair of edges would be too slow, so each edge has a signature: its length, and
//! its distance from 15 probe points, which are placed relative to its two ends. If two edges fit
//! within a limit, their ends and so their probes nearly coincide. Each number in their signatures
//! then differs by at most a known multiple of that limit, and only such pairs are aligned.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use kurbo::Vec2;

use super::alignment::{Alignment, Curve};

/// The probes' positions along the line between an edge's ends and beside it, as fractions of that
/// line's length. The positions are symmetric, so reversing an edge reverses their order.
const PROBES_ALONG: [f64; 5] = [0.15, 0.32, 0.5, 0.68, 0.85];
const PROBES_BESIDE: [f64; 3] = [-0.4, 0.0, 0.4];
const PROBES: usize = 15;

/// The number of steps into which a signature divides the difference that is allowed.
const STEPS: u8 = 16;

/// Each probe's distance and then the edge's length, in units of the difference that is allowed.
#[derive(Clone, Copy)]
struct Signature([f64; PROBES + 1]);

/// A signature in steps, modulo 256. One SIMD instruction compares two of these.
type Packed = [u8; PROBES + 1];

pub(crate) struct MateIndex {
    limit: f64,
    /// Each edge's number and its curve.
    edges: Vec<(usize, Curve)>,
    /// The packed signatures, and their indices in `edges`, by [`Signature::bucket`].
    buckets: BTreeMap<[i64; 3], (Vec<Packed>, Vec<u32>)>,
}

/// An edge with its signature, ready for a search or an insertion.
#[derive(Clone)]
pub(crate) struct SignedEdge {
    curve: Curve,
    signature: Signature,
}

impl MateIndex {
    /// Creates an empty index, in which edges fit if they lie within `limit` of each other.
    pub fn new(limit: f64) -> Self {
        Self { limit, edges: Vec::new(), buckets: BTreeMap::new() }
    }

    pub fn sign(&self, curve: Curve) -> SignedEdge {
        let [start, end] = curve.ends();
        let chord = end - start;
        let signature = std::array::from_fn(|index| {
            if index == PROBES {
                return chord.length() / (2.0 * self.limit);
            }
            let place = Vec2::new(PROBES_ALONG[index % 5], PROBES_BESIDE[index / 5]);
            let probe = start + chord * place.x + chord.turn_90() * place.y;
            // The curve may move by the limit, and so may each end, which moves the probe too.
            let allowed = 1.0 + place.length() + (place - Vec2::new(1.0, 0.0)).length();
            let foot = curve.line.nearest(probe, f64::INFINITY).map_or(start, |(foot, _)| foot);
            foot.distance(probe) / (allowed * self.limit)
        });
        SignedEdge { curve, signature: Signature(signature) }
    }

    pub fn insert(&mut self, number: usize, SignedEdge { curve, signature }: SignedEdge) {
        let (packed, indices) = self.buckets.entry(signature.bucket()).or_default();
        packed.push(signature.packed());
        indices.push(self.edges.len() as u32);
        self.edges.push((number, curve));
    }

    /// Returns the number of an edge that `edge` fits in either direction, and how it fits. The
    /// edge numbered `own` is ignored.
    pub fn find(&self, edge: &SignedEdge, own: usize) -> Option<(usize, Alignment)> {
        self.search(edge, |number, ours, theirs| {
            (number != own).then(|| Some((number, ours.fit_edge(theirs, self.limit)?)))?
        })
    }

    /// Returns `false` if `edge` fits no edge in the index. This is quicker than [`Self::find`],
    /// and also returns `true` for an edge that only nearly fits.
    pub fn may_have_mate(&self, edge: &SignedEdge) -> bool {
        self.search(edge, |_, ours, theirs| ours.roughly_fit_edge(theirs, self.limit)).is_some()
    }

    /// Returns the first result of `fit`, which is called with the number of each similar edge,
    /// `edge` in the matching direction, and the similar edge.
    fn search<Fit>(
        &self,
        edge: &SignedEdge,
        fit: impl Fn(usize, &Curve, &Curve) -> Option<Fit>,
    ) -> Option<Fit> {
        let mut backwards = edge.signature;
        backwards.0[..PROBES].reverse();
        let mut candidates = Vec::new();
        for (direction, signature) in [edge.signature, backwards].into_iter().enumerate() {
            self.for_each_similar(&signature, |difference, index| {
                candidates.push((difference, direction, index))
            });
        }
        // The most similar edges come first, so that a search among many alike ends at once.
        let mut candidates: BinaryHeap<_> = candidates.into_iter().map(Reverse).collect();
        let reversed = (!candidates.is_empty()).then(|| edge.curve.reversed())?;
        std::iter::from_fn(|| candidates.pop()).find_map(|Reverse((_, direction, index))| {
            let (number, other) = &self.edges[index as usize];
            fit(*number, [&edge.curve, &reversed][direction], other)
        })
    }

    /// Calls `visit` with the total difference and the index of each edge whose signature is within
    /// the allowed difference of `signature`.
    fn for_each_similar(&self, signature: &Signature, mut visit: impl FnMut(u32, u32)) {
        let ([a, b, c], wanted) = (signature.bucket(), signature.packed());
        let rows = (a - 1..=a + 1)
            .flat_map(|a| (b - 1..=b + 1).map(move |b| [a, b, c - 1]..=[a, b, c + 1]));
        for (packed, indices) in
            rows.flat_map(|row| self.buckets.range(row)).map(|(_, bucket)| bucket)
        {
            for (other, &index) in packed.iter().zip(indices) {
                let shifted: Packed = std::array::from_fn(|at| {
                    other[at].wrapping_sub(wanted[at]).wrapping_add(STEPS)
                });
                if shifted.map(|step| step.saturating_sub(2 * STEPS)) == [0; PROBES + 1] {
                    visit(shifted.iter().map(|step| u32::from(step.abs_diff(STEPS))).sum(), index);
                }
            }
        }
    }
}

impl Signature {
    fn packed(&self) -> Packed {
        self.0.map(|number| (number * f64::from(STEPS)) as u64 as u8)
    }

    /// Returns the three numbers that vary most, rounded down: the length, and the distance from
    /// each end's nearer probe to the tab.
    fn bucket(&self) -> [i64; 3] {
        let numbers = &self.0;
        [numbers[PROBES], numbers[0].min(numbers[10]), numbers[4].min(numbers[14])]
            .map(|number| number.min(1e15) as i64)
    }
}

//! Finds the items that two lists have in common and in the same order.
//!
//! Equal items are paired in order of appearance. The longest increasing subsequence of the pairs'
//! positions is then the largest set of them that kept its order. Unlike Myers's algorithm, this
//! takes `n log n` steps even when every item has changed.

use std::collections::{HashMap, VecDeque};

/// Returns the positions in `old` and in `new` of the items that stayed, in ascending order.
pub fn unchanged(old: &[u64], new: &[u64]) -> Vec<(usize, usize)> {
    let mut positions = HashMap::<_, VecDeque<_>>::new();
    old.iter().enumerate().for_each(|(at, hash)| positions.entry(hash).or_default().push_back(at));
    let pairs: Vec<_> = new
        .iter()
        .enumerate()
        .filter_map(|(at, hash)| Some((positions.get_mut(hash)?.pop_front()?, at)))
        .collect();

    // `ends[n]` is the pair that ends the best sequence of `n + 1` pairs found so far.
    let (mut ends, mut previous) = (Vec::<usize>::new(), Vec::with_capacity(pairs.len()));
    for (index, pair) in pairs.iter().enumerate() {
        let length = ends.partition_point(|&end| pairs[end].0 < pair.0);
        previous.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let backwards = std::iter::successors(ends.last().copied(), |&index| previous[index]);
    let mut kept: Vec<_> = backwards.map(|index| pairs[index]).collect();
    kept.reverse();
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_item_that_left_the_order_is_dropped() {
        assert_eq!(unchanged(&[1, 2, 3, 4], &[4, 1, 2, 9, 3]), [(0, 1), (1, 2), (2, 4)]);
        assert_eq!(unchanged(&[7, 7, 5], &[7, 5, 6]), [(0, 0), (2, 1)]);
        assert_eq!(unchanged(&[1], &[2]), []);
    }
}

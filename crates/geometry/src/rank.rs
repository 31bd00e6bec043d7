//! Sorting helpers that keep the WebAssembly player small.
//!
//! The standard library's sorts are compiled again for each closure, and each copy adds about 5 KB
//! to the player in every puzzle file. These helpers sort only integers, so one compiled sort
//! serves every ordering, and a second serves lists of pieces.

use std::collections::BTreeSet;

use crate::Piece;

/// Sorts `pieces` in ascending order.
#[inline(never)]
pub fn sort_pieces(pieces: &mut [Piece]) {
    pieces.sort_unstable();
}

/// Collects `pieces` into a set. This avoids `collect`, which would compile another copy of the
/// standard sort.
pub fn set_of(pieces: impl Iterator<Item = Piece>) -> BTreeSet<Piece> {
    let mut set = BTreeSet::new();
    set.extend(pieces);
    set
}

/// Sorts `items` in ascending order of the key that `rank` returns. The sort is stable.
pub fn sort_by_rank<Item: Copy>(items: &mut Vec<Item>, rank: impl Fn(Item) -> [i64; 3]) {
    let mut ranked: Vec<_> = items.iter().map(|&item| rank(item)).zip(0usize..).collect();
    sort_ranks(&mut ranked);
    *items = ranked.iter().map(|&(_, index)| items[index]).collect();
}

/// Sorts pairs of a key and an index. The function is not generic, so that no other crate compiles
/// its own copy of the sort.
#[inline(never)]
fn sort_ranks(ranked: &mut [([i64; 3], usize)]) {
    ranked.sort_unstable();
}

/// Sorts `items` in ascending order of the key that `number` returns, compared as by
/// [`f64::total_cmp`]. The sort is stable.
pub(crate) fn sort_by_number<Item: Copy>(items: &mut Vec<Item>, number: impl Fn(Item) -> f64) {
    sort_by_rank(items, |item| {
        // A float's bits, read as an integer, grow with its magnitude. Inverting them for negative
        // floats makes the integer order match the numeric order.
        let bits = number(item).to_bits() as i64;
        [if bits < 0 { bits ^ i64::MAX } else { bits }, 0, 0]
    });
}

#[test]
fn numbers_are_sorted_as_the_standard_sort_does() {
    let mut items: Vec<_> =
        [2.5, -0.0, -7.0, 0.0, 2.5, -0.1, 1e9, -7.0].into_iter().zip(0..).collect();
    let mut expected = items.clone();
    expected.sort_by(|a: &(f64, i32), b| a.0.total_cmp(&b.0));
    sort_by_number(&mut items, |item| item.0);
    assert_eq!(items, expected);
}

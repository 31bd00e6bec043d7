//! One sort for every order, and one for pieces.
//!
//! The standard sorts are compiled anew for each closure, and each copy adds about 5 KB to the
//! player in every puzzle file. This one sorts only numbers, so it is compiled once.

use std::collections::BTreeSet;

use crate::Piece;

/// Puts `pieces` in ascending order.
#[inline(never)]
pub fn sort_pieces(pieces: &mut [Piece]) {
    pieces.sort_unstable();
}

/// The set of `pieces`. To collect it would be to compile another sort.
pub fn set_of(pieces: impl Iterator<Item = Piece>) -> BTreeSet<Piece> {
    let mut set = BTreeSet::new();
    set.extend(pieces);
    set
}

/// Puts `items` in the order of their ranks. Items of equal rank keep their order.
pub fn sort_by_rank<Item: Copy>(items: &mut Vec<Item>, rank: impl Fn(Item) -> [i64; 3]) {
    let mut ranked: Vec<_> = items.iter().map(|&item| rank(item)).zip(0usize..).collect();
    sort_ranks(&mut ranked);
    *items = ranked.iter().map(|&(_, index)| items[index]).collect();
}

/// It is not generic, so that no other crate compiles a copy.
#[inline(never)]
fn sort_ranks(ranked: &mut [([i64; 3], usize)]) {
    ranked.sort_unstable();
}

/// Puts `items` in the order of a number, as [`f64::total_cmp`] has it. Equal ones keep their order.
pub(crate) fn sort_by_number<Item: Copy>(items: &mut Vec<Item>, number: impl Fn(Item) -> f64) {
    sort_by_rank(items, |item| {
        // The bits of a float grow with its magnitude, so those of a negative one are turned over.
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

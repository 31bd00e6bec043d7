//! One sort for every order.
//!
//! The standard sorts are compiled anew for each closure, and each copy adds about 5 KB to the
//! player in every puzzle file. This one sorts only numbers, so it is compiled once.

/// Puts `items` in the order of their ranks. Items of equal rank keep their order.
pub(crate) fn sort_by_rank<Item: Copy>(items: &mut Vec<Item>, rank: impl Fn(Item) -> [i64; 3]) {
    let mut ranked: Vec<_> = items.iter().map(|&item| rank(item)).zip(0usize..).collect();
    ranked.sort_unstable();
    *items = ranked.iter().map(|&(_, index)| items[index]).collect();
}

//! The Huffman tables of a JPEG.

/// The length in bits of the longest code.
pub const LONGEST: usize = 16;

/// Calls `visit` with the symbol, the code and the code's length of each entry in `table`.
///
/// A table is stored as the number of codes of each length, followed by the symbols in the order of
/// their codes. Returns the rest of `table`, or `None` if it is invalid.
pub fn visit_codes<'a>(table: &'a [u8], visit: &mut dyn FnMut(u8, u32, u32)) -> Option<&'a [u8]> {
    let (counts, symbols) = table.split_at_checked(LONGEST)?;
    let (mut symbols, mut code) = (symbols.iter(), 0);
    for (length, &count) in (1..).zip(counts) {
        for _ in 0..count {
            (code < 1 << length).then_some(())?;
            visit(*symbols.next()?, code, length);
            code += 1;
        }
        code <<= 1;
    }
    Some(symbols.as_slice())
}

/// Returns a table with short codes for the symbols that have high `counts`.
///
/// Each symbol starts with the code that its share of the counts entitles it to, which leaves some
/// codes unused. The symbol that saves the most bits for the room that it takes then gets a shorter
/// code, for as long as there is room. The result is close to the best table, and never has too
/// long a code.
pub fn table_for(counts: &[u32; 256]) -> Vec<u8> {
    // The room is counted in codes of the longest length. JPEG reserves the code that is all ones.
    let mut room = (1 << LONGEST) - 1;
    let (total, shared) = (counts.iter().map(|&count| u64::from(count)).sum::<u64>(), room - 256);
    let mut used = Vec::new();
    for (symbol, &count) in counts.iter().enumerate().filter(|&(_, &count)| count > 0) {
        let spare_bits = (u64::from(count) * shared / total).max(1).ilog2() as usize;
        room -= 1 << spare_bits;
        used.push((symbol as u8, u64::from(count), LONGEST - spare_bits));
    }
    while let Some((.., length)) = (used.iter_mut())
        .filter(|(.., length)| 1 << (LONGEST - *length) <= room)
        .max_by_key(|(_, count, length)| *count << *length)
    {
        room -= 1 << (LONGEST - *length);
        *length -= 1;
    }
    let mut table = vec![0; LONGEST];
    for wanted in 1..=LONGEST {
        for &(symbol, ..) in used.iter().filter(|(.., length)| *length == wanted) {
            table[wanted - 1] += 1;
            table.push(symbol);
        }
    }
    table
}

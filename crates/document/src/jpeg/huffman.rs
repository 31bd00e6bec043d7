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
/// Each symbol starts with the longest code. The symbol that saves the most bits for the share of
/// all codes that it would take up then gets a code that is one bit shorter, for as long as there is
/// room. The result is within a fraction of a percent of the best table, and never has too long a code.
pub fn table_for(counts: &[u32; 256]) -> Vec<u8> {
    let mut used = Vec::new();
    for (symbol, &count) in counts.iter().enumerate() {
        if count > 0 {
            used.push((symbol as u8, u64::from(count), LONGEST));
        }
    }
    // The room is counted in codes of the longest length. JPEG reserves the code that is all ones.
    let mut room = (1 << LONGEST) - 1 - used.len();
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

//! Reads the size that a WOFF or WOFF2 font inflates to, without inflating it.
//!
//! The size is the sum of the lengths in the directory of tables, which the decoder allocates. The
//! total in the file's header is not used, since nothing checks it.

/// Returns the number of bytes that `file` inflates to, or 0 if the file is not WOFF or WOFF2.
/// Returns `None` if the directory of tables is truncated.
pub fn inflated_bytes(file: &[u8]) -> Option<u64> {
    let tables = || Some(usize::from(u16::from_be_bytes(*file.get(12..)?.first_chunk()?)));
    match file.first_chunk()? {
        b"wOFF" => of_woff(file.get(44..)?, tables()?),
        b"wOF2" => of_woff2(file.get(48..)?, tables()?),
        _ => Some(0),
    }
}

/// An entry is five 32-bit numbers: a tag, an offset, the stored length, the original length and a
/// checksum.
fn of_woff(directory: &[u8], tables: usize) -> Option<u64> {
    let entries = directory.as_chunks::<4>().0.as_chunks::<5>().0.get(..tables)?;
    let length =
        |&[_, _, stored, original, _]: &[[u8; 4]; 5]| u32::from_be_bytes(stored.max(original));
    Some(entries.iter().map(length).map(u64::from).sum())
}

/// An entry is a byte of flags, a tag unless the flags name a well-known one, the original length,
/// and the length after the table's transform if it has one.
fn of_woff2(mut directory: &[u8], tables: usize) -> Option<u64> {
    const GLYF: u8 = 10;
    const LOCA: u8 = 11;
    const OTHER_TAG: u8 = 63;
    let mut total = 0;
    for _ in 0..tables {
        let flags = directory.split_off_first()?;
        let is_outlines = match flags & 63 {
            OTHER_TAG => matches!(directory.split_off(..4)?, b"glyf" | b"loca"),
            index => matches!(index, GLYF | LOCA),
        };
        // Version 0 means a transform for the tables of outlines, and none for any other table.
        let is_transformed = (flags >> 6 == 0) == is_outlines;
        let original = base_128(&mut directory)?;
        total += if is_transformed { original.max(base_128(&mut directory)?) } else { original };
    }
    Some(total)
}

/// Reads a number of up to five bytes with seven bits in each. The last byte has its top bit clear.
fn base_128(bytes: &mut &[u8]) -> Option<u64> {
    let last = bytes.iter().take(5).position(|byte| byte & 0x80 == 0)?;
    Some(bytes.split_off(..=last)?.iter().fold(0, |high, byte| high << 7 | u64::from(byte & 0x7f)))
}

//! The libFuzzer entry point for the fuzz target that `JIGSVG_READER` names. `cargo xtask fuzz`
//! runs this binary.

#![no_main]

use std::sync::LazyLock;

use jigsvg_fuzz::{READERS, Reader};
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

/// The numbers that the mutator substitutes into inputs: small values, and the boundary values of
/// the numeric types.
const NUMBERS: &str = "0 1 2 3 7 -1 -2 360 65536 1000000 16777216 536870000 -536870000 2147483647 \
    -2147483648 4294967295 9223372036854775807 18446744073709551615 1e308 1e-320 NaN";

static READER: LazyLock<Reader> = LazyLock::new(|| {
    let chosen = std::env::var("JIGSVG_READER").unwrap_or_default();
    READERS.iter().find(|(name, _)| *name == chosen).expect("JIGSVG_READER names a reader").1
});

fuzz_target!(|input: &[u8]| {
    READER(&String::from_utf8_lossy(input));
});

// Mutating bytes nearly always breaks the syntax, so half of the mutations replace an entire
// number.
fuzz_mutator!(|buffer: &mut [u8], length: usize, most: usize, seed: u32| {
    let changed =
        seed.is_multiple_of(2).then(|| change_number(&buffer[..length], seed as usize / 2));
    match changed.flatten().filter(|input| input.len() <= most) {
        Some(input) => {
            buffer[..input.len()].copy_from_slice(&input);
            input.len()
        }
        None => fuzzer_mutate(buffer, length, most),
    }
});

fn change_number(input: &[u8], seed: usize) -> Option<Vec<u8>> {
    let is_numeric = |byte: &u8| byte.is_ascii_digit() || b"-.".contains(byte);
    let mut runs: Vec<_> = input.chunk_by(|a, b| is_numeric(a) == is_numeric(b)).collect();
    let mut numbers: Vec<_> =
        runs.iter_mut().filter(|run| run.iter().any(u8::is_ascii_digit)).collect();
    let replacements: Vec<_> = NUMBERS.split(' ').collect();
    let chosen = (seed / replacements.len()).checked_rem(numbers.len())?;
    *numbers[chosen] = replacements[seed % replacements.len()].as_bytes();
    Some(runs.concat())
}

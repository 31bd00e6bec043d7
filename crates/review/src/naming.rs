//! Converts a test's name into a safe file name.

use xxhash_rust::xxh3::xxh3_64;

/// The suffix of every snapshot's file name.
pub const SNAPSHOT_ENDING: &str = ".snap.png";

/// The maximum length of a sanitised name, in bytes. It leaves room for a hash and a suffix within
/// the 255 bytes that file systems allow.
const LONGEST_NAME: usize = 160;

/// Returns `name` in a form that every file system and shell accepts. If the name had to change,
/// the result ends in a hash, so that different names stay different.
pub fn file_name(name: &str) -> String {
    let plain = sanitised_name(name);
    match plain == name && !name.is_empty() {
        true => plain,
        false => format!("{plain}_{:08x}", xxh3_64(name.as_bytes()) as u32),
    }
}

/// Returns the safe characters of `name`, with underscores between their runs, truncated to the
/// maximum length. This is the result of [`file_name`] without the hash.
pub fn sanitised_name(name: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || "_-.@+=,".contains(character);
    let words: Vec<_> =
        name.split(|character| !is_plain(character)).filter(|word| !word.is_empty()).collect();
    let plain = words.join("_");
    plain[..plain.floor_char_boundary(LONGEST_NAME)].trim_matches(['.', '-']).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_becomes_one_plain_file_name_of_its_own() {
        assert_eq!(file_name("chart__bars@a.svg-2"), "chart__bars@a.svg-2");
        let odd = ["", "..", "a/b", "a:b", "-rf", "a b", &"é".repeat(300)].map(file_name);
        assert_eq!(odd.iter().collect::<std::collections::BTreeSet<_>>().len(), odd.len());
        assert!(odd.iter().all(|name| name.len() < 200
            && !name.contains(['/', ':', ' '])
            && !name.starts_with(['.', '-'])));
    }
}

//! Rounding and formatting of numbers. Every number that is written to SVG is rounded here.

/// Formats `value` with at most `decimals` decimal places, no exponent, no trailing zeros and no
/// `-0`.
pub fn number(value: f64, decimals: u32) -> String {
    let mut text = String::new();
    push_scaled(&mut text, (value * 10u64.pow(decimals) as f64).round() as i64, decimals);
    text
}

/// Appends the number `scaled / 10^decimals` to `text` in decimal, without trailing zeros.
pub(crate) fn push_scaled(text: &mut String, scaled: i64, decimals: u32) {
    if scaled < 0 {
        text.push('-');
    }
    let one = 10u64.pow(decimals);
    let (whole, mut fraction) = (scaled.unsigned_abs() / one, scaled.unsigned_abs() % one);
    push_digits(text, whole);
    if fraction > 0 {
        text.push('.');
    }
    let mut place = one;
    while fraction > 0 {
        place /= 10;
        push_digits(text, fraction / place);
        fraction %= place;
    }
}

fn push_digits(text: &mut String, value: u64) {
    if value >= 10 {
        push_digits(text, value / 10);
    }
    text.push(char::from(b'0' + (value % 10) as u8));
}

#[cfg(test)]
mod tests {
    use super::number;

    #[test]
    fn numbers_are_short_and_exact() {
        assert_eq!(number(120.0, 2), "120");
        assert_eq!(number(-0.001, 2), "0");
        assert_eq!(number(-3.05, 2), "-3.05");
        assert_eq!(number(1.0 / 256.0, 8), "0.00390625");
    }
}

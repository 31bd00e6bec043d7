//! The [`Colour`] type, and compositing arithmetic on bytes, where 255 represents 1.

use std::str::FromStr;

use jigsvg_input::option::{ParseOptionError, invalid};

/// A colour as red, green, blue and straight alpha. It can be parsed from a CSS colour, such as
/// `white` or `#1e90ff`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 4]);

impl FromStr for Colour {
    type Err = ParseOptionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let colour = svgtypes::Color::from_str(text)
            .map_err(|_| invalid(text, "a colour like white or #1e90ff"))?;
        Ok(Self([colour.red, colour.green, colour.blue, colour.alpha]))
    }
}

/// Returns `a × b / 255`, correctly rounded.
///
/// This is Blinn's division-free form: 1/255 is very nearly (1 + 1/256) / 256, and adding 128
/// rounds to nearest.
#[inline(always)]
pub(crate) fn multiply(a: u8, b: u8) -> u8 {
    let product = u16::from(a) * u16::from(b) + 128;
    ((product + (product >> 8)) >> 8) as u8
}

/// Returns a pixel's luminance as SVG masks define it: 0.2125 red + 0.7154 green + 0.0721 blue,
/// computed in 16-bit fixed point. Alpha is ignored.
pub(crate) fn luminance([red, green, blue, _]: [u8; 4]) -> u8 {
    ((13_926 * u32::from(red) + 46_885 * u32::from(green) + 4725 * u32::from(blue) + 32_768) >> 16)
        as u8
}

/// Returns `top` composited over `bottom` (Porter-Duff source-over). All pixels have straight
/// alpha.
pub(crate) fn over(top: [u8; 4], bottom: [u8; 4]) -> [u8; 4] {
    // The weights of the top and bottom colours, out of 255². Their sum is the result's alpha.
    let (upper, lower) = (u32::from(top[3]) * 255, u32::from(bottom[3]) * u32::from(255 - top[3]));
    let total = upper + lower;
    if total == 0 {
        return bottom;
    }
    let mix = |channel: usize| {
        ((u32::from(top[channel]) * upper + u32::from(bottom[channel]) * lower + total / 2) / total)
            as u8
    };
    [mix(0), mix(1), mix(2), ((total + 127) / 255) as u8]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn multiply_agrees_with_real_arithmetic() {
        for a in 0..=255 {
            for b in 0..=255 {
                let real = (f64::from(a) * f64::from(b) / 255.0).round();
                assert_eq!(f64::from(multiply(a, b)), real, "{a} × {b}");
            }
        }
    }

    #[test]
    fn over_weights_colours_by_what_shows_of_them() {
        assert_eq!(over([1, 2, 3, 255], [9, 9, 9, 255]), [1, 2, 3, 255]);
        assert_eq!(over([1, 2, 3, 0], [9, 9, 9, 0]), [9, 9, 9, 0]);
        assert_eq!(over([1, 2, 3, 40], [9, 9, 9, 0]), [1, 2, 3, 40]);
        assert_eq!(over([255, 0, 0, 51], [0, 0, 255, 255]), [51, 0, 204, 255]);
        assert_eq!(over([255, 0, 0, 128], [0, 0, 255, 128]), [170, 0, 85, 192]);
    }

    #[test]
    fn luminance_has_the_weights_of_svg() {
        let colours = [[255, 0, 0, 0], [0, 255, 0, 0], [0, 0, 255, 0], [255; 4]];
        assert_eq!(colours.map(luminance), [54, 182, 18, 255]);
    }
}

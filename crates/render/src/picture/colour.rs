use std::str::FromStr;

use jigsvg_input::option::{ParseOptionError, invalid};

/// Red, green, blue and straight alpha. It parses from CSS, as in `white` or `#1e90ff`.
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

/// `a × b / 255`, correctly rounded.
#[inline(always)]
pub(crate) fn multiply(a: u8, b: u8) -> u8 {
    let product = u16::from(a) * u16::from(b) + 128;
    ((product + (product >> 8)) >> 8) as u8
}

/// The luminance by which SVG masks.
pub(crate) fn luminance([red, green, blue, _]: [u8; 4]) -> u8 {
    ((13_926 * u32::from(red) + 46_885 * u32::from(green) + 4725 * u32::from(blue) + 32_768) >> 16)
        as u8
}

/// `top` drawn over `bottom`, both with straight alpha.
pub(crate) fn over(top: [u8; 4], bottom: [u8; 4]) -> [u8; 4] {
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

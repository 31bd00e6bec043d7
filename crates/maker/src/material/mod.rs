//! Cutting for a real size and material: the options' defaults, and the refusal of a cut that
//! would not hold.

mod remedy;

use jigsvg_geometry::{Material, number};
use jigsvg_input::option::SheetSize;
use jigsvg_render::kurbo::Size;

pub use self::remedy::Remedies;
use crate::{Error, Options};

/// The kerf that is planned for if none is given, in millimetres. It is usual for a laser in 3 mm
/// plywood.
const DEFAULT_KERF: f64 = 0.2;

/// The default least width of a neck, in millimetres. A narrower neck is likely to snap in plywood,
/// or to tear in card.
const DEFAULT_LEAST_NECK: f64 = 2.0;

/// The fraction by which a picture can be stretched before it looks wrong.
const MAX_STRETCH: f64 = 0.02;

impl Options {
    /// Returns the material of a picture of `pixels` at the real size `size`, with these options'
    /// kerf and least neck.
    #[doc(hidden)]
    pub fn material(&self, size: &SheetSize, pixels: (u32, u32)) -> Material {
        Material {
            size: sides(size, pixels) * size.unit.1,
            // A negative kerf leaves the same gap between pieces, by making them smaller.
            kerf: self.kerf.map_or(DEFAULT_KERF, |kerf| kerf.0.abs()),
            least_neck: self.least_neck.map_or(DEFAULT_LEAST_NECK, |neck| neck.0),
        }
    }
}

/// Returns the width and height of a picture of `pixels` at the real size `size`, in that size's
/// unit. A size that would stretch the picture too far is reduced to the picture's proportions.
pub fn sides(size: &SheetSize, pixels: (u32, u32)) -> Size {
    let natural = size.width / aspect(pixels);
    match size.height {
        None => Size::new(size.width, natural),
        Some(height) if stretch(size, pixels) <= MAX_STRETCH => Size::new(size.width, height),
        Some(height) => Size::new(size.width, natural) * (height / natural).min(1.0),
    }
}

/// Fails if `size` would stretch a picture of `pixels` by more than 2%. The error suggests the
/// largest size within `size` that has the picture's proportions, and a crop.
pub fn check_proportions(size: &SheetSize, pixels: (u32, u32)) -> Result<(), Error> {
    let Some(height) = size.height.filter(|_| stretch(size, pixels) > MAX_STRETCH) else {
        return Ok(());
    };
    let fitted = sides(size, pixels);
    let fitted =
        SheetSize { width: rounded(fitted.width), height: Some(rounded(fitted.height)), ..*size };
    let (percent, crop) =
        (number(100.0 * stretch(size, pixels), 1), format!("{}:{height}", size.width));
    let message = format!(
        "a size of {size} would stretch the picture by {percent}%; make the size {fitted}, or cut the picture with a crop of {crop}"
    );
    Err(Error::invalid(message).suggesting(vec![("size", fitted.to_string()), ("crop", crop)]))
}

fn aspect((width, height): (u32, u32)) -> f64 {
    f64::from(width) / f64::from(height)
}

/// Returns the fraction by which `size` stretches a picture of `pixels`.
fn stretch(size: &SheetSize, pixels: (u32, u32)) -> f64 {
    let widening = size.height.map_or(1.0, |height| size.width / height / aspect(pixels));
    widening.max(1.0 / widening) - 1.0
}

/// Rounds `length` to three significant digits, or to a whole number if it has more.
fn rounded(length: f64) -> f64 {
    let scale =
        [1.0, 1e1, 1e2, 1e3, 1e4].into_iter().find(|scale| length * scale >= 100.0).unwrap_or(1e5);
    (length * scale).round() / scale
}

#[test]
fn a_stretch_is_refused_with_a_size_and_a_crop_that_fit() {
    let check = |size: &str| check_proportions(&size.parse().unwrap(), (400, 300));
    assert!(check("300x221mm").is_ok() && check("300x229mm").is_ok() && check("9in").is_ok());
    for (size, fitted, crop) in [("300x200mm", "267x200mm", "300:200"), ("8x12in", "8x6in", "8:12")]
    {
        let suggested = [("size", fitted.to_owned()), ("crop", crop.to_owned())];
        assert_eq!(check(size).unwrap_err().suggestions(), suggested);
        assert!(check(fitted).is_ok());
    }
    assert!(check("300x220mm").is_err() && check("300x230mm").is_err());
}

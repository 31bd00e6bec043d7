//! ICC profiles.

use moxcms::{ColorProfile, DataColorSpace, Layout, TransformOptions};

use crate::{Picture, parallel};

/// Converts to sRGB as a browser does, which ignores a profile that is broken or is for CMYK.
pub(super) fn convert_to_srgb(picture: &mut Picture, profile: &[u8]) {
    let Ok(profile) = ColorProfile::new_from_slice(profile) else { return };
    let transform = |from| {
        profile.create_transform_8bit(
            from,
            &ColorProfile::new_srgb(),
            Layout::Rgba,
            TransformOptions::default(),
        )
    };
    match profile.color_space {
        DataColorSpace::Rgb => {
            let Ok(transform) = transform(Layout::Rgba) else { return };
            // Most profiles are sRGB under another name, and converting would only add rounding.
            let probe: Vec<u8> = (0..216u8)
                .flat_map(|at| [at % 6 * 51, at / 6 % 6 * 51, at / 36 * 51, 255])
                .chain((0..=255).flat_map(|grey| [grey, grey, grey, 255]))
                .collect();
            let mut shown = probe.clone();
            if transform.transform(&probe, &mut shown).is_err()
                || probe.iter().zip(shown).all(|(given, shown)| given.abs_diff(shown) <= 1)
            {
                return;
            }
            parallel::for_rows(&mut picture.rgba, 4, |_, run| {
                let source = run.to_vec();
                transform.transform(&source, run).ok();
            });
        }
        DataColorSpace::Gray
            if picture
                .pixels()
                .iter()
                .all(|pixel| pixel[0] == pixel[1] && pixel[1] == pixel[2]) =>
        {
            let (levels, mut shown): (Vec<u8>, _) = ((0..=255).collect(), [[0; 4]; 256]);
            if transform(Layout::Gray).is_ok_and(|transform| {
                transform.transform(&levels, shown.as_flattened_mut()).is_ok()
            }) {
                for pixel in picture.pixels_mut() {
                    let [red, green, blue, _] = shown[usize::from(pixel[0])];
                    *pixel = [red, green, blue, pixel[3]];
                }
            }
        }
        _ => {}
    }
}

//! Colour profiles, and the conversion of pixels from a profile's colour space to sRGB.

use std::sync::Arc;

use moxcms::{
    Chromaticity, CicpColorPrimaries, CicpProfile, CmsError, ColorPrimaries, ColorProfile,
    DataColorSpace, Layout, ToneReprCurve, TransferCharacteristics, Transform8BitExecutor,
    TransformOptions,
};

use crate::{Picture, parallel};

/// The luminance of paper white (diffuse white) in an HDR picture, in nits.
const WHITE_NITS: f64 = 203.0;
/// The luminance of the brightest highlights in an HDR picture, in nits.
const PEAK_NITS: f64 = 1000.0;

/// A colour profile, which defines the colour space of a picture file's samples.
pub(crate) struct Profile(ColorProfile);

/// A colour transform from CMYK ink values to the sRGB colours that the inks print.
pub(super) struct CmykTransform(Arc<Transform8BitExecutor>);

impl Profile {
    /// Parses an ICC profile. Returns `None` for a broken profile, which is ignored as in a
    /// browser.
    pub(super) fn from_icc(icc: &[u8]) -> Option<Self> {
        ColorProfile::new_from_slice(icc).ok().map(Self)
    }

    /// Builds a profile from the ITU-T H.273 (CICP) codes for colour primaries and transfer
    /// function. Returns `None` if either code is unsupported.
    pub(super) fn from_cicp(primaries: u8, transfer: u8) -> Option<Self> {
        use TransferCharacteristics::{Bt601, Bt709, Bt202010bit, Bt202012bit, Hlg, Smpte2084};
        let primaries = CicpColorPrimaries::try_from(primaries).ok()?;
        let transfer = TransferCharacteristics::try_from(transfer).ok()?;
        let curve = match transfer {
            // These codes name a camera's transfer curve. Such pictures are displayed with a
            // television's curve (BT.1886), a gamma of 2.4.
            Bt709 | Bt601 | Bt202010bit | Bt202012bit => ToneReprCurve::Parametric(vec![2.4]),
            // The full signal of the PQ curve stands for 10,000 nits.
            Smpte2084 => tone_mapped(|signal| 10_000.0 * transfer.linearize(signal)),
            Hlg => tone_mapped(|signal| PEAK_NITS * transfer.linearize(signal)),
            _ => transfer.try_into().ok()?,
        };
        let mut profile = ColorProfile::new_srgb();
        // The XYZ primaries, which only cinema uses, would make the picture black.
        if primaries == CicpColorPrimaries::Xyz || ColorPrimaries::try_from(primaries).is_err() {
            return None;
        }
        profile.update_rgb_colorimetry_from_cicp(CicpProfile {
            color_primaries: primaries,
            ..profile.cicp?
        });
        Some(Self::with_curve(profile, curve))
    }

    /// Builds a profile whose transfer curve is a power function with this `exponent`.
    ///
    /// `chromaticities` are the CIE x and y of white, red, green and blue, and default to those of
    /// sRGB. Returns `None` if any y is not positive.
    pub(super) fn from_gamma(
        exponent: f32,
        chromaticities: Option<[(f32, f32); 4]>,
    ) -> Option<Self> {
        let mut profile = ColorProfile::new_srgb();
        if let Some(points) = chromaticities {
            if points.iter().any(|&(_, y)| y <= 0.0) {
                return None;
            }
            let [white, red, green, blue] = points.map(|(x, y)| Chromaticity::new(x, y));
            profile.update_rgb_colorimetry(white.to_xyyb(), ColorPrimaries { red, green, blue });
        }
        Some(Self::with_curve(profile, ToneReprCurve::Parametric(vec![exponent])))
    }

    fn with_curve(mut profile: ColorProfile, curve: ToneReprCurve) -> Self {
        (profile.red_trc, profile.green_trc) = (Some(curve.clone()), Some(curve.clone()));
        // Clear the CICP codes, which would otherwise override the curve.
        (profile.blue_trc, profile.cicp) = (Some(curve), None);
        Self(profile)
    }

    /// Returns the transform from this profile to sRGB, or `None` if it is not a usable CMYK
    /// profile.
    pub(super) fn cmyk_transform(&self) -> Option<CmykTransform> {
        if self.0.color_space != DataColorSpace::Cmyk {
            return None;
        }
        self.to_srgb(Layout::Rgba).ok().map(CmykTransform)
    }

    fn to_srgb(&self, from: Layout) -> Result<Arc<Transform8BitExecutor>, CmsError> {
        let options = TransformOptions::default();
        self.0.create_transform_8bit(from, &ColorProfile::new_srgb(), Layout::Rgba, options)
    }

    /// Converts an RGB or greyscale `picture` from this profile to sRGB, in place. Does nothing for
    /// a CMYK profile, since CMYK is converted during decoding.
    pub(super) fn convert(&self, picture: &mut Picture) {
        match self.0.color_space {
            DataColorSpace::Rgb => self.convert_rgb(picture),
            DataColorSpace::Gray => self.convert_grey(picture),
            _ => {}
        }
    }

    fn convert_rgb(&self, picture: &mut Picture) {
        let Ok(transform) = self.to_srgb(Layout::Rgba) else { return };
        // Most profiles are sRGB under another name, and converting would only add rounding errors.
        // A profile counts as sRGB if it changes no grey, and no colour of a 6×6×6 cube, by more
        // than one level.
        let cube = (0..216u8).flat_map(|at| [at % 6 * 51, at / 6 % 6 * 51, at / 36 * 51, 255]);
        let greys = (0..=255).flat_map(|grey| [grey, grey, grey, 255]);
        let probe: Vec<u8> = cube.chain(greys).collect();
        let mut shown = probe.clone();
        if transform.transform(&probe, &mut shown).is_err() {
            return;
        }
        let is_srgb = probe.iter().zip(shown).all(|(given, shown)| given.abs_diff(shown) <= 1);
        if !is_srgb {
            transform_in_place(&*transform, &mut picture.rgba);
        }
    }

    /// Converts a greyscale `picture` to sRGB through a lookup table of the 256 greys. A picture
    /// that has any non-grey pixel is left unchanged.
    fn convert_grey(&self, picture: &mut Picture) {
        if !picture.pixels().iter().all(|pixel| pixel[0] == pixel[1] && pixel[1] == pixel[2]) {
            return;
        }
        let Ok(transform) = self.to_srgb(Layout::Gray) else { return };
        let levels: Vec<u8> = (0..=255).collect();
        let mut shown = [[0; 4]; 256];
        if transform.transform(&levels, shown.as_flattened_mut()).is_err() {
            return;
        }
        for pixel in picture.pixels_mut() {
            let [red, green, blue, _] = shown[usize::from(pixel[0])];
            *pixel = [red, green, blue, pixel[3]];
        }
    }
}

impl CmykTransform {
    /// Converts CMYK `samples`, in which 255 is full ink, to opaque RGBA.
    pub fn to_rgba(&self, mut samples: Vec<u8>) -> Vec<u8> {
        transform_in_place(&*self.0, &mut samples);
        samples.as_chunks_mut::<4>().0.iter_mut().for_each(|pixel| pixel[3] = 255);
        samples
    }
}

fn transform_in_place(transform: &Transform8BitExecutor, samples: &mut [u8]) {
    parallel::for_rows(samples, 4, |_, run| {
        let source = run.to_vec();
        transform.transform(&source, run).ok();
    });
}

/// Returns a tone curve that maps an HDR signal to an ordinary (SDR) screen. `nits` converts a
/// signal from 0 to 1 into luminance.
///
/// Paper white is shown at half brightness, as in Chromium. A Reinhard curve with the same slope
/// compresses the highlights into the other half.
fn tone_mapped(nits: impl Fn(f64) -> f64) -> ToneReprCurve {
    let headroom = PEAK_NITS / WHITE_NITS - 1.0;
    let shown = |level: u8| {
        let light = nits(f64::from(level) / 255.0).min(PEAK_NITS) / WHITE_NITS;
        let excess = (light - 1.0).max(0.0);
        let bent = excess / (1.0 + excess * (1.0 - 1.0 / headroom));
        ((light.min(1.0) + bent) / 2.0 * f64::from(u16::MAX)).round() as u16
    };
    ToneReprCurve::Lut((0..=255).map(shown).collect())
}

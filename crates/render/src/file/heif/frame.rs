//! A decoded video frame, and its conversion from YCbCr to RGB.
//!
//! Colour spaces are named by the codes of ITU-T H.273 (CICP). Subsampled chroma is interpolated
//! bilinearly, with each chroma sample at the centre of the luma samples that it covers.

use heifer_isobmff::boxes::{ColorInfo, Property};
use multiversion::multiversion;

use crate::file::format::unsupported;
use crate::file::profile::Profile;
use crate::{Error, Picture, parallel};

/// The H.273 code for primaries, a transfer function or a matrix that the file does not state.
pub(super) const UNSPECIFIED: u8 = 2;
/// The H.273 matrix code for planes that hold green, blue and red directly.
const IDENTITY: u8 = 0;

pub(super) struct Frame {
    pub luma: Samples,
    /// The blue and red difference planes, or `None` for a greyscale frame.
    pub chroma: Option<[Samples; 2]>,
    pub coding: Coding,
}

/// One plane of a frame, row by row.
pub(super) struct Samples {
    pub width: usize,
    pub height: usize,
    pub bits: u8,
    pub values: Vec<u16>,
}

/// How a frame's samples stand for colours, in H.273 codes.
#[derive(Clone, Copy)]
pub(super) struct Coding {
    pub primaries: u8,
    pub transfer: u8,
    pub matrix: u8,
    /// Whether 8-bit luma runs from 0 to 255, and not from 16 to 235 as in video.
    pub is_full_range: bool,
}

/// The weights of luma and of the two chroma samples in each of red, green and blue.
type Weights = [[f32; 3]; 3];

impl Coding {
    /// Returns the coding in a `colr` property, or `None` for any other property.
    pub fn of(property: &Property) -> Option<Self> {
        let &Property::Color(ColorInfo::Nclx { primaries, transfer, matrix, full_range }) =
            property
        else {
            return None;
        };
        let [primaries, transfer, matrix] =
            [primaries, transfer, matrix].map(|code| code.try_into().unwrap_or(UNSPECIFIED));
        Some(Self { primaries, transfer, matrix, is_full_range: full_range })
    }

    /// Returns the profile of the RGB values, or `None` if they are to be treated as sRGB.
    pub fn profile(self) -> Option<Profile> {
        const SRGB_PRIMARIES: u8 = 1;
        const SRGB_TRANSFER: u8 = 13;
        let primaries = if self.primaries == UNSPECIFIED { SRGB_PRIMARIES } else { self.primaries };
        // Browsers and libheif show a still picture with a video camera's curve as sRGB.
        let transfer = match self.transfer {
            UNSPECIFIED | 1 | 6 | 14 | 15 => SRGB_TRANSFER,
            transfer => transfer,
        };
        Profile::from_cicp(primaries, transfer)
    }

    /// Returns a tile's coding, given the coding of its `grid`. Sony's cameras give the grid the
    /// wrong range, so a tile that names its matrix keeps its own matrix and range.
    pub fn within(self, grid: Self) -> Self {
        match self.matrix {
            UNSPECIFIED => grid,
            _ => Self { primaries: grid.primaries, transfer: grid.transfer, ..self },
        }
    }

    fn weights(self) -> Result<Weights, Error> {
        // Matrix 12 takes its coefficients from the primaries.
        let (red, blue) = match (self.matrix, self.primaries) {
            (IDENTITY, _) => return Ok([[0.0, 0.0, 1.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]),
            // YCgCo
            (8, _) => return Ok([[1.0, -1.0, 1.0], [1.0, 1.0, 0.0], [1.0, -1.0, -1.0]]),
            // BT.709
            (1, _) | (12, 1 | UNSPECIFIED) => (0.2126, 0.0722),
            // BT.601
            (UNSPECIFIED | 5 | 6, _) => (0.299, 0.114),
            // FCC
            (4, _) => (0.30, 0.11),
            // SMPTE 240M
            (7, _) => (0.212, 0.087),
            // BT.2020
            (9, _) | (12, 9) => (0.2627, 0.0593),
            // Display P3
            (12, 12) => (0.229, 0.0793),
            (code, _) => {
                return Err(unsupported(format_args!(
                    "HEIC or AVIF with the rare colour matrix {code}"
                )));
            }
        };
        let (to_red, to_blue, green) = (2.0 - 2.0 * red, 2.0 - 2.0 * blue, 1.0 - red - blue);
        Ok([
            [1.0, 0.0, to_red],
            [1.0, -blue * to_blue / green, -red * to_red / green],
            [1.0, to_blue, 0.0],
        ])
    }

    /// Returns the offset to subtract from a sample of `bits` bits, and the factor that then scales
    /// the sample to a range of 255.
    fn scale(self, bits: u8, is_chroma: bool) -> (f32, f32) {
        let step = (1 << (bits - 8)) as f32;
        match (self.is_full_range, is_chroma && self.matrix != IDENTITY) {
            (true, false) => (0.0, 255.0 / (256.0 * step - 1.0)),
            (true, true) => (128.0 * step, 255.0 / (256.0 * step - 1.0)),
            (false, false) => (16.0 * step, 255.0 / (219.0 * step)),
            (false, true) => (128.0 * step, 255.0 / (224.0 * step)),
        }
    }
}

impl Frame {
    /// Converts the top left `width` × `height` pixels of the frame to opaque RGBA.
    pub fn to_picture(&self, (width, height): (u32, u32)) -> Result<Picture, Error> {
        let weights = match self.chroma {
            Some(_) => self.coding.weights()?,
            None => [[1.0, 0.0, 0.0]; 3],
        };
        let mut picture = Picture::transparent(width, height);
        let width = width as usize;
        parallel::for_rows(&mut picture.rgba, width * 4, |first, run| {
            let mut rows = [(); 3].map(|()| vec![0.0; width]);
            let mut scratch = Vec::new();
            for (y, pixels) in (first..).zip(run.as_chunks_mut().0.chunks_exact_mut(width)) {
                let planes = [&self.luma].into_iter().chain(self.chroma.iter().flatten());
                for (index, (plane, row)) in planes.zip(&mut rows).enumerate() {
                    let scale = self.coding.scale(plane.bits, index > 0);
                    blend_rows(plane.rows_near(y, self.luma.height), scale, &mut scratch);
                    match plane.width < self.luma.width {
                        true => double(&scratch, row),
                        false => row.copy_from_slice(&scratch[..width]),
                    }
                }
                to_rgba(&rows, &weights, pixels);
            }
        });
        Ok(picture)
    }
}

impl Samples {
    /// Returns the plane's nearest and second nearest rows to row `y` of a frame that is `height`
    /// rows high. They are the same row unless the plane is subsampled vertically.
    fn rows_near(&self, y: usize, height: usize) -> [&[u16]; 2] {
        let rows = match self.height < height {
            true => [y / 2, if y % 2 == 1 { y / 2 + 1 } else { (y / 2).saturating_sub(1) }],
            false => [y; 2],
        };
        rows.map(|row| &self.values[row.min(self.height - 1) * self.width..][..self.width])
    }
}

/// Fills `blended` with three quarters of the `near` row and a quarter of the `far` row, scaled.
#[multiversion(targets("x86_64+avx2"))]
fn blend_rows(rows: [&[u16]; 2], scale: (f32, f32), blended: &mut Vec<f32>) {
    let ([near, far], (offset, factor)) = (rows, scale);
    blended.clear();
    blended.extend(
        near.iter().zip(far).map(|(&near, &far)| {
            (0.75 * f32::from(near) + 0.25 * f32::from(far) - offset) * factor
        }),
    );
}

/// Fills `wide` by interpolating two samples for each sample of `narrow`.
fn double(narrow: &[f32], wide: &mut [f32]) {
    // The first sample and, in a row of even length, the last sample have only one neighbour.
    let last = wide.len() - 1;
    (wide[0], wide[last]) = (narrow[0], narrow[(last / 2).min(narrow.len() - 1)]);
    let between = narrow.iter().zip(&narrow[1..]);
    for (pair, (left, right)) in wide[1..].as_chunks_mut().0.iter_mut().zip(between) {
        *pair = [0.75 * left + 0.25 * right, 0.25 * left + 0.75 * right];
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn to_rgba(rows: &[Vec<f32>; 3], weights: &Weights, pixels: &mut [[u8; 4]]) {
    // Adding 2²³ rounds a float to a whole number, which then lies in the low bits. Unlike a cast,
    // this vectorises.
    const ROUNDER: f32 = 8_388_608.0;
    let samples = rows[0].iter().zip(&rows[1]).zip(&rows[2]);
    for (pixel, ((luma, blue), red)) in pixels.iter_mut().zip(samples) {
        let level = |[of_luma, of_blue, of_red]: [f32; 3]| {
            let level = of_luma * luma + of_blue * blue + of_red * red;
            (level.clamp(0.0, 255.0) + ROUNDER).to_bits() & 0xff
        };
        let colour = level(weights[0]) | level(weights[1]) << 8 | level(weights[2]) << 16;
        *pixel = (colour | 0xff << 24).to_le_bytes();
    }
}

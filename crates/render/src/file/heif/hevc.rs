//! Decodes one HEVC (H.265) frame.

use heifer_hevc_dec::decoder::{DecodeOptions, decode_picture};
use heifer_hevc_dec::nal::{NalUnit, split_annex_b};
use heifer_hevc_dec::params::ParameterSets;

use super::container::FrameLimit;
use super::frame::{Coding, Frame, Samples, UNSPECIFIED};
use crate::Error;
use crate::file::format::unsupported;

/// Decodes the first frame of an HEVC byte stream. `coding` overrides the stream's colour coding.
pub(super) fn decode(
    stream: &[u8],
    coding: Option<Coding>,
    limit: FrameLimit,
) -> Result<Frame, Error> {
    let sets = parameter_sets(stream).map_err(decode_error)?;
    let mut sequences = sets.sps.iter().flatten();
    let too_large = sequences.clone().any(|sps| {
        u64::from(sps.pic_width_in_luma_samples) * u64::from(sps.pic_height_in_luma_samples)
            > limit.pixels
    });
    if too_large {
        return Err(limit.error());
    }
    let options = DecodeOptions { max_pixels: limit.pixels, ..DecodeOptions::default() };
    let frame = decode_picture(stream, options).map_err(decode_error)?;
    let usability = sequences.find_map(|sps| sps.vui.as_ref());
    let coding = coding.unwrap_or(Coding {
        primaries: usability.map_or(UNSPECIFIED, |vui| vui.colour_primaries),
        transfer: usability.map_or(UNSPECIFIED, |vui| vui.transfer_characteristics),
        matrix: frame.matrix_coeffs,
        is_full_range: frame.full_range,
    });
    let samples = |plane: usize, values| Samples {
        width: frame.widths[plane] as usize,
        height: frame.heights[plane] as usize,
        bits: frame.bit_depth[plane.min(1)],
        values,
    };
    let [luma, blue, red] = frame.planes;
    let chroma = (frame.chroma_format != 0).then(|| [samples(1, blue), samples(2, red)]);
    Ok(Frame { luma: samples(0, luma), chroma, coding })
}

/// Parses the parameter sets that come before the first slice. They give the frame's size and
/// colour space.
fn parameter_sets(stream: &[u8]) -> Result<ParameterSets, heifer_hevc_dec::Error> {
    let mut sets = ParameterSets::default();
    for unit in split_annex_b(stream) {
        let unit = NalUnit::parse(unit)?;
        if unit.header.unit_type.is_slice() {
            break;
        }
        sets.add(&unit)?;
    }
    Ok(sets)
}

fn decode_error(error: heifer_hevc_dec::Error) -> Error {
    match error {
        heifer_hevc_dec::Error::Unimplemented(tool) => {
            unsupported(format_args!("a rare kind of HEIC ({tool})"))
        }
        error => Error::corrupt(error),
    }
}

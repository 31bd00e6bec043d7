//! Parses the HEIF container, and counts what its items cost against the limits.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use heifer_isobmff::{BoxIter, HeifFile, RawBox};

use crate::file::format::unsupported;
use crate::{Error, Limit, Limits};

/// The number of coded pixels that are allowed for each pixel of the limit. An alpha plane doubles
/// the coded pixels, and tiles may overhang the picture.
const CODED_PER_PIXEL: u64 = 4;
/// The steps of work to start a decoder for one frame, and to read one byte of the frame.
const STEPS_PER_FRAME: u64 = 200_000;
const STEPS_PER_BYTE: u64 = 10;

/// A parsed HEIF file, with running totals for the items that have been read from it.
pub(super) struct Container<'a> {
    pub file: HeifFile<'a>,
    #[cfg_attr(not(feature = "svg"), expect(dead_code))]
    has_animation: bool,
    limits: Limits,
    /// The length of the `meta` box. The parser searches the box's lists for every item, so this is
    /// also the work of looking up one item.
    meta_bytes: u64,
    work: AtomicU64,
    frames: AtomicU64,
    coded_pixels: AtomicU64,
}

impl<'a> Container<'a> {
    pub fn parse(file: &'a [u8], limits: &Limits) -> Result<Self, Error> {
        // Phones append other data to a photo, so the file ends with its last well-formed box.
        let last = boxes(file).last().ok_or_else(|| Error::corrupt("the file has no boxes"))?;
        let file = &file[..last.offset + last.header.header_size as usize + last.content.len()];
        let has_animation = find(file, b"moov").is_some();
        let meta = find(file, b"meta").unwrap_or_default();
        if meta.is_empty() && has_animation {
            return Err(unsupported("a HEIC or AVIF animation with no still picture"));
        }
        // The `meta` box starts with four bytes of version and flags. An entry in its list of items
        // takes at least 20 bytes.
        let list = find(meta.get(4..).unwrap_or_default(), b"iinf").unwrap_or_default();
        let meta_bytes = meta.len() as u64;
        let work = (list.len() as u64 / 20).saturating_mul(meta_bytes);
        limits.check(Limit::Work, work)?;
        Ok(Self {
            file: HeifFile::parse(file).map_err(Error::corrupt)?,
            has_animation,
            limits: *limits,
            meta_bytes,
            work: work.into(),
            frames: 0.into(),
            coded_pixels: 0.into(),
        })
    }

    /// Counts one use of an item. A small file can use the same item thousands of times.
    pub fn count_item(&self) -> Result<(), Error> {
        self.count_work(self.meta_bytes)
    }

    /// Counts one coded frame, with the number of pixels that it declares and its length in bytes.
    pub fn count_frame(&self, pixels: u64, bytes: u64) -> Result<(), Error> {
        self.frames.fetch_add(1, Relaxed);
        self.limits.check(Limit::Pixels, pixels)?;
        let total = self.coded_pixels.fetch_add(pixels, Relaxed).saturating_add(pixels);
        self.limits.check(Limit::Pixels, total / CODED_PER_PIXEL)?;
        self.count_work(STEPS_PER_FRAME + STEPS_PER_BYTE * bytes)
    }

    fn count_work(&self, steps: u64) -> Result<(), Error> {
        Ok(self.limits.check(Limit::Work, self.work.fetch_add(steps, Relaxed) + steps)?)
    }

    /// Fails if a picture of this width and height exceeds the limit on pixels.
    pub fn check_size(&self, (width, height): (u32, u32)) -> Result<(), Error> {
        Ok(self.limits.check(Limit::Pixels, u64::from(width) * u64::from(height))?)
    }

    /// Returns the most pixels that a decoder may allocate for a frame of the declared size.
    ///
    /// A frame's bitstream has its own size, which may be larger than the declared size. Such a
    /// frame is allowed an equal share of the limit.
    pub fn frame_limit(&self, (width, height): (u32, u32)) -> FrameLimit {
        // Encoders pad a frame to whole blocks, which have at most 128 pixels on a side.
        let padded = (u64::from(width) + 128).saturating_mul(u64::from(height) + 128);
        let share = self.limits.get(Limit::Pixels) / self.frames.load(Relaxed).max(1);
        FrameLimit { pixels: padded.max(share), limits: self.limits }
    }

    #[cfg(feature = "svg")]
    pub fn has_several_pictures(&self) -> bool {
        self.has_animation || self.file.top_level_image_ids().len() > 1
    }
}

/// The most pixels that one coded frame may have.
#[derive(Clone, Copy)]
pub(super) struct FrameLimit {
    pub pixels: u64,
    limits: Limits,
}

impl FrameLimit {
    /// Returns the error for a frame that has more pixels than allowed.
    pub fn error(&self) -> Error {
        self.limits.exceeded(Limit::Pixels).into()
    }
}

/// Returns the boxes in `bytes`, up to the first malformed or truncated box.
fn boxes(bytes: &[u8]) -> impl Iterator<Item = RawBox<'_>> {
    BoxIter::new(bytes).map_while(Result::ok)
}

/// Returns the content of the last box of this type in `bytes`, which is the one the parser uses.
fn find<'a>(bytes: &'a [u8], kind: &[u8; 4]) -> Option<&'a [u8]> {
    boxes(bytes).filter(|raw| raw.header.box_type.0 == *kind).last().map(|raw| raw.content)
}

//! The cache of the pictures that an SVG uses.

use std::collections::HashMap;
use std::sync::Arc;

use usvg::ImageKind;

use super::raster::Raster;

/// The pictures that an SVG has read, each decoded once.
#[derive(Clone, Default)]
pub(super) struct Rasters {
    /// The pictures by the hash of their links.
    pub by_link: HashMap<u128, CachedPicture>,
    /// The decoded pixels, by the address of the file's bytes in usvg's tree.
    pub decoded: HashMap<usize, Arc<Raster>>,
}

/// A picture that has been read and checked against the limits.
#[derive(Clone)]
pub(super) struct CachedPicture {
    pub kind: ImageKind,
    /// The number of elements that each further use of an SVG picture copies. It is 0 for a raster.
    pub elements: u64,
}

impl Rasters {
    /// Returns the decoded pixels of a picture in usvg's tree.
    pub fn get(&self, kind: &ImageKind) -> Option<&Raster> {
        let (ImageKind::JPEG(bytes) | ImageKind::PNG(bytes)) = kind else { return None };
        self.decoded.get(&(Arc::as_ptr(bytes) as usize)).map(Arc::as_ref)
    }

    pub fn is_empty(&self) -> bool {
        self.decoded.is_empty()
    }
}

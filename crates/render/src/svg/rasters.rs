//! The cache of the pictures that an SVG uses.

use std::collections::HashMap;
use std::sync::Arc;

use usvg::ImageKind;

use super::raster::Raster;

/// A cache of the pictures that an SVG links to or embeds, so that each is decoded only once.
#[derive(Clone, Default)]
pub(super) struct Rasters {
    /// The cached pictures, by the hash of the link to each.
    pub by_link: HashMap<u128, CachedPicture>,
    /// The decoded raster pictures, by the memory address of the encoded file's bytes in usvg's
    /// tree.
    pub decoded: HashMap<usize, Arc<Raster>>,
}

/// A picture that has been read and checked against the limits.
#[derive(Clone)]
pub(super) struct CachedPicture {
    pub kind: ImageKind,
    /// The number of elements that each repeated use of this picture adds to the total that is
    /// checked against the element limit. It is 0 unless the picture is an SVG.
    pub elements: u64,
}

impl Rasters {
    /// Returns the decoded pixels of a picture in usvg's tree, or `None` if it is not a cached JPEG
    /// or PNG.
    pub fn get(&self, kind: &ImageKind) -> Option<&Raster> {
        let (ImageKind::JPEG(bytes) | ImageKind::PNG(bytes)) = kind else { return None };
        self.decoded.get(&(Arc::as_ptr(bytes) as usize)).map(Arc::as_ref)
    }

    pub fn is_empty(&self) -> bool {
        self.decoded.is_empty()
    }
}

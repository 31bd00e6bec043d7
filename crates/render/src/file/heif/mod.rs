//! Decodes HEIC and AVIF files.
//!
//! Both formats are the HEIF container around frames of a video codec: HEVC for HEIC, and AV1 for
//! AVIF. The container lists items, and names one item as the primary picture. Only that item and
//! the items that it is built from are read, so thumbnails, depth maps, gain maps and metadata are
//! never touched.

mod av1;
mod container;
mod frame;
mod hevc;
mod item;

use self::container::Container;
use self::item::Item;
use super::format::Format;
use super::header::Header;
use crate::{Error, Limits, Picture};

/// Reads the size of the primary picture. The header has no orientation or profile, because
/// [`decode`] applies both: the colour space may be known only once a frame is decoded.
pub(super) fn header(file: &[u8], limits: &Limits) -> Result<Header, Error> {
    let container = Container::parse(file, limits)?;
    Ok(Header::new(Format::Heif, Item::primary(&container)?.size))
}

/// Decodes the primary picture, and returns it cropped, upright and in sRGB.
pub(super) fn decode(file: &[u8], limits: &Limits) -> Result<Picture, Error> {
    let container = Container::parse(file, limits)?;
    let primary = Item::primary(&container)?;
    let (mut picture, coding) = primary.decode(&container)?;
    if let Some(profile) = primary.icc_profile().or_else(|| coding.profile()) {
        profile.convert(&mut picture);
    }
    Ok(picture)
}

/// Returns whether `file` holds an animation, or other full pictures beside the primary one.
#[cfg(feature = "svg")]
pub(super) fn has_several_pictures(file: &[u8], limits: &Limits) -> bool {
    Container::parse(file, limits).is_ok_and(|container| container.has_several_pictures())
}

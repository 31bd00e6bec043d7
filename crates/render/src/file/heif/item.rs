//! A picture in a HEIF file, as a tree of items: a coded frame or a grid of tiles, with an optional
//! alpha plane, and then a crop, a rotation and a mirroring.

use std::ptr;

use heifer_isobmff::ItemId;
use heifer_isobmff::boxes::{ColorInfo, Property};
use image::metadata::Orientation;

use super::container::Container;
use super::frame::{Coding, Frame};
use super::{av1, hevc};
use crate::file::format::unsupported;
use crate::file::orientation::upright;
use crate::file::profile::Profile;
use crate::{Area, Error, Limits, Picture, parallel};

/// The deepest nesting of items. A cropped copy of a grid whose tiles have alpha planes has three
/// levels below it.
const MAX_DEPTH: u32 = 4;
/// The number of tiles that are decoded before they are pasted, which bounds their memory.
const TILES_AT_ONCE: usize = 64;
/// The values of the `auxC` property that mark an auxiliary picture as an alpha plane.
const ALPHA_TYPES: [&str; 2] =
    ["urn:mpeg:hevc:2015:auxid:1", "urn:mpeg:mpegB:cicp:systems:auxiliary:alpha"];

pub(super) struct Item<'a> {
    id: ItemId,
    /// The width and height in pixels, before any crop or rotation.
    pub size: (u32, u32),
    content: Content<'a>,
    properties: Vec<&'a Property>,
    /// The colour coding that the container gives, which overrides the coding in a bitstream.
    coding: Option<Coding>,
    /// The colour coding of the item that this item is a part of.
    inherited: Option<Coding>,
    role: Role,
    alpha: Option<Box<Self>>,
    is_premultiplied: bool,
}

enum Content<'a> {
    Hevc,
    Av1,
    Grid {
        columns: usize,
        tiles: Vec<Item<'a>>,
    },
    /// Another item, to which this item adds its own crop, rotation and mirroring.
    Derived(Box<Item<'a>>),
}

/// Whether an item holds colours or an alpha plane.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Colour,
    Alpha,
}

impl<'a> Item<'a> {
    /// Reads the tree of the primary picture, and checks it against the limits. Nothing is decoded.
    pub fn primary(container: &'a Container<'a>) -> Result<Self, Error> {
        Self::read(container, container.file.primary_id, Role::Colour, None, 0)
    }

    fn read(
        container: &'a Container<'a>,
        id: ItemId,
        role: Role,
        inherited: Option<Coding>,
        depth: u32,
    ) -> Result<Self, Error> {
        if depth > MAX_DEPTH {
            return Err(Error::corrupt("the file's pictures contain each other"));
        }
        container.count_item()?;
        let file = &container.file;
        let properties: Vec<_> = file.item_properties(id).map_err(Error::corrupt)?.collect();
        let coding = properties.iter().find_map(|property| Coding::of(property));
        let declared = file.image_size(id).map_err(Error::corrupt)?;
        let inputs = file.referenced_items(id, b"dimg");
        let read_input =
            |&input: &ItemId| Self::read(container, input, role, coding.or(inherited), depth + 1);
        let kind = file.item(id).map_err(Error::corrupt)?.item_type;
        let (size, content) = match (&kind.0, inputs) {
            (b"hvc1" | b"av01", _) => {
                let size = declared.ok_or_else(|| Error::corrupt("a frame has no size"))?;
                let bytes = file.item_data(id).map_err(Error::corrupt)?.len();
                container.count_frame(u64::from(size.0) * u64::from(size.1), bytes as u64)?;
                (size, if kind.0 == *b"av01" { Content::Av1 } else { Content::Hevc })
            }
            (b"grid", _) => {
                let grid = file.grid(id).map_err(Error::corrupt)?;
                let (size, columns) =
                    ((grid.output_width, grid.output_height), grid.columns.into());
                container.check_size(size)?;
                if inputs.len() != columns * usize::from(grid.rows) {
                    return Err(Error::corrupt("the grid has the wrong number of tiles"));
                }
                let mut tiles: Vec<_> = inputs.iter().map(read_input).collect::<Result<_, _>>()?;
                // libavif before version 1 repeats the grid's crop and rotation on every tile.
                for tile in &mut tiles {
                    tile.properties.retain(|own| !properties.iter().any(|&one| ptr::eq(one, *own)));
                }
                (size, Content::Grid { columns, tiles })
            }
            // A `tmap` item combines a picture with a gain map for HDR screens. The picture alone
            // is the one for ordinary screens.
            (b"iden" | b"tmap", [input, ..]) => {
                let input = read_input(input)?;
                (input.size, Content::Derived(Box::new(input)))
            }
            (b"iovl", _) => return Err(unsupported("a HEIF collage of overlaid pictures")),
            (b"jpeg" | b"j2k1" | b"avc1" | b"vvc1" | b"hev1" | b"lhv1" | b"unci" | b"tili", _) => {
                return Err(unsupported(format_args!("HEIF in the rare coding `{kind}`")));
            }
            _ => return Err(Error::corrupt("an item is not a picture")),
        };
        let marks_alpha = |property: &Property| match property {
            Property::AuxiliaryType(kind) => ALPHA_TYPES.contains(&kind.as_str()),
            _ => false,
        };
        let is_alpha =
            |&id: &ItemId| file.item_properties(id).into_iter().flatten().any(marks_alpha);
        let alpha = (file.referencing_items(id, b"auxl").into_iter().find(is_alpha))
            .filter(|_| role == Role::Colour)
            .map(|alpha| Self::read(container, alpha, Role::Alpha, None, depth + 1).map(Box::new))
            .transpose()?;
        let is_premultiplied = !file.referenced_items(id, b"prem").is_empty();
        Ok(Self { id, size, content, properties, coding, inherited, role, alpha, is_premultiplied })
    }

    /// Returns the item's ICC profile, or else that of the item's first input.
    pub fn icc_profile(&self) -> Option<Profile> {
        let own = self.properties.iter().find_map(|property| match property {
            Property::Color(ColorInfo::Icc(icc)) => Profile::from_icc(icc),
            _ => None,
        });
        own.or_else(|| match &self.content {
            Content::Grid { tiles, .. } => tiles.first()?.icc_profile(),
            Content::Derived(input) => input.icc_profile(),
            Content::Hevc | Content::Av1 => None,
        })
    }

    /// Decodes the item to RGBA, and also returns its colour coding.
    pub fn decode(&self, container: &Container<'_>) -> Result<(Picture, Coding), Error> {
        let (mut picture, coding) = self.decode_content(container)?;
        if let Some(alpha) = &self.alpha {
            // Some encoders repeat the picture's crop and rotation on the alpha plane and others do
            // not, so the plane is attached as it is stored.
            attach_alpha(&mut picture, alpha.decode_content(container)?.0)?;
            if self.is_premultiplied {
                picture = picture.unpremultiplied();
            }
        }
        // An item has at most one transform of each kind, and they apply in the order listed.
        let transforms = self.properties.iter().filter(|property| {
            use Property::{CleanAperture, Mirror, Rotation};
            matches!(property, CleanAperture { .. } | Rotation(_) | Mirror(_))
        });
        Ok((transforms.take(3).try_fold(picture, |picture, one| transform(picture, one))?, coding))
    }

    fn decode_content(&self, container: &Container<'_>) -> Result<(Picture, Coding), Error> {
        let (file, limit) = (&container.file, container.frame_limit(self.size));
        let frame = match &self.content {
            Content::Grid { columns, tiles } => {
                return self.decode_grid(container, *columns, tiles);
            }
            Content::Derived(input) => return input.decode(container),
            Content::Hevc => {
                let stream = file.hevc_bitstream(self.id).map_err(Error::corrupt)?;
                hevc::decode(&stream, self.coding, limit)?
            }
            Content::Av1 => {
                let stream = file.item_data(self.id).map_err(Error::corrupt)?;
                av1::decode(stream.into_owned(), self.coding, limit)?
            }
        };
        let frame = Frame {
            // An alpha plane may be coded with chroma, which has no meaning.
            chroma: frame.chroma.filter(|_| self.role == Role::Colour),
            coding: self.inherited.map_or(frame.coding, |grid| frame.coding.within(grid)),
            ..frame
        };
        // A frame may be padded beyond the size that the container declares.
        let (width, height) = (frame.luma.width as u32, frame.luma.height as u32);
        let is_padded = self.size.0 <= width && self.size.1 <= height;
        let size = if is_padded { self.size } else { (width, height) };
        Ok((frame.to_picture(size)?, frame.coding))
    }

    fn decode_grid(
        &self,
        container: &Container<'_>,
        columns: usize,
        tiles: &[Self],
    ) -> Result<(Picture, Coding), Error> {
        let (width, height) = self.size;
        let mut picture = Picture::transparent(width, height);
        let mut first = None;
        let batches = tiles.chunks(TILES_AT_ONCE);
        let decoded = batches.flat_map(|batch| parallel::map(batch, |tile| tile.decode(container)));
        for (index, result) in decoded.enumerate() {
            let (tile, coding) = result?;
            let (across, down) = (tile.width as usize, tile.height as usize);
            let is_covered = across * columns >= width as usize
                && down * (tiles.len() / columns) >= height as usize;
            if first.get_or_insert((tile.area(), coding)).0 != tile.area() || !is_covered {
                return Err(Error::corrupt("the tiles do not fill their grid"));
            }
            picture.paste(
                &tile,
                (index % columns * across) as i32,
                (index / columns * down) as i32,
            );
        }
        let (_, coding) = first.ok_or_else(|| Error::corrupt("the grid has no tiles"))?;
        Ok((picture, coding))
    }
}

/// Sets the alpha of `picture` from the grey levels of `alpha`, which may have another size.
fn attach_alpha(picture: &mut Picture, mut alpha: Picture) -> Result<(), Error> {
    if alpha.area() != picture.area() {
        alpha = alpha.resize(picture.width, picture.height, &Limits::default())?;
    }
    for (pixel, grey) in picture.pixels_mut().iter_mut().zip(alpha.pixels()) {
        pixel[3] = grey[0];
    }
    Ok(())
}

/// Applies a crop, rotation or mirroring property to `picture`.
fn transform(picture: Picture, property: &Property) -> Result<Picture, Error> {
    match *property {
        // HEIF counts quarter turns anticlockwise.
        Property::Rotation(1) => upright(picture, Orientation::Rotate270),
        Property::Rotation(2) => upright(picture, Orientation::Rotate180),
        Property::Rotation(3) => upright(picture, Orientation::Rotate90),
        Property::Mirror(true) => upright(picture, Orientation::FlipVertical),
        Property::Mirror(false) => upright(picture, Orientation::FlipHorizontal),
        Property::CleanAperture { width, height, horiz_offset, vert_offset } => {
            // The crop is given as fractions: its size, and its offset from the picture's centre.
            let span = |whole: u32, length: (u32, u32), offset: (i32, u32)| {
                let length = f64::from(length.0) / f64::from(length.1);
                let start =
                    (f64::from(whole) - length) / 2.0 + f64::from(offset.0) / f64::from(offset.1);
                (
                    start.floor().clamp(0.0, whole.into()) as i32,
                    length.round().min(whole.into()) as u32,
                )
            };
            let (x, width) = span(picture.width, width, horiz_offset);
            let (y, height) = span(picture.height, height, vert_offset);
            let cropped = picture.crop(Area::new(x, y, width, height));
            match cropped.pixels().is_empty() {
                true => Err(Error::corrupt("the crop lies outside the picture")),
                false => Ok(cropped),
            }
        }
        _ => Ok(picture),
    }
}

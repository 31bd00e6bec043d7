//! Writes pages and their picture as a PDF file. The file contains no date, so the same print
//! always has the same bytes.

use std::io::Write;

use flate2::write::ZlibEncoder;
use jigsvg_input::Error;
use jigsvg_render::Picture;
use kurbo::{Rect, Size};
use pdf_writer::types::Predictor;
use pdf_writer::{Filter, Name, Pdf, Ref, TextStr};

use super::page::{PICTURE, Page, to_points};
use crate::VERSION;

/// The PDF page boxes (media, trim and bleed) that a print shop reads, in millimetres.
#[derive(Clone, Copy)]
pub(super) struct PageBoxes {
    pub page: Size,
    /// The trim box: the rectangle of the finished puzzle on the page.
    pub trim: Rect,
    /// The bleed box: the puzzle's rectangle plus the margin into which the picture is extended.
    pub bleed: Rect,
}

/// Returns the bytes of a PDF file with these `pages`. `picture` is the image that the pages can
/// draw, and must be opaque.
pub(super) fn write(
    pages: Vec<Page>,
    boxes: PageBoxes,
    picture: &Picture,
) -> Result<Vec<u8>, Error> {
    let mut next = Ref::new(1);
    let [catalog, info, tree, image] = [(); 4].map(|()| next.bump());
    let mut file = Pdf::new();
    // Turn off print scaling, since PDF viewers otherwise shrink a page to fit the paper.
    file.catalog(catalog)
        .pages(tree)
        .viewer_preferences()
        .pair(Name(b"PrintScaling"), Name(b"None"));
    file.document_info(info)
        .producer(TextStr("jigsvg"))
        .pair(Name(b"JigsvgVersion"), TextStr(&VERSION.to_string()));

    let in_points = |rect: Rect| {
        let Rect { x0, y0, x1, y1 } = to_points(boxes.page).transform_rect_bbox(rect);
        pdf_writer::Rect::new(x0 as f32, y0 as f32, x1 as f32, y1 as f32)
    };
    let mut kids = Vec::new();
    for page in pages {
        let (id, content) = (next.bump(), next.bump());
        let mut entry = file.page(id);
        entry.parent(tree).contents(content).media_box(in_points(boxes.page.to_rect()));
        entry.bleed_box(in_points(boxes.bleed)).trim_box(in_points(boxes.trim));
        entry.resources().x_objects().pairs(page.has_picture.then_some((PICTURE, image)));
        drop(entry);
        file.stream(content, &deflate(&page.finish())).filter(Filter::FlateDecode);
        kids.push(id);
    }
    file.pages(tree).count(kids.len() as i32).kids(kids);
    add_picture(&mut file, image, picture)?;
    Ok(file.finish())
}

/// Adds `picture` to the PDF as a lossless image object. It is encoded as a PNG, whose compressed
/// rows PDF can read unchanged.
fn add_picture(file: &mut Pdf, id: Ref, picture: &Picture) -> Result<(), Error> {
    let rows = compressed_rows(&picture.to_png()?);
    let (width, height) = (picture.width() as i32, picture.height() as i32);
    let mut image = file.image_xobject(id, &rows);
    image.width(width).height(height).bits_per_component(8).color_space().device_rgb();
    image.filter(Filter::FlateDecode);
    image.decode_parms().predictor(Predictor::PngOptimum).colors(3).columns(width);
    Ok(())
}

/// Returns the concatenated data of a PNG's `IDAT` chunks. Each chunk consists of a length, a name,
/// the data and a checksum.
fn compressed_rows(png: &[u8]) -> Vec<u8> {
    const SIGNATURE_BYTES: usize = 8;
    let (mut rows, mut rest) = (Vec::new(), &png[SIGNATURE_BYTES..]);
    while let Some((length, chunk)) = rest.split_first_chunk() {
        let (name, chunk) = chunk.split_at(4);
        let (data, after) = chunk.split_at(u32::from_be_bytes(*length) as usize);
        if name == b"IDAT" {
            rows.extend_from_slice(data);
        }
        rest = &after[4..];
    }
    rows
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("memory takes every write")
}

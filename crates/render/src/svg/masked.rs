//! Writes a masked picture as an SVG file.

use svg::node::element;

use crate::{Error, Fit, Mask, Picture};

impl Mask {
    /// Returns an SVG file that shows `picture` through this mask, as a `<mask>` element. The
    /// colours of fully hidden pixels are not stored in the file.
    ///
    /// # Errors
    ///
    /// [`InvalidValue`](crate::ErrorKind::InvalidValue) if PNG cannot represent a picture of the
    /// mask's size, such as a size with no pixels.
    pub fn to_svg(&self, picture: Picture, fit: Fit) -> Result<String, Error> {
        let (width, height) = (self.width(), self.height());
        let image = |picture: Picture| -> Result<element::Image, Error> {
            let url = format!(
                "data:image/png;base64,{}",
                base64_simd::STANDARD.encode_to_string(picture.to_png()?)
            );
            Ok(element::Image::new().set("width", width).set("height", height).set("href", url))
        };
        // Store the mask as the alpha of a white picture, which gives the same result in every
        // renderer's colour space.
        let white = Picture::from_rgba(
            width,
            height,
            self.plane.values.iter().flat_map(|&value| [255, 255, 255, value]).collect(),
        )?;
        let mask = element::Mask::new().set("id", "mask").add(image(white)?);
        let root = svg::Document::new()
            .set("width", width)
            .set("height", height)
            .set("viewBox", (0, 0, width, height));
        let mut picture = self.frame(picture, fit)?;
        picture.extend_visible(self.plane.values.clone());
        Ok(format!("{}\n", root.add(mask).add(image(picture)?.set("mask", "url(#mask)"))))
    }
}

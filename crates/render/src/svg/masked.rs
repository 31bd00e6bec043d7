//! Writing a masked picture as SVG.

use svg::node::element;

use crate::{Error, Fit, Mask, Picture};

impl Mask {
    /// An SVG file that shows `picture` through a real `<mask>`. The pixels that the mask hides
    /// wholly are not in it.
    ///
    /// # Errors
    ///
    /// [`InvalidValue`](crate::ErrorKind::InvalidValue) if PNG cannot hold a picture of the mask's size, as when it has no pixels.
    pub fn to_svg(&self, picture: Picture, fit: Fit) -> Result<String, Error> {
        let (width, height) = (self.width(), self.height());
        let image = |picture: Picture| -> Result<element::Image, Error> {
            let url = format!(
                "data:image/png;base64,{}",
                base64_simd::STANDARD.encode_to_string(picture.to_png()?)
            );
            Ok(element::Image::new().set("width", width).set("height", height).set("href", url))
        };
        // White with the mask as its alpha means the same in every renderer's colour space.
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

//! Measures an element's main (most common) colour, and its contrast with its background.

use std::sync::LazyLock;

use jigsvg_render::scene::{Effects, TextPart};
use jigsvg_render::{Colour, Error, Picture, Scheme};

use super::{CorePixels, Measurer, Viewport};
use crate::drawn_element::DrawnElement;

/// The colour that browsers show behind a transparent SVG in the light colour scheme.
const LIGHT_PAGE: Colour = Colour([255; 4]);
const DARK_PAGE: Colour = Colour([18, 18, 18, 255]);

/// The fraction of an element's pixels, those with the lowest contrast, that is ignored when
/// measuring its contrast. This stops a grid line behind a label from determining the result.
const WORST_SHARE: f64 = 0.15;

/// A lookup table from an 8-bit sRGB level to linear light, from 0 to 1.
static LINEAR: LazyLock<[f64; 256]> = LazyLock::new(|| {
    std::array::from_fn(|level| match level as f64 / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        bright => libm::pow((bright + 0.055) / 1.055, 2.4),
    })
});

impl Measurer<'_> {
    /// Returns an element's most common colour and its WCAG contrast ratio with its background, or
    /// `None` if the element paints nothing inside the picture.
    pub fn measure_colour(&self, item: &DrawnElement) -> Result<Option<(Colour, f64)>, Error> {
        self.core(item)?.map_or(Ok(None), |core| self.colour_and_contrast(item, &core))
    }

    /// Returns `true` if a text of one colour has a contrast of at least `least` with every shape
    /// and picture in its bounding box. This needs only two small renderings, and settles most
    /// labels.
    pub fn surely_stands_out(&self, item: &DrawnElement, least: f64) -> Result<bool, Error> {
        let mut colours: Vec<_> =
            item.leaves.iter().flat_map(|leaf| self.index.scene.colours(leaf.part)).collect();
        colours.dedup();
        if colours.len() != 1
            || !item.leaves.iter().all(|leaf| leaf.is_bare_text && leaf.is_independent)
        {
            return Ok(false);
        }
        let viewport = Viewport::at(1.0, self.bounds_in_picture(item));
        let paint =
            |parts: &[usize]| self.paint(parts, TextPart::Whole, |_| Effects::ALL, viewport);
        let nearby = self.index.leaves_in(viewport.rect()).filter(|leaf| !leaf.is_bare_text);
        let earlier: Vec<_> =
            nearby.map(|leaf| leaf.part).take_while(|&part| part < item.leaves[0].part).collect();
        // Anti-aliasing can only make the letters' strongest pixel paler than the letters are.
        let strongest = paint(&item.parts())?
            .pixels()
            .iter()
            .copied()
            .max_by_key(|pixel| pixel[3])
            .unwrap_or_default();
        let behind = self.on_page(paint(&earlier)?);
        let mut runs = behind.pixels().chunk_by(|a, b| a == b);
        Ok(runs.all(|run| contrast(over(strongest, run[0]), run[0]) >= least))
    }

    /// Returns an element's most common colour, or `None` if the element paints nothing inside the
    /// picture. This is quicker than `measure_colour`, since no background is rendered.
    pub fn main_colour(&self, item: &DrawnElement) -> Result<Option<Colour>, Error> {
        let Some(core) = self.core(item)? else { return Ok(None) };
        let own = self.paint(&item.parts(), TextPart::Whole, |_| Effects::ALL, core.viewport)?;
        let colours = core.pixels.iter().map(|(index, _)| Colour(own.pixels()[*index]));
        Ok(commonest(colours.filter(|colour| colour.0[3] > 0)))
    }

    pub(super) fn colour_and_contrast(
        &self,
        item: &DrawnElement,
        core: &CorePixels,
    ) -> Result<Option<(Colour, f64)>, Error> {
        self.colour_against(item, core, |own| {
            let paint = |parts: &[usize]| {
                self.paint(parts, TextPart::Whole, |_| Effects::ALL, core.viewport)
            };
            let nearby = self.index.leaves_in(core.viewport.rect()).map(|leaf| leaf.part);
            let earlier: Vec<_> = nearby.take_while(|&part| part < item.leaves[0].part).collect();
            let front = if earlier.is_empty() {
                own.clone()
            } else {
                paint(&[&earlier[..], &item.parts()].concat())?
            };
            Ok([paint(&earlier)?, front])
        })
    }

    /// Returns an element's main colour and its contrast. `backdrop` is given a rendering of the
    /// element alone, and returns renderings of what lies behind the element, without and with it.
    pub(super) fn colour_against(
        &self,
        item: &DrawnElement,
        core: &CorePixels,
        backdrop: impl FnOnce(&Picture) -> Result<[Picture; 2], Error>,
    ) -> Result<Option<(Colour, f64)>, Error> {
        let paint =
            |parts: &[usize], text| self.paint(parts, text, |_| Effects::ALL, core.viewport);
        let own = paint(&item.parts(), TextPart::Whole)?;
        let colour_at = |index: usize| Colour(own.pixels()[index]);
        let painted: Vec<_> = core
            .pixels
            .iter()
            .map(|(index, _)| *index)
            .filter(|&index| colour_at(index).0[3] > 0)
            .collect();
        let Some(main) = commonest(painted.iter().map(|&index| colour_at(index))) else {
            return Ok(None);
        };

        // If an element is mostly one colour, measure contrast only at the pixels of that colour,
        // so that an outline or a detail does not lower the result.
        let in_main: Vec<_> = painted
            .iter()
            .copied()
            .filter(|&index| is_same_colour(colour_at(index), main))
            .collect();
        let judged = if 2 * in_main.len() >= painted.len() { in_main } else { painted };
        let [mut behind, front] = backdrop(&own)?.map(|picture| self.on_page(picture));
        if item.leaves.iter().all(|leaf| leaf.is_text) {
            behind = with_halo(behind, &paint(&item.parts(), TextPart::Halo)?);
        }

        let mut ratios: Vec<_> = judged
            .iter()
            .map(|&index| contrast(front.pixels()[index], behind.pixels()[index]))
            .collect();
        let rank = (ratios.len() as f64 * WORST_SHARE) as usize;
        let ratio = *ratios.select_nth_unstable_by(rank, f64::total_cmp).1;
        // Round down, since WCAG does not allow a ratio to be rounded up to a threshold.
        Ok(Some((self.as_declared(item, main), (ratio * 100.0 + 1e-6).floor() / 100.0)))
    }

    /// Returns `picture` composited over the page's background colour for the current colour
    /// scheme.
    pub fn on_page(&self, picture: Picture) -> Picture {
        let is_dark = self.index.scene.options().scheme == Scheme::Dark;
        picture.flatten(if is_dark { DARK_PAGE } else { LIGHT_PAGE })
    }

    /// Returns the fill or stroke colour declared for `item` that matches the translucent colour
    /// `drawn`, since rendering rounds such a colour's channels. Returns `drawn` if it is opaque or
    /// no declared colour matches.
    fn as_declared(&self, item: &DrawnElement, drawn: Colour) -> Colour {
        let declared = item.leaves.iter().flat_map(|leaf| self.index.scene.colours(leaf.part));
        let mut candidates =
            declared.map(|[red, green, blue]| Colour([red, green, blue, drawn.0[3]]));
        candidates.find(|&one| drawn.0[3] < 255 && is_same_colour(one, drawn)).unwrap_or(drawn)
    }
}

/// Returns whether two colours are equal, allowing for the rounding errors of rendering translucent
/// colours.
pub fn is_same_colour(Colour(a): Colour, Colour(b): Colour) -> bool {
    let slack = if a[3] == 255 && b[3] == 255 { 0 } else { 2 * 255 };
    let differs =
        |channel: usize| u32::from(a[channel].abs_diff(b[channel])) * u32::from(a[3]) > slack;
    a[3].abs_diff(b[3]) <= 1 && !(0..3).any(differs)
}

fn commonest(colours: impl Iterator<Item = Colour>) -> Option<Colour> {
    let mut words: Vec<_> = colours.map(|colour| u32::from_be_bytes(colour.0)).collect();
    words.sort_unstable();
    let longest = words.chunk_by(|a, b| a == b).max_by_key(|run| run.len())?;
    Some(Colour(longest[0].to_be_bytes()))
}

/// Returns the background `behind` with the most common colour of `halo` blended over every pixel.
/// A text's halo (outline) lies behind its letters, and is the background that they are read
/// against. The colour is applied everywhere because a thin halo covers only the letters' edges.
fn with_halo(behind: Picture, halo: &Picture) -> Picture {
    let painted = halo.pixels().iter().filter(|pixel| pixel[3] > 0);
    let Some(Colour(top)) = commonest(painted.map(|pixel| Colour(*pixel))) else { return behind };
    let mut mixed = behind;
    mixed.pixels_mut().iter_mut().for_each(|pixel| *pixel = over(top, *pixel));
    mixed
}

/// Returns the colour `top` composited over the opaque colour `under`.
fn over(top: [u8; 4], under: [u8; 4]) -> [u8; 4] {
    let alpha = u32::from(top[3]);
    let mix = |channel: usize| {
        ((u32::from(top[channel]) * alpha + u32::from(under[channel]) * (255 - alpha)) / 255) as u8
    };
    [mix(0), mix(1), mix(2), 255]
}

/// Returns the WCAG contrast ratio of two opaque colours, from 1 to 21.
fn contrast(a: [u8; 4], b: [u8; 4]) -> f64 {
    let luminance = |pixel: [u8; 4]| {
        let [red, green, blue, _] = pixel.map(|level| LINEAR[usize::from(level)]);
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    };
    let (a, b) = (luminance(a), luminance(b));
    a.max(b) / a.min(b)
}

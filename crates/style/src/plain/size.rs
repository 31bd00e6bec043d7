//! Computes the size of the outermost `<svg>`.

use kurbo::{Rect, Size};
use roxmltree::Node;

use super::ImageBox;
use crate::css::tokenize;
use crate::markup::{DEFAULT_SIZE, view_box};
use crate::property::{Property, Style};
use crate::value::{Context, Length, Value, number, single};

/// What the outermost `<svg>` says about its size.
pub struct Sides {
    /// The width and the height, each `None` if it is not given.
    pub lengths: [Option<Length>; 2],
    /// The size of the view box, if there is one with an area.
    pub view: Option<Size>,
}

/// The sizes of the outermost `<svg>` in pixels.
pub struct RootSize {
    /// The size before any rounding, or `None` if the SVG leaves a side to the page and no fallback
    /// is given.
    pub natural: Option<Size>,
    /// The size of the output picture, if it is known.
    pub window: Option<Size>,
    /// The size of the element's CSS box, in which its content is laid out.
    pub own: Size,
}

impl Sides {
    pub fn of(svg: Node<'_, '_>, style: &Style) -> Self {
        let view = view_size(svg);
        let width =
            side(svg, style, [Property::Width, Property::MaxWidth], view.map(|view| view.width));
        let height =
            side(svg, style, [Property::Height, Property::MaxHeight], view.map(|view| view.height));
        Self { lengths: [width, height], view }
    }

    /// Reads the size from the attributes alone, for use before styles are computed.
    pub fn of_attributes(svg: Node<'_, '_>) -> Self {
        Self {
            lengths: ["width", "height"].map(|name| length_attribute(svg, name)),
            view: view_size(svg),
        }
    }

    fn absolute(&self) -> [Option<f64>; 2] {
        self.lengths.map(|side| side.and_then(Length::definite))
    }

    /// Returns whether the SVG has a view box but no absolute width or height.
    pub fn is_left_to_page(&self) -> bool {
        self.view.is_some() && self.absolute() == [None; 2]
    }

    /// Returns the size in pixels. Percentages are relative to the view box, and a missing side
    /// follows its aspect ratio. With no view box, returns `None` unless both sides are absolute.
    fn natural(&self) -> Option<Size> {
        let [width, height] = self.lengths;
        let Some(view) = self.view else {
            return Some(Size::new(width?.definite()?, height?.definite()?));
        };
        Some(
            match (
                width.map(|width| width.of(view.width)),
                height.map(|height| height.of(view.height)),
            ) {
                (Some(width), Some(height)) => Size::new(width, height),
                (Some(width), None) => view * (width / view.width),
                (None, Some(height)) => view * (height / view.height),
                (None, None) => view,
            },
        )
    }

    /// Sizes an SVG that is drawn by itself. A side that the SVG leaves to the page comes from
    /// `fallback`, and fills the window.
    pub fn in_window(&self, fallback: Option<Size>, style: &Style, fits_pixels: bool) -> RootSize {
        let [width, height] = self.absolute();
        let natural = self.natural().or(fallback.map(|open| {
            let least = style.length(Property::MinWidth).px;
            Size::new(width.unwrap_or(open.width.max(least)), height.unwrap_or(open.height))
        }));
        // A browser's window is in whole pixels, and its layout is in 1/64 of a pixel.
        let whole =
            |side: f64| if fits_pixels && side > 0.0 { side.round().max(1.0) } else { side };
        let laid_out = |side: f64| match fits_pixels && side >= 1.0 {
            true => (side * 64.0 + 1e-3).floor() / 64.0,
            false => side,
        };
        let window = natural.map(|size| Size::new(whole(size.width), whole(size.height)));
        let own = window.map_or(DEFAULT_SIZE, |window| {
            Size::new(width.map_or(window.width, laid_out), height.map_or(window.height, laid_out))
        });
        RootSize { natural, window, own }
    }

    /// Sizes an SVG that an `<image>` refers to. With no view box, the SVG's own width and height
    /// act as one, and are stretched to the window.
    pub fn in_image(&self, frame: ImageBox) -> RootSize {
        let window = frame.window(self.absolute(), self.view);
        let [width, height] = self.lengths.map(|side| side.filter(|_| self.view.is_none()));
        let side = |length: Option<Length>, whole| length.map_or(whole, |length| length.of(whole));
        let own = Size::new(side(width, window.width), side(height, window.height));
        RootSize { natural: Some(window), window: Some(window), own }
    }
}

/// Returns the size of an `<svg>` from its attributes alone, or 300 × 150 if they give no size.
pub fn size_by_attributes(svg: Node<'_, '_>) -> Size {
    Sides::of_attributes(svg).natural().unwrap_or(DEFAULT_SIZE)
}

fn view_size(svg: Node<'_, '_>) -> Option<Size> {
    view_box(svg).as_ref().map(Rect::size).filter(|view| view.area() > 0.0)
}

fn length_attribute(svg: Node<'_, '_>, name: &str) -> Option<Length> {
    number::size(
        single(&tokenize(svg.attribute(name)?)?).ok()?,
        &Context { allows_bare_numbers: true, ..Context::NONE },
    )
    .ok()
}

/// Returns the root `<svg>`'s width or height (the property `own`), limited by `max-width` or
/// `max-height` (`most`), or `None` if the dimension is unspecified or follows from the aspect
/// ratio. If CSS gives no absolute length, the attribute of the same name is used. `whole` is the
/// view box's width or height, which percentages are relative to.
fn side(
    svg: Node<'_, '_>,
    style: &Style,
    [own, most]: [Property; 2],
    whole: Option<f64>,
) -> Option<Length> {
    let attribute = length_attribute(svg, own.name());
    let length = match style.get(own) {
        Value::Length(length) if length.definite().is_some() => Some(*length),
        Value::Word(_)
            if own == Property::Height
                && whole.is_some()
                && length_attribute(svg, "width").is_some() =>
        {
            None
        }
        _ => attribute,
    };
    let pixels =
        length.and_then(|length| whole.map(|whole| length.of(whole)).or(length.definite()));
    match (pixels, style.get(most).length().and_then(Length::definite)) {
        (Some(pixels), Some(most)) if most < pixels => Some(Length::px(most)),
        _ => length,
    }
}

//! Refusing what would abort the renderer: an enormous buffer, or a far-flung path.

use tiny_skia::Transform;
use usvg::{Group, Node, Paint};

use crate::{Area, Error, Limit, Limits};

/// resvg cuts a filter's buffer down to five canvases each way.
const FILTER_REACH: f64 = 5.0;

/// Beyond this many pixels, the rasteriser's single precision fails it.
const FARTHEST: f32 = 4e9;

pub(super) fn check(
    group: &Group,
    transform: Transform,
    canvas: Area,
    limits: &Limits,
) -> Result<(), Error> {
    let transform = transform.pre_concat(group.transform());
    let filtered = (!group.filters().is_empty())
        .then(|| group.layer_bounding_box()?.transform(transform))
        .flatten();
    if let Some(region) = filtered {
        let side =
            |length: f32, canvas: u32| f64::from(length).min(FILTER_REACH * f64::from(canvas));
        limits.check(
            Limit::OutputPixels,
            (side(region.width(), canvas.width) * side(region.height(), canvas.height)) as u64,
        )?;
    }
    for child in group.children() {
        match child {
            Node::Group(inner) => check(inner, transform, canvas, limits)?,
            Node::Path(path) => check_path(path, transform, limits)?,
            _ => {}
        }
        let mut results = Vec::new();
        child.subroots(|root| results.push(check(root, transform, canvas, limits)));
        results.into_iter().collect::<Result<(), _>>()?;
    }
    Ok(())
}

fn check_path(path: &usvg::Path, transform: Transform, limits: &Limits) -> Result<(), Error> {
    let stroke = path.stroke().map_or(0.0, |stroke| stroke.width().get());
    let reach =
        path.data().bounds().outset(stroke, stroke).and_then(|bounds| bounds.transform(transform));
    if reach.is_some_and(|rect| {
        [rect.left(), rect.top(), rect.right(), rect.bottom()]
            .iter()
            .any(|side| side.abs() > FARTHEST)
    }) {
        return Err(Error::Svg("a shape reaches billions of pixels away".to_owned()));
    }
    for paint in
        path.fill().map(usvg::Fill::paint).into_iter().chain(path.stroke().map(usvg::Stroke::paint))
    {
        if let Paint::Pattern(pattern) = paint {
            let (across, down) = transform.pre_concat(pattern.transform()).get_scale();
            limits.check(
                Limit::OutputPixels,
                (pattern.rect().width() * across * pattern.rect().height() * down) as u64,
            )?;
        }
    }
    Ok(())
}

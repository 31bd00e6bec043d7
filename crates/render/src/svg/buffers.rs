//! Refusing a pattern or filter that needs an enormous buffer, whose allocation would abort.

use tiny_skia::Transform;
use usvg::{Group, Node, Paint};

use crate::{Area, Limit, LimitError, Limits};

/// resvg cuts a filter's buffer down to five canvases each way.
const FILTER_REACH: f64 = 5.0;

pub(super) fn check(
    group: &Group,
    transform: Transform,
    canvas: Area,
    limits: &Limits,
) -> Result<(), LimitError> {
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
        let mut result = Ok(());
        match child {
            Node::Group(inner) => check(inner, transform, canvas, limits)?,
            Node::Path(path) => check_patterns(path, transform, limits)?,
            _ => {}
        }
        child
            .subroots(|root| result = result.and_then(|()| check(root, transform, canvas, limits)));
        result?;
    }
    Ok(())
}

fn check_patterns(
    path: &usvg::Path,
    transform: Transform,
    limits: &Limits,
) -> Result<(), LimitError> {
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

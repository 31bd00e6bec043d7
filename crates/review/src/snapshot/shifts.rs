//! A loose comparison of two pictures, which allows any part to move by a few pixels.

use jigsvg_render::{Colour, Picture};

/// The farthest that a part may move, in pixels.
const REACH: i32 = 3;
/// The levels by which a thin line may be lighter or darker, as it moves between pixels.
const SLACK: u8 = 128;

/// Returns whether every pixel of each picture lies within the range of colours that the other
/// picture has nearby.
pub fn differs_only_by_shifts(a: &Picture, b: &Picture) -> bool {
    let is_alike_on = |level: u8| {
        let [a, b] =
            [a, b].map(|picture| picture.clone().flatten(Colour([level, level, level, 255])));
        is_explained_by(&a, &b) && is_explained_by(&b, &a)
    };
    a.area() == b.area() && is_alike_on(255) && is_alike_on(0)
}

fn is_explained_by(picture: &Picture, other: &Picture) -> bool {
    let (width, height) = (picture.width() as i32, picture.height() as i32);
    let near = |at: i32| at - REACH..=at + REACH;
    let is_in_range = |x, y, channel: usize| {
        let rows = near(y);
        let levels = rows.flat_map(|y| near(x).map(move |x| other.pixel(x, y)[channel]));
        let (least, most) =
            levels.fold((255, 0), |(least, most), one| (one.min(least), one.max(most)));
        // A flat area must keep its colour, and only an edge may vary.
        let slack = SLACK.min(most - least).max(4);
        (least.saturating_sub(slack)..=most.saturating_add(slack))
            .contains(&picture.pixel(x, y)[channel])
    };
    // A part may move in from beyond the border, so the border is not judged.
    (REACH..height - REACH).all(|y| {
        (REACH..width - REACH).all(|x| {
            picture.pixel(x, y) == other.pixel(x, y)
                || (0..3).all(|channel| is_in_range(x, y, channel))
        })
    })
}

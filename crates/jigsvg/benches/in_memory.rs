//! jigsvg's side of the in-memory benchmarks. `cargo xtask bench` runs it in a folder that holds
//! `photo.jpg`, and hands the pictures that it writes there to the peers.

use std::hint::black_box;
use std::time::Instant;

use jigsvg::{Collider, Fit, Limits, Mask, MaskMode, Options, Picture, Puzzle, Sprite};
use serde_json::{Value, json};

/// Returns seven timings of one call of `work`, in seconds. Each timing is the mean of a batch of
/// calls that lasts about a tenth of a second or more.
fn samples<T>(mut work: impl FnMut() -> T) -> Value {
    let mut time = |count: u32| {
        let start = Instant::now();
        (0..count).for_each(|_| drop(black_box(work())));
        start.elapsed().as_secs_f64()
    };
    let count = (0..30).map(|power| 1 << power).find(|&count| time(count) > 0.1).unwrap_or(1);
    (0..7).map(|_| time(count) / f64::from(count)).collect()
}

/// Returns a white square picture. `alpha` gives each pixel's alpha from the pixel's distance to
/// the centre, as a fraction of `side`.
fn round(side: u32, alpha: impl Fn(f64) -> u8) -> Picture {
    let offset = |at: u32| (f64::from(at) + 0.5) / f64::from(side) - 0.5;
    let pixel = |index: u32| {
        [255, 255, 255, alpha((offset(index % side).powi(2) + offset(index / side).powi(2)).sqrt())]
    };
    Picture::from_rgba(side, side, (0..side * side).flat_map(pixel).collect())
        .expect("four bytes a pixel")
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    std::env::set_current_dir(
        std::env::args().nth(1).ok_or("run this through `cargo xtask bench`")?,
    )?;
    let (mut results, mut answers, collider) = (json!({}), Vec::new(), Collider::default());
    for side in [64, 256, 1024] {
        let ring = round(side, |distance| 255 * u8::from((0.4..0.5).contains(&distance)));
        let disc = round(side, |distance| 255 * u8::from(distance < 0.3));
        ring.save(format!("ring-{side}.png"))?;
        disc.save(format!("disc-{side}.png"))?;
        let (ring, disc) = (Sprite::new(ring), Sprite::new(disc).at(3.0, 1.0));
        results[format!("overlap {side}")] =
            samples(|| collider.hit(black_box(&ring), black_box(&disc)).ok());
        results[format!("turn {side}")] =
            samples(|| collider.hit(&ring, &disc.turned(black_box(30.0))).ok());
        let pushed = collider
            .overlap(&ring, &disc.at(f64::from(side / 4), 1.0))?
            .map(|overlap| overlap.pixels);
        answers.extend([
            json!(collider.hit(&ring, &disc)?),
            json!(collider.hit(&ring, &disc.turned(30.0))?),
            json!(pushed),
        ]);
    }
    results["answers"] = answers.into();

    let (file, limits) = (std::fs::read("photo.jpg")?, Limits::default());
    let (big, stencil) = (
        Picture::decode(&file, &limits)?.resize(4096, 4096, &limits)?,
        round(4096, |distance| (2000.0 * (0.5 - distance)) as u8),
    );
    big.save("big.png")?;
    stencil.save("mask.png")?;
    let (mask, mut picture) = (Mask::new(&stencil, MaskMode::Alpha)?, Some(big));
    results["mask"] = samples(|| {
        picture = picture.take().and_then(|picture| mask.apply(picture, Fit::Stretch).ok())
    });

    let options = Options::default().pieces(1000);
    results["floor"] = samples(|| {
        Picture::decode(&file, &limits)
            .and_then(|picture| jigsvg_maker::tiles::to_jpeg(&picture))
            .expect("a picture")
    });
    results["cut"] = samples(|| {
        Puzzle::cut(Picture::decode(&file, &limits).expect("a picture"), &options)
            .expect("a puzzle")
            .to_svg()
    });
    println!("{results}");
    Ok(())
}

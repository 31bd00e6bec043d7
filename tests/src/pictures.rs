//! Helpers that generate, locate and compare test pictures.

use std::path::{Path, PathBuf};

use jigsvg::Picture;
use jigsvg_geometry::Random;

/// Returns the full path of `path` in the corpus of public test pictures, which `JIGSVG_CORPUS`
/// names.
pub fn corpus(path: &str) -> PathBuf {
    Path::new(
        &std::env::var_os("JIGSVG_CORPUS")
            .expect("JIGSVG_CORPUS names the folder of test pictures"),
    )
    .join(path)
}

/// Returns the sorted paths of all files below `folder` whose names end in `ending`. Panics if
/// there are none, because a test that loops over no files would pass without checking anything.
pub fn files_in(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let mut found = all_files(folder);
    found.retain(|path| path.to_string_lossy().ends_with(ending));
    assert!(!found.is_empty(), "there is no {ending} file in {}", folder.display());
    found.sort();
    found
}

fn all_files(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { all_files(&path) } else { vec![path] }).collect()
}

/// Returns a picture in which the pixel at (x, y) has the RGBA value `colour(x, y)`.
pub fn paint(width: u32, height: u32, mut colour: impl FnMut(u32, u32) -> [u8; 4]) -> Picture {
    let rgba = (0..width * height).flat_map(|index| colour(index % width, index / width)).collect();
    Picture::from_rgba(width, height, rgba).unwrap()
}

/// Returns an opaque picture of smooth gradients, whose colour differs from place to place.
pub fn gradient(width: u32, height: u32) -> Picture {
    paint(width, height, |x, y| {
        [
            (x * 255 / width) as u8,
            (y * 255 / height) as u8,
            ((x + y) % 400).abs_diff(200) as u8,
            255,
        ]
    })
}

/// Returns a picture of random colours. About the fraction `density` of its pixels get a random
/// alpha, and the others are fully transparent.
pub fn noise(width: u32, height: u32, density: f64, random: &mut Random) -> Picture {
    paint(width, height, |_, _| {
        let [red, green, blue, alpha, ..] = random.bits().to_le_bytes();
        let alpha = [alpha, 1, 127, 128, 254, 255][random.below(6) as usize];
        [red, green, blue, if random.chance(density) { alpha } else { 0 }]
    })
}

/// Returns an SVG document of the given size, with `content` inside its root element.
pub fn svg(width: u32, height: u32, content: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{content}</svg>"#
    )
}

/// Returns the peak signal-to-noise ratio between two pictures' RGB channels, in decibels.
pub fn psnr(a: &Picture, b: &Picture) -> f64 {
    assert_eq!(a.area(), b.area());
    let errors = a.pixels().iter().zip(b.pixels()).flat_map(|(a, b)| {
        (0..3).map(|channel| f64::from(a[channel].abs_diff(b[channel])).powi(2))
    });
    10.0 * (255.0 * 255.0 * 3.0 * a.area().pixels() as f64 / errors.sum::<f64>()).log10()
}

/// Encodes the picture as a baseline JPEG.
pub fn jpeg(picture: &Picture) -> Vec<u8> {
    jigsvg_maker::tiles::to_jpeg(picture).unwrap()
}

/// Returns the markup of a 90×90 `foreignObject` that contains `html`.
pub fn label(html: &str) -> String {
    let block = format!("<div xmlns='http://www.w3.org/1999/xhtml'>{html}</div>");
    format!("<foreignObject width='90' height='90'>{block}</foreignObject>")
}

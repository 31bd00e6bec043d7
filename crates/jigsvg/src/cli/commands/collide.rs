use std::path::{Path, PathBuf};

use crate::{Collider, Matrix, Method, OpenOptions, Picture, Selector, Source, Sprite};
use anyhow::{Result, bail, ensure};
use clap::Args;
use serde_json::json;

use crate::cli::console::Console;
use crate::cli::drawing::Drawing;
use crate::cli::{Outcome, outputs, paths};

/// Test two pictures, or two elements of an SVG, for pixel collision
#[derive(Args)]
#[command(after_help = "Examples:
  jigsvg collide ship.png rock.png --transform-b 'translate(40 10) rotate(30)'
  jigsvg collide chart.svg --id-a legend --id-b plot --method coverage -o overlap.png")]
pub struct Collide {
    /// A picture or an SVG. It stands at the origin, one unit a pixel
    a: PathBuf,
    /// Another [default: the same SVG, with --id-a and --id-b]
    b: Option<PathBuf>,
    /// Use only this element of A, where it stands
    #[arg(long, value_name = "ID")]
    id_a: Option<String>,
    /// Use only this element of B, where it stands
    #[arg(long, value_name = "ID")]
    id_b: Option<String>,
    /// Move A by this SVG transform
    #[arg(long, value_name = "T")]
    transform_a: Option<Matrix>,
    /// Move B by this SVG transform
    #[arg(long, value_name = "T")]
    transform_b: Option<Matrix>,
    /// An alpha of this much or less is empty
    #[arg(long, value_name = "0..255", default_value_t)]
    threshold: u8,
    /// alpha, xor, or coverage (which lets anti-aliased edges touch)
    #[arg(long, default_value_t)]
    method: Method,
    /// Write a PNG of both, with the overlap in red
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    drawing: Drawing,
}

impl Collide {
    pub fn run(&self, console: &Console) -> Result<Outcome> {
        ensure!(
            self.b.is_some() || (self.id_a.is_some() && self.id_b.is_some()),
            "name a second file, or two elements with --id-a and --id-b"
        );
        self.output.iter().try_for_each(|path| {
            outputs::check(path, &["png"], self.drawing.inputs().chain([&self.a]).chain(&self.b))
        })?;
        console.stage("Testing");
        let options = self.drawing.options(console)?;
        let a = sprite(&self.a, self.id_a.as_ref(), &options, console)?
            .transformed(self.transform_a.unwrap_or_default());
        let b = sprite(self.b.as_ref().unwrap_or(&self.a), self.id_b.as_ref(), &options, console)?
            .transformed(self.transform_b.unwrap_or_default());
        let collider = Collider::new(self.method, self.threshold).limits(console.limits);
        let overlap = collider.overlap(&a, &b)?;
        if let Some(path) = &self.output {
            console.write(path, scene(&collider, &a, &b)?.to_png()?)?;
        }
        let separation = collider.separation(&a, &b)?;
        let words = overlap.map_or("clear".to_owned(), |found| {
            let way_out = separation
                .map(|(x, y)| format!("; moving A by ({x}, {y}) clears it"))
                .unwrap_or_default();
            format!(
                "hit: {} pixels within {}, the first at {:?}{way_out}",
                found.pixels, found.area, found.first
            )
        });
        let json = json!({
            "hit": overlap.is_some(),
            "pixels": overlap.map_or(0, |found| found.pixels),
            "area": overlap.map(|found| found.area),
            "first": overlap.map(|found| found.first),
            "separation": separation,
        });
        console.report([words], json)?;
        Ok(Outcome::passed(overlap.is_none()))
    }
}

fn sprite(
    path: &Path,
    id: Option<&String>,
    options: &OpenOptions,
    console: &Console,
) -> Result<Sprite> {
    let sprite = match (console.open(path, options)?, id) {
        (Source::Svg(svg), Some(id)) => svg.sprite(&Selector::Id(id.clone())),
        (_, Some(_)) => bail!("{}: only an SVG has ids", paths::name(path).display()),
        (source, None) => source.into_picture().map(Sprite::new),
    };
    Ok(sprite.map_err(|error| error.in_file(paths::name(path)))?)
}

/// Both sprites, cropped to their boxes, with the overlap marked.
fn scene(collider: &Collider, a: &Sprite, b: &Sprite) -> Result<Picture> {
    let area = a.bounds().union(b.bounds());
    let mut canvas = Picture::blank(area.width.max(1), area.height.max(1), &collider.limits)?;
    let into_view = Matrix::translate(-f64::from(area.x), -f64::from(area.y));
    [a, b].into_iter().for_each(|sprite| sprite.transformed(into_view).draw(&mut canvas));
    Sprite::new(collider.overlap_picture(a, b, area)?).draw(&mut canvas);
    Ok(canvas)
}

//! `collide`: testing whether two pictures or elements overlap.

use crate::operation::options::{Text, text};
use crate::operation::prelude::*;
use crate::{Area, Collider, Matrix, Method, OpenOptions, Picture, Selector, Source, Sprite};

/// Test two pictures, or two elements of an SVG, for pixel collision
#[derive(Clone, Debug, Default, Args, Deserialize, JsonSchema)]
#[serde(default)]
#[command(after_help = "Examples:
  jigsvg collide ship.png rock.png --transform-b 'translate(40 10) rotate(30)'
  jigsvg collide chart.svg --id-a legend --id-b plot --method coverage -o overlap.png")]
pub struct Collide {
    /// A picture or an SVG. It stands at the origin, one unit a pixel
    pub a: Input,
    /// Another picture or SVG [default: the same SVG, if both ids are given]
    pub b: Option<Input>,
    /// Use only this element of A, where it stands
    #[arg(long, value_name = "ID")]
    pub id_a: Option<String>,
    /// Use only this element of B, where it stands
    #[arg(long, value_name = "ID")]
    pub id_b: Option<String>,
    /// Move A by this SVG transform
    #[arg(long, value_name = "T")]
    #[serde(deserialize_with = "text::one")]
    #[schemars(with = "Option<Text<Matrix>>")]
    pub transform_a: Option<Matrix>,
    /// Move B by this SVG transform
    #[arg(long, value_name = "T")]
    #[serde(deserialize_with = "text::one")]
    #[schemars(with = "Option<Text<Matrix>>")]
    pub transform_b: Option<Matrix>,
    /// An alpha of this much or less is empty
    #[arg(long, value_name = "0..255", default_value_t)]
    pub threshold: u8,
    /// alpha, xor, or coverage (which lets anti-aliased edges touch) [default: alpha]
    #[arg(long)]
    #[serde(deserialize_with = "text::one")]
    #[schemars(with = "Option<Text<Method>>")]
    pub method: Option<Method>,
    /// Write a PNG of both, with the overlap in red
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<Output>,
    /// The fonts, files and styles that drawing may use.
    #[command(flatten)]
    #[serde(flatten)]
    pub drawing: DrawingOptions,
}

/// Where two pictures overlap.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Collision {
    /// Whether the two pictures or elements collide.
    pub hit: bool,
    /// The number of colliding pixels.
    pub pixels: u64,
    /// The bounding box of the colliding pixels.
    pub area: Option<Area>,
    /// The leftmost colliding pixel of the topmost row.
    pub first: Option<(i32, i32)>,
    /// A short translation that moves A clear of B.
    pub separation: Option<(i32, i32)>,
}

impl Operation for Collide {
    type Result = Collision;
    const ARGUMENTS: &[&str] = &["a", "b"];

    fn perform(&self, context: &Context<'_>) -> Result<Collision> {
        ensure(self.b.is_some() || (self.id_a.is_some() && self.id_b.is_some()), || {
            format!(
                "name a second file, or two elements with {} and {}",
                context.option("id_a"),
                context.option("id_b")
            )
        })?;
        let (options, second) = (self.drawing.read(context)?, self.b.as_ref().unwrap_or(&self.a));
        context.protect([&self.a, second]);
        context.check_output(&self.output, &["png"])?;
        context.stage("Testing");
        let a = sprite(&self.a, self.id_a.as_ref(), &options, context)?
            .transformed(self.transform_a.unwrap_or_default());
        let b = sprite(second, self.id_b.as_ref(), &options, context)?
            .transformed(self.transform_b.unwrap_or_default());
        let collider =
            Collider::new(self.method.unwrap_or_default(), self.threshold).limits(context.limits);
        let overlap = collider.overlap(&a, &b)?;
        if let Some(output) = &self.output {
            context.write(output, scene(&collider, &a, &b)?.to_png()?)?;
        }
        Ok(Collision {
            hit: overlap.is_some(),
            pixels: overlap.map_or(0, |found| found.pixels),
            area: overlap.map(|found| found.area),
            first: overlap.map(|found| found.first),
            separation: collider.separation(&a, &b)?,
        })
    }
}

fn sprite(
    input: &Input,
    id: Option<&String>,
    options: &OpenOptions,
    context: &Context<'_>,
) -> Result<Sprite> {
    let sprite = match (context.open(input, options)?, id) {
        (Source::Svg(svg), Some(id)) => svg.sprite(&Selector::Id(id.clone())),
        (_, Some(_)) => Err(Error::invalid("only an SVG has ids")),
        (source, None) => source.into_picture().map(Sprite::new),
    };
    sprite.map_err(input.blame())
}

/// Draws both sprites, cropped to their joint bounding box, with the overlap marked in red.
fn scene(collider: &Collider, a: &Sprite, b: &Sprite) -> Result<Picture> {
    let area = a.bounds().union(b.bounds());
    let mut canvas = Picture::blank(area.width.max(1), area.height.max(1), &collider.limits)?;
    let into_view = Matrix::translate(-f64::from(area.x), -f64::from(area.y));
    [a, b].into_iter().for_each(|sprite| sprite.transformed(into_view).draw(&mut canvas));
    Sprite::new(collider.overlap_picture(a, b, area)?).draw(&mut canvas);
    Ok(canvas)
}

impl Summary for Collision {
    fn lines(&self) -> Vec<String> {
        let Some((area, first)) = self.area.zip(self.first) else {
            return vec!["clear".to_owned()];
        };
        let way_out = self.separation.map(|(x, y)| format!("; moving A by ({x}, {y}) clears it"));
        vec![format!(
            "hit: {} pixels within {area}, the first at {first:?}{}",
            self.pixels,
            way_out.unwrap_or_default()
        )]
    }

    fn is_finding(&self) -> bool {
        self.hit
    }
}

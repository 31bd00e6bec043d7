//! Writes a poster's layout as an SVG, sized in the poster's pixels.
//!
//! Pieces look as they do in the player. Each outline is filled three times at slightly different
//! offsets: as a shadow, as the cut side of the cardboard, and with the picture. Pieces never
//! overlap, so all the shadows form one layer, which is blurred once.

use jigsvg_document::{Artwork, BACKING, TileBox};
use jigsvg_geometry::{Matrix, Piece};
use kurbo::Size;
use svg::Node;
use svg::node::element::{
    ClipPath, Definitions, Filter, FilterEffectGaussianBlur, Group, Image, Path, Rectangle, Use,
};

use super::{Frame, Scene};

/// A CSS colour and its opacity, from 0 to 1.
type Paint = (&'static str, f64);

const SPACE: Paint = ("#000", 0.16);
const SPACE_RIM: Paint = ("#fff", 0.12);
const SHADOW: Paint = ("#000", 0.5);
const CARD: Paint = ("#85745c", 1.0);
const LIT_EDGE: Paint = ("#fff", 0.4);
const SHADED_EDGE: Paint = ("#000", 0.35);
const LIT_SEAM: Paint = ("#fff", 0.22);
const SEAM: Paint = ("#000", 0.45);

/// The thickness of the pieces' cardboard in a poster, as a fraction of a piece's side.
const THICKNESS: f64 = 0.04;

/// The maximum thickness of the cardboard, as a fraction of the whole puzzle's mean side, since
/// large pieces are cut from the same cardboard as small ones.
const MAX_THICKNESS_OF_PUZZLE: f64 = 0.006;

/// The minimum thickness of the cardboard, in the poster's pixels, so that the lines between small
/// pieces still show.
const MIN_THICKNESS_PIXELS: f64 = 1.4;

/// The maximum thickness of the cardboard, as a fraction of a piece's side. It overrides the
/// minimum, since thicker lines between pieces would hide the picture.
const MAX_THICKNESS_OF_PIECE: f64 = 0.09;

// The shadow's offset and blur, and the stroke widths, as multiples of the cardboard's thickness.
const SHADOW_OFFSET: f64 = 2.0;
const SHADOW_BLUR: f64 = 1.5;
const EDGE_WIDTH: f64 = 0.6;
const SEAM_WIDTH: f64 = 0.4;

/// The direction of shadows: the number of pixels that they shift right for each pixel down.
const SLANT: f64 = 0.55;

/// A group of pieces that a poster draws as one unit: the assembled area, or a single loose piece.
struct Part<'a> {
    pieces: &'a [Piece],
    /// The transform from picture coordinates to table coordinates.
    matrix: Matrix,
}

/// Returns the SVG text of a poster of `size` pixels that shows `scene`.
pub(super) fn svg(scene: &Scene<'_>, artwork: &Artwork, table_colour: &str, size: Size) -> String {
    let Frame { view, space, piece_side } = scene.frame;
    let scale = size.width / view.width();
    let thickness = (THICKNESS * piece_side).min(MAX_THICKNESS_OF_PUZZLE * space.area().sqrt());
    let thickness =
        thickness.max(MIN_THICKNESS_PIXELS / scale).min(MAX_THICKNESS_OF_PIECE * piece_side);
    let to_poster = Matrix::scale(scale, scale) * Matrix::translate(-view.x0, -view.y0);

    let mut parts = vec![Part { pieces: &scene.assembled, matrix: Matrix::IDENTITY }];
    for (piece, matrix) in &scene.loose {
        parts.push(Part { pieces: std::slice::from_ref(piece), matrix: *matrix });
    }
    // Drop the assembled part if it is empty, as it is in a puzzle of one piece.
    parts.retain(|part| !part.pieces.is_empty());

    let blur = FilterEffectGaussianBlur::new().set("stdDeviation", SHADOW_BLUR * thickness);
    let mut definitions = Definitions::new().add(Filter::new().set("id", "blur").add(blur));
    let mut shadows = filled(SHADOW).set("filter", "url(#blur)");
    let mut cards = filled(CARD);
    let mut faces = Group::new();
    for part in &parts {
        let outline = scene.cut.outline(part.pieces).path_data();
        definitions.append(Path::new().set("id", part.id()).set("d", outline));
        shadows.append(part.outline(SHADOW_OFFSET * thickness));
        cards.append(part.outline(thickness));
        let clip_id = format!("{}-clip", part.id());
        definitions.append(ClipPath::new().set("id", clip_id.as_str()).add(part.outline(0.0)));
        let face = face(part, scene, artwork, thickness);
        faces.append(face.set("clip-path", format!("url(#{clip_id})")));
    }

    let shape = || Path::new().set("d", scene.cut.shape().path_data());
    let on_table = Group::new()
        .set("transform", to_poster.to_string())
        .add(filled(SPACE).add(shape()))
        .add(stroked(SPACE_RIM, SEAM_WIDTH * thickness).add(shape()))
        .add(shadows)
        .add(cards)
        .add(faces);
    let cloth = Rectangle::new().set("width", size.width).set("height", size.height);
    svg::Document::new()
        .set("width", size.width)
        .set("height", size.height)
        .add(definitions)
        .add(cloth.set("fill", table_colour))
        .add(on_table)
        .to_string()
}

/// Returns the SVG group for the top surface of the pieces in `part`, not yet clipped: their
/// picture, the lines between them, and their bevel.
fn face(part: &Part<'_>, scene: &Scene<'_>, artwork: &Artwork, thickness: f64) -> Group {
    let mut picture = Group::new().set("transform", part.matrix.to_string());
    let mut face = Group::new();
    match artwork {
        Artwork::Tiles(tiles) => {
            for tile in part.pieces.iter().map(|&piece| &tiles[piece as usize]) {
                picture.append(image(tile.place(), tile.url()));
            }
        }
        Artwork::Link(url) => {
            let [red, green, blue, _] = BACKING;
            face.append(part.outline(0.0).set("fill", format!("rgb({red},{green},{blue})")));
            let (width, height) = scene.cut.size();
            picture.append(image(TileBox { x: 0, y: 0, width, height }, url));
        }
    }
    face.append(picture);

    if part.pieces.len() > 1 {
        // Draw the inner edges of the whole puzzle. The clip path leaves only those in the
        // assembled area.
        let seams = Path::new().set("d", scene.cut.inner_lines().path_data());
        let width = SEAM_WIDTH * thickness;
        let beside = seams.clone().set("transform", from_light(width).to_string());
        face.append(stroked(LIT_SEAM, width).add(beside));
        face.append(stroked(SEAM, width).add(seams));
    }
    // An outline that is shifted away from the light stays inside the clip only along the edges
    // that face the light. The opposite shift gives the shaded edges.
    let width = EDGE_WIDTH * thickness;
    face.add(stroked(LIT_EDGE, width).add(part.outline(width / 2.0)))
        .add(stroked(SHADED_EDGE, width).add(part.outline(-width / 2.0)))
}

impl Part<'_> {
    /// Returns the id of the SVG path that defines the outline of this group of pieces.
    fn id(&self) -> String {
        format!("part-{}", self.pieces[0])
    }

    /// Returns a `<use>` of these pieces' outline at their position on the table, shifted away from
    /// the light by the vertical distance `down`.
    fn outline(&self, down: f64) -> Use {
        let matrix = from_light(down) * self.matrix;
        Use::new().set("href", format!("#{}", self.id())).set("transform", matrix.to_string())
    }
}

/// Returns a translation away from the light, which is at the top left, by the vertical distance
/// `down`.
fn from_light(down: f64) -> Matrix {
    Matrix::translate(SLANT * down, down)
}

fn filled((colour, opacity): Paint) -> Group {
    Group::new().set("fill", colour).set("fill-opacity", opacity)
}

fn stroked((colour, opacity): Paint, width: f64) -> Group {
    Group::new()
        .set("fill", "none")
        .set("stroke", colour)
        .set("stroke-opacity", opacity)
        .set("stroke-width", width)
        .set("stroke-linejoin", "round")
}

fn image(place: TileBox, url: &str) -> Image {
    place.image(url).set("preserveAspectRatio", "none")
}

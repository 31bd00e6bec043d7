//! Draws a flaw of the material as the wood would look, with the kerf at its true width.

use jigsvg_geometry::{Cut, Flaw, Material, number};
use kurbo::{Affine, BezPath, Circle, Line, Rect, Shape};
use svg::node::element::{Group, Path, Rectangle, Text};

use super::MaterialVerification;
use crate::{OpenOptions, Picture, Svg};

const WOOD: &str = "#efe2c8";
const OWN_WOOD: &str = "#d9b777";
const KERF: &str = "#3a2a17";
const MARK: &str = "#e0003c";

/// The height of the caption below a diagram, in pixels.
const CAPTION: f64 = 44.0;

/// Renders `flaw` of `cut` in a square of `side` pixels. Returns `None` if rendering fails.
pub(super) fn draw(
    flaw: &Flaw,
    cut: &Cut,
    checked: &MaterialVerification,
    side: u32,
) -> Option<Picture> {
    let size = (checked.size.width, checked.size.height).into();
    let material = Material { size, kerf: checked.kerf, least_neck: checked.least_neck };
    let scale = material.scale(cut.picture());
    let outline = |piece: u32| scale * cut.piece_outline(piece).path();
    let edge = |edge: usize| scale * BezPath::from_path_segments(cut.edges()[edge].segments());
    let around = |pieces: &[u32]| {
        pieces.iter().map(|&piece| outline(piece).bounding_box()).reduce(|a, b| a.union(b))
    };

    // The pieces to shade, the red marks, the part to show, and the caption.
    let (pieces, marks, shown, caption): (&[u32], BezPath, Rect, String) = match flaw {
        Flaw::ThinPart(piece, across) => {
            let (centre, width) = (across.midpoint(), material.least_width());
            let mut marks = Line::to_path(across, 0.0);
            marks.extend(Circle::new(centre, width / 2.0).path_elements(width / 1e3));
            let caption =
                format!("The circle is the least neck and the kerf, {} mm.", number(width, 2));
            (
                std::slice::from_ref(piece),
                marks,
                Rect::from_center_size(centre, (5.0 * width, 5.0 * width)),
                caption,
            )
        }
        Flaw::FalseMate([own, other], alignment) => {
            let [a, b] = other.pieces;
            let caption =
                format!("Red is the edge between pieces {a} and {b}, laid over the true one.");
            (
                &own.pieces[..1],
                alignment.motion.inverse() * edge(other.edge),
                edge(own.edge).bounding_box(),
                caption,
            )
        }
        Flaw::Swap(pieces @ [own, other], alignment) => {
            let caption = format!("Red is piece {other}, laid over piece {own}.");
            (
                &pieces[..1],
                alignment.motion.inverse() * outline(*other),
                around(&pieces[..1])?,
                caption,
            )
        }
        Flaw::SlippingTab(joint) => (
            &joint.pieces[..1],
            BezPath::new(),
            edge(joint.edge).bounding_box(),
            "The kerf has its true width.".to_owned(),
        ),
        Flaw::LoosePiece(piece, _) | Flaw::OpenFigure(piece) => (
            std::slice::from_ref(piece),
            outline(*piece),
            around(&[*piece])?,
            "Red is the piece that is not held.".to_owned(),
        ),
        Flaw::LooseGroup(pieces) => (
            pieces,
            scale * cut.outline(pieces).path(),
            around(pieces)?,
            "Red is the part that comes away.".to_owned(),
        ),
    };
    let side = f64::from(side);
    let zoom = (side - CAPTION) / (1.25 * shown.size().max_side());
    let to_pixels = Affine::translate(-shown.center().to_vec2())
        .then_scale(zoom)
        .then_translate((side / 2.0, (side - CAPTION) / 2.0).into());
    let path = |path: BezPath| Path::new().set("d", (to_pixels * path).to_svg());

    let in_view =
        (to_pixels * scale).inverse().transform_rect_bbox(Rect::new(0.0, 0.0, side, side));
    let visible = (0..cut.piece_count()).filter(|&piece| cut.bounds(piece).overlaps(in_view));
    let wood = Group::new()
        .set("stroke", KERF)
        .set("stroke-width", (material.kerf * zoom).max(1.0))
        .set("stroke-linejoin", "round");
    let wood = visible
        .map(|piece| {
            path(outline(piece)).set("fill", if pieces.contains(&piece) { OWN_WOOD } else { WOOD })
        })
        .fold(wood, Group::add);
    let band = Rectangle::new()
        .set("y", side - CAPTION)
        .set("width", side)
        .set("height", CAPTION)
        .set("fill", "white");
    let caption = Text::new(caption)
        .set("x", 16)
        .set("y", side - 16.0)
        .set("font-size", 18)
        .set("font-family", "sans-serif");
    let diagram = svg::Document::new()
        .set("width", side)
        .set("height", side)
        .add(Rectangle::new().set("width", side).set("height", side).set("fill", "white"))
        .add(wood)
        .add(path(marks).set("fill", "none").set("stroke", MARK).set("stroke-width", 3))
        .add(band)
        .add(caption);
    Svg::parse(diagram.to_string(), &OpenOptions::default()).ok()?.render(1.0).ok()
}

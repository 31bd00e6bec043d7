//! Proving that a cut holds together in a real material, and fits together in only one way.
//!
//! Every measurement is made on the edges in millimetres: [`thin`] finds the parts that would
//! break, [`lock`] the edges that hold, [`mates`] the edges that fit in a wrong place, and
//! [`swaps`] the figures that do. The cutter uses the same measurements on each tab that it draws.

mod alignment;
mod lock;
mod mates;
mod swaps;
mod thin;

use kurbo::{Line, ParamCurveNearest, Point};

pub use self::alignment::Alignment;
pub(crate) use self::alignment::Curve;
pub(crate) use self::lock::locks;
pub(crate) use self::mates::MateIndex;
pub(crate) use self::swaps::Outlines;
pub(crate) use self::thin::thin_part;
use crate::material::Ruler;
use crate::neck::neck_under;
use crate::outline::polygon_of;
use crate::{Cut, EdgeUse, Material, Piece, Sets, Tabs};

/// The number of tabs and sockets that hold a piece in place.
pub(crate) const TABS_TO_HOLD: usize = 2;

/// How a cut's pieces are meant to hold together, which its edges alone do not tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Joinery {
    /// The style of the tabs. Without tabs only the necks are checked, and classic tabs may be
    /// alike.
    pub tabs: Tabs,
    /// The number of figures and letters, which are the last pieces and have no tabs.
    pub figures: u32,
    /// Whether edges follow colour lines, so that a curved edge need not be a tab.
    pub has_colour_lines: bool,
}

/// The result of [`Cut::prove`]. Positions and lengths are in millimetres.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Proof {
    /// The piece with the narrowest neck, and the line across that neck.
    pub narrowest_neck: Option<(Piece, Line)>,
    /// The number of edges that lock, if tabs were checked.
    pub locking_edges: usize,
    /// Everything that would fail in the material.
    pub flaws: Vec<Flaw>,
}

/// An edge between two pieces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Joint {
    /// The edge's index in [`Cut::edges`].
    pub edge: usize,
    /// The pieces on the edge's two sides.
    pub pieces: [Piece; 2],
    /// A point on the edge, near its middle, in millimetres.
    pub middle: Point,
}

/// A way in which a cut would fail in a real material.
#[derive(Clone, Debug, PartialEq)]
pub enum Flaw {
    /// This piece is too narrow along this line, in millimetres.
    ThinPart(Piece, Line),
    /// This edge has a tab, which the kerf lets slip out of its socket.
    SlippingTab(Joint),
    /// This piece is held by only this many tabs.
    LoosePiece(Piece, usize),
    /// This figure lies on the puzzle's border, where its neighbours do not enclose it.
    OpenFigure(Piece),
    /// No tab holds this group of pieces to the rest of the puzzle.
    LooseGroup(Vec<Piece>),
    /// The first edge fits in the place of the second.
    FalseMate([Joint; 2], Alignment),
    /// The first piece fits in the place of the second.
    Swap([Piece; 2], Alignment),
}

impl Cut {
    /// Measures this cut as it would be in `material`, and returns each flaw.
    pub fn prove(&self, material: &Material, joinery: Joinery) -> Proof {
        let ruler = Ruler::new(material, self.picture(), self.piece_count());
        let lines = self.edges().iter().map(|edge| ruler.line(edge)).collect();
        let ordinary = self.piece_count().saturating_sub(joinery.figures);
        let mut prover = Prover { cut: self, material, lines, ordinary, proof: Proof::default() };
        prover.check_necks();
        if joinery.tabs != Tabs::None && self.piece_count() > 1 {
            let (locking, others): (Vec<_>, Vec<_>) =
                prover.joints().partition(|joint| locks(&prover.lines[joint.edge], material.kerf));
            prover.proof.locking_edges = locking.len();
            if !joinery.has_colour_lines {
                prover.check_tabs(&others);
            }
            let holds = prover.check_hold(&locking);
            if joinery.tabs != Tabs::Classic {
                prover.check_mates(&locking);
                prover.check_swaps(&holds);
            }
        }
        prover.proof
    }
}

struct Prover<'a> {
    cut: &'a Cut,
    material: &'a Material,
    /// Each edge, in millimetres.
    lines: Vec<Vec<Point>>,
    /// The number of pieces that are not figures.
    ordinary: Piece,
    proof: Proof,
}

impl Prover<'_> {
    fn polygons(&self, piece: Piece) -> Vec<Vec<Point>> {
        let flatten = |chain: &Vec<EdgeUse>| polygon_of(chain, |edge| self.lines[edge].clone());
        self.cut.piece_outline(piece).chains().iter().map(flatten).collect()
    }

    fn joints(&self) -> impl Iterator<Item = Joint> {
        self.lines.iter().enumerate().filter_map(|(edge, line)| {
            let across = |is_backwards| self.cut.across(EdgeUse::new(edge, is_backwards));
            Some(Joint {
                edge,
                pieces: [across(true)?, across(false)?],
                middle: line[line.len() / 2],
            })
        })
    }

    fn is_between_ordinary(&self, joint: &Joint) -> bool {
        joint.pieces.iter().all(|&piece| piece < self.ordinary)
    }

    fn check_necks(&mut self) {
        let (least, mut narrowest) = (self.material.least_width(), f64::INFINITY);
        for piece in 0..self.cut.piece_count() {
            let polygons = self.polygons(piece);
            let neck = neck_under(narrowest.max(least), &polygons);
            if let Some(neck) = neck.filter(|neck| neck.length() < narrowest) {
                (narrowest, self.proof.narrowest_neck) = (neck.length(), Some((piece, neck)));
            }
            let thin = neck
                .filter(|neck| neck.length() < least)
                .or_else(|| thin::thin_tip(least, &polygons));
            self.proof.flaws.extend(thin.map(|across| Flaw::ThinPart(piece, across)));
        }
    }

    /// Reports each of the joints `unlocked` that has a tab, as opposed to being straight.
    fn check_tabs(&mut self, unlocked: &[Joint]) {
        for joint in unlocked {
            let line = &self.lines[joint.edge];
            let (chord, play) = (Line::new(line[0], line[line.len() - 1]), self.material.play());
            let bulges =
                line.iter().any(|&point| chord.nearest(point, 0.0).distance_sq > play * play);
            if bulges && self.is_between_ordinary(joint) {
                self.proof.flaws.push(Flaw::SlippingTab(*joint));
            }
        }
    }

    /// Checks that the tabs among the `locking` joints hold each piece and connect them all.
    /// Returns the number of tabs that hold each piece.
    fn check_hold(&mut self, locking: &[Joint]) -> Vec<usize> {
        let count = self.cut.piece_count() as usize;
        let (mut holds, mut groups) = (vec![0; count], Sets::new(count));
        for joint in locking.iter().filter(|joint| self.is_between_ordinary(joint)) {
            let [a, b] = joint.pieces.map(|piece| piece as usize);
            (holds[a], holds[b]) = (holds[a] + 1, holds[b] + 1);
            groups.merge(a, b);
        }
        let (mut members, flaws) = (vec![Vec::new(); count], &mut self.proof.flaws);
        for (piece, &tabs) in (0..self.ordinary).zip(&holds) {
            members[groups.root(piece as usize)].push(piece);
            if tabs < TABS_TO_HOLD && self.ordinary > 1 {
                flaws.push(Flaw::LoosePiece(piece, tabs));
            }
        }
        // A group of one is a loose piece, and the largest group is the puzzle itself.
        members.retain(|group| group.len() > 1);
        if let Some(largest) = (0..members.len()).max_by_key(|&group| members[group].len()) {
            members.remove(largest);
        }
        flaws.extend(members.into_iter().map(Flaw::LooseGroup));
        let figures = self.ordinary..self.cut.piece_count();
        flaws.extend(figures.filter(|&figure| self.cut.is_on_border(figure)).map(Flaw::OpenFigure));
        holds
    }

    /// Reports false mates among the `locking` joints, so that each edge that has one is named at
    /// least once.
    fn check_mates(&mut self, locking: &[Joint]) {
        let mut index = MateIndex::new(self.material.play());
        let sign = |index: &MateIndex, own: usize| {
            index.sign(Curve::edge(self.lines[locking[own].edge].clone()))
        };
        let mut pairs = Vec::new();
        let mut is_named = vec![false; locking.len()];
        // Each edge first looks among the earlier edges. If none finds a mate, the cut has none.
        for is_first_pass in [true, false] {
            for own in 0..locking.len() {
                if !is_first_pass && (pairs.is_empty() || is_named[own]) {
                    continue;
                }
                let edge = sign(&index, own);
                if let Some((other, alignment)) = index.find(&edge, own) {
                    (is_named[own], is_named[other]) = (true, true);
                    pairs.push(Flaw::FalseMate([locking[own], locking[other]], alignment));
                }
                if is_first_pass {
                    index.insert(own, edge);
                }
            }
        }
        self.proof.flaws.extend(pairs);
    }

    /// Reports the pieces without tabs, such as figures, that can swap places. If pieces with tabs
    /// can swap, those tabs are false mates, and have been reported.
    fn check_swaps(&mut self, holds: &[usize]) {
        let mut outlines = Outlines::new(self.material.play());
        for piece in (0..self.cut.piece_count()).filter(|&piece| holds[piece as usize] == 0) {
            let outer = self
                .polygons(piece)
                .into_iter()
                .max_by(|a, b| crate::polygon::area(a).total_cmp(&crate::polygon::area(b)));
            if let Some((other, alignment)) =
                outer.and_then(|outer| outlines.find_or_insert(piece as usize, outer))
            {
                self.proof.flaws.push(Flaw::Swap([piece, other as Piece], alignment));
            }
        }
    }
}

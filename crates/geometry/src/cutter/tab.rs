//! Generating the curves of tabs.
//!
//! A tab is defined in local coordinates, with x along the edge, y away from the edge, and the
//! tab's height as the unit. A classic tab is an arc of a circle. An organic tab is a spline that,
//! on each side, dips into a shoulder, narrows to a neck and widens to a head.

use kurbo::{Point, Vec2};

use crate::{Edge, Random, Tabs};

/// The limits within which an organic tab is widened for a material, as fractions of its height:
/// half its neck, and the overhang of its head. A tab that needs more is made larger.
const WIDEST_NECK: f64 = 0.33;
const LEAST_UNDERCUT: f64 = 0.18;
const DEEPEST_UNDERCUT: f64 = 0.28;

/// The width of a classic tab's neck, and the overhang of its head, as fractions of its height.
const CLASSIC_NECK: f64 = 0.63;
const CLASSIC_UNDERCUT: f64 = 0.16;

/// The randomly chosen proportions of one edge's tab, which stay the same while the tab is shrunk
/// or flipped to fit.
pub(super) struct Tab {
    style: Tabs,
    /// The position of the tab along its edge, from 0 to 1.
    place: f64,
    /// The factor by which the requested height of the tab is multiplied.
    size: f64,
    /// The shear: how far the tab leans along the edge, for each unit of height.
    lean: f64,
    /// Half the width of the tab's neck, as a fraction of the tab's height.
    neck: f64,
    /// Half the width of the tab's head, as a fraction of the tab's height.
    head: f64,
    /// How far the curve sinks below the straight edge on each side of the tab, as a fraction of
    /// the tab's height.
    dips: [f64; 2],
    /// How much lower the head's widest point is on one side, and higher on the other, as a
    /// fraction of the tab's height.
    tilt: f64,
}

/// The straight edge that a tab stands on.
#[derive(Clone, Copy)]
pub(super) struct Base {
    pub from: Point,
    pub to: Point,
    pub headings: Option<[Vec2; 2]>,
}

impl Tab {
    /// Chooses a tab's proportions at random. If `jitter` is 0, each proportion has its default
    /// value.
    pub fn random(style: Tabs, jitter: f64, random: &mut Random) -> Self {
        let third = if random.chance(0.5) { 1.0 / 3.0 } else { 2.0 / 3.0 };
        let mut vary = |usual: f64, reach: f64| usual + random.within(reach * jitter);
        Self {
            style,
            place: if style == Tabs::Classic { third } else { vary(0.5, 0.13) },
            size: vary(1.0, 0.16),
            lean: vary(0.0, 0.3),
            neck: vary(0.25, 0.07),
            head: vary(0.47, 0.07),
            dips: [vary(0.13, 0.14), vary(0.13, 0.14)],
            tilt: 0.0,
        }
    }

    /// Like [`Tab::random`], but the head may be lopsided too, so that more tabs differ.
    pub fn lopsided(style: Tabs, jitter: f64, random: &mut Random) -> Self {
        let tab = Self::random(style, jitter, random);
        let mut vary = |reach: f64| random.within(reach * jitter);
        // A shoulder that rose above the edge would crowd the neck, so dips only deepen.
        let dips = tab.dips.map(|dip| (dip + vary(0.08)).abs());
        Self { tilt: vary(0.1), dips, head: tab.head + vary(0.04), ..tab }
    }

    /// Widens this tab, so that its neck is at least `neck` wide and its head overhangs that by
    /// `undercut` on each side. Returns the height at which it then keeps good proportions, which
    /// is at least `height`. All lengths are in pixels.
    pub fn strengthen(&mut self, height: f64, neck: f64, undercut: f64) -> f64 {
        if self.style == Tabs::Classic {
            return height.max((neck / CLASSIC_NECK).max(undercut / CLASSIC_UNDERCUT) / self.size);
        }
        // A neck that leans is narrower than the distance between its sides along the edge.
        let half_neck = 0.505 * neck * (1.0 + self.lean * self.lean).sqrt();
        let unit =
            (height * self.size).max(half_neck / WIDEST_NECK).max(undercut / DEEPEST_UNDERCUT);
        self.neck = self.neck.max(half_neck / unit);
        // A stout tab looks crushed if it leans far.
        let poise = 1.0 - 0.5 * ((self.neck - 0.25) / (WIDEST_NECK - 0.25)).clamp(0.0, 1.0);
        (self.lean, self.tilt) = (self.lean * poise, self.tilt * poise);
        self.head = self.head.max(self.neck + LEAST_UNDERCUT.max(undercut / unit));
        unit / self.size
    }

    /// Returns the edge `base` with this tab added, about `height` pixels high. The tab points to
    /// the right of the edge if `height` is positive, and otherwise to the left.
    pub fn edge(&self, base: Base, height: f64) -> Edge {
        let along = (base.to - base.from).normalize();
        let (across, unit) = (along.turn_90() * height.signum(), height.abs() * self.size);
        let root = base.from.lerp(base.to, self.place);
        let mut points = vec![base.from];
        if self.style == Tabs::Classic {
            let circle = circular_arc().map(|(x, y)| root + (along * x + across * y) * unit);
            // A curved edge consists only of cubics, so its straight parts need control points too.
            let line =
                |from: Point, to: Point| [from.lerp(to, 1.0 / 3.0), from.lerp(to, 2.0 / 3.0)];
            points.extend(line(base.from, circle[0]));
            points.extend(circle);
            points.extend(line(circle[9], base.to));
        } else {
            let knob = self
                .knob()
                .map(|(x, y)| root + (along * (x + self.lean * y.max(0.0)) + across * y) * unit);
            // One cubic joins each end of the edge to the tab's nearer shoulder, with control
            // points at 0.4 of the distance between them.
            let [leaving, arriving] = base.headings.unwrap_or([along; 2]);
            let (before, after) =
                (0.4 * (knob[0] - base.from).dot(along), 0.4 * (base.to - knob[15]).dot(along));
            points.extend([base.from + leaving * before, knob[0] - along * before]);
            points.extend(knob);
            points.extend([knob[15] + along * after, base.to - arriving * after]);
        }
        if unit >= 12.0 {
            // A large tab looks just as smooth when rounded to tenths of a pixel, and the file is
            // smaller.
            for point in &mut points[1..] {
                *point = ((point.to_vec2() * 10.0).round() / 10.0).to_point();
            }
        }
        points.push(base.to);
        Edge::through(points)
    }

    /// Returns whether this tab, at `height`, fits on an edge of `length` without reaching either
    /// end.
    pub fn has_room(&self, length: f64, height: f64) -> bool {
        let half_width = if self.style == Tabs::Classic { 0.55 } else { 0.85 };
        half_width * height * self.size < length * self.place.min(1.0 - self.place)
    }

    /// Returns the points of the five cubics of an organic tab, from one shoulder over the head to
    /// the other shoulder, in units of the tab's height.
    fn knob(&self) -> [(f64, f64); 16] {
        // The points of the tab's right half, from the shoulder up. The left half is mirrored.
        let half = |dip: f64, tilt: f64| {
            let (neck, head, low) = (self.neck, self.head, -dip);
            let waist = low + 0.27;
            let shoulder = [(neck + 0.42, low), (neck + 0.16, low), (neck, low + 0.1)];
            let cheek = [(head, 0.36 + tilt / 2.0), (head, 0.58 + tilt), (head, 1.13 + tilt)];
            let rise = [(neck, waist), (neck, waist + 0.17), cheek[0], cheek[1], cheek[2]];
            std::array::from_fn::<_, 8, _>(|index| {
                if index < 3 { shoulder[index] } else { rise[index - 3] }
            })
        };
        let (left, right) = (half(self.dips[0], -self.tilt), half(self.dips[1], self.tilt));
        std::array::from_fn(|index| {
            if index < 8 { (-left[index].0, left[index].1) } else { right[15 - index] }
        })
    }
}

/// Returns the points of the three cubics of a classic tab, which is most of a circle standing on
/// the edge, in units of the tab's height.
fn circular_arc() -> [(f64, f64); 10] {
    const RADIUS: f64 = 0.48;
    const CENTRE: f64 = 0.36;
    let below = libm::asin(CENTRE / RADIUS);
    let sweep = (std::f64::consts::PI + 2.0 * below) / 3.0;
    // The standard control point distance for a cubic that approximates an arc, in radii.
    let handle = 4.0 / 3.0 * libm::tan(sweep / 4.0);
    std::array::from_fn(|index| {
        // Every third point is on the circle. The others are control points, on the tangent at the
        // nearest point that is on the circle.
        let (sin, cos) = libm::sincos(sweep * ((index + 1) / 3) as f64 - below);
        let reach = [0.0, handle, -handle][index % 3];
        (RADIUS * (reach * sin - cos), CENTRE + RADIUS * (sin + reach * cos))
    })
}

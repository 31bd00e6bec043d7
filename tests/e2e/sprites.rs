//! Tests pixel collision between sprites.

use jigsvg::{
    Area, Collider, Count, Layout, Matrix, Method, OpenOptions, Options, Picture, Puzzle, Sprite,
};
use jigsvg_geometry::Random;
use jigsvg_tests::{Scratch, gradient, noise, paint, svg};
use kurbo::{Affine, Point};

fn shape(width: u32, height: u32, inside: impl Fn(u32, u32) -> bool) -> Sprite {
    Sprite::new(paint(width, height, |x, y| [9, 9, 9, 255 * u8::from(inside(x, y))]))
}

fn block(width: u32, height: u32) -> Sprite {
    shape(width, height, |_, _| true)
}

fn hit(a: &Sprite, b: &Sprite) -> bool {
    Collider::default().hit(a, b).unwrap()
}

/// Asserts that `collider` agrees with a brute-force loop over every pixel. `alphas(x, y)` returns
/// the two sprites' alphas at a world pixel.
fn assert_agrees(collider: Collider, [a, b]: [&Sprite; 2], alphas: impl Fn(i32, i32) -> [u8; 2]) {
    let threshold = f64::from(collider.threshold);
    let collides = |&(x, y): &(i32, i32)| {
        let [a, b] = alphas(x, y).map(f64::from);
        let xor = (a * (255.0 - b) / 255.0).round() + (b * (255.0 - a) / 255.0).round();
        a > threshold
            && b > threshold
            && (collider.method != Method::Xor || xor <= threshold)
            && (collider.method != Method::Coverage || a + b > 312.0)
    };
    let Area { x, y, width, height } = a.bounds();
    let pixels: Vec<_> = (y - 1..=y + height as i32)
        .flat_map(|y| (x - 1..=x + width as i32).map(move |x| (x, y)))
        .filter(collides)
        .collect();
    let area = pixels.iter().map(|&(x, y)| Area::new(x, y, 1, 1)).reduce(Area::union);
    for (a, b) in [(a, b), (b, a)] {
        let found =
            collider.overlap(a, b).unwrap().map(|found| (found.pixels, found.area, found.first));
        assert_eq!(
            found,
            area.map(|area| (pixels.len() as u64, area, pixels[0])),
            "{collider:?} {a:?} {b:?}"
        );
        assert_eq!(collider.hit(a, b).unwrap(), area.is_some());
    }
}

fn random_picture(random: &mut Random) -> Picture {
    let mut side = || [0, 1, 2, 7, 63, 64, 65, 129][random.below(8) as usize];
    let (width, height) = (side(), side());
    noise(width, height, [0.0, 0.002, 0.05, 0.9][random.below(4) as usize], random)
}

fn random_collider(random: &mut Random) -> Collider {
    let method =
        [Method::Alpha, Method::Alpha, Method::Xor, Method::Coverage][random.below(4) as usize];
    Collider::new(
        method,
        [0, 0, 0, 0, 1, 126, 127, 128, 253, 254, 255, random.below(256) as u8]
            [random.below(12) as usize],
    )
}

#[test]
fn moved_sprites_agree_with_a_plain_loop() {
    let mut random = Random::new(1);
    for _ in 0..3000 {
        let pictures = [random_picture(&mut random), random_picture(&mut random)];
        let reach = [3.0, 40.0, 70.0][random.below(3) as usize];
        let places = [0, 1].map(|_| (random.within(reach) as i32, random.within(reach) as i32));
        let [a, b] = [0, 1].map(|at| {
            Sprite::new(pictures[at].clone()).at(places[at].0.into(), places[at].1.into())
        });
        assert_agrees(random_collider(&mut random), [&a, &b], |x, y| {
            [0, 1].map(|at| pictures[at].pixel(x - places[at].0, y - places[at].1)[3])
        });
    }
}

/// A 4×4 grid of opaque or transparent blocks, with its transform to world coordinates. It gives
/// reference alpha values that are independent of the sprite sampler.
struct Blocks {
    opaque: [[bool; 4]; 4],
    to_world: Affine,
}

impl Blocks {
    const SIDE: u32 = 12;

    fn random(random: &mut Random) -> (Self, Sprite) {
        let opaque = [0; 4].map(|_| [0; 4].map(|_| random.chance(0.5)));
        let (x, y, angle) = (random.within(20.0), random.within(20.0), random.within(180.0));
        let [across, down] =
            [0; 2].map(|_| random.between(0.6, 2.0) * if random.chance(0.3) { -1.0 } else { 1.0 });
        let half = f64::from(2 * Self::SIDE);
        let to_world = Affine::translate((x + half, y + half))
            * Affine::rotate(angle.to_radians())
            * Affine::scale_non_uniform(across, down)
            * Affine::translate((-half, -half));
        let is_opaque =
            |x: u32, y: u32| opaque[(y / Self::SIDE) as usize][(x / Self::SIDE) as usize];
        let sprite = shape(4 * Self::SIDE, 4 * Self::SIDE, is_opaque);
        (Self { opaque, to_world }, sprite.at(x, y).turned(angle).scaled(across, down))
    }

    /// Returns the fraction of the world pixel (`x`, `y`), expanded by `margin` on each side, that
    /// opaque blocks cover. It is estimated from 16×16 samples.
    fn share(&self, x: i32, y: i32, margin: f64) -> f64 {
        let to_picture = self.to_world.inverse();
        let along = |start: i32, step: i32| {
            f64::from(start) - margin + (1.0 + 2.0 * margin) * (f64::from(step) + 0.5) / 16.0
        };
        let is_covered = |&index: &i32| {
            let at = to_picture * Point::new(along(x, index % 16), along(y, index / 16));
            let [column, row] = [at.x, at.y].map(|length| length / f64::from(Self::SIDE));
            let inside = (0.0..4.0).contains(&column) && (0.0..4.0).contains(&row);
            inside && self.opaque[row as usize][column as usize]
        };
        (0..256).filter(is_covered).count() as f64 / 256.0
    }
}

#[test]
fn transformed_sprites_are_drawn_and_collide_where_geometry_puts_them() {
    let (mut random, world) = (Random::new(2), Area::new(-40, -40, 130, 130));
    let (mut colliding, mut clear) = (0, 0);
    for _ in 0..12 {
        let [(blocks_a, a), (blocks_b, b)] = [0, 1].map(|_| Blocks::random(&mut random));
        let marked = Collider::default().overlap_picture(&a, &b, world).unwrap();
        for (x, y) in (-40..90).flat_map(|y| (-40..90).map(move |x| (x, y))) {
            let shares = [&blocks_a, &blocks_b].map(|blocks| blocks.share(x, y, 0.0));
            for (sprite, share) in [&a, &b].into_iter().zip(shares) {
                let alpha = f64::from(sprite.pixel(x, y)[3]) / 255.0;
                assert!(
                    (alpha - share).abs() < 0.2,
                    "{alpha} for {share} at {x}, {y} of {sprite:?}"
                );
            }
            // The sampler approximates a rotated pixel by an axis-aligned box, so edge pixels may
            // go either way.
            let collides = marked.pixel(x - world.x, y - world.y)[3] > 0;
            if shares.iter().all(|&share| share > 0.2) {
                assert!(collides, "at {x}, {y}");
                colliding += 1;
            } else if collides {
                assert!(
                    [&blocks_a, &blocks_b].iter().all(|one| one.share(x, y, 0.75) > 0.0),
                    "at {x}, {y}"
                );
            } else {
                clear += u32::from(shares.contains(&1.0));
            }
        }
    }
    assert!(colliding > 1000 && clear > 1000, "{colliding} {clear}");
}

/// Checks that the collision search skips no visible pixel. It relies on the sprite sampler, which
/// has its own test.
#[test]
fn the_search_finds_every_pixel_that_both_sprites_draw() {
    let mut random = Random::new(2);
    for _ in 0..400 {
        let [a, b] = [0, 1].map(|_| {
            let sprite = Sprite::new(random_picture(&mut random))
                .at(random.within(20.0), random.within(20.0));
            sprite.turned(random.within(180.0)).scaled(random.within(1.5), random.within(1.5))
        });
        assert_agrees(random_collider(&mut random), [&a, &b], |x, y| {
            [a.pixel(x, y)[3], b.pixel(x, y)[3]]
        });
    }
}

#[test]
fn shapes_collide_where_geometry_says() {
    let from_centre = |x: u32, y: u32| x.abs_diff(50).pow(2) + y.abs_diff(50).pow(2);
    let (ring, disc) = (
        shape(101, 101, |x, y| (1600..2500).contains(&from_centre(x, y))),
        shape(101, 101, |x, y| from_centre(x, y) < 900),
    );
    assert!(!hit(&ring, &disc.at(3.0, 1.0).turned(30.0)) && hit(&ring, &disc.at(12.0, 0.0)));

    let dot = |x: f64, y: f64| block(1, 1).at(x, y);
    let bar = block(100, 4).turned(45.0);
    assert!(
        hit(&bar, &dot(80.0, 32.0)) && !hit(&bar, &dot(80.0, 2.0)) && !hit(&bar, &dot(80.0, -28.0))
    );
    let mirrored = shape(20, 30, |x, y| x < 4 || y >= 26).scaled(-1.0, 1.0);
    assert!(hit(&mirrored, &dot(18.0, 2.0)) && !hit(&mirrored, &dot(1.0, 2.0)));
    let enlarged = block(10, 10).scaled(4.0, 2.0);
    assert!(
        hit(&enlarged, &dot(24.0, 14.0))
            && !hit(&enlarged, &dot(25.0, 5.0))
            && !hit(&enlarged, &dot(5.0, 15.0))
    );
    assert!(
        !hit(&disc, &disc.faded(0.0))
            && !hit(&disc, &disc.scaled(0.0, 1.0))
            && hit(&disc, &disc.faded(0.001))
    );
}

#[test]
fn a_thin_line_survives_turning_and_shrinking() {
    let line = shape(2000, 2000, |_, y| y == 1000);
    for (angle, scale) in [(0.0, 0.01), (33.0, 1.0), (45.0, 0.1), (80.0, 0.004)] {
        let sprite = line.turned(angle).scaled(scale, scale);
        for reach in [-900.0, -333.0, 0.0, 410.0, 800.0] {
            let (x, y) = (Matrix::translate(1000.0, 1000.0) * Matrix::rotate(angle))
                .apply(reach * scale, 0.5 * scale);
            assert!(
                hit(&sprite, &block(2, 2).at(x.round() - 1.0, y.round() - 1.0)),
                "{angle} {scale} {reach}"
            );
        }
    }
}

#[test]
fn mated_pieces_are_clear_until_pushed_half_a_pixel_together() {
    let mut options = Options::default();
    (options.count, options.layout) = (Count::Pieces(1000), Layout::Solved);
    let pieces = Puzzle::cut(gradient(1800, 1200), &options)
        .unwrap()
        .pieces(&OpenOptions::default())
        .unwrap();
    let sprites: Vec<_> = pieces
        .iter()
        .map(|piece| {
            Sprite::new(piece.picture.clone()).at(piece.area.x.into(), piece.area.y.into())
        })
        .collect();
    let collider = Collider::new(Method::Coverage, 0);
    assert_eq!(collider.pairs(&sprites).unwrap(), []);
    for piece in &pieces {
        for &other in piece.neighbours.iter().filter(|&&other| other > piece.piece) {
            let push = if other == piece.piece + 1 {
                Matrix::translate(0.5, 0.0)
            } else {
                Matrix::translate(0.0, 0.5)
            };
            assert!(
                collider
                    .hit(&sprites[piece.piece as usize].transformed(push), &sprites[other as usize])
                    .unwrap()
            );
        }
    }
}

#[test]
fn a_region_is_a_sprite_where_it_lies_on_the_table() {
    let mut options = Options::default();
    (options.count, options.rotation) = (Count::Pieces(6), "45".parse().unwrap());
    let puzzle = Puzzle::cut(gradient(300, 200), &options).unwrap();
    let sprites: Vec<_> =
        (0..6).map(|piece| puzzle.sprite(piece, &OpenOptions::default()).unwrap()).collect();
    assert_eq!(Collider::default().pairs(&sprites).unwrap(), []);
    let (x, y) = puzzle
        .regions()
        .iter()
        .find(|region| region.pieces == [0])
        .unwrap()
        .matrix
        .apply(50.0, 50.0);
    assert!(Collider::default().contains(&sprites[0], x, y));
}

#[test]
fn pairs_and_separations_agree_with_testing_each() {
    let mut random = Random::new(3);
    let crowd: Vec<_> = (0..80)
        .map(|_| {
            block(24, 6).at(random.within(150.0), random.within(60.0)).turned(random.within(90.0))
        })
        .collect();
    let expected: Vec<_> = (0..80)
        .flat_map(|a| (a + 1..80).map(move |b| (a, b)))
        .filter(|&(a, b)| hit(&crowd[a], &crowd[b]))
        .collect();
    assert!(expected.len() > 10);
    assert_eq!(Collider::default().pairs(&crowd).unwrap(), expected);
    for (a, b) in expected {
        let (x, y) = Collider::default().separation(&crowd[a], &crowd[b]).unwrap().unwrap();
        assert!(!hit(&crowd[a].transformed(Matrix::translate(x.into(), y.into())), &crowd[b]));
    }
    assert_eq!(
        Collider::default().separation(&block(9, 9).at(-6.0, 1.0), &block(9, 9)).unwrap(),
        Some((-3, 0))
    );
}

#[test]
fn enormous_and_broken_transforms_get_an_answer() {
    let (collider, huge) = (Collider::default(), block(10, 10).sized(1e8, 1e8));
    assert_eq!(collider.overlap(&huge, &huge.at(1e8 - 3.0, 1e8 - 2.0)).unwrap().unwrap().pixels, 6);
    assert!(collider.hit(&huge, &huge).unwrap_err().to_string().contains("limit"));
    for broken in [huge.turned(f64::NAN), huge.at(f64::INFINITY, 0.0), huge.faded(f64::NAN)] {
        assert!(collider.hit(&huge, &broken).unwrap_err().to_string().contains("not finite"));
    }
    assert!(!hit(
        &block(9, 9),
        &block(9, 9).transformed(Matrix::new([1.0, 1.0, 1.0, 1.0, 0.0, 0.0]))
    ));
    assert!(!hit(&block(9, 9), &block(9, 9).at(1e300, 0.0)));
}

#[test]
fn the_command_tests_files_and_elements() {
    let here = Scratch::default();
    here.write("bars.svg", svg(60, 20, r#"<rect id="a" width="20.5" height="20"/><g transform="translate(20.5)"><rect id="b" width="20" height="20"/></g>"#));
    assert_eq!(here.json("jigsvg collide bars.svg --id-a a --id-b b", 1)["pixels"], 20);
    assert_eq!(
        here.json("jigsvg collide bars.svg --id-a a --id-b b --method coverage", 0)["hit"],
        false
    );
    assert_eq!(
        here.json(
            "jigsvg collide photo.png bars.svg --transform-b 'translate(-31 -15)' -o both.png",
            1
        )["pixels"],
        50
    );
    assert_eq!(here.picture("both.png").pixel(32, 16), [255, 0, 64, 255]);
    here.refused(
        "jigsvg collide photo.png photo.png --transform-a 'scale(1e6)' --transform-b 'scale(1e6)'",
        "limit",
    );
}

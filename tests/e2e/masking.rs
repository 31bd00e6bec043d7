//! Tests applying a mask to a picture.

use jigsvg::{Diff, Fit, Limits, Mask, MaskMode, Picture, Sprite, Tolerance};
use jigsvg_geometry::Random;
use jigsvg_tests::{Scratch, noise, paint, svg};

#[test]
fn alpha_is_the_product_and_visible_colour_is_untouched_baked_or_drawn() {
    let mut random = Random::new(1);
    let (picture, stencil) = (noise(67, 40, 0.9, &mut random), noise(67, 40, 0.9, &mut random));
    let mask = Mask::new(&stencil, MaskMode::Alpha).unwrap();
    let baked = mask.apply(picture.clone(), Fit::Stretch).unwrap();
    for ((result, own), stencil) in
        baked.pixels().iter().zip(picture.pixels()).zip(stencil.pixels())
    {
        assert_eq!(result[..3] == own[..3], stencil[3] > 0);
        assert!(
            (f64::from(result[3]) - f64::from(own[3]) * f64::from(stencil[3]) / 255.0).abs() <= 0.5
        );
    }
    let (plain, mut drawn) =
        (Sprite::new(picture), Picture::blank(67, 40, &Limits::default()).unwrap());
    let masked = plain.masked(&mask, Fit::Stretch);
    masked.draw(&mut drawn);
    assert!(Diff::new(&baked, &drawn, Tolerance::default()).matches);
    assert!(std::ptr::eq(plain.picture(), masked.picture()));
}

#[test]
fn resizing_leaves_no_fringe() {
    let orange =
        paint(
            50,
            50,
            |x, y| if x + y < 50 { [250, 120, 10, 3 + 5 * x as u8] } else { [0, 255, 255, 0] },
        );
    let mask = Mask::new(&paint(9, 9, |x, _| [0, 0, 0, 30 * x as u8]), MaskMode::Alpha).unwrap();
    for (side, fit) in [(17, Fit::Stretch), (131, Fit::Cover), (77, Fit::Contain)] {
        let result =
            mask.resize(side, 90, &Limits::default()).unwrap().apply(orange.clone(), fit).unwrap();
        let shown: Vec<_> = result.pixels().iter().filter(|pixel| pixel[3] > 0).collect();
        assert!(shown.len() > 100 && shown.iter().all(|pixel| pixel[..3] == [250, 120, 10]));
    }
}

#[test]
fn each_fit_places_the_picture() {
    let stripes = paint(40, 20, |x, _| {
        [[255, 0, 0, 255], [0, 255, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]][x as usize / 10]
    });
    let mask = Mask::new(&paint(80, 80, |_, _| [255; 4]), MaskMode::Luminance).unwrap();
    let probe = |fit| {
        let (baked, drawn) = (
            mask.apply(stripes.clone(), fit).unwrap(),
            Sprite::new(stripes.clone()).masked(&mask, fit),
        );
        [(8, 4), (8, 40), (70, 40)].map(|(x, y)| {
            assert_eq!(baked.pixel(x, y), drawn.pixel(x, y));
            baked
                .pixel(x, y)
                .iter()
                .position(|&channel| channel == 255)
                .map_or('-', |channel| b"rgb"[channel].into())
        })
    };
    assert_eq!(
        [Fit::Stretch, Fit::Cover, Fit::Contain, Fit::None]
            .map(|fit| String::from_iter(probe(fit))),
        ["rrb", "ggg", "-rb", "r--"]
    );
}

#[test]
fn the_command_masks_by_luminance_to_png_and_svg() {
    let here = Scratch::default();
    here.write(
        "grey.svg",
        svg(
            30,
            20,
            r##"<rect width="30" height="20" fill="#404040"/><circle r="10" fill="#fff"/>"##,
        ),
    );
    here.refused("jigsvg mask photo.png grey.svg -o out.png", "--mode luminance");
    here.ok("for kind in png svg; do jigsvg mask photo.png grey.svg --mode luminance --invert --size 240x160 -o out.$kind; done");
    let masked = here.picture("out.png");
    assert_eq!([masked.pixel(2, 2)[3], masked.pixel(200, 100)[3]], [0, 191]);
    assert!(here.text("out.svg").contains("<mask"));
    let on_white = |name| here.picture(name).flatten("white".parse().unwrap());
    assert!(Diff::new(&on_white("out.png"), &on_white("out.svg"), Tolerance::new(2, 0)).matches);
    here.ok("jigsvg mask photo.png grey.svg --mode luminance -o small.png");
    assert_eq!(here.picture("small.png").width(), 30);
}

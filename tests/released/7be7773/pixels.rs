//! Every documented item of `jigsvg_render`, which `jigsvg` has too.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use jigsvg_render::{
    Area, Collider, Colour, Coverage, CoverageOptions, Diff, Error, Fit, Limit, LimitError, Limits,
    Mask, MaskMode, Matrix, Method, OpenOptions, Overlap, ParseMatrixError, ParseOptionError,
    Picture, Selector, Source, Sprite, Svg, Tolerance, Warning,
};
use serde_json::json;

use crate::library::words;
use crate::{BARS, stored};

type Outcome = Result<(), Box<dyn std::error::Error + Send + Sync>>;

const RED: [u8; 4] = [255, 0, 0, 255];

fn red(width: u32, height: u32) -> Picture {
    Picture::from_rgba(width, height, RED.repeat((width * height) as usize)).unwrap()
}

#[test]
fn jigsvg_has_the_same_types() {
    fn same<T>(_: Option<T>, _: Option<T>) {}
    macro_rules! alike {
        ($($name:ident)+) => { $(same(None::<$name>, None::<jigsvg::$name>);)+ };
    }
    alike!(Area Collider Colour Coverage CoverageOptions Diff Fit Limit LimitError Limits Mask);
    alike!(MaskMode Matrix Method OpenOptions Overlap ParseMatrixError ParseOptionError Picture);
    alike!(Selector Source Sprite Svg Tolerance Warning);
    same(None::<Error>, None::<jigsvg::PictureError>);
}

#[test]
fn small_values() -> Outcome {
    words(&[
        (Fit::Stretch, "stretch"),
        (Fit::Cover, "cover"),
        (Fit::Contain, "contain"),
        (Fit::None, "none"),
    ]);
    words(&[(MaskMode::Alpha, "alpha"), (MaskMode::Luminance, "luminance")]);
    words(&[(Method::Alpha, "alpha"), (Method::Xor, "xor"), (Method::Coverage, "coverage")]);
    assert_eq!("red".parse(), Ok::<_, ParseOptionError>(Colour(RED)));

    let area = Area { x: 1i32, y: 2i32, width: 3u32, height: 4u32 };
    assert_eq!((area.pixels(), "1,2,3,4".parse()?), (12u64, area));
    assert_eq!(area.intersection(Area::new(0, 0, 2, 3)), Area::new(1, 2, 1, 1));
    assert_eq!(area.union(Area::default()), area);
    assert_eq!(area.to_string(), "3×4 at (1, 2)");
    assert_eq!(json!(area), json!({ "x": 1, "y": 2, "width": 3, "height": 4 }));

    use Limit::{Depth, Elements, FileBytes, InflatedBytes, OutputPixels, Pieces, Pixels};
    let names = "pixels output-pixels file-bytes inflated-bytes depth elements pieces".split(' ');
    for (limit, name) in [Pixels, OutputPixels, FileBytes, InflatedBytes, Depth, Elements, Pieces]
        .into_iter()
        .zip(names)
    {
        assert_eq!((limit.to_string(), name.parse()), (name.to_owned(), Ok::<_, String>(limit)));
        let limits = Limits::default().with(limit, 7);
        assert!(limits.get(limit) == 7 && limits.check(limit, 7).is_ok());
        assert!(matches!(limits.check(limit, 8), Err(LimitError { amount: 8, most: 7, .. })));
    }
    Ok(())
}

#[test]
fn matrices() -> Outcome {
    let matrix = Matrix::translate(1.0, 2.0) * Matrix::rotate(90.0) * Matrix::scale(2.0, 2.0);
    assert_eq!(matrix, Matrix::new([0.0, 2.0, -2.0, 0.0, 1.0, 2.0]));
    assert_eq!((matrix.apply(1.0, 0.0), matrix.determinant()), ((1.0, 4.0), 4.0));
    assert_eq!(matrix.invert().map(|inverse| inverse * matrix), Some(Matrix::default()));
    assert_eq!(
        Matrix::IDENTITY.move_and_turn((1.0, 2.0), 90.0, (0.0, 0.0)).coefficients()[4..],
        [1.0, 2.0]
    );
    assert!(matrix.is_finite() && matrix.to_string().parse::<Matrix>()? == matrix);
    let _: ParseMatrixError = "spin".parse::<Matrix>().unwrap_err();
    assert_eq!(Matrix::from(kurbo::Affine::from(matrix)), matrix);
    assert_eq!(matrix * kurbo::Point::new(1.0, 0.0), kurbo::Point::new(1.0, 4.0));
    Ok(())
}

#[test]
fn pictures() -> Outcome {
    let (folder, limits) = (tempfile::tempdir()?, Limits::default());
    let mut picture = Picture::blank(4, 2, &limits)?;
    picture.paste(&red(2, 2), 1, 0);
    picture.pixels_mut()[0] = RED;
    assert_eq!((picture.width(), picture.height(), picture.area()), (4, 2, Area::new(0, 0, 4, 2)));
    assert_eq!(
        (picture.pixel(2, 1), picture.pixel(-1, 0), picture.pixels()[3]),
        (RED, [0; 4], [0; 4])
    );
    assert_eq!(picture.crop(Area::new(1, 0, 2, 2)), red(2, 2));
    assert!(!picture.is_opaque() && picture.clone().flatten(Colour(RED)) == red(4, 2));
    assert_eq!(picture.rgba(), picture.clone().into_rgba());
    assert_eq!(red(2, 2).resize(3, 1, &limits)?, red(3, 1));
    assert_eq!(red(2, 2).fit(4, 2, Fit::Contain, &limits)?.pixel(0, 0), [0; 4]);
    assert_eq!(Picture::decode(&picture.to_png()?, &limits)?, picture);
    picture.save(folder.path().join("a.png"))?;
    assert_eq!(Picture::open(folder.path().join("a.png"))?, picture);
    assert_eq!(Picture::open(stored("puzzle.svg"))?.pixel(0, 0)[3], 255);
    Ok(())
}

#[test]
fn svgs_and_sources() -> Outcome {
    let mut options = OpenOptions::default();
    (options.limits, options.folders) = (Limits::default(), Vec::<PathBuf>::new());
    (options.picture, options.fonts) =
        (Some(Arc::<[u8]>::from(red(1, 1).to_png()?)), Vec::<Arc<[u8]>>::new());
    assert_eq!(options.beside(Path::new("art/a.svg")).folders, [Path::new("art")]);
    let linked = BARS.replace("</svg>", r#"<image x="39" href="gone.png"/></svg>"#);
    assert_eq!(Svg::parse(linked, &options)?.render(1.0)?.pixel(39, 0), RED);

    let svg = Svg::parse(BARS, &options)?;
    assert_eq!((svg.text(), svg.size(), svg.warnings()), (BARS, (40.0, 10.0), &[][..]));
    assert_eq!(svg.render(2.0)?, svg.render_sized(80, 20)?);
    assert_eq!(svg.render_area(1.0, Area::new(15, 0, 1, 1))?.pixels(), [[255; 4]]);
    assert_eq!(svg.render_element(&Selector::Id("b".to_owned()), 1.0)?.1, Area::new(10, 0, 10, 10));
    assert_eq!(svg.sprite(&Selector::Css(".bar".to_owned()))?.bounds(), Area::new(0, 0, 20, 10));
    assert_eq!(svg.sprites(&Selector::from("rect"))?.len(), 3);
    assert!(Selector::from("rect").to_string().contains("rect"));
    assert!(Svg::open(stored("puzzle.svg"), &options)?.size().0 > 240.0);

    assert!(
        matches!(Source::from_bytes(BARS.into(), &options)?, Source::Svg(boxed) if boxed.text() == BARS)
    );
    assert!(matches!(Source::open(stored("picture.png"), &options)?, Source::Picture(_)));
    let source = Source::from(svg);
    assert_eq!(
        (source.size(), source.to_picture(4, 1, &options.limits)?.width()),
        ((40.0, 10.0), 4)
    );
    assert_eq!(Source::from(red(1, 1)).into_picture()?, red(1, 1));

    let warnings = [
        Warning::MissingGlyphs(String::new()),
        Warning::CssVariable,
        Warning::ForeignObject,
        Warning::VectorEffect,
        Warning::MediaQuery,
        Warning::UnknownColour(String::new()),
        Warning::ExternalUse,
    ];
    assert!(warnings.iter().all(|warning| !warning.to_string().is_empty()));
    assert_eq!(
        warnings.map(|one| one.name()).join(" "),
        "glyph var() foreignObject vector-effect @media colour use"
    );
    Ok(())
}

#[test]
fn coverage_and_diffs() -> Outcome {
    let (svg, mut options) =
        (Svg::parse(BARS, &OpenOptions::default())?, CoverageOptions::default());
    let found = svg.render(1.0)?.coverage(&options);
    let Coverage { coverage, opaque, partial, empty, painted, measured, .. } = found;
    assert_eq!((coverage, opaque, partial, empty), (0.5, 200u64, 0u64, 200u64));
    assert_eq!((painted, measured), (Some(Area::new(0, 0, 20, 10)), Area::new(0, 0, 40, 10)));
    assert!(found.to_string().contains("0.5") && json!(found)["coverage"] == 0.5);
    (options.select, options.visible) = (Some("#b".into()), true);
    (options.rect, options.background) = (Some(Area::new(10, 0, 20, 10)), Some(Colour(RED)));
    assert_eq!(svg.coverage(&options)?.coverage, 0.25);

    let mut tolerance = Tolerance::new(0, 0);
    (tolerance.levels, tolerance.pixels) = (9u8, 1u64);
    let diff = Diff::new(&red(2, 2), &red(2, 3), tolerance);
    let Diff { matches, pixels, levels, sizes, areas, .. } = diff.clone();
    assert_eq!((matches, pixels, levels, sizes), (false, 2u64, 255u8, [(2, 2), (2, 3)]));
    assert!(
        areas == [Area::new(0, 2, 2, 1)]
            && json!(diff)["pixels"] == 2
            && !diff.to_string().is_empty()
    );
    let file = Diff::png(&red(2, 2), &red(2, 3), tolerance, &Limits::default())?;
    assert_eq!(Picture::decode(&file, &Limits::default())?.pixel(0, 2), [255, 0, 64, 255]);
    Ok(())
}

#[test]
fn sprites_and_masks() -> Outcome {
    let block = Sprite::new(red(4, 2)).sized(40.0, 10.0);
    let crossing = block.at(0.0, -20.0).turned(90.0).scaled(-1.0, 1.0).faded(0.5);
    let mut collider = Collider::new(Method::Alpha, 0);
    (collider.method, collider.threshold, collider.limits) =
        (Collider::default().method, 0u8, Limits::default());
    let overlap = collider.overlap(&block, &crossing)?.unwrap();
    let Overlap { pixels, area, first, .. } = overlap;
    assert_eq!((pixels, area, first), (50u64, Area::new(15, 0, 10, 5), (15, 0)));
    assert_eq!(json!(overlap)["first"], json!([15, 0]));
    assert_eq!(collider.overlap_picture(&block, &crossing, area)?.pixel(0, 0), [255, 0, 64, 255]);
    assert_eq!(collider.separation(&block, &crossing)?, Some((0, 5)));
    assert!(!collider.hit(&block.transformed(Matrix::translate(0.0, 5.0)), &crossing)?);
    assert_eq!(
        collider.pairs(&[block.clone(), Sprite::from(red(1, 1)), crossing.clone()])?,
        [(0, 1), (0, 2)]
    );
    assert!(collider.contains(&block, 1.0, 1.0) && block.picture() == &red(4, 2));
    let mut canvas = Picture::blank(40, 10, &Limits::default())?;
    crossing.draw(&mut canvas);
    assert_eq!([canvas.pixel(20, 2), crossing.pixel(20, 2)], [[255, 0, 0, 128]; 2]);

    let mask = Mask::new(&Picture::from_rgba(2, 1, [RED, [0; 4]].concat())?, MaskMode::Alpha)?;
    assert_eq!((mask.width(), mask.height(), mask.inverted().values()), (2, 1, &[0, 255][..]));
    assert_eq!(mask.resize(4, 4, &Limits::default())?.values().len(), 16);
    assert_eq!(mask.apply(red(1, 1), Fit::Stretch)?.pixels(), [RED, [255, 0, 0, 0]]);
    assert!(mask.to_svg(red(1, 1), Fit::Stretch)?.contains("<mask"));
    assert_eq!(block.masked(&mask, Fit::Stretch).bounds(), Area::new(0, 0, 2, 1));
    Ok(())
}

#[test]
fn each_failure_is_the_same_variant() {
    let (limits, mut options) = (Limits::default(), OpenOptions::default());
    let inner = |error| {
        if let Error::InFile { path: PathBuf { .. }, cause } = error { *cause } else { Error::Font }
    };
    assert!(matches!(
        inner(Picture::open("missing.png").unwrap_err()),
        Error::Read(std::io::Error { .. })
    ));
    assert!(matches!(inner(red(1, 1).save("no/such/folder.png").unwrap_err()), Error::Write(_)));
    assert!(matches!(inner(Error::NotFinite.in_file(Path::new("a"))), Error::NotFinite));
    assert!(matches!(Picture::blank(1 << 20, 1 << 20, &limits), Err(Error::Limit(_))));
    assert!(matches!(Picture::decode(b"words", &limits), Err(Error::UnknownFormat)));
    let short = &red(9, 9).to_png().unwrap()[..40];
    assert!(matches!(Picture::decode(short, &limits), Err(Error::Corrupt(String { .. }))));
    assert!(!Error::UnsupportedFormat("AVIF").to_string().is_empty());
    assert!(matches!(Picture::from_rgba(1, 1, Vec::new()), Err(Error::Size(String { .. }))));
    assert!(matches!(Mask::new(&red(1, 1), MaskMode::Alpha), Err(Error::OpaqueMask)));
    let sprite = Sprite::new(red(1, 1));
    assert!(matches!(
        Collider::default().hit(&sprite, &sprite.turned(f64::NAN)),
        Err(Error::NotFinite)
    ));

    assert!(matches!(Svg::parse("<svg", &options), Err(Error::Svg(String { .. }))));
    let linked = BARS.replace("</svg>", r#"<image href="gone.png"/></svg>"#);
    assert!(
        matches!(Svg::parse(linked, &options), Err(Error::Href { href, cause }) if href == "gone.png" && !cause.is_empty())
    );
    let svg = Svg::parse(BARS, &options).unwrap();
    assert!(matches!(svg.sprite(&"#typo".into()), Err(Error::NoElement(String { .. }))));
    options.fonts.push(Arc::from(&b"no font"[..]));
    assert!(matches!(Svg::parse(BARS, &options), Err(Error::Font)));
}

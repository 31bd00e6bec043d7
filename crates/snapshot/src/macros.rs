//! The assertion macros. They are macros so that they can capture the location of the calling test.

/// Asserts that all text in an SVG is legible: the SVG passes the default rules of `jigsvg check`.
/// No label overlaps another, is cut off, is covered, is too faint, spills out of its shape or is
/// crossed by a line, and no value or reference is broken.
///
/// # Panics
///
/// Panics if any text is illegible, the SVG has no text, or the SVG cannot be drawn.
#[macro_export]
macro_rules! assert_legible {
    ($svg:expr $(, $($message:tt)*)?) => {
        $crate::__check!($svg, $crate::__private::Checks::default() $(, $($message)*)?)
    };
}

/// Asserts that the elements matching a CSS selector do not overlap each other or, given a second
/// selector, do not overlap the elements matching that one. Touching is allowed. `gap = 4` requires
/// at least 4 pixels between the elements.
///
/// A custom failure message can follow the second selector or the gap.
///
/// # Panics
///
/// Panics if two elements overlap or are too close, a selector matches nothing that is drawn, or
/// the SVG cannot be drawn.
#[macro_export]
macro_rules! assert_clear {
    ($svg:expr, $selector:expr $(,)?) => {
        $crate::assert_clear!($svg, $selector, gap = 0)
    };
    ($svg:expr, $selector:expr, gap = $gap:expr $(, $($message:tt)*)?) => {
        $crate::__check!($svg, $crate::__private::clear([&$selector as &str; 2], f64::from($gap)) $(, $($message)*)?)
    };
    ($svg:expr, $a:expr, $b:expr, gap = $gap:expr $(, $($message:tt)*)?) => {
        $crate::__check!($svg, $crate::__private::clear([&$a, &$b], f64::from($gap)) $(, $($message)*)?)
    };
    ($svg:expr, $a:expr, $b:expr $(, $($message:tt)*)?) => {
        $crate::assert_clear!($svg, $a, $b, gap = 0 $(, $($message)*)?)
    };
}

/// Asserts that an element matching the first CSS selector overlaps an element matching the second.
/// Touching does not count as overlapping.
///
/// # Panics
///
/// Panics if no such elements overlap, a selector matches nothing that is drawn, or the SVG cannot
/// be drawn.
#[macro_export]
macro_rules! assert_collides {
    ($svg:expr, $a:expr, $b:expr $(, $($message:tt)*)?) => {
        $crate::__assert!($crate::__private::collides($crate::__subject!($svg), [&$a, &$b]) $(, $($message)*)?)
    };
}

/// Asserts that each element matching a CSS selector lies inside the picture and the element's clip
/// paths. Without a selector, checks every drawn element. `margin = 2` also requires 2 pixels
/// between each element and the picture's edges.
///
/// A custom failure message can follow the selector or the margin.
///
/// # Panics
///
/// Panics if an element is cut off or extends into the margin, the selector matches nothing that is
/// drawn, or the SVG cannot be drawn.
#[macro_export]
macro_rules! assert_inside {
    ($svg:expr $(,)?) => {
        $crate::assert_inside!($svg, margin = 0)
    };
    ($svg:expr, margin = $margin:expr $(, $($message:tt)*)?) => {
        $crate::__check!($svg, $crate::__private::Checks::default().no_defaults(true).margin(f64::from($margin)) $(, $($message)*)?)
    };
    ($svg:expr, $selector:expr, margin = $margin:expr $(, $($message:tt)*)?) => {
        $crate::__check!($svg, $crate::__private::choosing(&$selector).margin(f64::from($margin)) $(, $($message)*)?)
    };
    ($svg:expr, $selector:expr $(, $($message:tt)*)?) => {
        $crate::assert_inside!($svg, $selector, margin = 0 $(, $($message)*)?)
    };
}

/// Asserts that at least the given fraction, from 0 to 1, of each element matching a CSS selector
/// is visible.
///
/// # Panics
///
/// Panics if an element is less visible than that or is entirely invisible, the selector matches
/// nothing that is drawn, or the SVG cannot be drawn.
#[macro_export]
macro_rules! assert_visible {
    ($svg:expr, $selector:expr, $share:expr $(, $($message:tt)*)?) => {
        $crate::__check!($svg, $crate::__private::choosing(&$selector).visible(f64::from($share)) $(, $($message)*)?)
    };
}

/// Asserts that the most common colour of each element matching a CSS selector is the given CSS
/// colour, including its opacity.
///
/// # Panics
///
/// Panics if an element has a different colour or paints nothing, the selector matches nothing that
/// is drawn, or the SVG cannot be drawn.
#[macro_export]
macro_rules! assert_colour {
    ($svg:expr, $selector:expr, $colour:expr $(, $($message:tt)*)?) => {
        $crate::__assert!(
            $crate::__private::colour($crate::__subject!($svg), $crate::__site!(), &$selector, &$colour)
            $(, $($message)*)?
        )
    };
}

/// Asserts that each element matching a CSS selector has at least the given WCAG contrast ratio
/// with its background.
///
/// # Panics
///
/// Panics if an element has less contrast, the selector matches nothing that is drawn, or the SVG
/// cannot be drawn.
#[macro_export]
macro_rules! assert_contrast {
    ($svg:expr, $selector:expr, $ratio:expr $(, $($message:tt)*)?) => {
        $crate::__check!($svg, $crate::__private::choosing(&$selector).contrast(f64::from($ratio)) $(, $($message)*)?)
    };
}

/// Asserts that the coverage (the mean alpha, from 0 to 1) lies in a range. Without a selector,
/// measures the whole picture. With a CSS selector, renders the matching elements alone and
/// measures their bounding box.
///
/// # Panics
///
/// Panics if the coverage is outside the range, the selector matches nothing, or the SVG cannot be
/// drawn.
#[macro_export]
macro_rules! assert_coverage {
    ($svg:expr, $range:expr $(, $message:literal $(, $argument:expr)*)? $(,)?) => {
        $crate::__assert!(
            $crate::__private::coverage($crate::__subject!($svg), None, $range) $(, $message $(, $argument)*)?
        )
    };
    ($svg:expr, $selector:expr, $range:expr $(, $($message:tt)*)?) => {
        $crate::__assert!(
            $crate::__private::coverage($crate::__subject!($svg), Some(&$selector), $range) $(, $($message)*)?
        )
    };
}

/// Asserts that an SVG or a picture has the same pixels as its accepted snapshot.
///
/// The snapshot is named after the test, unless the first argument gives a name. It is stored as
/// `snapshots/MODULE__NAME.snap.png`, with the SVG text embedded. To pass a custom failure message,
/// you must also pass a name.
///
/// # Panics
///
/// Panics if the SVG cannot be drawn, or if the snapshot is missing or differs and insta is not
/// updating snapshots.
#[macro_export]
macro_rules! assert_svg_snapshot {
    (@named $name:expr, $svg:expr $(, $($message:tt)*)?) => {
        $crate::__assert!(
            $crate::__private::snapshot($crate::__subject!($svg), $crate::__site!(), $name, stringify!($svg), &|name, bytes| {
                $crate::__private::insta::assert_binary_snapshot!(name, bytes, stringify!($svg));
            })
            $(, $($message)*)?
        )
    };
    ($svg:expr $(,)?) => {
        $crate::assert_svg_snapshot!(@named None, $svg)
    };
    ($name:expr, $svg:expr $(, $($message:tt)*)?) => {
        $crate::assert_svg_snapshot!(@named Some($name.to_string()), $svg $(, $($message)*)?)
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __check {
    ($svg:expr, $checks:expr $(, $($message:tt)*)?) => {
        $crate::__assert!(
            $crate::__private::check($crate::__subject!($svg), $crate::__site!(), $checks) $(, $($message)*)?
        )
    };
}

/// Panics if an assertion's result is an error. The panic message is the caller's own message, if
/// any, followed by the error's.
#[doc(hidden)]
#[macro_export]
macro_rules! __assert {
    ($asserted:expr $(,)?) => {
        if let ::core::result::Result::Err(found) = $asserted {
            ::core::panic!("{}", found)
        }
    };
    ($asserted:expr, $($message:tt)+) => {
        if let ::core::result::Result::Err(found) = $asserted {
            ::core::panic!("{}\n{}", ::core::format_args!($($message)+), found)
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __subject {
    ($svg:expr) => {{
        #[allow(unused_imports)]
        use $crate::__private::{AsBytes as _, AsText as _};
        (&$crate::__private::MacroArgument(&$svg)).subject()
    }};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __site {
    () => {{
        fn here() {}
        $crate::__private::Site {
            here: ::std::any::type_name_of_val(&here),
            module: module_path!(),
            file: file!(),
            package: env!("CARGO_PKG_NAME"),
            package_folder: env!("CARGO_MANIFEST_DIR"),
            workspace: option_env!("INSTA_WORKSPACE_ROOT"),
        }
    }};
}

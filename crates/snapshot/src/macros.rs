//! The assertions, as macros that know where they stand.

/// Asserts that all text can be read: none overlaps other text, is cut off, or is covered.
///
/// # Panics
///
/// If some cannot, there is no text, or the SVG cannot be drawn.
#[macro_export]
macro_rules! assert_legible {
    ($svg:expr $(, $($message:tt)*)?) => {
        $crate::__check!($svg, $crate::__private::Checks::default() $(, $($message)*)?)
    };
}

/// Asserts that the elements that a CSS selector chooses at most touch each other, or those of a
/// second selector. `gap = 4` asks for that many pixels between them.
///
/// A message follows the second selector or the gap.
///
/// # Panics
///
/// If two collide, a selector chooses nothing that is drawn, or the SVG cannot be drawn.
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

/// Asserts that an element of one CSS selector overlaps one of another, and does not only touch it.
///
/// # Panics
///
/// If they are clear, a selector chooses nothing that is drawn, or the SVG cannot be drawn.
#[macro_export]
macro_rules! assert_collides {
    ($svg:expr, $a:expr, $b:expr $(, $($message:tt)*)?) => {
        $crate::__assert!($crate::__private::collides($crate::__subject!($svg), [&$a, &$b]) $(, $($message)*)?)
    };
}

/// Asserts that each chosen element, or all that is drawn, lies inside the picture and its clips.
/// `margin = 2` also keeps it that many pixels from the picture's edges.
///
/// A message follows the selector or the margin.
///
/// # Panics
///
/// If one does not, the selector chooses nothing that is drawn, or the SVG cannot be drawn.
#[macro_export]
macro_rules! assert_inside {
    ($svg:expr $(,)?) => {
        $crate::assert_inside!($svg, margin = 0)
    };
    ($svg:expr, margin = $margin:expr $(, $($message:tt)*)?) => {
        $crate::__check!($svg, $crate::__private::Checks::default().margin(f64::from($margin)) $(, $($message)*)?)
    };
    ($svg:expr, $selector:expr, margin = $margin:expr $(, $($message:tt)*)?) => {
        $crate::__check!($svg, $crate::__private::choosing(&$selector).margin(f64::from($margin)) $(, $($message)*)?)
    };
    ($svg:expr, $selector:expr $(, $($message:tt)*)?) => {
        $crate::assert_inside!($svg, $selector, margin = 0 $(, $($message)*)?)
    };
}

/// Asserts that at least a share of each chosen element shows, from 0 to 1.
///
/// # Panics
///
/// If less or none of one does, the selector chooses nothing that is drawn, or the SVG cannot be drawn.
#[macro_export]
macro_rules! assert_visible {
    ($svg:expr, $selector:expr, $share:expr $(, $($message:tt)*)?) => {
        $crate::__check!($svg, $crate::__private::choosing(&$selector).visible(f64::from($share)) $(, $($message)*)?)
    };
}

/// Asserts that each chosen element's main colour is this CSS colour, its opacity included.
///
/// # Panics
///
/// If one has another or none, the selector chooses nothing that is drawn, or the SVG cannot be drawn.
#[macro_export]
macro_rules! assert_colour {
    ($svg:expr, $selector:expr, $colour:expr $(, $($message:tt)*)?) => {
        $crate::__assert!(
            $crate::__private::colour($crate::__subject!($svg), $crate::__site!(), &$selector, &$colour)
            $(, $($message)*)?
        )
    };
}

/// Asserts that each chosen element has at least this WCAG contrast ratio with what lies behind it.
///
/// # Panics
///
/// If one has less, the selector chooses nothing that is drawn, or the SVG cannot be drawn.
#[macro_export]
macro_rules! assert_contrast {
    ($svg:expr, $selector:expr, $ratio:expr $(, $($message:tt)*)?) => {
        $crate::__check!($svg, $crate::__private::choosing(&$selector).contrast(f64::from($ratio)) $(, $($message)*)?)
    };
}

/// Asserts that the mean alpha, from 0 to 1, lies in a range: of the whole picture, or of the
/// elements that a CSS selector chooses, rendered alone and measured over their own box.
///
/// # Panics
///
/// If the coverage is outside the range, the selector matches nothing, or the SVG cannot be drawn.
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
/// The snapshot is named after the test, or by a first argument. It is kept as
/// `snapshots/MODULE__NAME.snap.png`, with the SVG text inside it. A message needs the name.
///
/// # Panics
///
/// If the SVG cannot be drawn, or the snapshot is missing or differs and insta is not updating.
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

/// Panics with the words of an error, after the caller's own message if there is one.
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

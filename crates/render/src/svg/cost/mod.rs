//! Estimates the memory and time that an SVG will need, before they are spent.
//!
//! There is an estimate for each of two stages. [`expansion`] counts what usvg will build from the
//! XML, and [`drawing`] counts the work of painting that tree at one size. Neither reads a clock,
//! so every machine accepts or refuses the same files.

mod drawing;
mod expansion;
mod outline;
mod reach;
mod steps;

pub(super) use self::drawing::check;
pub(super) use self::expansion::check_expansion;

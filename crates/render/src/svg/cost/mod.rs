//! What an SVG will cost, counted before the memory and the time are spent.
//!
//! There are two counts, since there are two stages. [`expansion`] counts what usvg will build from
//! the XML, and [`drawing`] counts what painting that tree will take at one size. Neither reads a
//! clock, so a file is accepted or refused alike on every machine.

mod drawing;
mod expansion;
mod outline;
mod reach;
mod steps;

pub(super) use self::drawing::check;
pub(super) use self::expansion::check_expansion;

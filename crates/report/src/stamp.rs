//! What a snapshot records about how it was drawn, as one line of its description.

use std::fmt;

use jigsvg_render::Svg;

const OPENING: &str = "jigsvg drawing ";
const UNDRAWN: &str = ", undrawn ";

/// How a snapshot was drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// The [`Svg::DRAWING_VERSION`].
    pub version: u32,
    /// The digest of what its picture does not show.
    pub undrawn: Option<u64>,
}

impl Stamp {
    /// The stamp for a snapshot of `svg` that is taken now.
    pub fn of(svg: &Svg) -> Self {
        Self { version: Svg::DRAWING_VERSION, undrawn: svg.undrawn().digest() }
    }

    /// The stamp in a snapshot's description or its `.snap` file. Version 1 wrote none.
    pub fn find(text: &str) -> Self {
        let number_after = |words, radix| {
            let digits = text.rsplit_once(words)?.1.split(|c: char| !c.is_digit(radix)).next()?;
            u64::from_str_radix(digits, radix).ok()
        };
        match number_after(OPENING, 10) {
            Some(version) => Self { version: version as u32, undrawn: number_after(UNDRAWN, 16) },
            None => Self { version: 1, undrawn: None },
        }
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{OPENING}{}", self.version)?;
        self.undrawn.iter().try_for_each(|digest| write!(out, "{UNDRAWN}{digest:016x}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stamp_reads_back_from_among_other_words() {
        for undrawn in [None, Some(0xabc)] {
            let stamp = Stamp { version: 12, undrawn };
            assert_eq!(
                Stamp::find(&format!("description: \"A chart\\n{stamp}\"\nexpression: face")),
                stamp
            );
        }
        assert_eq!(Stamp::find("A chart"), Stamp { version: 1, undrawn: None });
    }
}

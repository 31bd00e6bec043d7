//! Fonts that are the same on every machine.

use std::sync::Arc;

use usvg::fontdb::{Database, Source};

use crate::Error;

/// DejaVu for every generic or missing family, and `extra` for the rest. They load on first use.
pub(super) fn resolver(extra: &[Arc<[u8]>]) -> Result<usvg::FontdbResolver, Error> {
    let mut database = Database::new();
    for font in extra {
        if database.load_font_source(Source::Binary(Arc::new(font.clone()))).is_empty() {
            return Err(Error::Font);
        }
    }
    Ok(usvg::FontdbResolver::new(move || {
        use dejavu::{sans, sans_mono, serif};
        let sans = [sans::regular(), sans::bold(), sans::oblique(), sans::bold_oblique()];
        for font in sans.into_iter().chain([
            serif::regular(),
            serif::bold(),
            serif::italic(),
            sans_mono::regular(),
            sans_mono::bold(),
        ]) {
            database.load_font_source(Source::Binary(Arc::new(font)));
        }
        database.set_serif_family("DejaVu Serif");
        database.set_sans_serif_family("DejaVu Sans");
        database.set_cursive_family("DejaVu Sans");
        database.set_fantasy_family("DejaVu Sans");
        database.set_monospace_family("DejaVu Sans Mono");
        database
    }))
}

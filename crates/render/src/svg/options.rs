use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use jigsvg_style::{Fonts, Scheme, Settings};

use crate::{Error, Limits, Selector};

const FONTS_VARIABLE: &str = "JIGSVG_FONTS";

/// Options for reading a picture or an SVG: limits, fonts, styles and access to linked files. By
/// default, no other file may be read.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct OpenOptions {
    /// The limits on the size of the input and the output.
    pub limits: Limits,
    /// The folders from which an SVG may load pictures and fonts. Relative links are resolved
    /// against the first folder, and opening a file puts the file's own folder first.
    pub folders: Vec<PathBuf>,
    /// The bytes of a picture file to draw in place of the picture that the SVG links to. If the
    /// SVG links to several pictures, only those that cannot be found in an allowed folder are
    /// replaced.
    pub picture: Option<Arc<[u8]>>,
    /// The bytes of TrueType, OpenType, WOFF or WOFF2 files to use in addition to the built-in
    /// fonts.
    pub fonts: Vec<Arc<[u8]>>,
    /// The set of fonts to use for generic and unknown font families. If `None`, the environment
    /// variable `JIGSVG_FONTS` decides, with [`Fonts::default`] as the fallback.
    pub generic_fonts: Option<Fonts>,
    /// Font substitutions, as pairs of a family name that the SVG uses and the family to draw
    /// instead.
    pub font_aliases: Vec<(String, String)>,
    /// The CSS style sheets of the page that contains the SVG, which come before the SVG's own
    /// sheets.
    pub styles: Vec<String>,
    /// The colour scheme, light or dark, of the page that contains the SVG.
    pub scheme: Scheme,
    /// Selectors for elements to leave out of the drawing, such as a date that changes. A selector
    /// that matches nothing is not an error.
    pub hidden: Vec<Selector>,
    /// Whether any [`Warning`](crate::Warning) about an SVG is treated as an error.
    pub strict: bool,
    /// Whether a linked picture that cannot be found gives a warning and an empty box, instead of
    /// an error. This suits checks, which can still judge the rest of the SVG.
    pub skips_missing_pictures: bool,
    /// A shared list in which to record each file that an SVG links to, whether or not it is drawn.
    pub linked: Option<LinkedFiles>,
}

impl OpenOptions {
    /// Sets [`limits`](#structfield.limits), which bound the size of the input and the output.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Adds a folder from which an SVG may load files to [`folders`](#structfield.folders).
    #[must_use]
    pub fn folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folders.push(folder.into());
        self
    }

    /// Sets [`picture`](#structfield.picture), the file to draw in place of a linked picture.
    #[must_use]
    pub fn picture(self, file: impl Into<Arc<[u8]>>) -> Self {
        Self { picture: Some(file.into()), ..self }
    }

    /// Adds the bytes of a font file to [`fonts`](#structfield.fonts).
    #[must_use]
    pub fn font(mut self, file: impl Into<Arc<[u8]>>) -> Self {
        self.fonts.push(file.into());
        self
    }

    /// Sets [`generic_fonts`](#structfield.generic_fonts), the fonts for generic and unknown
    /// families.
    #[must_use]
    pub fn generic_fonts(self, fonts: Fonts) -> Self {
        Self { generic_fonts: Some(fonts), ..self }
    }

    /// Adds an entry to [`font_aliases`](#structfield.font_aliases), so that the font family `name`
    /// is drawn with `family`.
    #[must_use]
    pub fn font_alias(mut self, name: impl Into<String>, family: impl Into<String>) -> Self {
        self.font_aliases.push((name.into(), family.into()));
        self
    }

    /// Adds a style sheet of the page that contains the SVG to [`styles`](#structfield.styles).
    #[must_use]
    pub fn style(mut self, css: impl Into<String>) -> Self {
        self.styles.push(css.into());
        self
    }

    /// Sets [`scheme`](#structfield.scheme), the colour scheme of the page that contains the SVG.
    #[must_use]
    pub fn scheme(self, scheme: Scheme) -> Self {
        Self { scheme, ..self }
    }

    /// Adds a selector for elements to leave out of the drawing to [`hidden`](#structfield.hidden).
    #[must_use]
    pub fn hide(mut self, selector: impl Into<Selector>) -> Self {
        self.hidden.push(selector.into());
        self
    }

    /// Sets [`strict`](#structfield.strict): whether warnings are treated as errors.
    #[must_use]
    pub fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// Sets [`skips_missing_pictures`](#structfield.skips_missing_pictures): whether a linked
    /// picture that cannot be found is only a warning.
    #[must_use]
    pub fn skip_missing_pictures(self, skips_missing_pictures: bool) -> Self {
        Self { skips_missing_pictures, ..self }
    }

    /// Sets [`linked`](#structfield.linked), the list in which to record the files that an SVG
    /// links to.
    #[must_use]
    pub fn linked(self, files: &LinkedFiles) -> Self {
        Self { linked: Some(files.clone()), ..self }
    }

    /// Returns a copy of the options for an SVG file at `path`, with that file's folder first among
    /// the allowed folders.
    #[must_use]
    pub fn beside(&self, path: &Path) -> Self {
        let folder =
            path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        Self {
            folders: [folder.to_owned()].into_iter().chain(self.folders.clone()).collect(),
            ..self.clone()
        }
    }

    /// Converts these options to the style crate's settings. Fails if `generic_fonts` is `None` and
    /// the environment variable `JIGSVG_FONTS` is invalid.
    pub(super) fn settings(&self) -> Result<Settings<'_>, Error> {
        let of_project = || match std::env::var(FONTS_VARIABLE).ok().filter(|text| !text.is_empty())
        {
            Some(text) => {
                text.parse().map_err(|cause| Error::invalid(format!("{FONTS_VARIABLE}: {cause}")))
            }
            None => Ok(Fonts::default()),
        };
        Ok(Settings {
            limits: self.limits,
            styles: &self.styles,
            scheme: self.scheme,
            fonts: self.generic_fonts.map_or_else(of_project, Ok)?,
            font_files: &self.fonts,
            font_aliases: &self.font_aliases,
            ..Settings::default()
        })
    }
}

/// A list of the files that SVGs link to, for a program that must watch those files or avoid
/// overwriting them. Clones share one list.
#[derive(Clone, Debug, Default)]
pub struct LinkedFiles(Arc<Mutex<BTreeSet<PathBuf>>>);

impl LinkedFiles {
    /// Returns the paths of the linked files recorded so far, sorted.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }

    pub(super) fn add(&self, path: &Path) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_owned());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ErrorKind, Limit, Picture, Svg};

    #[test]
    fn builders_add_to_lists_and_replace_the_rest() {
        let options = OpenOptions::default()
            .folder("a")
            .folder("b")
            .font([1])
            .font([2])
            .picture([3])
            .picture([4])
            .limits(Limits::default().with(Limit::Pixels, 5));
        assert_eq!(options.folders, ["a", "b"].map(PathBuf::from));
        assert_eq!(options.fonts.concat(), [1, 2]);
        assert_eq!(options.picture.as_deref(), Some(&[4][..]));
        assert_eq!(options.limits.get(Limit::Pixels), 5);
    }

    #[test]
    fn a_files_own_folder_comes_first() {
        let folders = |path| OpenOptions::default().folder("a").beside(Path::new(path)).folders;
        assert_eq!(folders("art/logo.svg"), ["art", "a"].map(PathBuf::from));
        assert_eq!(folders("logo.svg"), [".", "a"].map(PathBuf::from));
    }

    #[test]
    fn a_linked_file_is_noted_once_and_only_if_it_is_found() {
        let folder = std::env::temp_dir().join(format!("jigsvg-linked-{}", std::process::id()));
        std::fs::create_dir_all(&folder).unwrap();
        Picture::transparent(1, 1).save(folder.join("dot.png")).unwrap();
        let dot = folder.join("dot.png").canonicalize().unwrap();
        let image = r#"<image href="dot.png" width="1" height="1"/>"#;
        let text = format!(r#"<svg xmlns="http://www.w3.org/2000/svg">{image}{image}</svg>"#);
        let files = LinkedFiles::default();
        let options = OpenOptions::default().linked(&files);

        assert_eq!(Svg::parse(&text, &options).unwrap_err().kind(), ErrorKind::LinkedPicture);
        assert!(files.paths().is_empty());
        let parsed = Svg::parse(&text, &options.folder(&folder));
        std::fs::remove_dir_all(&folder).unwrap();
        parsed.unwrap();
        assert_eq!(files.paths(), [dot]);
    }
}

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use jigsvg_style::{Fonts, Scheme, Settings};

use crate::{Error, Limits, Selector};

const FONTS_VARIABLE: &str = "JIGSVG_FONTS";

/// What reading a picture or an SVG may use. By default, no other file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct OpenOptions {
    /// How large the input and the output may be.
    pub limits: Limits,
    /// Folders from which an SVG may take pictures and fonts. Relative links start from the first, and
    /// opening a file puts its own folder there.
    pub folders: Vec<PathBuf>,
    /// The bytes of a picture file, to draw in place of the linked picture. Where an SVG links to
    /// several, it stands for those that cannot be read.
    pub picture: Option<Arc<[u8]>>,
    /// The bytes of TrueType, OpenType, WOFF or WOFF2 files, to use beside the built-in fonts.
    pub fonts: Vec<Arc<[u8]>>,
    /// The fonts for generic and unknown families. If it is not set, the environment variable
    /// `JIGSVG_FONTS` decides, and without that it is [`Fonts::default`].
    pub generic_fonts: Option<Fonts>,
    /// Pairs of a family's name and the family to draw it with.
    pub font_aliases: Vec<(String, String)>,
    /// The style sheets of the page around the SVG, which come before its own.
    pub styles: Vec<String>,
    /// The colour scheme of that page.
    pub scheme: Scheme,
    /// Elements to leave out, such as a date that changes. A selector need not match any.
    pub hidden: Vec<Selector>,
    /// Whether an SVG that would give a [`Warning`](crate::Warning) is an error instead.
    pub strict: bool,
    /// Where to note each file that an SVG links to, whether or not it is drawn.
    pub linked: Option<LinkedFiles>,
}

impl OpenOptions {
    /// Sets [`limits`](#structfield.limits).
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Adds to [`folders`](#structfield.folders).
    #[must_use]
    pub fn folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folders.push(folder.into());
        self
    }

    /// Sets [`picture`](#structfield.picture).
    #[must_use]
    pub fn picture(self, file: impl Into<Arc<[u8]>>) -> Self {
        Self { picture: Some(file.into()), ..self }
    }

    /// Adds to [`fonts`](#structfield.fonts).
    #[must_use]
    pub fn font(mut self, file: impl Into<Arc<[u8]>>) -> Self {
        self.fonts.push(file.into());
        self
    }

    /// Sets [`generic_fonts`](#structfield.generic_fonts).
    #[must_use]
    pub fn generic_fonts(self, fonts: Fonts) -> Self {
        Self { generic_fonts: Some(fonts), ..self }
    }

    /// Adds to [`font_aliases`](#structfield.font_aliases).
    #[must_use]
    pub fn font_alias(mut self, name: impl Into<String>, family: impl Into<String>) -> Self {
        self.font_aliases.push((name.into(), family.into()));
        self
    }

    /// Adds to [`styles`](#structfield.styles).
    #[must_use]
    pub fn style(mut self, css: impl Into<String>) -> Self {
        self.styles.push(css.into());
        self
    }

    /// Sets [`scheme`](#structfield.scheme).
    #[must_use]
    pub fn scheme(self, scheme: Scheme) -> Self {
        Self { scheme, ..self }
    }

    /// Adds to [`hidden`](#structfield.hidden).
    #[must_use]
    pub fn hide(mut self, selector: impl Into<Selector>) -> Self {
        self.hidden.push(selector.into());
        self
    }

    /// Sets [`strict`](#structfield.strict).
    #[must_use]
    pub fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// Sets [`linked`](#structfield.linked).
    #[must_use]
    pub fn linked(self, files: &LinkedFiles) -> Self {
        Self { linked: Some(files.clone()), ..self }
    }

    /// The same options, for an SVG at `path`.
    #[must_use]
    pub fn beside(&self, path: &Path) -> Self {
        let folder =
            path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        Self {
            folders: [folder.to_owned()].into_iter().chain(self.folders.clone()).collect(),
            ..self.clone()
        }
    }

    /// What the style crate needs of these.
    pub(super) fn settings(&self) -> Result<Settings<'_>, Error> {
        let of_project = || match std::env::var(FONTS_VARIABLE).ok().filter(|text| !text.is_empty())
        {
            Some(text) => {
                text.parse().map_err(|cause| Error::invalid(format!("{FONTS_VARIABLE}: {cause}")))
            }
            None => Ok(Fonts::default()),
        };
        Ok(Settings {
            open_size: None,
            limits: self.limits,
            styles: &self.styles,
            scheme: self.scheme,
            fonts: self.generic_fonts.map_or_else(of_project, Ok)?,
            fits_pixels: false,
            labels_everything: false,
            hidden: &[],
            font_files: &self.fonts,
            font_aliases: &self.font_aliases,
        })
    }
}

/// The files that SVGs have linked to, for a program that must watch them or not overwrite them.
/// Clones share one list.
#[derive(Clone, Debug, Default)]
pub struct LinkedFiles(Arc<Mutex<BTreeSet<PathBuf>>>);

impl LinkedFiles {
    /// The paths so far, in order.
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

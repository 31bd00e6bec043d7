//! Writing an operation's outputs, without replacing any of its inputs.

use std::path::Path;

use jigsvg_input::file;
use same_file::Handle;

use super::{Context, ensure};
use crate::Result;
use crate::operation::input::Input;
use crate::operation::output::Output;

impl Context<'_> {
    /// Keeps every later output from replacing these inputs, even before they are read.
    pub(crate) fn protect<'a>(&self, inputs: impl IntoIterator<Item = &'a Input>) {
        let on_disk =
            inputs.into_iter().filter(|input| matches!(input, Input::Path(_) | Input::Stdin));
        self.state().protected.extend(on_disk.cloned());
    }

    /// Returns the files that no output may overwrite: the inputs passed to `protect`, and the
    /// files that inputs link to.
    fn protected(&self) -> Vec<Input> {
        let linked = self.linked.paths().into_iter().map(Input::Path);
        self.state().protected.iter().cloned().chain(linked).collect()
    }

    /// Fails early, before the work is done, for an output that cannot be written or whose extension
    /// is not one of `endings`.
    pub(crate) fn check_output<'a>(
        &self,
        output: impl Into<Option<&'a Output>>,
        endings: &[&str],
    ) -> Result<()> {
        let Some(output @ Output::Path(path)) = output.into() else { return Ok(()) };
        ensure(
            path.extension().is_none() || endings.is_empty() || output.has_ending(endings),
            || {
                format!(
                    "{output}: this command writes .{}; name the output so",
                    endings.join(" or .")
                )
            },
        )?;
        self.check_path(path)
    }

    /// Fails if `path` cannot be written, or is the same file, under any name, as an input that
    /// must not be overwritten.
    pub(crate) fn check_path(&self, path: &Path) -> Result<()> {
        check_not_among(path, &self.protected())?;
        file::check_writable(path)
    }

    /// Fails if exporting pieces to `folder` could overwrite an input, or a file that an input
    /// links to, because that file is in `folder` and its name starts with `piece-`.
    pub(crate) fn check_piece_folder(&self, folder: &Path) -> Result<()> {
        let protected = self.protected();
        let names = protected.iter().filter_map(|input| input.as_path()?.file_name());
        let mut pieces = names.filter(|name| name.to_string_lossy().starts_with("piece-"));
        pieces.try_for_each(|name| check_not_among(&folder.join(name), &protected))
    }

    pub(crate) fn write(&self, output: &Output, bytes: impl Into<Vec<u8>>) -> Result<()> {
        match output {
            Output::Path(path) => {
                self.check_path(path).and_then(|()| file::write(path, &bytes.into()))
            }
            Output::Memory => ensure(
                self.state().file.replace(bytes.into()).is_none(),
                || "standard output can hold one output; name a file for the rest",
            ),
        }
    }
}

/// Fails if `path` is the same file as one of `inputs`.
pub fn check_not_among(path: &Path, inputs: &[Input]) -> Result<()> {
    // Opening a pipe or a device to identify it could block.
    let identify = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let own = identify(path);
    let is_same = |input: &Input| match input {
        Input::Path(input) if !path.exists() => input == path,
        Input::Path(input) => own.is_some() && own == identify(input),
        Input::Stdin => own.is_some() && own == Handle::stdin().ok(),
        _ => false,
    };
    ensure(!inputs.iter().any(is_same), || {
        let remedy = "choose another output";
        format!(
            "{}: that would overwrite an input, or a file that one links to; {remedy}",
            path.display()
        )
    })
}

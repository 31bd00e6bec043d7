//! The extension of the Python package `jigsvg`, whose own code gives these calls their types.

use pyo3::pymodule;

#[pymodule]
mod _native {
    use std::borrow::Cow;
    use std::ffi::OsString;

    use jigsvg::bindings::{self, Reply, Spelling};
    use pyo3::prelude::*;
    use pyo3::pybacked::PyBackedBytes;

    /// Carries out a request without the interpreter's lock, and gives the JSON and any file.
    #[pyfunction]
    fn call(
        python: Python<'_>,
        request: &str,
        files: Vec<PyBackedBytes>,
    ) -> (String, Option<Cow<'static, [u8]>>) {
        let files = files.iter().map(|file| file.to_vec()).collect();
        let Reply { json, file } =
            python.detach(|| bindings::call(request, files, Spelling::SnakeCase));
        (json, file.map(Cow::Owned))
    }

    /// Runs the command line, and gives its exit status.
    #[pyfunction]
    fn run_command(python: Python<'_>, arguments: Vec<OsString>) -> u8 {
        python.detach(|| jigsvg::cli::run(arguments))
    }
}

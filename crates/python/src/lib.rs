//! The native extension of the Python package `jigsvg`. The extension's functions take and return
//! JSON, and the package's Python code wraps them in typed functions.

use pyo3::pymodule;

#[pymodule]
mod _native {
    use std::borrow::Cow;
    use std::ffi::OsString;

    use jigsvg::bindings::{self, Reply, Spelling};
    use pyo3::prelude::*;
    use pyo3::pybacked::PyBackedBytes;

    /// Runs a JSON request with the global interpreter lock released. Returns the JSON reply, and
    /// the bytes of any file that the request made in memory.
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

    /// Runs the `jigsvg` command line with `arguments`, and returns its exit status.
    #[pyfunction]
    fn run_command(python: Python<'_>, arguments: Vec<OsString>) -> u8 {
        python.detach(|| jigsvg::cli::run(arguments))
    }
}

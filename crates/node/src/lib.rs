//! The native addon of the npm package `jigsvg-node`. The addon's functions take and return JSON,
//! and the TypeScript in `js/` wraps them in typed functions.

use jigsvg::bindings::{self, Spelling};
use napi::bindgen_prelude::{AsyncTask, Buffer, Uint8Array};
use napi::{Env, Result, Task};
use napi_derive::napi;

/// A [`bindings::Reply`] as a JavaScript object: the result or error as JSON, and the bytes of any
/// file that the call made in memory.
#[napi(object)]
pub struct Reply {
    pub json: String,
    pub file: Option<Buffer>,
}

impl From<bindings::Reply> for Reply {
    fn from(bindings::Reply { json, file }: bindings::Reply) -> Self {
        Self { json, file: file.map(Buffer::from) }
    }
}

/// A JSON request and its input files. The files are copied, because JavaScript may modify the
/// original buffers while the request runs.
pub struct Call {
    request: String,
    files: Vec<Vec<u8>>,
}

impl Call {
    fn new(request: String, files: &[Uint8Array]) -> Self {
        Self { request, files: files.iter().map(|file| file.to_vec()).collect() }
    }

    fn run(&mut self) -> bindings::Reply {
        bindings::call(&self.request, std::mem::take(&mut self.files), Spelling::CamelCase)
    }
}

impl Task for Call {
    type Output = bindings::Reply;
    type JsValue = Reply;

    fn compute(&mut self) -> Result<Self::Output> {
        Ok(self.run())
    }

    fn resolve(&mut self, _: Env, reply: Self::Output) -> Result<Reply> {
        Ok(reply.into())
    }
}

/// Runs a JSON request on a worker thread, so that the event loop is not blocked, and returns a
/// promise of the reply.
#[napi(catch_unwind)]
pub fn call(request: String, files: Vec<Uint8Array>) -> AsyncTask<Call> {
    AsyncTask::new(Call::new(request, &files))
}

/// Runs a JSON request synchronously and returns the reply. Matchers that are not awaited need
/// this.
#[napi(catch_unwind)]
pub fn call_now(request: String, files: Vec<Uint8Array>) -> Reply {
    Call::new(request, &files).run().into()
}

/// Runs the `jigsvg` command line with `arguments`, and returns its exit status.
#[napi(catch_unwind)]
pub fn run_command(arguments: Vec<String>) -> u8 {
    jigsvg::cli::run(arguments.into_iter().map(Into::into))
}

//! The addon of the npm package `jigsvg-node`. Its TypeScript, in `js/`, gives these calls their types.

use jigsvg::bindings::{self, Spelling};
use napi::bindgen_prelude::{AsyncTask, Buffer, Uint8Array};
use napi::{Env, Result, Task};
use napi_derive::napi;

/// A [`bindings::Reply`].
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

/// A call with copies of its files, since the caller may change them while it runs.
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

/// Carries out a request off the event loop.
#[napi(catch_unwind)]
pub fn call(request: String, files: Vec<Uint8Array>) -> AsyncTask<Call> {
    AsyncTask::new(Call::new(request, &files))
}

/// Carries out a request at once, for a matcher that is not awaited.
#[napi(catch_unwind)]
pub fn call_now(request: String, files: Vec<Uint8Array>) -> Reply {
    Call::new(request, &files).run().into()
}

/// Runs the command line, and gives its exit status.
#[napi(catch_unwind)]
pub fn run_command(arguments: Vec<String>) -> u8 {
    jigsvg::cli::run(arguments.into_iter().map(Into::into))
}

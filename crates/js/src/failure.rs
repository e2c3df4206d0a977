//! Errors as JavaScript takes them.

use cellwise::Error;
use serde_json::json;
use wasm_bindgen::JsValue;

pub type Result<T> = std::result::Result<T, Failure>;

/// It is thrown as JSON, of which the package makes a `CellwiseError`.
pub struct Failure(Error);

pub fn refused(problem: impl ToString) -> Failure {
    Failure(Error::Refused(problem.to_string()))
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<serde_json::Error> for Failure {
    /// The user wrote no JSON, so a place in it would not help.
    fn from(error: serde_json::Error) -> Self {
        let message = error.to_string();
        refused(message.rsplit_once(" at line ").map_or(&*message, |(problem, _)| problem))
    }
}

impl From<Failure> for JsValue {
    fn from(Failure(error): Failure) -> Self {
        let message = error.to_string();
        let kind = error.kind();
        let place = error.place();
        json!({ "message": message, "kind": kind, "place": place }).to_string().into()
    }
}

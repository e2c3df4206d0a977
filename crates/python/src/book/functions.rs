//! Python functions that formulas can call.

use cellwise::{Array, Frame};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::Book;
use crate::inputs::Data;
use crate::outputs::argument;
use crate::threads::{call_back, raise_later};

#[pymethods]
impl Book {
    /// `function` must return a `Data`.
    fn register(&self, py: Python, name: &str, function: Py<PyAny>) -> PyResult<()> {
        self.alone(py, |workbook| {
            let id = self.id;
            let to_array = workbook.array_maker();
            workbook.register(name, move |args| {
                let result = call_back(id, |py| {
                    call(py, &function, args).map_err(|error| reason(py, error))
                });
                to_array(&result.ok_or("Python is shutting down")??)
            })
        })
    }
}

fn call(py: Python, function: &Py<PyAny>, args: &[Array]) -> PyResult<Frame> {
    let args = args.iter().map(|arg| argument(py, arg)).collect::<PyResult<Vec<_>>>()?;
    let result = function.bind(py).call1(PyTuple::new(py, args)?)?;
    Ok(result.cast::<Data>()?.get().0.clone())
}

/// `KeyboardInterrupt` and its kin are no failure of the function, and must reach the caller.
fn reason(py: Python, error: PyErr) -> String {
    let reason = error.to_string();
    if !error.is_instance_of::<PyException>(py) {
        raise_later(error);
    }
    reason
}

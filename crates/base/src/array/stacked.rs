//! Arrays that grow by rows, as the result of a `REDUCE` with `VSTACK` does, without being copied.
//!
//! Such an array is a few plain *parts*, each over twice as tall as the next, and shares most of them
//! with the array that it grew from. So a value is copied a logarithmic number of times.

use std::sync::Arc;

use super::{Array, Storage};
use crate::Value;

#[derive(Clone, Debug)]
pub(super) struct Stack(Vec<Part>);

#[derive(Clone, Debug)]
struct Part {
    top: usize,
    array: Arc<Array>,
    has_errors: bool,
}

impl Array {
    /// Whether [`Self::stacked`] can add rows to it.
    pub fn is_stackable(&self) -> bool {
        matches!(self.storage, Storage::Plain | Storage::Stacked(_))
            && (self.rows, self.cols) == self.stored_shape()
            && !self.has_references()
    }

    /// A stackable array with more values below it, which must fill whole rows.
    pub fn stacked(above: &Arc<Self>, below: Vec<Value>) -> Self {
        let mut parts = match &above.storage {
            Storage::Stacked(Stack(parts)) => parts.clone(),
            _ => vec![Part::new(0, Arc::clone(above))],
        };
        let mut top = above.rows;
        let mut values = below;
        while let Some(last) = parts.pop_if(|last| last.array.values.len() <= 2 * values.len()) {
            top = last.top;
            values.splice(..0, last.array.values.iter().cloned());
        }
        parts.push(Part::new(top, Self::new(above.cols, values).into()));
        Self::of_parts(parts)
    }

    /// A stacked array with each error replaced, at the cost of the parts that hold one.
    pub fn with_errors_replaced(&self, replace: impl Fn(&Value) -> Value) -> Option<Self> {
        let Storage::Stacked(Stack(parts)) = &self.storage else { return None };
        let replaced = |part: &Part| {
            if !part.has_errors {
                return part.clone();
            }
            let new =
                |value: &Value| if value.ok().is_err() { replace(value) } else { value.clone() };
            let values = part.array.values.iter().map(new).collect();
            Part::new(part.top, Self::new(self.cols, values).into())
        };
        self.is_stackable().then(|| Self::of_parts(parts.iter().map(replaced).collect()))
    }

    fn of_parts(parts: Vec<Part>) -> Self {
        let size = parts.iter().map(|part| part.array.values.len()).sum();
        Self::with_storage(size, parts[0].array.cols, Vec::new(), Storage::Stacked(Stack(parts)))
    }
}

impl Part {
    fn new(top: usize, array: Arc<Array>) -> Self {
        let has_errors = array.values.iter().any(|value| value.ok().is_err());
        Self { top, array, has_errors }
    }
}

impl Stack {
    /// The values from a position to the end of its part.
    pub(super) fn values_from(&self, position: usize) -> &[Value] {
        let start = |part: &Part| part.top * part.array.cols;
        let part = &self.0[self.0.partition_point(|part| start(part) <= position) - 1];
        &part.array.values[position - start(part)..]
    }
}

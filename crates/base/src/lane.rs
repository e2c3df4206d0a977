//! Part of one column of a range or an array, in a form that a tight loop can read.

use crate::Value;

/// Consecutive rows of one column, which take no search to find.
#[derive(Clone, Copy, Debug)]
pub struct Lane<'a> {
    values: &'a [Value],
    /// If present, the rows are these positions in `values`.
    codes: Option<&'a [u32]>,
    /// The distance from one row to the next; 0 if all rows are the same.
    step: usize,
    rows: usize,
}

impl<'a> Lane<'a> {
    /// Every `step`th of some values, from the first.
    #[inline]
    pub(crate) fn of_values(values: &'a [Value], step: usize) -> Self {
        Self { values, codes: None, step, rows: values.len().div_ceil(step) }
    }

    /// The entries of a dictionary that every `step`th code stands for.
    #[inline]
    pub(crate) fn of_codes(dictionary: &'a [Value], codes: &'a [u32], step: usize) -> Self {
        Self { values: dictionary, codes: Some(codes), step, rows: codes.len().div_ceil(step) }
    }

    /// One value, without end.
    #[inline]
    pub(crate) fn of_one(value: &'a Value) -> Self {
        Self::of_values(std::slice::from_ref(value), 1).first_repeated()
    }

    /// The first row, without end.
    #[inline]
    pub(crate) fn first_repeated(self) -> Self {
        Self { step: 0, rows: usize::MAX, ..self }
    }

    #[inline]
    pub(crate) fn at_most(self, rows: usize) -> Self {
        Self { rows: self.rows.min(rows), ..self }
    }

    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Whether it is known that all rows are the same.
    #[inline]
    pub(crate) fn repeats(&self) -> bool {
        self.step == 0
    }

    /// Visits the rows in turn, until one fails.
    #[inline]
    pub(crate) fn try_for_each<E>(
        &self,
        mut visit: impl FnMut(&'a Value) -> Result<(), E>,
    ) -> Result<(), E> {
        match self.as_slice() {
            Some(values) => values.iter().try_for_each(visit),
            None => (0..self.rows).try_for_each(|row| visit(&self.values[self.code(row)])),
        }
    }

    /// The first row whose value is accepted. Each entry of a small dictionary is tested only once.
    #[inline]
    pub(crate) fn position(&self, mut accepts: impl FnMut(&'a Value) -> bool) -> Option<usize> {
        let mut rows = 0..if self.repeats() { 1 } else { self.rows };
        if self.codes.is_none() || self.values.len() >= rows.len() {
            return rows.find(|&row| accepts(&self.values[self.code(row)]));
        }
        let accepted: Vec<_> = self.values.iter().map(accepts).collect();
        rows.find(|&row| accepted[self.code(row)])
    }

    /// Puts the values in every `stride`th slot. There must be a row for each.
    pub fn read_into(&self, slots: &mut [&'a Value], stride: usize) {
        let values = self.values;
        self.with_codes(slots, stride, |slot, code| *slot = &values[code]);
    }

    /// Adds a multiple of each code to every `stride`th sum. A lane of one value has the code 0.
    pub fn add_codes(&self, sums: &mut [u32], stride: usize, weight: u32) {
        self.with_codes(sums, stride, |sum, code| *sum += code as u32 * weight);
    }

    /// The common layouts each have a loop that the compiler can vectorise.
    #[inline]
    fn with_codes<T>(&self, slots: &mut [T], stride: usize, put: impl Fn(&mut T, usize)) {
        let slots = slots.iter_mut();
        let first = self.code(0);
        match (self.codes, self.step, stride) {
            (_, 0, 1) => slots.for_each(|slot| put(slot, first)),
            (None, 1, 1) => slots.enumerate().for_each(|(row, slot)| put(slot, row)),
            (Some(codes), 1, 1) => {
                slots.zip(codes).for_each(|(slot, &code)| put(slot, code as usize))
            }
            _ => {
                slots.step_by(stride).enumerate().for_each(|(row, slot)| put(slot, self.code(row)))
            }
        }
    }

    /// The position in `values` of a row's value.
    #[inline(always)]
    fn code(&self, row: usize) -> usize {
        self.codes.map_or(row * self.step, |codes| codes[row * self.step] as usize)
    }

    /// The rows, if they lie side by side.
    #[inline]
    pub(crate) fn as_slice(&self) -> Option<&'a [Value]> {
        (self.codes.is_none() && self.step == 1).then(|| &self.values[..self.rows])
    }
}

//! Which cells of a range count, and as what.

use std::cmp::Reverse;
use std::ops::Range;

use cellwise_base::{Area, Cell, Grid, Value};

use crate::{Context, RowState};

/// How a function departs from the rule of `SUM`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Filter {
    pub(crate) rows: SkipRows,
    /// Leaves out the cells that call `SUBTOTAL` or `AGGREGATE`.
    pub(crate) skips_subtotals: bool,
    pub(crate) skips_errors: bool,
    /// Reads text as 0, and a logical in a range, though not in an array, as 0 or 1.
    pub(crate) counts_all: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SkipRows {
    None,
    /// Those that a filter hides.
    Filtered,
    /// Those hidden in any way.
    Hidden,
}

impl Filter {
    pub(crate) const NONE: Self = Self {
        rows: SkipRows::None,
        skips_subtotals: false,
        skips_errors: false,
        counts_all: false,
    };

    /// Passes a state through the values that count, as [`Grid::visit`] gives them.
    #[inline]
    pub(super) fn try_fold<S: Copy, E>(
        self,
        cx: &dyn Context,
        grid: Grid,
        mut state: S,
        mut step: impl FnMut(S, &Value, usize) -> Result<S, E>,
    ) -> Result<S, E> {
        if let Some((column, top)) = grid.as_column().filter(|_| self == Self::NONE) {
            for (_, values) in column.runs(top, top + grid.rows() as u32 - 1) {
                state = fold_run(values, state, &mut step)?;
            }
            return Ok(state);
        }
        if let Some(values) = grid.as_row().filter(|_| self == Self::NONE) {
            for value in values.filter(|value| !value.is_blank()) {
                state = step(state, value, 1)?;
            }
            return Ok(state);
        }
        let mut captured = state;
        let mut visit = |value: &Value, times| step(captured, value, times).map(|it| captured = it);
        if self == Self::NONE { grid.visit(visit) } else { self.visit_some(cx, grid, &mut visit) }?;
        Ok(captured)
    }

    fn visit_some<E>(
        self,
        cx: &dyn Context,
        grid: Grid,
        visit: &mut dyn FnMut(&Value, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut visit = |value: &Value, times| match value {
            Value::Error(_) if self.skips_errors => Ok(()),
            Value::Text(_) if self.counts_all => visit(&Value::Number(0.0), times),
            Value::Bool(truth) if self.counts_all && grid.area().is_some() => {
                visit(&f64::from(*truth).into(), times)
            }
            _ => visit(value, times),
        };
        let by_place = self.skips_subtotals || self.rows != SkipRows::None;
        let Some(area) = grid.area().filter(|_| by_place) else { return grid.visit(visit) };
        let mut subtotals =
            AreaCursor::new(if self.skips_subtotals { cx.subtotals(area) } else { Vec::new() });
        let (rows, cols) = grid.distinct_shape();
        let mut visit_row = |row: usize, mut cols: Range<usize>| {
            let sheet_row = area.top + row as u32;
            if self.rows.skips(cx.row_state(area.sheet, sheet_row)) {
                return Ok(());
            }
            let subtotals = subtotals.crossing(sheet_row);
            cols.try_for_each(|col| {
                let cell = Cell::new(area.sheet, sheet_row, area.left + col as u32);
                let value = grid.get(row, col);
                let counts =
                    !value.is_blank() && !subtotals.iter().any(|nested| nested.contains(cell));
                if counts { visit(value, 1) } else { Ok(()) }
            })
        };
        match Grid::scattered(&[grid], (rows, cols)) {
            Some(filled) => {
                filled.into_iter().try_for_each(|(row, col)| visit_row(row, col..col + 1))
            }
            None => (0..rows).try_for_each(|row| visit_row(row, 0..cols)),
        }
    }
}

impl SkipRows {
    fn skips(self, state: RowState) -> bool {
        match self {
            Self::None => false,
            Self::Filtered => state == RowState::Filtered,
            Self::Hidden => state != RowState::Visible,
        }
    }
}

/// Areas, met from the top down.
struct AreaCursor {
    /// The nearest is last.
    ahead: Vec<Area>,
    open: Vec<Area>,
}

impl AreaCursor {
    fn new(mut ahead: Vec<Area>) -> Self {
        ahead.sort_unstable_by_key(|area| Reverse(area.top));
        Self { ahead, open: Vec::new() }
    }

    /// The areas that cross a row, which must lie below the last one asked for.
    fn crossing(&mut self, row: u32) -> &[Area] {
        self.open.extend(std::iter::from_fn(|| self.ahead.pop_if(|area| area.top <= row)));
        self.open.retain(|area| area.bottom >= row);
        &self.open
    }
}

/// Only in a plain loop, with no call near it, does the state stay in registers. That is four times
/// as fast.
#[inline(never)]
fn fold_run<S, E>(
    values: &[Value],
    state: S,
    step: &mut impl FnMut(S, &Value, usize) -> Result<S, E>,
) -> Result<S, E> {
    let mut filled = values.iter().filter(|value| !value.is_blank());
    filled.try_fold(state, |state, value| step(state, value, 1))
}

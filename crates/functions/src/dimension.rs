//! One piece of code for a function that works on rows and its twin that works on columns.

use crate::prelude::*;

/// Which lines of a rectangle are the items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dimension {
    Rows,
    Cols,
}

impl Dimension {
    /// Reads an argument that is `TRUE` for columns.
    pub(crate) fn by_column(by_column: bool) -> Self {
        if by_column { Self::Cols } else { Self::Rows }
    }

    /// The dimension along which a single row or column runs. One cell counts as a column.
    #[inline]
    pub(crate) fn of_line(shape: (usize, usize)) -> Option<Self> {
        match shape {
            (_, 1) => Some(Self::Rows),
            (1, _) => Some(Self::Cols),
            _ => None,
        }
    }

    /// Turns (row, column) into (item, place within the item), and back.
    #[inline]
    pub(crate) fn orient<T>(self, (a, b): (T, T)) -> (T, T) {
        if self == Self::Rows { (a, b) } else { (b, a) }
    }

    /// The number of items in that shape.
    #[inline]
    pub(crate) fn count(self, shape: (usize, usize)) -> usize {
        self.orient(shape).0
    }

    #[inline]
    pub(crate) fn get<'a>(self, grid: &Grid<'a>, item: usize, place: usize) -> &'a Value {
        let (row, col) = self.orient((item, place));
        grid.get(row, col)
    }

    /// Builds an array of `items` lines, each of `width` values.
    pub(crate) fn array(
        self,
        cx: &dyn Context,
        (items, width): (usize, usize),
        mut value_at: impl FnMut(usize, usize) -> Value,
    ) -> Result<Array> {
        let (rows, cols) = self.orient((items, width));
        cx.array(rows, cols, |row, col| {
            let (item, place) = self.orient((row, col));
            value_at(item, place)
        })
    }

    /// The array of those items of a grid.
    pub(crate) fn pick(self, cx: &dyn Context, grid: &Grid, items: &[usize]) -> Result<Array> {
        if let (Self::Rows, Some((column, top))) = (self, grid.as_column()) {
            cx.check_size(items.len(), 1)?;
            let values = items.iter().map(|&row| column.get(top + row as u32).clone());
            return Ok(Array::new(1, values.collect()));
        }
        let (_, stored_width) = self.orient(grid.distinct_shape());
        let value_at = |item: usize, place| self.get(grid, items[item], place).clone();
        let (rows, cols) = self.orient((items.len(), self.orient(grid.shape()).1));
        Ok(self.array(cx, (items.len(), stored_width), value_at)?.repeated_to(rows, cols))
    }
}

//! An argument that is cut down before it is read, so that a formula waits only for the cells that
//! it uses, and a part of a reference is still a reference.

use crate::convert::Input;
use crate::dimension::Dimension;
use crate::prelude::*;
use crate::{Class, elementwise};

/// A smaller part of an array is copied, and so does not keep the rest in memory.
const MIN_VIEWED: usize = 64;

/// A reference that has not been read, or values.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Region<'a> {
    Area(Area),
    Values(Grid<'a>),
}

impl<'a> Input<'a> for Region<'a> {
    const CLASS: Class = Class::Range;
    #[inline]
    fn from_operand(cx: &'a dyn Context, operand: &'a Operand) -> Result<Self> {
        match operand {
            Operand::Area(area) => Ok(Self::Area(*area)),
            _ => Grid::from_operand(cx, operand).map(Self::Values),
        }
    }
}

impl<'a> Region<'a> {
    #[inline]
    pub(crate) fn shape(self) -> (usize, usize) {
        match self {
            Self::Area(area) => (area.rows(), area.cols()),
            Self::Values(grid) => grid.shape(),
        }
    }

    /// A part, which must lie inside the region and not be empty.
    #[inline]
    pub(crate) fn slice(self, (row, col): (usize, usize), (rows, cols): (usize, usize)) -> Self {
        match self {
            Self::Area(area) => {
                let top = area.top + row as u32;
                let left = area.left + col as u32;
                let bottom = top + rows as u32 - 1;
                let right = left + cols as u32 - 1;
                Self::Area(Area { top, left, bottom, right, ..area })
            }
            Self::Values(grid) => Self::Values(grid.slice(row, col, rows, cols)),
        }
    }

    /// One row or column.
    #[inline]
    pub(crate) fn item(self, dimension: Dimension, item: usize) -> Self {
        let (_, width) = dimension.orient(self.shape());
        self.slice(dimension.orient((item, 0)), dimension.orient((1, width)))
    }

    #[inline]
    pub(crate) fn cell(self, position: (usize, usize)) -> Self {
        self.slice(position, (1, 1))
    }

    #[inline]
    pub(crate) fn read(self, cx: &'a dyn Context) -> Result<Grid<'a>> {
        match self {
            Self::Area(area) => cx.grid(area),
            Self::Values(grid) => Ok(grid),
        }
    }

    /// Reads one cell.
    #[inline]
    pub(crate) fn value(self, cx: &'a dyn Context, position: (usize, usize)) -> Result<Value> {
        Ok(self.cell(position).read(cx)?.get(0, 0).clone())
    }

    /// The reference, or the values.
    #[inline]
    pub(crate) fn to_operand(self, cx: &dyn Context) -> Result<Operand> {
        Ok(match self {
            Self::Area(area) => Operand::Area(area),
            Self::Values(grid) if grid.size() == 1 => grid.get(0, 0).clone().into(),
            Self::Values(grid)
                if grid.size() >= MIN_VIEWED
                    && cx.caches().is_some()
                    && let Some(view) = grid.to_view() =>
            {
                Operand::array(view)
            }
            Self::Values(grid) => {
                let copy = elementwise(cx, &[grid], |row, col| grid.get(row, col).clone())?;
                Operand::Array(copy.into())
            }
        })
    }
}

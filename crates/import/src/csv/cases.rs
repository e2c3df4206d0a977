//! Reading a table of scenarios, in which an empty field means something and an id is not a number.

use std::collections::VecDeque;

use cellwise_model::{Input, Result};

use super::doubts::Sums;
use super::reader::too_wide;
use super::records::Records;
use super::{Reader, Row};

impl Reader {
    /// Like [`Self::rows`], but a row of empty fields counts, unless it is one of several that pad
    /// the end of the file. In the `verbatim` columns, a field that reading would respell, such as
    /// `1.10`, is text.
    pub fn cases<'a>(
        &'a self,
        verbatim: &'a [usize],
    ) -> Result<impl Iterator<Item = Result<Row>> + 'a> {
        let width = self.header()?.len();
        let mut records = self.at_first_row()?;
        let mut ahead = VecDeque::new();
        let mut next = move || {
            if ahead.is_empty() {
                self.read_to_filled(&mut records, width, verbatim, &mut ahead)?;
            }
            Ok(ahead.pop_front().map(|mut row| {
                row.inputs.resize(width, Input::BLANK);
                row
            }))
        };
        Ok(self.until_error(std::iter::from_fn(move || next().transpose())))
    }

    /// Like [`Self::cases`], but a last row of totals is left out, and `left_out` gets its number.
    pub fn cases_without_totals<'a>(
        &'a self,
        verbatim: &'a [usize],
        mut left_out: impl FnMut(usize) + 'a,
    ) -> Result<impl Iterator<Item = Result<Row>> + 'a> {
        let mut rows = self.cases(verbatim)?.peekable();
        let mut sums = Sums::default();
        Ok(std::iter::from_fn(move || match rows.next()? {
            Ok(row) if rows.peek().is_none() && sums.are_in(&row) => {
                left_out(row.number);
                None
            }
            row => Some(row.inspect(|row| sums.add(row))),
        }))
    }

    fn read_to_filled(
        &self,
        records: &mut Records,
        width: usize,
        verbatim: &[usize],
        rows: &mut VecDeque<Row>,
    ) -> Result<()> {
        while records.advance_to_any()? {
            if records.is_blank_line() {
                continue;
            }
            let mut inputs = self.conventions.inputs(records)?;
            let filled = inputs.len();
            if filled > width {
                return Err(too_wide(records, width));
            }
            for &col in verbatim.iter().filter(|&&col| col < filled) {
                let field = self.conventions.text(records.text(col));
                // As text, a negative amount would be written with a guard.
                if !field.starts_with('-') && inputs[col].to_output().to_string() != field {
                    inputs[col] = field.into();
                }
            }
            rows.push_back(Row { number: records.row, inputs });
            if filled > 0 {
                return Ok(());
            }
        }
        if rows.len() > 1 {
            rows.clear();
        }
        Ok(())
    }
}

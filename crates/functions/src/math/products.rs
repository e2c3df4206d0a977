//! The sum of products, which arrays of conditions are most often put to.

use crate::element_map::{MIN_ROWS, MIN_SPARSE_ROWS, Positions, for_each_chunk};
use crate::numbers::{Total, growing};
use crate::prelude::*;

/// With more factors, regular numbers could overflow before they meet a zero.
const MAX_SPARSE_FACTORS: usize = 10;

/// The total of the products of some grids, in which whatever is not a number counts as 0.
pub(super) fn sum_of_products(cx: &dyn Context, factors: &[Grid]) -> Result<Total> {
    let shape = factors[0].shape();
    let is_lone_text = |grid: &Grid| grid.size() == 1 && grid.get(0, 0).as_text().is_some();
    if let Some(misfit) = factors.iter().position(|it| it.shape() != shape || is_lone_text(it)) {
        // An error in an earlier argument comes first.
        if misfit > 0 {
            add_products(cx, &mut Total::default(), &factors[..misfit])?;
        }
        return Err(CellError::Value);
    }
    if shape.0 >= MIN_SPARSE_ROWS
        && cx.caches().is_some()
        && let Some(total) = by_counts(factors).map(Ok).or_else(|| by_exceptions(cx, factors))
    {
        return total;
    }
    let add = |total: &mut Products, rest: &[Grid]| add_products(cx, &mut total.0, rest);
    growing::resume(cx, 0, factors, add, |total| total.0)
}

#[derive(Default)]
struct Products(Total);

fn by_counts(factors: &[Grid]) -> Option<Total> {
    let [only] = factors else { return None };
    crate::numbers::fold_by_counts(*only)
}

/// Multiplies only where the sparsest array, or every banded one, is not 0, or another may fail.
fn by_exceptions(cx: &dyn Context, factors: &[Grid]) -> Option<Result<Total>> {
    let is_zero = |value: &Value| value.ok().is_ok_and(|it| it.as_number().unwrap_or(0.0) == 0.0);
    let is_mostly_zero = |at: &usize| {
        factors[*at].as_array().and_then(Array::as_sparse).is_some_and(|it| is_zero(it.usual()))
    };
    let mut positions = Positions::new(factors[0].shape())?;
    let mut leader = None;
    if positions.add_overlap(factors, &mut |_, value| !is_zero(value)).is_none() {
        let mut by_count: Rest<_> = (0..factors.len()).collect();
        by_count.sort_by_key(|&at| positions.exception_count(factors[at]));
        let sparsest = *leader.insert(by_count.into_iter().find(is_mostly_zero)?);
        positions.add_exceptions(factors[sparsest])?;
    }
    let mut others = (0..factors.len()).filter(|&at| Some(at) != leader);
    if factors.len() > MAX_SPARSE_FACTORS || !others.all(|at| positions.add_irregular(factors[at]))
    {
        return None;
    }
    let mut total = Total::default();
    if !positions.listed.is_empty() {
        let picked: Vec<_> = factors.iter().map(|&factor| positions.pick(factor)).collect();
        let grids: Rest<_> = picked.iter().map(Grid::from).collect();
        if let Err(error) = add_products(cx, &mut total, &grids) {
            return Some(Err(error));
        }
    }
    // The last addition is special, so it matters whether it is of a zero.
    if positions.listed.last().is_none_or(|&last| last as usize + 1 < factors[0].size()) {
        total.add(0.0);
    }
    Some(Ok(total))
}

/// Adds the products of grids of one shape to a total.
fn add_products(cx: &dyn Context, total: &mut Total, factors: &[Grid]) -> Result<()> {
    let (all_rows, all_cols) = factors[0].shape();
    let shapes = factors.iter().map(Grid::distinct_shape);
    let (rows, cols) = shapes.fold((1, 1), |most, it| (most.0.max(it.0), most.1.max(it.1)));
    let mut products = vec![1.0; cx.check_size(rows, cols)?];
    for factor in factors {
        multiply(&mut products, factor.slice(0, 0, rows, cols))?;
    }
    let ends_in_zeros = || products[products.len() - cols..].iter().all(|&product| product == 0.0);
    if cols == all_cols && (rows == all_rows || ends_in_zeros()) {
        products.into_iter().for_each(|product| total.add(product));
        return Ok(());
    }
    let products = Array::new(cols, products.into_iter().map(Value::from).collect());
    let products = Operand::array(products.repeated_to(all_rows, all_cols));
    *total = Numbers::of(cx, &products).fold_onto(*total)?;
    Ok(())
}

fn multiply(mut products: &mut [f64], factors: Grid) -> Result<()> {
    if let Some(factors) = factors.as_slice() {
        return multiply_each(products, factors);
    }
    if factors.rows() < MIN_ROWS {
        return multiply_each(products, factors.values());
    }
    let mut outcome = Ok(());
    for_each_chunk([factors], factors.shape(), &mut |[factors]| {
        let products = products.split_off_mut(..factors.len()).unwrap_or_default();
        outcome = outcome.and(multiply_each(products, factors.iter().copied()));
    });
    outcome
}

fn multiply_each<'a>(
    products: &mut [f64],
    factors: impl IntoIterator<Item = &'a Value>,
) -> Result<()> {
    for (product, factor) in products.iter_mut().zip(factors) {
        *product *= factor.ok()?.as_number().unwrap_or(0.0);
    }
    Ok(())
}

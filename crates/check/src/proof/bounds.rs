//! What functions and operators can return, given what their arguments can be.

use cellwise_functions::{Function, Returns};
use cellwise_syntax::ast::BinaryOp;

use super::values::Values;

const NO_LIMIT: f64 = f64::INFINITY;

/// The least and the greatest value of an argument, if it is sure to be one number.
pub type Bounds = Option<(f64, f64)>;

/// The results of a worksheet function, apart from errors.
pub fn of_call(function: &Function, args: &[Bounds]) -> Values {
    match function.result {
        Returns::Number => {
            let (low, high) = of_numeric_call(function.name, args).unwrap_or((-NO_LIMIT, NO_LIMIT));
            Values::between(low, high)
        }
        Returns::Text => Values::texts(),
        Returns::Bool => Values::logicals(),
        _ => Values::anything(),
    }
}

fn of_numeric_call(name: &str, args: &[Bounds]) -> Option<(f64, f64)> {
    let all = || args.iter().copied();
    let nth = |position: usize| all().nth(position).flatten();
    Some(match name {
        "ABS" | "SQRT" | "EXP" | "LEN" | "SUMSQ" | "COUNT" | "COUNTA" | "COUNTBLANK"
        | "COUNTIF" | "COUNTIFS" => (0.0, NO_LIMIT),
        "FIND" | "SEARCH" | "MATCH" | "XMATCH" | "ROWS" | "COLUMNS" | "RANK" | "RANK.EQ" => {
            (1.0, NO_LIMIT)
        }
        "SIGN" | "SIN" | "COS" => (-1.0, 1.0),
        "RAND" => (0.0, 1.0),
        "RANDBETWEEN" => (nth(0)?.0.floor() - 1.0, nth(1)?.1.ceil() + 1.0),
        "MONTH" => (1.0, 12.0),
        "DAY" => (0.0, 31.0),
        "WEEKDAY" => (if args.len() == 1 { 1.0 } else { 0.0 }, 7.0),
        "HOUR" => (0.0, 23.0),
        "MINUTE" | "SECOND" => (0.0, 59.0),
        "MOD" => nth(1).filter(|(low, _)| *low > 0.0).map(|(_, high)| (0.0, high))?,
        "ROUND" | "ROUNDUP" | "ROUNDDOWN" | "INT" | "TRUNC" => {
            nth(0).filter(is_not_negative).map(|_| (0.0, NO_LIMIT))?
        }
        // These skip text and blanks, so only an argument that is sure to be a number bounds them.
        "MAX" => (
            all().flatten().map(|(low, _)| low).fold(-NO_LIMIT, f64::max),
            all().map(|bounds| bounds.map_or(NO_LIMIT, |(_, high)| high)).fold(-NO_LIMIT, f64::max),
        ),
        "MIN" => (
            all().map(|bounds| bounds.map_or(-NO_LIMIT, |(low, _)| low)).fold(NO_LIMIT, f64::min),
            all().flatten().map(|(_, high)| high).fold(NO_LIMIT, f64::min),
        ),
        _ => return None,
    })
}

/// The results of an operator, apart from errors. Arithmetic keeps only a sign, which rounding
/// cannot change.
pub fn of_operator(operator: BinaryOp, left: &Values, right: &Values) -> Values {
    use BinaryOp::*;
    let are_not_negative = || {
        [left, right]
            .iter()
            .all(|side| side.bounds().is_some_and(|bounds| is_not_negative(&bounds)))
    };
    match operator {
        Range | Intersect | Union => Values::anything(),
        Concat => Values::texts(),
        Add | Multiply | Divide | Power if are_not_negative() => Values::between(0.0, NO_LIMIT),
        Power if right.bounds() == Some((2.0, 2.0)) => Values::between(0.0, NO_LIMIT),
        Add | Subtract | Multiply | Divide | Power => Values::numbers(),
        Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual => Values::logicals(),
    }
}

/// The results of a minus sign, apart from errors.
pub fn of_negation(operand: &Values) -> Values {
    operand
        .bounds()
        .map_or_else(Values::numbers, |(low, high)| Values::between(0.0 - high, 0.0 - low))
}

fn is_not_negative(&(low, _): &(f64, f64)) -> bool {
    low >= 0.0
}

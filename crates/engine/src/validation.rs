//! Holding a value to its cell's data validation. What cannot be judged is allowed.

use std::fmt;
use std::sync::Arc;

use cellwise_base::{Area, Array, Cell, Value, compare};
use cellwise_model::features::{Comparison, ValidationKind as Kind, origin};
use cellwise_model::{Content, Formula, FormulaKind, Input, Validation};

use crate::Book;

/// A validation rule, ready to judge any number of values.
pub struct Rule {
    kind: Kind,
    operator: Comparison,
    operands: Vec<Operand>,
}

enum Operand {
    Number(f64),
    /// The choices of a list that is written out, between commas.
    Choices(String),
    Formula(Arc<Formula>),
}

impl Rule {
    /// Those of a sheet's rules that reach into an area, each with the part that it covers.
    pub fn within(validations: &[Validation], area: Area) -> Vec<(Area, Self)> {
        let mut found = Vec::new();
        for rule in validations {
            for cells in rule.areas.iter().filter_map(|covered| covered.intersect(area)) {
                found.push((cells, Self::new(rule)));
            }
        }
        found
    }

    fn new(rule: &Validation) -> Self {
        let operand = |text: &String| {
            let quoted = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            match (text.parse(), quoted.filter(|_| rule.kind == Kind::List)) {
                (_, Some(choices)) => Operand::Choices(choices.replace("\"\"", "\"")),
                (Ok(number), _) if f64::is_finite(number) => Operand::Number(number),
                _ => {
                    let kind = FormulaKind::Dynamic { rows: 1, cols: 1 };
                    Operand::Formula(Formula::new(
                        &**text,
                        origin(&rule.areas).unwrap_or_default(),
                        kind,
                    ))
                }
            }
        };
        let operands = rule.formulas.iter().map(operand).collect();
        Self { kind: rule.kind, operator: rule.operator, operands }
    }

    /// The formulas that judging a value computes.
    pub fn formulas(&self) -> impl Iterator<Item = &Arc<Formula>> {
        self.operands.iter().filter_map(|operand| match operand {
            Operand::Formula(formula) => Some(formula),
            _ => None,
        })
    }

    /// Whether Excel would let the value that is now in a cell be typed there.
    pub fn allows(&self, book: &mut Book, cell: Cell) -> bool {
        let value = book.cells(cell.sheet).get(cell.row, cell.col).clone();
        value.is_blank() || self.judge(book, cell, &value).unwrap_or(true)
    }

    fn judge(&self, book: &mut Book, cell: Cell, value: &Value) -> Option<bool> {
        let measure = match self.kind {
            Kind::Any => return None,
            Kind::List => return self.operands.first()?.offers(book, cell, value),
            Kind::Custom => {
                let verdict = self.operands.first()?.values(book, cell)?.get(0, 0).clone();
                return Some(verdict != Value::Bool(false) && verdict != Value::Number(0.0));
            }
            Kind::TextLength => Some(value.to_string().encode_utf16().count() as f64),
            Kind::Whole => value.as_number().filter(|number| number.fract() == 0.0),
            Kind::Decimal | Kind::Date | Kind::Time => value.as_number(),
        };
        let Some(measure) = measure else { return Some(false) };
        let mut bound = |at: usize| match self.operands.get(at)? {
            Operand::Number(number) => Some(*number),
            other => other.values(book, cell)?.get(0, 0).as_number(),
        };
        Some(match self.operator {
            Comparison::Between => (bound(0)?..=bound(1)?).contains(&measure),
            Comparison::NotBetween => !(bound(0)?..=bound(1)?).contains(&measure),
            Comparison::Equal => measure == bound(0)?,
            Comparison::NotEqual => measure != bound(0)?,
            Comparison::Less => measure < bound(0)?,
            Comparison::LessOrEqual => measure <= bound(0)?,
            Comparison::Greater => measure > bound(0)?,
            Comparison::GreaterOrEqual => measure >= bound(0)?,
        })
    }
}

impl Operand {
    fn values(&self, book: &mut Book, cell: Cell) -> Option<Arc<Array>> {
        match self {
            Self::Number(number) => Some(Array::new(1, vec![Value::Number(*number)]).into()),
            Self::Choices(_) => None,
            Self::Formula(formula) => {
                let result = book.evaluate(formula, cell);
                let failed = result.cause.is_some() || result.values.get(0, 0).ok().is_err();
                (!book.take_stopped() && !failed).then_some(result.values)
            }
        }
    }

    fn offers(&self, book: &mut Book, cell: Cell, value: &Value) -> Option<bool> {
        let is_it =
            |choice: &Value| !choice.is_blank() && compare::equal(choice, value) == Ok(true);
        let Self::Choices(choices) = self else {
            return Some(self.values(book, cell)?.stored().iter().any(is_it));
        };
        // Picking a choice types it, so "5%" offers 0.05.
        let types_it = |choice| match Input::typed(choice).content(book.calendar()) {
            Ok(Content::Constant(typed, _)) => is_it(&typed),
            _ => false,
        };
        let mut choices = choices.split(',').map(str::trim);
        Some(choices.any(|choice| value.as_text() == Some(choice) || types_it(choice)))
    }
}

/// What the rule wants, such as "a whole number between 1 and 5".
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let operand = |at: usize| match self.operands.get(at) {
            Some(Operand::Number(number)) => Value::Number(*number).to_string(),
            Some(Operand::Choices(choices)) => choices.clone(),
            Some(Operand::Formula(formula)) => cellwise_syntax::to_display(formula.text()),
            None => "a bound".into(),
        };
        let first = operand(0);
        let second = operand(1);
        let what = match self.kind {
            Kind::Any => return f.write_str("anything"),
            Kind::List => return write!(f, "one of {first}"),
            Kind::Custom => return write!(f, "{first} to be TRUE"),
            Kind::Whole => "a whole number",
            Kind::Decimal => "a number",
            Kind::Date => "a date whose serial is",
            Kind::Time => "a time whose serial is",
            Kind::TextLength => "a length",
        };
        match self.operator {
            Comparison::Between => write!(f, "{what} between {first} and {second}"),
            Comparison::NotBetween => write!(f, "{what} not between {first} and {second}"),
            Comparison::Equal => write!(f, "{what} = {first}"),
            Comparison::NotEqual => write!(f, "{what} <> {first}"),
            Comparison::Less => write!(f, "{what} < {first}"),
            Comparison::LessOrEqual => write!(f, "{what} <= {first}"),
            Comparison::Greater => write!(f, "{what} > {first}"),
            Comparison::GreaterOrEqual => write!(f, "{what} >= {first}"),
        }
    }
}

//! The forms that evaluate only the argument that they choose, unless an array does the choosing.

use cellwise_base::{CellError, Value, compare};
use cellwise_functions::{Decided, Operand, elementwise};
use smallvec::SmallVec;

use super::{Evaluator, Scope};
use crate::program::{Branches, Node};

impl Evaluator<'_> {
    pub(super) fn branches(&self, branches: &Branches, scope: &Scope) -> Operand {
        let subject = branches.subject.as_ref().map(|subject| self.operand(subject, scope));
        self.first_case(subject.as_ref(), &branches.cases, &branches.otherwise, scope)
    }

    fn first_case(
        &self,
        subject: Option<&Operand>,
        mut cases: &[(Node, Node)],
        otherwise: &Node,
        scope: &Scope,
    ) -> Operand {
        while let Some((test, result)) = cases.split_off_first() {
            let holds = if subject.is_none() && self.is_typed(test, scope) {
                self.truth(test, scope)
            } else {
                let mut test = self.operand(test, scope);
                if let Some(subject) = subject {
                    test = self.test([subject, &test], |[a, b]| is_case(a, b));
                }
                if let Some(holds) = only_element(&test).map(Value::to_bool) {
                    let chosen = match holds {
                        Ok(true) => self.operand(result, scope),
                        Ok(false) => self.first_case(subject, cases, otherwise, scope),
                        Err(error) => error.into(),
                    };
                    return self.chosen_by_array(&test, chosen);
                }
                if test.is_plural() {
                    let result = self.operand(result, scope);
                    let rest = self.first_case(subject, cases, otherwise, scope);
                    return self.map_sparsely([&test, &result, &rest], pick, decide_pick);
                }
                self.single(&test).to_bool()
            };
            match holds {
                Ok(true) => return self.operand(result, scope),
                Ok(false) => {}
                Err(error) => return error.into(),
            }
        }
        self.operand(otherwise, scope)
    }

    pub(super) fn choose(&self, index: &Node, choices: &[Node], scope: &Scope) -> Operand {
        let position = |index: &Value| {
            let position = (self.to_number(index)? as usize).wrapping_sub(1);
            if position < choices.len() { Ok(position) } else { Err(CellError::Value) }
        };
        let index = self.operand(index, scope);
        if !index.is_plural() {
            let chosen = position(self.single(&index));
            return chosen.map_or_else(Operand::from, |at| self.operand(&choices[at], scope));
        }
        if let Some(only) = only_element(&index) {
            let chosen = position(only);
            let chosen = chosen.map_or_else(Operand::from, |at| self.operand(&choices[at], scope));
            return self.chosen_by_array(&index, chosen);
        }
        let choices: Vec<_> = choices.iter().map(|choice| self.operand(choice, scope)).collect();
        let grids = choices.iter().chain([&index]).map(|operand| operand.grid(self));
        let array = grids.collect::<Result<Vec<_>, _>>().and_then(|grids| {
            elementwise(self, &grids, |row, col| {
                let chosen = position(grids[choices.len()].broadcast(row, col));
                chosen.map(|at| grids[at].broadcast(row, col).clone()).into()
            })
        });
        array.map_or_else(Operand::from, Operand::array)
    }

    /// An array of one element runs only the branch that it chooses, so a recursion can end on it.
    /// The result is still an array.
    fn chosen_by_array(&self, chooser: &Operand, chosen: Operand) -> Operand {
        match chosen {
            Operand::Lambda(_) => chosen,
            _ => self.map([chooser, &chosen], |[_, value]| value.clone().or_zero()),
        }
    }

    pub(super) fn catch(
        &self,
        parts: &[Node; 2],
        only: Option<CellError>,
        scope: &Scope,
    ) -> Operand {
        let caught = |value: &Value| value.ok().is_err_and(|error| only.is_none_or(|e| e == error));
        let [value, fallback] = parts;
        let value = self.operand(value, scope);
        if only_element(&value).is_some_and(|only| !caught(only)) {
            return value;
        }
        if value.is_plural() {
            let operands = [&value, &self.operand(fallback, scope)];
            if let [Operand::Array(array), Operand::Value(fallback)] = operands
                && let Some(replaced) = array.with_errors_replaced(|error| {
                    if caught(error) { fallback } else { error }.clone()
                })
            {
                return Operand::array(replaced);
            }
            return self.map_sparsely(
                operands,
                |[value, fallback]| if caught(value) { fallback } else { value }.clone(),
                |[value, _]| match value {
                    Some(value) => (!caught(value)).then(|| Decided::Always(value.clone())),
                    None => Some(Decided::Follows(0, SmallVec::new())),
                },
            );
        }
        match self.first(value) {
            value if !caught(&value) => value.into(),
            _ => match self.operand(fallback, scope) {
                fallback if fallback.is_plural() => fallback,
                fallback => self.first(fallback).into(),
            },
        }
    }
}

fn only_element(operand: &Operand) -> Option<&Value> {
    match operand {
        Operand::Array(array) if (array.rows(), array.cols()) == (1, 1) => Some(array.get(0, 0)),
        _ => None,
    }
}

/// Whether a case of `SWITCH` fits. Unlike `=`, it takes a blank for 0 but not for `""` or `FALSE`.
#[inline]
fn is_case(subject: &Value, case: &Value) -> Result<bool, CellError> {
    match (subject, case) {
        (Value::Blank, Value::Text(_) | Value::Bool(_))
        | (Value::Text(_) | Value::Bool(_), Value::Blank) => Ok(false),
        _ => compare::equal(subject, case),
    }
}

/// One element of an `IF` over arrays. A blank that it chooses is 0: `=MIN(IF({1;1},A1:A2))`.
#[inline(always)]
fn pick([test, result, rest]: [&Value; 3]) -> Value {
    match test.to_bool() {
        Ok(holds) => if holds { result } else { rest }.clone().or_zero(),
        Err(error) => error.into(),
    }
}

/// The branch that is not chosen does not matter.
fn decide_pick(known: [Option<&Value>; 3]) -> Option<Decided> {
    let chosen = match known[0]?.to_bool() {
        Ok(true) => 1,
        Ok(false) => 2,
        Err(error) => return Some(Decided::Always(error.into())),
    };
    Some(match known[chosen] {
        Some(value) => Decided::Always(value.clone().or_zero()),
        None => Decided::Follows(chosen, SmallVec::new()),
    })
}

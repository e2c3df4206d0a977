//! The description of a function, as `#[function]` writes it.

use std::fmt;

use cellwise_base::CellError;

use crate::arrays::nested;
use crate::{Context, Operand, lift};

/// The most arguments that Excel allows in a call.
const MAX_ARGUMENTS: usize = 255;

/// A worksheet function.
pub struct Function {
    pub name: &'static str,
    /// What precedes the name in a file, such as `_xlfn.`.
    pub prefix: &'static str,
    /// Markdown, with examples in `formula` blocks.
    pub docs: &'static str,
    pub parameters: &'static [Parameter],
    pub result: Returns,
    /// Whether its range arguments are array formulas even in a plain cell.
    pub takes_arrays: bool,
    pub volatile: bool,
    pub(crate) lifting: Lifting,
    pub(crate) adapter: fn(&dyn Context, &[Operand]) -> Result<Operand, CellError>,
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub name: &'static str,
    pub class: Class,
    pub arity: Arity,
}

/// What a parameter does with more than one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// The function is called for each. In a plain formula a range is intersected first.
    Scalar,
    /// The function is called for each value of an array, but a range is `#VALUE!`.
    Strict,
    /// It takes them all; but the function is called for each of an array of references.
    Range,
}

/// What comes of an array where one value is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lifting {
    /// The function is called for each element.
    Each,
    /// An array as the first argument leaves the others only their first values.
    KeyAlone,
    /// An array of keys has the default, which is the fourth argument, go along with it.
    WithDefault,
    /// Only the first element gives a result, and the others 0.
    FirstOnly,
    /// Each element gives `#VALUE!`.
    Refused,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    Required,
    Optional,
    /// Any number of times, in turn with the other repeated parameters.
    Repeated,
}

/// What a function returns when it does not fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Returns {
    Number,
    Text,
    Bool,
    /// One value of any type.
    Value,
    Array,
    /// Anything, perhaps a reference.
    Any,
}

impl Function {
    /// Whether it can be called with that many arguments.
    pub fn accepts(&self, count: usize) -> bool {
        let repeated = self.count(Arity::Repeated);
        let once = self.parameters.len() - repeated;
        count >= self.count(Arity::Required)
            && (count <= once
                || (repeated > 0
                    && count <= MAX_ARGUMENTS
                    && (count - once).is_multiple_of(repeated)))
    }

    /// The class of the argument at `position`.
    #[inline]
    pub fn class(&self, position: usize) -> Class {
        let parameter = self.parameters.get(position).or_else(|| {
            let repeated = self.count(Arity::Repeated);
            let once = self.parameters.len() - repeated;
            self.parameters.get(once + (position - once).checked_rem(repeated)?)
        });
        parameter.map_or(Class::Range, |parameter| parameter.class)
    }

    /// Calls it, once for each element where a parameter that takes one value is given many.
    pub fn call(&self, cx: &dyn Context, args: &[Operand]) -> Operand {
        if (0..args.len()).any(|position| self.lifts(position, &args[position])) {
            lift::call_for_each(self, cx, args).unwrap_or_else(Operand::from)
        } else {
            self.call_once(cx, args)
        }
    }

    /// Calls it with arguments that are known to need no lifting.
    #[inline]
    pub fn call_once(&self, cx: &dyn Context, args: &[Operand]) -> Operand {
        (self.adapter)(cx, args).unwrap_or_else(|error| match args {
            [Operand::Lambda(_), ..] if error == CellError::Value => {
                nested::retry(self, cx, args).unwrap_or_else(Operand::from)
            }
            _ => error.into(),
        })
    }

    /// Whether an array where it takes one value makes its result an array of references.
    pub fn makes_references(&self) -> bool {
        self.volatile && self.result == Returns::Any
    }

    pub(crate) fn lifts(&self, position: usize, arg: &Operand) -> bool {
        arg.is_plural()
            && match self.class(position) {
                Class::Scalar => true,
                Class::Strict => matches!(arg, Operand::Array(_)),
                Class::Range => {
                    // `ROW(IF(A1:B1,A1:B1))` has an error for each value that is no reference.
                    let wants_each =
                        || self.result == Returns::Any && self.needs_reference(position);
                    matches!(arg, Operand::Array(array) if array.has_references() || wants_each())
                }
            }
    }

    pub(crate) fn count(&self, arity: Arity) -> usize {
        self.parameters.iter().filter(|parameter| parameter.arity == arity).count()
    }
}

/// Shows the signature, such as `ROUND(number, digits)`.
impl fmt::Display for Function {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut parts: Vec<_> = (self.parameters.iter())
            .map(|Parameter { name, arity, .. }| match arity {
                Arity::Required => (*name).to_owned(),
                Arity::Optional => format!("[{name}]"),
                Arity::Repeated => format!("{name}..."),
            })
            .collect();
        parts.dedup();
        write!(f, "{}({})", self.name, parts.join(", "))
    }
}

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name)
    }
}

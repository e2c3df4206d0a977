//! Variables, lambdas, defined names and the user's own functions: all that is called by name.

use std::sync::Arc;

use cellwise_base::{Array, CellError, Value, work};
use cellwise_functions::{Arity, Cause, Context, Function, Lambda, Operand};
use smallvec::SmallVec;

use super::stack::{is_stack_spent, with_stack};
use super::{CALL_WORK, Evaluator, PLACEHOLDER};
use crate::manual::service_prefix;
use crate::program::{Definition, NameId, Node, NodeKind, UNKNOWN, Variables};

/// How deep lambdas and defined names may call each other. Excel stops at about 5,500.
pub const MAX_CALL_DEPTH: u32 = 10_000;

const CALLS_BETWEEN_POLLS: u32 = 4096;
/// The least work of calling a function of the user's own.
const FOREIGN_WORK: usize = 1000;

/// The variables of one `LET` or one call, within those around it. It lives on the stack.
pub(super) struct Scope<'s> {
    values: &'s [Operand],
    /// More than the values if optional arguments were left out.
    variables: usize,
    outer: Option<&'s Scope<'s>>,
    /// The variables, here or further out, that may hold more than one value.
    plural: Variables,
}

impl<'s> Scope<'s> {
    pub(super) const EMPTY: &'static Scope<'static> =
        &Scope { values: &[], variables: 0, outer: None, plural: UNKNOWN };

    /// The scope within this one of that many variables, the first of which have those values.
    #[inline]
    fn with(&'s self, values: &'s [Operand], variables: usize) -> Self {
        let is_plural = |at| match values.get(at) {
            None | Some(Operand::Value(_) | Operand::Omitted) => false,
            Some(Operand::Area(area)) => !area.is_cell(),
            Some(_) => true,
        };
        let plural = (0..variables)
            .fold(self.plural, |outer, at| outer << 1 | Variables::from(is_plural(at)));
        Self { values, variables, outer: Some(self), plural: plural | UNKNOWN }
    }

    /// Whether a node gives only one value here.
    #[inline]
    pub(super) fn is_scalar(&self, node: &Node) -> bool {
        node.scalar_unless & self.plural == 0
    }

    /// The variable with `depth` others declared after it.
    #[inline]
    pub(super) fn variable(&self, mut depth: usize) -> &'s Operand {
        static OMITTED: Operand = Operand::Omitted;
        let mut scope = self;
        while let Some(outer) = scope.outer.filter(|_| depth >= scope.variables) {
            depth -= scope.variables;
            scope = outer;
        }
        scope.values.get(scope.variables.wrapping_sub(depth + 1)).unwrap_or(&OMITTED)
    }

    /// Every variable, outermost first.
    fn capture(&self) -> Vec<Operand> {
        let scopes = std::iter::successors(Some(self), |scope| scope.outer);
        let count = scopes.map(|scope| scope.variables).sum();
        (0..count).rev().map(|depth| self.variable(depth).clone()).collect()
    }
}

enum Callable {
    /// The code, and the variables that were in scope where it was made.
    Closure(Arc<Definition>, Vec<Operand>),
    Builtin(&'static Function),
}

/// A closure can hold a closure, a million deep.
impl Drop for Callable {
    fn drop(&mut self) {
        let Self::Closure(_, captured) = self else { return };
        while let Some(mut operand) = captured.pop() {
            if let Operand::Lambda(lambda) = &mut operand
                && let Some(Self::Closure(_, inner)) =
                    Arc::get_mut(lambda).and_then(|lambda| lambda.body.downcast_mut())
            {
                captured.append(inner);
            }
        }
    }
}

pub(super) fn closure(definition: &Arc<Definition>, scope: &Scope) -> Operand {
    let body = Box::new(Callable::Closure(Arc::clone(definition), scope.capture()));
    Operand::Lambda(Arc::new(Lambda { required: definition.required, builtin: None, body }))
}

pub(super) fn builtin(function: &'static Function) -> Operand {
    let required = function.parameters.iter().filter(|each| each.arity == Arity::Required).count();
    let body = Box::new(Callable::Builtin(function));
    Operand::Lambda(Arc::new(Lambda { required, builtin: Some(function.name), body }))
}

/// Whether a lambda that is given cells looks only at their values.
pub(super) fn takes_by_value(lambda: &Lambda) -> bool {
    match lambda.body.downcast_ref() {
        Some(Callable::Closure(definition, _)) => definition.takes_by_value(),
        Some(Callable::Builtin(function)) => crate::program::reads_values(function),
        None => false,
    }
}

impl Evaluator<'_> {
    pub(super) fn let_form(&self, nodes: &[Node], body: &Node, scope: &Scope) -> Operand {
        let mut values = SmallVec::<[Operand; 6]>::new();
        for node in nodes {
            let value = self.operand(node, &scope.with(&values, values.len()));
            values.push(value);
        }
        self.operand(body, &scope.with(&values, values.len()))
    }

    pub(super) fn name(&self, id: NameId) -> Operand {
        self.nested(|| self.operand(self.formula_of(id), Scope::EMPTY))
    }

    fn formula_of(&self, id: NameId) -> &Node {
        &self.structure.catalog.bound(&self.structure.model, id).program.root
    }

    pub(super) fn invoke(&self, callee: &Node, args: &[Node], scope: &Scope) -> Operand {
        // A lambda that is called by its name, or where it is written, needs no closure.
        let (code, outer) = match callee.kind {
            NodeKind::Name(id) => (self.formula_of(id), Scope::EMPTY),
            _ => (callee, scope),
        };
        if let NodeKind::Lambda(definition) = &code.kind {
            return self.with_operands(args, scope, |args| self.apply(definition, outer, args));
        }
        match self.operand(callee, scope) {
            Operand::Lambda(lambda) => {
                self.with_operands(args, scope, |args| self.call_lambda(&lambda, args))
            }
            Operand::Value(Value::Error(error)) => error.into(),
            Operand::Area(_) => CellError::Ref.into(),
            _ => CellError::Value.into(),
        }
    }

    pub(super) fn call_lambda(&self, lambda: &Lambda, args: &[Operand]) -> Operand {
        match lambda.body.downcast_ref() {
            Some(Callable::Builtin(function)) if function.accepts(args.len()) => {
                self.nested(|| function.call(self, args))
            }
            Some(Callable::Closure(definition, captured)) => {
                self.apply(definition, &Scope::EMPTY.with(captured, captured.len()), args)
            }
            _ => CellError::Value.into(),
        }
    }

    fn apply(&self, definition: &Definition, outer: &Scope, args: &[Operand]) -> Operand {
        if !(definition.required..=definition.parameters).contains(&args.len()) {
            return CellError::Value.into();
        }
        let scope = outer.with(args, definition.parameters);
        self.nested(|| self.operand(&definition.body, &scope))
    }

    pub(super) fn call_foreign(&self, name: &str, args: &[Node], scope: &Scope) -> Operand {
        let args: Vec<_> = args.iter().map(|arg| self.operand(arg, scope)).collect();
        let Some(function) = self.structure.environment.function(name) else {
            let cause = match name {
                "_FV" | "FIELDVALUE" => Cause::LinkedData,
                _ if service_prefix(name).is_some() => Cause::OutsideService(name.to_owned()),
                _ => Cause::UnknownFunction(name.to_owned()),
            };
            return self.give_up(cause).into();
        };
        // Nothing says that the user's function gives the same twice.
        self.depends_on_caller.set(true);
        work::add(FOREIGN_WORK);
        let arrays = args.iter().map(|arg| self.to_array(arg).map(Arc::unwrap_or_clone));
        match arrays.collect::<Result<Vec<Array>, _>>() {
            _ if self.halted.get() => PLACEHOLDER.into(),
            Err(error) => error.into(),
            Ok(arrays) => match function(&arrays) {
                Ok(result) if (result.rows(), result.cols()) == (1, 1) => {
                    result.get(0, 0).clone().into()
                }
                Ok(result) => Operand::array(result),
                Err(reason) => self.give_up(Cause::UserFunction(name.to_owned(), reason)).into(),
            },
        }
    }

    /// Goes one call deeper, within the limit, and gives an endless loop a chance to be stopped.
    fn nested(&self, evaluate: impl FnOnce() -> Operand) -> Operand {
        work::add(CALL_WORK);
        let depth = self.call_depth.get();
        let calls = self.calls.get().wrapping_add(1);
        self.calls.set(calls);
        if depth >= MAX_CALL_DEPTH || is_stack_spent() {
            self.give_up(Cause::Limit(format!("{depth} nested calls of lambdas or names")));
        } else if calls.is_multiple_of(CALLS_BETWEEN_POLLS) && self.watch.poll() {
            self.note(|_| self.halted.set(true));
        }
        if self.halted.get() {
            return PLACEHOLDER.into();
        }
        self.call_depth.set(depth + 1);
        let result = with_stack(evaluate);
        self.call_depth.set(depth);
        result
    }
}

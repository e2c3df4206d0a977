//! Binding calls: of worksheet functions, of the lazy forms such as `IF`, and of lambdas.

use std::sync::Arc;

use cellwise_base::{CellError, Value};
use cellwise_functions::{Class, Function, Returns};
use cellwise_syntax::ast::{Expr, ExprKind, Identifier};

use super::{Binder, Branches, Definition, Mode, Node, NodeKind};
use crate::manual::{Form, find_form};

const TAKE_LAMBDAS: [&str; 8] =
    ["BYCOL", "BYROW", "GROUPBY", "MAKEARRAY", "MAP", "PIVOTBY", "REDUCE", "SCAN"];

const FLEETING: [&str; 7] = ["CELL", "INFO", "NOW", "RAND", "RANDARRAY", "RANDBETWEEN", "TODAY"];

impl Binder<'_> {
    pub(super) fn call(&mut self, name: Identifier, args: &[Expr], mode: Mode) -> Node {
        let is_variable = name.prefix.eq_ignore_ascii_case("_xlpm.");
        if !is_variable && !name.prefix.eq_ignore_ascii_case("_xll.") {
            if let Some(function) = cellwise_functions::find(name.name) {
                self.traits.may_be_misspelled |= name.prefix.len() != function.prefix.len();
                return match function.accepts(args.len()) {
                    true if function.name == "GETPIVOTDATA" && has_table_first(args) => {
                        self.function(function, &[args[1].clone(), args[0].clone()], mode)
                    }
                    true => self.function(function, args, mode),
                    false => self.refused_call(function.name),
                };
            }
            if let Some(entry) = find_form(name.name) {
                self.traits.may_be_misspelled |= name.prefix.len() != entry.prefix.len();
                let node = self.form(entry.form, args, mode).map(Node::from);
                return node.unwrap_or_else(|| self.refused_call(entry.name));
            }
        }
        match self.find_name(None, name) {
            Some(callee) => NodeKind::Invoke(Box::new(callee), self.arguments(args)),
            None => self.foreign(name, args),
        }
        .into()
    }

    /// A call of anything but a bare name.
    pub(super) fn invocation(&mut self, callee: &Expr, args: &[Expr]) -> NodeKind {
        match &callee.kind {
            // `[1]!Fee(2)` calls a macro of an add-in.
            ExprKind::Name(Some(qualifier), name) if self.is_of_add_in(qualifier, *name) => {
                self.foreign(*name, args)
            }
            _ => NodeKind::Invoke(Box::new(self.bind(callee, Mode::Array)), self.arguments(args)),
        }
    }

    fn foreign(&mut self, name: Identifier, args: &[Expr]) -> NodeKind {
        self.traits.volatile = true;
        self.traits.is_fleeting = true;
        self.traits.may_be_misspelled |= name.prefix.is_empty();
        NodeKind::Foreign(name.name.to_uppercase().into(), self.arguments(args))
    }

    /// A function passed as a value, as in `BYROW(A1:C9,SUM)`.
    pub(super) fn function_by_name(&mut self, name: &str) -> Option<Node> {
        if let Some(function) = cellwise_functions::find(name) {
            self.note_traits(function);
            return Some(NodeKind::Builtin(function).into());
        }
        let call = match find_form(name)?.form {
            Form::If => "IF(ISOMITTED(z),IF(x,y),IF(x,y,z))",
            Form::IfError => "IFERROR(x,y)",
            Form::IfNa => "IFNA(x,y)",
            _ => return None,
        };
        let text = format!("LAMBDA(x,[y],[z],IF(ISOMITTED(y),#VALUE!,{call}))");
        // Probes are for places in the formula's own text.
        let probes = self.probes.take();
        let lambda = self.formula(&text, Mode::Array);
        self.probes = probes;
        Some(lambda)
    }

    fn refused_call(&mut self, name: &str) -> Node {
        let usage = crate::manual::signature_of(name).map(|call| format!("; it is {call}"));
        self.malformed(format!("{name} cannot take these arguments{}", usage.unwrap_or_default()))
    }

    fn note_traits(&mut self, function: &Function) {
        let takes_ranges = || function.parameters.iter().any(|each| each.class == Class::Range);
        self.traits.volatile |= function.volatile;
        self.traits.reads_unknown |=
            function.volatile && (function.result == Returns::Any || takes_ranges());
        self.traits.is_fleeting |= function.volatile && FLEETING.contains(&function.name);
        self.traits.subtotal |= matches!(function.name, "SUBTOTAL" | "AGGREGATE");
    }

    fn function(&mut self, function: &'static Function, args: &[Expr], mode: Mode) -> Node {
        self.note_traits(function);
        let forces = function.takes_arrays && mode == Mode::Intersecting;
        let outer = self.takes_lambdas;
        self.takes_lambdas |= TAKE_LAMBDAS.contains(&function.name);
        let args: Box<[Node]> = (args.iter().enumerate())
            .map(|(position, arg)| match function.class(position) {
                Class::Scalar if mode != Mode::Array && takes_first(function, position) => {
                    self.first_only(arg, mode)
                }
                Class::Scalar => self.single(arg, mode),
                // Only an array formula gives `TRANSPOSE` more than one cell of a range.
                Class::Range if mode != Mode::Array && function.name == "TRANSPOSE" => {
                    self.single(arg, Mode::Intersecting)
                }
                Class::Range if forces => self.bind(arg, Mode::Forced),
                Class::Range | Class::Strict => self.bind(arg, mode),
            })
            .collect();
        self.takes_lambdas = outer;
        self.traits.reads_unknown |= stretches_a_range(function, &args);
        let takes_a_range = args.iter().any(|arg| !arg.scalar);
        let call = NodeKind::Call { function, args }.into();
        // In a plain formula `SUM(ROW(A1:A3))` is 1.
        if mode == Mode::Intersecting && takes_a_range && matches!(function.name, "ROW" | "COLUMN")
        {
            self.intersects = true;
            return NodeKind::First(Box::new(call)).into();
        }
        call
    }

    /// Binds an argument of which a plain formula takes only the first value: `SUM(INDEX(A:A,{2,3}))`
    /// is `A2`. Passing the array through `IF`, `N` or `T` is the known way round that.
    fn first_only(&mut self, arg: &Expr, mode: Mode) -> Node {
        let node = self.single(arg, mode);
        let frees_array = |part: &Expr| match part.kind {
            ExprKind::Call(name, _) => {
                ["IF", "N", "T"].iter().any(|known| name.name.eq_ignore_ascii_case(known))
            }
            _ => false,
        };
        if node.scalar || arg.contains(&frees_array) {
            return node;
        }
        self.intersects = true;
        NodeKind::First(Box::new(node)).into()
    }

    /// Nothing, if the form cannot take those arguments.
    fn form(&mut self, form: Form, args: &[Expr], mode: Mode) -> Option<NodeKind> {
        let test_mode = if mode == Mode::Forced { Mode::Intersecting } else { mode };
        Some(match (form, args) {
            (Form::If, [_, _] | [_, _, _]) => {
                self.branches(None, args, NodeKind::Constant(false.into()).into(), test_mode, mode)
            }
            (Form::Ifs, [_, _, ..]) if args.len().is_multiple_of(2) => {
                self.branches(None, args, CellError::NA.into(), mode, mode)
            }
            (Form::Switch, [subject, cases @ ..]) if cases.len() >= 2 => {
                let subject = self.single(subject, mode);
                self.branches(Some(subject), cases, CellError::NA.into(), mode, mode)
            }
            (Form::Choose, [index, choices @ ..]) if !choices.is_empty() => NodeKind::Choose(
                Box::new(self.single(index, test_mode)),
                choices.iter().map(|choice| self.result(choice, mode)).collect(),
            ),
            (Form::IfError | Form::IfNa, [value, fallback]) => NodeKind::Catch(
                Box::new([self.single(value, mode), self.single(fallback, mode)]),
                (form == Form::IfNa).then_some(CellError::NA),
            ),
            (Form::Let, [pairs @ .., body]) if args.len() >= 3 && pairs.len().is_multiple_of(2) => {
                self.scoped(|binder| binder.let_form(pairs, body))?
            }
            (Form::Lambda, [parameters @ .., body]) => {
                self.scoped(|binder| binder.lambda(parameters, body))?
            }
            _ => return None,
        })
    }

    /// `args` are tests and results in turn, and perhaps a last result in place of `otherwise`.
    fn branches(
        &mut self,
        subject: Option<Node>,
        args: &[Expr],
        otherwise: Node,
        test_mode: Mode,
        mode: Mode,
    ) -> NodeKind {
        let (pairs, last) = args.as_chunks();
        let cases = (pairs.iter())
            .map(|[test, result]| (self.single(test, test_mode), self.result(result, mode)))
            .collect();
        let otherwise = last.first().map_or(otherwise, |last| self.result(last, mode));
        NodeKind::Branches(Box::new(Branches { subject, cases, otherwise }))
    }

    /// A result that is left empty is a blank: `IF(TRUE,)` equals both 0 and "".
    fn result(&mut self, expr: &Expr, mode: Mode) -> Node {
        match expr.kind {
            ExprKind::Omitted => self.probe(expr, NodeKind::Constant(Value::Blank).into(), false),
            _ => self.bind(expr, mode),
        }
    }

    fn let_form(&mut self, pairs: &[Expr], body: &Expr) -> Option<NodeKind> {
        let mut values = Vec::new();
        for [name, value] in pairs.as_chunks().0 {
            let before = self.contents;
            values.push(self.bind(value, Mode::Array));
            self.declare(name, self.contents.has_large_since(before))?;
        }
        Some(NodeKind::Let(values.into(), Box::new(self.bind(body, Mode::Array))))
    }

    fn lambda(&mut self, parameters: &[Expr], body: &Expr) -> Option<NodeKind> {
        self.variable_notes.first_own = self.variables.len();
        let mut required = 0;
        for (position, parameter) in parameters.iter().enumerate() {
            if !self.declare(parameter, false)?.prefix.eq_ignore_ascii_case("_xlop.") {
                required = position + 1;
            }
        }
        let body = self.root(body, Mode::Array);
        Some(NodeKind::Lambda(Arc::new(Definition {
            parameters: parameters.len(),
            required,
            body,
        })))
    }

    fn declare<'e>(&mut self, variable: &Expr<'e>, is_large: bool) -> Option<Identifier<'e>> {
        let ExprKind::Name(None, identifier) = variable.kind else { return None };
        self.traits.may_be_misspelled |= identifier.prefix.is_empty();
        self.variables.push(identifier.name.to_owned());
        self.variable_notes.are_large.push(is_large);
        Some(identifier)
    }

    fn scoped<T>(&mut self, bind: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.variables.len();
        let first_own = self.variable_notes.first_own;
        let bound = bind(self);
        self.variables.truncate(outer);
        self.variable_notes.are_large.truncate(outer);
        self.variable_notes.first_own = first_own;
        bound
    }
}

fn takes_first(function: &Function, position: usize) -> bool {
    match function.name {
        "INDEX" => true,
        "HLOOKUP" | "VLOOKUP" => position == 0,
        _ => false,
    }
}

/// `SUMIF(A1:A9,"x",B1)` reads `B1:B9`.
fn stretches_a_range(function: &Function, args: &[Node]) -> bool {
    let (keys, values) = match (function.name, args) {
        ("SUMIF" | "AVERAGEIF", [keys, _, values]) | ("LOOKUP", [_, keys, values]) => {
            (&keys.kind, &values.kind)
        }
        _ => return false,
    };
    match (keys, values) {
        (NodeKind::Area(keys), NodeKind::Area(values)) => !keys.same_shape(*values),
        (_, NodeKind::Array(_)) => false,
        _ => true,
    }
}

/// Whether a call of `GETPIVOTDATA` has the form of Excel 2000: the table, and then a text.
fn has_table_first(args: &[Expr]) -> bool {
    match args {
        [_, Expr { kind: ExprKind::Text(_), .. }] => true,
        [_, Expr { kind: ExprKind::Chain(_, rest), .. }] => !rest[0].0.joins_references(),
        _ => false,
    }
}

//! Evaluating one formula in one cell, against values that it cannot change.
//!
//! Reading a stale cell is not a failure that functions must handle. The evaluator notes the area,
//! goes on with a placeholder and does no more real work; the scheduler discards the result.

mod arrays;
mod context;
mod forms;
mod growing;
mod lambda;
mod locale;
mod memo;
mod memo_key;
mod operators;
mod probe;
mod references;
mod stack;

use std::cell::{Cell as Slot, OnceCell, RefCell};
use std::sync::Arc;

use cellwise_base::locale::Setting;
use cellwise_base::schedule::Open;
use cellwise_base::{Area, Array, Cell, CellError, Grid, Value, work};
use cellwise_functions::{Caches, Cause, Context, Function, Operand};
use cellwise_syntax::ast::UnaryOp;
use smallvec::SmallVec;

use crate::model::{Formula, FormulaKind};
use crate::program::{Node, NodeKind};
use crate::state::State;
use crate::structure::Structure;
use crate::{Strategy, Watch};
pub use lambda::MAX_CALL_DEPTH;
use lambda::Scope;
use operators::Outcome;
pub(crate) use operators::calculate;
pub(crate) use stack::with_stack;

/// What stands in for a value that is not to be used.
const PLACEHOLDER: CellError = CellError::GettingData;

/// The least work of calling a function or a lambda.
const CALL_WORK: usize = 32;

/// What an operator makes of a union or a lambda.
static INVALID: Value = Value::Error(CellError::Value);

/// The result of a formula. It is never blank.
#[derive(Clone, Debug)]
pub(crate) enum Computed {
    Value(Value),
    /// More than one value; those that are blank stand for 0.
    Array(Arc<Array>),
}

impl Computed {
    pub(crate) fn grid(&self) -> Grid<'_> {
        match self {
            Self::Value(value) => value.into(),
            Self::Array(array) => (&**array).into(),
        }
    }
}

/// What an evaluation found out besides its result.
#[derive(Debug, Default)]
pub(crate) struct Notes {
    /// The first area read that has stale cells, not all of them open. The result is void.
    pub(crate) need: Option<Area>,
    /// The least rank of the open cells read. The result is void.
    pub(crate) circular: Option<usize>,
    /// Why the formula itself cannot be computed.
    pub(crate) cause: Option<Cause>,
    /// The first area read that holds a cell which is not computed.
    pub(crate) tainted: Option<Area>,
    /// Whether a plain formula truncated an array to one value, in a file that Excel did not save.
    pub(crate) truncated: bool,
    /// Whether the result may not hold in the workbook's true locale.
    pub(crate) doubts_locale: bool,
    /// Every area read, if that was asked for.
    pub(crate) trace: Vec<Area>,
}

/// One worker's memory from cell to cell. It must be dropped when a settled cell changes.
#[derive(Default)]
pub(crate) struct Scratch {
    caches: Caches,
    memo: RefCell<memo::Memo>,
    /// For areas that a long cycle reads again and again: the cell before which all stale ones are
    /// open, and the least of their ranks. It must be emptied whenever open cells are settled.
    pub(crate) open_parts: RefCell<foldhash::HashMap<Area, (Cell, usize)>>,
}

/// How closely an evaluator looks at what it reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ReadMode {
    /// All that it can read is known to be settled and computed.
    Unchecked,
    Checked,
    /// It checks, and keeps a trace.
    Traced,
}

pub(crate) struct Evaluator<'a> {
    structure: &'a Structure,
    state: &'a State,
    watch: &'a Watch,
    read_mode: ReadMode,
    open: Option<&'a Open<Cell>>,
    /// What gives the locale, if not the book.
    setting: Option<&'a dyn Setting>,
    scratch: Option<&'a Scratch>,
    /// What serves in its place, for as long as the evaluator holds the values still.
    own_scratch: OnceCell<Box<Scratch>>,
    /// Whether scalar nodes take the paths that build no operands.
    typed: bool,
    /// Whether it evaluates a formula in a cell that does not hold it.
    is_moved: bool,
    at: Cell,
    kind: FormulaKind,
    /// Boxed, since most evaluations note nothing.
    notes: RefCell<Option<Box<Notes>>>,
    /// The result is void, so there is no point in further work.
    halted: Slot<bool>,
    /// The result depends on which cell asked.
    depends_on_caller: Slot<bool>,
    /// An array is being evaluated for the memo to keep, so those within it need not be kept.
    in_kept_array: Slot<bool>,
    random_draws: Slot<u64>,
    call_depth: Slot<u32>,
    calls: Slot<u32>,
}

impl<'a> Evaluator<'a> {
    #[inline]
    pub(crate) fn new(
        structure: &'a Structure,
        state: &'a State,
        watch: &'a Watch,
        read_mode: ReadMode,
    ) -> Self {
        Self {
            structure,
            state,
            watch,
            read_mode,
            open: None,
            setting: None,
            scratch: None,
            own_scratch: OnceCell::new(),
            typed: structure.environment.strategy != Strategy::Reference,
            is_moved: false,
            at: Cell::default(),
            kind: FormulaKind::Plain,
            notes: RefCell::new(None),
            halted: Slot::new(false),
            depends_on_caller: Slot::new(false),
            in_kept_array: Slot::new(false),
            random_draws: Slot::new(0),
            call_depth: Slot::new(0),
            calls: Slot::new(0),
        }
    }

    #[inline]
    pub(crate) fn with_open(self, open: Option<&'a Open<Cell>>) -> Self {
        Self { open, ..self }
    }

    #[inline]
    pub(crate) fn with_scratch(self, scratch: Option<&'a Scratch>) -> Self {
        Self { scratch: scratch.filter(|_| self.typed), ..self }
    }

    /// Evaluates the copy of a formula that is in the cell `at`.
    #[inline(always)]
    pub(crate) fn run(&mut self, formula: &Formula, at: Cell) -> Computed {
        self.at = at;
        self.kind = formula.kind();
        self.random_draws.set(0);
        let root = &self.structure.program(formula).root;
        let computed = match self.is_typed(root, Scope::EMPTY) {
            true => Computed::Value(self.value(root, Scope::EMPTY).or_zero()),
            false => self.conclude(self.operand(root, Scope::EMPTY)),
        };
        if self.notes.get_mut().is_some() {
            self.review_locale(formula, at, &computed);
        }
        computed
    }

    /// Evaluates a formula without reading the cells that its result refers to.
    pub(crate) fn operand_of(&mut self, formula: &Formula, at: Cell) -> Operand {
        self.at = at;
        self.kind = formula.kind();
        self.operand(&self.structure.program(formula).root, Scope::EMPTY)
    }

    pub(crate) fn watch(&self) -> &Watch {
        self.watch
    }

    /// Takes what was noted, if anything, and is ready for another cell.
    #[inline]
    pub(crate) fn take_notes(&mut self) -> Option<Box<Notes>> {
        self.halted.set(false);
        self.notes.get_mut().take()
    }

    #[inline]
    fn is_typed(&self, node: &Node, scope: &Scope) -> bool {
        scope.is_scalar(node) && self.typed
    }

    #[cold]
    fn note(&self, write: impl FnOnce(&mut Notes)) {
        write(self.notes.borrow_mut().get_or_insert_default());
    }

    fn note_truncation(&self) {
        if !self.structure.model.settings.saved_by_excel {
            self.note(|notes| notes.truncated = true);
        }
    }

    /// The top-left value.
    #[inline]
    fn first(&self, operand: Operand) -> Value {
        match operand {
            Operand::Value(value) => value,
            other => self.single(&other).clone(),
        }
    }

    /// The same, borrowed.
    #[inline]
    fn single<'o>(&'o self, operand: &'o Operand) -> &'o Value {
        match operand {
            Operand::Value(value) => value,
            Operand::Area(area) => self.read(area.corner()),
            Operand::Array(array) => array.get(0, 0),
            Operand::Omitted => &Value::Blank,
            Operand::Areas(_) | Operand::Lambda(_) => &INVALID,
        }
    }

    /// Evaluates any node. This is the plain path; [`Self::value`], [`Self::truth`] and
    /// [`Self::number`] are shortcuts for scalar nodes.
    fn operand(&self, node: &Node, scope: &Scope) -> Operand {
        match &node.kind {
            NodeKind::Number(number) => Operand::Value(Value::Number(*number)),
            NodeKind::Constant(value) => Operand::Value(value.clone()),
            NodeKind::Array(array) => Operand::Array(Arc::clone(array)),
            NodeKind::Omitted => Operand::Omitted,
            NodeKind::Read(cell) => Operand::Value(self.read(cell.at(self.at)).clone()),
            NodeKind::Area(area) => Operand::Area(area.at(self.at)),
            NodeKind::Areas(areas) => Operand::Areas(areas.iter().map(|a| a.at(self.at)).collect()),
            NodeKind::Unreachable(area) => self.if_cached(area.at(self.at)),
            NodeKind::ThisRow(columns) => self.this_row(*columns),
            NodeKind::Name(id) => self.name(*id),
            NodeKind::Variable(depth) => scope.variable(*depth).clone(),
            NodeKind::Memo(inner) => self.memoized(inner, scope),
            NodeKind::Probe(probe) => self.probed(probe, scope),
            NodeKind::Padded(inner) => self.padded(self.operand(inner, scope)),
            NodeKind::First(inner) => {
                let operand = self.operand(inner, scope);
                if operand.is_plural() {
                    self.note_truncation();
                }
                self.first(operand).into()
            }
            NodeKind::Intersect { inner, explicit } => {
                self.intersect(self.operand(inner, scope), *explicit)
            }
            NodeKind::Arithmetic { .. } | NodeKind::Concat(_) | NodeKind::Compare(..)
                if self.is_typed(node, scope) =>
            {
                Operand::Value(self.value(node, scope))
            }
            NodeKind::Unary(op, inner) => self.unary(*op, self.operand(inner, scope)),
            NodeKind::Arithmetic { first, rest, last } => self.fold(first, rest, *last, scope),
            NodeKind::Compare(first, rest) => self.fold(first, rest, false, scope),
            NodeKind::Concat(parts) => self.concat_operands(parts, scope),
            NodeKind::Combine(first, rest) => self.combine(first, rest, scope),
            NodeKind::Call { function, args } => {
                self.call_function(function, args, self.is_typed(node, scope), scope)
            }
            NodeKind::Foreign(name, args) => self.call_foreign(name, args, scope),
            NodeKind::Branches(branches) => self.branches(branches, scope),
            NodeKind::Choose(index, choices) => self.choose(index, choices, scope),
            NodeKind::Catch(parts, only) => self.catch(parts, *only, scope),
            NodeKind::Let(values, body) => self.let_form(values, body, scope),
            NodeKind::Lambda(definition) => lambda::closure(definition, scope),
            NodeKind::Builtin(function) => lambda::builtin(function),
            NodeKind::Invoke(callee, args) => self.invoke(callee, args, scope),
            NodeKind::GiveUp(cause) => self.give_up((**cause).clone()).into(),
        }
    }

    /// Evaluates a scalar node.
    #[inline(always)]
    fn value(&self, node: &Node, scope: &Scope) -> Value {
        match &node.kind {
            NodeKind::Arithmetic { first, rest, last } => {
                let Outcome(number, error) = self.arithmetic(first, rest, *last, scope);
                error.map_or(Value::Number(number), Value::Error)
            }
            _ => self.other_value(node, scope),
        }
    }

    fn other_value(&self, node: &Node, scope: &Scope) -> Value {
        match &node.kind {
            NodeKind::Number(number) => Value::Number(*number),
            NodeKind::Read(cell) => self.read(cell.at(self.at)).clone(),
            NodeKind::Variable(depth) => self.single(scope.variable(*depth)).clone(),
            NodeKind::Concat(parts) => self.concat_values(parts, scope),
            NodeKind::Compare(first, rest) => self.compare_values(first, rest, scope).into(),
            _ => self.first(self.operand(node, scope)),
        }
    }

    /// Evaluates a scalar node as `IF` sees it.
    #[inline]
    fn truth(&self, node: &Node, scope: &Scope) -> Result<bool, CellError> {
        match &node.kind {
            NodeKind::Compare(first, rest) => self.compare_values(first, rest, scope),
            _ => self.value(node, scope).to_bool(),
        }
    }

    /// Evaluates a scalar node as arithmetic sees it.
    #[inline(always)]
    fn number(&self, node: &Node, scope: &Scope) -> Outcome {
        match &node.kind {
            NodeKind::Number(number) => Outcome(*number, None),
            NodeKind::Read(cell) => match self.read(cell.at(self.at)) {
                Value::Number(number) => Outcome(*number, None),
                other => self.to_number(other).into(),
            },
            NodeKind::Arithmetic { first, rest, last } => {
                self.arithmetic(first, rest, *last, scope)
            }
            _ => self.other_number(node, scope),
        }
    }

    fn other_number(&self, node: &Node, scope: &Scope) -> Outcome {
        match &node.kind {
            NodeKind::Unary(UnaryOp::Negate, inner) => {
                let Outcome(number, error) = self.number(inner, scope);
                Outcome(0.0 - number, error)
            }
            NodeKind::Variable(depth) => self.to_number(self.single(scope.variable(*depth))).into(),
            _ => self.to_number(&self.value(node, scope)).into(),
        }
    }

    #[inline(always)]
    fn to_number(&self, value: &Value) -> Result<f64, CellError> {
        match value {
            Value::Number(number) => Ok(*number),
            Value::Bool(truth) => Ok(f64::from(*truth)),
            other => other.to_number(self.local_calendar()),
        }
    }

    /// Evaluates arguments for `call`. A few are put straight in their places, and never moved.
    #[inline(always)]
    fn with_operands(
        &self,
        nodes: &[Node],
        scope: &Scope,
        call: impl Fn(&[Operand]) -> Operand,
    ) -> Operand {
        let operand = |node| self.operand(node, scope);
        match nodes {
            [a] => call(&[operand(a)]),
            [a, b] => call(&[operand(a), operand(b)]),
            [a, b, c] => call(&[operand(a), operand(b), operand(c)]),
            _ => {
                let mut operands = SmallVec::<[Operand; 8]>::new();
                for node in nodes {
                    operands.push(operand(node));
                }
                call(&operands)
            }
        }
    }

    #[inline(never)]
    fn call_function(
        &self,
        function: &'static Function,
        args: &[Node],
        is_typed: bool,
        scope: &Scope,
    ) -> Operand {
        self.with_operands(args, scope, |args| {
            if self.halted.get() {
                return PLACEHOLDER.into();
            }
            work::add(CALL_WORK);
            if is_typed { function.call_once(self, args) } else { function.call(self, args) }
        })
    }
}

//! Consecutive formulas of plain arithmetic, as operations on registers.
//!
//! A tape knows only numbers. If it meets anything else it stores nothing, and the evaluator
//! computes its cells instead.

use cellwise_base::{Area, Cell, Value};
use cellwise_syntax::ast::{BinaryOp, UnaryOp};
use foldhash::HashMap;

use crate::eval::calculate;
use crate::program::{Node, NodeKind};
use crate::state::State;

type Register = u32;

#[derive(Default)]
pub(crate) struct Tape {
    loads: Vec<(Cell, Register)>,
    operations: Vec<Operation>,
    /// Stretches of one column, each with the registers of its cells.
    stores: Vec<(Area, Vec<Register>)>,
}

struct Operation {
    op: BinaryOp,
    ends_formula: bool,
    left: Register,
    right: Register,
    result: Register,
}

impl Tape {
    /// Tells whether every operand and every result was a number.
    #[inline]
    pub(crate) fn run(&self, state: &mut State, registers: &mut [f64]) -> bool {
        for &(cell, register) in &self.loads {
            registers[register as usize] = match state.get(cell) {
                Value::Number(number) => *number,
                Value::Blank => 0.0,
                _ => return false,
            };
        }
        // Most operations take the last result, which is ready sooner here than through memory.
        let mut last = (Register::MAX, 0.0);
        for &Operation { op, ends_formula, left, right, result } in &self.operations {
            let read = |from| Ok(if from == last.0 { last.1 } else { registers[from as usize] });
            let Ok(number) = calculate(op, read(left), read(right), ends_formula) else {
                return false;
            };
            registers[result as usize] = number;
            last = (result, number);
        }
        let value = |register: Register| Value::Number(registers[register as usize]);
        for (cells, sources) in &self.stores {
            if let [only] = sources[..] {
                state.set(cells.corner(), value(only));
                continue;
            }
            let slots = state.slots(*cells).iter_mut();
            slots.zip(sources).for_each(|(slot, &register)| *slot = value(register));
        }
        true
    }

    /// The cells that it reads, other than its own.
    pub(crate) fn loaded(&self) -> impl Iterator<Item = Cell> {
        self.loads.iter().map(|(cell, _)| *cell)
    }

    /// Leaves in their registers the results that nothing else reads, and joins the rest into
    /// stretches.
    pub(crate) fn store_only(&mut self, is_read: impl Fn(Cell) -> bool) {
        self.stores.retain(|(cell, _)| is_read(cell.corner()));
        self.stores.sort_unstable_by_key(|(cell, _)| (cell.sheet, cell.left, cell.top));
        self.stores.dedup_by(|(next, register), (last, registers)| {
            let joins =
                (last.sheet, last.left, last.bottom + 1) == (next.sheet, next.left, next.top);
            if joins {
                last.bottom = next.bottom;
                registers.append(register);
            }
            joins
        });
    }
}

/// Records tapes, one after another, that share one set of registers.
#[derive(Default)]
pub(crate) struct Recorder {
    /// What each register starts with.
    pub(crate) registers: Vec<f64>,
    tape: Tape,
    /// The register of each cell that the tape has loaded or computed.
    known: HashMap<Cell, Register>,
}

impl Recorder {
    /// Adds a cell's formula to the tape, and tells whether it is plain arithmetic. If not, the
    /// tape is as it was.
    pub(crate) fn record(&mut self, root: &Node, at: Cell) -> bool {
        let before = (self.tape.loads.len(), self.tape.operations.len(), self.registers.len());
        let Some(register) = self.number(root, at) else {
            self.tape.loads.drain(before.0..).for_each(|(cell, _)| _ = self.known.remove(&cell));
            self.tape.operations.truncate(before.1);
            self.registers.truncate(before.2);
            return false;
        };
        self.known.insert(at, register);
        self.tape.stores.push((at.into(), vec![register]));
        true
    }

    /// Ends the tape, and starts another.
    pub(crate) fn finish_tape(&mut self) -> Tape {
        self.known = HashMap::default();
        std::mem::take(&mut self.tape)
    }

    fn number(&mut self, node: &Node, at: Cell) -> Option<Register> {
        Some(match &node.kind {
            NodeKind::Number(number) => self.register(*number),
            NodeKind::Read(cell) => self.load(cell.at(at)),
            NodeKind::Area(area) => self.load(area.as_cell()?.at(at)),
            NodeKind::Unary(UnaryOp::Plus, inner) => self.number(inner, at)?,
            NodeKind::Unary(UnaryOp::Negate, inner) => {
                let zero = self.register(0.0);
                let inner = self.number(inner, at)?;
                self.operate(BinaryOp::Subtract, zero, inner, false)
            }
            NodeKind::Arithmetic { first, rest, last } => {
                let mut left = self.number(first, at)?;
                for (done, (op, right)) in rest.iter().enumerate() {
                    let right = self.number(right, at)?;
                    left = self.operate(*op, left, right, *last && done + 1 == rest.len());
                }
                left
            }
            _ => return None,
        })
    }

    fn load(&mut self, cell: Cell) -> Register {
        self.known.get(&cell).copied().unwrap_or_else(|| {
            let register = self.register(0.0);
            self.known.insert(cell, register);
            self.tape.loads.push((cell, register));
            register
        })
    }

    fn operate(
        &mut self,
        op: BinaryOp,
        left: Register,
        right: Register,
        ends_formula: bool,
    ) -> Register {
        let result = self.register(0.0);
        self.tape.operations.push(Operation { op, ends_formula, left, right, result });
        result
    }

    fn register(&mut self, number: f64) -> Register {
        self.registers.push(number);
        (self.registers.len() - 1) as Register
    }
}

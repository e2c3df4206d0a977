//! Spelling out a part of a formula as it stands in one cell, so that equal keys give equal results.

use std::hash::{Hash, Hasher};
use std::mem::discriminant;

use cellwise_base::{Array, Cell, SheetId, Value};
use cellwise_functions::{Class, Operand};
use smallvec::SmallVec;

use super::{Evaluator, Scope, Scratch};
use crate::program::{NameId, Node, NodeKind};

/// An array of up to this many values is known by them, and a larger one by its identity.
const MAX_SPELLED: usize = 16;

/// The bytes that [`Hash`] gives for each piece. Every list starts with its length, so no key is
/// the start of another.
#[derive(Default)]
pub(super) struct Key {
    bytes: SmallVec<[u8; 256]>,
    varies: bool,
}

impl Hasher for Key {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        self.bytes.len() as u64
    }
}

impl Key {
    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Whether it reads no single cell and no variable, and so is likely the same in every row.
    pub(super) fn is_constant(&self) -> bool {
        !self.varies
    }

    #[inline]
    fn add(&mut self, piece: impl Hash) {
        piece.hash(self);
    }

    fn add_value(&mut self, value: &Value) {
        match value {
            Value::Blank => self.add(b'_'),
            Value::Number(number) => self.add((b'n', number.to_bits())),
            Value::Bool(truth) => self.add((b'b', truth)),
            Value::Text(text) => self.add((b't', text.as_str())),
            Value::Error(error) => self.add((b'e', *error as u8)),
        }
    }

    fn add_array(&mut self, array: &Array) {
        let size = array.rows().saturating_mul(array.cols());
        if size > MAX_SPELLED || array.has_references() {
            return self.add((b'i', array.id()));
        }
        self.add((b'{', array.rows() as u8, array.cols() as u8));
        for at in 0..size {
            self.add_value(array.get(at / array.cols(), at % array.cols()));
        }
    }
}

/// Whether the address of a single cell matters where it is used.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    AsValue,
    AsIs,
}

/// A walk through a part, which writes its key.
struct Speller<'s, 'a> {
    evaluator: &'s Evaluator<'a>,
    scope: &'s Scope<'s>,
    scratch: &'s Scratch,
    /// How many variables the part itself has declared around the present node.
    declared: usize,
    key: Key,
}

impl Evaluator<'_> {
    /// Nothing, if the part has no key or reads a single cell that is not settled and computed.
    pub(super) fn key_of(&self, node: &Node, scope: &Scope, scratch: &Scratch) -> Option<Key> {
        // The walk also reads cells in branches that are not taken, which must leave no trace.
        let notes = self.notes.take();
        let mut speller =
            Speller { evaluator: self, scope, scratch, declared: 0, key: Key::default() };
        let spelled = speller.structure(node);
        let is_clean = self.notes.replace(notes).is_none();
        self.halted.set(false);
        spelled.filter(|()| is_clean).map(|()| speller.key)
    }
}

impl Speller<'_, '_> {
    fn node(&mut self, node: &Node, usage: Use) -> Option<()> {
        match &node.kind {
            NodeKind::Memo(inner) => self.structure(inner),
            NodeKind::Variable(depth) if *depth >= self.declared => {
                self.key.varies = true;
                self.operand(self.scope.variable(depth - self.declared), usage)
            }
            NodeKind::Area(_)
            | NodeKind::Areas(_)
            | NodeKind::ThisRow(_)
            | NodeKind::Unreachable(_) => self.evaluated(node, usage),
            NodeKind::Number(_)
            | NodeKind::Constant(_)
            | NodeKind::Array(_)
            | NodeKind::Omitted => self.operand(&self.evaluator.operand(node, self.scope), usage),
            _ if self.is_quick(node) => self.evaluated(node, usage),
            _ => self.structure(node),
        }
    }

    fn evaluated(&mut self, node: &Node, usage: Use) -> Option<()> {
        let operand = self.evaluator.operand(node, self.scope);
        self.key.varies |= !operand.is_plural();
        self.operand(&operand, usage)
    }

    /// Whether a node works only on single values, so that its result makes the better key.
    fn is_quick(&self, node: &Node) -> bool {
        let is_quick = |node| self.is_quick(node);
        self.scope.is_scalar(node)
            && match &node.kind {
                NodeKind::Number(_) | NodeKind::Constant(_) | NodeKind::Omitted => true,
                NodeKind::Read(_) | NodeKind::Area(_) | NodeKind::ThisRow(_) => true,
                NodeKind::Variable(_) => self.declared == 0,
                NodeKind::Unary(_, inner) => is_quick(inner),
                NodeKind::Arithmetic { first, rest, .. } | NodeKind::Compare(first, rest) => {
                    is_quick(first) && rest.iter().all(|(_, operand)| is_quick(operand))
                }
                NodeKind::Concat(parts) => parts.iter().all(is_quick),
                NodeKind::Call { function, args } => {
                    !function.volatile && args.iter().all(is_quick)
                }
                _ => false,
            }
    }

    fn operand(&mut self, operand: &Operand, usage: Use) -> Option<()> {
        match operand {
            Operand::Value(value) => self.key.add_value(value),
            Operand::Area(area) if area.is_cell() && usage == Use::AsValue => {
                self.key.add_value(self.evaluator.read(area.corner()));
            }
            Operand::Area(area) => self.key.add((b':', area)),
            Operand::Areas(areas) => self.key.add((b',', areas)),
            Operand::Array(array) => self.key.add_array(array),
            Operand::Omitted => self.key.add(b' '),
            Operand::Lambda(_) => return None,
        }
        Some(())
    }

    fn nodes(&mut self, nodes: &[Node], usage: Use) -> Option<()> {
        self.key.add(nodes.len() as u32);
        nodes.iter().try_for_each(|node| self.node(node, usage))
    }

    fn structure(&mut self, node: &Node) -> Option<()> {
        self.key.add((b'(', discriminant(&node.kind)));
        match &node.kind {
            NodeKind::Memo(inner) | NodeKind::First(inner) => self.node(inner, Use::AsIs),
            NodeKind::Variable(depth) => {
                self.key.add(depth);
                Some(())
            }
            NodeKind::Name(id) => {
                self.key.add(id);
                self.is_fixed(*id).then_some(())
            }
            NodeKind::Intersect { inner, explicit } => {
                self.key.add(explicit);
                self.node(inner, Use::AsIs)
            }
            NodeKind::Unary(op, inner) => {
                self.key.add(*op as u8);
                self.node(inner, Use::AsIs)
            }
            NodeKind::Arithmetic { first, rest, .. }
            | NodeKind::Compare(first, rest)
            | NodeKind::Combine(first, rest) => {
                let usage =
                    if let NodeKind::Combine(..) = node.kind { Use::AsIs } else { Use::AsValue };
                let ends_formula = matches!(node.kind, NodeKind::Arithmetic { last: true, .. });
                self.key.add((ends_formula, rest.len() as u32));
                self.node(first, usage)?;
                rest.iter().try_for_each(|(op, operand)| {
                    self.key.add(*op as u8);
                    self.node(operand, usage)
                })
            }
            NodeKind::Concat(parts) => self.nodes(parts, Use::AsValue),
            NodeKind::Call { function, args } => {
                self.key.add((std::ptr::from_ref(*function).addr(), args.len() as u32));
                args.iter().enumerate().try_for_each(|(at, arg)| {
                    let is_scalar = function.class(at) == Class::Scalar;
                    self.node(arg, if is_scalar { Use::AsValue } else { Use::AsIs })
                })
            }
            NodeKind::Branches(branches) => {
                self.nodes(branches.subject.as_slice(), Use::AsValue)?;
                self.key.add(branches.cases.len() as u32);
                for (test, result) in &branches.cases {
                    self.node(test, Use::AsValue)?;
                    self.node(result, Use::AsIs)?;
                }
                self.node(&branches.otherwise, Use::AsIs)
            }
            NodeKind::Choose(first, rest) | NodeKind::Invoke(first, rest) => {
                self.node(first, Use::AsIs)?;
                self.nodes(rest, Use::AsIs)
            }
            NodeKind::Catch(parts, only) => {
                self.key.add(only);
                self.nodes(&**parts, Use::AsValue)
            }
            NodeKind::Let(values, body) => {
                self.key.add(values.len() as u32);
                for value in values {
                    self.node(value, Use::AsIs)?;
                    self.declared += 1;
                }
                self.node(body, Use::AsIs)?;
                self.declared -= values.len();
                Some(())
            }
            NodeKind::Lambda(definition) => {
                self.key.add((definition.parameters, definition.required));
                self.declared += definition.parameters;
                self.node(&definition.body, Use::AsIs)?;
                self.declared -= definition.parameters;
                Some(())
            }
            NodeKind::Builtin(function) => {
                self.key.add(std::ptr::from_ref(*function).addr());
                Some(())
            }
            _ => None,
        }
    }

    /// Whether a name, with those that it uses, refers to the same cells from anywhere.
    fn is_fixed(&self, id: NameId) -> bool {
        let find_out = || {
            let structure = self.evaluator.structure;
            let places = [Cell::default(), Cell::new(SheetId(1), 1, 1)];
            let mut names = vec![id];
            let mut next = 0;
            while let Some(&id) = names.get(next) {
                let name = structure.catalog.bound(&structure.model, id);
                if !name.program.reads_at(places[0]).eq(name.program.reads_at(places[1])) {
                    return false;
                }
                for used in &name.uses {
                    if !names.contains(used) {
                        names.push(*used);
                    }
                }
                next += 1;
            }
            true
        };
        *self.scratch.memo.borrow_mut().fixed_names.entry(id).or_insert_with(find_out)
    }
}

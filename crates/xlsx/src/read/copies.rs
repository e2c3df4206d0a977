//! Gives all copies of a formula on one sheet the same [`Formula`].
//!
//! [`Sources`] spots most copies within a chunk, on any thread. [`Copies`] then joins the chunks in
//! order, so a formula's origin is always its first cell.

use std::num::NonZeroU32;
use std::sync::Arc;

use cellwise_base::Cell;
use cellwise_model::{Formula, FormulaKind};
use cellwise_syntax::shape::{self, Template};
use foldhash::HashMap;

use crate::error::Fault;
use crate::xml::text;

/// Equal for two formulas exactly when one is a copy of the other.
type Shape = Box<[u8]>;

/// Where some cells of a chunk get their formula.
#[derive(Debug)]
pub enum Source {
    Written(Shape, Arc<Formula>),
    /// The text of a shared formula is in this cell, which has a source of its own too.
    Master {
        cell: Cell,
        group: u32,
        source: SourceId,
        has_range: bool,
    },
    /// A shared formula, by its `si`.
    Follower(u32),
}

/// A position in a chunk's list of sources.
#[derive(Clone, Copy, Debug)]
pub struct SourceId(NonZeroU32);

impl SourceId {
    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// The sources of one chunk.
#[derive(Default)]
pub struct Sources {
    list: Vec<Source>,
    columns: Vec<Recent>,
    /// The source of the last formula with text, which is the neighbour of one filled right.
    latest: Option<SourceId>,
    /// The last formula that was seen twice in succession.
    filled_right: Option<Known>,
    key: Vec<u8>,
    buffer: String,
}

/// What a column's last formulas were.
#[derive(Default)]
struct Recent {
    written: Option<SourceId>,
    /// Made once `written` has been seen twice, as most formulas that differ never repeat.
    filled_down: Option<Known>,
    followed: Option<(u32, SourceId)>,
}

/// A formula whose copies are recognised by their bytes.
struct Known {
    source: SourceId,
    kind: FormulaKind,
    template: Template,
}

impl Sources {
    /// The source of a formula whose text, still escaped, is in the cell `at`.
    #[inline]
    pub fn written(&mut self, at: Cell, raw: &str, kind: FormulaKind) -> Result<SourceId, Fault> {
        if let Some(Recent { filled_down: Some(above), .. }) = self.columns.get_mut(at.col as usize)
            && above.kind == kind
            && above.template.matches_next(raw.as_bytes(), at)
        {
            return Ok(above.source);
        }
        if let Some(left) = &self.filled_right
            && left.kind == kind
            && left.template.matches(raw.as_bytes(), at)
        {
            return Ok(left.source);
        }
        self.written_by_shape(at, raw, kind)
    }

    fn written_by_shape(
        &mut self,
        at: Cell,
        raw: &str,
        kind: FormulaKind,
    ) -> Result<SourceId, Fault> {
        let above = self.recent(at).written;
        let text = text::decode_in(raw, &mut self.buffer)?;
        let text = text.strip_prefix('=').unwrap_or(text);
        self.key.clear();
        kind_key(kind, at, &mut self.key);
        shape::key(text, at, &mut self.key);
        let is_copy = |known: &SourceId| match &self.list[known.index()] {
            Source::Written(shape, _) => **shape == *self.key,
            _ => false,
        };
        let above = above.filter(is_copy);
        let left = self.latest.filter(is_copy);
        let source = match above.or(left) {
            Some(known) => known,
            None => {
                let formula = Formula::new(text, at, kind);
                self.push(Source::Written(self.key.as_slice().into(), formula))
            }
        };
        let known = |source| Known { source, kind, template: Template::new(raw, at) };
        self.latest = Some(source);
        // A long column of copies is quicker by a template of its own.
        if above.is_none() && left.is_some() {
            self.filled_right = left.map(known);
        }
        let recent = self.recent(at);
        recent.written = Some(source);
        recent.filled_down = above.map(known);
        Ok(source)
    }

    /// Notes that the cell with this source gives its text to a shared formula.
    pub fn master(&mut self, cell: Cell, group: u32, source: SourceId, has_range: bool) {
        self.push(Source::Master { cell, group, source, has_range });
        self.recent(cell).followed = None;
    }

    /// The source of a cell that takes its text from a shared formula.
    #[inline]
    pub fn follower(&mut self, at: Cell, group: u32) -> SourceId {
        match self.recent(at).followed {
            Some((known, source)) if known == group => source,
            _ => {
                let source = self.push(Source::Follower(group));
                self.recent(at).followed = Some((group, source));
                source
            }
        }
    }

    pub fn into_list(self) -> Vec<Source> {
        self.list
    }

    fn push(&mut self, source: Source) -> SourceId {
        let id = SourceId(NonZeroU32::MIN.saturating_add(self.list.len() as u32));
        self.list.push(source);
        id
    }

    #[inline]
    fn recent(&mut self, at: Cell) -> &mut Recent {
        if self.columns.len() <= at.col as usize {
            self.columns.resize_with(at.col as usize + 1, Recent::default);
        }
        &mut self.columns[at.col as usize]
    }
}

/// Appends bytes that are equal for formulas of one kind and size. No data table is a copy.
fn kind_key(kind: FormulaKind, at: Cell, key: &mut Vec<u8>) {
    let (tag, numbers) = match kind {
        FormulaKind::Plain => return key.push(0),
        FormulaKind::Array { rows, cols } => (1, [rows, cols]),
        FormulaKind::Dynamic { rows, cols } => (2, [rows, cols]),
        FormulaKind::DataTable { .. } => (3, [at.row, at.col]),
    };
    key.push(tag);
    key.extend(numbers.map(u32::to_le_bytes).as_flattened());
}

/// What a [`Source`] comes to.
#[derive(Clone)]
pub enum Resolved {
    Formula(Arc<Formula>),
    /// The shared formula with this `si` has not had its text yet.
    Waiting(u32),
}

/// The formulas of one sheet so far.
#[derive(Default)]
pub struct Copies {
    by_shape: HashMap<Shape, Arc<Formula>>,
    by_group: HashMap<u32, Resolved>,
}

impl Copies {
    /// Resolves the next chunk's sources, and adds the cells that define shared formulas to `masters`.
    pub fn resolve(
        &mut self,
        sources: Vec<Source>,
        masters: &mut Vec<(Cell, u32)>,
    ) -> Vec<Resolved> {
        let mut resolved: Vec<Resolved> = Vec::with_capacity(sources.len());
        self.by_shape.reserve(sources.len());
        for source in sources {
            resolved.push(match source {
                Source::Written(shape, formula) => {
                    Resolved::Formula(self.by_shape.entry(shape).or_insert(formula).clone())
                }
                Source::Master { cell, group, source, has_range } => {
                    let formula = resolved[source.index()].clone();
                    if has_range || !self.by_group.contains_key(&group) {
                        self.by_group.insert(group, formula.clone());
                        masters.push((cell, group));
                    }
                    formula
                }
                Source::Follower(group) => {
                    self.by_group.get(&group).cloned().unwrap_or(Resolved::Waiting(group))
                }
            });
        }
        resolved
    }

    /// The formula of a follower. If the file has lost its text, it is one that does not parse.
    pub fn shared_formula(&self, group: u32, follower: Cell) -> Arc<Formula> {
        match self.by_group.get(&group) {
            Some(Resolved::Formula(formula)) => formula.clone(),
            _ => Formula::new("", follower, FormulaKind::Plain),
        }
    }
}

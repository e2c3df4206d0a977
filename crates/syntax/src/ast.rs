//! The tree of a parsed formula. It borrows from the text and keeps every part's place in it.

use std::borrow::Cow;
use std::ops::Range;

use cellwise_base::{Array, CellError};

/// A part of a formula.
#[derive(Clone, Debug, PartialEq)]
pub struct Expr<'a> {
    pub kind: ExprKind<'a>,
    /// Its bytes in the text.
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind<'a> {
    Number(f64),
    Text(Cow<'a, str>),
    Bool(bool),
    /// An error value; `Sheet1!#REF!` and `#REF!A1` too.
    Error(CellError),
    Array(Box<Array>),
    /// An empty argument, as in `IF(A1,,2)`.
    Omitted,
    /// `A1`, `A1:B2`, `A:A` or `1:1`.
    Reference(Option<Box<Qualifier<'a>>>, Reference),
    /// A defined name, a table, a `LET` or `LAMBDA` variable, or a function passed by name.
    Name(Option<Box<Qualifier<'a>>>, Identifier<'a>),
    Table(Box<TableReference<'a>>),
    Call(Identifier<'a>, Vec<Expr<'a>>),
    /// A call of something other than a bare name, as in `LAMBDA(x,x+1)(2)` or `Sheet1!f(2)`.
    Invoke(Box<Expr<'a>>, Vec<Expr<'a>>),
    Unary(UnaryOp, Box<Expr<'a>>),
    /// Operators of one precedence, applied from the left. Being flat, a long sum is not deep.
    Chain(Box<Expr<'a>>, Vec<(BinaryOp, Expr<'a>)>),
    /// Brackets, which matter: `=(0.5-0.4-0.1)` is not snapped to 0.
    Paren(Box<Expr<'a>>),
}

/// A name as written, split into the file format's prefixes and the rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Identifier<'a> {
    /// Such as `_xlfn._xlws.`, `_xlpm.`, `_xlop.`, `_xleta.`, `_xlnm.` or `_xll.`; often empty.
    pub prefix: &'a str,
    /// An optional parameter typed as `[x]` has the prefix `_xlop.` and the name `x`.
    pub name: &'a str,
}

/// What stands before a `!`.
#[derive(Clone, Debug, PartialEq)]
pub struct Qualifier<'a> {
    /// What is in square brackets: in a file, the number of a link, and `0` for this workbook.
    pub book: Option<Cow<'a, str>>,
    /// Absent in `[1]!Name` and `!A1`.
    pub sheet: Option<Cow<'a, str>>,
    /// The end of a span of sheets, as in `Jan:Dec!A1`.
    pub last_sheet: Option<Cow<'a, str>>,
}

/// A rectangle as written, its corners not sorted. `A:A` has the absolute rows 0 and the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Reference {
    pub top: Coordinate,
    pub left: Coordinate,
    pub bottom: Coordinate,
    pub right: Coordinate,
    pub form: ReferenceForm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ReferenceForm {
    Cell,
    Range,
    Columns,
    Rows,
}

/// A row or column, counted from zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Coordinate {
    pub index: u32,
    /// Whether it has a `$`.
    pub absolute: bool,
}

/// A structured reference, such as `Sales[[#Totals],[Net]:[Tax]]`.
#[derive(Clone, Debug, PartialEq)]
pub struct TableReference<'a> {
    pub qualifier: Option<Qualifier<'a>>,
    /// Absent inside the table itself, as in `[@Net]`.
    pub table: Option<&'a str>,
    pub rows: TableRows,
    /// The first and last column, without escapes; absent for all of them.
    pub columns: Option<(Cow<'a, str>, Cow<'a, str>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableRows {
    Data,
    All,
    Headers,
    Totals,
    HeadersAndData,
    DataAndTotals,
    ThisRow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Plus,
    Negate,
    Percent,
    /// `@x`, which a file spells `_xlfn.SINGLE(x)`.
    Single,
    /// `A1#`, which a file spells `_xlfn.ANCHORARRAY(A1)`.
    Spill,
    /// `A1.:B9`, which a file spells `_xlfn._TRO_LEADING(A1:B9)`.
    TrimLeading,
    /// `A1:.B9`, or `_xlfn._TRO_TRAILING(A1:B9)`.
    TrimTrailing,
    /// `A1.:.B9`, or `_xlfn._TRO_ALL(A1:B9)`.
    TrimBoth,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    /// `:` between references that are not both plain cells, as in `A1:INDEX(A:A,5)`.
    Range,
    /// A space.
    Intersect,
    /// A comma outside an argument list.
    Union,
    Power,
    Multiply,
    Divide,
    Add,
    Subtract,
    Concat,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl BinaryOp {
    /// Whether it makes a reference out of references, rather than a value out of values.
    #[inline]
    pub fn joins_references(self) -> bool {
        matches!(self, Self::Range | Self::Intersect | Self::Union)
    }
}

impl<'a> Expr<'a> {
    /// The parts directly inside this one, from the left.
    pub fn children(&self) -> impl Iterator<Item = &Expr<'a>> {
        let (head, args, chain): (Option<&Expr>, &[Expr], &[(BinaryOp, Expr)]) = match &self.kind {
            ExprKind::Call(_, args) => (None, args, &[]),
            ExprKind::Invoke(callee, args) => (Some(callee), args, &[]),
            ExprKind::Unary(_, inner) | ExprKind::Paren(inner) => (Some(inner), &[], &[]),
            ExprKind::Chain(first, rest) => (Some(first), &[], rest),
            _ => (None, &[], &[]),
        };
        head.into_iter().chain(args).chain(chain.iter().map(|(_, operand)| operand))
    }

    /// Visits this part and then all within it. The commonest kinds go without an iterator, for speed.
    pub fn walk<'s>(&'s self, visit: &mut impl FnMut(&'s Expr<'a>)) {
        visit(self);
        match &self.kind {
            ExprKind::Call(_, args) => args.iter().for_each(|arg| arg.walk(visit)),
            ExprKind::Chain(first, rest) => {
                first.walk(visit);
                rest.iter().for_each(|(_, operand)| operand.walk(visit));
            }
            ExprKind::Number(_) | ExprKind::Reference(..) => {}
            _ => self.children().for_each(|child| child.walk(visit)),
        }
    }

    /// Whether this part, or any within it, passes a test.
    pub fn contains(&self, test: &impl Fn(&Expr<'a>) -> bool) -> bool {
        test(self) || self.children().any(|child| child.contains(test))
    }
}

//! An explanation as text.

use std::fmt::{self, Formatter};

use cellwise_model::Address;
use cellwise_model::wording::{count, grouped};

use super::{Block, Branch, ErrorPath, Explanation, Node, Part};
use crate::info::LabelledRange;
use crate::wording::{LONG, SHORT, brief, columns};

/// The longest part of a formula, or condition, that a line shows.
const PART: usize = 56;

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.heading(f)?;
        let writer = Writer { sheet: self.cell.range.sheet() };
        // The whole formula and its value are in the heading.
        section(f, "Parts", self.parts.iter().skip(1).map(part).collect())?;
        section(f, "Branches", self.branches.iter().map(branch).collect())?;
        section(f, "Error", self.error_path.iter().flat_map(|path| writer.path(path)).collect())?;
        match &self.inputs {
            Some(inputs) => section(f, "Inputs", inputs.iter().map(input).collect())?,
            None => section(f, "Precedents", writer.tree(&self.precedents, 0, ""))?,
        }
        match self.dependents.as_ref().zip(self.dependent_cells) {
            Some((_, 0)) => writeln!(f, "\nNo dependents"),
            Some((nodes, cells)) => section(
                f,
                &format!("Dependents ({})", count(cells, "cell")),
                writer.tree(nodes, 0, ""),
            ),
            None => Ok(()),
        }
    }
}

impl Explanation {
    /// The cell with its label and value, and then its formula.
    fn heading(&self, f: &mut Formatter) -> fmt::Result {
        let Block { range, formula, text, not_computed, .. } = &self.cell;
        let place = brief(range, LONG);
        let value = format!("is {}", brief(text, LONG));
        columns(&[[place, title(&self.cell), value]]).try_for_each(|line| writeln!(f, "{line}"))?;
        write!(f, "  {}", brief(formula.as_deref().unwrap_or("no formula"), usize::MAX))?;
        if let Some(block) = &self.block {
            write!(f, "  (in {}, {})", block.cells(), count(block.size(), "cell"))?;
        }
        if let Some(cause) = not_computed {
            write!(f, "\n  not computed: {}", brief(cause, LONG))?;
        }
        writeln!(f)
    }
}

fn section<const N: usize>(
    f: &mut Formatter,
    heading: &str,
    rows: Vec<[String; N]>,
) -> fmt::Result {
    if !rows.is_empty() {
        writeln!(f, "\n{heading}")?;
    }
    columns(&rows).try_for_each(|line| writeln!(f, "  {line}"))
}

fn title(block: &Block) -> String {
    brief(block.label.as_ref().or(block.name.as_ref()).map_or("", String::as_str), SHORT)
}

fn part(part: &Part) -> [String; 3] {
    let indent = "  ".repeat(part.depth - 1);
    let label = brief(part.label.as_deref().unwrap_or_default(), SHORT);
    [indent + &brief(&part.part, PART), brief(&part.text, PART), label]
}

fn branch(branch: &Branch) -> [String; 4] {
    let tally = match branch.rows {
        _ if !branch.can_run && branch.contradiction.is_empty() => "can never run".into(),
        _ if !branch.can_run => {
            format!("can never run: it needs {}", brief(&branch.contradiction.join(" and "), LONG))
        }
        Some(rows) if branch.of_rows > 1 => {
            format!("{} of {}", grouped(rows), count(branch.of_rows, "cell"))
        }
        _ => String::new(),
    };
    let mark = if branch.taken == Some(true) { "✓" } else { "" };
    [
        mark.into(),
        brief(&branch.summary, PART),
        format!("→ {}", brief(&branch.result, SHORT)),
        tally,
    ]
}

fn input(input: &LabelledRange) -> [String; 3] {
    let label = input.label.as_ref().or(input.name.as_ref()).map_or("", String::as_str);
    [brief(&input.range, LONG), brief(label, SHORT), first_of(&input.text, &input.range)]
}

/// A value, with how many more there are in its range.
fn first_of(text: &str, range: &Address) -> String {
    match range.size() {
        1 => brief(text, SHORT),
        size => format!("{}, … ({})", brief(text, SHORT / 2), grouped(size)),
    }
}

/// Writes blocks as seen from a sheet, whose name goes without saying.
struct Writer<'a> {
    sheet: &'a str,
}

impl Writer<'_> {
    fn line(&self, prefix: &str, block: &Block, note: &str) -> [String; 4] {
        let range = &block.range;
        let place = if range.sheet() == self.sheet { range.cells() } else { brief(range, LONG) };
        let formula = block.formula.as_deref().map(|formula| brief(formula, PART));
        let cause = block
            .not_computed
            .as_ref()
            .map(|cause| format!("(not computed: {})", brief(cause, LONG)));
        let rest: Vec<String> = [formula, cause, (!note.is_empty()).then(|| note.into())]
            .into_iter()
            .flatten()
            .collect();
        [format!("{prefix}{place}"), title(block), first_of(&block.text, range), rest.join("  ")]
    }

    fn path(&self, path: &ErrorPath) -> Vec<[String; 4]> {
        let origin = match &path.part {
            Some(part) => format!("← starts here, in {}", brief(part, PART)),
            None => "← starts here".into(),
        };
        let line = |(position, step)| {
            self.line("", step, if position + 1 == path.steps.len() { &origin } else { "" })
        };
        let mut lines: Vec<_> = path.steps.iter().enumerate().map(line).collect();
        path.gap().into_iter().for_each(|gap| lines.insert(gap, more("", path.left_out)));
        lines
    }

    fn tree(&self, nodes: &[Node], left_out: usize, indent: &str) -> Vec<[String; 4]> {
        let mut lines = Vec::new();
        for (position, node) in nodes.iter().enumerate() {
            let is_last = position + 1 == nodes.len() && left_out == 0;
            let (twig, trunk) = if is_last { ("└ ", "  ") } else { ("├ ", "│ ") };
            let note = match node {
                Node { repeated: true, .. } => "(repeated)".into(),
                Node { more: more @ 1.., children, .. } if children.is_empty() => {
                    format!("(+{more})")
                }
                _ => String::new(),
            };
            lines.push(self.line(&format!("{indent}{twig}"), &node.block, &note));
            if !node.children.is_empty() {
                // Under another sheet's cell, a bare `B2` would seem to be on that sheet.
                let sheet = Some(self.sheet).filter(|&sheet| sheet == node.block.range.sheet());
                let within = Writer { sheet: sheet.unwrap_or_default() };
                lines.extend(within.tree(&node.children, node.more, &format!("{indent}{trunk}")));
            }
        }
        lines.extend((left_out > 0).then(|| more(&format!("{indent}└ "), left_out)));
        lines
    }
}

fn more(prefix: &str, blocks: usize) -> [String; 4] {
    [
        format!("{prefix}… {} more", grouped(blocks as u64)),
        String::new(),
        String::new(),
        String::new(),
    ]
}

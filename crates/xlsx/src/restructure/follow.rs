//! Walks a part's elements and makes each one's formulas and ranges follow the change.

use std::borrow::Cow;

use cellwise_base::compare::same_text;
use cellwise_syntax::follow::{ChangeKind, Move, Site};
use foldhash::{HashMap, HashSet};

use super::coverage::Coverage;
use super::inventory::Part;
use super::job::{Job, refuse};
use super::ranges::RangeMover;
use super::{anchors, charts, lines};
use crate::error::Fault;
use crate::xml::{Document, Edits, Element, text};

/// Groups of shapes nest, but nowhere near this deep.
const MAX_DEPTH: usize = 200;

const FORMULA_ELEMENTS: [&str; 14] = [
    "f",
    "nf",
    "formula",
    "formula1",
    "formula2",
    "definedName",
    "calculatedColumnFormula",
    "totalsRowFormula",
    "FmlaLink",
    "FmlaRange",
    "FmlaGroup",
    "FmlaPict",
    "FmlaTxbx",
    "sqref",
];

/// Lists that may not be empty, and so go with their last item.
const LISTS: [&str; 17] = [
    "sortState",
    "dataValidations",
    "conditionalFormattings",
    "hyperlinks",
    "ignoredErrors",
    "protectedRanges",
    "sparklines",
    "sparklineGroups",
    "cellWatches",
    "scenarios",
    "scenario",
    "smartTags",
    "singleXmlCells",
    "tableParts",
    "rowBreaks",
    "colBreaks",
    "extLst",
];

fn formula_attributes(element: &str) -> &'static [&'static str] {
    match element {
        "cfvo" => &["val"],
        "hyperlink" => &["location"],
        "sp" => &["textlink"],
        "cameraTool" => &["cellRange"],
        "formControlPr" => &["fmlaLink", "fmlaRange", "fmlaGroup", "fmlaTxbx"],
        "controlPr" => &["linkedCell", "listFillRange"],
        "parameter" => &["cell"],
        _ => &[],
    }
}

#[derive(Default)]
pub struct Rewritten {
    /// Absent if the part stays as it is.
    pub xml: Option<String>,
    /// Whether nothing is left of it.
    pub is_gone: bool,
    /// The relationships that hold the addresses of the hyperlinks that have gone.
    pub dropped_links: HashSet<String>,
}

pub fn rewrite(job: &Job, part: &Part, xml: String) -> Result<Rewritten, Fault> {
    // The old format of notes and controls leaves its line breaks open, as HTML does.
    let is_html = part.kind == "vmlDrawing" && !xml.contains("</br>");
    let document = Document::parse(if is_html { xml.replace("<br>", "<br/>") } else { xml })?;
    let root = document.root();
    let mut walk = Walk {
        job,
        part,
        by: job.move_in(part),
        edits: Edits::default(),
        links: HashMap::default(),
    };
    let site = Site { is_on_sheet: part.is_on_sheet, table: job.table_in(root), ..Site::default() };
    let stays = walk.element(root, Scope { site, coverage: None, depth: 0 })?;
    let dropped_links = walk.links.into_iter().filter_map(|(id, stays)| (!stays).then_some(id));
    Ok(Rewritten {
        xml: (!walk.edits.is_empty()).then(|| walk.edits.apply(&document)),
        is_gone: !stays,
        dropped_links: dropped_links.collect(),
    })
}

struct Walk<'a> {
    job: &'a Job<'a>,
    part: &'a Part,
    /// Present if cells move on the sheet that the part lies on.
    by: Option<&'a Move>,
    edits: Edits,
    /// For each relationship that hyperlinks use, whether any of them stays.
    links: HashMap<String, bool>,
}

/// What an element takes from those around it.
#[derive(Clone, Copy)]
struct Scope {
    site: Site,
    /// The cells to which the formulas apply, as in a conditional format.
    coverage: Option<Coverage>,
    depth: usize,
}

impl Walk<'_> {
    /// Tells whether the element stays. If not, the caller removes it.
    fn element(&mut self, element: Element, mut scope: Scope) -> Result<bool, Fault> {
        scope.depth += 1;
        if scope.depth > MAX_DEPTH {
            return Err(Fault::new(format_args!("it nests more than {MAX_DEPTH} levels deep")));
        }
        if let Some(by) = self.by {
            let stays = self.range_mover(by).follow(element, &mut scope.coverage)?
                && lines::follow(element, by, &mut self.edits)
                && anchors::follow(element, by, &self.job.refill.emptied, &mut self.edits);
            if let ("hyperlink", Some(id)) = (element.name(), element.attribute("id")) {
                *self.links.entry(id.into()).or_default() |= stays;
            }
            if !stays {
                return Ok(false);
            }
        }
        match element.name() {
            "tablePart" if self.by.is_some() => {
                return Ok(!self.job.dropped_tables.iter().any(|id| element.has("id", id)));
            }
            "worksheetSource" | "rangeSet" | "dataRef" | "webPublishItem" => {
                self.source(element)?
            }
            "pivotSource" => charts::follow_pivot(element, &self.job.change, &mut self.edits)?,
            "definedName" => {
                scope.site =
                    self.job.site_of_name(element.parsed("localSheetId") == Some(self.job.tab));
            }
            "calculatedColumnFormula" => scope.site.keeps_relative = self.is_resized_table(),
            "cat" | "val" | "xVal" | "yVal" | "bubbleSize" => scope.site.takes_ranges = true,
            _ => {}
        }
        self.formulas(element, scope);
        charts::follow_cache(element, &self.job.change, scope.site, &mut self.edits);
        self.children(element, scope)
    }

    fn range_mover<'a>(&'a mut self, by: &'a Move) -> RangeMover<'a> {
        RangeMover { job: self.job, part: self.part, by, edits: &mut self.edits }
    }

    fn is_resized_table(&self) -> bool {
        self.job.resized_tables.contains(&self.part.name)
    }

    fn children(&mut self, parent: Element, scope: Scope) -> Result<bool, Fault> {
        let mut kept = 0;
        let mut removed = 0;
        for child in parent.elements() {
            if self.element(child, scope)? {
                kept += 1;
            } else if parent.name() == "sparklineGroup" || child.name() == "ClientData" {
                return Ok(false);
            } else {
                self.edits.remove(child);
                removed += 1;
            }
        }
        let name = parent.name();
        if removed > 0 && kept == 0 && (LISTS.contains(&name) || name == "ext") {
            return Ok(false);
        }
        if removed > 0 && parent.attribute("count").is_some() {
            self.edits.set_attribute(parent, "count", kept);
        }
        Ok(true)
    }

    fn formulas(&mut self, element: Element, scope: Scope) {
        let name = element.name();
        let is_formula = FORMULA_ELEMENTS.contains(&name)
            && (name != "sqref" || self.part.kind == "chart")
            && element.elements().next().is_none();
        if is_formula && let Some(new) = self.formula(&element.text(), scope) {
            self.edits.replace(element.content_span(), text::encode(&new));
        }
        if let ("Relationship", Some(target)) = (name, element.attribute("Target"))
            && let Some(new) = target.strip_prefix('#').and_then(|place| self.formula(place, scope))
        {
            // The target is a URI, which has one `#` at most.
            self.edits.set_attribute(element, "Target", format!("#{}", new.replace('#', "%23")));
        }
        // With an id, a hyperlink's location is in another file.
        let is_foreign = name == "hyperlink" && element.attribute("id").is_some();
        for &attribute in formula_attributes(name) {
            let old = element.attribute(attribute).filter(|_| !is_foreign);
            if let Some(new) = old.and_then(|old| self.formula(&old, scope)) {
                self.edits.set_attribute(element, attribute, new);
            }
        }
    }

    fn formula(&self, old: &str, scope: Scope) -> Option<String> {
        let new = match scope.coverage {
            Some(coverage) => coverage.formula(old, &self.job.change, scope.site).into(),
            None => self.job.change.apply(old, scope.site),
        };
        (new != old).then(|| new.into_owned())
    }

    /// Follows a range that has its sheet in another attribute, as the source of a pivot table has.
    fn source(&mut self, element: Element) -> Result<(), Fault> {
        let is_published = element.name() == "webPublishItem";
        let range = if is_published { "sourceRef" } else { "ref" };
        let change = &self.job.change;
        let named = element.attribute("sheet");
        let is_on_sheet =
            named.as_ref().map_or(self.part.is_on_sheet, |name| same_text(name, &change.sheet));
        if !is_on_sheet || !is_published && element.attribute("id").is_some() {
            return Ok(());
        }
        if let (ChangeKind::Rename(name), Some(_)) = (&change.kind, named) {
            self.edits.set_attribute(element, "sheet", name);
        }
        let old = element.attribute(range).unwrap_or_default();
        match change.apply(&old, Site { is_on_sheet, ..Site::default() }) {
            Cow::Borrowed(_) => {}
            Cow::Owned(new) if new.contains('#') => {
                return Err(refuse(format!(
                    "all of {old} would go, and {} needs it",
                    self.part.name
                )));
            }
            Cow::Owned(new) => self.edits.set_attribute(element, range, new),
        }
        Ok(())
    }
}

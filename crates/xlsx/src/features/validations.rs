//! Data validations.

use cellwise_base::{Area, SheetId};
use cellwise_model::features::{Alert, Message, Validation, origin};

use super::carve::{Taken, carve, sqref};
use crate::error::Fault;
use crate::keywords::Keyword;
use crate::xml::{Editor, Element, Markup, element};

pub fn read(worksheet: Element, sheet: SheetId) -> Vec<Validation> {
    rules(worksheet).map(|rule| validation(rule, sheet)).filter(|it| !it.areas.is_empty()).collect()
}

/// Rules that read another sheet are kept apart, in an extension.
fn rules(worksheet: Element<'_>) -> impl Iterator<Item = Element<'_>> {
    worksheet.descendants().filter(|rule| rule.name() == "dataValidation")
}

fn validation(rule: Element, sheet: SheetId) -> Validation {
    let formulas = ["formula1", "formula2"].into_iter().filter_map(|name| rule.child(name));
    let message = |title, text| Message {
        title: rule.attribute(title).unwrap_or_default().into(),
        text: rule.attribute(text).unwrap_or_default().into(),
    };
    Validation {
        areas: super::areas(rule, sheet),
        kind: rule.keyword("type").unwrap_or_default(),
        operator: rule.keyword("operator").unwrap_or_default(),
        formulas: formulas.map(|outer| outer.child("f").unwrap_or(outer).text().into()).collect(),
        allows_blank: rule.flag("allowBlank"),
        // The attribute means the opposite of its name (MS-OI29500, on 18.3.1.32).
        hides_dropdown: rule.flag("showDropDown"),
        prompt: Some(message("promptTitle", "prompt"))
            .filter(|prompt| rule.flag("showInputMessage") && !prompt.text.is_empty()),
        alert: rule.flag("showErrorMessage").then(|| Alert {
            style: rule.keyword("errorStyle").unwrap_or_default(),
            message: message("errorTitle", "error"),
        }),
    }
}

/// Gives each of some areas a rule in place of those that it has, or none. A later one prevails.
pub fn write(
    worksheet: &mut Editor,
    sheet: SheetId,
    changes: &[(Vec<Area>, Option<Validation>)],
) -> Result<(), Fault> {
    let mut taken = Taken::default();
    let mut added = Vec::new();
    for (areas, rule) in changes.iter().rev() {
        added.extend(rule.as_ref().and_then(|rule| carved(rule, &taken)).as_ref().map(markup));
        areas.iter().for_each(|&area| taken.insert(area));
    }
    added.reverse();
    worksheet.step(|root, edits| rules(root).for_each(|rule| carve(rule, sheet, &taken, edits)))?;
    worksheet.add(&["dataValidations"], &added)?;
    if let Some(list) = worksheet.find(&["dataValidations"]) {
        worksheet.set(&["dataValidations"], "count", Some(list.elements().count()))?;
    }
    worksheet.tidy("dataValidations")
}

/// A rule without the cells that are taken, unless none is left.
pub fn carved(rule: &Validation, taken: &Taken) -> Option<Validation> {
    let areas = taken.rest_of(&rule.areas);
    let from = origin(&rule.areas)?;
    let to = origin(&areas)?;
    let formulas = rule.formulas.iter().map(|it| cellwise_syntax::shift(it, from, to)).collect();
    Some(Validation { areas, formulas, ..rule.clone() })
}

fn markup(rule: &Validation) -> Markup {
    let none = Message::default();
    let prompt = rule.prompt.as_ref().unwrap_or(&none);
    let error = rule.alert.as_ref().map_or(&none, |alert| &alert.message);
    let style = rule.alert.as_ref().map(|alert| alert.style).unwrap_or_default();
    let formulas = ["formula1", "formula2"].into_iter().zip(&rule.formulas);
    element("dataValidation")
        .attr_unless("type", rule.kind.keyword(), "none")
        .attr_unless("errorStyle", style.keyword(), "stop")
        .attr_unless("operator", rule.operator.keyword(), "between")
        .flag("allowBlank", rule.allows_blank, false)
        .flag("showDropDown", rule.hides_dropdown, false)
        .flag("showInputMessage", true, false)
        .flag("showErrorMessage", rule.alert.is_some(), false)
        .attr_unless("errorTitle", &*error.title, "")
        .attr_unless("error", &*error.text, "")
        .attr_unless("promptTitle", &*prompt.title, "")
        .attr_unless("prompt", &*prompt.text, "")
        .attr("sqref", sqref(&rule.areas))
        .children(formulas.map(|(name, formula)| element(name).text(formula)))
}

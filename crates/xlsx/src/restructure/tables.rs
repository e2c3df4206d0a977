//! Gives the parts of a sheet's tables the ranges and columns that the model will have.

use cellwise_model::{Table, TableChange};

use super::inventory::{Inventory, Part};
use super::job::Job;
use crate::opc::Parts;
use crate::read::tables;
use crate::xml::{Edits, Element, text};
use crate::{Error, Package};

impl Package {
    /// The formula that each column of a table gives its new rows, as it reads in the first data row.
    pub fn calculated_columns(&self, table: &Table) -> Result<Vec<Option<String>>, Error> {
        let Some(part) = self.table_part(table)? else { return Ok(Vec::new()) };
        let formula = |column: Element| {
            let text = column.child("calculatedColumnFormula")?.text();
            Some(text.trim_start_matches('=').to_owned()).filter(|text| !text.is_empty())
        };
        Ok(self.parts().document(&part)?.root().list("tableColumns").map(formula).collect())
    }

    /// Makes the column at a position a calculated one, with a plain formula.
    pub fn set_calculated_column(
        &mut self,
        table: &Table,
        position: usize,
        formula: &str,
    ) -> Result<(), Error> {
        let Some(part) = self.table_part(table)? else { return Ok(()) };
        self.edit(|_, parts| {
            parts.edit(&part, |root, edits| {
                let Some(column) = root.list("tableColumns").nth(position) else { return };
                let x = column.prefix();
                let text = text::encode(formula);
                let xml =
                    format!("<{x}calculatedColumnFormula>{text}</{x}calculatedColumnFormula>");
                match column.elements().next() {
                    Some(old) if old.name() == "calculatedColumnFormula" => {
                        edits.replace(old.span(), xml)
                    }
                    Some(next) => edits.insert(next.span().start, xml),
                    None => edits.append(column, &xml),
                }
            })
        })
    }
}

pub fn follow(job: &mut Job, inventory: &Inventory, parts: &mut Parts) -> Result<(), Error> {
    for part in inventory.on_sheet().filter(|part| part.kind == "table") {
        let document = parts.document(&part.name)?;
        let root = document.root();
        let name = tables::name(root);
        let Some(change) = job.plan.tables.iter().find(|table| table.old.name == name) else {
            continue;
        };
        if change.fate().is_some() {
            let id = root.attribute("id").unwrap_or_default();
            super::tabs::refuse_slicers_on(inventory, "tableId", &id)?;
        }
        let Some(new) = &change.new else {
            drop_table(job, part, inventory, parts)?;
            continue;
        };
        let is_tied = root.attribute("tableType").is_some_and(|kind| kind != "worksheet");
        if is_tied && !change.columns.is_empty() {
            let cause = format!("the columns of the table {name} are tied to an outside source");
            return Err(Error::Refused(cause));
        }
        if new.area.rows() != change.old.area.rows() {
            job.resized_tables.push(part.name.clone());
        }
        let mut edits = Edits::default();
        resize(change, new, root, &mut edits);
        if !edits.is_empty() {
            parts.put(&part.name, edits.apply(&document));
        }
    }
    Ok(())
}

/// A table of a sheet that is deleted goes with that.
fn drop_table(
    job: &mut Job,
    table: &Part,
    inventory: &Inventory,
    parts: &mut Parts,
) -> Result<(), Error> {
    if job.by().is_none() {
        return Ok(());
    }
    for query in inventory.on_sheet().filter(|other| other.source == table.name) {
        parts.remove(&query.source, &query.name)?;
    }
    job.dropped_tables.push(table.id.clone());
    parts.remove(&table.source, &table.name)
}

fn resize(change: &TableChange, new: &Table, root: Element, edits: &mut Edits) -> Option<()> {
    let TableChange { old, columns, .. } = change;
    if new.area != old.area {
        edits.set_attribute(root, "ref", new.area);
    }
    if new.has_totals != old.has_totals {
        edits.set_attribute(root, "totalsRowCount", 0);
    }
    let list = root.child("tableColumns")?;
    if columns.is_empty() {
        let renamed =
            list.elements().zip(&new.columns).filter(|(old, name)| !old.has("name", name));
        renamed.for_each(|(column, name)| edits.set_attribute(column, "name", name));
        return Some(());
    }
    edits.set_attribute(list, "count", new.columns.len());
    if change.gains_columns() {
        let last_id = list.elements().filter_map(|column| column.parsed::<u32>("id")).max();
        let ids = u64::from(last_id.unwrap_or(0)) + 1..;
        let column = |(name, id): (&String, u64)| {
            let name = text::encode_attribute(name);
            format!(r#"<{}tableColumn id="{id}" name="{name}"/>"#, list.prefix())
        };
        let added: String = new.columns[columns.clone()].iter().zip(ids).map(column).collect();
        edits.insert(list.elements().nth(columns.start)?.span().start, added);
    } else {
        list.elements().take(columns.end).skip(columns.start).for_each(|lost| edits.remove(lost));
    }
    Some(())
}

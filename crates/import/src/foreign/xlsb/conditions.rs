//! The validations and conditional formats of an xlsb worksheet.

use cellwise_base::Area;
use cellwise_model::features::Message;

use super::records::{self, tokens};
use super::{Shared, id};
use crate::foreign::binary::conditions::{Rule, Rules, Step, ValidationRecord};
use crate::foreign::binary::formula::Tokens;
use crate::foreign::binary::{Bits, Bytes};
use crate::foreign::fault::Result;
use crate::foreign::sheet::SheetDraft;

#[derive(Default)]
pub struct Conditions<'a> {
    rules: Rules,
    areas: Vec<Area>,
    /// The rule whose records are arriving.
    rule: Rule<'a>,
}

impl<'a> Conditions<'a> {
    pub fn add(
        &mut self,
        kind: u16,
        mut data: Bytes<'a>,
        shared: &Shared,
        sheet: &mut SheetDraft,
    ) -> Result<()> {
        let rule = &mut self.rule;
        match kind {
            id::DVAL => {
                let flags = data.u32()?;
                let areas = records::areas(&mut data, sheet)?;
                let mut message = || -> Result<_> {
                    Ok(Message { title: data.wide_string()?, text: data.wide_string()? })
                };
                let alert = message()?;
                let prompt = message()?;
                let formulas = [tokens(&mut data)?, tokens(&mut data)?];
                ValidationRecord { flags, areas, prompt, alert, formulas }
                    .add_to(sheet, shared.language);
            }
            id::BEGIN_CONDITIONAL_FORMATTING => self.areas = records::areas(data.skip(8)?, sheet)?,
            id::BEGIN_CF_RULE => {
                (rule.kind, rule.template) = (data.u32()?, data.u32()?);
                rule.style =
                    shared.differentials.get(data.u32()? as usize).cloned().unwrap_or_default();
                (rule.priority, rule.parameter) = (data.u32()?, data.u32()?);
                let flags = data.skip(8)?.u16()?;
                (rule.stop_if_true, rule.is_bottom, rule.is_percent) =
                    (flags.bit(1), flags.bit(3), flags.bit(4));
                let sizes = [data.u32()?, data.u32()?];
                data.skip(4)?.wide_string()?;
                rule.formulas = vec![
                    optional_tokens(&mut data, sizes[0])?,
                    optional_tokens(&mut data, sizes[1])?,
                ];
            }
            id::BEGIN_DATABAR => {
                (rule.lengths, rule.hides_value) = (data.array()?, data.u8()? == 0)
            }
            id::BEGIN_ICON_SET => {
                rule.icon_set = data.u32()?;
                let flags = data.u16()?;
                (rule.hides_value, rule.is_reversed) = (flags.bit(1), flags.bit(2));
            }
            id::CFVO => {
                let kind = data.u32()?;
                let number = data.f64()?;
                let inclusive = data.skip(4)?.u32()? != 0;
                let size = data.u32()?;
                rule.steps.push(Step {
                    kind,
                    number,
                    inclusive,
                    formula: optional_tokens(&mut data, size)?,
                });
            }
            id::COLOR => rule.colors.push(records::color(&mut data)?),
            id::END_CF_RULE => {
                self.rules.add(std::mem::take(rule), &self.areas, sheet, shared.language)
            }
            _ => {}
        }
        Ok(())
    }

    pub fn finish(self, sheet: &mut SheetDraft) {
        sheet.features.conditional_formats = self.rules.into_formats();
    }
}

fn optional_tokens<'a>(data: &mut Bytes<'a>, size: u32) -> Result<Tokens<'a>> {
    if size == 0 { Ok(Tokens::default()) } else { tokens(data) }
}

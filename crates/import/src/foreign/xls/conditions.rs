//! The validations and conditional formats of an xls worksheet.

use cellwise_base::Area;
use cellwise_model::features::Message;
use cellwise_model::style::{Border, Color, Differential, FontChange};
use foldhash::HashMap;

use super::globals::Globals;
use super::records::Record;
use super::styles::biff8_border;
use super::{areas, id};
use crate::foreign::binary::conditions::{Rule, Rules, Step, ValidationRecord};
use crate::foreign::binary::formula::{Language, Tokens};
use crate::foreign::binary::style::{self, indexed};
use crate::foreign::binary::{Bits, Bytes};
use crate::foreign::fault::Result;
use crate::foreign::sheet::SheetDraft;

#[derive(Default)]
pub struct Conditions {
    rules: Rules,
    /// The cells of each group of rules, by its id.
    groups: HashMap<u32, Vec<Area>>,
    /// The group that the next rule belongs to.
    group: u32,
}

impl Conditions {
    pub fn add(
        &mut self,
        record: Record,
        globals: &Globals,
        language: Language,
        sheet: &mut SheetDraft,
    ) -> Result<()> {
        let mut data = record.data;
        match record.id {
            id::DV => validation(Bytes(&record.joined()), globals, sheet)?.add_to(sheet, language),
            id::COND_FMT | id::COND_FMT_12 => {
                self.group =
                    data.skip(if record.id == id::COND_FMT { 2 } else { 14 })?.u16()?.bits(1, 15);
                self.groups.insert(self.group, areas(data.skip(8)?, sheet)?);
            }
            id::CF_EX => self.group = data.skip(16)?.u16()?.into(),
            id::CF | id::CF_12 => {
                let rule = if record.id == id::CF {
                    rule(data, globals)?
                } else {
                    newer_rule(data, globals)?
                };
                let areas = self.groups.get(&self.group).map_or(&[][..], Vec::as_slice);
                self.rules.add(rule, areas, sheet, language);
            }
            _ => {}
        }
        Ok(())
    }

    pub fn finish(self, sheet: &mut SheetDraft) {
        sheet.features.conditional_formats = self.rules.into_formats();
    }
}

fn tokens<'a>(data: &mut Bytes<'a>, size: u16) -> Result<Tokens<'a>> {
    Ok(Tokens { tokens: data.take(size.into())?, extra: &[] })
}

fn validation<'a>(
    mut data: Bytes<'a>,
    globals: &Globals,
    sheet: &SheetDraft,
) -> Result<ValidationRecord<'a>> {
    let flags = data.u32()?;
    // A NUL stands for no text.
    let mut text = || {
        Ok::<_, crate::foreign::fault::Fault>(globals.version.string(&mut data)?.replace('\0', ""))
    };
    let prompt_title = text()?;
    let alert_title = text()?;
    let prompt = Message { title: prompt_title, text: text()? };
    let alert = Message { title: alert_title, text: text()? };
    let mut formula = || data.u16().and_then(|size| tokens(data.skip(2)?, size));
    let formulas = [formula()?, formula()?];
    Ok(ValidationRecord { flags, prompt, alert, formulas, areas: areas(&mut data, sheet)? })
}

/// In Excel 2003 the first rule that a cell meets is the only one that counts.
fn rule<'a>(mut data: Bytes<'a>, globals: &Globals) -> Result<Rule<'a>> {
    let kind = data.u8()?.into();
    let parameter = data.u8()?.into();
    let sizes = [data.u16()?, data.u16()?];
    let style = differential(&mut data, globals)?;
    let formulas = vec![tokens(&mut data, sizes[0])?, tokens(&mut data, sizes[1])?];
    Ok(Rule { kind, parameter, style, formulas, stop_if_true: true, ..Rule::default() })
}

/// A `CF12`, which holds what Excel 2007 added.
fn newer_rule<'a>(mut data: Bytes<'a>, globals: &Globals) -> Result<Rule<'a>> {
    let mut rule =
        Rule { kind: data.skip(12)?.u8()?.into(), parameter: data.u8()?.into(), ..Rule::default() };
    let sizes = [data.u16()?, data.u16()?];
    match data.counted()? {
        [] => drop(data.skip(2)?),
        style => rule.style = differential(&mut Bytes(style), globals)?,
    }
    rule.formulas = vec![tokens(&mut data, sizes[0])?, tokens(&mut data, sizes[1])?];
    data.u16().and_then(|size| tokens(&mut data, size))?;
    rule.stop_if_true = data.u8()?.bit(1);
    rule.priority = data.u16()?.into();
    rule.template = data.u16()?.into();
    let mut parameters = Bytes(data.u8().and_then(|size| data.take(size.into()))?);
    match rule.kind {
        3 => {
            let [.., steps, colors, _] = data.array::<6>()?;
            for _ in 0..steps {
                rule.steps.push(step(&mut data)?);
                data.skip(8)?;
            }
            rule.colors = (0..colors).map(|_| color(data.skip(8)?)).collect::<Result<_>>()?;
        }
        4 => {
            let [.., flags, shortest, longest] = data.array::<6>()?;
            (rule.hides_value, rule.lengths) = (!flags.bit(1), [shortest, longest]);
            rule.colors.push(color(&mut data)?);
            rule.steps = vec![step(&mut data)?, step(&mut data)?];
        }
        6 => {
            let [.., steps, set, flags] = data.array::<6>()?;
            (rule.icon_set, rule.hides_value, rule.is_reversed) =
                (set.into(), flags.bit(0), flags.bit(2));
            for _ in 0..steps {
                let step = step(&mut data)?;
                rule.steps.push(Step { inclusive: data.take(5)?[0] != 0, ..step });
            }
        }
        5 if rule.template == 5 => {
            let flags = parameters.u8()?;
            (rule.is_bottom, rule.is_percent) = (!flags.bit(0), flags.bit(1));
            rule.parameter = parameters.u16()?.into();
        }
        2 | 5 => rule.parameter = parameters.u16()?.into(),
        _ => {}
    }
    Ok(rule)
}

fn step<'a>(data: &mut Bytes<'a>) -> Result<Step<'a>> {
    let kind = data.u8()?.into();
    let size = data.u16()?;
    let formula = tokens(data, size)?;
    let number = if size == 0 && kind != 2 && kind != 3 { data.f64()? } else { 0.0 };
    Ok(Step { kind, number, formula, inclusive: true })
}

/// A `CFColor`.
fn color(data: &mut Bytes) -> Result<Color> {
    Ok(style::color(data.u32()?, data.array()?, data.f64()?))
}

/// A `DXFN`. Its low flags say what is left alone, and its high ones which blocks follow.
fn differential(data: &mut Bytes, globals: &Globals) -> Result<Differential> {
    let flags = data.u32()?;
    let has_own_format = data.u16()?.bit(0);
    let is_set = |bit| !flags.bit(bit);
    let mut style = Differential::default();
    if flags.bit(25) && has_own_format {
        let size = usize::from(data.u16()?).saturating_sub(2);
        style.number = Some(globals.version.string(&mut Bytes(data.take(size)?))?);
    } else if flags.bit(25) {
        style.number = Some(globals.formats.code(data.take(2)?[1].into())).filter(|_| is_set(19));
    }
    if flags.bit(26) {
        style.font = font_change(Bytes(data.take(118)?))?;
    }
    if flags.bit(27) {
        data.skip(8)?;
    }
    if flags.bit(28) {
        let all = biff8_border(data.u32()?, data.u32()?);
        let [left, right, top, bottom] =
            [(all.left, 10), (all.right, 11), (all.top, 12), (all.bottom, 13)]
                .map(|(edge, bit)| edge.filter(|_| is_set(bit)));
        style.border = Border { left, right, top, bottom, ..Border::default() };
    }
    if flags.bit(29) {
        let fill = data.u32()?;
        let color = |from, bit| is_set(bit).then(|| indexed(fill.bits(from, 7)));
        style.fill = style::differential_fill(
            is_set(16).then(|| fill.bits(10, 6)),
            color(16, 17),
            color(23, 18),
        );
    }
    if flags.bit(30) {
        data.skip(2)?;
    }
    Ok(style)
}

/// A `DXFFntD`.
fn font_change(mut data: Bytes) -> Result<FontChange> {
    let flags = data.skip(68)?.u32()?;
    let weight = data.u16()?;
    let position = data.u16()?;
    let line = data.take(4)?[0];
    let color = data.u32()?;
    let unset_flags = data.skip(4)?.u32()?;
    let [sets_position, sets_line, sets_weight] =
        [data.u32()?, data.u32()?, data.u32()?].map(|unset| unset == 0);
    Ok(FontChange {
        bold: sets_weight.then(|| style::is_bold(weight)),
        italic: (!unset_flags.bit(1)).then(|| flags.bit(1)),
        strike: (!unset_flags.bit(7)).then(|| flags.bit(7)),
        underline: sets_line.then(|| style::underline(line)),
        script: sets_position.then(|| style::script(position)),
        color: (color != u32::MAX).then(|| indexed(color)),
        ..FontChange::default()
    })
}

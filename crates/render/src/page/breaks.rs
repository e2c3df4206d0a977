//! Where pages end, and the scale that fits a sheet to its pages.

use std::ops::RangeInclusive;

use cellwise_model::features::Scaling;

use crate::sheet::Track;

/// The rows, or the columns, of one printed area.
pub struct Run<'a> {
    pub track: &'a Track,
    pub lines: RangeInclusive<u32>,
    /// Those that every later page repeats.
    pub titles: Option<RangeInclusive<u32>>,
    /// Those that were told to start a page, in ascending order.
    pub breaks: &'a [u32],
    /// The length between the paper's margins.
    pub room: f32,
    /// What the headings take of it, before scaling.
    pub headings: f32,
}

impl Run<'_> {
    /// The titles on a page that starts at a line.
    pub fn titles_before(&self, first: u32) -> Option<RangeInclusive<u32>> {
        let titles = self.titles.as_ref().filter(|titles| *titles.start() < first)?;
        Some(*titles.start()..=(first - 1).min(*titles.end()))
    }

    /// The lines of each page.
    pub fn pages(&self, scale: f32) -> impl Iterator<Item = RangeInclusive<u32>> {
        let mut next = *self.lines.start();
        let end = *self.lines.end();
        std::iter::from_fn(move || {
            let first = self.track.visible(next..=end).next()?;
            let titles = self
                .titles_before(first)
                .map_or(0.0, |titles| self.track.extent(*titles.start(), *titles.end()));
            let limit = self.track.start(first)
                + f64::from(self.room / scale - self.headings - titles)
                + 0.01;
            let unfitting =
                if limit >= self.track.start(end + 1) { end + 1 } else { self.track.at(limit) };
            let forced = self.breaks.get(self.breaks.partition_point(|&line| line <= first));
            next = unfitting.min(forced.copied().unwrap_or(u32::MAX)).max(first + 1);
            Some(first..=next - 1)
        })
    }
}

/// The scale at which some areas, each as its rows and its columns, are printed.
pub fn scale(scaling: Scaling, areas: &[[Run; 2]]) -> f32 {
    let (width, height) = match scaling {
        Scaling::Percent(percent) => return f32::from(percent.clamp(10, 400)) / 100.0,
        Scaling::Fit { width, height } => (width, height),
    };
    let fits = |run: &Run, most: u16, scale| {
        most == 0
            || run.pages(scale).nth(most.into()).is_none() && {
                let widest = run.lines.clone().map(|line| run.track.size(line)).fold(0.0, f32::max);
                widest * scale <= run.room
            }
    };
    let all_fit = |&scale: &f32| {
        areas.iter().all(|[rows, cols]| fits(rows, height, scale) && fits(cols, width, scale))
    };
    // Excel tries whole percentages, and never enlarges.
    (10..=100u8).rev().map(|percent| f32::from(percent) / 100.0).find(all_fit).unwrap_or(0.1)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn every_line_is_on_one_page_that_it_fits(
            sizes in prop::collection::vec(0..30u8, 1..40),
            forced in 0..40u32,
        ) {
            let mut track = Track::new();
            sizes.iter().for_each(|&size| track.push(size.into()));
            let lines = 0..=sizes.len() as u32 - 1;
            let run = Run { track: &track, lines: lines.clone(), titles: Some(0..=0), breaks: &[forced], room: 60.0, headings: 0.0 };
            let pages: Vec<_> = run.pages(1.0).collect();
            prop_assert!(pages.iter().flat_map(|page| track.visible(page.clone())).eq(track.visible(lines)));
            for page in pages {
                let titles = if *page.start() > 0 { track.size(0) } else { 0.0 };
                prop_assert!(titles + track.extent(*page.start(), *page.end()) <= 60.0);
                prop_assert!(!page.contains(&forced) || *page.start() == forced);
            }
        }
    }
}

//! Who reads a cell: the index through which a change finds the formulas that it makes stale.
//!
//! It holds one entry for each reference of each span, not for each cell, and arithmetic turns a
//! changed area into the affected part of the span.

use cellwise_base::{Area, Cell, CellSet, SheetId};
use foldhash::HashSet;

use crate::program::{Program, RelativeArea};

/// This many edits never make it worth building the index afresh.
const FEW_EDITS: usize = 1000;

#[derive(Clone, Default)]
pub(crate) struct Readers {
    /// The layers of each sheet that is read.
    sheets: Vec<Vec<Layer>>,
    /// The formulas that may read cells which their text does not name.
    pub(crate) of_anything: CellSet,
    pub(crate) volatile: Vec<Area>,
    /// Each sheet that is read from another, with that other.
    pub(crate) across_sheets: HashSet<(SheetId, SheetId)>,
    /// How many more spans may be added before those that they replace could outnumber the rest.
    edits_left: usize,
}

/// Footprints of like size, so that a search need only look a bounded way above its area.
#[derive(Clone)]
struct Layer {
    scale: Scale,
    bands: Vec<Band>,
}

/// The entries that reach into some neighbouring columns.
#[derive(Clone, Default)]
struct Band {
    /// By their top row, but for a few at the end that were added out of order.
    entries: Vec<Entry>,
    /// The top rows of those in order, so that a search stays in the processor's cache.
    tops: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Scale {
    max_height: u32,
    /// A band is `1 << band_bits` columns wide.
    band_bits: u32,
}

#[derive(Clone, Copy)]
struct Entry {
    footprint: Area,
    cells: Area,
    read: RelativeArea,
}

impl Scale {
    fn of(footprint: Area) -> Self {
        let band_bits = match footprint.cols() {
            ..=4 => 0,
            5..=64 => 4,
            65..=1024 => 8,
            _ => 14,
        };
        let height_bits = footprint.rows().next_power_of_two().ilog2().next_multiple_of(4);
        Self { max_height: 1 << height_bits, band_bits }
    }

    fn bands(self, area: Area) -> std::ops::RangeInclusive<usize> {
        (area.left >> self.band_bits) as usize..=(area.right >> self.band_bits) as usize
    }
}

impl Band {
    fn sort(&mut self) {
        self.entries.sort_by_key(|entry| entry.footprint.top);
        self.tops = self.entries.iter().map(|entry| entry.footprint.top).collect();
    }

    /// Adds one of many entries, which are sorted afterwards.
    fn push(&mut self, entry: Entry) {
        self.entries.push(entry);
    }

    fn add(&mut self, entry: Entry) {
        let unsorted = self.entries.len() - self.tops.len();
        self.entries.push(entry);
        if unsorted == 0 && self.tops.last().is_none_or(|&last| last <= entry.footprint.top) {
            self.tops.push(entry.footprint.top);
        } else if unsorted > 4 * self.tops.len().isqrt() {
            self.sort();
        }
    }

    /// The entries whose top row is in `first..=last`, and perhaps others.
    #[inline]
    fn starting_in(&self, first: u32, last: u32) -> impl Iterator<Item = &Entry> {
        let from = self.tops.partition_point(|&top| top < first);
        let count = self.tops[from..].iter().take_while(|&&top| top <= last).count();
        self.entries[from..from + count].iter().chain(&self.entries[self.tops.len()..])
    }
}

impl Readers {
    pub(crate) fn new<'a>(spans: impl Iterator<Item = (Area, &'a Program)>) -> Self {
        let mut readers = Self { edits_left: FEW_EDITS, ..Self::default() };
        for (cells, program) in spans {
            readers.enter(cells, program, Band::push);
            readers.edits_left += 1;
        }
        readers.sorted()
    }

    /// An index of what some cells were seen to read, as opposed to what their text names.
    pub(crate) fn of_traces(traces: impl Iterator<Item = (Cell, Vec<Area>)>) -> Self {
        let mut readers = Self::default();
        for (cell, areas) in traces {
            for read in areas.into_iter().map(RelativeArea::fixed) {
                readers.enter_read(cell.into(), read, Band::push);
            }
        }
        readers.sorted()
    }

    fn sorted(mut self) -> Self {
        let layers = self.sheets.iter_mut().flatten();
        layers.flat_map(|layer| &mut layer.bands).for_each(Band::sort);
        self
    }

    /// The index with a new span, unless it is time to build another. The entries of the span that
    /// is replaced stay, and only cost time.
    pub(crate) fn with(mut self, cells: Area, program: &Program) -> Option<Self> {
        self.edits_left = self.edits_left.checked_sub(1)?;
        self.enter(cells, program, Band::add);
        Some(self)
    }

    fn enter(&mut self, cells: Area, program: &Program, put: impl Fn(&mut Band, Entry)) {
        if program.traits.reads_unknown {
            self.of_anything.insert(cells);
        }
        self.volatile.extend(program.traits.volatile.then_some(cells));
        program.reads.iter().for_each(|&read| self.enter_read(cells, read, &put));
    }

    #[inline]
    fn enter_read(&mut self, cells: Area, read: RelativeArea, put: impl Fn(&mut Band, Entry)) {
        let footprint = read.footprint(cells);
        if footprint.sheet != cells.sheet {
            self.across_sheets.insert((footprint.sheet, cells.sheet));
        }
        let layers = grown(&mut self.sheets, footprint.sheet.index());
        let scale = Scale::of(footprint);
        let position = layers.iter().position(|layer| layer.scale == scale).unwrap_or_else(|| {
            layers.push(Layer { scale, bands: Vec::new() });
            layers.len() - 1
        });
        for band in scale.bands(footprint) {
            put(grown(&mut layers[position].bands, band), Entry { footprint, cells, read });
        }
    }

    /// Visits each span whose text refers to an area, and the part of the span that does.
    #[inline]
    pub(crate) fn of(&self, area: Area, mut visit: impl FnMut(Area, Area)) {
        for Layer { scale, bands } in self.sheets.get(area.sheet.index()).into_iter().flatten() {
            let wanted = scale.bands(area);
            for band in bands.iter().take(wanted.end() + 1).skip(*wanted.start()) {
                let highest = area.top.saturating_sub(scale.max_height - 1);
                for entry in band.starting_in(highest, area.bottom) {
                    if entry.footprint.intersect(area).is_some() {
                        let Entry { cells, read, .. } = *entry;
                        visit(
                            cells,
                            if cells.is_cell() { cells } else { read.reaching(cells, area) },
                        );
                    }
                }
            }
        }
    }
}

fn grown<T: Default>(items: &mut Vec<T>, position: usize) -> &mut T {
    if items.len() <= position {
        items.resize_with(position + 1, T::default);
    }
    &mut items[position]
}

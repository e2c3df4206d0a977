//! Columns that are arithmetic on one ranked column, as `ABS(A:A-5)` and `IF(A:A<5,A:A)` are.
//!
//! Along each band of ranks such a *curve* is level, or only rises or only falls. So its extremes
//! lie at the ends of its bands, and bisection finds where it crosses a limit.

use std::cmp::Ordering;
use std::ops::Range;
use std::sync::OnceLock;

use super::chunks::Chunks;
use super::{Array, Bands, Course, RankedRows, Slope, Sparse, Step, Storage};
use crate::{Value, work};

#[derive(Clone, Debug)]
pub struct Curve {
    /// Their codes are positions in `courses`.
    bands: Bands,
    courses: Vec<Course>,
    chunks: Chunks,
    /// The same column, if it has few exceptions.
    sparse: OnceLock<Array>,
}

impl Array {
    /// The ranked column itself, if it has few distinct values that are no numbers.
    pub fn of_ranked(source: &RankedRows) -> Option<Self> {
        let RankedRows { ref ranking, top, rows, height } = *source;
        let mut cuts = ranking.starts_of_others()?.to_vec();
        // In a band of its own, a row that repeats is level.
        if height > rows as usize {
            let last = ranking.rank_of_row()(top + rows - 1);
            cuts.extend([last, last + 1]);
        }
        Self::curved(source, cuts, &mut |rank| match (rank as usize) < ranking.numbers().len() {
            true => Some(Course::Slope(Slope::default())),
            false => Some(Course::Level(ranking.value(rank))),
        })
    }

    /// A column whose course changes only at the ranks `cuts`; it is banded if all are level.
    /// Nothing, if a course is unknown or may overflow.
    pub fn curved(
        source: &RankedRows,
        cuts: Vec<u32>,
        course_at: &mut dyn FnMut(u32) -> Option<Course>,
    ) -> Option<Self> {
        let mut courses = Vec::new();
        let mut is_known = true;
        let bands = Bands::new(source.clone(), cuts, &mut |ranks| {
            let course = course_at(ranks.start).and_then(|it| checked(it, source, ranks));
            let code = courses.iter().position(|other| Some(other) == course.as_ref());
            is_known &= course.is_some();
            code.unwrap_or_else(|| {
                courses.push(course.unwrap_or(Course::Level(Value::Blank)));
                courses.len() - 1
            }) as u32
        });
        let (values, storage) = match courses.iter().map(|it| it.level().cloned()).collect() {
            _ if !is_known => return None,
            Some(dictionary) => (dictionary, Storage::Banded(Box::new(bands))),
            None => {
                let chunks = Chunks::new(source.rows as usize);
                let curve = Curve { bands, courses, chunks, sparse: OnceLock::new() };
                (Vec::new(), Storage::Curved(Box::new(curve)))
            }
        };
        let stored = Self::with_storage(source.rows as usize, 1, values, storage);
        Some(stored.repeated_to(source.height, 1))
    }

    /// The curve, if it is one.
    pub fn curve(&self) -> Option<&Curve> {
        let Storage::Curved(curve) = &self.storage else { return None };
        ((self.rows, self.cols) == (curve.source().height, 1)).then_some(curve)
    }

    /// The bands of a banded column or a curve.
    pub fn any_bands(&self) -> Option<&Bands> {
        self.bands().or_else(|| Some(&self.curve()?.bands))
    }

    /// What a column that has bands does at a rank in one of them.
    pub fn course_at(&self, rank: u32) -> Option<Course> {
        let code = self.any_bands()?.code_of_rank(rank) as usize;
        Some(match self.curve() {
            Some(curve) => curve.courses[code].clone(),
            None => Course::Level(self.values[code].clone()),
        })
    }
}

/// A course, unless it fails at some of those ranks. A slope with equal ends is level.
fn checked(course: Course, source: &RankedRows, ranks: Range<u32>) -> Option<Course> {
    let Course::Slope(slope) = &course else { return Some(course) };
    let at = |rank: u32| slope.at(source.ranking.numbers()[rank as usize]).ok();
    let (first, last) = (at(ranks.start)?, at(ranks.end - 1)?);
    Some(if first == last { Course::Level(Value::Number(first)) } else { course })
}

impl Curve {
    pub fn source(&self) -> &RankedRows {
        self.bands.source()
    }

    /// The banded column of what `holds` gives for each value. Among numbers, that may change only
    /// where their `order` against some limit does.
    pub fn compared(
        &self,
        order: &dyn Fn(f64) -> Ordering,
        holds: &dyn Fn(&Value) -> Value,
    ) -> Array {
        let mut cuts = self.cuts_at(&|number| order(number).is_lt());
        cuts.extend(self.cuts_at(&|number| order(number).is_le()));
        Array::banded(self.source().clone(), cuts, |rank| holds(&self.value_at(rank)))
    }

    /// The curve of the numbers without their signs, and of what `of_level` gives for each level.
    pub fn absolute(&self, of_level: &mut dyn FnMut(&Value) -> Value) -> Option<Array> {
        let mut course_at = |rank| match self.course(rank) {
            Course::Level(value) => Some(Course::Level(of_level(value))),
            slope => {
                let sign = if self.value_at(rank).as_number()? < 0.0 { -1.0 } else { 1.0 };
                slope.then(&[Step::Multiply(sign)])
            }
        };
        Array::curved(self.source(), self.cuts_at(&|number| number < 0.0), &mut course_at)
    }

    /// Values with the same types and extremes as its own, each with the number of rows that it
    /// stands for.
    pub fn outline(&self) -> Vec<(Value, usize)> {
        let RankedRows { ref ranking, top, rows, .. } = *self.source();
        let mut outline = Vec::new();
        for (ranks, code, count) in self.bands.each() {
            match &self.courses[code as usize] {
                Course::Level(value) => outline.push((value.clone(), count)),
                Course::Slope(_) => {
                    let lowest = ranking.lowest(ranks.clone(), top, top + rows - 1);
                    let highest = ranking.highest(ranks, top, top + rows - 1);
                    let ends = [(lowest, 1), (highest, count - 1)].into_iter();
                    let value = |row| self.value_at(ranking.rank_of_row()(row));
                    outline.extend(ends.filter_map(|(row, times)| Some((value(row?), times))));
                }
            }
        }
        outline.retain(|&(_, times)| times > 0);
        outline
    }

    /// How many of its numbers are low, by a test that holds up to some number and not beyond.
    pub fn count_low(&self, is_low: &dyn Fn(f64) -> bool) -> usize {
        let RankedRows { ref ranking, top, rows, .. } = *self.source();
        let count_in = |(ranks, code, count)| match &self.courses[code as usize] {
            Course::Level(value) => count * usize::from(value.as_number().is_some_and(is_low)),
            Course::Slope(slope) => {
                let [low, _] = self.split(slope, ranks, is_low);
                ranking.count(low, top, top + rows - 1)
            }
        };
        self.bands.each().map(count_in).sum()
    }

    /// The number that has `place` others before it.
    pub fn nth(&self, place: usize) -> Option<f64> {
        let is_early = |number: f64| self.count_low(&|other| other <= number) <= place;
        let candidates = |(ranks, code, _)| match &self.courses[code as usize] {
            Course::Level(value) => [value.as_number().filter(|&it| !is_early(it)), None],
            Course::Slope(slope) => {
                let [_, mut late] = self.split(slope, ranks, &is_early);
                [late.next(), late.last()].map(|rank| self.value_at(rank? as u32).as_number())
            }
        };
        self.bands.each().flat_map(candidates).flatten().reduce(f64::min)
    }

    /// The ends of its bands, and the ranks at which its numbers begin or cease to be low.
    fn cuts_at(&self, is_low: &dyn Fn(f64) -> bool) -> Vec<u32> {
        let mut cuts: Vec<_> = self.bands.cuts().collect();
        for (ranks, code, _) in self.bands.each() {
            if let Course::Slope(slope) = &self.courses[code as usize] {
                cuts.extend(self.split(slope, ranks, is_low).map(|part| part.start as u32));
            }
        }
        cuts
    }

    /// The ranks of a band at which its numbers are low, and the rest.
    fn split(
        &self,
        slope: &Slope,
        ranks: Range<usize>,
        is_low: &dyn Fn(f64) -> bool,
    ) -> [Range<usize>; 2] {
        let numbers = &self.source().ranking.numbers()[ranks.clone()];
        let is_low = |&number: &f64| slope.at(number).is_ok_and(is_low);
        let starts_low = is_low(&numbers[0]);
        let middle = ranks.start + numbers.partition_point(|number| is_low(number) == starts_low);
        let (first, second) = (ranks.start..middle, middle..ranks.end);
        if starts_low { [first, second] } else { [second, first] }
    }

    fn course(&self, rank: u32) -> &Course {
        &self.courses[self.bands.code_of_rank(rank) as usize]
    }

    fn value_at(&self, rank: u32) -> Value {
        match self.course(rank) {
            Course::Level(value) => value.clone(),
            Course::Slope(slope) => {
                let number = slope.at(self.source().ranking.numbers()[rank as usize]);
                number.map_or_else(Value::Error, Value::Number)
            }
        }
    }

    pub(super) fn values_in(&self, rows: impl Iterator<Item = u32>) -> Vec<Value> {
        let RankedRows { ref ranking, top, .. } = *self.source();
        let rank_of_row = ranking.rank_of_row();
        let ranks: Vec<_> = rows.map(|row| rank_of_row(top + row)).collect();
        let ranked = |&rank: &u32| ranking.numbers().get(rank as usize).copied().unwrap_or(0.0);
        let along = |course: &Course| {
            let Course::Slope(slope) = course else { return Vec::new() };
            let mut numbers: Vec<_> = ranks.iter().map(ranked).collect();
            slope.apply_to(&mut numbers);
            numbers
        };
        let numbers: Vec<_> = self.courses.iter().map(along).collect();
        if let [only] = &numbers[..] {
            return only.iter().map(|&number| Value::Number(number)).collect();
        }
        let value = |(at, code): (usize, u32)| match &self.courses[code as usize] {
            Course::Level(value) => value.clone(),
            Course::Slope(_) => Value::Number(numbers[code as usize][at]),
        };
        self.bands.codes_of_ranks(&ranks).into_iter().enumerate().map(value).collect()
    }

    /// The values from `row` to the end of its chunk.
    pub(super) fn chunk_from(&self, row: usize) -> &[Value] {
        self.chunks.starting_at(row, |rows| {
            work::add(rows.len());
            self.values_in(rows.start as u32..rows.end as u32).into()
        })
    }

    pub(super) fn exception_count(&self) -> Option<usize> {
        self.usual().and(self.bands.exception_count())
    }

    pub(super) fn as_sparse(&self) -> Option<Sparse<'_>> {
        let usual = self.usual()?;
        let rows = &self.bands.exceptions()?.positions;
        let list = || {
            let values = self.values_in(rows.iter().copied());
            let values = (!values.is_empty()).then(|| Array::new(1, values));
            Array::sparse((self.source().rows as usize, 1), usual.clone(), rows.clone(), values)
        };
        self.sparse.get_or_init(list).as_sparse()
    }

    fn usual(&self) -> Option<&Value> {
        self.courses[self.bands.usual()? as usize].level()
    }
}

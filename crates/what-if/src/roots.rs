//! Solving `f(x) = goal` for a function that may jump, have poles, or be undefined in places.
//!
//! Samples spread from a start until two neighbours lie either side of the goal, and that bracket
//! is narrowed to adjacent numbers. Failing that, the dips between samples are searched.

use std::ops::RangeInclusive;

use cellwise_model::Result;

/// The share of a bracket's scale by which a solution may miss. `XIRR` has steps of about 1e-8.
const TOLERANCE: f64 = 1e-7;
/// The same for a result that touches the goal without crossing it.
const TOUCH_TOLERANCE: f64 = 1e-13;
/// How far the samples go, as a multiple of the start or of 1.
const REACH: f64 = 1e15;
const STEP_GROWTH: f64 = 1.5;
/// Between two bounds there are also this many even steps.
const EVEN_STEPS: u32 = 64;
const MAX_DIPS: usize = 4;
const DIP_STEPS: usize = 90;
const EDGE_STEPS: usize = 60;

/// Why there is no solution.
#[derive(Clone, Copy)]
pub(super) enum Miss {
    /// The result is never a number.
    Undefined,
    /// It comes nearest to the goal at this input.
    Short(f64),
    /// It jumps over the goal at this input.
    Jump(f64),
}

impl Miss {
    pub(super) fn nearest(self) -> Option<f64> {
        match self {
            Self::Undefined => None,
            Self::Short(input) | Self::Jump(input) => Some(input),
        }
    }
}

/// `result_at` gives nothing where the function is undefined.
pub(super) fn find(
    result_at: impl FnMut(f64) -> Result<Option<f64>>,
    goal: f64,
    start: f64,
    bounds: RangeInclusive<f64>,
) -> Result<Result<f64, Miss>> {
    let mut search = Search { result_at, goal, best: None, jump: None };
    let start = start.clamp(*bounds.start(), *bounds.end());
    let first = search.sample(start)?;
    if first.gap == 0.0 {
        return Ok(Ok(start));
    }
    let mut samples = vec![first];
    let mut outermost = [first; 2];
    for input in inputs(start, &bounds) {
        let sample = search.sample(input)?;
        let neighbour = std::mem::replace(&mut outermost[usize::from(input > start)], sample);
        if let Some(root) = search.between(neighbour, sample)? {
            return Ok(Ok(root));
        }
        samples.push(sample);
    }
    if let Some(root) = search.in_dips(samples)? {
        return Ok(Ok(root));
    }
    let short = search.best.map(|best| Miss::Short(best.input));
    Ok(Err(search.jump.map(Miss::Jump).or(short).unwrap_or(Miss::Undefined)))
}

/// Where to sample, nearest to the start first. Steps are fine near it, and near 0, where many a
/// model has a pole.
fn inputs(start: f64, bounds: &RangeInclusive<f64>) -> Vec<f64> {
    let low = *bounds.start();
    let high = *bounds.end();
    let scale = if start == 0.0 { 1.0 } else { start.abs().max(1e-9) };
    let steps = std::iter::successors(Some(scale / 128.0), |step| Some(step * STEP_GROWTH));
    let steps = steps.take_while(|&step| step.is_finite() && step < scale.max(1.0) * REACH);
    let outward = steps.flat_map(|step| [start + step, start - step]);
    let small = (1..16).map(|power| scale / 4f64.powi(power)).flat_map(|size| [size, -size]);
    let even =
        (1..EVEN_STEPS).map(|step| low + (high - low) / f64::from(EVEN_STEPS) * f64::from(step));
    let all = outward.chain(small).chain(even).chain([0.0, low, high]);
    let mut all: Vec<_> =
        all.filter(|x| x.is_finite() && bounds.contains(x) && *x != start).collect();
    all.sort_by(|a, b| (a - start).abs().total_cmp(&(b - start).abs()));
    all.dedup();
    all
}

#[derive(Clone, Copy)]
struct Sample {
    input: f64,
    /// The result less the goal; NaN where there is no result.
    gap: f64,
}

impl Sample {
    fn crosses(self, other: Self) -> bool {
        (self.gap <= 0.0 && other.gap >= 0.0) || (self.gap >= 0.0 && other.gap <= 0.0)
    }

    fn is_nearer(self, other: Self) -> bool {
        self.gap.abs() < other.gap.abs() || (other.gap.is_nan() && !self.gap.is_nan())
    }
}

struct Search<F> {
    result_at: F,
    goal: f64,
    best: Option<Sample>,
    jump: Option<f64>,
}

impl<F: FnMut(f64) -> Result<Option<f64>>> Search<F> {
    fn sample(&mut self, input: f64) -> Result<Sample> {
        let gap = (self.result_at)(input)?.map_or(f64::NAN, |result| result - self.goal);
        let sample = Sample { input, gap };
        let rank = |sample: Sample| (sample.gap.abs(), sample.input.abs());
        if !gap.is_nan() && self.best.is_none_or(|best| rank(sample) < rank(best)) {
            self.best = Some(sample);
        }
        Ok(sample)
    }

    fn between(&mut self, near: Sample, far: Sample) -> Result<Option<f64>> {
        match (near.gap.is_nan(), far.gap.is_nan()) {
            _ if far.gap == 0.0 => Ok(Some(far.input)),
            _ if near.crosses(far) => self.narrow(near, far),
            (false, true) => self.at_edge(near, far),
            (true, false) => self.at_edge(far, near),
            _ => Ok(None),
        }
    }

    /// Looks for a bracket on the way to where the function stops being defined.
    fn at_edge(&mut self, mut inside: Sample, mut outside: Sample) -> Result<Option<f64>> {
        for _ in 0..EDGE_STEPS {
            let middle = self.sample(inside.input.midpoint(outside.input))?;
            if middle.crosses(inside) {
                return self.narrow(inside, middle);
            }
            *(if middle.gap.is_nan() { &mut outside } else { &mut inside }) = middle;
        }
        Ok(None)
    }

    /// Steps along the secant and halves in turn: the first is quick, and the second is sure.
    fn narrow(&mut self, mut a: Sample, mut b: Sample) -> Result<Option<f64>> {
        let allowed = TOLERANCE * self.goal.abs().max(a.gap.abs()).max(b.gap.abs());
        let mut by_secant = true;
        while a.gap != 0.0 && b.gap != 0.0 {
            let is_inside = |x: &f64| a.input.min(b.input) < *x && *x < a.input.max(b.input);
            let secant = a.input - a.gap * (b.input - a.input) / (b.gap - a.gap);
            let choices = [by_secant.then_some(secant), Some(a.input.midpoint(b.input))];
            let Some(input) = choices.into_iter().flatten().find(is_inside) else { break };
            let next = self.sample(input)?;
            if next.gap.is_nan() && !by_secant {
                self.jump.get_or_insert(input);
                return Ok(None);
            } else if !next.gap.is_nan() {
                *(if next.crosses(a) { &mut b } else { &mut a }) = next;
            }
            by_secant = !by_secant;
        }
        let nearer = if b.is_nearer(a) { b } else { a };
        if nearer.gap.abs() <= allowed {
            return Ok(Some(nearer.input));
        }
        self.jump.get_or_insert(nearer.input);
        Ok(None)
    }

    /// Searches round the samples that come nearer to the goal than both their neighbours.
    fn in_dips(&mut self, mut samples: Vec<Sample>) -> Result<Option<f64>> {
        samples.sort_by(|a, b| a.input.total_cmp(&b.input));
        let triples = samples.windows(3).map(|three| [three[0], three[1], three[2]]);
        let is_dip = |[a, b, c]: &[Sample; 3]| b.is_nearer(*a) && !c.is_nearer(*b);
        let mut dips: Vec<_> = triples.filter(is_dip).collect();
        dips.sort_by(|a, b| a[1].gap.abs().total_cmp(&b[1].gap.abs()));
        for dip in dips.into_iter().take(MAX_DIPS) {
            if let Some(root) = self.in_dip(dip)? {
                return Ok(Some(root));
            }
        }
        Ok(None)
    }

    /// A golden-section search for the least gap.
    fn in_dip(&mut self, [mut left, mut low, mut right]: [Sample; 3]) -> Result<Option<f64>> {
        const SECTION: f64 = 0.381_966_011_250_105;
        let allowed = TOUCH_TOLERANCE * self.goal.abs().max(left.gap.abs().min(right.gap.abs()));
        for _ in 0..DIP_STEPS {
            let (wide, narrow) = match low.input - left.input > right.input - low.input {
                true => (&mut left, &mut right),
                false => (&mut right, &mut left),
            };
            let next = self.sample(low.input + SECTION * (wide.input - low.input))?;
            if next.crosses(low) {
                return self.narrow(low, next);
            } else if next.is_nearer(low) {
                *narrow = std::mem::replace(&mut low, next);
            } else {
                *wide = next;
            }
        }
        Ok((low.gap.abs() <= allowed).then_some(low.input))
    }
}

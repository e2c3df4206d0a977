//! Excel's choice of the limits and the step of a value axis.
//!
//! The axis starts at zero unless the values lie within a sixth of their top, and leaves a
//! twentieth of its length beyond them. Its step is 1, 2 or 5 times a power of ten.

use cellwise_model::drawing::Axis;

/// More marks than this on one axis could not be told apart.
pub const MAX_TICKS: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    pub min: f64,
    pub max: f64,
    /// On a logarithmic axis, the factor from one mark to the next.
    pub step: f64,
    pub is_logarithmic: bool,
}

/// What a value axis measures.
#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    Values,
    Percent,
    X,
}

impl Scale {
    /// For values from `low` to `high`, with an automatic step of which there are at most `most`.
    pub fn new(axis: &Axis, [low, high]: [f64; 2], most: usize, of: Measure) -> Self {
        let (low, high) = if low <= high { (low.max(-1e300), high.min(1e300)) } else { (0.0, 1.0) };
        if let Some(base) = axis.log_base {
            return Self::logarithmic(axis, low, high, base);
        }
        let low = axis.min.unwrap_or(low);
        let high = axis.max.unwrap_or(high);
        let spread = (high - low).max(0.0);
        let is_far = |near: f64, far: f64| near > 0.0 && spread > 0.0 && spread < far / 6.0;
        let lead = spread / if of == Measure::X { 20.0 } else { 2.0 };
        let start = if is_far(low, high) { low - lead } else { low.min(0.0) };
        let end = if is_far(-high, -low) { high + lead } else { high.max(0.0) };
        let margin = if of == Measure::Percent {
            0.0
        } else {
            (axis.max.unwrap_or(end) - axis.min.unwrap_or(start)) / 20.0
        };
        let margin = if is_far(low, high) || is_far(-high, -low) {
            margin.min(spread / 20.0)
        } else {
            margin
        };
        let start = axis.min.unwrap_or(if low < 0.0 { low - margin } else { start });
        let end = axis.max.unwrap_or(if high > 0.0 { high + margin } else { end });
        let end = if end > start { end } else { start + start.abs().max(1.0) };
        let with = |step: f64| Self {
            min: axis.min.unwrap_or((start / step + 1e-9).floor() * step),
            max: axis.max.filter(|&max| max > start).unwrap_or((end / step - 1e-9).ceil() * step),
            step,
            is_logarithmic: false,
        };
        if let Some(step) = axis.major_unit.filter(|step| (end - start) / step <= MAX_TICKS as f64)
        {
            return with(step);
        }
        let power = 10f64.powf((end - start).log10().floor() - 1.0);
        let steps = [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0].map(|factor| with(factor * power));
        steps
            .into_iter()
            .find(|it| (it.max - it.min) / it.step <= most.clamp(2, 10) as f64 + 1e-6)
            .unwrap_or(steps[6])
    }

    fn logarithmic(axis: &Axis, low: f64, high: f64, base: f64) -> Self {
        let power = |number: f64, round: fn(f64) -> f64| base.powf(round(number.log(base)));
        let automatic = if low > 0.0 { power(low, |it| (it + 1e-9).floor()).min(1.0) } else { 1.0 };
        let min = axis.min.filter(|&min| min > 0.0).unwrap_or(automatic);
        let max = axis
            .max
            .filter(|&max| max > min)
            .unwrap_or(power(high.max(min * base), |it| (it - 1e-9).ceil()));
        Self {
            min,
            max,
            step: axis.major_unit.filter(|&step| step > 1.0).unwrap_or(base),
            is_logarithmic: true,
        }
    }

    /// How far along the axis a value lies, from 0 to 1. What is far outside is brought nearer.
    pub fn share(&self, value: f64) -> f32 {
        let at = |value: f64| {
            if self.is_logarithmic { value.max(f64::MIN_POSITIVE).ln() } else { value }
        };
        let share = (at(value) - at(self.min)) / (at(self.max) - at(self.min));
        if share.is_nan() { 0.0 } else { share.clamp(-100.0, 100.0) as f32 }
    }

    pub fn ticks(&self) -> Vec<f64> {
        self.marks(self.step)
    }

    pub fn minor_ticks(&self, unit: Option<f64>) -> Vec<f64> {
        if !self.is_logarithmic {
            return self.marks(unit.unwrap_or(self.step / 5.0));
        }
        let between = |tick: f64| (1..10).map(move |nth| tick * f64::from(nth));
        self.ticks().into_iter().flat_map(between).filter(|&mark| mark <= self.max).collect()
    }

    fn marks(&self, step: f64) -> Vec<f64> {
        let mark = |nth: usize| {
            let mark = if self.is_logarithmic {
                self.min * step.powi(nth as i32)
            } else {
                self.min + nth as f64 * step
            };
            // -0.3 + 3 × 0.1 is to show as 0.
            if !self.is_logarithmic && mark.abs() < step * 1e-9 { 0.0 } else { mark }
        };
        (0..=MAX_TICKS).map(mark).take_while(|&mark| self.share(mark) <= 1.000_01).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn automatic(low: f64, high: f64) -> (f64, f64, f64) {
        let Scale { min, max, step, .. } =
            Scale::new(&Axis::default(), [low, high], 10, Measure::Values);
        (min, max, step)
    }

    /// As in pictures of Excel's charts of such values.
    #[test]
    fn limits_are_excels() {
        assert_eq!(automatic(10.0, 70.0), (0.0, 80.0, 10.0));
        assert_eq!(automatic(10.0, 40.0), (0.0, 45.0, 5.0));
        assert_eq!(automatic(200.0, 8000.0), (0.0, 9000.0, 1000.0));
        assert_eq!(automatic(9200.0, 22_000.0), (0.0, 25_000.0, 5000.0));
        assert_eq!(automatic(40.0, 175.0), (0.0, 200.0, 20.0));
    }

    proptest! {
        #[test]
        fn an_axis_holds_its_values_in_few_steps(a in -1e6..1e6, spread in 0.0..1e3, power in -9..9) {
            let [low, high] = [a, a + spread].map(|it: f64| it * 10f64.powi(power));
            let scale = Scale::new(&Axis::default(), [low, high], 10, Measure::Values);
            prop_assert!(scale.share(low) >= 0.0 && scale.share(high) <= 1.0);
            prop_assert!((2..=11).contains(&scale.ticks().len()));
        }
    }
}

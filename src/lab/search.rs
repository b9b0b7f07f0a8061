//! A bounded least-squares search: Levenberg-Marquardt on finite differences, with restarts.

use std::{cell::RefCell, f64::consts::PI};

use bevy::math::ops;
use levenberg_marquardt::{LeastSquaresProblem, LevenbergMarquardt};
use nalgebra::{DMatrix, DVector, Dyn, Owned};
use rand::RngExt;

use crate::sim::SimRng;

/// The step of a finite difference, in radians. It is wide, because measures change in small jumps.
const DIFFERENCE_STEP: f64 = 0.02;
/// A start keeps this far from the bounds, where the mapping has no slope.
const START_MARGIN: f64 = 0.1;
/// The weight of the distance from the start. Of many solutions, it picks the nearest.
const REGULARISATION: f64 = 0.01;
/// Iterations from one start before the next is tried.
const ITERATIONS: usize = 12;

/// Minimises the squares of `errors` over the unit cube, first from `start` and then from seeded
/// random points. It ends when `errors` returns `None`, so the caller keeps the best point.
pub(super) fn minimise(start: &[f32], errors: impl FnMut(&[f32]) -> Option<Vec<f32>>) {
    let to_angle = |&fraction: &f32| {
        f64::from(ops::acos(1.0 - 2.0 * fraction)).clamp(START_MARGIN, PI - START_MARGIN)
    };
    let home = DVector::from_iterator(start.len(), start.iter().map(to_angle));
    let mut problem =
        Problem { angles: home.clone(), home, errors: RefCell::new(errors), residuals: None };
    let optimiser = LevenbergMarquardt::new()
        .with_patience(ITERATIONS)
        .with_tol(1e-3)
        .with_scale_diag(false)
        .with_stepbound(0.5);

    let mut rng = SimRng::new(0);
    let mut angles = problem.home.clone();
    loop {
        problem.set_params(&angles);
        if problem.residuals.is_none() {
            return;
        }
        problem = optimiser.minimize(problem).0;
        angles.apply(|angle| *angle = rng.random_range(START_MARGIN..PI - START_MARGIN));
    }
}

/// Each unknown is an angle, whose cosine sweeps its range. That keeps it within bounds, and gives
/// finer steps near zero, where the useful values of a wide range lie.
struct Problem<F> {
    angles: DVector<f64>,
    home: DVector<f64>,
    errors: RefCell<F>,
    /// Those at `angles`.
    residuals: Option<DVector<f64>>,
}

impl<F: FnMut(&[f32]) -> Option<Vec<f32>>> Problem<F> {
    fn residuals_at(&self, angles: &DVector<f64>) -> Option<DVector<f64>> {
        let point: Vec<_> =
            angles.iter().map(|&angle| (1.0 - ops::cos(angle as f32)) / 2.0).collect();
        let mut residuals: Vec<_> =
            self.errors.borrow_mut()(&point)?.into_iter().map(f64::from).collect();
        residuals.extend(((angles - &self.home) * REGULARISATION).iter());
        Some(DVector::from_vec(residuals))
    }
}

impl<F: FnMut(&[f32]) -> Option<Vec<f32>>> LeastSquaresProblem<f64, Dyn, Dyn> for Problem<F> {
    type ResidualStorage = Owned<f64, Dyn>;
    type JacobianStorage = Owned<f64, Dyn, Dyn>;
    type ParameterStorage = Owned<f64, Dyn>;

    fn set_params(&mut self, angles: &DVector<f64>) {
        self.angles.copy_from(angles);
        self.residuals = self.residuals_at(angles);
    }

    fn params(&self) -> DVector<f64> {
        self.angles.clone()
    }

    fn residuals(&self) -> Option<DVector<f64>> {
        self.residuals.clone()
    }

    fn jacobian(&self) -> Option<DMatrix<f64>> {
        let here = self.residuals.as_ref()?;
        let mut jacobian = DMatrix::zeros(here.len(), self.angles.len());
        for index in 0..self.angles.len() {
            let mut angles = self.angles.clone();
            angles[index] += DIFFERENCE_STEP;
            jacobian.set_column(index, &((self.residuals_at(&angles)? - here) / DIFFERENCE_STEP));
        }
        Some(jacobian)
    }
}

//! Times several ways of doing one job, so that their ratios hold even on a busy machine.

use std::time::{Duration, Instant};

/// The contenders take turns for this long, and for at least [`MIN_ROUNDS`] rounds.
const DURATION: Duration = Duration::from_millis(800);
const MIN_ROUNDS: usize = 5;

/// Gives each contender's median time, in milliseconds.
pub fn median_ms<const N: usize>(mut contenders: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut times = [const { Vec::new() }; N];
    let began = Instant::now();
    while times[0].len() < MIN_ROUNDS || began.elapsed() < DURATION {
        for (contender, times) in contenders.iter_mut().zip(&mut times) {
            let start = Instant::now();
            contender();
            times.push(start.elapsed().as_secs_f64() * 1e3);
        }
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    })
}

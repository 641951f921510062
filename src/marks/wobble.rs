//! The small random changes that make an outline look drawn by hand.
//!
//! They take only whole numbers, sums and products, so a seed gives the same outline on every processor.

/// An endless row of random numbers from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Wobble(u64);

impl Wobble {
    /// Returns `N` unrelated rows for one seed.
    pub fn rows<const N: usize>(seed: u32) -> [Self; N] {
        std::array::from_fn(|row| Self(scrambled(u64::from(seed) << 8 | row as u64)))
    }

    pub fn at(self, index: usize) -> f64 {
        (scrambled(self.0.wrapping_add(index as u64)) >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Passes smoothly through the row's numbers, which lie at the whole values of `place` from 0 up.
    pub fn smooth(self, place: f64) -> f64 {
        let index = place as usize;
        let share = place - index as f64;
        self.at(index) + (self.at(index + 1) - self.at(index)) * share * share * (3.0 - 2.0 * share)
    }
}

/// This is one step of the SplitMix64 generator.
fn scrambled(bits: u64) -> u64 {
    let bits = bits.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

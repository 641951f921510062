//! Random choices that depend on a seed and a name, and not on the choices made before them.
//!
//! With one stream of random numbers, a new key would take a number from the stream and so change every later
//! choice of every scene. Here each choice hashes the seed with its own path, such as `layers/0/blur`.

use std::fmt::Display;
use std::ops::Range;

/// A hash of a seed and a path. The same dice always make the same choice, so each choice takes its own.
#[derive(Clone, Copy)]
pub struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(scrambled(seed))
    }

    /// Returns the dice for one step further along the path.
    pub fn at(self, step: impl Display) -> Self {
        let bytes = format!("{step}/").into_bytes();
        Self(bytes.into_iter().fold(self.0, |hash, byte| scrambled(hash ^ u64::from(byte))))
    }

    /// Returns true with the given probability, from 0 to 1.
    pub fn chance(self, probability: f64) -> bool {
        (self.0 as f64) < probability * u64::MAX as f64
    }

    pub fn number(self, range: Range<i32>) -> i32 {
        range.start + (self.0 % range.len() as u64) as i32
    }

    /// Picks an option that is its own name.
    pub fn pick<T: Display>(self, options: &[T]) -> &T {
        self.pick_by_name(options, T::to_string)
    }

    /// Picks the option whose name has the highest hash, which is known as rendezvous hashing. A new option then
    /// changes only the picks that it wins.
    pub fn pick_by_name<T>(self, options: &[T], name: impl Fn(&T) -> String) -> &T {
        options.iter().max_by_key(|option| self.at(name(option)).0).expect("there is an option to pick")
    }
}

/// Takes one step of the SplitMix64 generator, in which every bit of the input affects every bit of the output.
fn scrambled(state: u64) -> u64 {
    let state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let state = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let state = (state ^ (state >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    state ^ (state >> 31)
}

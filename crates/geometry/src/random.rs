/// A seeded random number generator (SplitMix64) whose sequence is the same on every platform.
#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    /// Creates a generator whose sequence is determined by `seed`.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// Returns the next 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// Returns a random integer in `0..limit`.
    pub fn below(&mut self, limit: u32) -> u32 {
        // Lemire's multiply and shift: 32 random bits are read as a fraction, and multiplied by
        // `limit`.
        (((self.bits() >> 32) * u64::from(limit)) >> 32) as u32
    }

    /// Returns a random number in `low..high`.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        // Use the top 53 bits, which is as many as an `f64` holds exactly.
        low + (high - low) * ((self.bits() >> 11) as f64 / (1u64 << 53) as f64)
    }

    /// Returns a random number in `-reach..reach`.
    pub fn within(&mut self, reach: f64) -> f64 {
        self.between(-reach, reach)
    }

    /// Returns `true` with the given probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.between(0.0, 1.0) < probability
    }

    /// Puts `items` in a random order, by the Fisher–Yates shuffle.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

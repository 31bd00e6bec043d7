//! Limits the rate at which a client may send messages on one socket.

use std::time::{Duration, Instant};

use crate::limits::{MESSAGES_A_SECOND, MESSAGES_AT_ONCE};

/// A token-bucket rate limiter, represented by the time at which the bucket will be full again.
pub struct RateLimiter {
    full_at: Instant,
}

impl RateLimiter {
    pub fn new(now: Instant) -> Self {
        Self { full_at: now }
    }

    /// Counts one message received at `now`, and returns whether it is within the rate limit.
    pub fn admits(&mut self, now: Instant) -> bool {
        let cost = Duration::from_secs(1) / MESSAGES_A_SECOND;
        self.full_at = self.full_at.max(now) + cost;
        self.full_at <= now + cost * MESSAGES_AT_ONCE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_held_key_is_admitted_for_ever_and_a_flood_is_not() {
        let start = Instant::now();
        let mut rate = RateLimiter::new(start);
        assert!((0..100_000).all(|index| rate.admits(start + Duration::from_secs(index) / 105)));
        let later = start + Duration::from_secs(10_000);
        let admitted = (0..5000).take_while(|_| rate.admits(later)).count();
        assert_eq!(admitted, MESSAGES_AT_ONCE as usize);
    }
}

//! Random numbers that every game draws in the same order.

/// A linear congruential generator. Its sequence is part of the rules, so no crate may change it.
#[derive(Clone, Default)]
pub struct Dice(u64);

impl Dice {
    /// A number from 0 up to, but not including, `sides`.
    pub fn roll(&mut self, sides: u32) -> u32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (((self.0 >> 32) * u64::from(sides)) >> 32) as u32
    }

    /// Whether something with a chance from 0 to 1 happens. What is certain takes no roll.
    pub fn happens(&mut self, chance: f64) -> bool {
        const SIDES: u32 = 1 << 16;
        chance >= 1.0 || f64::from(self.roll(SIDES)) < chance * f64::from(SIDES)
    }
}

crate::codec::by_proxy!(Dice as u64: |it| it.0, |it| Some(Self(it)));

//! What the player does in one tick.

/// The numbers are bits of a recording's input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Button {
    Forward = 1,
    Back = 2,
    Left = 4,
    Right = 8,
    Run = 16,
    Jump = 32,
    Use = 64,
    Fire = 128,
    NextWeapon = 256,
    PreviousWeapon = 512,
    Restart = 1024,
}

/// Whole numbers only, so that a recording holds exactly what was played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// The top four bits are a weapon to draw, counted from 1.
    pub buttons: u16,
    /// Clockwise, in steps of [`Input::DEGREES_A_STEP`].
    pub turn: i16,
    /// Upwards, in the same steps.
    pub look: i16,
}

impl Input {
    /// A power of two, so that turns add up exactly.
    pub const DEGREES_A_STEP: f64 = 1.0 / 64.0;

    pub fn steps(degrees: f64) -> i16 {
        (degrees / Self::DEGREES_A_STEP).round() as i16
    }

    /// The turn and the look.
    pub fn degrees(self) -> [f64; 2] {
        [self.turn, self.look].map(|steps| f64::from(steps) * Self::DEGREES_A_STEP)
    }

    pub fn has(self, button: Button) -> bool {
        self.buttons & button as u16 != 0
    }

    pub fn with(self, button: Button) -> Self {
        Self { buttons: self.buttons | button as u16, ..self }
    }

    pub fn without(self, button: Button) -> Self {
        Self { buttons: self.buttons & !(button as u16), ..self }
    }

    /// The place of the weapon to draw, among those that are held.
    pub fn slot(self) -> Option<usize> {
        usize::from(self.buttons >> 12).checked_sub(1)
    }

    /// `number` is from 1 to 9.
    pub fn with_slot(self, number: u8) -> Self {
        Self { buttons: self.buttons & 0xfff | u16::from(number) << 12, ..self }
    }

    pub fn looking_only(self) -> Self {
        Self { buttons: 0, ..self }
    }

    /// 1, −1 or 0, as one button, the other, or neither or both are down.
    pub fn axis(self, positive: Button, negative: Button) -> f64 {
        f64::from(i8::from(self.has(positive)) - i8::from(self.has(negative)))
    }
}

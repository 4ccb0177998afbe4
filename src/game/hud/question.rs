//! A question and its answers, in words.

use super::caption::{Place, Tone};
use crate::game::play::questions::Question;

/// Gives `say` the question, and then each answer after its number key.
pub fn caption(Question { text, labels }: &Question, say: &mut impl FnMut(Place, Tone, &str)) {
    say(Place::Question, Tone::Accent, text);
    for (number, label) in (1..).zip(labels) {
        say(Place::Question, Tone::Plain, &format!("{number}. {}", label.replace(['\r', '\n'], " ")));
    }
}

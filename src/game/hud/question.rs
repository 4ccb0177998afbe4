//! A question and its answers, in words.

use super::caption::{Berth, Tone};
use crate::game::play::questions::Question;

/// Gives `say` the question, and then each answer after its number key.
pub fn caption(
    Question { text, labels }: &Question,
    marked: Option<usize>,
    say: &mut impl FnMut(Berth, Tone, &str),
) {
    say(Berth::Question, Tone::Accent, text);
    for (number, label) in (1..).zip(labels) {
        let (tone, mark) = if marked == Some(number - 1) { (Tone::Accent, "» ") } else { (Tone::Plain, "") };
        say(Berth::Question, tone, &format!("{mark}{number}. {}", label.replace(['\r', '\n'], " ")));
    }
}

//! The places that a game has for its saves.

/// How many of them have numbers.
const NUMBERED: u8 = 6;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    /// That of F5 and F9, and the only one that release 1.1 had.
    Quick,
    /// The one that is made on going on to a level.
    Auto,
    Numbered(u8),
}

impl Slot {
    pub fn numbered() -> impl Iterator<Item = Self> {
        (1..=NUMBERED).map(Self::Numbered)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Quick, Self::Auto].into_iter().chain(Self::numbered())
    }

    /// As the menu calls it.
    pub fn title(self) -> String {
        match self {
            Self::Quick => "Quick".into(),
            Self::Auto => "Auto".into(),
            Self::Numbered(number) => number.to_string(),
        }
    }

    /// A stem has no dot in it.
    pub fn file(self, stem: &str) -> String {
        match self {
            Self::Quick => format!("{stem}.save"),
            _ => format!("{stem}.{}.save", self.title().to_lowercase()),
        }
    }

    /// The file of the slot's own save for a `copy` of 0, and otherwise of one that has been set aside from it.
    pub fn copy(self, stem: &str, copy: u32) -> String {
        let file = self.file(stem);
        match copy {
            0 => file,
            1 => format!("{file}.bak"),
            _ => format!("{file}.bak{copy}"),
        }
    }
}

/// The stem of a file that is a quick save.
pub fn stem_of_quick_save(name: &str) -> Option<&str> {
    name.strip_suffix(".save").filter(|stem| !stem.contains('.'))
}

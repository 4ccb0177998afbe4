//! How a command fails.

/// Whatever stops a command. It is printed, and the exit status is 1.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;
pub type Result<T = ()> = std::result::Result<T, Failure>;

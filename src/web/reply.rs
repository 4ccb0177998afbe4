//! What a request comes to.

use serde_json::Value;

pub type Result<T = Value> = std::result::Result<T, Box<dyn std::error::Error>>;

//! The renderer, against a ray tracer, against itself on other CPUs, and against known faults.

mod agreement;
#[path = "../common/mod.rs"]
mod common;
mod gbuffer;
mod golden;
mod kernels;
mod keys;
mod light;
mod memory;
mod pitfalls;
mod sectors;
mod shading;
mod shapes;
mod solids;
mod tracer;
mod verdicts;
mod water;

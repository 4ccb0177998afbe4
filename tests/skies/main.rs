//! Skies, from their files to their pixels, against the documented formulas.

mod containers;
mod conventions;
mod converting;
mod drawing;
mod fixtures;
mod folders;
mod formulas;
mod images;
mod manual;
mod models;
mod paintings;
mod pitfalls;
mod scenery;

//! Games written as data, played through the public API.
#![cfg(feature = "game")]

mod bodies;
mod checking;
mod combat;
mod crossings;
mod crowds;
mod editions;
mod enemies;
mod face;
mod flyers;
mod items;
mod keys;
mod levels;
mod menus;
mod moves;
mod moving_page;
mod pages;
mod paths;
mod patrols;
mod physique;
mod player;
mod powers;
mod questions;
mod recordings;
mod saves;
mod screen;
mod settings;
mod shelf;
mod skills;
mod slopes;
mod slots;
mod sound;
mod tallies;
mod tiled;
mod triggers;
mod upheaval;

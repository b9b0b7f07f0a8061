//! The game as a player meets it: a second Bevy app that shows what a round source reports.
//!
//! Each folder imports only from those before it in this list, and a test holds them to that:
//! `common`, `source`, `bindings`, `profile`, `camera`, `input`, `flow`, `menu`, `view`, `audio`,
//! `ui`, `tuner`, `platform`, `app`.

pub(crate) mod app;
mod audio;
mod bindings;
mod camera;
mod common;
pub(crate) mod flow;
mod input;
mod menu;
mod platform;
pub(crate) mod profile;
pub(crate) mod source;
#[cfg(test)]
mod tests;
mod tuner;
mod ui;
mod view;

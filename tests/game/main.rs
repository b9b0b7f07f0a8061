//! All integration tests, in one binary, because each extra binary would link all of Bevy again.

mod arcade;
mod architecture;
mod ball;
mod blasts;
mod campaign;
mod check;
mod cli;
mod collisions;
mod course;
mod determinism;
mod docs;
mod edits;
mod enemies;
mod files;
mod flight;
mod outputs;
mod process;
mod replays;
mod respawns;
mod resting;
mod retuning;
mod scenes;
mod seams;
mod support;
mod sweep;
mod tank;
mod tuning;
mod tunnelling;
mod verdict;
mod weapons;
#[cfg(all(feature = "client", target_os = "linux"))]
mod window;

//! The command line, with one file for each subcommand.

mod args;
mod bench;
mod check;
mod drive;
mod fit;
mod levels;
mod measure;
mod output;
mod overwrite;
#[cfg(feature = "client")]
mod play;
mod replay;
#[cfg(feature = "client")]
mod shot;
mod sim;
mod soak;
mod stall;
mod sweep;
mod tuning;

use std::{io::ErrorKind, process::ExitCode};

use clap::{Parser, Subcommand};

use crate::fault::Fault;

/// A physics-driven 3D arena game. With no command, opens the menu.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Play one level in a window
    #[cfg(feature = "client")]
    Play(play::Args),
    /// Run a level with no window, as fast as possible
    Sim(sim::Args),
    /// Draw a moment of the autopilot's or a script's run to a PNG file, with no display
    #[cfg(feature = "client")]
    Shot(shot::Args),
    /// List the built-in levels
    Levels(levels::Args),
    /// Print the tuning in effect, as a commented tuning file
    Tuning(tuning::Args),
    /// Measure a grenade's throw on a level floor
    Throw(measure::ThrowArgs),
    /// Measure how the ball gathers speed, brakes and jumps
    Ball(measure::Args),
    /// Find the tuning under which a throw or the ball does what you want
    Fit(fit::Args),
    /// Validate level, tuning and script files
    Check(check::Args),
    /// Play levels and tunings over many seeds, and compare the results
    Sweep(sweep::Args),
    /// Watch a replay, or verify or trace it with no window
    Replay(replay::Args),
    /// Play every mode for a long time, and check that nothing breaks or piles up
    Soak(soak::Args),
    /// Measure speed
    #[command(subcommand)]
    Bench(bench::Benchmark),
}

/// Why a subcommand did not succeed.
#[derive(Debug, thiserror::Error)]
enum Failure {
    /// Bad input kept it from doing its work. Exit code 2.
    #[error(transparent)]
    Input(#[from] Fault),
    /// It did its work, and found problems that it has already printed. Exit code 1.
    #[error("faults were found")]
    ProblemsFound,
    /// Its results could not be printed. Exit code 2, unless the pipe was closed.
    #[error("cannot write to standard output: {0}")]
    Stdout(#[from] std::io::Error),
}

/// Runs the command that the process was started with.
pub fn run() -> ExitCode {
    let result = match Cli::parse().command {
        #[cfg(feature = "client")]
        None => play::menu(),
        #[cfg(not(feature = "client"))]
        None => {
            Err(Fault::new("carom", "built without the `client` feature; see `carom --help`")
                .into())
        }
        #[cfg(feature = "client")]
        Some(CliCommand::Play(args)) => play::run(args),
        #[cfg(feature = "client")]
        Some(CliCommand::Shot(args)) => shot::run(args),
        Some(CliCommand::Sim(args)) => sim::run(args),
        Some(CliCommand::Levels(args)) => levels::run(args),
        Some(CliCommand::Tuning(args)) => tuning::run(args),
        Some(CliCommand::Throw(args)) => measure::throw(args),
        Some(CliCommand::Ball(args)) => measure::ball(args),
        Some(CliCommand::Fit(args)) => fit::run(args),
        Some(CliCommand::Check(args)) => check::run(args),
        Some(CliCommand::Sweep(args)) => sweep::run(args),
        Some(CliCommand::Replay(args)) => replay::run(args),
        Some(CliCommand::Soak(args)) => soak::run(args),
        Some(CliCommand::Bench(benchmark)) => bench::run(benchmark),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has all that it wanted, as in `carom levels | head -1`.
        Err(Failure::Stdout(error)) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(Failure::ProblemsFound) => ExitCode::from(1),
        Err(failure) => {
            output::print_error(failure);
            ExitCode::from(2)
        }
    }
}

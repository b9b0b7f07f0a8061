//! A tuning regression: a preset keeps its feel, and the first mission can still be won with it.

use carom::prelude::*;

fn main() -> Result<(), Fault> {
    // A path to a tuning file of your own works here too.
    let setup = Setup::find("arena-01")?.preset("heavy")?;

    let throw = lab::throw(&setup.tuning(), 12.0);
    assert!(throw.bounce_ratio.is_some_and(|ratio| ratio < 0.05), "it bounces: {throw:?}");
    assert!(throw.rest_distance.is_some_and(|roll| roll.abs() < 4.0), "it rolls: {throw:?}");

    let mut round = setup.start();
    round.autoplay(120.0);
    assert_eq!(round.outcome(), Outcome::Won);
    Ok(())
}

//! Points for kills, and the multiplier that feats of physics raise.

use bevy::prelude::*;
use serde::Serialize;

use super::{Rule, match_control::MatchControl};
use crate::sim::{Cause, Feat, SimEvent, Tick, Ticks, Track, seconds};

/// A boss is worth this many kills.
const BOSS_WORTH: u32 = 20;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Run>().track::<Run>().add_systems(Tick, score_kills.in_set(Rule::Score));
}

/// The kills since the multiplier was last lost.
#[derive(Resource, Default, Serialize)]
struct Run {
    last_kill: Ticks,
    in_a_row: u32,
    at_once: u8,
}

fn score_kills(mut control: MatchControl, mut run: ResMut<Run>) {
    let (now, rules) = (control.clock.now, control.tuning.score);
    if run.in_a_row > 0 && now - run.last_kill > seconds(rules.combo_time) {
        (*run, control.match_state.combo) = default();
    }
    for index in 0..control.events.len() {
        let SimEvent::Destroyed { kind, seat: victim, at, cause, attribution, .. } =
            control.events[index]
        else {
            continue;
        };
        let Some(seat) = attribution.seat.filter(|_| kind.is_hostile() && victim.is_none()) else {
            continue;
        };
        let together = now - run.last_kill <= seconds(rules.multi_kill_time);
        *run = Run {
            last_kill: now,
            in_a_row: run.in_a_row + 1,
            at_once: if together { run.at_once.saturating_add(1) } else { 1 },
        };

        // Where lives are counted, enemies come so thick that kills at once are no feat.
        let arcade = control.match_state.lives.is_some();
        let feats = [
            (cause == Cause::Fall, Feat::RingOut),
            (cause != Cause::Fall && attribution.links > 0, Feat::Chain),
            (attribution.banks > 0 && attribution.links == 0, Feat::BankShot),
            (!arcade && run.at_once > 1, Feat::MultiKill(run.at_once)),
            (arcade && run.in_a_row.is_multiple_of(rules.streak), Feat::Streak(run.in_a_row)),
        ];
        for (_, feat) in feats.into_iter().filter(|&(earned, _)| earned) {
            control.match_state.combo =
                (control.match_state.combo + 1).min(rules.max_multiplier - 1);
            control.events.push(SimEvent::Feat { seat, feat, at });
        }
        control.match_state.kills[seat.index()] += 1;
        let worth = if kind.is_boss() { BOSS_WORTH } else { 1 };
        control.award(seat, rules.kill * worth * (control.match_state.combo + 1), at);
    }
}

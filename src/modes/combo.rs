//! Scoring for kills, and the combo multiplier that feats such as bank shots and chains raise.

use bevy::prelude::*;
use serde::Serialize;

use super::{Rule, match_control::MatchControl};
use crate::sim::{Feat, KillMethod, SimEvent, Tick, Ticks, Track, seconds};

/// A boss is worth this many kills.
const BOSS_KILL_VALUE: u32 = 20;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<KillStreak>()
        .track::<KillStreak>()
        .add_systems(Tick, score_kills.in_set(Rule::Score));
}

/// The kills since the multiplier was last lost.
#[derive(Resource, Default, Serialize)]
struct KillStreak {
    last_kill: Ticks,
    in_a_row: u32,
    /// The kills in the current multi-kill.
    at_once: u8,
}

fn score_kills(mut control: MatchControl, mut streak: ResMut<KillStreak>) {
    let now = control.clock.now;
    let rules = control.tuning.score;
    if streak.in_a_row > 0 && now - streak.last_kill > seconds(rules.combo_time) {
        *streak = KillStreak::default();
        control.match_state.combo = 0;
    }

    for index in 0..control.events.len() {
        let SimEvent::Destroyed { kind, seat: victim, at, cause, attribution, .. } =
            control.events[index]
        else {
            continue;
        };
        let Some(seat) = attribution.seat else { continue };
        if !kind.is_hostile() || victim.is_some() {
            continue;
        }

        let is_multi_kill = now - streak.last_kill <= seconds(rules.multi_kill_time);
        *streak = KillStreak {
            last_kill: now,
            in_a_row: streak.in_a_row + 1,
            at_once: if is_multi_kill { streak.at_once.saturating_add(1) } else { 1 },
        };

        // The arcade modes, which count lives, are so crowded that a multi-kill is no feat.
        let arcade = control.match_state.lives.is_some();
        let method = KillMethod::of(cause, attribution);
        let feats = [
            (method == KillMethod::Fall, Feat::RingOut),
            (method == KillMethod::Chain, Feat::Chain),
            (method == KillMethod::Impact, Feat::Impact),
            (method == KillMethod::Bank, Feat::BankShot),
            (!arcade && streak.at_once > 1, Feat::MultiKill(streak.at_once)),
            (arcade && streak.in_a_row.is_multiple_of(rules.streak), Feat::Streak(streak.in_a_row)),
        ];
        for (earned, feat) in feats {
            if earned {
                control.match_state.combo =
                    (control.match_state.combo + 1).min(rules.max_multiplier - 1);
                control.events.push(SimEvent::Feat { seat, feat, at });
            }
        }

        control.match_state.kills[seat.index()] += 1;
        let value = if kind.is_boss() { BOSS_KILL_VALUE } else { 1 };
        control.award(seat, rules.kill * value * (control.match_state.combo + 1), at);
    }
}

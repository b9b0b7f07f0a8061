//! Keeps the HUD's bars and numbers up to date. `gauges` lays them out.

use bevy::prelude::*;

use crate::{
    client::{
        common::labels::{lost_percent, weapon_name},
        source::{URGENT_SECONDS, ViewState},
        ui::theme::{MUTED, set_text, show},
        view::palette::{ALARM, GOLD, TEXT},
    },
    sim::{Seat, Snapshot, mechanics::Health, weapons::SlotView},
};

/// What a bar's width shows. A `usize`, here and below, is the index of a weapon slot.
#[derive(Component, Clone, Copy)]
pub(crate) enum Bar {
    Health(Seat),
    Damage(Seat),
    Reload(Seat, usize),
}

/// What a text node shows.
#[derive(Component, Clone, Copy)]
pub(crate) enum Readout {
    Bar(Bar),
    Weapon(Seat, usize),
    Countdown,
    Elapsed,
    Enemies,
    Wave,
    Lives,
    Kills(Seat),
    Multiplier,
    Score,
}

#[derive(Component)]
pub(crate) struct WeaponRow {
    pub seat: Seat,
    pub slot: usize,
}

impl Bar {
    /// From 0 to 1.
    fn fraction(self, snapshot: &Snapshot) -> f32 {
        let health = |seat| health(snapshot, seat).map_or(0.0, Health::fraction);
        match self {
            Self::Health(seat) => health(seat),
            Self::Damage(seat) => 1.0 - health(seat),
            Self::Reload(seat, slot) => {
                weapon(snapshot, seat, slot).map_or(0.0, |slot| slot.loaded)
            }
        }
    }
}

fn health(snapshot: &Snapshot, seat: Seat) -> Option<Health> {
    snapshot.player(seat)?.health
}

fn weapon(snapshot: &Snapshot, seat: Seat, slot: usize) -> Option<SlotView> {
    snapshot.player(seat)?.slot(slot)
}

pub(crate) fn fill_bars(view: Res<ViewState>, mut bars: Query<(&Bar, &mut Node)>) {
    for (bar, node) in &mut bars {
        node.map_unchanged(|node| &mut node.width)
            .set_if_neq(percent(bar.fraction(&view.latest) * 100.0));
    }
}

pub(crate) fn update_readouts(
    view: Res<ViewState>,
    mut readouts: Query<(&Readout, &mut Text, &mut TextColor, &mut UiTransform)>,
) {
    let snapshot = &view.latest;
    let level = &view.level;
    // Enemies that are there from the start are a wave too.
    let opening_waves = usize::from(level.opens_with_enemies());
    for (readout, mut text, mut colour, mut transform) in &mut readouts {
        let value = match *readout {
            Readout::Bar(Bar::Damage(seat)) => {
                format!("{}%", lost_percent(health(snapshot, seat)))
            }
            Readout::Bar(Bar::Health(seat)) => {
                (100 - lost_percent(health(snapshot, seat))).to_string()
            }
            Readout::Bar(Bar::Reload(..)) => String::new(),
            Readout::Weapon(seat, slot) => match weapon(snapshot, seat, slot) {
                Some(SlotView { weapon, ammo, .. }) => {
                    colour.set_if_neq(TextColor(if ammo.is_some() { GOLD } else { MUTED }));
                    let ammo = ammo.map(|ammo| format!(" {ammo}")).unwrap_or_default();
                    weapon_name(weapon).to_uppercase() + &ammo
                }
                None => String::new(),
            },
            Readout::Wave => match level.waves.len() {
                0 => snapshot.match_state.wave.to_string(),
                waves => {
                    format!(
                        "{}/{}",
                        snapshot.match_state.wave as usize + opening_waves,
                        waves + opening_waves
                    )
                }
            },
            Readout::Lives => snapshot.match_state.lives.unwrap_or(0).to_string(),
            Readout::Kills(seat) => snapshot.match_state.kills[seat.index()].to_string(),
            Readout::Multiplier if snapshot.match_state.combo == 0 => String::new(),
            Readout::Multiplier => format!("×{}", snapshot.match_state.combo + 1),
            Readout::Countdown => {
                let left = snapshot.countdown.unwrap_or_default().as_seconds();
                let urgent = left <= URGENT_SECONDS.into();
                colour.set_if_neq(TextColor(if urgent { ALARM } else { TEXT }));
                let scale = if urgent { 1.0 + 0.25 * left.fract().powi(3) } else { 1.0 };
                transform.set_if_neq(UiTransform::from_scale(Vec2::splat(scale)));
                if urgent { format!("{left:.1}") } else { format!("{:.0}", left.ceil()) }
            }
            Readout::Elapsed => {
                let verdict = snapshot.match_state.verdict;
                let elapsed = verdict.map_or(snapshot.now, |verdict| verdict.decided);
                format!("{:04.1}", elapsed.as_seconds())
            }
            Readout::Enemies => snapshot.enemies().count().to_string(),
            Readout::Score => snapshot.match_state.score.to_string(),
        };
        set_text(&mut text, value);
    }
}

pub(crate) fn show_weapons(view: Res<ViewState>, mut rows: Query<(&WeaponRow, &mut Node)>) {
    for (&WeaponRow { seat, slot }, mut node) in &mut rows {
        show(&mut node, weapon(&view.latest, seat, slot).is_some());
    }
}

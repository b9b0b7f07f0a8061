//! Keeps the gauges' bars and figures up to date.

use bevy::prelude::*;

use crate::{
    client::{
        common::labels::{lost_percent, weapon_name},
        source::{URGENT, ViewState},
        ui::theme::{MUTED, set_text, show},
        view::{
            palette,
            palette::{ALARM, TEXT},
        },
    },
    sim::{Seat, Snapshot, mechanics::Health, weapons::SlotView},
};

#[derive(Component, Clone, Copy)]
pub(crate) enum Bar {
    Health(Seat),
    Damage(Seat),
    Reload(Seat, usize),
}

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
pub(crate) struct WeaponRow(pub Seat, pub usize);

impl Bar {
    /// From 0 to 1.
    fn share(self, snapshot: &Snapshot) -> f32 {
        let health = |seat| health(snapshot, seat).map_or(0.0, Health::share);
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
    for (level, node) in &mut bars {
        node.map_unchanged(|node| &mut node.width)
            .set_if_neq(percent(level.share(&view.latest) * 100.0));
    }
}

pub(crate) fn update_readouts(
    view: Res<ViewState>,

    mut figures: Query<(&Readout, &mut Text, &mut TextColor, &mut UiTransform)>,
) {
    let (snapshot, level) = (&view.latest, &view.level);
    let opening = usize::from(level.opens_with_enemies());
    for (figure, mut text, mut colour, mut place) in &mut figures {
        let words = match *figure {
            Readout::Bar(Bar::Damage(seat)) => {
                format!("{}%", lost_percent(health(snapshot, seat)))
            }
            Readout::Bar(Bar::Health(seat)) => {
                (100 - lost_percent(health(snapshot, seat))).to_string()
            }
            Readout::Bar(Bar::Reload(..)) => String::new(),
            Readout::Weapon(seat, slot) => weapon(snapshot, seat, slot).map_or(
                String::new(),
                |SlotView { weapon, ammo, .. }| {
                    colour.set_if_neq(TextColor(if ammo.is_some() {
                        palette::PRIZE
                    } else {
                        MUTED
                    }));
                    let name = weapon_name(weapon);
                    name.to_uppercase() + &ammo.map(|ammo| format!(" {ammo}")).unwrap_or_default()
                },
            ),
            Readout::Wave => match level.waves.len() {
                0 => snapshot.match_state.wave.to_string(),
                // Enemies that are there from the start are a wave too.
                waves => {
                    format!("{}/{}", snapshot.match_state.wave as usize + opening, waves + opening)
                }
            },
            Readout::Lives => snapshot.match_state.lives.unwrap_or(0).to_string(),
            Readout::Kills(seat) => snapshot.match_state.kills[seat.index()].to_string(),
            Readout::Multiplier if snapshot.match_state.combo == 0 => String::new(),
            Readout::Multiplier => format!("×{}", snapshot.match_state.combo + 1),
            Readout::Countdown => {
                let left = snapshot.countdown.unwrap_or_default().as_seconds();
                let urgent = left <= URGENT.into();
                colour.set_if_neq(TextColor(if urgent { ALARM } else { TEXT }));
                place.set_if_neq(UiTransform::from_scale(Vec2::splat(
                    1.0 + f32::from(urgent) * 0.25 * left.fract().powi(3),
                )));
                if urgent { format!("{left:.1}") } else { format!("{:.0}", left.ceil()) }
            }
            Readout::Elapsed => format!(
                "{:04.1}",
                snapshot
                    .match_state
                    .verdict
                    .map_or(snapshot.now, |verdict| verdict.decided)
                    .as_seconds()
            ),
            Readout::Enemies => snapshot.enemies().count().to_string(),
            Readout::Score => snapshot.match_state.score.to_string(),
        };
        set_text(&mut text, words);
    }
}

pub(crate) fn show_weapons(view: Res<ViewState>, mut slots: Query<(&WeaponRow, &mut Node)>) {
    for (&WeaponRow(seat, slot), mut node) in &mut slots {
        show(&mut node, weapon(&view.latest, seat, slot).is_some());
    }
}

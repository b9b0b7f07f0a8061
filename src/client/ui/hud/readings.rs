//! Keeps the gauges' bars and figures up to date.

use bevy::prelude::*;

use crate::{
    client::{
        Session, Stage,
        labels::{lost_percent, weapon_name},
        stage::URGENT,
        ui::theme::{MUTED, set_text, show},
        view::palette::{self, ALARM, TEXT},
    },
    sim::{Seat, Snapshot, mechanics::Health, weapons::SlotView},
};

#[derive(Component, Clone, Copy)]
pub enum Level {
    Health(Seat),
    Damage(Seat),
    Reload(Seat, usize),
}

#[derive(Component, Clone, Copy)]
pub enum Figure {
    Level(Level),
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
pub struct Slot(pub Seat, pub usize);

impl Level {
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

pub fn fill_bars(stage: Res<Stage>, mut bars: Query<(&Level, &mut Node)>) {
    for (level, node) in &mut bars {
        node.map_unchanged(|node| &mut node.width)
            .set_if_neq(percent(level.share(&stage.latest) * 100.0));
    }
}

pub fn write_figures(
    stage: Res<Stage>,
    session: Res<Session>,
    mut figures: Query<(&Figure, &mut Text, &mut TextColor, &mut UiTransform)>,
) {
    let (snapshot, level) = (&stage.latest, &session.round.setup().level);
    let opening = usize::from(level.opens_with_enemies());
    for (figure, mut text, mut colour, mut place) in &mut figures {
        let words = match *figure {
            Figure::Level(Level::Damage(seat)) => {
                format!("{}%", lost_percent(health(snapshot, seat)))
            }
            Figure::Level(Level::Health(seat)) => {
                (100 - lost_percent(health(snapshot, seat))).to_string()
            }
            Figure::Level(Level::Reload(..)) => String::new(),
            Figure::Weapon(seat, slot) => weapon(snapshot, seat, slot).map_or(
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
            Figure::Wave => match level.waves.len() {
                0 => snapshot.standing.wave.to_string(),
                // Enemies that are there from the start are a wave too.
                waves => {
                    format!("{}/{}", snapshot.standing.wave as usize + opening, waves + opening)
                }
            },
            Figure::Lives => snapshot.standing.lives.unwrap_or(0).to_string(),
            Figure::Kills(seat) => snapshot.standing.kills[seat.index()].to_string(),
            Figure::Multiplier if snapshot.standing.combo == 0 => String::new(),
            Figure::Multiplier => format!("×{}", snapshot.standing.combo + 1),
            Figure::Countdown => {
                let left = snapshot.countdown.unwrap_or_default().as_seconds();
                let urgent = left <= URGENT.into();
                colour.set_if_neq(TextColor(if urgent { ALARM } else { TEXT }));
                place.set_if_neq(UiTransform::from_scale(Vec2::splat(
                    1.0 + f32::from(urgent) * 0.25 * left.fract().powi(3),
                )));
                if urgent { format!("{left:.1}") } else { format!("{:.0}", left.ceil()) }
            }
            Figure::Elapsed => format!(
                "{:04.1}",
                snapshot
                    .standing
                    .verdict
                    .map_or(snapshot.now, |verdict| verdict.decided)
                    .as_seconds()
            ),
            Figure::Enemies => snapshot.enemies().count().to_string(),
            Figure::Score => snapshot.standing.score.to_string(),
        };
        set_text(&mut text, words);
    }
}

pub fn show_weapons(stage: Res<Stage>, mut slots: Query<(&Slot, &mut Node)>) {
    for (&Slot(seat, slot), mut node) in &mut slots {
        show(&mut node, weapon(&stage.latest, seat, slot).is_some());
    }
}

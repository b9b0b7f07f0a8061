//! Lays out the gauges along the top of the HUD: health, weapons, objective and score.

use bevy::prelude::*;
use strum::IntoEnumIterator;

use super::{
    FadesOverVehicles,
    readouts::{Bar, Readout, WeaponRow, fill_bars, show_weapons, update_readouts},
    strip,
};
use crate::{
    client::{
        common::FrameSet,
        source::{RoundChanged, ViewState},
        ui::theme::{self, MARGIN, MUTED, bar, caption, column, heading, row, text},
        view::palette::{self, FIRE, TEXT},
    },
    modes::{HealthGauge, HudInfo, Progress},
    sim::Seat,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (rebuild.run_if(on_message::<RoundChanged>), fill_bars, update_readouts, show_weapons)
            .chain()
            .in_set(FrameSet::Show),
    );
}

fn rebuild(mut commands: Commands, view: Res<ViewState>) {
    let hud = view.mode.hud;
    let versus = hud.progress == Progress::Kills;
    let seats: Vec<_> = Seat::iter().take(view.seats).collect();
    let (on_left, on_right) =
        seats.split_at(if versus { seats.len().div_ceil(2) } else { seats.len() });
    let space_between = Node {
        justify_content: JustifyContent::SpaceBetween,
        align_items: AlignItems::Start,
        ..row(8.0)
    };
    let side = |justify_content| Node {
        flex_basis: px(0),
        flex_grow: 1.0,
        justify_content,
        align_items: AlignItems::Start,
        ..row(8.0)
    };

    commands.spawn((view.scope(), strip(px(MARGIN), Val::Auto, space_between))).with_children(
        |top| {
            top.spawn(side(JustifyContent::Start)).with_children(|left| {
                for &seat in on_left {
                    player_panel(left, seat, hud, seats.len() > 1);
                }
            });
            if view.latest.countdown.is_some() {
                top.spawn(readout_panel("Time left", Readout::Countdown, 36.0));
            }
            top.spawn(side(JustifyContent::End)).with_children(|right| {
                for &seat in on_right {
                    player_panel(right, seat, hud, true);
                }
                progress_panels(right, hud, seats.len());
            });
        },
    );
}

fn progress_panels(parent: &mut ChildSpawnerCommands, hud: HudInfo, seats: usize) {
    match hud.progress {
        Progress::Kills | Progress::None => {}
        Progress::Time { gold } => {
            parent
                .spawn(readout_panel("Run", Readout::Elapsed, 24.0))
                .with_child(caption(&format!("Gold {gold}")));
        }
        Progress::Score => {
            if hud.waves {
                parent.spawn(readout_panel("Wave", Readout::Wave, 24.0));
            }
            if hud.enemy_count && seats < 3 {
                parent.spawn(readout_panel("Enemies", Readout::Enemies, 24.0));
            }
            parent
                .spawn(readout_panel("Score", Readout::Score, 24.0))
                .with_child((heading("", 24.0, palette::GOLD), Readout::Multiplier));
        }
    }
}

fn readout_panel(name: &'static str, readout: Readout, font_size: f32) -> impl Bundle {
    // A number that changes all the time has room reserved, so that its panel keeps its width.
    let min_ems = match readout {
        Readout::Elapsed => 2.4,
        Readout::Countdown => 1.5,
        _ => 0.0,
    };
    let node = Node { min_width: px(font_size * min_ems), ..default() };
    (
        FadesOverVehicles,
        theme::panel(row(12.0), 7.0),
        children![caption(name), (heading("", font_size, TEXT), readout, node)],
    )
}

fn player_panel(parent: &mut ChildSpawnerCommands, seat: Seat, hud: HudInfo, compact: bool) {
    let versus = hud.progress == Progress::Kills;
    let gauge = hud.health.map(|gauge| match gauge {
        HealthGauge::Health => ("Health", Bar::Health(seat), palette::seat(seat)),
        HealthGauge::Energy => ("Energy", Bar::Health(seat), palette::seat(seat)),
        HealthGauge::Damage => ("Damage", Bar::Damage(seat), FIRE),
    });
    parent.spawn((FadesOverVehicles, theme::panel(column(4.0), 8.0))).with_children(|panel| {
        panel.spawn(row(10.0)).with_children(|line| {
            if let Some((name, fill, colour)) = gauge {
                if compact {
                    line.spawn(heading(format!("P{}", seat.index() + 1), 16.0, colour));
                } else {
                    line.spawn(caption(name));
                }
                line.spawn(bar(vec2(if compact { 76.0 } else { 170.0 }, 14.0), colour, fill));
                let readout = if versus { Readout::Kills(seat) } else { Readout::Bar(fill) };
                line.spawn((
                    heading("", 18.0, if versus { palette::GOLD } else { TEXT }),
                    readout,
                    Node { min_width: px(if versus { 22 } else { 38 }), ..default() },
                ));
            }
            if hud.lives {
                line.spawn(caption("Lives"));
                line.spawn((heading("", 18.0, TEXT), Readout::Lives));
            }
        });
        panel.spawn(if compact { column(0.0) } else { row(14.0) }).with_children(|slots| {
            for slot in 0..2 {
                let name = (text("", 14.0, MUTED), Readout::Weapon(seat, slot));
                slots.spawn((
                    WeaponRow { seat, slot },
                    row(7.0),
                    children![bar(vec2(36.0, 6.0), TEXT, Bar::Reload(seat, slot)), name],
                ));
            }
        });
    });
}

//! The controls, shown during the first level of each mode for the device last used.

use bevy::prelude::*;

use super::{Footer, Yields, strip};
use crate::{
    Kind,
    client::{
        Frame, Session, Stage,
        input::{Action, Scheme},
        profile::Settings,
        ui::theme::{self, MARGIN, keycap, row, text},
        view::palette::TEXT,
    },
    data::level::Mode,
    seconds,
};

/// Seconds for which the controls are shown in any other level.
const REMINDER: f32 = 4.5;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, redraw.in_set(Frame::Show));
}

#[derive(Component)]
struct Prompts;

fn redraw(
    mut commands: Commands,
    stage: Res<Stage>,
    session: Res<Session>,
    settings: Res<Settings>,
    scheme: Res<Scheme>,
    old: Query<Entity, With<Prompts>>,
    mut drawn: Local<Option<(Kind, Mode)>>,
) {
    let level = &session.round.setup().level;
    // In the arcade modes the bottom edge is part of the field.
    let teaches = level.source.name.ends_with("-01")
        && (!level.mode.is_arcade() || stage.latest.now < seconds(2.0 * REMINDER))
        || level.mode == Mode::Sandbox
        || stage.latest.now < seconds(REMINDER);
    let wanted = stage
        .hero()
        .map(|hero| (hero.kind, level.mode))
        .filter(|_| teaches && session.viewing.is_none());
    if std::mem::replace(&mut *drawn, wanted) == wanted
        && !scheme.is_changed()
        && !settings.is_changed()
    {
        return;
    }
    old.iter().for_each(|prompts| commands.entity(prompts).despawn());
    let Some((vehicle, mode)) = wanted else { return };

    let key = |action| settings.bindings.label(action, *scheme);
    let steer = match *scheme {
        Scheme::Pad => "Left stick".into(),
        _ => [Action::Forward, Action::Left, Action::Back, Action::Right].map(key).join(" "),
    };
    let mut prompts = match (vehicle, *scheme) {
        (Kind::Ball, scheme) => {
            let look = if scheme == Scheme::Pad {
                "Right stick".into()
            } else {
                [Action::LookLeft, Action::LookRight].map(key).join(" ")
            };
            let pull = (scheme == Scheme::Mouse).then(|| (key(Action::Pull), "Roll to pointer"));
            [(steer, "Roll")]
                .into_iter()
                .chain(pull)
                .chain([(key(Action::Jump), "Jump"), (key(Action::Brake), "Brake"), (look, "Look")])
                .collect()
        }
        (Kind::Orb | Kind::Ship | Kind::Jet, scheme) => {
            let steer = if scheme == Scheme::Mouse { "Mouse".into() } else { steer };
            let aim = (vehicle == Kind::Orb && scheme != Scheme::Mouse).then(|| {
                (if scheme == Scheme::Pad { "Right stick" } else { "Arrows" }.into(), "Aim")
            });
            let second = (vehicle != Kind::Jet).then(|| {
                (key(Action::Shoot), if vehicle == Kind::Orb { "Shield" } else { "Bomb" })
            });
            [(steer, "Fly")]
                .into_iter()
                .chain(aim)
                .chain([(key(Action::Throw), "Fire")])
                .chain(second)
                .collect()
        }
        (_, scheme) => {
            let aim = match scheme {
                Scheme::Keys => "Arrows or mouse",
                Scheme::Mouse => "Mouse",
                Scheme::Pad => "Right stick",
            };
            vec![
                (steer, "Drive"),
                (aim.into(), "Aim"),
                (key(Action::Throw), "Grenade"),
                (key(Action::Shoot), "Gun"),
            ]
        }
    };
    prompts.push(if mode == Mode::Sandbox {
        (key(Action::Panel), "Tune")
    } else {
        (key(Action::Pause), "Pause")
    });

    commands
        .spawn((
            Prompts,
            Footer,
            strip(
                Val::Auto,
                px(MARGIN - 6.0),
                Node { justify_content: JustifyContent::Center, ..default() },
            ),
        ))
        .with_children(|strip| {
            strip
                .spawn((
                    Yields,
                    theme::panel(
                        Node {
                            flex_wrap: FlexWrap::Wrap,
                            justify_content: JustifyContent::Center,
                            ..row(20.0)
                        },
                        7.0,
                    ),
                ))
                .with_children(|panel| {
                    for (label, what) in prompts {
                        panel.spawn((row(7.0), children![keycap(label), text(what, 15.0, TEXT)]));
                    }
                });
        });
}

//! The controls for the device last used. They stay up in a full tutorial and in a sandbox.

use crate::{client::source::Driver, data::level::TutorialKind};
use bevy::prelude::*;

use super::{FadesOverVehicles, Footer, strip};
use crate::{
    Kind,
    client::{
        bindings::{Action, Scheme},
        common::FrameSet,
        profile::Settings,
        source::ViewState,
        ui::{
            theme,
            theme::{MARGIN, keycap, row, text},
        },
        view::palette::TEXT,
    },
    seconds,
};

/// Seconds for which the controls are shown in any other level.
const REMINDER: f32 = 4.5;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, redraw.in_set(FrameSet::Show));
}

#[derive(Component)]
struct Prompts;

fn redraw(
    mut commands: Commands,
    view: Res<ViewState>,

    settings: Res<Settings>,
    scheme: Res<Scheme>,
    old: Query<Entity, With<Prompts>>,
    mut drawn: Local<Option<(Kind, bool)>>,
) {
    let level = &view.level;
    // In the arcade modes the bottom edge is part of the field.
    let teaches = level.tutorial == Some(TutorialKind::Full)
        && (!level.mode.is_arcade() || view.latest.now < seconds(2.0 * REMINDER))
        || view.mode.editable
        || view.latest.now < seconds(REMINDER);
    let wanted = view
        .local_player()
        .map(|player| (player.kind, view.mode.editable))
        .filter(|_| teaches && view.driver != Driver::Replay);
    if std::mem::replace(&mut *drawn, wanted) == wanted
        && !scheme.is_changed()
        && !settings.is_changed()
    {
        return;
    }
    old.iter().for_each(|prompts| commands.entity(prompts).despawn());
    let Some((vehicle, editable)) = wanted else { return };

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
    prompts.push(if editable {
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
                    FadesOverVehicles,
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

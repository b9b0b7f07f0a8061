//! Control prompts for the device last used. They stay up in a full tutorial and in a sandbox.

use bevy::prelude::*;

use super::{FadesOverVehicles, Footer, strip};
use crate::{
    Kind,
    client::{
        bindings::{Action, ControlScheme},
        common::FrameSet,
        profile::Settings,
        source::{Driver, ViewState},
        ui::theme::{self, MARGIN, keycap, row, text},
        view::palette::TEXT,
    },
    data::level::TutorialKind,
    seconds,
};

/// Seconds for which the controls are shown in any other level.
const REMINDER_SECONDS: f32 = 4.5;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, redraw.in_set(FrameSet::Show));
}

#[derive(Component)]
struct Prompts;

/// What decides the prompts, apart from the bindings and the device.
#[derive(Clone, Copy, PartialEq)]
struct PromptSet {
    /// `None` once it is destroyed.
    vehicle: Option<Kind>,
    editable: bool,
}

struct Prompt {
    control: String,
    description: &'static str,
}

fn redraw(
    mut commands: Commands,
    view: Res<ViewState>,
    settings: Res<Settings>,
    scheme: Res<ControlScheme>,
    old: Query<Entity, With<Prompts>>,
    mut drawn: Local<Option<PromptSet>>,
) {
    let wanted = wanted_prompts(&view);
    if *drawn == wanted && !scheme.is_changed() && !settings.is_changed() {
        return;
    }
    *drawn = wanted;
    for entity in &old {
        commands.entity(entity).despawn();
    }

    let Some(set) = wanted else { return };
    let centred = Node { justify_content: JustifyContent::Center, ..default() };
    let wrapping =
        Node { flex_wrap: FlexWrap::Wrap, justify_content: JustifyContent::Center, ..row(20.0) };
    let footer = (Prompts, Footer, strip(Val::Auto, px(MARGIN - 6.0), centred));
    commands.spawn(footer).with_children(|strip| {
        strip.spawn((FadesOverVehicles, theme::panel(wrapping, 7.0))).with_children(|panel| {
            for Prompt { control, description } in prompts(set, &settings, *scheme) {
                panel.spawn((row(7.0), children![keycap(control), text(description, 15.0, TEXT)]));
            }
        });
    });
}

fn wanted_prompts(view: &ViewState) -> Option<PromptSet> {
    let level = &view.level;
    let now = view.latest.now;
    // In the arcade modes the prompts cover part of the field, so even a tutorial hides them.
    let in_tutorial = level.tutorial == Some(TutorialKind::Full)
        && (!level.mode.is_arcade() || now < seconds(2.0 * REMINDER_SECONDS));
    let shown = in_tutorial || view.mode.editable || now < seconds(REMINDER_SECONDS);
    if !shown || view.driver == Driver::Replay {
        return None;
    }
    // A sandbox has no result to offer a retry.
    let vehicle = view.local_player().map(|player| player.kind);
    (vehicle.is_some() || view.mode.editable)
        .then_some(PromptSet { vehicle, editable: view.mode.editable })
}

fn prompts(set: PromptSet, settings: &Settings, scheme: ControlScheme) -> Vec<Prompt> {
    let key = |action| settings.bindings.label(action, scheme);
    let Some(vehicle) = set.vehicle else {
        return vec![Prompt { control: key(Action::Retry), description: "Start again" }];
    };
    let steer = if scheme == ControlScheme::Pad {
        "Left stick".into()
    } else {
        [Action::Forward, Action::Left, Action::Back, Action::Right].map(key).join(" ")
    };

    let mut prompts = Vec::new();
    let mut add = |control: &str, description| {
        prompts.push(Prompt { control: control.into(), description });
    };
    match vehicle {
        Kind::Ball => {
            add(&steer, "Roll");
            if scheme == ControlScheme::Mouse {
                add(&key(Action::Pull), "Roll to pointer");
            }
            add(&key(Action::Jump), "Jump");
            add(&key(Action::Brake), "Brake");
            if scheme == ControlScheme::Pad {
                add("Right stick", "Look");
            } else {
                add(&[Action::LookLeft, Action::LookRight].map(key).join(" "), "Look");
            }
        }
        Kind::Orb | Kind::Ship | Kind::Jet => {
            add(if scheme == ControlScheme::Mouse { "Mouse" } else { &steer }, "Fly");
            if vehicle == Kind::Orb && scheme != ControlScheme::Mouse {
                add(if scheme == ControlScheme::Pad { "Right stick" } else { "Arrows" }, "Aim");
            }
            add(&key(Action::Throw), "Fire");
            if vehicle != Kind::Jet {
                add(&key(Action::Shoot), if vehicle == Kind::Orb { "Shield" } else { "Bomb" });
            }
        }
        _ => {
            let aim = match scheme {
                ControlScheme::Keys => "Arrows or mouse",
                ControlScheme::Mouse => "Mouse",
                ControlScheme::Pad => "Right stick",
            };
            add(&steer, "Drive");
            add(aim, "Aim");
            add(&key(Action::Throw), "Grenade");
            add(&key(Action::Shoot), "Gun");
        }
    }
    if set.editable {
        add(&key(Action::Panel), "Tune");
    } else {
        add(&key(Action::Pause), "Pause");
    }
    prompts
}

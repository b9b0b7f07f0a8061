//! Shows the tutorial's current tip.

use bevy::prelude::*;

use super::{FadesOverVehicles, Footer, banner::NAME_SECONDS, strip};
use crate::client::{
    bindings::{Action, ControlScheme},
    common::FrameSet,
    flow::{Tip, Tutorial},
    profile::Settings,
    source::ViewState,
    ui::theme::{self, MARGIN, heading, row, set_text, show, text},
    view::palette::{GOLD, TEXT},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, update.in_set(FrameSet::Show));
}

#[derive(Component)]
struct Panel;

#[derive(Component)]
struct TipText;

fn spawn(mut commands: Commands) {
    let contents = children![heading("TIP", 15.0, GOLD), (TipText, text("", 18.0, TEXT))];
    let panel = (Panel, FadesOverVehicles, theme::panel(row(12.0), 9.0), contents);
    commands.spawn((Footer, strip(Val::Auto, px(MARGIN + 42.0), default()), children![panel]));
}

fn update(
    tutorial: Res<Tutorial>,
    view: Res<ViewState>,
    settings: Res<Settings>,
    scheme: Res<ControlScheme>,
    mut panel: Single<&mut Node, With<Panel>>,
    mut label: Single<&mut Text, With<TipText>>,
) {
    show(&mut panel, tutorial.tip().is_some());
    let Some(tip) = tutorial.tip() else { return };

    // It sits above the level's name until that has gone.
    let raised = view.latest.now.as_seconds() < NAME_SECONDS;
    let margin = px(if raised { 72 } else { 0 });
    panel.reborrow().map_unchanged(|panel| &mut panel.margin.bottom).set_if_neq(margin);

    let key = |action| settings.bindings.label(action, *scheme);
    let message = match tip {
        Tip::KeepMoving => "Keep moving, and stay out of the dashed rings.".into(),
        Tip::OwnBlast => "Your own grenades hurt you too. Mind the bounce.".into(),
        Tip::TooFar => "Too far. The dotted arc shows where it will land.".into(),
        Tip::Repair => "The token with a cross repairs you.".into(),
        Tip::Brake => format!("A few hard hits break the ball. {} brakes.", key(Action::Brake)),
        Tip::RaiseShield => {
            format!("{} raises the shield, which destroys one box.", key(Action::Shoot))
        }
        Tip::Landing => "If one of them lands, the round is lost.".to_owned(),
    };
    set_text(&mut label, message);
}

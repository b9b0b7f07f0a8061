//! The tuning panel: an egui side panel that edits the round while it runs.

mod inspect;
mod keys;
mod overlays;
mod pad;
mod range;
mod style;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};

use super::{
    Driver, Frame, Notice, Pace, Screen, Session, Stage,
    camera::Lens,
    input::{Action, Controllers, Pointer, Scheme},
    view::palette::ZENITH,
};
use crate::data::level::Mode;

const WIDTH: f32 = 400.0;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        EguiPlugin::default(),
        inspect::plugin,
        overlays::plugin,
        range::plugin,
        pad::plugin,
        style::plugin,
    ))
    .init_resource::<Tuner>()
    .add_systems(Update, toggle.in_set(Frame::Flow))
    .add_systems(EguiPrimaryContextPass, draw.run_if(is_open));
}

#[derive(Resource, Default)]
struct Tuner {
    open: bool,
    tab: Tab,
    keys: keys::KeysTab,
}

#[derive(Default, Clone, Copy, PartialEq)]
enum Tab {
    #[default]
    Keys,
    Inspect,
    Range,
}

fn is_open(tuner: Res<Tuner>) -> bool {
    tuner.open
}

fn toggle(
    input: Controllers,
    screen: Res<State<Screen>>,
    session: Res<Session>,
    mut tuner: ResMut<Tuner>,
    mut pointer: ResMut<Pointer>,
    mut lens: ResMut<Lens>,
    mut pace: ResMut<Pace>,
) {
    let was_open = tuner.open;
    tuner.open = (was_open != input.pressed(Action::Panel))
        && *screen != Screen::Title
        && session.driver == Driver::People;
    if was_open && !tuner.open {
        // With the panel gone there would be nothing to say why the round stands still.
        (pointer.captured, pointer.keys_captured, lens.covered, pace.held) =
            (false, false, 0.0, false);
    }
}

fn draw(
    mut contexts: EguiContexts,
    mut tuner: ResMut<Tuner>,
    mut session: ResMut<Session>,
    stage: Res<Stage>,
    mut pace: ResMut<Pace>,
    mut notice: ResMut<Notice>,
    mut inspector: ResMut<inspect::Inspector>,
    mut overlays: ResMut<overlays::Overlays>,
    mut hand: ResMut<range::Hand>,
    mut pointer: ResMut<Pointer>,
    mut lens: ResMut<Lens>,
    scheme: Res<Scheme>,
) -> Result {
    let context = contexts.ctx_mut()?;

    let whole = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    let mut window = egui::Ui::new(context.clone(), "window".into(), whole);
    let ground = egui::Frame::new().fill(style::colour(ZENITH)).inner_margin(10);
    let sandbox = session.round.setup().level.mode == Mode::Sandbox;
    let panel = egui::Panel::right("tuner").resizable(false).exact_size(WIDTH).frame(ground).show(
        &mut window,
        |ui| {
            ui.horizontal(|ui| {
                ui.selectable_value(
                    &mut tuner.tab,
                    Tab::Keys,
                    egui::RichText::new("Tuning").heading(),
                );
                ui.selectable_value(
                    &mut tuner.tab,
                    Tab::Inspect,
                    egui::RichText::new("Inspect").heading(),
                );
                if sandbox {
                    ui.selectable_value(
                        &mut tuner.tab,
                        Tab::Range,
                        egui::RichText::new("Build").heading(),
                    );
                }
            });
            clock(ui, &mut pace);
            inspector.vitals(ui, &session);
            ui.separator();
            match tuner.tab {
                Tab::Range if sandbox => range::tab(ui, &mut hand.tool, &mut session, &stage),
                Tab::Inspect => inspector.tab(ui, &mut overlays, &mut hand.tool, &stage),
                _ => tuner.keys.show(ui, &mut session, &mut notice),
            }
        },
    );
    if tuner.tab == Tab::Keys
        || (tuner.tab == Tab::Inspect || !sandbox) && hand.tool != range::Tool::Select
    {
        hand.tool = range::Tool::Play;
    }

    let area = panel.response.rect;
    let over_panel = pointer
        .pixel
        .is_some_and(|pixel| pixel.x / lens.size.x >= area.min.x / context.viewport_rect().width());
    hand.free = !over_panel && !context.egui_is_using_pointer();
    pointer.captured = !hand.free || hand.tool != range::Tool::Play;
    pointer.keys_captured = context.egui_wants_keyboard_input() && *scheme != Scheme::Pad;
    lens.covered = (area.width() / context.viewport_rect().width()).min(0.6);
    Ok(())
}

fn clock(ui: &mut egui::Ui, pace: &mut Pace) {
    ui.horizontal(|ui| {
        ui.toggle_value(&mut pace.held, "Pause");
        if ui.button("Step").on_hover_text("One tick: 1/120 s").clicked() {
            (pace.held, pace.steps) = (true, pace.steps + 1);
        }
        ui.add(
            egui::Slider::new(&mut pace.speed, 0.1..=4.0)
                .logarithmic(true)
                .max_decimals(2)
                .suffix("×"),
        );
        if ui.button("1×").clicked() {
            pace.speed = 1.0;
        }
    });
}

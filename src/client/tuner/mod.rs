//! The tuning panel: an egui side panel that edits the round while it runs.

mod build_tab;
mod inspect;
mod overlays;
mod pad;
mod sliders;
mod style;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};

use super::{
    bindings::{Action, ControlScheme},
    camera::CameraRig,
    common::{FrameSet, Notice, Screen},
    input::{Controllers, MouseState},
    source::{Driver, RoundSource, TimeControl, ViewState},
    view::palette::ZENITH,
};

const WIDTH: f32 = 400.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        EguiPlugin::default(),
        inspect::plugin,
        overlays::plugin,
        build_tab::plugin,
        pad::plugin,
        style::plugin,
    ))
    .init_resource::<Tuner>()
    .add_systems(Update, toggle.in_set(FrameSet::Flow))
    .add_systems(EguiPrimaryContextPass, draw.run_if(is_open));
}

#[derive(Resource, Default)]
struct Tuner {
    open: bool,
    tab: Tab,
    keys: sliders::KeysTab,
}

#[derive(Default, Clone, Copy, PartialEq)]
enum Tab {
    #[default]
    Keys,
    Inspect,
    Build,
}

fn is_open(tuner: Res<Tuner>) -> bool {
    tuner.open
}

fn toggle(
    input: Controllers,
    screen: Res<State<Screen>>,
    source: Res<RoundSource>,
    mut tuner: ResMut<Tuner>,
    mut mouse: ResMut<MouseState>,
    mut rig: ResMut<CameraRig>,
    mut time_control: ResMut<TimeControl>,
) {
    let was_open = tuner.open;
    let wants_open = if input.pressed(Action::Panel) { !was_open } else { was_open };
    tuner.open = wants_open && *screen != Screen::Title && source.driver() == Driver::Human;
    if was_open && !tuner.open {
        mouse.captured = false;
        mouse.keys_captured = false;
        rig.covered_fraction = 0.0;
        // With the panel gone there would be nothing to say why the round is paused.
        time_control.paused = false;
    }
}

fn draw(
    mut contexts: EguiContexts,
    mut tuner: ResMut<Tuner>,
    mut source: ResMut<RoundSource>,
    view: Res<ViewState>,
    mut time_control: ResMut<TimeControl>,
    mut notice: ResMut<Notice>,
    mut inspector: ResMut<inspect::Inspector>,
    mut overlays: ResMut<overlays::Overlays>,
    mut tools: ResMut<build_tab::ToolState>,
    mut mouse: ResMut<MouseState>,
    mut rig: ResMut<CameraRig>,
    scheme: Res<ControlScheme>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let setup = source.setup().clone();
    let Some(round) = source.local_mut() else { return Ok(()) };

    let viewport = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    let mut window = egui::Ui::new(context.clone(), "window".into(), viewport);
    let frame = egui::Frame::new().fill(style::egui_colour(ZENITH)).inner_margin(10);
    let sandbox = view.mode.editable;
    let panel = egui::Panel::right("tuner").resizable(false).exact_size(WIDTH).frame(frame).show(
        &mut window,
        |ui| {
            tab_bar(ui, &mut tuner.tab, sandbox);
            time_controls(ui, &mut time_control);
            inspector.performance_line(ui, round, &view);
            ui.separator();
            match tuner.tab {
                Tab::Build if sandbox => build_tab::tab(ui, &mut tools.tool, round, &view),
                Tab::Inspect => inspector.tab(ui, &mut overlays, &mut tools.tool, &view),
                _ => tuner.keys.show(ui, &setup, round, &mut notice),
            }
        },
    );

    let tool_is_offered = match tuner.tab {
        Tab::Keys => false,
        Tab::Build if sandbox => true,
        Tab::Inspect | Tab::Build => tools.tool == build_tab::Tool::Select,
    };
    if !tool_is_offered {
        tools.tool = build_tab::Tool::Play;
    }

    let area = panel.response.rect;
    let over_panel = mouse
        .pixel
        .is_some_and(|pixel| pixel.x / rig.size.x >= area.min.x / context.viewport_rect().width());
    tools.pointer_over_world = !over_panel && !context.egui_is_using_pointer();
    mouse.captured = !tools.pointer_over_world || tools.tool != build_tab::Tool::Play;
    mouse.keys_captured = context.egui_wants_keyboard_input() && *scheme != ControlScheme::Pad;
    rig.covered_fraction = (area.width() / context.viewport_rect().width()).min(0.6);
    Ok(())
}

fn tab_bar(ui: &mut egui::Ui, tab: &mut Tab, sandbox: bool) {
    ui.horizontal(|ui| {
        ui.selectable_value(tab, Tab::Keys, egui::RichText::new("Tuning").heading());
        ui.selectable_value(tab, Tab::Inspect, egui::RichText::new("Inspect").heading());
        if sandbox {
            ui.selectable_value(tab, Tab::Build, egui::RichText::new("Build").heading());
        }
    });
}

fn time_controls(ui: &mut egui::Ui, time_control: &mut TimeControl) {
    ui.horizontal(|ui| {
        ui.toggle_value(&mut time_control.paused, "Pause");
        if ui.button("Step").on_hover_text("One tick: 1/120 s").clicked() {
            time_control.paused = true;
            time_control.steps += 1;
        }
        ui.add(
            egui::Slider::new(&mut time_control.speed, 0.1..=4.0)
                .logarithmic(true)
                .max_decimals(2)
                .suffix("×"),
        );
        if ui.button("1×").clicked() {
            time_control.speed = 1.0;
        }
    });
}

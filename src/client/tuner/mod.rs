//! The tuning panel: an egui side panel that edits the round while it runs.

mod build_tab;
mod fit_tab;
mod inspect;
mod measures_strip;
mod measuring;
mod overlays;
mod pad;
mod plot;
mod sliders;
mod style;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};

use super::{
    bindings::{Action, ControlScheme},
    camera::{CameraRig, Orbit},
    common::{FrameSet, Notice, Screen},
    input::{AimPin, Controllers, MouseState},
    profile::Settings,
    source::{Driver, RoundSource, TimeControl, ViewState},
    view::palette::ZENITH,
};

const WIDTH: f32 = 400.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        EguiPlugin::default(),
        inspect::plugin,
        measuring::plugin,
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
    fit: fit_tab::FitTab,
    /// Whether the measures are shown. Until the player chooses, they are in a sandbox.
    shows_measures: Option<bool>,
}

#[derive(Default, Clone, Copy, PartialEq)]
enum Tab {
    #[default]
    Keys,
    Inspect,
    Build,
    Fit,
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
        mouse.is_over_panel = false;
        rig.covered_fraction = 0.0;
        rig.covered_height = 0.0;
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
    (scheme, state): (Res<ControlScheme>, Res<State<Screen>>),
    (mut measurements, mut pin, mut orbit, settings): (
        ResMut<measuring::Measurements>,
        ResMut<AimPin>,
        ResMut<Orbit>,
        Res<Settings>,
    ),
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
    let subject = measuring::subject(&view, &measurements);
    let tuner = &mut *tuner;
    tuner.fit.poll(&setup, round);
    let shows_measures = tuner.shows_measures.unwrap_or(sandbox);
    let side = egui::Panel::right("tuner").resizable(false).exact_size(WIDTH).frame(frame);
    let side = side.show(&mut window, |ui| {
        tab_bar(ui, &mut tuner.tab, sandbox, subject.is_some());
        ui.horizontal(|ui| {
            time_controls(ui, &mut time_control);
            if subject.is_some() && ui.selectable_label(shows_measures, "Measure").clicked() {
                tuner.shows_measures = Some(!shows_measures);
            }
        });
        inspector.performance_line(ui, round, &view);
        ui.separator();
        match (tuner.tab, subject) {
            (Tab::Build, _) if sandbox => build_tab::tab(ui, &mut tools.tool, round, &view),
            (Tab::Inspect, _) => inspector.tab(ui, &mut overlays, &mut tools.tool, &view),
            (Tab::Fit, Some(subject)) => {
                tuner.keys.show_presets(ui, &setup, round, &mut notice);
                egui::ScrollArea::vertical()
                    .id_salt("fit")
                    .auto_shrink(false)
                    .show(ui, |ui| tuner.fit.show(ui, subject, &measurements, &setup, round));
            }
            _ => tuner.keys.show(ui, subject, &setup, round, &mut notice),
        }
    });

    let screen = context.viewport_rect();
    let mut world_corner = egui::pos2(side.response.rect.min.x, screen.max.y);
    // A menu needs the window's whole height.
    if let (true, Screen::Playing, Some(subject)) = (shows_measures, **state, subject) {
        let strip = measures_strip::Strip {
            subject,
            view: &view,
            measurements: &mut measurements,
            pin: &mut pin,
            orbit: &mut orbit,
            bindings: &settings.bindings,
            scheme: *scheme,
        };
        let bottom = egui::Panel::bottom("measures")
            .resizable(false)
            .exact_size(measures_strip::HEIGHT)
            .frame(frame);
        world_corner.y = bottom.show(&mut window, |ui| strip.show(ui)).response.rect.min.y;
    }

    let tool_is_offered = match tuner.tab {
        Tab::Keys | Tab::Fit => false,
        Tab::Build if sandbox => true,
        Tab::Inspect | Tab::Build => tools.tool == build_tab::Tool::Select,
    };
    if !tool_is_offered {
        tools.tool = build_tab::Tool::Play;
    }

    let uncovered = vec2(world_corner.x / screen.width(), world_corner.y / screen.height());
    let over_panel = mouse.pixel.is_some_and(|pixel| (pixel / rig.size).cmpge(uncovered).any());
    mouse.is_over_panel = over_panel || context.egui_is_using_pointer();
    tools.pointer_over_world = !mouse.is_over_panel;
    mouse.captured = !tools.pointer_over_world || tools.tool != build_tab::Tool::Play;
    mouse.keys_captured = context.egui_wants_keyboard_input() && *scheme != ControlScheme::Pad;
    rig.covered_fraction = (1.0 - uncovered.x).min(0.6);
    rig.covered_height = (1.0 - uncovered.y).min(0.5);
    Ok(())
}

fn tab_bar(ui: &mut egui::Ui, tab: &mut Tab, sandbox: bool, can_fit: bool) {
    ui.horizontal(|ui| {
        ui.selectable_value(tab, Tab::Keys, egui::RichText::new("Tuning").heading());
        ui.selectable_value(tab, Tab::Inspect, egui::RichText::new("Inspect").heading());
        if sandbox {
            ui.selectable_value(tab, Tab::Build, egui::RichText::new("Build").heading());
        }
        if can_fit {
            ui.selectable_value(tab, Tab::Fit, egui::RichText::new("Fit").heading());
        }
    });
}

fn time_controls(ui: &mut egui::Ui, time_control: &mut TimeControl) {
    ui.spacing_mut().slider_width = 84.0;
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
}

//! Draws the current `Notice` as a toast, and the frame rate counter.

use bevy::prelude::*;

use super::theme::{self, PANEL, column, paragraph, set_text, show};
use crate::client::{
    common::{FrameSet, Notice},
    profile::Settings,
    view::palette::{TEXT, hex},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_systems(Update, (update, show_frame_rate).in_set(FrameSet::Show));
}

#[derive(Component)]
struct Toast;

#[derive(Component)]
struct ToastText;

#[derive(Component)]
struct FrameRate;

/// The frames and seconds since the frame rate was last shown.
#[derive(Default)]
struct FrameCounter {
    frames: f32,
    seconds: f32,
}

fn show_frame_rate(
    time: Res<Time<Real>>,
    settings: Res<Settings>,
    mut label: Single<&mut Text, With<FrameRate>>,
    mut counter: Local<FrameCounter>,
) {
    counter.frames += 1.0;
    counter.seconds += time.delta_secs();
    if counter.seconds > 0.5 {
        let FrameCounter { frames, seconds } = std::mem::take(&mut *counter);
        let rate = if settings.frame_rate {
            format!("{:.0} fps", frames / seconds)
        } else {
            String::new()
        };
        set_text(&mut label, rate);
    }
}

fn spawn(mut commands: Commands) {
    let corner =
        Node { position_type: PositionType::Absolute, right: px(4), top: px(0), ..default() };
    commands.spawn((FrameRate, theme::text("", 13.0, TEXT), corner, GlobalZIndex(3)));

    // The panel shrinks to fit this. With a `max_width` of its own, it would take its height from
    // the text before the text was wrapped.
    let container = Node {
        position_type: PositionType::Absolute,
        left: px(theme::MARGIN),
        top: px(96),
        width: percent(60),
        ..default()
    };
    // A path has no spaces to break at.
    let label =
        (ToastText, paragraph("", 17.0, TEXT), TextLayout::linebreak(LineBreak::WordOrCharacter));
    let panel = theme::panel(Node { min_width: px(0), ..column(0.0) }, 10.0);
    commands.spawn((container, GlobalZIndex(3), children![(Toast, panel, children![label])]));
}

fn update(
    notice: Res<Notice>,
    toast: Single<(&mut Node, &mut BackgroundColor), With<Toast>>,
    mut label: Single<&mut Text, With<ToastText>>,
) {
    let (mut node, mut background) = toast.into_inner();
    show(&mut node, !notice.text.is_empty());
    background.set_if_neq(BackgroundColor(if notice.is_fault { hex(0x8A1F1A) } else { PANEL }));
    set_text(&mut label, theme::truncated(&notice.text, 900));
}

#[cfg(test)]
mod tests {
    use bevy::{
        app::TerminalCtrlCHandlerPlugin,
        log::LogPlugin,
        render::{RenderPlugin, settings::WgpuSettings},
        text::TextLayoutInfo,
        winit::WinitPlugin,
    };

    use super::*;
    use crate::client::ui::fonts;

    #[test]
    fn a_notice_of_any_length_fits_its_box() {
        let render_creation = WgpuSettings { backends: None, ..default() }.into();
        let plugins = DefaultPlugins
            .set(RenderPlugin { render_creation, ..default() })
            .disable::<WinitPlugin>()
            .disable::<LogPlugin>()
            .disable::<TerminalCtrlCHandlerPlugin>();
        let mut app = App::new();
        app.add_plugins((plugins, fonts::plugin, plugin))
            .init_resource::<Notice>()
            .init_resource::<Settings>();
        app.finish();
        app.world_mut().spawn(Camera2d);
        let window = Window::default().size();
        for length in (5..900).step_by(37) {
            for word in ["some words ", "/a/long/path", "unbroken"] {
                let text: String = word.chars().cycle().take(length).collect();
                app.insert_resource(Notice::fault(text));
                app.update();
                app.update();
                let world = app.world_mut();
                let mut panel = world.query_filtered::<&ComputedNode, With<Toast>>();
                let panel = panel.single(world).unwrap().size();
                let mut label = world.query_filtered::<&TextLayoutInfo, With<ToastText>>();
                let label = label.single(world).unwrap().size;
                let fits = label.cmpgt(Vec2::ZERO).all() && (label + 18.0).cmple(panel).all();
                assert!(fits, "{length} of `{word}`: {label} in {panel}");
                assert!(panel.x < window.x * 0.61 && panel.y < label.y + 22.0, "{panel}");
            }
        }
    }
}

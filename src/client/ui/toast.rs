//! Draws the notice.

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
struct Words;

#[derive(Component)]
struct FrameRate;

fn show_frame_rate(
    time: Res<Time<Real>>,
    settings: Res<Settings>,
    mut words: Single<&mut Text, With<FrameRate>>,
    mut counted: Local<(f32, f32)>,
) {
    *counted = (counted.0 + 1.0, counted.1 + time.delta_secs());
    if counted.1 > 0.5 {
        let (frames, seconds) = std::mem::take(&mut *counted);
        set_text(
            &mut words,
            if settings.frame_rate {
                format!("{:.0} fps", frames / seconds)
            } else {
                String::new()
            },
        );
    }
}

fn spawn(mut commands: Commands) {
    let corner =
        Node { position_type: PositionType::Absolute, right: px(4), top: px(0), ..default() };
    commands.spawn((FrameRate, theme::text("", 13.0, TEXT), corner, GlobalZIndex(3)));
    // The panel shrinks to fit this. With a `max_width` of its own, it would take its height from
    // the text before the text was wrapped.
    let space = Node {
        position_type: PositionType::Absolute,
        left: px(theme::MARGIN),
        top: px(96),
        width: percent(60),
        ..default()
    };
    // A path has no spaces to break at.
    let words =
        (Words, paragraph("", 17.0, TEXT), TextLayout::linebreak(LineBreak::WordOrCharacter));
    let panel = theme::panel(Node { min_width: px(0), ..column(0.0) }, 10.0);
    commands.spawn((space, GlobalZIndex(3), children![(Toast, panel, children![words])]));
}

fn update(
    notice: Res<Notice>,
    toast: Single<(&mut Node, &mut BackgroundColor), With<Toast>>,
    mut words: Single<&mut Text, With<Words>>,
) {
    let (mut node, mut ground) = toast.into_inner();
    show(&mut node, !notice.text.is_empty());
    ground.set_if_neq(BackgroundColor(if notice.is_fault { hex(0x8A1F1A) } else { PANEL }));
    set_text(&mut words, theme::clipped(&notice.text, 900));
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
                (0..2).for_each(|_| app.update());
                let world = app.world_mut();
                let mut panel = world.query_filtered::<&ComputedNode, With<Toast>>();
                let panel = panel.single(world).unwrap().size();
                let mut words = world.query_filtered::<&TextLayoutInfo, With<Words>>();
                let words = words.single(world).unwrap().size;
                let fits = words.cmpgt(Vec2::ZERO).all() && (words + 18.0).cmple(panel).all();
                assert!(fits, "{length} of `{word}`: {words} in {panel}");
                assert!(panel.x < window.x * 0.61 && panel.y < words.y + 22.0, "{panel}");
            }
        }
    }
}

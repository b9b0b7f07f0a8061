//! The colours, text styles and widgets that all screens share, and the UI scale.

use bevy::prelude::*;

use super::fonts;
use crate::client::{
    camera::CameraRig,
    common::FrameSet,
    menu::Menu,
    profile::Settings,
    view::palette::{TEXT, ZENITH, hex},
};

/// Screens are laid out for this size, and scaled to fit the window.
const DESIGN_SIZE: Vec2 = Vec2::new(1120.0, 720.0);

pub(crate) const PANEL: Color = Color::srgba(0.035, 0.047, 0.1, 0.97);
/// The background of a control, such as the empty part of a bar.
pub(crate) const WELL: Color = hex(0x252D47);
pub(crate) const FOCUS: Color = hex(0x27608C);
pub(crate) const MUTED: Color = hex(0xA3AECF);
pub(crate) const ACCENT: Color = hex(0x56B4E9);
/// For text drawn directly over the scene.
pub(crate) const SHADOW: TextShadow = TextShadow { offset: Vec2::splat(2.0), color: ZENITH };
pub(crate) const MARGIN: f32 = 18.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, fit_to_window.in_set(FrameSet::Show));
}

fn fit_to_window(
    rig: Res<CameraRig>,
    settings: Res<Settings>,
    menu: Res<Menu>,
    mut scale: ResMut<UiScale>,
) {
    // A menu already fills the window, and can only shrink.
    let max_percent = if menu.page().is_some() { 100 } else { u8::MAX };
    let fitted = (rig.size / DESIGN_SIZE).min_element()
        * f32::from(settings.interface_scale.min(max_percent))
        / 100.0;
    if scale.0 != fitted {
        scale.0 = fitted;
    }
}

/// Cuts `string` short with an ellipsis if it is longer than `max_chars`.
pub(crate) fn truncated(string: &str, max_chars: usize) -> String {
    match string.char_indices().nth(max_chars) {
        Some((end, _)) => format!("{}…", &string[..end]),
        None => string.into(),
    }
}

pub(crate) fn text(string: impl Into<String>, size: f32, colour: Color) -> impl Bundle {
    (paragraph(string, size, colour), TextLayout::no_wrap())
}

/// Text that may run to several lines.
pub(crate) fn paragraph(string: impl Into<String>, size: f32, colour: Color) -> impl Bundle {
    (Text::new(string), fonts::plain(size), TextColor(colour))
}

pub(crate) fn heading(string: impl Into<String>, size: f32, colour: Color) -> impl Bundle {
    (Text::new(string), fonts::heavy(size), TextColor(colour), TextLayout::no_wrap())
}

/// The small label beside or over a value.
pub(crate) fn caption(string: &str) -> impl Bundle {
    text(string.to_uppercase(), 14.0, MUTED)
}

/// A key or a button, as shown in a prompt.
pub(crate) fn keycap(label: impl Into<String>) -> impl Bundle {
    let node = Node {
        padding: UiRect::axes(px(8), px(2)),
        border_radius: BorderRadius::all(px(6)),
        ..default()
    };
    (node, BackgroundColor(TEXT), children![heading(label, 14.0, ZENITH)])
}

pub(crate) fn column(gap: f32) -> Node {
    Node { flex_direction: FlexDirection::Column, row_gap: px(gap), ..default() }
}

pub(crate) fn row(gap: f32) -> Node {
    Node { align_items: AlignItems::Center, column_gap: px(gap), ..default() }
}

/// `node` on a dark, rounded background.
pub(crate) fn panel(node: Node, padding: f32) -> impl Bundle {
    let padding = UiRect::axes(px(padding * 1.4), px(padding));
    (Node { padding, border_radius: BorderRadius::all(px(12)), ..node }, BackgroundColor(PANEL))
}

/// `node`, as large as the window.
pub(crate) fn full_screen(node: Node) -> Node {
    Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        ..node
    }
}

/// A progress bar whose filled part carries `marker`.
pub(crate) fn bar(size: Vec2, colour: Color, marker: impl Bundle) -> impl Bundle {
    let rounded = |width| Node {
        width,
        height: px(size.y),
        border_radius: BorderRadius::all(px(3)),
        ..default()
    };
    (
        rounded(px(size.x)),
        BackgroundColor(WELL),
        children![(rounded(percent(100)), BackgroundColor(colour), marker)],
    )
}

/// Changes a text only if it differs, since any change lays it out again.
pub(crate) fn set_text(text: &mut Mut<Text>, string: impl AsRef<str>) {
    if text.0 != string.as_ref() {
        string.as_ref().clone_into(&mut text.0);
    }
}

pub(crate) fn show(node: &mut Mut<Node>, shown: bool) {
    let display = if shown { Display::Flex } else { Display::None };
    node.reborrow().map_unchanged(|node| &mut node.display).set_if_neq(display);
}

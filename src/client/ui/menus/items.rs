//! Draws one menu item: a row of a list, or a tile of a grid.

use bevy::prelude::*;

use super::thumbnail::Thumbnails;
use crate::{
    client::{
        menu::{Choice, Item, Tile},
        ui::theme::{MUTED, PANEL, column, heading, row, text, truncated},
        view::{
            Theme,
            palette::{GOLD, TEXT, ZENITH, hex},
        },
    },
    data::level::Medal,
};

pub(crate) const MIN_ROW_WIDTH: f32 = 310.0;

/// The value of a setting, between its two arrows.
#[derive(Component)]
pub(crate) struct SettingValue;

fn bordered(node: Node) -> Node {
    Node { border: px(3).all(), border_radius: BorderRadius::all(px(9)), ..node }
}

fn draw_detail(parent: &mut ChildSpawnerCommands, item: &Item) {
    let detail = truncated(&item.detail, 48);
    if matches!(item.choice, Choice::Adjust(..)) {
        parent.spawn((SettingValue, text(format!("‹ {detail} ›"), 17.0, GOLD)));
    } else if !detail.is_empty() {
        parent.spawn(text(detail, 15.0, TEXT.darker(0.2)));
    }
}

pub(crate) fn draw_row(entity: &mut EntityCommands, item: &Item) {
    let node = Node {
        min_width: px(MIN_ROW_WIDTH),
        padding: UiRect::axes(px(14), px(5)),
        justify_content: JustifyContent::SpaceBetween,
        ..row(28.0)
    };
    entity.insert(bordered(node)).with_children(|parent| {
        parent.spawn(heading(truncated(&item.label, 40), 20.0, TEXT));
        draw_detail(parent, item);
    });
}

pub(crate) fn draw_tile(entity: &mut EntityCommands, item: &Item, thumbnails: &mut Thumbnails) {
    let node = Node {
        width: px(200),
        height: px(106),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        overflow: Overflow::clip(),
        ..column(2.0)
    };
    entity.insert(bordered(node)).with_children(|parent| {
        if let Some(tile) = &item.tile {
            draw_thumbnail(parent, tile, &item.detail, thumbnails);
        }
        parent.spawn(heading(truncated(&item.label, 19), 16.0, TEXT));
        if item.tile.is_none() {
            draw_detail(parent, item);
        }
    });
}

/// A level's thumbnail on the colour of its sky, with its number and its awards.
fn draw_thumbnail(
    parent: &mut ChildSpawnerCommands,
    tile: &Tile,
    number: &str,
    thumbnails: &mut Thumbnails,
) {
    let backdrop = Node {
        width: px(190),
        height: px(74),
        justify_content: JustifyContent::Center,
        border_radius: BorderRadius::all(px(5)),
        ..row(0.0)
    };
    let corner = |left, right| Node {
        position_type: PositionType::Absolute,
        top: px(2),
        left,
        right,
        align_items: AlignItems::Center,
        ..column(1.0)
    };
    parent
        .spawn((backdrop, BackgroundColor(Theme::of(&tile.level).horizon.mix(&ZENITH, 0.25))))
        .with_children(|backdrop| {
            backdrop.spawn((
                ImageNode::new(thumbnails.of(&tile.level)),
                Node { width: px(186), height: px(70), ..default() },
            ));
            let badge = Node {
                padding: UiRect::horizontal(px(5)),
                border_radius: BorderRadius::all(px(4)),
                ..corner(px(2), Val::Auto)
            };
            backdrop.spawn((
                badge,
                BackgroundColor(PANEL),
                children![heading(truncated(number, 12).to_uppercase(), 13.0, MUTED)],
            ));
            backdrop.spawn(corner(Val::Auto, px(2))).with_children(|awards| {
                if let Some(medal) = tile.record.medal {
                    awards.spawn(medal_badge(medal, 24.0, medal.to_string()[..1].into()));
                }
                if tile.record.flawless {
                    awards.spawn(heading("0%", 13.0, GOLD));
                }
            });
        });
}

/// A medal with a label, so that colour is not the only way to tell which it is.
pub(crate) fn medal_badge(medal: Medal, size: f32, label: String) -> impl Bundle {
    let colour = hex(match medal {
        Medal::Gold => 0xF5C842,
        Medal::Silver => 0xCFD6E6,
        Medal::Bronze => 0xD08A52,
    });
    let sheen = [colour, colour.lighter(0.3), colour, colour.darker(0.15)];
    let node = Node {
        width: px(size),
        height: px(size),
        border: px(size / 16.0).all(),
        border_radius: BorderRadius::MAX,
        justify_content: JustifyContent::Center,
        ..row(0.0)
    };
    (
        node,
        BackgroundGradient::from(LinearGradient::to_bottom_right(
            sheen.map(ColorStop::auto).into(),
        )),
        BorderColor::all(colour.darker(0.25)),
        children![heading(label.to_uppercase(), if size > 40.0 { 15.0 } else { 13.0 }, ZENITH)],
    )
}

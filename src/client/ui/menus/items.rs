//! Draws one thing to choose: a line of a list, or a tile of a grid.

use bevy::prelude::*;

use super::thumbnail::Thumbnails;
use crate::{
    client::{
        menu::{Choice, Item, Tile},
        ui::theme::{MUTED, PANEL, clipped, column, heading, row, text},
        view::{
            Theme,
            palette::{PRIZE, TEXT, ZENITH, hex},
        },
    },
    data::level::Medal,
};

/// The least width of a line.
pub(crate) const LINE: f32 = 310.0;

/// The value of a dial, between its two arrows.
#[derive(Component)]

pub(crate) struct SettingValue;

fn framed(node: Node) -> Node {
    Node { border: px(3).all(), border_radius: BorderRadius::all(px(9)), ..node }
}

fn detail(parent: &mut ChildSpawnerCommands, item: &Item) {
    let detail = clipped(&item.detail, 48);
    match &item.choice {
        Choice::Adjust(..) => {
            parent.spawn((SettingValue, text(format!("‹ {detail} ›"), 17.0, PRIZE)));
        }
        _ if !detail.is_empty() => _ = parent.spawn(text(detail, 15.0, TEXT.darker(0.2))),
        _ => {}
    }
}

pub(crate) fn line(slot: &mut EntityCommands, item: &Item) {
    let node = Node {
        min_width: px(LINE),
        padding: UiRect::axes(px(14), px(5)),
        justify_content: JustifyContent::SpaceBetween,
        ..row(28.0)
    };
    slot.insert(framed(node)).with_children(|slot| {
        slot.spawn(heading(clipped(&item.label, 40), 20.0, TEXT));
        detail(slot, item);
    });
}

pub(crate) fn tile(slot: &mut EntityCommands, item: &Item, thumbnails: &mut Thumbnails) {
    let node = Node {
        width: px(200),
        height: px(106),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        overflow: Overflow::clip(),
        ..column(2.0)
    };
    slot.insert(framed(node)).with_children(|slot| {
        if let Some(tile) = &item.tile {
            picture(slot, tile, &item.detail, thumbnails);
        }
        slot.spawn(heading(clipped(&item.label, 19), 16.0, TEXT));
        if item.tile.is_none() {
            detail(slot, item);
        }
    });
}

/// A level's plan on the colour of its sky, with its number and its awards.
fn picture(
    parent: &mut ChildSpawnerCommands,
    tile: &Tile,
    number: &str,
    thumbnails: &mut Thumbnails,
) {
    let ground = Node {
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
        .spawn((ground, BackgroundColor(Theme::of(&tile.level).horizon.mix(&ZENITH, 0.25))))
        .with_children(|ground| {
            ground.spawn((
                ImageNode::new(thumbnails.of(&tile.level)),
                Node { width: px(186), height: px(70), ..default() },
            ));
            let badge = Node {
                padding: UiRect::horizontal(px(5)),
                border_radius: BorderRadius::all(px(4)),
                ..corner(px(2), Val::Auto)
            };
            ground.spawn((
                badge,
                BackgroundColor(PANEL),
                children![heading(clipped(number, 12).to_uppercase(), 13.0, MUTED)],
            ));
            ground.spawn(corner(Val::Auto, px(2))).with_children(|awards| {
                if let Some(medal) = tile.record.medal {
                    awards.spawn(disc(medal, 24.0, medal.to_string()[..1].into()));
                }
                if tile.record.flawless {
                    awards.spawn(heading("0%", 13.0, PRIZE));
                }
            });
        });
}

/// A medal with words on it, so that it is not told by its colour alone.
pub(crate) fn disc(medal: Medal, size: f32, words: String) -> impl Bundle {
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
        children![heading(words.to_uppercase(), if size > 40.0 { 15.0 } else { 13.0 }, ZENITH)],
    )
}

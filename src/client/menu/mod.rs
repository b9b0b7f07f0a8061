//! The menu model: the page stack, focus and navigation. It runs headless, and `ui` draws it.

mod choice;
mod pages;
mod rebind;
mod setting;

use std::sync::Arc;

use bevy::prelude::*;

pub(crate) use choice::{Choice, Chosen};
pub(crate) use pages::Page;
pub(crate) use setting::Setting;

use super::{
    bindings::Action,
    camera::CameraRig,
    common::{FrameSet, Screen},
    input::{Controllers, MouseState, Party},
    source::{RoundId, RoundSource},
};
use crate::{
    data::level::{Level, Medal},
    round::Record,
};

/// Seconds for which a result ignores presses, which were meant for the round that just ended.
const RESULT_INPUT_DELAY: f32 = 0.35;
/// Seconds before a held direction starts to repeat.
const REPEAT_DELAY: f32 = 0.4;
/// Seconds between repeats.
const REPEAT_INTERVAL: f32 = 0.11;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Menu>()
        .init_resource::<choice::Preset>()
        .add_message::<Chosen>()
        .add_systems(
            Update,
            (
                open_for_screen.run_if(state_changed::<Screen>),
                request_rebuild.run_if(state_changed::<RoundId>),
                rebind::capture_binding,
                join_players,
                navigate,
                choice::apply_choices,
                pages::rebuild,
                offset_camera,
            )
                .chain()
                .in_set(FrameSet::Flow),
        );
}

/// The menu on screen, if any.
#[derive(Resource, Default)]
pub(crate) struct Menu {
    /// The open pages, with the one on screen last.
    stack: Vec<OpenPage>,
    /// What the top page shows.
    pub content: PageContent,
    /// Seconds since the top page opened.
    pub age: f32,
    needs_rebuild: bool,
    rebinding: Option<Rebinding>,
    /// Whether this frame's presses have already been used.
    input_consumed: bool,
    /// Starts only with a press in the menu, so a direction held over from play never repeats.
    key_repeat: Option<KeyRepeat>,
}

struct OpenPage {
    page: Page,
    /// None until the focus is first moved.
    focus: Option<usize>,
}

/// An action that is waiting for its new binding.
struct Rebinding {
    action: Action,
    seconds_waited: f32,
}

/// The direction last pressed, and the time until it repeats.
struct KeyRepeat {
    action: Action,
    seconds_left: f32,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct PageContent {
    pub heading: String,
    pub tone: Tone,
    /// A line or two under the heading.
    pub note: String,
    pub stats: Vec<Stat>,
    pub medal: Option<Medal>,
    pub items: Vec<Item>,
    /// More than one makes the page a grid of tiles; otherwise it is a list.
    pub columns: usize,
    /// The index of the item that has the focus when the page opens.
    pub initial_focus: usize,
}

/// A labelled value shown above the items, such as the score.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Stat {
    pub name: String,
    pub value: String,
}

impl Stat {
    fn new(name: impl Into<String>, value: impl Into<String>) -> Self {
        Self { name: name.into(), value: value.into() }
    }
}

/// Sets the colour and size of a page's heading.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Tone {
    #[default]
    Plain,
    Victory,
    Defeat,
}

/// A menu item.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Item {
    pub label: String,
    /// Shown beside the label: a setting's value or a level's number, say.
    pub detail: String,
    /// Help text, shown while the item has the focus.
    pub help: String,
    pub choice: Choice,
    /// Set for an item that starts a level and shows its thumbnail.
    pub tile: Option<Tile>,
}

impl Item {
    fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }
}

/// A level in level select, with the player's record on it.
#[derive(Debug, Clone)]
pub(crate) struct Tile {
    pub level: Arc<Level>,
    pub record: Record,
}

impl PartialEq for Tile {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.level, &other.level) && self.record == other.record
    }
}

impl Menu {
    /// The page on top.
    pub(crate) fn page(&self) -> Option<Page> {
        self.stack.last().map(|top| top.page)
    }

    /// Whether the page sits at the left, so that the demo round behind the title stays in view.
    pub(crate) fn is_side_panel(&self) -> bool {
        self.stack.first().is_some_and(|root| root.page == Page::Title) && self.content.columns <= 1
    }

    /// The index of the focused item.
    pub(crate) fn focus(&self) -> usize {
        let focus = self.stack.last().and_then(|top| top.focus);
        let last_item = self.content.items.len().saturating_sub(1);
        focus.unwrap_or(self.content.initial_focus).min(last_item)
    }

    pub(crate) fn set_focus(&mut self, index: usize) {
        if let Some(top) = self.stack.last_mut() {
            top.focus = Some(index);
        }
    }

    /// Whether the page has been up long enough for a press to be meant for it.
    pub(crate) fn is_ready(&self) -> bool {
        self.rebinding.is_none()
            && (self.page() != Some(Page::Result) || self.age > RESULT_INPUT_DELAY)
    }

    fn start_rebinding(&mut self, action: Action) {
        self.rebinding = Some(Rebinding { action, seconds_waited: 0.0 });
    }

    fn close(&mut self) {
        self.stack.pop();
        self.age = 0.0;
    }

    fn open(&mut self, page: Page) {
        self.stack.push(OpenPage { page, focus: None });
        self.age = 0.0;
        self.needs_rebuild = true;
    }

    /// Whether a direction was pressed this frame, or is held and due to repeat.
    fn pressed_or_repeated(&mut self, action: Action, input: &Controllers, delta: f32) -> bool {
        if input.pressed(action) && self.is_ready() {
            self.key_repeat = Some(KeyRepeat { action, seconds_left: REPEAT_DELAY });
            return true;
        }
        if let Some(repeat) = &mut self.key_repeat
            && repeat.action == action
            && input.holds(action)
        {
            repeat.seconds_left -= delta;
            if repeat.seconds_left <= 0.0 {
                repeat.seconds_left = REPEAT_INTERVAL;
                return true;
            }
        }
        false
    }

    /// Moves the focus by rows and columns, wrapping at the edges.
    fn move_focus(&mut self, down: isize, right: isize) {
        let count = self.content.items.len() as isize;
        let columns = self.content.columns.max(1) as isize;
        let rows = (count + columns - 1) / columns;
        let focus = (self.focus() as isize + right).rem_euclid(count);
        let focus = (focus + down * columns).rem_euclid(rows * columns).min(count - 1);
        self.set_focus(focus as usize);
    }
}

fn open_for_screen(screen: Res<State<Screen>>, party: Res<Party>, mut menu: ResMut<Menu>) {
    *menu = Menu::default();
    match screen.get() {
        Screen::Title if party.devices.is_empty() => menu.open(Page::Title),
        // Players who have joined keep their seats.
        Screen::Title => {
            menu.open(Page::Title);
            menu.open(Page::Join);
        }
        Screen::Paused => menu.open(Page::Pause),
        Screen::Result => menu.open(Page::Result),
        Screen::Playing | Screen::Watching => {}
    }
}

fn request_rebuild(mut menu: ResMut<Menu>) {
    menu.needs_rebuild = true;
}

fn offset_camera(menu: Res<Menu>, mut rig: ResMut<CameraRig>) {
    rig.menu_on_left = menu.is_side_panel();
}

/// On the join page, a device's first press takes a seat and chooses nothing.
fn join_players(input: Controllers, mut menu: ResMut<Menu>, mut party: ResMut<Party>) {
    for controller in input.iter().filter(|controller| controller.pressed(Action::Confirm)) {
        if menu.page() == Some(Page::Join) && party.join(controller.device) {
            menu.needs_rebuild = true;
            menu.input_consumed = true;
        }
    }
}

fn navigate(
    time: Res<Time<Real>>,
    input: Controllers,
    mouse: Res<MouseState>,
    source: Res<RoundSource>,
    mut menu: ResMut<Menu>,
    mut chosen: MessageWriter<Chosen>,
) {
    menu.age += time.delta_secs();
    if std::mem::take(&mut menu.input_consumed) || mouse.keys_captured || menu.rebinding.is_some() {
        return;
    }
    if let Some(choice) = shortcut(&menu, &input, &source) {
        chosen.write(Chosen(choice));
        return;
    }

    let Some(choice) = menu.content.items.get(menu.focus()).map(|item| item.choice.clone()) else {
        return;
    };
    if menu.is_ready() && input.pressed(Action::Confirm) {
        chosen.write(Chosen(choice));
        return;
    }

    let mut steps =
        |action| isize::from(menu.pressed_or_repeated(action, &input, time.delta_secs()));
    let down = steps(Action::MenuDown) - steps(Action::MenuUp);
    let right = steps(Action::MenuRight) - steps(Action::MenuLeft);
    let is_grid = menu.content.columns > 1;
    if let Choice::Adjust(setting, _) = choice
        && right != 0
        && !is_grid
    {
        chosen.write(Chosen(Choice::Adjust(setting, right)));
    } else if down != 0 || (right != 0 && is_grid) {
        menu.move_focus(down, right);
    }
}

/// The choice made by a button that works wherever the focus is: pause, retry or cancel.
fn shortcut(menu: &Menu, input: &Controllers, source: &RoundSource) -> Option<Choice> {
    match menu.page() {
        None if input.pressed(Action::Pause) => Some(Choice::Pause),
        Some(Page::Pause) if input.pressed(Action::Pause) => Some(Choice::Back),
        None | Some(Page::Pause | Page::Result)
            if input.pressed(Action::Retry) && source.local().is_some() =>
        {
            Some(Choice::Retry)
        }
        Some(_) if menu.is_ready() && input.pressed(Action::Cancel) => Some(Choice::Back),
        _ => None,
    }
}

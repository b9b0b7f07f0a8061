//! What the menus offer and what choosing does. `ui` draws them.

mod choice;
mod pages;
mod rebind;
mod setting;

use super::{camera::CameraRig, source::RoundSource};
use std::sync::Arc;

use bevy::prelude::*;

pub(crate) use choice::{Choice, Chosen};
pub(crate) use pages::Page;
pub(crate) use setting::Setting;

use super::{
    bindings::Action,
    common::{FrameSet, Screen},
    input::{Controllers, MouseState, Party},
};
use crate::{
    data::level::{Level, Medal},
    round::Record,
};

/// Seconds for which a result ignores presses, which were meant for the round that just ended.
const RESULT_GUARD: f32 = 0.35;
/// Seconds before a held direction repeats, and between repeats.
const REPEAT: (f32, f32) = (0.4, 0.11);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Menu>()
        .init_resource::<choice::Preset>()
        .add_message::<Chosen>()
        .add_systems(
            Update,
            (
                open_for_screen.run_if(state_changed::<Screen>),
                rebind::listen,
                join,
                navigate,
                choice::apply_choices,
                pages::rebuild,
                make_room,
            )
                .chain()
                .in_set(FrameSet::Flow),
        );
}

/// The menu on screen, if any.
#[derive(Resource, Default)]
pub(crate) struct Menu {
    /// The pages that have been opened on top of each other, each with its focused item.
    trail: Vec<(Page, Option<usize>)>,
    /// What the top page shows.
    pub content: PageContent,
    /// Seconds since that page opened.
    pub age: f32,
    outdated: bool,
    /// The action that is waiting for its new binding, and for how many seconds it has.
    listening: Option<(Action, f32)>,
    /// Whether this frame's presses have already been used.
    deaf: bool,
    /// The direction last pressed, and the seconds until it repeats. One held over from play never does.
    repeating: Option<(Action, f32)>,
}

/// The contents of a page.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct PageContent {
    /// Its title.
    pub heading: String,
    /// Whether that is good news or bad.
    pub tone: Tone,
    /// A line or two under it.
    pub note: String,
    /// Figures, each with its name.
    pub facts: Vec<(String, String)>,
    /// An award to show.
    pub medal: Option<Medal>,
    /// What can be chosen.
    pub items: Vec<Item>,
    /// How many items stand side by side.
    pub columns: usize,
    /// The item that has the focus when the page opens.
    pub first: usize,
}

/// The mood of a page.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Tone {
    /// An ordinary page.
    #[default]
    Plain,
    /// A round was won.
    Triumph,
    /// A round was lost.
    Defeat,
}

/// One thing to choose.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Item {
    /// Its name.
    pub label: String,
    /// Its value, or more about it.
    pub detail: String,
    /// What is said of it while it has the focus.
    pub about: String,
    /// What choosing it does.
    pub choice: Choice,
    /// The level that it starts, to be pictured.
    pub tile: Option<Tile>,
}

impl Item {
    fn about(self, about: impl Into<String>) -> Self {
        Self { about: about.into(), ..self }
    }
}

/// A level, and the best that has been done on it.
#[derive(Debug, Clone)]
pub(crate) struct Tile {
    /// The level.
    pub level: Arc<Level>,
    /// Its record.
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
        self.trail.last().map(|&(page, _)| page)
    }

    /// Whether the page is a narrow one that leaves room for the play behind the title.
    pub(crate) fn stands_aside(&self) -> bool {
        matches!(self.trail[..], [(Page::Title, _), ..]) && self.content.columns <= 1
    }

    /// The index of the focused item.
    pub(crate) fn focus(&self) -> usize {
        let chosen = self.trail.last().and_then(|&(_, focus)| focus);
        chosen.unwrap_or(self.content.first).min(self.content.items.len().saturating_sub(1))
    }

    /// Moves the focus.
    pub(crate) fn set_focus(&mut self, index: usize) {
        if let Some((_, focus)) = self.trail.last_mut() {
            *focus = Some(index);
        }
    }

    /// Whether the page has been up long enough for a press to be meant for it.
    pub(crate) fn is_ready(&self) -> bool {
        self.listening.is_none() && (self.page() != Some(Page::Result) || self.age > RESULT_GUARD)
    }

    fn listen_for(&mut self, action: Action) {
        self.listening = Some((action, 0.0));
    }

    fn close(&mut self) {
        (_, self.age) = (self.trail.pop(), 0.0);
    }

    fn open(&mut self, page: Page) {
        self.trail.push((page, None));
        (self.age, self.outdated) = (0.0, true);
    }
}

fn open_for_screen(screen: Res<State<Screen>>, party: Res<Party>, mut menu: ResMut<Menu>) {
    *menu = Menu::default();
    match screen.get() {
        Screen::Title if party.devices.is_empty() => menu.open(Page::Title),
        // Players who have joined keep their seats.
        Screen::Title => [Page::Title, Page::Join].into_iter().for_each(|page| menu.open(page)),
        Screen::Paused => menu.open(Page::Pause),
        Screen::Result => menu.open(Page::Result),
        Screen::Playing | Screen::Watching => {}
    }
}

fn make_room(menu: Res<Menu>, mut rig: ResMut<CameraRig>) {
    rig.menu_on_left = menu.stands_aside();
}

/// On the join page, a device's first press takes a seat and chooses nothing.
fn join(input: Controllers, mut menu: ResMut<Menu>, mut party: ResMut<Party>) {
    for controller in input.iter().filter(|controller| controller.pressed(Action::Confirm)) {
        if menu.page() == Some(Page::Join) && party.join(controller.device) {
            (menu.outdated, menu.deaf) = (true, true);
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
    if std::mem::take(&mut menu.deaf) || mouse.keys_captured || menu.listening.is_some() {
        return;
    }
    let mut choose = |choice| _ = chosen.write(Chosen(choice));
    match menu.page() {
        None if input.pressed(Action::Pause) => return choose(Choice::Pause),
        Some(Page::Pause) if input.pressed(Action::Pause) => return choose(Choice::Back),
        None | Some(Page::Pause | Page::Result)
            if input.pressed(Action::Retry) && source.local().is_some() =>
        {
            return choose(Choice::Retry);
        }
        Some(_) if menu.is_ready() && input.pressed(Action::Cancel) => return choose(Choice::Back),
        _ => {}
    }
    let Some(choice) = menu.content.items.get(menu.focus()).map(|item| item.choice.clone()) else {
        return;
    };
    if menu.is_ready() && input.pressed(Action::Confirm) {
        return choose(choice);
    }

    let ready = menu.is_ready();
    let mut moves = |action| {
        let wait = match &mut menu.repeating {
            _ if input.pressed(action) && ready => REPEAT.0,
            Some((held, wait)) if *held == action && input.hold(action) => {
                *wait -= time.delta_secs();
                if *wait > 0.0 {
                    return 0;
                }
                REPEAT.1
            }
            _ => return 0isize,
        };
        menu.repeating = Some((action, wait));
        1
    };
    let (down, right) = (
        moves(Action::MenuDown) - moves(Action::MenuUp),
        moves(Action::MenuRight) - moves(Action::MenuLeft),
    );
    let (count, columns) =
        (menu.content.items.len() as isize, menu.content.columns.max(1) as isize);
    if let (Choice::Adjust(setting, _), true) = (choice, right != 0 && columns == 1) {
        choose(Choice::Adjust(setting, right));
    } else if down != 0 || right != 0 && columns > 1 {
        let rows = (count + columns - 1) / columns;
        let focus = (menu.focus() as isize + right).rem_euclid(count);
        let moved = (focus + down * columns).rem_euclid(rows * columns).min(count - 1);
        menu.set_focus(moved as usize);
    }
}

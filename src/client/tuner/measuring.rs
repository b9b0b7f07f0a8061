//! Keeps the panel's measures up to date: those of the tuning on a level floor, and those of the
//! player's own throws. It also moves the aim pin, and repeats the throw after an edit.

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use super::is_open;
use crate::{
    Kind, Tuning,
    client::{
        bindings::Action,
        common::FrameSet,
        input::{AimPin, Controllers, MouseState},
        source::{self, PendingInputs, RoundId, SimEventMessage, ViewState},
    },
    data::{Shot, Weapon},
    lab::{self, BallMeasures, DISTANCE_RANGE, Measure, Subject, ThrowMeasures, ThrowMeter},
    sim::{Id, SimEvent},
};

/// Until the player throws, a throw of this many metres is measured.
const FIRST_DISTANCE: f32 = 12.0;
/// Changes within this many seconds of each other, or in one drag, are one edit.
const EDIT_DEBOUNCE: f32 = 0.7;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Measurements>()
        .add_systems(FixedUpdate, follow_throws.after(source::tick))
        .add_systems(Update, (move_pin, remeasure.run_if(is_open)).chain().in_set(FrameSet::Show));
}

#[derive(Resource)]
pub(super) struct Measurements {
    /// How far off the level floor's throw is aimed.
    pub distance: f32,
    /// The tuning on a level floor, now and before the last edit.
    pub now: Option<LevelFloor>,
    pub before: Option<LevelFloor>,
    /// The player's last grenade, and the one before.
    pub last_throw: Option<RealThrow>,
    pub previous_throw: Option<RealThrow>,
    /// Whether an edit repeats the throw.
    pub repeats: bool,
    task: Option<Task<LevelFloor>>,
    is_editing: bool,
    seconds_since_edit: f32,
    /// The tuning of the last throw. With none, there is no throw to repeat.
    thrown_with: Option<Tuning>,
    level: String,
}

impl Default for Measurements {
    fn default() -> Self {
        Self {
            distance: FIRST_DISTANCE,
            now: None,
            before: None,
            last_throw: None,
            previous_throw: None,
            repeats: true,
            task: None,
            is_editing: false,
            seconds_since_edit: 0.0,
            thrown_with: None,
            level: String::new(),
        }
    }
}

/// What `carom throw` or `carom ball` gives.
pub(super) struct LevelFloor {
    pub subject: Subject,
    pub distance: f32,
    pub tuning: Tuning,
    pub throw: ThrowMeasures,
    pub ball: BallMeasures,
}

impl LevelFloor {
    fn measure(subject: Subject, distance: f32, tuning: Tuning) -> Self {
        let (throw, ball) = match subject {
            Subject::Throw => (lab::throw(&tuning, distance), default()),
            Subject::Ball => (default(), lab::ball(&tuning)),
        };
        Self { subject, distance, tuning, throw, ball }
    }

    pub(super) fn read(&self, measure: Measure) -> Option<f32> {
        measure.read(&self.throw, &self.ball)
    }
}

/// A grenade in the round itself, which may meet anything and goes off at its fuse.
pub(super) struct RealThrow {
    pub meter: ThrowMeter,
    pub is_gone: bool,
    round: RoundId,
    id: Id,
}

/// What the local player's vehicle can be measured as. The last subject stays while it has none.
pub(super) fn subject(view: &ViewState, measurements: &Measurements) -> Option<Subject> {
    match view.local_player().map(|player| player.kind) {
        Some(Kind::Tank) => Some(Subject::Throw),
        Some(Kind::Ball) => Some(Subject::Ball),
        Some(_) => None,
        None => measurements.now.as_ref().map(|now| now.subject),
    }
}

impl Measurements {
    /// Measures the level floor at the distance of `point` from the player, to the nearest 10 cm.
    fn aim_at(&mut self, point: Vec3, view: &ViewState) {
        let Some(player) = view.latest.player(view.local_seat()) else { return };
        let distance = point.xz().distance(player.position.xz()).min(view.tuning.grenade.range);
        self.distance = ((distance * 10.0).round() / 10.0).max(*DISTANCE_RANGE.start());
    }
}

fn follow_throws(
    mut messages: MessageReader<SimEventMessage>,
    view: Res<ViewState>,
    mut measurements: ResMut<Measurements>,
    mut pin: ResMut<AimPin>,
) {
    let seat = view.local_seat();
    let events: Vec<_> = messages.read().map(|message| message.event).collect();
    let Measurements { last_throw, previous_throw, .. } = &mut *measurements;
    let primary = view.latest.player(seat).and_then(|tank| tank.slot(0));
    let mut has_thrown = false;
    for event in &events {
        let &SimEvent::Fired { seat: firer, weapon, .. } = event else { continue };
        if firer != Some(seat) || weapon.def(&view.tuning).slot() != 0 || primary.is_none() {
            continue;
        }
        has_thrown = true;
        let grenade = view
            .latest
            .all(Kind::Shot(Shot::Grenade))
            .filter(|shot| shot.firer == Some(seat))
            .last();
        if let (Weapon::Grenade, Some(tank), Some(grenade)) =
            (weapon, view.latest.player(seat), grenade)
        {
            let meter = ThrowMeter::new(tank, grenade);
            *previous_throw = last_throw.replace(RealThrow {
                meter,
                is_gone: false,
                round: view.round,
                id: grenade.id,
            });
        }
    }

    for throw in [last_throw, previous_throw].into_iter().flatten() {
        match view.latest.thing(throw.id) {
            Some(grenade) if throw.round == view.round && !throw.is_gone => {
                throw.meter.record(grenade, &events)
            }
            _ => throw.is_gone = true,
        }
    }

    if has_thrown && let Some(aim) = view.commands[seat.index()].aim() {
        // A repeated throw is at the same place, and must not count as a change of distance.
        if !pin.wants_throw {
            measurements.aim_at(aim, &view);
        }
        measurements.thrown_with = Some(view.tuning.clone());
        pin.wants_throw = false;
        if let Some(point) = &mut pin.point {
            *point = aim;
        }
    }
}

fn move_pin(
    input: Controllers,
    tuner: Res<super::Tuner>,
    mouse: Res<MouseState>,
    view: Res<ViewState>,
    pending: Res<PendingInputs>,
    mut measurements: ResMut<Measurements>,
    mut pin: ResMut<AimPin>,
) {
    if measurements.level != view.level.source.name {
        *measurements = Measurements {
            level: view.level.source.name.clone(),
            repeats: measurements.repeats,
            ..default()
        };
        *pin = default();
    }
    let tank = view.local_player().filter(|player| player.kind == Kind::Tank);
    let (true, Some(tank)) = (tuner.open, tank) else {
        *pin = default();
        return;
    };

    let aim = pending.aim(view.local_seat());
    // Until the player throws, a sandbox's aim waits along X, as the Test Range's ruler runs.
    let is_first = view.mode.editable && measurements.thrown_with.is_none();
    let along_ruler = is_first.then(|| tank.foot() + Vec3::X * measurements.distance);
    pin.point = pin.point.or(along_ruler).or(aim);
    if input.pressed(Action::PinAim) && !mouse.keys_captured {
        pin.is_locked = !pin.is_locked;
        if let (true, Some(aim)) = (pin.is_locked, aim) {
            pin.point = Some(aim);
            measurements.aim_at(aim, &view);
        }
    }

    if pin.is_locked && measurements.thrown_with.is_none() {
        measurements.thrown_with = Some(view.tuning.clone());
    }
    let has_changed =
        |old: &Tuning| old.grenade != view.tuning.grenade || old.world != view.tuning.world;
    let is_loaded = tank.slot(0).is_some_and(|slot| slot.loaded >= 1.0);
    let is_due = measurements.thrown_with.as_ref().is_some_and(has_changed);
    pin.wants_throw |= measurements.repeats && view.mode.editable && is_due && is_loaded;
}

fn remeasure(
    time: Res<Time<Real>>,
    buttons: Res<ButtonInput<MouseButton>>,
    mouse: Res<MouseState>,
    view: Res<ViewState>,
    mut measurements: ResMut<Measurements>,
) {
    let Some(subject) = subject(&view, &measurements) else { return };
    let state = &mut *measurements;
    let is_dragging = mouse.is_over_panel && buttons.pressed(MouseButton::Left);
    state.seconds_since_edit += time.delta_secs();
    state.is_editing &= is_dragging || state.seconds_since_edit < EDIT_DEBOUNCE;

    if let Some(task) = &mut state.task {
        let Some(new) = check_ready(task) else { return };
        state.task = None;
        let old = state.now.replace(new);
        if old.as_ref().is_some_and(|old| old.subject != subject) {
            state.before = None;
        } else if !state.is_editing {
            state.before = old;
        }
        state.is_editing = true;
        state.seconds_since_edit = 0.0;
    }

    let is_current = |now: &LevelFloor| {
        now.subject == subject && now.distance == state.distance && now.tuning == view.tuning
    };
    if !state.now.as_ref().is_some_and(is_current) {
        let (distance, tuning) = (state.distance, view.tuning.clone());
        state.task = Some(
            AsyncComputeTaskPool::get()
                .spawn(async move { LevelFloor::measure(subject, distance, tuning) }),
        );
    }
}

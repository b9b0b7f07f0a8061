//! `Controller`: one entity for each input device, with its held and newly pressed actions.

use bevy::{ecs::system::SystemParam, prelude::*};
use leafwing_input_manager::{
    buttonlike::ButtonValue, prelude::*, user_input::updating::CentralInputStore,
};
use strum::IntoEnumIterator;

use super::{Action, MouseState};
use crate::{
    client::{
        bindings::{ActionSet, ControlScheme, Device},
        profile::Settings,
    },
    sim::Seat,
};

/// A trigger or a stick counts as pressed above this value.
const PRESS_THRESHOLD: f32 = 0.45;
/// It stays pressed until it falls to this one, so that noise makes no new presses.
const RELEASE_THRESHOLD: f32 = 0.3;
/// The left stick also moves through the menus.
const STICK_MENU_ACTIONS: [(Action, Vec2); 4] = [
    (Action::MenuUp, Vec2::Y),
    (Action::MenuDown, Vec2::NEG_Y),
    (Action::MenuLeft, Vec2::NEG_X),
    (Action::MenuRight, Vec2::X),
];

/// The state of one device in this frame.
#[derive(Component, Debug)]
pub(crate) struct Controller {
    pub device: Device,
    /// The seat whose vehicle it drives.
    pub seat: Option<Seat>,
    /// 0 for the keyboard; pads count from 1 in the order in which they first appeared.
    pub number: usize,
    /// The control scheme that it was last used with.
    pub scheme: ControlScheme,
    /// Its left stick, with Y up.
    pub move_stick: Vec2,
    /// Its right stick, with Y up.
    pub aim_stick: Vec2,
    pub(super) held: ActionSet,
    pub(super) pressed: ActionSet,
    /// Presses meant for a menu or a panel, which the round ignores until they are released.
    pub(super) suppressed: ActionSet,
}

impl Controller {
    fn new(device: Device, number: usize) -> Self {
        Self {
            device,
            seat: None,
            number,
            scheme: if device == Device::Keyboard {
                ControlScheme::Keys
            } else {
                ControlScheme::Pad
            },
            move_stick: Vec2::ZERO,
            aim_stick: Vec2::ZERO,
            held: default(),
            pressed: default(),
            suppressed: default(),
        }
    }

    /// Whether `action` is down.
    pub(crate) fn holds(&self, action: Action) -> bool {
        self.held.has(action)
    }

    /// Whether it went down in this frame.
    pub(crate) fn pressed(&self, action: Action) -> bool {
        self.pressed.has(action)
    }

    /// Whether anything on it is held, or a stick is off centre.
    pub(crate) fn is_in_use(&self) -> bool {
        !self.held.is_empty() || self.move_stick != Vec2::ZERO || self.aim_stick != Vec2::ZERO
    }

    /// The direction of four actions: up, down, left and right.
    pub(super) fn key_direction(&self, actions: [Action; 4]) -> Vec2 {
        let [up, down, left, right] = actions.map(|action| f32::from(self.holds(action)));
        Vec2::new(right - left, up - down).normalize_or_zero()
    }
}

/// All devices at once, for what any of them may do.
#[derive(SystemParam, Deref)]
pub(crate) struct Controllers<'w, 's>(Query<'w, 's, &'static Controller>);

impl Controllers<'_, '_> {
    /// Whether `action` went down on any device in this frame.
    pub(crate) fn pressed(&self, action: Action) -> bool {
        self.0.iter().any(|controller| controller.pressed(action))
    }

    /// Whether it is down on any device.
    pub(crate) fn holds(&self, action: Action) -> bool {
        self.0.iter().any(|controller| controller.holds(action))
    }
}

pub(super) fn add_keyboard(mut commands: Commands) {
    commands.spawn(Controller::new(Device::Keyboard, 0));
}

pub(super) fn add_gamepads(
    mut commands: Commands,
    pads: Query<Entity, (With<Gamepad>, Without<Controller>)>,
    known: Query<(), With<Controller>>,
) {
    for (number, pad) in (known.count()..).zip(&pads) {
        commands.entity(pad).insert(Controller::new(Device::Pad(pad), number));
    }
}

pub(super) fn update_input_maps(
    mut commands: Commands,
    settings: Res<Settings>,
    controllers: Query<(Entity, Ref<Controller>)>,
) {
    let dead_zone = f32::from(settings.dead_zone) / 100.0;
    for (entity, controller) in &controllers {
        if controller.is_added() || settings.is_changed() {
            commands
                .entity(entity)
                .insert(settings.bindings.input_map(controller.device, dead_zone));
        }
    }
}

/// leafwing samples once a frame, and would miss a press that is over by then.
pub(super) fn keep_short_presses(
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
    pads: Query<(Entity, &Gamepad)>,
    mut store: ResMut<CentralInputStore>,
) {
    let down = ButtonValue::from_pressed(true);
    for &key in keys.get_just_pressed() {
        store.update_buttonlike(key, down);
    }
    for &button in mouse.get_just_pressed() {
        store.update_buttonlike(button, down);
    }
    for (gamepad, pad) in &pads {
        for &button in pad.get_just_pressed() {
            store.update_buttonlike(SpecificGamepadButton { gamepad, button }, down);
        }
    }
}

pub(super) fn read_actions(
    mut controllers: Query<(&mut Controller, &ActionState<Action>, Has<Gamepad>)>,
    mouse: Res<MouseState>,
    settings: Res<Settings>,
    mut last_used: ResMut<ControlScheme>,
) {
    // A low sensitivity must not keep a stick from reaching full.
    let gain = (f32::from(settings.sensitivity) / 100.0).max(1.0);
    for (mut controller, state, plugged_in) in &mut controllers {
        let is_keyboard = controller.device == Device::Keyboard;
        // An unplugged pad reads as being at rest.
        let scale = if is_keyboard || plugged_in { 1.0 } else { 0.0 };
        let [move_stick, aim_stick] = [Action::MoveStick, Action::AimStick]
            .map(|stick| (state.axis_pair(&stick) * scale * gain).clamp_length_max(1.0));
        let aim_stick = aim_stick * vec2(1.0, if settings.invert_aim { -1.0 } else { 1.0 });

        // leafwing reports a half-held trigger as a new press in every frame, so edges are found here.
        let is_held = |action: &Action| {
            let stick_value = STICK_MENU_ACTIONS
                .iter()
                .find(|(menu, _)| menu == action)
                .map_or(0.0, |(_, direction)| move_stick.dot(*direction) - 0.2);
            let threshold =
                if controller.holds(*action) { RELEASE_THRESHOLD } else { PRESS_THRESHOLD };
            (state.button_value(action) * scale).max(stick_value) > threshold
        };
        let buttons =
            Action::iter().filter(|action| action.input_control_kind() == InputControlKind::Button);
        let held: ActionSet = buttons.filter(is_held).collect();
        controller.pressed = ActionSet(held.0 & !controller.held.0);
        controller.held = held;
        controller.move_stick = move_stick;
        controller.aim_stick = aim_stick;

        let aim_keys = [Action::AimUp, Action::AimDown, Action::AimLeft, Action::AimRight];
        if is_keyboard && mouse.active {
            controller.scheme = ControlScheme::Mouse;
        } else if is_keyboard && aim_keys.into_iter().any(|action| controller.pressed(action)) {
            controller.scheme = ControlScheme::Keys;
        }
        if !controller.pressed.is_empty()
            || move_stick != Vec2::ZERO
            || aim_stick != Vec2::ZERO
            || is_keyboard && mouse.active
        {
            last_used.set_if_neq(controller.scheme);
        }
    }
}

//! Which sound goes with what happens, how loud it is, and where.

use std::thread;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Desk, Drone, Order, Sound, Tune};
use crate::{
    Kind,
    client::{
        Driver, Frame, Screen, Session, Stage,
        camera::{Lens, Shot},
        menu::{Chosen, Menu},
        profile::Settings,
        stage::{Happened, Opened, URGENT},
    },
    data::Weapon,
    sim::{Cause, Dice, Event, Outcome},
};

pub fn plugin(app: &mut App) {
    // Made now and on another thread, so that the first sound does not hold up the mixer.
    thread::spawn(|| Sound::Focus.clip());
    app.add_systems(
        Update,
        (
            set_volumes.run_if(resource_changed::<Settings>),
            choose_music,
            events,
            drones,
            clocks,
            menus,
        )
            .in_set(Frame::Show),
    );
}

struct Variety(Dice);

impl Default for Variety {
    fn default() -> Self {
        Self(Dice::new(4))
    }
}

#[derive(SystemParam)]
struct Ear<'w, 's> {
    desk: Res<'w, Desk>,
    lens: Res<'w, Lens>,
    variety: Local<'s, Variety>,
}

impl Ear<'_, '_> {
    /// A sound in the world, varied a little in pitch.
    fn hear(&mut self, sound: Sound, gain: f32, speed: f32, at: Vec3) {
        let local = self.lens.local(at);
        let pan = (local.x / local.z.abs().max(1.0) / self.lens.spread().x).clamp(-1.0, 1.0) * 0.75;
        // From above, all is about equally far away.
        let nearness =
            if self.lens.shot == Shot::Chase { (14.0 / local.length()).min(1.0) } else { 1.0 };
        self.desk.send(Order::Play {
            sound,
            gain: gain * nearness,
            speed: speed * (1.0 + 0.07 * self.variety.0.scatter().x),
            pan,
        });
    }

    /// A sound of the interface.
    fn ring(&self, sound: Sound, gain: f32) {
        self.desk.send(Order::Play { sound, gain, speed: 1.0, pan: 0.0 });
    }
}

fn set_volumes(desk: Res<Desk>, settings: Res<Settings>) {
    desk.send(Order::Volumes(
        vec2(settings.music_volume.into(), settings.effect_volume.into()) / 100.0,
    ));
}

fn choose_music(
    desk: Res<Desk>,
    session: Res<Session>,
    stage: Res<Stage>,
    mut playing: Local<Option<Tune>>,
    mut composer: Local<Option<thread::JoinHandle<bool>>>,
) {
    let tune = if session.driver == Driver::Showcase { Tune::Title } else { stage.mode.into() };
    // One at a time, so that tunes arrive in order; and none if nothing is listening.
    if *playing != Some(tune)
        && composer.as_ref().is_none_or(thread::JoinHandle::is_finished)
        && desk.is_open()
        && desk.send(Order::Hush)
    {
        let desk = desk.clone();
        (*playing, *composer) =
            (Some(tune), Some(thread::spawn(move || desk.send(Order::Music(tune.render())))));
    }
}

fn fired(weapon: Weapon) -> Option<(Sound, f32)> {
    Some(match weapon {
        Weapon::Grenade | Weapon::Cluster | Weapon::Sticky | Weapon::Mortar | Weapon::Flak => {
            (Sound::Lob, 0.9)
        }
        Weapon::Gun => (Sound::Gun, 0.45),
        Weapon::Ricochet => (Sound::Shell, 0.7),
        Weapon::Mine => (Sound::Drop, 0.7),
        Weapon::Flame => (Sound::Flame, 0.45),
        Weapon::Lightning => (Sound::Lightning, 0.7),
        Weapon::Laser | Weapon::Pulse => (Sound::Laser, 0.25),
        Weapon::Missile => (Sound::Missile, 0.4),
        Weapon::Plasma | Weapon::Fan | Weapon::Ring => (Sound::Plasma, 0.45),
        Weapon::Ward => (Sound::Respawn, 0.6),
        Weapon::Mend | Weapon::Detonate => return None,
    })
}

/// The sound of an event, its gain, its speed and its place.
fn cue(event: Event) -> Option<(Sound, f32, f32, Vec3)> {
    Some(match event {
        Event::Fired { weapon, at, seat, .. } => fired(weapon)
            .map(|(sound, gain)| (sound, gain * if seat.is_some() { 1.0 } else { 0.7 }, 1.0, at))?,
        Event::Bounced { kind: Kind::Shot(_), at, speed, .. } => {
            (Sound::Clink, (speed / 30.0).min(0.4), 1.0, at)
        }
        Event::Bounced { kind, at, speed, .. } => {
            (Sound::Thud, (speed / 14.0).min(1.0), 1.3 / kind.default_size().x.sqrt(), at)
        }
        Event::Hit { cause: Cause::Fire, seat: None, .. } => return None,
        Event::Hit { seat: Some(_), at, damage, .. } => {
            (Sound::Hurt, (0.45 + damage / 40.0).min(1.2), 1.0, at)
        }
        Event::Hit { at, damage, .. } => (Sound::Hit, (0.3 + damage / 80.0).min(0.7), 1.0, at),
        Event::Deflected { at, .. } => (Sound::Deflect, 0.4, 1.0, at),
        Event::Exploded { at, radius, .. } => {
            (Sound::Explosion, (radius / 3.2).min(1.5), (3.6 / radius).clamp(0.7, 1.5), at)
        }
        Event::Destroyed { kind, at, seat, .. } if kind.is_boss() || seat.is_some() => {
            (Sound::Explosion, 1.5, 0.7, at)
        }
        Event::Destroyed { kind, at, .. } if kind.is_vehicle() => (Sound::Wreck, 0.85, 1.0, at),
        Event::Destroyed { at, .. } => (Sound::Splinter, 0.55, 1.0, at),
        Event::PickedUp { at, .. } => (Sound::Pickup, 0.7, 1.0, at),
        Event::Reached { at, .. } => (Sound::Checkpoint, 0.7, 1.0, at),
        Event::Kicked { kind, at, .. } => {
            (if kind == Kind::Boost { Sound::Boost } else { Sound::Bumper }, 0.8, 1.0, at)
        }
        Event::Jumped { at, .. } => (Sound::Jump, 0.5, 1.0, at),
        Event::Respawned { at, .. } => (Sound::Respawn, 0.6, 1.0, at),
        Event::Burst { at, .. } => (Sound::Pop, 0.6, 1.0, at),
        Event::Arced { to, .. } => (Sound::Hit, 0.3, 1.8, to),
        Event::Mended { to, .. } => (Sound::Mend, 0.3, 1.0, to),
        Event::Enraged { at, .. } => (Sound::Alarm, 0.9, 0.7, at),
        Event::Wave { .. } => (Sound::Alarm, 0.5, 1.0, Vec3::ZERO),
        Event::Feat { at, .. } => (Sound::Feat, 0.55, 1.0, at),
        Event::Scored { at, .. } => (Sound::Focus, 0.3, 2.0, at),
    })
}

fn events(
    mut happened: MessageReader<Happened>,
    mut opened: MessageReader<Opened>,
    session: Res<Session>,
    mut ear: Ear,
) {
    if opened.read().count() > 0 && session.driver != Driver::Showcase {
        ear.desk.send(Order::Hush);
    }
    let distance = if session.driver == Driver::Showcase { 0.25 } else { 1.0 };
    // More than this in one frame would only push each other out of the mixer.
    for (sound, gain, speed, at) in
        happened.read().filter_map(|event| cue(**event)).collect::<Vec<_>>().into_iter().take(40)
    {
        ear.hear(sound, gain * distance, speed, at);
    }
}

fn drones(desk: Res<Desk>, stage: Res<Stage>, screen: Res<State<Screen>>, time: Res<Time>) {
    if !desk.is_open() {
        return;
    }
    let running = matches!(**screen, Screen::Playing | Screen::Watching) && time.delta_secs() > 0.0;
    let (engine, rolling) = match stage.hero().filter(|_| running) {
        Some(ball) if ball.kind == Kind::Ball => {
            (0.0, ball.velocity.length() / 22.0 * f32::from(ball.ground.is_some()))
        }
        Some(tank) if tank.kind == Kind::Tank => (tank.velocity.xz().length() / 8.0, 0.0),
        Some(craft) => (craft.thrust.length() * 0.4, 0.0),
        None => (0.0, 0.0),
    };
    desk.send(Order::Drone(Drone::Engine, engine));
    desk.send(Order::Drone(Drone::Rolling, rolling));
}

/// The count-in, the last seconds of the countdown, and the verdict.
fn clocks(
    session: Res<Session>,
    stage: Res<Stage>,
    ear: Ear,
    mut last: Local<(u32, Option<u32>, Option<u32>, bool)>,
) {
    let left = stage.latest.countdown.map(|left| left.as_seconds().ceil() as u32);
    let verdict = stage.latest.standing.verdict;
    let (round, count, was_left, was_decided) =
        std::mem::replace(&mut *last, (stage.serial, session.count_in(), left, verdict.is_some()));
    let same_round = round == stage.serial;
    match (session.count_in(), verdict) {
        _ if session.driver == Driver::Showcase => {}
        (Some(now), _) if count != Some(now) => ear.ring(Sound::Beep, 0.6),
        (None, _) if count.is_some() && same_round => ear.ring(Sound::Go, 0.7),
        (_, Some(verdict)) if !was_decided && same_round => ear.ring(
            if verdict.outcome == Outcome::Won || verdict.winner.is_some() {
                Sound::Won
            } else {
                Sound::Lost
            },
            0.9,
        ),
        (_, None) if left < was_left && left <= Some(URGENT.into()) && same_round => {
            ear.ring(Sound::Beep, 0.45)
        }
        _ => {}
    }
}

fn menus(menu: Res<Menu>, mut chosen: MessageReader<Chosen>, ear: Ear, mut focus: Local<usize>) {
    let moved = std::mem::replace(&mut *focus, menu.focus()) != menu.focus();
    if chosen.read().count() > 0 {
        ear.ring(Sound::Choose, 0.45);
    } else if moved && menu.page().is_some() {
        ear.ring(Sound::Focus, 0.3);
    }
}

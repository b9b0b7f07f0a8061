//! The pages of settings.

use strum::IntoEnumIterator;

use super::{Choice, Dial, Facts, Item, Page, Sheet, item, list, open};
use crate::client::input::Action;

impl Facts<'_, '_> {
    pub(super) fn settings(&self) -> Sheet {
        let pages = [
            ("Picture", Page::Picture),
            ("Sound and feel", Page::Feel),
            ("Sticks and aim", Page::Sticks),
            ("Keyboard and mouse", Page::Bindings { pad: false }),
            ("Gamepad", Page::Bindings { pad: true }),
        ];
        list("Settings", pages.map(|(label, page)| open(label, page)).into())
    }

    /// A page of dials, each with its name and what is said of it.
    fn dials<const N: usize>(&self, heading: &str, dials: [(&str, Dial, &str); N]) -> Sheet {
        list(heading, dials.map(|(label, dial, about)| self.dial(label, dial).about(about)).into())
    }

    pub(super) fn picture(&self) -> Sheet {
        self.dials(
            "Picture",
            [
                (
                    "Full screen",
                    Dial::Switch(|settings| &mut settings.full_screen),
                    "Fills the display that the window is on.",
                ),
                (
                    "Vsync",
                    Dial::Switch(|settings| &mut settings.vsync),
                    "Waits for the display, so that the picture never tears.",
                ),
                (
                    "Quality",
                    Dial::Quality,
                    "Medium adds shadows and bloom. High smooths edges. OpenGL has only low.",
                ),
                (
                    "Interface scale",
                    Dial::Percent(|settings| &mut settings.interface_scale, 10),
                    "Over 100% it enlarges only what is shown in play.",
                ),
                (
                    "Show frame rate",
                    Dial::Switch(|settings| &mut settings.frame_rate),
                    "Counts frames a second, in the top corner.",
                ),
            ],
        )
    }

    pub(super) fn feel(&self) -> Sheet {
        self.dials(
            "Sound and feel",
            [
                (
                    "Music",
                    Dial::Percent(|settings| &mut settings.music_volume, 10),
                    "The volume of the tunes.",
                ),
                (
                    "Effects",
                    Dial::Percent(|settings| &mut settings.effect_volume, 10),
                    "The volume of all but the tunes.",
                ),
                (
                    "Shake",
                    Dial::Switch(|settings| &mut settings.shake),
                    "Camera shake, hit-stop and slow motion.",
                ),
                (
                    "Flashes",
                    Dial::Switch(|settings| &mut settings.flashes),
                    "The bright flashes of blasts and hits.",
                ),
                (
                    "Rumble",
                    Dial::Switch(|settings| &mut settings.rumble),
                    "For gamepads that have motors.",
                ),
            ],
        )
    }

    pub(super) fn sticks(&self) -> Sheet {
        self.dials(
            "Sticks and aim",
            [
                (
                    "Dead zone",
                    Dial::Percent(|settings| &mut settings.dead_zone, 5),
                    "Raise it if you drift with the stick let go.",
                ),
                (
                    "Sensitivity",
                    Dial::Percent(|settings| &mut settings.sensitivity, 10),
                    "How fast keys and sticks move the aim and the camera.",
                ),
                (
                    "Invert aim",
                    Dial::Switch(|settings| &mut settings.invert_aim),
                    "Swaps up and down on the aiming stick.",
                ),
                (
                    "Invert camera",
                    Dial::Switch(|settings| &mut settings.invert_camera),
                    "Swaps left and right when looking round the ball.",
                ),
                (
                    "Aim assist",
                    Dial::Switch(|settings| &mut settings.aim_assist),
                    "Settles the aim of keys and sticks on a nearby enemy.",
                ),
            ],
        )
    }

    pub(super) fn bindings(&self, pad: bool, listening: Option<Action>) -> Sheet {
        let bindings = &self.settings.bindings;
        let line = |action: Action| {
            let names: Vec<_> = bindings
                .of(action)
                .iter()
                .filter(|binding| binding.is_pad() == pad)
                .map(|&binding| bindings.name(binding))
                .collect();
            let conflict = bindings
                .conflict(action, pad)
                .map(|other| format!("  (also {})", other.title().unwrap_or("Pause")));
            let detail = if listening == Some(action) {
                "press it now".into()
            } else {
                names.join(", ") + &conflict.unwrap_or_default()
            };
            Some(Item { detail, ..item(action.title()?, Choice::Rebind(action)) })
                .filter(|_| !names.is_empty())
        };
        let items = Action::iter()
            .filter_map(line)
            .chain([item("Restore defaults", Choice::Restore { pad })]);
        let note = if listening.is_some() {
            "Esc or Start leaves it as it is."
        } else {
            "Choose one, then press its new key or button."
        };
        Sheet {
            note: note.into(),
            ..list(if pad { "Gamepad" } else { "Keyboard and mouse" }, items.collect())
        }
    }
}

//! The settings pages: graphics, sound, controls and key bindings.

use strum::IntoEnumIterator;

use super::{Choice, Item, MenuContext, Page, PageContent, Setting, item, link, list_page};
use crate::client::bindings::Action;

impl MenuContext<'_, '_> {
    pub(super) fn settings(&self) -> PageContent {
        let pages = [
            ("Picture", Page::Picture),
            ("Sound and feel", Page::Feel),
            ("Sticks and aim", Page::Sticks),
            ("Keyboard and mouse", Page::Bindings { pad: false }),
            ("Gamepad", Page::Bindings { pad: true }),
        ];
        list_page("Settings", pages.map(|(label, page)| link(label, page)).into())
    }

    /// Each row is a label, a setting and its help text.
    fn settings_page<const N: usize>(
        &self,
        heading: &str,
        rows: [(&str, Setting, &str); N],
    ) -> PageContent {
        let items =
            rows.map(|(label, setting, help)| self.setting_item(label, setting).with_help(help));
        list_page(heading, items.into())
    }

    pub(super) fn picture(&self) -> PageContent {
        self.settings_page(
            "Picture",
            [
                (
                    "Full screen",
                    Setting::Switch(|settings| &mut settings.full_screen),
                    "Fills the display that the window is on.",
                ),
                (
                    "Vsync",
                    Setting::Switch(|settings| &mut settings.vsync),
                    "Waits for the display, so that the picture never tears.",
                ),
                (
                    "Quality",
                    Setting::Quality,
                    "Medium adds shadows and bloom. High smooths edges. OpenGL has only low.",
                ),
                (
                    "Interface scale",
                    Setting::Percent(|settings| &mut settings.interface_scale, 10),
                    "Over 100% it enlarges only what is shown in play.",
                ),
                (
                    "Show frame rate",
                    Setting::Switch(|settings| &mut settings.frame_rate),
                    "Counts frames a second, in the top corner.",
                ),
            ],
        )
    }

    pub(super) fn feel(&self) -> PageContent {
        self.settings_page(
            "Sound and feel",
            [
                (
                    "Music",
                    Setting::Percent(|settings| &mut settings.music_volume, 10),
                    "The volume of the tunes.",
                ),
                (
                    "Effects",
                    Setting::Percent(|settings| &mut settings.effect_volume, 10),
                    "The volume of all but the tunes.",
                ),
                (
                    "Shake",
                    Setting::Switch(|settings| &mut settings.shake),
                    "Camera shake, hit-stop and slow motion.",
                ),
                (
                    "Flashes",
                    Setting::Switch(|settings| &mut settings.flashes),
                    "The bright flashes of blasts and hits.",
                ),
                (
                    "Rumble",
                    Setting::Switch(|settings| &mut settings.rumble),
                    "For gamepads that have motors.",
                ),
            ],
        )
    }

    pub(super) fn sticks(&self) -> PageContent {
        self.settings_page(
            "Sticks and aim",
            [
                (
                    "Dead zone",
                    Setting::Percent(|settings| &mut settings.dead_zone, 5),
                    "Raise it if you drift with the stick let go.",
                ),
                (
                    "Sensitivity",
                    Setting::Percent(|settings| &mut settings.sensitivity, 10),
                    "How fast keys and sticks move the aim and the camera.",
                ),
                (
                    "Invert aim",
                    Setting::Switch(|settings| &mut settings.invert_aim),
                    "Swaps up and down on the aiming stick.",
                ),
                (
                    "Invert camera",
                    Setting::Switch(|settings| &mut settings.invert_camera),
                    "Swaps left and right when looking round the ball.",
                ),
                (
                    "Aim assist",
                    Setting::Switch(|settings| &mut settings.aim_assist),
                    "Settles the aim of keys and sticks on a nearby enemy.",
                ),
            ],
        )
    }

    pub(super) fn bindings(&self, pad: bool, rebinding: Option<Action>) -> PageContent {
        let items = Action::iter()
            .filter_map(|action| self.binding_item(action, pad, rebinding == Some(action)))
            .chain([item("Restore defaults", Choice::RestoreBindings { pad })]);
        let note = if rebinding.is_some() {
            "Esc or Start leaves it as it is."
        } else {
            "Choose one, then press its new key or button."
        };
        PageContent {
            note: note.into(),
            ..list_page(if pad { "Gamepad" } else { "Keyboard and mouse" }, items.collect())
        }
    }

    /// None for an action that has no title, or no binding on this kind of device.
    fn binding_item(&self, action: Action, pad: bool, is_rebinding: bool) -> Option<Item> {
        let title = action.title()?;
        let bindings = &self.settings.bindings;
        let names: Vec<_> = bindings
            .of(action)
            .iter()
            .filter(|binding| binding.is_pad() == pad)
            .map(|&binding| bindings.name(binding))
            .collect();
        if names.is_empty() {
            return None;
        }

        let conflict = bindings
            .conflict(action, pad)
            .map(|other| format!("  (also {})", other.title().unwrap_or("Pause")));
        let detail = if is_rebinding {
            "press it now".into()
        } else {
            names.join(", ") + &conflict.unwrap_or_default()
        };
        Some(Item { detail, ..item(title, Choice::Rebind(action)) })
    }
}

//! The Tuning tab: a slider for every tuning key, and presets to load and save.

use std::path::Path;

use bevy_egui::egui::{self, RichText};

use super::style::egui_colour;
use crate::{
    Fault, Tuning,
    client::{common::Notice, source::LocalRound, ui::theme::MUTED, view::palette::GOLD},
    data::{
        catalogue::PRESETS,
        tuning::{Key, Overrides},
    },
    lab::Subject,
    round::{Edit, Setup},
    storage,
};

#[derive(Default)]
pub(crate) struct KeysTab {
    search: String,
    only_changed: bool,
    preset_name: String,
}

/// The tuning being edited, and the level's own, which a reset returns to.
struct Draft {
    overrides: Overrides,
    current: Tuning,
    base: Tuning,
}

impl Draft {
    fn of(setup: &Setup) -> Self {
        Self {
            overrides: setup.overrides.clone(),
            current: setup.tuning(),
            base: Tuning::default().with(&setup.level.tuning),
        }
    }

    fn apply(self, setup: &Setup, round: &mut LocalRound) {
        if self.overrides != setup.overrides {
            round.edit(Edit::Retune(self.overrides));
        }
    }

    fn is_changed(&self, key: &Key) -> bool {
        key.get(&self.current) != key.get(&self.base)
    }
}

impl KeysTab {
    pub(crate) fn show(
        &mut self,
        ui: &mut egui::Ui,
        subject: Option<Subject>,
        setup: &Setup,
        round: &mut LocalRound,
        notice: &mut Notice,
    ) {
        let mut draft = Draft::of(setup);
        self.presets(ui, &mut draft, notice);
        ui.horizontal(|ui| {
            ui.add(
                egui::TextEdit::singleline(&mut self.search)
                    .hint_text("Search")
                    .desired_width(220.0),
            );
            ui.checkbox(&mut self.only_changed, "Changed only");
        });
        let open_group = subject.map_or("world", |subject| subject.keys()[0].group);
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| self.groups(ui, open_group, &mut draft));
        draft.apply(setup, round);
    }

    /// The row that loads and saves presets, by itself.
    pub(crate) fn show_presets(
        &mut self,
        ui: &mut egui::Ui,
        setup: &Setup,
        round: &mut LocalRound,
        notice: &mut Notice,
    ) {
        let mut draft = Draft::of(setup);
        self.presets(ui, &mut draft, notice);
        draft.apply(setup, round);
    }

    fn presets(&mut self, ui: &mut egui::Ui, draft: &mut Draft, notice: &mut Notice) {
        let changes = draft.current.changes_from(&draft.base);
        ui.horizontal(|ui| {
            ui.menu_button("Load preset", |ui| {
                for name in PRESETS.names() {
                    if !ui.button(&name).clicked() {
                        continue;
                    }
                    match PRESETS
                        .find(Path::new(&name))
                        .and_then(|source| Overrides::parse(&source))
                    {
                        Ok(preset) => draft.overrides = preset,
                        Err(fault) => *notice = Notice::fault(fault),
                    }
                }
            });
            if ui.add_enabled(!changes.is_empty(), egui::Button::new("Reset all")).clicked() {
                draft.overrides = Overrides::default();
            }
            let field = ui.add(
                egui::TextEdit::singleline(&mut self.preset_name)
                    .hint_text("Preset name")
                    .char_limit(60)
                    .desired_width(110.0),
            );
            let name = self.preset_name.trim();
            let replaces = PRESETS.own_path(name).is_ok_and(|path| storage::exists(&path));
            let button = egui::Button::new(if replaces { "Replace" } else { "Save" });
            let is_entered =
                field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            // Only the button, which says so, replaces a preset.
            let saves = is_entered && !name.is_empty() && !replaces && !changes.is_empty();
            if ui.add_enabled(!changes.is_empty(), button).clicked() || saves {
                *notice = save_preset(name, &changes).unwrap_or_else(Notice::fault);
            }
        });
    }

    fn groups(&self, ui: &mut egui::Ui, open_group: &str, draft: &mut Draft) {
        let search = self.search.to_lowercase();
        let matches = |key: &&Key| {
            let text = format!("{} {}", key.name, key.help).to_lowercase();
            search.split_whitespace().all(|word| text.contains(word))
                && (!self.only_changed || draft.is_changed(key))
        };
        let keys: Vec<_> = Key::all().filter(matches).collect();
        if keys.is_empty() {
            ui.label("No key matches.");
        }

        let is_filtered = self.only_changed || !search.trim().is_empty();
        for group in keys.chunk_by(|a, b| a.group == b.group) {
            let name = group[0].group;
            let title = match group.iter().filter(|key| draft.is_changed(key)).count() {
                0 => RichText::new(name).strong(),
                count => {
                    RichText::new(format!("{name} ({count} changed)")).color(egui_colour(GOLD))
                }
            };
            let header = egui::CollapsingHeader::new(title)
                .id_salt((name, is_filtered, open_group))
                .default_open(is_filtered || name == open_group);
            let header = header
                .show(ui, |ui| {
                    for key in group {
                        slider(ui, key, draft);
                    }
                })
                .header_response;
            scroll_to_focus(&header.on_hover_text(group[0].group_help));
        }
    }
}

fn slider(ui: &mut egui::Ui, key: &'static Key, draft: &mut Draft) {
    let changed = draft.is_changed(key);
    ui.horizontal(|ui| {
        let name = if changed {
            RichText::new(format!("• {}", key.field)).color(egui_colour(GOLD))
        } else {
            RichText::new(key.field)
        };
        ui.allocate_ui_with_layout(
            [128.0, 18.0].into(),
            egui::Layout::left_to_right(egui::Align::Center),
            |ui| {
                ui.set_min_width(128.0);
                ui.add(egui::Label::new(name).truncate());
            },
        );

        let mut value = key.get(&draft.current);
        // A linear slider is too coarse when the range is far larger than the usual value.
        let is_wide = *key.range.end() > key.get(&draft.base) * 8.0;
        ui.spacing_mut().slider_width = 96.0;
        let slider = egui::Slider::new(&mut value, key.range.clone())
            .clamping(egui::SliderClamping::Edits)
            .logarithmic(is_wide)
            .smallest_positive(f64::from(*key.range.end()) / 1000.0)
            .max_decimals(if key.whole { 0 } else { 3 })
            .suffix(format!(" {}", key.unit));
        let response = ui.add(if key.whole { slider.step_by(1.0) } else { slider });
        scroll_to_focus(&response);
        if response.changed() {
            draft.overrides.set(key, value);
        }

        if changed
            && ui
                .small_button("↺")
                .on_hover_text(format!("Reset to {}", key.get(&draft.base)))
                .clicked()
        {
            draft.overrides.unset(key);
        }
    });
    ui.label(RichText::new(key.help).size(11.0).color(egui_colour(MUTED)));
}

fn scroll_to_focus(response: &egui::Response) {
    if response.gained_focus() && !response.contains_pointer() {
        response.scroll_to_me(Some(egui::Align::Center));
    }
}

fn save_preset(name: &str, changes: &Overrides) -> Result<Notice, Fault> {
    // A pad cannot type, so a preset with no name gets the first that is free.
    let first_unused = || {
        (1..).map(|number| format!("mine-{number}")).find(|name| !PRESETS.names().contains(name))
    };
    let name = if name.is_empty() { first_unused().unwrap_or_default() } else { name.to_owned() };
    let path = PRESETS.own_path(&name)?;
    storage::save_in_folder(&path, changes.to_string())?;
    Ok(Notice::info(format!("Saved {}", path.display())))
}

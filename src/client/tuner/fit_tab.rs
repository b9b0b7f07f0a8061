//! The Fit tab: wishes for the measures, the keys that may move, and what the fit reached.

use bevy::tasks::{AsyncComputeTaskPool, Task, futures::check_ready};
use bevy_egui::egui::{self, RichText};
use strum::{Display, EnumIter, IntoEnumIterator};

use super::{measuring::Measurements, style::egui_colour};
use crate::{
    Fault, Setup, Tuning,
    client::{
        source::LocalRound,
        ui::theme::{ACCENT, MUTED},
        view::palette::GOLD,
    },
    data::tuning::{Key, Overrides},
    lab::{Brief, Fit, Measure, Subject, Wish, parse_value},
    round::Edit,
};

pub(super) struct FitTab {
    rows: Vec<WishRow>,
    keys: Vec<&'static Key>,
    task: Option<Task<Result<Fitted, Fault>>>,
    result: Option<Result<Fitted, Fault>>,
    /// What the fitted keys had been overridden with, if anything.
    replaced: Overrides,
}

struct Fitted {
    brief: Brief,
    fit: Fit,
}

struct WishRow {
    measure: Measure,
    is_wanted: bool,
    relation: Relation,
    value: f32,
}

#[derive(Clone, Copy, PartialEq, Display, EnumIter)]
#[strum(serialize_all = "lowercase")]
enum Relation {
    Is,
    #[strum(to_string = "at most")]
    AtMost,
    #[strum(to_string = "at least")]
    AtLeast,
}

impl Default for FitTab {
    fn default() -> Self {
        let row =
            |measure| WishRow { measure, is_wanted: false, relation: Relation::Is, value: 0.0 };
        let keys = [&Subject::Throw.keys()[..3], &Subject::Ball.keys()[..3]].concat();
        Self {
            rows: Measure::iter().map(row).collect(),
            keys,
            task: None,
            result: None,
            replaced: Overrides::default(),
        }
    }
}

impl WishRow {
    fn wish(&self) -> Wish {
        let exactly = Wish::exactly(self.measure, self.value);
        match self.relation {
            Relation::Is => exactly,
            Relation::AtMost => Wish { low: f32::NEG_INFINITY, ..exactly },
            Relation::AtLeast => Wish { high: f32::INFINITY, ..exactly },
        }
    }

    fn show(&mut self, ui: &mut egui::Ui, current: Option<f32>) {
        let measure = self.measure;
        if let (false, Some(current)) = (self.is_wanted, current) {
            self.value = (current * 1000.0).round() / 1000.0;
        }
        ui.checkbox(&mut self.is_wanted, measure.name()).on_hover_text(measure.help());
        egui::ComboBox::from_id_salt(measure.name())
            .width(76.0)
            .selected_text(self.relation.to_string())
            .show_ui(ui, |ui| {
                for relation in Relation::iter() {
                    self.is_wanted |= ui
                        .selectable_value(&mut self.relation, relation, relation.to_string())
                        .clicked();
                }
            });
        let speed = (self.value.abs() * 0.01).max(0.01);
        let value = egui::DragValue::new(&mut self.value)
            .speed(speed)
            .range(-1e4..=1e4)
            .max_decimals(3)
            .custom_parser(|text| parse_value(measure, text).ok().map(f64::from))
            .suffix(format!(" {}", measure.unit()));
        let response = ui.add(value);
        self.is_wanted |= response.changed() || response.clicked();
        ui.end_row();
    }
}

impl FitTab {
    /// Applies a fit that has finished, whichever tab is open.
    pub(super) fn poll(&mut self, setup: &Setup, round: &mut LocalRound) {
        let Some(result) = self.task.as_mut().and_then(check_ready) else { return };
        self.task = None;
        if let Ok(Fitted { fit, .. }) = &result {
            let is_fitted = |key| fit.values.iter().any(|(fitted, _)| fitted == key);
            self.replaced = setup.overrides.iter().filter(|&(key, _)| is_fitted(key)).collect();
            round.edit(Edit::Retune(setup.overrides.iter().chain(fit.values.iter()).collect()));
        }
        self.result = Some(result);
    }

    pub(super) fn show(
        &mut self,
        ui: &mut egui::Ui,
        subject: Subject,
        measurements: &Measurements,
        setup: &Setup,
        round: &mut LocalRound,
    ) {
        ui.label(match subject {
            Subject::Throw => {
                format!("A throw of {:.1} m on a level floor should have:", measurements.distance)
            }
            Subject::Ball => "On a level floor, the ball should have:".into(),
        });
        egui::Grid::new(("wishes", subject == Subject::Throw)).show(ui, |ui| {
            for row in self.rows.iter_mut().filter(|row| row.measure.subject() == subject) {
                row.show(ui, measurements.now.as_ref().and_then(|now| now.read(row.measure)));
            }
        });
        ui.separator();
        self.key_choices(ui, subject, setup);
        ui.separator();

        let wanted =
            self.rows.iter().filter(|row| row.is_wanted && row.measure.subject() == subject);
        let brief = Brief {
            tuning: setup.tuning(),
            distance: measurements.distance,
            keys: subject.keys().into_iter().filter(|key| self.keys.contains(key)).collect(),
            wishes: wanted.map(WishRow::wish).collect(),
        };
        ui.horizontal(|ui| self.buttons(ui, brief, setup, round));
        self.report(ui, &setup.tuning(), measurements.distance);
        if let Some(now) = measurements.now.as_ref().filter(|now| now.subject == Subject::Throw)
            && let Some(note) = now.throw.fuse_note(&now.tuning)
        {
            ui.colored_label(egui_colour(MUTED), note);
        }
    }

    fn key_choices(&mut self, ui: &mut egui::Ui, subject: Subject, setup: &Setup) {
        ui.label("These keys may move:");
        let tuning = setup.tuning();
        egui::Grid::new(("keys", subject == Subject::Throw)).show(ui, |ui| {
            for key in subject.keys() {
                let mut may_move = self.keys.contains(&key);
                if ui.checkbox(&mut may_move, &key.name).on_hover_text(key.help).changed() {
                    self.keys.retain(|other| *other != key);
                    self.keys.extend(may_move.then_some(key));
                }
                let now = key.get(&tuning);
                match &self.result {
                    Some(Ok(Fitted { brief, .. })) if key.get(&brief.tuning) != now => {
                        let was = key.get(&brief.tuning);
                        ui.colored_label(egui_colour(GOLD), format!("{was} → {now} {}", key.unit))
                    }
                    _ => ui.colored_label(egui_colour(MUTED), format!("{now} {}", key.unit)),
                };
                ui.end_row();
            }
        });
    }

    fn buttons(&mut self, ui: &mut egui::Ui, brief: Brief, setup: &Setup, round: &mut LocalRound) {
        let is_complete = !brief.wishes.is_empty() && !brief.keys.is_empty();
        if ui
            .add_enabled(
                is_complete && self.task.is_none(),
                egui::Button::new(RichText::new("Fit").heading()),
            )
            .clicked()
        {
            self.result = None;
            self.task = Some(
                AsyncComputeTaskPool::get()
                    .spawn(async move { brief.fit().map(|fit| Fitted { brief, fit }) }),
            );
        }
        if self.task.is_some() {
            ui.spinner();
            if ui.button("Cancel").clicked() {
                self.task = None;
            }
        } else if let Some(Ok(Fitted { fit, .. })) = &self.result {
            if ui.button("Undo").clicked() {
                let mut overrides = setup.overrides.clone();
                for (key, _) in fit.values.iter() {
                    overrides.unset(key);
                }
                round.edit(Edit::Retune(overrides.iter().chain(self.replaced.iter()).collect()));
                self.result = None;
            }
        } else if !is_complete {
            ui.colored_label(egui_colour(MUTED), "Tick at least one measure and one key.");
        }
    }

    fn report(&self, ui: &mut egui::Ui, tuning: &Tuning, distance: f32) {
        match &self.result {
            Some(Ok(Fitted { brief, fit }))
                if brief.distance != distance
                    || brief.tuning.clone().with(&fit.values) != *tuning =>
            {
                ui.colored_label(
                    egui_colour(MUTED),
                    "The tuning or the distance has changed since the fit.",
                );
            }
            Some(Ok(Fitted { fit, .. })) => {
                for &(wish, value) in
                    fit.reached.iter().filter(|&&(wish, value)| wish.is_met_by(value))
                {
                    let text =
                        format!("Met: {} is {}", wish.measure.name(), wish.measure.format(value));
                    ui.colored_label(egui_colour(ACCENT), text);
                }
                for problem in fit.problems() {
                    ui.colored_label(egui_colour(GOLD), problem);
                }
                if !fit.is_met() {
                    ui.label("The nearest tuning is applied. Undo takes it back.");
                }
            }
            Some(Err(fault)) => {
                ui.colored_label(egui_colour(GOLD), fault.to_string());
            }
            None => {}
        }
    }
}

//! Parses a level's `[track]`: a list of pieces, each starting where the last one ended.

mod track_builder;

use std::{collections::BTreeMap, ops::RangeInclusive};

use bevy::prelude::*;
use strum::{EnumString, VariantNames};

pub(super) use track_builder::MAX_TRACK_LENGTH;
pub use track_builder::Waypoint;
pub(crate) use track_builder::{Piece, RiseCurve, TrackBuilder};

use super::{Layout, Profile, legend::Legend, parse};
use crate::{
    data::{
        Kind,
        reader::{Table, Value},
        suggest::unknown_name_message,
    },
    fault::Fault,
};

const MAX_PIECES: usize = 2000;
const WIDTH_RANGE: RangeInclusive<f32> = 0.5..=60.0;
const LENGTH_RANGE: RangeInclusive<f32> = 0.5..=500.0;
const HEIGHT_RANGE: RangeInclusive<f32> = -200.0..=200.0;
/// A shortcut lies this far under the track that it overlaps, to avoid z-fighting.
const SHORTCUT_DEPTH_OFFSET: f32 = 0.003;

#[derive(EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
enum EndMarker {
    Checkpoint,
    Gate,
    Goal,
}

/// The end of a piece that has a `mark`, where a shortcut can start or finish.
#[derive(Clone, Copy)]
struct Mark {
    position: Vec3,
    width: f32,
}

/// Adds the level's `[track]` and its `[[shortcut]]`s to `layout`.
pub(crate) fn add_to_layout(
    file: Table,
    legend: &Legend,
    layout: &mut Layout,
) -> Result<(), Fault> {
    let marks = match file.optional("track", Value::table)? {
        Some(track) => add_main_track(track, legend, layout)?,
        None => BTreeMap::new(),
    };

    let route_length = layout.route.len();
    for table in read_piece_tables(file, "shortcut")? {
        add_shortcut(table, &marks, legend, layout)?;
        layout.record_span(table.offset());
    }
    // The autopilot keeps to the main track.
    layout.route.truncate(route_length);
    Ok(())
}

/// Returns the track's marks, by name.
fn add_main_track<'a>(
    track: Table<'a>,
    legend: &Legend,
    layout: &mut Layout,
) -> Result<BTreeMap<&'a str, Mark>, Fault> {
    track.allow_only(&["start", "heading", "width", "profile", "pieces"])?;
    let start =
        track.optional("start", |value| value.vec3(parse::POSITION_RANGE))?.unwrap_or_default();
    let heading = track.number("heading", -360.0..=360.0)?.unwrap_or(0.0);
    let width = track.number("width", WIDTH_RANGE)?.unwrap_or(6.0);
    let mut profile = track.optional("profile", Value::choice)?.unwrap_or_default();
    track.required("pieces")?;

    let mut builder =
        TrackBuilder::new(start, -heading.to_radians(), width).with_legend(legend.clone());
    let mut marks = BTreeMap::new();
    for table in read_piece_tables(track, "pieces")? {
        let piece = read_piece(table, profile)?;
        profile = piece.profile;
        builder.append(&piece, layout).map_err(|message| table.fault(message))?;
        layout.record_span(table.offset());
        if let Some(name) = table.optional("mark", Value::text)? {
            marks.insert(name, Mark { position: builder.position(), width: builder.width() });
        }
    }
    Ok(marks)
}

/// The tables of the list at `key`, of which there may be at most [`MAX_PIECES`].
fn read_piece_tables<'a>(table: Table<'a>, key: &str) -> Result<Vec<Table<'a>>, Fault> {
    let tables = table.tables(key)?;
    match tables.get(MAX_PIECES) {
        Some(extra) => Err(extra.fault(format!("more than the limit of {MAX_PIECES}"))),
        None => Ok(tables),
    }
}

/// `profile` is the previous piece's, which carries over unless this one sets its own.
fn read_piece(table: Table, profile: Profile) -> Result<Piece, Fault> {
    table.allow_only(&[
        "length", "gap", "turn", "radius", "bank", "rise", "ramp", "width", "profile", "surface",
        "things", "end", "mark",
    ])?;

    let gap = table.number("gap", LENGTH_RANGE)?;
    let turn = table.number("turn", -720.0..=720.0)?.map(f32::to_radians);
    let radius = table.number("radius", 1.0..=100.0)?;
    let length = match (table.number("length", LENGTH_RANGE)?, gap, turn, radius) {
        (Some(length), None, None, None) | (None, Some(length), None, None) => length,
        (None, None, Some(turn), Some(radius)) if turn.abs() * radius > 0.1 => turn.abs() * radius,
        (None, None, Some(_), Some(_)) => {
            return Err(table.fault("this `turn` is too slight: its arc must be over 0.1 m long"));
        }
        _ => {
            return Err(table.fault("a piece has a `length`, a `gap`, or a `turn` with a `radius`"));
        }
    };

    let (rise, curve) =
        match (table.number("rise", HEIGHT_RANGE)?, table.number("ramp", HEIGHT_RANGE)?) {
            (Some(_), Some(_)) => return Err(table.fault("give `rise` or `ramp`, not both")),
            (None, Some(ramp)) => (ramp, RiseCurve::Launch),
            (rise, None) => (rise.unwrap_or(0.0), RiseCurve::Smooth),
        };
    let surface = table.optional("surface", Value::choice)?.unwrap_or_default();
    Ok(Piece {
        length,
        turn: turn.unwrap_or(0.0),
        bank: table.number("bank", -60.0..=60.0)?.unwrap_or(0.0).to_radians(),
        rise,
        curve,
        width: table.number("width", WIDTH_RANGE)?,
        profile: table.optional("profile", Value::choice)?.unwrap_or(profile),
        surface: gap.is_none().then_some(surface),
        things: table.optional("things", Value::text)?.unwrap_or_default().to_owned(),
        end: table.optional("end", Value::choice)?.map(|end| match end {
            EndMarker::Checkpoint => Kind::Checkpoint,
            EndMarker::Gate => Kind::Gate,
            EndMarker::Goal => Kind::Goal,
        }),
    })
}

/// Adds a straight plank between two marks, level where it overlaps the track.
fn add_shortcut(
    table: Table,
    marks: &BTreeMap<&str, Mark>,
    legend: &Legend,
    layout: &mut Layout,
) -> Result<(), Fault> {
    table.allow_only(&["from", "to", "width", "gap", "surface", "things"])?;
    let read_mark = |key| {
        let value = table.required(key)?;
        let name = value.text()?;
        marks
            .get(name)
            .copied()
            .ok_or_else(|| value.fault(unknown_name_message("mark", name, marks.keys().copied())))
    };
    let from = read_mark("from")?;
    let to = read_mark("to")?;

    let offset = to.position - from.position;
    let gap = table.number("gap", LENGTH_RANGE)?.unwrap_or(0.0);
    let clearance = offset.xz().length() - (from.width + to.width) / 2.0;
    if !LENGTH_RANGE.contains(&((clearance - gap) / 2.0)) {
        let clearance = clearance.max(0.0);
        return Err(table.fault(format!(
            "there are {clearance:.1} m between the track's edges at its marks: too little or too much for a short cut"
        )));
    }

    let surface = Some(table.optional("surface", Value::choice)?.unwrap_or_default());
    let things = table.optional("things", Value::text)?.unwrap_or_default().to_owned();
    let plank = |length, rise| Piece { rise, surface, ..Piece::straight(length) };
    let mut pieces = vec![Piece::straight(from.width / 2.0)];
    if gap > 0.0 {
        let half = plank((clearance - gap) / 2.0, offset.y / 2.0);
        pieces.extend([
            Piece { things, ..half.clone() },
            Piece { surface: None, ..Piece::straight(gap) },
            half,
        ]);
    } else {
        pieces.push(Piece { things, ..plank(clearance, offset.y) });
    }
    pieces.push(Piece::straight(to.width / 2.0));

    let width = table.number("width", WIDTH_RANGE)?.unwrap_or(1.6);
    let heading = ops::atan2(-offset.x, -offset.z);
    let start = from.position - Vec3::Y * SHORTCUT_DEPTH_OFFSET;
    let mut builder = TrackBuilder::new(start, heading, width).with_legend(legend.clone());
    for piece in &pieces {
        builder.append(piece, layout).map_err(|message| table.fault(message))?;
    }
    Ok(())
}

//! A course written as a list of pieces, each starting where the last one ended.

mod track_builder;

use std::collections::BTreeMap;

use bevy::prelude::*;
use strum::{EnumString, VariantNames};

pub(super) use track_builder::MAX_ROUTE;
pub use track_builder::Waypoint;
pub(crate) use track_builder::{Piece, RiseCurve, TrackBuilder};

use super::{Layout, Profile, legend::Legend, parse};
use crate::{
    data::{
        Kind,
        reader::{Table, Value},
        suggest::unknown,
    },
    fault::Fault,
};

const MAX_PIECES: usize = 2000;
const WIDTH: std::ops::RangeInclusive<f32> = 0.5..=60.0;
const LENGTH: std::ops::RangeInclusive<f32> = 0.5..=500.0;
const HEIGHT: std::ops::RangeInclusive<f32> = -200.0..=200.0;
/// A short cut lies this far under the track that it overlaps, so that neither flickers.
const SHORTCUT_SINK: f32 = 0.003;

#[derive(EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
enum End {
    Checkpoint,
    Gate,
    Goal,
}

/// Adds the level's `[track]` and its `[[shortcut]]`s to `layout`.
pub(crate) fn lay(file: Table, legend: &Legend, layout: &mut Layout) -> Result<(), Fault> {
    let mut marks = BTreeMap::new();
    if let Some(track) = file.optional("track", Value::table)? {
        track.allow_only(&["start", "heading", "width", "profile", "pieces"])?;
        let start =
            track.optional("start", |value| value.triple(parse::REACH))?.unwrap_or_default();
        let heading = track.number("heading", -360.0..=360.0)?.unwrap_or(0.0);
        let width = track.number("width", WIDTH)?.unwrap_or(6.0);
        let mut track_builder =
            TrackBuilder::new(start, -heading.to_radians(), width).with_legend(legend.clone());
        let mut profile = track.optional("profile", Value::choice)?.unwrap_or_default();
        track.required("pieces")?;
        for table in limited(track, "pieces")? {
            let piece = read_piece(table, profile)?;
            profile = piece.profile;
            track_builder.lay(&piece, layout).map_err(|why| table.fault(why))?;
            layout.written_at(table.offset());
            if let Some(mark) = table.optional("mark", Value::text)? {
                marks.insert(mark, (track_builder.position(), track_builder.width()));
            }
        }
    }
    let route_length = layout.route.len();
    for table in limited(file, "shortcut")? {
        lay_shortcut(table, &marks, legend, layout)?;
        layout.written_at(table.offset());
    }
    // The autopilot keeps to the main track.
    layout.route.truncate(route_length);
    Ok(())
}

fn limited<'a>(table: Table<'a>, key: &str) -> Result<Vec<Table<'a>>, Fault> {
    let tables = table.tables(key)?;
    match tables.get(MAX_PIECES) {
        Some(extra) => Err(extra.fault(format!("more than the limit of {MAX_PIECES}"))),
        None => Ok(tables),
    }
}

fn read_piece(table: Table, profile: Profile) -> Result<Piece, Fault> {
    table.allow_only(&[
        "length", "gap", "turn", "radius", "bank", "rise", "ramp", "width", "profile", "surface",
        "things", "end", "mark",
    ])?;
    let gap = table.number("gap", LENGTH)?;
    let turn = table.number("turn", -720.0..=720.0)?.map(f32::to_radians);
    let radius = table.number("radius", 1.0..=100.0)?;
    let length = match (table.number("length", LENGTH)?, gap, turn, radius) {
        (Some(length), None, None, None) | (None, Some(length), None, None) => length,
        (None, None, Some(turn), Some(radius)) if turn.abs() * radius > 0.1 => turn.abs() * radius,
        (None, None, Some(_), Some(_)) => {
            return Err(table.fault("this `turn` is too slight: its arc must be over 0.1 m long"));
        }
        _ => {
            return Err(table.fault("a piece has a `length`, a `gap`, or a `turn` with a `radius`"));
        }
    };
    let (rise, curve) = match (table.number("rise", HEIGHT)?, table.number("ramp", HEIGHT)?) {
        (Some(_), Some(_)) => return Err(table.fault("give `rise` or `ramp`, not both")),
        (None, Some(ramp)) => (ramp, RiseCurve::Launch),
        (rise, None) => (rise.unwrap_or(0.0), RiseCurve::Level),
    };
    let surface = table.optional("surface", Value::choice)?.unwrap_or_default();
    Ok(Piece {
        length,
        turn: turn.unwrap_or(0.0),
        bank: table.number("bank", -60.0..=60.0)?.unwrap_or(0.0).to_radians(),
        rise,
        curve,
        width: table.number("width", WIDTH)?,
        profile: table.optional("profile", Value::choice)?.unwrap_or(profile),
        surface: gap.is_none().then_some(surface),
        things: table.optional("things", Value::text)?.unwrap_or_default().to_owned(),
        end: table.optional("end", Value::choice)?.map(|end| match end {
            End::Checkpoint => Kind::Checkpoint,
            End::Gate => Kind::Gate,
            End::Goal => Kind::Goal,
        }),
    })
}

/// Lays a straight plank between two marks, level where it overlaps the track.
fn lay_shortcut(
    table: Table,
    marks: &BTreeMap<&str, (Vec3, f32)>,
    legend: &Legend,
    layout: &mut Layout,
) -> Result<(), Fault> {
    table.allow_only(&["from", "to", "width", "gap", "surface", "things"])?;
    let mark = |key| {
        let value = table.required(key)?;
        let name = value.text()?;
        marks
            .get(name)
            .copied()
            .ok_or_else(|| value.fault(unknown("mark", name, marks.keys().copied())))
    };
    let ((from, from_width), (to, to_width)) = (mark("from")?, mark("to")?);
    let span = to - from;
    let gap = table.number("gap", LENGTH)?.unwrap_or(0.0);
    let free = span.xz().length() - (from_width + to_width) / 2.0;
    if !LENGTH.contains(&((free - gap) / 2.0)) {
        let free = free.max(0.0);
        return Err(table.fault(format!(
            "there are {free:.1} m between the track's edges at its marks: too little or too much for a short cut"
        )));
    }

    let surface = Some(table.optional("surface", Value::choice)?.unwrap_or_default());
    let things = table.optional("things", Value::text)?.unwrap_or_default().to_owned();
    let plank = |length, rise| Piece { rise, surface, ..Piece::straight(length) };
    let mut pieces = vec![Piece::straight(from_width / 2.0)];
    if gap > 0.0 {
        let half = plank((free - gap) / 2.0, span.y / 2.0);
        pieces.extend([
            Piece { things, ..half.clone() },
            Piece { surface: None, ..Piece::straight(gap) },
            half,
        ]);
    } else {
        pieces.push(Piece { things, ..plank(free, span.y) });
    }
    pieces.push(Piece::straight(to_width / 2.0));

    let width = table.number("width", WIDTH)?.unwrap_or(1.6);
    let heading = ops::atan2(-span.x, -span.z);
    let mut track_builder = TrackBuilder::new(from - Vec3::Y * SHORTCUT_SINK, heading, width)
        .with_legend(legend.clone());
    pieces
        .iter()
        .try_for_each(|piece| track_builder.lay(piece, layout))
        .map_err(|why| table.fault(why))
}

//! A comparison as JSON.

use std::io::{self, Write};

use abilayout::Bits;
use abilayout::diff::{Change, Diff, Difference, Omission, Status, Value};
use serde::Serialize;
use serde_json::json;

use super::{tallies, text};

#[derive(Serialize)]
#[serde(untagged)]
enum Scalar {
    Number(i128),
    Flag(bool),
    Text(String),
}

#[derive(Serialize)]
struct ChangeKeys<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<usize>,
    path: &'a str,
    property: &'a str,
    old: Option<Scalar>,
    new: Option<Scalar>,
    compatible: bool,
}

#[derive(Serialize)]
struct DifferenceKeys<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    source_name: Option<&'a str>,
    status: &'a str,
    compatible: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reached_from: Option<&'a str>,
    changes: Vec<ChangeKeys<'a>>,
}

fn scalar(value: &Value) -> Scalar {
    match *value {
        Value::Size(Bits(bits)) | Value::Offset(Bits(bits)) => Scalar::Number(bits.into()),
        Value::Number(number) => Scalar::Number(number),
        Value::Flag(flag) => Scalar::Flag(flag),
        Value::Order(order) => Scalar::Text(text::order_name(order).to_owned()),
        Value::Field(..) | Value::Text(_) => Scalar::Text(text::value(value)),
    }
}

fn change(it: &Change) -> ChangeKeys<'_> {
    let [old, new] = it.values.each_ref().map(|side| side.as_ref().map(scalar));
    let (position, path) = (it.site.position, &it.site.path);
    ChangeKeys { position, path, property: it.property, old, new, compatible: it.is_compatible }
}

fn difference(it: &Difference) -> DifferenceKeys<'_> {
    DifferenceKeys {
        name: &it.name,
        source_name: it.source_name.as_deref(),
        status: match it.status {
            Status::Changed => "changed",
            Status::OnlyOld => "only_old",
            Status::OnlyNew => "only_new",
        },
        compatible: it.is_compatible,
        reached_from: it.reached_from.as_deref(),
        changes: it.changes.iter().map(change).collect(),
    }
}

/// `sides` describe the two files.
pub fn write(out: &mut impl Write, diff: &Diff, [old, new]: &[serde_json::Value; 2]) -> io::Result<()> {
    let (same, compatible) = (diff.is_same(), diff.is_compatible());
    write!(out, r#"{{"format_version":1,"old":{old},"new":{new},"same":{same},"compatible":{compatible}"#)?;
    for (kind, tally) in tallies(diff) {
        write!(out, r#","{kind}s_compared":{},"{kind}s":["#, tally.compared)?;
        for (index, each) in tally.differences.iter().enumerate() {
            out.write_all(if index == 0 { b"" } else { b"," })?;
            serde_json::to_writer(&mut *out, &difference(each))?;
        }
        out.write_all(b"]")?;
    }
    let list = |all: &[Omission]| {
        serde_json::Value::from_iter(all.iter().map(|it| json!({"name": it.name, "reason": it.reason})))
    };
    writeln!(out, r#","not_compared":{},"notes":{}}}"#, list(&diff.not_compared), list(&diff.notes))
}

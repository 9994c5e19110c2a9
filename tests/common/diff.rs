//! The answer of `abilayout diff`, in short lines.

use serde_json::Value;

use super::{abilayout, attempt};

/// Checks the exit status, and returns each change as `name: path: property old -> new`. In a function the path
/// follows `#` and the position.
pub fn summary(arguments: &[&str], input: &str) -> Vec<String> {
    let output = attempt(abilayout().args(["diff", "--format", "json"]).args(arguments), input);
    let answer: Value = serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)));
    let text = |value: &Value| match value {
        Value::String(text) if !text.is_empty() => text.clone(),
        Value::String(_) | Value::Null => "-".to_owned(),
        other => other.to_string(),
    };
    let mark = |item: &Value| if item["compatible"] == true { " (compatible)" } else { "" };
    let (keys, mut lines) = (["records", "enums", "typedefs", "functions", "variables", "sonames"], Vec::new());
    for item in keys.into_iter().flat_map(|key| answer[key].as_array().unwrap()) {
        let (name, changes) = (text(&item["name"]), item["changes"].as_array().unwrap());
        lines.extend(changes.is_empty().then(|| format!("{name}: {}{}", text(&item["status"]), mark(item))));
        for change in changes {
            let [path, property, old, new] = ["path", "property", "old", "new"].map(|key| text(&change[key]));
            let member = change.get("position").map_or(path.clone(), |at| format!("#{at}{}", path.trim_matches('-')));
            lines.push(format!("{name}: {member}: {property} {old} -> {new}{}", mark(change)));
        }
    }
    let is_compatible = lines.iter().all(|line| line.ends_with("(compatible)"));
    assert_eq!(output.status.code(), Some(i32::from(!is_compatible)), "{lines:#?}");
    assert_eq!([&answer["same"], &answer["compatible"]], [lines.is_empty(), is_compatible]);
    lines
}

/// Each entry of `not_compared` or `notes`, as `name: reason`.
pub fn remarks(list: &str, arguments: &[&str], input: &str) -> Vec<String> {
    let output = attempt(abilayout().args(["diff", "--format", "json"]).args(arguments), input);
    let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
    let line = |item: &Value| ["name", "reason"].map(|key| item[key].as_str().unwrap()).join(": ");
    answer[list].as_array().unwrap().iter().map(line).collect()
}

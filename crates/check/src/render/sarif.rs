//! Findings in the Static Analysis Results Interchange Format, version 2.1.0.
//!
//! A workbook is a binary file, in which the standard allows no lines or columns (§3.30.1). So a
//! result has no region, and its cells are its logical location.

use std::path::{Component, Path, Prefix};

use foldhash::HashMap;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde::Serialize;
use serde_json::{Value, json};

use super::json::{Streamed, pretty};
use super::{Checked, Failure, all_findings};
use crate::finding::Finding;
use crate::rules::{RULES, Rule};
use crate::wording::listing;

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/// All but the unreserved characters of RFC 3986.
const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// A log of one run.
pub fn sarif(files: &[Checked]) -> String {
    sarif_with_failures(files, &[])
}

/// A log of one run in which some files could not be checked (§3.20.21).
pub fn sarif_with_failures(files: &[Checked], failures: &[Failure]) -> String {
    let rules = RULES.map(descriptor);
    let driver =
        json!({ "name": "cellwise", "version": env!("CARGO_PKG_VERSION"), "rules": rules });
    let results = all_findings(files).scan(HashMap::default(), |seen, (file, finding)| {
        let occurrence = seen.entry((file, &finding.fingerprint)).or_insert(0);
        *occurrence += 1;
        Some(result(file, finding, *occurrence))
    });
    let invocation = json!({
        "executionSuccessful": failures.is_empty(),
        "toolExecutionNotifications": failures.iter().map(notification).collect::<Vec<_>>(),
    });
    let tool = json!({ "driver": driver });
    let run = ToolRun { tool, invocations: [invocation], results: Streamed(results) };
    pretty(&Log { schema: SCHEMA, version: "2.1.0", runs: [run] })
}

#[derive(Serialize)]
struct Log<Results> {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [ToolRun<Results>; 1],
}

#[derive(Serialize)]
struct ToolRun<Results> {
    tool: Value,
    invocations: [Value; 1],
    results: Results,
}

fn notification(failure: &Failure) -> Value {
    json!({
        "level": "error",
        "message": { "text": plain(&failure.message) },
        "locations": failure.file.as_deref().map(location_of).as_slice(),
    })
}

fn location_of(file: &str) -> Value {
    json!({ "physicalLocation": { "artifactLocation": { "uri": uri(file) } } })
}

fn descriptor(rule: &Rule) -> Value {
    let manual = rule.manual();
    let opening: Vec<&str> = manual.split("\n\n").take(2).collect();
    json!({
        "id": rule.name,
        "shortDescription": { "text": plain(rule.summary()) },
        "fullDescription": { "text": plain(opening.join(" ").replace('\n', " ").trim_end()) },
        "help": { "text": plain(&manual), "markdown": without_placeholders(&manual) },
        "defaultConfiguration": { "enabled": rule.by_default, "level": rule.severity },
    })
}

/// `occurrence` tells apart the findings of a file that have one fingerprint.
fn result(file: &str, finding: &Finding, occurrence: usize) -> Value {
    let mut location = location_of(file);
    let mut text = format!("{}; {}", finding.message, finding.help);
    if finding.area().is_some() {
        let place = finding.place();
        location["logicalLocations"] = json!([{ "fullyQualifiedName": place, "kind": "range" }]);
        text = format!("{}: {text}", listing([&place].into_iter().chain(&finding.also)));
    }
    json!({
        "ruleId": finding.rule,
        "level": finding.severity,
        "message": { "text": plain(&text) },
        "locations": [location],
        // GitHub tracks an alert by this key alone.
        "partialFingerprints": {
            "primaryLocationLineHash": format!("{}:{occurrence}", finding.fingerprint),
        },
        "properties": { "finding": finding },
    })
}

/// A relative reference, or a `file` URI, since the former may not begin with a slash (§3.4.3).
fn uri(file: &str) -> String {
    let path = Path::new(file);
    let encode =
        |name: &std::ffi::OsStr| percent_encode(name.as_encoded_bytes(), ENCODED).to_string();
    let mut host = String::new();
    let mut segments = Vec::new();
    for component in path.components() {
        match component {
            Component::Prefix(prefix) => match prefix.kind() {
                Prefix::Disk(drive) | Prefix::VerbatimDisk(drive) => {
                    segments.push(format!("{}:", char::from(drive)));
                }
                Prefix::UNC(server, share) | Prefix::VerbatimUNC(server, share) => {
                    host = encode(server);
                    segments.push(encode(share));
                }
                Prefix::Verbatim(name) | Prefix::DeviceNS(name) => segments.push(encode(name)),
            },
            Component::RootDir | Component::CurDir => {}
            Component::ParentDir | Component::Normal(_) => {
                segments.push(encode(component.as_os_str()));
            }
        }
    }
    let segments = segments.join("/");
    if path.has_root() { format!("file://{host}/{segments}") } else { segments }
}

/// A message in which nothing reads as a link (§3.11.6) or a placeholder.
fn plain(text: &str) -> String {
    without_placeholders(text).replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]")
}

/// Braces are doubled in every message (§3.11.5).
fn without_placeholders(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}

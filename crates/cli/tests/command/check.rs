//! `cellwise check` and `cellwise rules`.

use crate::support::{Folder, Ran};

const TWO_FAULTS: &str = "A1: 1\nB1: =IF(A1>1,1,IF(A1>2,2))\nB3: =A1/0";

/// The rules of the findings of a run that exits with `status`.
#[track_caller]
fn rules(folder: &Folder, options: &str, status: i32) -> Vec<String> {
    let output = folder.run(&format!("check --format json {options}")).ends(status, "");
    let findings: Vec<serde_json::Value> = serde_json::from_str(&output).unwrap();
    findings.iter().map(|finding| finding["rule"].as_str().unwrap().into()).collect()
}

#[test]
fn findings_exit_1_and_rules_can_be_chosen() {
    let folder = Folder::with_cells(TWO_FAULTS);
    assert_eq!(rules(&folder, "in.xlsx", 1), ["dead-branch", "error-origin"]);
    assert_eq!(rules(&folder, "in.xlsx --ignore dead-branch", 1), ["error-origin"]);
    assert_eq!(rules(&folder, "in.xlsx --select over-escaped,stale-value", 0), [""; 0]);
    folder.run("check in.xlsx --select dead").ends(2, "no rule is called \"dead\"");
}

#[test]
fn fix_makes_the_certain_suggestions_and_reports_the_rest() {
    let folder = Folder::with_cells(TWO_FAULTS);
    folder.run("check in.xlsx --fix").ends(2, "--in-place");
    folder.run("check in.xlsx --fix -o out.xlsx").ends(1, "1 of 2");
    assert_eq!(rules(&folder, "out.xlsx", 1), ["error-origin"]);
    assert_eq!(rules(&folder, "in.xlsx", 1), ["dead-branch", "error-origin"]);
    folder.run("check in.xlsx --fix --in-place").ends(1, "1 of 2");
    assert_eq!(rules(&folder, "in.xlsx", 1), ["error-origin"]);
}

#[test]
fn fix_leaves_what_a_baseline_accepts() {
    let folder = Folder::with_cells(TWO_FAULTS);
    folder.run("check in.xlsx --baseline known.json --update-baseline").ends(0, "");
    folder.run("check in.xlsx --baseline known.json --fix --in-place").ends(0, "");
    assert_eq!(rules(&folder, "in.xlsx", 1), ["dead-branch", "error-origin"]);
}

#[test]
fn a_bad_file_does_not_stop_the_rest() {
    let folder = Folder::with_cells(TWO_FAULTS);
    folder.write("bad.xlsx", "not a workbook");
    assert!(folder.run("check .").ends(2, "bad.xlsx").contains("error[dead-branch]"));
}

#[test]
fn settings_come_from_cellwise_toml() {
    let folder = Folder::with_cells(TWO_FAULTS);
    folder.write("cellwise.toml", "\u{feff}[check]\r\nignore = [\"error-origin\"]\r\n");
    assert_eq!(rules(&folder, "in.xlsx", 1), ["dead-branch"]);
    assert_eq!(rules(&folder, "in.xlsx --select error-origin", 1), ["error-origin"]);
    folder.write("cellwise.toml", "[check]\nignored = []");
    folder.run("check in.xlsx").ends(2, "cellwise.toml: line 2: unknown field `ignored`");
}

#[test]
fn with_a_baseline_only_new_findings_fail() {
    let folder = Folder::with_cells(TWO_FAULTS);
    folder.run("check in.xlsx --baseline known.json").ends(2, "--update-baseline makes it");
    assert_eq!(rules(&folder, "in.xlsx --baseline known.json --update-baseline", 0), [""; 0]);
    assert_eq!(rules(&folder, ". --baseline known.json", 0), [""; 0]);
    assert_eq!(
        rules(&folder, "in.xlsx --baseline known.json --set D1==D1", 1),
        ["circular-reference"]
    );
}

#[test]
fn a_baseline_of_format_1_accepts_its_findings() {
    let folder = Folder::empty();
    folder.write("in.xlsx", include_bytes!("../../../../examples/commission.xlsx"));
    folder.write("known.json", include_str!("baseline-1.json"));
    assert_eq!(rules(&folder, "in.xlsx", 1).len(), 6);
    // This rule is younger than the baseline.
    assert_eq!(rules(&folder, "in.xlsx --baseline known.json", 1), ["missing-formula"]);
    assert!(folder.run("check in.xlsx").ends(1, "").contains("C22 from nothing to `333`"));
}

#[test]
fn a_report_never_replaces_a_workbook() {
    let folder = Folder::with_cells(TWO_FAULTS);
    let before = folder.read("in.xlsx");
    folder.run("check in.xlsx --format html -o in.xlsx").ends(2, "would overwrite");
    assert_eq!(folder.read("in.xlsx"), before);
    folder.run("check in.xlsx --format html -o out.html").ends(1, "");
    assert!(folder.read("out.html").starts_with(b"<!doctype html>"));
}

#[test]
fn rules_prints_the_manual() {
    let folder = Folder::empty();
    assert!(folder.quietly("rules dead-branch").contains("Test the narrower case first."));
    assert_eq!(
        folder.json("rules").as_array().unwrap().len(),
        folder.quietly("rules").lines().count()
    );
}

#[test]
fn a_closed_pipe_does_not_hide_findings_from_the_exit_status() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let folder = Folder::with_cells(TWO_FAULTS);
    let ran = Ran::of(folder.command("check in.xlsx --format json").stdout(writer));
    assert_eq!((ran.status, &*ran.stderr), (1, ""));
}

#[test]
fn a_dash_is_standard_input_or_output() {
    let folder = Folder::with_cells(TWO_FAULTS);
    let input = std::fs::File::open(folder.path("in.xlsx")).unwrap();
    let findings = Ran::of(folder.command("check - -o -").stdin(input)).ends(1, "2 findings");
    assert!(findings.contains("standard input"), "{findings}");
    assert_eq!(folder.files(), ["in.xlsx"]);
}

#[test]
fn what_excel_and_macos_leave_beside_a_workbook_is_passed_over() {
    let folder = Folder::with_cells("A1: 1");
    ["~$in.xlsx", "._in.xlsx"].iter().for_each(|name| folder.write(name, [0, 5, 22, 7]));
    folder.run("check .").ends(0, "0 findings in 1 workbook");
    folder.run("check missing.xlsx").ends(2, "error: missing.xlsx: ");
}

#[test]
fn a_baseline_may_be_saved_again_with_a_byte_order_mark() {
    let folder = Folder::with_cells(TWO_FAULTS);
    rules(&folder, "in.xlsx --baseline known.json --update-baseline", 0);
    folder.write("known.json", ["\u{feff}".as_bytes(), &folder.read("known.json")].concat());
    assert_eq!(rules(&folder, "in.xlsx --baseline known.json", 0), [""; 0]);
}

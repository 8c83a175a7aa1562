//! One edit of a Word file or a workbook in the real binary, beside a Python script, and recalculating beside
//! LibreOffice. Also slides, in a deck of one size and of ten times that.
#![cfg_attr(not(unix), no_main)]
#![cfg(unix)]

use std::time::{Duration, Instant};

use testkit::{Input, Step, Value, World, call, edit, json, shell};

const RUNS: usize = 5;
const SCRIPT: &str = include_str!("editing.py");
/// Debian's own, which has its python3-docx and python3-openpyxl.
const PYTHON: &str = "/usr/bin/python3 ../editing.py";
const LIBREOFFICE: &str = "soffice --headless --convert-to xlsx --outdir";

fn main() {
    let w = World::for_benchmark(env!("CARGO_BIN_EXE_snotra"));
    w.put("../editing.py", SCRIPT);
    for (name, paragraphs) in [("a letter", 30), ("a Word file of 300 pages", 3000)] {
        w.sh(&format!("{PYTHON} make_document ../original.docx {paragraphs}"));
        let ours = edit("a.docx", "three months", "six months");
        compare(&w, name, "docx", &ours, "python-docx", &format!("{PYTHON} edit_document a.docx"));
    }
    let set = |cell: &str| call("edit_sheet", json!({ "path": "a.xlsx", "cells": { cell: 7 } }));
    for rows in [50, 2000, 50_000] {
        // LibreOffice stores each formula's value, as Excel would.
        w.sh(&format!(
            "{PYTHON} make_workbook ../bare/original.xlsx {rows}; {LIBREOFFICE} .. ../bare/original.xlsx"
        ));
        let name = format!("a cell among {rows} rows");
        compare(&w, &name, "xlsx", &set("D2"), "openpyxl", &format!("{PYTHON} edit_workbook a.xlsx"));
        // Every row rests on the tax rate. LibreOffice calculates a file that holds no values.
        let name = format!("recalculating {rows} rows");
        compare(
            &w,
            &name,
            "xlsx",
            &set("I1"),
            "soffice",
            &format!("{LIBREOFFICE} ../out ../bare/original.xlsx"),
        );
    }
    for count in [100, 1000] {
        slides(&w, count);
    }
}

fn slides(w: &World, count: usize) {
    let slide = |number| format!("## Title {number}\n\n- Point {number}.\n\nNotes: Say {number}.\n\n");
    let heading = |number| format!("## Slide {number} of {count}\n");
    let markdown = String::from_iter((1..=count).map(slide));
    let new_slide = format!("Say 7.\n\n{}### New\nPoint", heading(8));
    w.sh("rm -f a.pptx");
    let made = time_step(w, call("write_file", json!({ "path": "a.pptx", "content": markdown })));
    w.sh("cp a.pptx ../original.pptx");
    let edits = [
        ("Point 7.", "Seven"),
        ("Say 7.", &new_slide),
        (&String::from_iter((1..=count / 2).map(heading)), ""),
    ];
    let [word, added, removed] = edits.map(|(old, new)| {
        let run = |_| {
            w.sh("cp ../original.pptx a.pptx");
            time_step(w, edit("a.pptx", old, new))
        };
        (0..RUNS).map(run).min().unwrap()
    });
    println!(
        "{count} slides: made in {made:.1?}, a word {word:.1?}, one added {added:.1?}, half removed {removed:.1?}"
    );
}

/// Prints the least time of each way, on a fresh copy of the file.
fn compare(w: &World, name: &str, extension: &str, ours: &Step, peer: &str, command: &str) {
    let copy = format!("cp ../original.{extension} a.{extension}");
    let run = |_| {
        w.sh(&copy);
        let ours = time_step(w, ours.clone());
        w.sh(&copy);
        let start = Instant::now();
        w.sh(command);
        (ours, start.elapsed())
    };
    let (ours, theirs) = (0..RUNS).map(run).reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).unwrap();
    println!("{name}: {ours:.1?}, {peer} {theirs:.1?}, {:.1}x as fast", theirs.div_duration_f64(ours));
}

/// From the step before to the result, so with planning, the gate, the journal and screening. The first step waits
/// until the journal knows the folder.
fn time_step(w: &World, step: Step) -> Duration {
    let (mut start, mut took) = (Instant::now(), Duration::MAX);
    let clock = |event: &Value, _: &Input| {
        if event["type"] == "step_finished" {
            took = std::mem::replace(&mut start, Instant::now()).elapsed();
        }
    };
    let turn = w.turn([shell("true"), step]).auto().on_event(clock).play();
    let result = &turn.results[1];
    assert!(
        ["Edited", "Wrote"].iter().any(|verb| result.starts_with(verb)) && !result.contains("Stale"),
        "{result}"
    );
    took
}

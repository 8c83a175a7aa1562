//! The pictures in the docs: an afternoon in a small office.

use std::fs;
use std::path::Path;

use testkit::{as_starter, call, edit, json, read, say, together, write};

use crate::desk::{Desk, key, world};
use crate::screens::set_theme;

const LEASE: &str = "# Lease of offices

between Alder Properties and Heron Design, for the second floor of 4 Linden Avenue.

## 1. Term

The lease begins on 1 April and runs until either party ends it.

## 2. Rent

| Item | Each month |
|---|--:|
| Offices, 120 m² | 1,680.00 € |
| Two parking spaces | 140.00 € |
| Heating and cleaning | 310.00 € |
| **Total** | **2,130.00 €** |

The rent is due on the third working day of each month.

## 3. Notice

Either party may end the lease with three months' notice.

## 4. Deposit

The tenant pays a deposit of two months' rent before moving in.";

const MAIL: &str =
    "From: office@alder.example\nTo: post@heron.example\nSubject: The lease\n\nSix months' notice is fine.\n";

const ANSWER: &str = "I added June's two invoices to Sales.xlsx, and a chart. R-103 was for **2,400.00 €**, \
    not 2,040.00 €, so I corrected it.";

#[test]
#[ignore = "writes into the checkout; run by `cargo xtask screenshots`"]
fn pictures_for_the_docs() {
    let images = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/images");
    as_starter(|| fs::create_dir_all(&images)).unwrap();
    let desk = office();
    let photograph = |name: &str| desk.screen.photograph(&images.join(format!("window-{name}.png")));

    desk.click("nav button", "New chat");
    desk.click("[role=treeitem]", "Lease.docx");
    desk.see("aside [data-page] img", "");
    let reading = together([read("Mail/Alder.eml"), read("Lease.docx")]);
    let steps = [reading, edit("Lease.docx", "three months", "six months"), say("It now says six months.")];
    desk.send("Change the lease as Alder's mail says", steps);
    desk.see("[data-ready=true] ins", "six");
    photograph("card");
    desk.answer("Lease.docx", "once");
    desk.see_answer("six months");

    desk.click("nav button", "New chat");
    let june = json!({
        "path": "Sales.xlsx",
        "append": [["R-106", "Wren & Co", 1920], ["R-107", "Larch Hotel", 2750]],
        "cells": {"C4": 2400},
        "chart": {"type": "column", "data": "A1:A8,C1:C8", "title": "Net sales", "at": "A11"},
    });
    let invoices = together(["R-103", "R-106", "R-107"].map(|name| read(format!("Invoices/{name}.pdf"))));
    desk.send("Bring the sales up to date", [invoices, call("edit_sheet", june), say(ANSWER)]);
    desk.answer("Sales.xlsx", "once");
    desk.see_answer("I added");
    desk.click("button", "Show the changes in Sales.xlsx");
    desk.see("[role=gridcell] ins", "Larch Hotel");
    photograph("review");
    desk.click("aside button", "Layout");
    desk.see("aside [data-page] .words", "Net");
    set_theme(&desk, "dark");
    photograph("answer");

    set_theme(&desk, "light");
    desk.open_settings("security");
    desk.click("button[aria-expanded]", "Reading, listing");
    desk.type_into("input.subject", &format!("Staff/**{}", key::ENTER));
    desk.see(".rule", "Staff");
    desk.run("document.querySelector('.settings main').scrollTop = 0", json!([]));
    photograph("security");
}

/// The window on a folder whose documents an earlier chat has made.
fn office() -> Desk {
    let mut world = world();
    world.folder = world.home.join("Office");
    world.put("Mail/Alder.eml", MAIL);
    world.put("Staff/Salaries.csv", "Name,Salary\n");
    world.put("Notes.md", "# Notes\n");
    let desk = Desk::open(world);
    let sales = json!({
        "path": "Sales.xlsx",
        "sheet": "Sales",
        "cells": {
            "A1": [
                ["Invoice", "Customer", "Net", "Gross"],
                ["R-101", "Larch Hotel", 850], ["R-102", "Wren & Co", 1200], ["R-103", "City Library", 2040],
                ["R-104", "Larch Hotel", 1480], ["R-105", "Birch Dental", 990],
                ["Total"],
            ],
            "A1:D1": {"bold": true},
            "D2:D6": {"formula": "ROUND(C2*1.19,2)"},
            "C7:D7": {"formula": "SUM(C2:C6)", "bold": true},
            "C2:D7": {"format": "#,##0.00 €"},
        },
        "widths": {"A:D": 14},
    });
    let invoices = [("R-103", "2,400"), ("R-106", "1,920"), ("R-107", "2,750")].map(|(name, net)| {
        write(format!("Invoices/{name}.pdf"), &format!("# Invoice {name}\n\nNet: {net}.00 €"))
    });
    let making =
        together(invoices.into_iter().chain([write("Lease.docx", LEASE), call("edit_sheet", sales)]));
    desk.send("Draft the lease and the invoices", [making, say("Drafted.")]);
    desk.see("[data-ready=true]", "5 cards");
    desk.click(".cards button", "Allow all");
    desk.see_answer("Drafted.");
    desk
}

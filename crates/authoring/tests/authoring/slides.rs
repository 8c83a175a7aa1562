//! Presentations: made from Markdown, and edited.

use authoring::Format;

use crate::fixtures::*;

crate::tests![
    headings_start_slides,
    what_does_not_fit_goes_on,
    a_template_gives_its_masters_and_none_of_its_slides,
    text_rows_and_notes_are_edited,
    slides_are_added_moved_and_removed,
    a_slide_takes_comments,
    a_removed_slide_leaves_no_title_and_no_thumbnail,
    a_removed_slide_leaves_its_shows_and_stays_if_something_unknown_names_it,
];

const DECK: &str = "# Plan\n\nFor 2030\n\n## Goals\n\n- Grow **fast**\n  - abroad\n\nNotes: Speak up.\n\n## Costs\n\n| Item | Sum |\n|---|---|\n| Rent | 850 |\n\n![Logo](logo.png)";

fn titles(file: &[u8]) -> String {
    Vec::from_iter(text(file).lines().filter_map(|line| line.strip_prefix("### "))).join(" ")
}

fn headings_start_slides() {
    let file = pptx(DECK);
    let expected = "## Slide 1 of 3\n### Plan\nFor 2030\n## Slide 2 of 3\n### Goals\nGrow fast\n  abroad\nNotes: Speak up.\n## Slide 3 of 3\n### Costs\n| Item | Sum |";
    assert!(text(&file).starts_with(expected), "{}", text(&file));
    assert!(part(&file, "ppt/slides/slide1.xml").contains("ctrTitle") && text(&file).contains("[Picture"));
    assert_eq!(titles(&pptx("## Slide 1 of 2\n### A\ntext\n## Slide 2 of 2\n### B")), "A B");
}

fn what_does_not_fit_goes_on() {
    let list = |count: usize| {
        made_on(Format::Pptx, &format!("## Long\n\n{}", "- item\n".repeat(count)), None).unwrap()
    };
    assert_eq!(titles(&list(12).bytes), "Long");
    assert_eq!(
        (titles(&list(13).bytes).as_str(), text(&list(13).bytes).matches("item").count()),
        ("Long Long", 13)
    );
    assert!(list(13).notes[1].ends_with("before: 2."));
    let table = text(&pptx(&format!("## T\n\n| Head |\n|---|\n{}", "| row |\n".repeat(30))));
    assert_eq!(
        (table.matches("| row |").count(), table.matches("| Head |").count()),
        (30, table.matches("### T").count())
    );
}

fn a_template_gives_its_masters_and_none_of_its_slides() {
    let template = pptx(DECK);
    let file = made_on(Format::Pptx, "## New\n\n- point", Some(&template)).unwrap().bytes;
    assert_eq!(text(&file), "## Slide 1 of 1\n### New\npoint");
    assert!(!parts(&file).iter().any(|part| part.contains("media") || part.contains("notesSlide")));
    assert!(
        !changed_parts(&template, &file)
            .iter()
            .any(|part| part.contains("slideMaster") || part.contains("theme"))
    );
}

fn text_rows_and_notes_are_edited() {
    let file = pptx(DECK);
    let after = edited(&file, "Grow fast\n  abroad", "Grow faster\n  abroad\n  at home\nHire");
    assert!(text(&after).contains("Grow faster\n  abroad\n  at home\nHire\nNotes: Speak up."));
    assert_eq!(changed_parts(&file, &after), ["ppt/slides/slide2.xml"]);
    assert!(part(&after, "ppt/slides/slide2.xml").contains(r#"b="1"></a:rPr><a:t>faster"#));
    assert!(
        text(&edited(&file, "| Rent | 850 |", "| Rent | 900 |\n| Gas | 20 |"))
            .contains("| Rent | 900 |\n| Gas | 20 |")
    );
    let numbered =
        edited(&pptx("## Steps\n\n1. Plan\n2. Do"), "1. Plan\n2. Do", "1. Plan it\n2. Check\n3. Do\nDone");
    assert!(text(&numbered).ends_with("1. Plan it\n2. Check\n3. Do\nDone"));
    assert_eq!(part(&numbered, "ppt/slides/slide1.xml").matches("buAutoNum").count(), 3);
    assert!(text(&edited(&file, "Speak up", "Whisper")).contains("Notes: Whisper."));
    assert!(
        text(&edited(&file, "For 2030", "For 2030\nNotes: Welcome")).contains("For 2030\nNotes: Welcome\n")
    );
    assert!(text(&edited(&file, "### Goals", "### Goals\nFirst")).contains("### Goals\nFirst\nGrow"));
    assert!(
        authoring::edit(&file, edits(&[replace("Plan", "x")], Some(true)))
            .unwrap_err()
            .to_string()
            .contains("no tracked")
    );
}

fn slides_are_added_moved_and_removed() {
    let file = pptx(DECK);
    let added =
        edited(&file, "## Slide 3 of 3", "## Slide 3 of 4\n### Risks\nFew\n  and small\n\n## Slide 4 of 4");
    assert!(
        text(&added).contains("## Slide 3 of 4\n### Risks\nFew\n  and small\n## Slide 4 of 4\n### Costs")
    );
    assert!(
        !changed_parts(&file, &added)
            .iter()
            .any(|part| ["1", "2", "3"].iter().any(|n| part.ends_with(&format!("/slide{n}.xml"))))
    );

    let (first, second) = (
        "## Slide 1 of 3\n### Plan\nFor 2030\n\n",
        "## Slide 2 of 3\n### Goals\nGrow fast\n  abroad\nNotes: Speak up.\n\n",
    );
    let moved = edited(&file, &format!("{first}{second}"), &format!("{second}{first}"));
    assert_eq!(
        (titles(&moved).as_str(), changed_parts(&file, &moved)),
        ("Goals Plan Costs", vec!["ppt/presentation.xml".into()])
    );
    let removed = edited(&file, second, "");
    assert_eq!(titles(&removed), "Plan Costs");
    assert!(!parts(&removed).iter().any(|part| part.contains("notesSlides") || part.contains("slide2")));
    assert_eq!(titles(&edited(&file, "## Slide 3 of 3", "## Slide 1 of 3")), "Costs Plan Goals");
    let (outcome, short) =
        authoring::edit(&file, edits(&[replace("## Slide 3 of 3\n### Costs\n", "")], None)).unwrap();
    assert!(
        titles(&short) == "Plan Goals"
            && outcome.notes[0].ends_with(": 3.")
            && !parts(&short).iter().any(|part| part.contains("media"))
    );
    assert!(refusal(&file, replace("## Slide 3 of 3\n### Goals", "")).contains("not found"));
    assert!(refusal(&file, replace("For 2030\n\n## Slide 2 of 3", "For 2030")).contains("cannot be joined"));
}

fn a_slide_takes_comments() {
    let comment = |text: &str| authoring::Edit {
        old: "abroad".into(),
        comment: Some(text.into()),
        ..Default::default()
    };
    let file = pptx(DECK);
    let after = apply(&apply(&file, comment("Where?")), comment("And <when>?"));
    let comments = part(&after, "ppt/comments/comments1.xml");
    assert!(
        comments.contains("Where?")
            && comments.contains(r#"idx="2""#)
            && comments.contains("And &lt;when&gt;?")
    );
    assert_eq!(part(&after, "ppt/slides/slide2.xml"), part(&file, "ppt/slides/slide2.xml"));
}

fn a_removed_slide_leaves_no_title_and_no_thumbnail() {
    let file = pptx(DECK);
    let mut package = ooxml::Package::open(&file).unwrap();
    let titles = "<Properties><TitlesOfParts>Plan Goals</TitlesOfParts><Company>Ours</Company></Properties>";
    for (name, kind, xml) in
        [("app.xml", "x/extended-properties", titles), ("small.xml", "x/thumbnail", "<a/>")]
    {
        package.add(name, "application/xml", xml.into()).unwrap();
        package.add_relationship("", kind, name).unwrap();
    }
    let file = package.save().unwrap();
    for (heading, has_thumbnail) in [("## Slide 1 of 3", false), ("## Slide 2 of 3", true)] {
        let after = edited(&file, heading, "");
        assert_eq!(part(&after, "app.xml"), "<Properties><Company>Ours</Company></Properties>");
        assert_eq!(parts(&after).contains(&"small.xml".into()), has_thumbnail);
    }
}

fn a_removed_slide_leaves_its_shows_and_stays_if_something_unknown_names_it() {
    const MAIN: &str = "ppt/presentation.xml";
    let file = pptx(DECK);
    let package = || ooxml::Package::open(&file).unwrap();
    let ties = package().relationships(MAIN).unwrap();
    let second = &ties.iter().find(|tie| tie.target.ends_with("slides/slide2.xml")).unwrap().id;
    let naming = |element: &str| {
        let (mut package, namespace) = (package(), ooxml::RELATIONSHIPS);
        let show = format!(
            r#"<p:custShowLst><p:custShow name="Short" id="0"><p:sldLst><p:{element} xmlns:r="{namespace}" r:id="{second}"/></p:sldLst></p:custShow></p:custShowLst>"#
        );
        package.edit(MAIN, |root, splices| splices.append(root, show)).unwrap();
        package.save().unwrap()
    };
    let after = edited(&naming("sld"), "## Slide 2 of 3", "");
    assert!(part(&after, MAIN).contains("Short") && !part(&after, MAIN).contains(&format!("\"{second}\"")));
    assert!(refusal(&naming("other"), replace("## Slide 2 of 3", "")).contains("names a slide"));
    assert_eq!(titles(&edited(&naming("other"), "## Slide 3 of 3", "")), "Plan Goals");
}

//! The tree, against that of a library which does nothing but parse XML.

use ooxml::{Element, parse};
use proptest::prelude::*;

/// All that can be asked of each node, with each neighbour as the place where it starts.
macro_rules! facts {
    ($document:expr, $name:expr, $namespace:expr) => {
        Vec::from_iter($document.descendants().skip(1).map(|node| {
            let attributes = node
                .attributes()
                .map(|own| (own.name(), own.value(), own.namespace(), own.range(), own.range_qname()));
            let neighbours = [
                Vec::from_iter(node.children().rev()),
                node.children().collect(),
                node.ancestors().collect(),
                node.descendants().collect(),
                node.prev_siblings().collect(),
                node.next_siblings().collect(),
            ];
            format!(
                "{:?}",
                (
                    (
                        $name(&node),
                        node.is_text(),
                        node.is_element().then(|| (node.range(), $namespace(&node)))
                    ),
                    node.text().filter(|_| node.is_text() || node.is_element()),
                    Vec::from_iter(attributes),
                    neighbours.map(|nodes| Vec::from_iter(nodes.iter().map(|node| node.range().start))),
                )
            )
        }))
    };
}

fn own(xml: &str) -> Option<Vec<String>> {
    let name = |node: &ooxml::Node| node.name().to_owned();
    Some(facts!(parse(xml).ok()?, name, |node: &ooxml::Node| node.namespace_of("w").map(String::from)))
}

fn other(xml: &str) -> Option<Vec<String>> {
    let name = |node: &roxmltree::Node| node.tag_name().name().to_owned();
    let namespace = |node: &roxmltree::Node| node.lookup_namespace_uri(Some("w")).map(String::from);
    Some(facts!(roxmltree::Document::parse(xml).ok()?, name, namespace))
}

const TEXTS: [&str; 12] = [
    "a",
    " ä ",
    "&amp;",
    "&#x20AC;",
    "&#13;",
    "\r\n",
    "b\rc",
    ">",
    "<![CDATA[<&\r\n]]>",
    "<!-- <a> -->",
    "<?do it?>",
    "'\"",
];
const ATTRIBUTES: [&str; 15] = [
    " d=\"1\"",
    " w:d=\">/'ä\"",
    " xml:lang=\"\"",
    " e=\"&lt;\"",
    " f=\"\t\"",
    " xmlns:u=\"u\" u:d=\"2\"",
    " a='>'",
    " b = \"'\"",
    "\nw:a=''",
    " xml:space='preserve'",
    " c='&lt;\t&#9;\r\n'",
    " xmlns:w='inner'",
    " xmlns='plain'",
    " v:b='1' xmlns:v='v&amp;'",
    " ä='€'",
];

fn content() -> impl Strategy<Value = String> {
    prop::sample::select(&TEXTS[..]).prop_map(String::from).prop_recursive(5, 60, 6, |inner| {
        let (name, attributes) = (
            prop::sample::select(&["p", "w:p", "w:t-1", "ü"][..]),
            prop::sample::subsequence(&ATTRIBUTES, 0..4),
        );
        let space = prop::sample::select(&["", "", " "][..]);
        (name, attributes, prop::collection::vec(inner, 0..6), any::<bool>(), space).prop_map(
            |(name, attributes, children, is_short, space)| match (attributes.concat(), children.concat()) {
                (attributes, children) if children.is_empty() && is_short => {
                    format!("<{name}{attributes}{space}/>")
                }
                (attributes, children) => format!("<{name}{attributes}>{children}</{name}{space}>"),
            },
        )
    })
}

proptest! {
    #[test]
    fn the_tree_is_that_of_another_parser(content in content(), head in prop::sample::select(&["", "\u{feff}", "<?xml version='1.0'?>\r\n<!-- a -->"][..])) {
        let xml = format!("{head}<r xmlns:w='outer'>{content}</r>\n");
        prop_assert!(own(&xml).is_some());
        prop_assert_eq!(own(&xml), other(&xml), "{}", xml);
    }
}

#[test]
fn what_is_not_well_formed_is_refused() {
    let wrong = [
        "<a>",
        "</a>",
        "<a></b>",
        "<a></ab>",
        "<ab></a>",
        "<a:b:c/>",
        "<a/ >",
        "<a b/>",
        "<a b=c/>",
        "<a b='1'c='2'/>",
        "<a b='1' b='2'/>",
        "<a b='<'/>",
        "<a b='&'/>",
        "<a b='&#1;'/>",
        "<x:a/>",
        "<a x:b=''/>",
        "<a xmlns:x='x'/><x:a/>",
        "<a xmlns:x='x' xmlns:x='y'/>",
        "<a xmlns:x='x' xmlns:y='x' x:b='' y:b=''/>",
        "<1/>",
        "< a/>",
        "<a:/>",
        "<a$/>",
        "&",
        "&nbsp;",
        "&#0;",
        "&#1;",
        "]]>",
        "\u{1}",
        "\u{ffff}",
        "<!-- -- -->",
        "<![CDATA[",
        "<?xml version='1.0'?>",
        "<",
    ];
    let whole = [
        "",
        " ",
        "<a/><a/>",
        "<a/>b",
        "b<a/>",
        "<a/>&amp;",
        "<a>",
        "<!DOCTYPE a [<!ENTITY b 'c'>]><a/>",
        "\u{feff}\u{feff}<a/>",
    ];
    for xml in wrong.map(|content| format!("<r>{content}</r>")).into_iter().chain(whole.map(String::from)) {
        for xml in [xml.replace('\'', "\""), xml] {
            assert_eq!((own(&xml), other(&xml)), (None, None), "{xml}");
        }
    }
}

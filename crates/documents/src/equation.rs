//! Office's equations, written on one line.

use ooxml::{Element, Node};

pub(crate) fn text<'a>(node: Node<'a, 'a>) -> String {
    let part = |name: &str| node.at(&[name]).map(text).unwrap_or_default();
    let joined = |name: &str, between: &str| {
        node.children().filter(|child| child.name() == name).map(text).collect::<Vec<_>>().join(between)
    };
    let content = || node.children().map(text).collect::<String>();
    match node.name() {
        "t" => node.text().unwrap_or_default().into(),
        "del" => String::new(),
        "f" => format!("({})/({})", part("num"), part("den")),
        "sup" | "sub" | "lim" => match content() {
            index if index.is_empty() => index,
            index => format!("{}({index})", if node.name() == "sup" { '^' } else { '_' }),
        },
        "rad" => match part("deg") {
            degree if degree.is_empty() => format!("√({})", part("e")),
            degree => format!("({})^(1/{degree})", part("e")),
        },
        "d" => {
            let sign = |name: &str, usual| node.value(&["dPr", name]).unwrap_or(usual);
            format!("{}{}{}", sign("begChr", "("), joined("e", sign("sepChr", "|")), sign("endChr", ")"))
        }
        "nary" => {
            let operator = node.value(&["naryPr", "chr"]).unwrap_or("∫");
            format!("{operator}{}{} {}", part("sub"), part("sup"), part("e"))
        }
        "func" => format!("{} {}", part("fName"), part("e")),
        "acc" => part("e") + node.value(&["accPr", "chr"]).unwrap_or("\u{302}"),
        "m" if node.at(&["mr"]).is_some() => format!("[{}]", joined("mr", "; ")),
        "mr" => joined("e", ", "),
        "eqArr" => joined("e", "; "),
        _ => content(),
    }
}

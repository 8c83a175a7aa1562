//! Text that is more than text: content controls, check boxes and the results of fields.

use ooxml::Element;

use super::Rewriter;
use crate::compose::markdown::is_web_link;
use crate::edit::view::{Paragraph, Piece, PieceKind};
use crate::edit::words::{Change, applied};
use crate::{Error, Node, refuse};

/// The properties of the content controls around `node`, the innermost first.
fn controls<'a>(node: Node<'a>) -> impl Iterator<Item = Node<'a>> {
    node.ancestors().filter_map(|outer| if outer.name() == "sdt" { outer.at(&["sdtPr"]) } else { None })
}

/// Whether `node` is part of a grey prompt such as "Click here to enter text".
pub(super) fn is_prompt(node: Node) -> bool {
    controls(node).next().is_some_and(|control| control.at(&["showingPlcHdr"]).is_some())
}

impl<'a> Rewriter<'_, '_, 'a> {
    /// Makes sure that Word keeps a change to this piece, or says that it may not.
    pub(super) fn prepare(&mut self, piece: &Piece<'a>) -> Result<(), Error> {
        if piece.is_computed {
            self.session.note("Some of the text is the result of a field, so Word may work it out anew.");
        }
        let Some(control) =
            controls(piece.node).next().filter(|control| self.settled.insert(control.range().start))
        else {
            return Ok(());
        };
        if control.value(&["lock"]).is_some_and(|lock| lock.to_lowercase().ends_with("contentlocked")) {
            return refuse(
                "that text is in a content control that is locked; the user has to unlock it in Word",
            );
        }
        for property in control.children() {
            match property.name() {
                "showingPlcHdr" => self.splices.remove(property),
                "dataBinding" => {
                    self.session.note("A control's text was tied to stored data, which Word would have put back. That tie is cut.");
                    self.splices.remove(property);
                }
                "date" => self.splices.remove_attribute(property, &format!("{}fullDate", property.prefix())),
                _ => {}
            }
        }
        Ok(())
    }

    /// Where a link shows its own address and that is changed, it must lead to the new one.
    pub(super) fn follow_addresses(
        &mut self,
        paragraph: &Paragraph<'a>,
        changes: &[Change],
    ) -> Result<(), Error> {
        let link_of = |piece: &Piece<'a>| {
            piece
                .run
                .parent()
                .filter(|parent| parent.name() == "hyperlink")
                .or(piece.run.at(&["rPr", "hlinkClick"]))
        };
        let (placed, text) = (Vec::from_iter(paragraph.placed()), paragraph.whole_text());
        for linked in placed.chunk_by(|a, b| link_of(a.1) == link_of(b.1)) {
            let range = linked[0].0.start..linked[linked.len() - 1].0.end;
            let is_within = |change: &&Change| {
                range.start <= change.range.start && change.range.end <= range.end && !change.range.is_empty()
            };
            let own: Vec<Change> = changes.iter().filter(is_within).cloned().collect();
            let (old, new) = (text[range.clone()].trim(), applied(&text, range.clone(), &own));
            let Some(link) = link_of(linked[0].1).filter(|_| old != new.trim() && old.contains('.')) else {
                continue;
            };
            let ties = self.package.relationships(self.part)?;
            let tie = ties.iter().find(|tie| link.relationship() == Some(&tie.id) && tie.is_external);
            let Some((tie, scheme)) = tie.and_then(|tie| {
                Some((tie, tie.target.trim_end_matches('/').strip_suffix(old.trim_end_matches('/'))?))
            }) else {
                continue;
            };
            let address = format!("{scheme}{}", new.trim());
            if self.is_word
                && !self.is_tracked()
                && is_web_link(&address)
                && !address.contains(char::is_whitespace)
                && new.contains('.')
            {
                let id = self.package.add_external(self.part, &tie.type_uri, &address)?;
                let name = link
                    .attributes()
                    .find(|own| own.value() == tie.id)
                    .map(|own| &link.document().input_text()[own.range_qname()]);
                self.splices.set_attribute(link, name.unwrap_or("r:id"), &id);
            } else if !new.trim().is_empty() {
                self.session.note("A link's text has changed, and it still leads to its old address.");
            }
        }
        Ok(())
    }

    /// Makes the changes that choose another entry of a drop-down, and returns the others.
    pub(super) fn choose(
        &mut self,
        paragraph: &Paragraph<'a>,
        mut changes: Vec<Change>,
    ) -> Result<Vec<Change>, Error> {
        for (range, piece) in paragraph.placed().filter(|(_, piece)| piece.kind == PieceKind::Choice) {
            let Some(list) = piece.node.at(&["ffData", "ddList"]) else { continue };
            let is_inside =
                |change: &Change| range.start <= change.range.start && change.range.end <= range.end;
            let own: Vec<Change> = changes.iter().filter(|change| is_inside(change)).cloned().collect();
            let wanted = applied(&paragraph.whole_text(), range.clone(), &own);
            match list.all("listEntry").iter().position(|entry| entry.attribute("val") == Some(&wanted)) {
                _ if own.is_empty() => {}
                Some(_) if self.is_tracked() => {
                    return refuse("Word cannot track a drop-down; change it with track set to false");
                }
                Some(index) => {
                    list.at(&["result"]).into_iter().for_each(|old| self.splices.remove(old));
                    self.splices.prepend(list, format!(r#"<w:result w:val="{index}"/>"#));
                    changes.retain(|change| !is_inside(change));
                }
                None if own.iter().all(|change| {
                    change.range == (range.start..range.start) || change.range == (range.end..range.end)
                }) => {}
                None => return refuse("a drop-down can only show one of its entries"),
            }
        }
        Ok(changes)
    }

    /// Ticks or clears a check box, if `piece` is one. Nothing else can be done to it.
    pub(super) fn tick(&mut self, piece: &Piece<'a>, text: &str) -> Result<bool, Error> {
        if piece.kind != PieceKind::Checkbox {
            return Ok(false);
        }
        let is_ticked = match text {
            "☑" | "☒" | "✓" | "x" | "X" => true,
            "☐" => false,
            _ => return refuse("a check box can only become ☑ or ☐"),
        };
        if self.is_tracked() {
            return refuse("Word cannot track a check box; change it with track set to false");
        }
        self.prepare(piece)?;
        let control = controls(piece.node).next().and_then(|control| control.at(&["checkbox"]));
        let Some(checkbox) = piece.node.at(&["ffData", "checkBox"]).or(control) else { return Ok(false) };
        let state = format!(r#"<{0}checked {0}val="{1}"/>"#, checkbox.prefix(), u8::from(is_ticked));
        match checkbox.at(&["checked"]) {
            Some(old) => self.splices.replace(old.range(), state),
            None => self.splices.insert_ahead_of(checkbox, &["checkedState", "uncheckedState"], state),
        }
        if piece.node.name() == "t" {
            let (state, usual) = if is_ticked { ("checkedState", '☒') } else { ("uncheckedState", '☐') };
            let sign =
                checkbox.value(&[state]).and_then(|code| char::from_u32(u32::from_str_radix(code, 16).ok()?));
            self.splices.set_content(piece.node, ooxml::escape(&sign.unwrap_or(usual).to_string()));
        }
        Ok(true)
    }
}

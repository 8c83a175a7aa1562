//! Text that is more than text: content controls, check boxes and the results of fields.

use ooxml::Element;

use super::Rewriter;
use crate::edit::view::{Piece, PieceKind};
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

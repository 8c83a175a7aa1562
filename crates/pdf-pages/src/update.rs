//! Changing some objects of a file.
//!
//! A PDF takes changes at its end, so that all it held stays byte for byte and its signatures can still be checked.
//! But then anyone who gets the file can read what was replaced. So a file that has something to forget is written
//! anew, of only the objects that it still uses.

use lopdf::xref::{XrefEntry, XrefRecovery, XrefType};
use lopdf::{Dictionary, Document, IncrementalDocument, ObjectId, Stream};

use crate::fields::is_signed;
use crate::{Result, damaged};

pub struct Update {
    file: IncrementalDocument,
    /// Whether a change takes the place of something that a person has entered.
    pub replaces_content: bool,
}

impl Update {
    pub fn new(file: Vec<u8>, document: Document) -> Self {
        Self { file: IncrementalDocument::create_from(file, document), replaces_content: false }
    }

    pub fn dictionary(&mut self, id: ObjectId) -> Result<&mut Dictionary> {
        self.file.opt_clone_object_to_new_document(id)?;
        Ok(self.file.new_document.get_dictionary_mut(id)?)
    }

    /// The form's own dictionary.
    pub fn form(&mut self) -> Result<&mut Dictionary> {
        let old = self.file.get_prev_documents();
        match (old.catalog()?.get(b"AcroForm")?.as_reference(), old.trailer.get(b"Root")?.as_reference()?) {
            (Ok(id), _) => self.dictionary(id),
            (Err(_), root) => Ok(self.dictionary(root)?.get_mut(b"AcroForm")?.as_dict_mut()?),
        }
    }

    pub fn add(&mut self, stream: Stream) -> ObjectId {
        self.file.new_document.add_object(stream)
    }

    pub fn save(mut self) -> Result<Vec<u8>> {
        let old = self.file.get_prev_documents();
        // An empty field may have been filled in an earlier revision. In a signed file, those are what is signed.
        let ends = self.file.get_prev_documents_bytes().windows(5).filter(|bytes| bytes == b"%%EOF");
        let has_history = ends.count() > 1 && !is_signed(old) && !old.catalog()?.has(b"Perms");
        // Changes at the end lead back to the file's list of objects. If that had to be rebuilt, they would be all
        // that another program finds.
        let was_rebuilt = old.xref_recovery == Some(XrefRecovery::Reconstructed);
        let mut saved = Vec::new();
        if self.replaces_content || has_history || was_rebuilt {
            self.without_history()?.save_to(&mut saved).map_err(|_| damaged())?;
        } else {
            self.file.save_to(&mut saved).map_err(|_| damaged())?;
        }
        Ok(saved)
    }

    fn without_history(self) -> Result<Document> {
        let mut document = self.file.get_prev_documents().clone();
        document.max_id = self.file.new_document.max_id;
        document.objects.extend(self.file.new_document.objects);
        // These rights are signed too, and Adobe's programs lock a form on which they do not hold.
        document.catalog_mut()?.remove(b"Perms");
        document.trailer.as_hashmap_mut().retain(|key, _| matches!(&key[..], b"Root" | b"Info" | b"ID"));
        // The parser skips what it cannot read, and a font or a picture would be lost without a word.
        let used = document.traverse_objects(|_| {});
        let is_lost = |id: &ObjectId| {
            let entry = document.reference_table.get(id.0);
            !document.has_object(*id)
                && matches!(entry, Some(XrefEntry::Normal { .. } | XrefEntry::Compressed { .. }))
        };
        if used.iter().any(is_lost) {
            return Err(damaged());
        }
        document.prune_objects();
        document.reference_table.cross_reference_type = XrefType::CrossReferenceTable;
        if let Some(restrictions) = document.encryption_state.take() {
            document.encrypt(&restrictions)?;
        }
        Ok(document)
    }
}

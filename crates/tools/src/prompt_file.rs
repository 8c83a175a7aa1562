//! Files whose text goes to the model without a call: slash commands, and definitions of helpers.

use std::path::Path;

use catalogue::t;
use folder::Folder;
use policy::Rules;

/// The text of such a file, or why it is left out. A link in the folder must not lead out of it, and none to what
/// is hidden.
pub fn text_for_model(
    folder: &Folder,
    rules: &Rules,
    path: &Path,
    most_bytes: u64,
) -> Result<String, String> {
    let target = folder.resolve(path).map_err(|error| error.to_string())?;
    if path.starts_with(folder.path()) && target.relative().is_none() {
        return Err(t!("instructions-outside"));
    }
    if [path, target.path()].into_iter().any(|path| rules.protection(path, false).hidden.is_some()) {
        return Err(t!("instructions-hidden"));
    }
    let bytes = target.read(most_bytes).map_err(|error| error.to_string())?;
    let text = folder::text::decode(&bytes).ok_or_else(|| t!("instructions-no-text"))?;
    if policy::secrets::found_in(&*text) {
        return Err(t!("prompt-holds-secret"));
    }
    Ok(text.replace("\r\n", "\n"))
}

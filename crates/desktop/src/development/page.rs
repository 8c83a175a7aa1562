//! Takes the page from the directory in `SNOTRA_PAGE`, so that a change to it needs no new program.

use std::borrow::Cow;
use std::path::PathBuf;
use std::{env, fs, iter};

use tauri::utils::assets::{AssetKey, AssetsIter, CspHash};
use tauri::{Assets, Context, Wry};

/// The same context, with the page from disk if that is asked for.
pub fn with_page_from_disk(mut context: Context<Wry>) -> Context<Wry> {
    if let Some(directory) = env::var_os("SNOTRA_PAGE") {
        context.set_assets(Box::new(Directory(directory.into())));
    }
    context
}

struct Directory(PathBuf);

impl Assets<Wry> for Directory {
    fn get(&self, key: &AssetKey) -> Option<Cow<'_, [u8]>> {
        let path = Some(key.as_ref().trim_start_matches('/')).filter(|path| !path.contains(".."))?;
        fs::read(self.0.join(path)).ok().map(Cow::Owned)
    }

    fn iter(&self) -> Box<AssetsIter<'_>> {
        Box::new(iter::empty())
    }

    fn csp_hashes(&self, _: &AssetKey) -> Box<dyn Iterator<Item = CspHash<'_>> + '_> {
        Box::new(iter::empty())
    }
}

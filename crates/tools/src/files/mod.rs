//! The file tools.
//!
//! Planning looks at the disk before any rule has been asked, so it never answers the model. Even
//! "it does not exist" is the work of a plan, which the gate judges as a read of that file.

mod batch;
mod broad;
mod by_hand;
mod content;
mod delete;
mod duplicates;
mod edit;
mod edit_document;
mod edit_pdf;
mod edit_sheet;
mod encoding;
mod list;
mod matches;
mod member;
mod page;
mod password;
mod planner;
mod read;
mod relocate;
mod search;
mod seen;
mod tree;
mod unpack;
mod write;
mod write_document;

use std::sync::Arc;

pub use by_hand::HandPlanner;
use futures::future::BoxFuture;
use gate::{BadCall, Proposal};
use serde::de::DeserializeOwned;

use crate::tool::{AnyTool, Kit, Tool};
use crate::{Context, Spec, Work};
pub(crate) use planner::Planner;
pub use seen::{Fingerprints, SeenFiles};
pub(crate) use write::Destination;

/// The file tools of one chat.
pub(crate) struct Files(pub SeenFiles);

impl Kit for Files {
    fn tools<'a>(&'a self, _: &'a Context) -> BoxFuture<'a, Vec<Arc<dyn AnyTool>>> {
        let tools = [
            tool::<read::ReadFile>(self),
            tool::<list::List>(self),
            tool::<search::Search>(self),
            tool::<write::WriteFile>(self),
            tool::<edit::EditFile>(self),
            tool::<edit_sheet::EditSheet>(self),
            tool::<edit_pdf::EditPdf>(self),
            tool::<relocate::MoveFile>(self),
            tool::<delete::DeleteFile>(self),
        ];
        Box::pin(async { tools.into() })
    }
}

/// The arguments of a call to one file tool.
trait FileCall: DeserializeOwned + Send + 'static {
    const TOOL: &'static str;

    fn spec() -> Spec;

    /// Says what the call would do. This may wait for the disk.
    fn plan(self, planner: &Planner) -> Result<Proposal<Work>, BadCall>;
}

struct FileTool<C>(SeenFiles, std::marker::PhantomData<fn(C)>);

fn tool<C: FileCall>(files: &Files) -> Arc<dyn AnyTool> {
    Arc::new(FileTool::<C>(files.0.clone(), std::marker::PhantomData))
}

impl<C: FileCall> Tool for FileTool<C> {
    type Arguments = C;

    fn spec(&self) -> Spec {
        C::spec()
    }

    async fn plan(&self, call: C, context: &Context) -> Result<Proposal<Work>, BadCall> {
        let (seen, temp) = (self.0.clone(), context.sandboxes.temp_folder());
        Planner::run(C::TOOL, context, |planner| call.plan(&planner.knowing(seen, temp))).await
    }
}

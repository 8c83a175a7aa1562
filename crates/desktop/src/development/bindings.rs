//! Every request, reply and event as a TypeScript type. They are made anew before each check, and not stored.

use std::any::TypeId;
use std::collections::HashSet;

use app::{App, Serve};
use protocol::Request;
use ts_rs::{Config, TS, TypeVisitor};

use crate::shell::{self, Shell};

/// The text of `ui/src/protocol.ts`.
pub fn bindings() -> String {
    let mut bindings = Bindings { config: Config::new().with_large_int("number"), ..Bindings::default() };
    shell::each_request(&mut bindings);
    format!(
        "// Made by `snotra-desktop --bindings`.\n\nexport interface Requests {{\n{}}}\n{}",
        bindings.requests, bindings.types
    )
}

#[derive(Default)]
struct Bindings {
    config: Config,
    seen: HashSet<TypeId>,
    requests: String,
    types: String,
}

impl Bindings {
    fn add<R: Request>(&mut self) -> &mut Self {
        let (request, reply) = (R::name(&self.config), R::Reply::name(&self.config));
        self.requests += &format!("  {}: {{ request: {request}; reply: {reply} }};\n", R::TYPE);
        TypeVisitor::visit::<R>(self);
        TypeVisitor::visit::<R::Reply>(self);
        self
    }
}

impl TypeVisitor for Bindings {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if !self.seen.insert(TypeId::of::<T>()) {
            return;
        }
        // Only a type with a name of its own has a path.
        if T::output_path().is_some() {
            self.types += &format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        }
        T::visit_dependencies(self);
        T::visit_generics(self);
    }
}

impl app::Visitor for Bindings {
    fn visit<R: Request>(&mut self) -> &mut Self
    where
        App: Serve<R>,
    {
        self.add::<R>()
    }
}

impl shell::Visitor for Bindings {
    fn visit_own<R: Request>(&mut self) -> &mut Self
    where
        Shell: Serve<R>,
    {
        self.add::<R>()
    }
}

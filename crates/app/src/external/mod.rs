//! MCP servers, skills, slash commands and web services.

mod other_agents;
mod prompts;
mod server_paths;
mod server_tests;
mod servers;
mod services;
mod skills;

use protocol::external::{
    AddServer, CancelServerTest, ExpandPrompt, ImportServers, ImportSetup, ListPrompts, ListServers,
    ListSkills, ListUnsetVariables, RemoveServer, SetServerTool, SetServices, SetSkill, ShowServices, SignIn,
    TestServer,
};

use crate::Visitor;
pub(crate) use server_tests::ServerTests;

pub(crate) fn each_request(visitor: &mut impl Visitor) {
    visitor.visit::<ListServers>().visit::<AddServer>().visit::<ImportServers>().visit::<RemoveServer>();
    visitor.visit::<TestServer>().visit::<CancelServerTest>().visit::<SignIn>().visit::<SetServerTool>();
    visitor.visit::<ListSkills>().visit::<SetSkill>();
    visitor.visit::<ListUnsetVariables>();
    visitor.visit::<ImportSetup>().visit::<ListPrompts>().visit::<ExpandPrompt>();
    visitor.visit::<ShowServices>().visit::<SetServices>();
}
